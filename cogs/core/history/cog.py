"""The commands, which only name their options and actions."""

from discord import Interaction, User, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.pipeline import act_in_steps, show
from cogs.core.history import luck, pages, undoing


class HistoryCog(commands.Cog):
    @app_commands.command(description="Page through the campaign's history")
    async def log(self, interaction: Interaction) -> None:
        await show(interaction, pages.show_log)

    @app_commands.command(description="Take back your last edit. A GM can also undo a roll")
    @app_commands.describe(entry="An entry's number in /log")
    async def undo(self, interaction: Interaction, entry: Range[int, 1, 10**12] | None = None) -> None:
        await act_in_steps(interaction, undoing.undo, entry)

    @app_commands.command(description="The faces that the table has rolled, against what fair dice give")
    @app_commands.describe(player="Only this player's dice", sides="Which die: a d6 unless you say")
    async def luck(
        self, interaction: Interaction, player: User | None = None, sides: Range[int, 2, 20] = 6
    ) -> None:
        who = (player.id, player.display_name) if player else (None, "")
        await show(interaction, luck.show_luck, sides, *who)
