"""The commands, which only name their options and actions."""

from typing import Literal

from discord import Interaction, User, app_commands
from discord.ext import commands

from cogs.common.pipeline import act, show
from cogs.hex import history, starting, tables

TableName = Literal[
    "star", "world", "mission", "mining", "hive", "derelict", "colony", "pirate", "ruins", "artifact"
]
Mode = Literal["tour", "endless"]


class HexCog(commands.GroupCog, name="hex", description="Hex Ranger: patrol the frontier, alone or together"):
    @app_commands.command(description="Roll on one of the game's tables, with no game running")
    @app_commands.describe(
        name="Which table", dice="Dice that you rolled yourself: 3,4,1", whole="Show every row"
    )
    async def table(
        self, interaction: Interaction, name: TableName, dice: str = "", whole: bool = False
    ) -> None:
        await (show(interaction, tables.whole, name) if whole else act(interaction, tables.roll, name, dice))

    @app_commands.command(description="Start a game on a new star map")
    @app_commands.describe(mode="A tour ends after three missions", solo="Let nobody else join")
    async def start(self, interaction: Interaction, mode: Mode = "tour", solo: bool = False) -> None:
        await act(interaction, starting.start, mode == "endless", solo)

    @app_commands.command(description="Join another player's star map")
    @app_commands.describe(player="Whose, if there are several")
    async def join(self, interaction: Interaction, player: User | None = None) -> None:
        await act(interaction, starting.join, player.id if player else None)

    @app_commands.command(description="Bring your game back to the bottom of the channel")
    async def status(self, interaction: Interaction) -> None:
        await show(interaction, starting.status)

    @app_commands.command(name="map", description="Show the whole star map")
    async def whole_map(self, interaction: Interaction) -> None:
        await show(interaction, history.whole_map)

    @app_commands.command(description="Read the story of your voyage")
    async def log(self, interaction: Interaction) -> None:
        await show(interaction, history.show_log)

    @app_commands.command(description="Retire your ranger to the hall of fame")
    async def retire(self, interaction: Interaction) -> None:
        await show(interaction, starting.confirm_retire)

    @app_commands.command(description="Leave the game, which retires your ranger")
    async def leave(self, interaction: Interaction) -> None:
        await show(interaction, starting.confirm_retire)

    @app_commands.command(description="This server's hall of fame")
    @app_commands.describe(mode="Tours and endless games are ranked apart")
    async def fame(self, interaction: Interaction, mode: Mode = "tour") -> None:
        await show(interaction, history.show_fame, int(mode == "endless"))
