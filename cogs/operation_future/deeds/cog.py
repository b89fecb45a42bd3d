"""/do, which goes to whichever part of the game is listening."""

from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.actions.listening import act_on_words
from cogs.common.catalogue import catalogue_of
from cogs.common.context import Context
from cogs.common.declaration import Hearing
from cogs.common.pipeline import act_in_steps
from cogs.operation_future.deeds import proposals
from games.operation_future.listening import MAX_TYPED


async def _hearing(text: str, context: Context) -> Hearing:
    """An episode or a season answers its own crew. Anyone else is offered a check."""
    for game in catalogue_of(context).games_on:
        for hearer in reversed(game.hearers):
            hearing: Hearing | None = await hearer(context, text)
            if hearing:
                return hearing
    return await proposals.hearing(context, text)


class DoCog(commands.Cog):
    @app_commands.command(description="Say what your hero does or asks, and the GM answers or names the roll")
    @app_commands.describe(text="In your own words, such as: I scan the wreck for life signs")
    async def do(self, interaction: Interaction, text: Range[str, 1, MAX_TYPED]) -> None:
        await act_in_steps(interaction, act_on_words, partial(_hearing, text))
