"""The commands, which only name their options and actions."""

from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.common.pipeline import act, show
from cogs.core.oracle import asking, scenes
from games.oracle.answers import Question

Odds = Literal["almost certain", "likely", "even", "unlikely", "long shot"]


class OracleCog(commands.Cog):
    @app_commands.command(description="Ask the dice: yes or no, who, what happens, or what it is like")
    @app_commands.describe(
        question="Is the door locked? Who is behind it?",
        odds="How likely a yes is: even unless you say",
        kind="I go by your words unless you say",
    )
    async def oracle(
        self, interaction: Interaction, question: str, odds: Odds | None = None, kind: Question | None = None
    ) -> None:
        await act(interaction, asking.ask, question, odds, kind)

    @app_commands.command(description="Run your own story with no GM: scenes, threads and an oracle")
    async def solo(self, interaction: Interaction) -> None:
        await show(interaction, scenes.show)
