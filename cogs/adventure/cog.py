"""The commands, which only name their options and actions."""

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.adventure import episodes, packs
from cogs.common.actions.uploads import act_on_upload
from cogs.common.pipeline import act, completer, show
from games.adventure.moves import LEAVE, PAUSE


class AdventureCog(commands.GroupCog, name="adventure", description="An episode with the bot as GM"):
    @app_commands.command(description="Start an episode for one to six players")
    @app_commands.describe(plot="A particular plot, rather than a fresh one")
    @app_commands.autocomplete(plot=completer(packs.titles))
    async def start(self, interaction: Interaction, plot: str = "") -> None:
        await act(interaction, episodes.start, plot)

    @app_commands.command(description="Bring the episode back to the bottom of the channel")
    async def status(self, interaction: Interaction) -> None:
        await show(interaction, episodes.status)

    @app_commands.command(name="map", description="A map of the places that the crew have found")
    async def show_map(self, interaction: Interaction) -> None:
        await show(interaction, episodes.show_map)

    @app_commands.command(description="Pause the episode until someone presses Resume")
    async def pause(self, interaction: Interaction) -> None:
        await act(interaction, episodes.make_move, PAUSE)

    @app_commands.command(description="Step out of the episode. Join brings you back")
    async def leave(self, interaction: Interaction) -> None:
        await act(interaction, episodes.make_move, LEAVE)

    @app_commands.command(description="Stop the episode, unfinished")
    async def end(self, interaction: Interaction) -> None:
        await show(interaction, episodes.confirm_end)

    @app_commands.command(description="GM: set the TN of the roll that is about to be made")
    @app_commands.describe(tn="The new target number")
    async def tn(self, interaction: Interaction, tn: Range[int, 1, 30]) -> None:
        await act(interaction, episodes.set_tn, tn)

    @app_commands.command(description="GM: count the obstacle in hand as beaten")
    async def skip(self, interaction: Interaction) -> None:
        await act(interaction, episodes.skip)

    @app_commands.command(description="GM: load an adventure pack. Leave it bare to list them")
    @app_commands.describe(file="A plot, as a TOML file", remove="The title of a pack to remove")
    async def pack(self, interaction: Interaction, file: Attachment | None = None, remove: str = "") -> None:
        if file:
            await act_on_upload(interaction, file, packs.MAX_UPLOAD, packs.add)
        else:
            await act(interaction, packs.remove_or_list, remove)
