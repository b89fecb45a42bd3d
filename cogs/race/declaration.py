"""The galactic race, as the rest of the bot knows it."""

from cogs.common.declaration import Declaration, Invitation, help_of
from cogs.race.board import PRESENTER
from cogs.race.cog import RaceCog
from cogs.race.races import START
from games.galactic_race import simulation

GAME = Declaration(
    key="race",
    title="The galactic race",
    about="a board game for one to six",
    start="/race start",
    credit="is the Space Exploration Game, from the Bay 12 Games Forum.",
    help=help_of(__package__),
    invitations=[Invitation("**Race round the galaxy,** against friends or me.", START.button("Play"))],
    cogs=[RaceCog],
    presenters=[PRESENTER],
    simulations={"race": simulation.report},
)
