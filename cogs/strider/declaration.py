"""Panzer Strider, as the rest of the bot knows it."""

from cogs.common.declaration import Declaration, Invitation, help_of
from cogs.strider.battles import START
from cogs.strider.cog import StriderCog
from cogs.strider.presenter import PRESENTER
from cogs.strider.records import SavedCrew
from games.panzer_strider import simulation

GAME = Declaration(
    key="strider",
    title="Panzer Strider",
    about="mech battles for one or two",
    start="/strider start",
    credit="is from the m1a1-thesockmonkey blog.",
    help=help_of(__package__),
    invitations=[Invitation("**Fight a mech battle** against me.", START.button("Play"))],
    cogs=[StriderCog],
    records=[SavedCrew],
    presenters=[PRESENTER],
    simulations={"strider": simulation.report},
)
