"""Hex Ranger, as the rest of the bot knows it."""

from cogs.common.declaration import Declaration, Invitation, help_of
from cogs.hex.board import PRESENTER
from cogs.hex.cog import HexCog
from cogs.hex.fame import Honour
from cogs.hex.starting import START
from games.hex_ranger import simulation

GAME = Declaration(
    key="hex",
    title="Hex Ranger",
    about="a hex crawl, alone or together",
    start="/hex start",
    credit="is by Jim Alcala Sales, after Greywulf's 3 Dice and Brent Newhall's 3 Dice Dungeon.",
    help=help_of(__package__),
    invitations=[Invitation("**Patrol the frontier,** alone or together.", START.button("Play"))],
    cogs=[HexCog],
    records=[Honour],
    presenters=[PRESENTER],
    simulations={"hex": simulation.report},
)
