"""The commands, which only name their options and actions."""

from functools import partial

from discord import Attachment, Interaction, User, app_commands
from discord.ext import commands

from cogs.art.uploaded import MAX_UPLOAD
from cogs.common.actions.caller import name_of
from cogs.common.actions.uploads import act_on_upload
from cogs.common.pipeline import act, completer, show
from cogs.core.codex import cards, codex, editing, revealing
from cogs.core.codex.records import PageKind

_PAGES = completer(codex.names)


class CodexCog(commands.GroupCog, name="codex", description="People, places, factions, ships and handouts"):
    @app_commands.command(description="Make a page, or add to one. A GM's is hidden until it is revealed")
    @app_commands.describe(
        name="Its name",
        kind="A person unless you say",
        text="What anyone may know",
        secret="The GM's part",
        picture="A portrait, a map or a handout",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        kind: PageKind | None = None,
        text: str = "",
        secret: str = "",
        picture: Attachment | None = None,
    ) -> None:
        if picture:
            steps = partial(editing.add_with_picture, name=name, kind=kind, text=text, secret=secret)
            await act_on_upload(interaction, picture, MAX_UPLOAD, steps)
        else:
            await act(interaction, editing.add, name=name, kind=kind, text=text, secret=secret)

    @app_commands.command(name="show", description="Read a page, for your eyes first")
    @app_commands.describe(name="The page")
    @app_commands.autocomplete(name=_PAGES)
    async def show_page(self, interaction: Interaction, name: str) -> None:
        await show(interaction, cards.show, name)

    @app_commands.command(name="list", description="List the pages that you know of")
    @app_commands.describe(kind="Only these")
    async def list_pages(self, interaction: Interaction, kind: PageKind | None = None) -> None:
        await show(interaction, cards.list_pages, kind)

    @app_commands.command(
        description="Show a page to the table, or to one player. Its GM's part stays hidden"
    )
    @app_commands.describe(name="The page", player="Only to them")
    @app_commands.autocomplete(name=_PAGES)
    async def reveal(self, interaction: Interaction, name: str, player: User | None = None) -> None:
        await act(interaction, revealing.reveal_named, name, (player.id, name_of(player)) if player else None)
