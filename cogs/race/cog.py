"""The commands, which only name their options and actions."""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.pipeline import act, show
from cogs.race import races
from games.galactic_race.lobby import USUAL_SEATS
from games.galactic_race.state import MAX_CAPTAINS


class RaceCog(commands.GroupCog, name="race", description="A race round the galaxy, for one to six captains"):
    @app_commands.command(description="Open a lobby")
    @app_commands.describe(seats="Computer captains fill the field up to this: four unless you say")
    async def start(self, interaction: Interaction, seats: Range[int, 1, MAX_CAPTAINS] = USUAL_SEATS) -> None:
        await act(interaction, races.start, seats)

    @app_commands.command(description="Bring back your private panel")
    async def status(self, interaction: Interaction) -> None:
        await show(interaction, races.status)

    @app_commands.command(description="Bring the board back to the bottom of the channel")
    async def board(self, interaction: Interaction) -> None:
        await show(interaction, races.show_board)

    @app_commands.command(description="Hand your ship to the computer")
    async def leave(self, interaction: Interaction) -> None:
        await act(interaction, races.leave)

    @app_commands.command(description="Hand an absent captain's ship to the computer, once their time is up")
    async def handover(self, interaction: Interaction) -> None:
        await act(interaction, races.hand_over)
