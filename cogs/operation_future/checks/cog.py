"""The /check and /generate commands."""

from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.common.pipeline import act, completer, show
from cogs.core.oracle import ideas
from cogs.operation_future.checks import checks
from cogs.operation_future.party.party import names_or_all
from cogs.operation_future.roll import rolling

Idea = Literal["npc", "ship", "world", "alien", "complication", "benefit"]


class CheckCog(commands.Cog):
    """The tools that are of no use without Operation Future."""

    @app_commands.command(description="GM: call for a roll. Each hero gets a button")
    @app_commands.describe(
        what="intellect sensors tn:9 # a label", heroes="All unless you say", hidden="Hide the TN"
    )
    @app_commands.autocomplete(what=completer(rolling.suggestions), heroes=completer(names_or_all))
    async def check(
        self, interaction: Interaction, what: str, heroes: str = "", hidden: bool = False
    ) -> None:
        await act(interaction, checks.call, what, heroes, hidden)

    @app_commands.command(description="Invent something, for your eyes first")
    @app_commands.describe(what="What to invent")
    async def generate(self, interaction: Interaction, what: Idea) -> None:
        await show(interaction, ideas.generate, what)
