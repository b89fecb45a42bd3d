"""The console's messages, in the form that its --json promises: content, embeds and rows of controls."""

from cogs.common.messages.renderer import Destination, Parts, Renderer
from cogs.common.reply import File, Reply


class EmbedRenderer(Renderer):
    """It starts from the reply, as a layout has lost its fields and the long labels that scripts click."""

    def learn_commands(self, ids: dict[str, int]) -> None:
        """Commands stay as text."""

    def prefers_layout(self, reply: Reply) -> bool:
        return False

    def sends_banner_later(self, banner: File, *, is_an_edit: bool) -> bool:
        return False

    async def parts_by_id(self, reply: Reply, to: Destination) -> Parts:
        return await self.parts(reply, to)
