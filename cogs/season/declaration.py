"""Seasons, as the rest of the bot knows them. They are part of Operation Future."""

from cogs.common.declaration import Declaration
from cogs.season import board, doing, fact_wording, seasons
from cogs.season.cog import SeasonCog
from games.season.balance import simulation

GAME = Declaration(
    key="future",
    cogs=[SeasonCog],
    facts=fact_wording.FACTS,
    presenters=[board.PRESENTER],
    simulations={"season": simulation.report},
    hearers=[doing.hearing_between_jobs],
    after_action=[seasons.keep_current],
)
