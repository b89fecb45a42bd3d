"""The /clock commands."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.pipeline import act, completer, show
from cogs.core.clocks import clocks
from cogs.core.clocks.records import MAX_SEGMENTS

_CLOCKS = completer(clocks.names)


class ClockCog(commands.GroupCog, name="clock", description="Progress and threat clocks"):
    @app_commands.command(description="GM: start a clock")
    @app_commands.describe(
        name="What happens when it fills", size="Segments", kind="Good news or bad", secret="GMs only"
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        size: Range[int, 2, MAX_SEGMENTS] = 6,
        kind: Literal["threat", "progress"] = "threat",
        secret: bool = False,
    ) -> None:
        await act(interaction, clocks.add, name, size, kind == "threat", secret)

    @app_commands.command(description="GM: fill segments of a clock, or with a minus clear them")
    @app_commands.describe(name="The clock", by="1 unless you say")
    @app_commands.autocomplete(name=_CLOCKS)
    async def tick(self, interaction: Interaction, name: str, by: Range[int, -20, 20] = 1) -> None:
        await act(interaction, clocks.tick_named, name, by)

    @app_commands.command(name="list", description="Show the clocks")
    async def list_clocks(self, interaction: Interaction) -> None:
        await show(interaction, clocks.show)

    @app_commands.command(description="GM: remove a clock")
    @app_commands.describe(name="The clock")
    @app_commands.autocomplete(name=_CLOCKS)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await act(interaction, clocks.delete, name)
