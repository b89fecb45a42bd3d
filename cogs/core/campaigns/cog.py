"""The commands, which only name their options and actions."""

from typing import Any, Literal

from discord import AppCommandOptionType, Attachment, ChannelType, Interaction, Role, User, app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread
from discord.ext import commands

from cogs.common.pipeline import act, act_in_steps, completer, show
from cogs.core.campaigns import deleting, gms, linking, overview, transfer
from cogs.core.campaigns.finding import campaign_names
from cogs.core.narrator import consent


class _Playable(app_commands.Transformer):
    """A channel that people can write in, taken from the interaction rather than from a cache."""

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        names = ("text", "news", "voice", "forum", "public_thread", "private_thread", "news_thread")
        return [ChannelType[name] for name in names]

    async def transform(self, interaction: Interaction, value: Any) -> Any:
        return value


_Channel = app_commands.Transform[AppCommandChannel | AppCommandThread, _Playable]


class CampaignCog(commands.GroupCog, name="campaign", description="Campaigns, their channels, GMs and rules"):
    @app_commands.command(name="show", description="This channel's campaign: its GMs, party and channels")
    async def show_campaign(self, interaction: Interaction) -> None:
        await show(interaction, overview.show)

    @app_commands.command(name="list", description="List this server's campaigns")
    async def list_campaigns(self, interaction: Interaction) -> None:
        await show(interaction, overview.list_campaigns)

    @app_commands.command(description="Start another campaign, with you as its GM")
    @app_commands.describe(name="Its name")
    async def create(self, interaction: Interaction, name: str) -> None:
        await act(interaction, linking.create, name)

    @app_commands.command(description="Play a campaign in a channel, and in its threads")
    @app_commands.describe(name="The campaign", channel="This one unless you say")
    @app_commands.autocomplete(name=completer(campaign_names))
    async def link(self, interaction: Interaction, name: str, channel: _Channel | None = None) -> None:
        parent = channel.parent_id if isinstance(channel, AppCommandThread) else None
        await act(interaction, linking.link, name, channel.id if channel else None, parent)

    @app_commands.command(description="Return this channel to the server's default campaign")
    async def unlink(self, interaction: Interaction) -> None:
        await act(interaction, linking.unlink)

    @app_commands.command(description="GM: rename this campaign")
    @app_commands.describe(to="The new name")
    async def rename(self, interaction: Interaction, to: str) -> None:
        await act(interaction, linking.rename, to)

    @app_commands.command(description="GM or server manager: delete a campaign, after a confirmation")
    @app_commands.describe(name="The campaign")
    @app_commands.autocomplete(name=completer(campaign_names))
    async def delete(self, interaction: Interaction, name: str) -> None:
        await show(interaction, deleting.confirm, name)

    @app_commands.command(description="Name a GM, or a role of GMs. Leave it bare to be the GM yourself")
    @app_commands.describe(user="A member", role="Everyone with this role", remove="Stand them down instead")
    async def gm(
        self,
        interaction: Interaction,
        user: User | None = None,
        role: Role | None = None,
        remove: bool = False,
    ) -> None:
        named = [gms.Appointee(user.id, user.display_name, False, user.bot)] if user else []
        named += [gms.Appointee(role.id, role.name, True)] if role else []
        await act(interaction, gms.appoint, named, remove)

    @app_commands.command(description="GM: download the whole campaign")
    async def export(self, interaction: Interaction) -> None:
        await act_in_steps(interaction, transfer.export)

    @app_commands.command(name="import", description="Bring in an exported campaign, as a new one")
    @app_commands.describe(file="From /campaign export, or one of its parts", name="A new name for it")
    async def import_campaign(self, interaction: Interaction, file: Attachment, name: str = "") -> None:
        await act_in_steps(interaction, transfer.import_file, file, name)

    @app_commands.command(description="GM: set how long the table waits for an absent player")
    @app_commands.describe(pace="live waits 5 minutes, and post waits a day")
    async def pace(self, interaction: Interaction, pace: Literal["live", "post"]) -> None:
        await act(interaction, overview.set_pace, pace)

    @app_commands.command(description="GM: let a language model improvise, or see what that would send")
    @app_commands.describe(
        on="Leave it out to see how things stand",
        role="Whether it may read your lines and frame rulings, or only add colour",
        keep_out="Anyone: subjects for it to avoid, with commas between. “none” clears them",
    )
    async def narrator(
        self,
        interaction: Interaction,
        on: bool | None = None,
        role: consent.Role | None = None,
        keep_out: app_commands.Range[str, 1, 400] | None = None,
    ) -> None:
        await act(interaction, consent.switch, on, role, keep_out)
