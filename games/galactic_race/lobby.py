"""Funders, ships and seats."""

from games.dice.source import Dice
from games.galactic_race.content import FUNDERS, SPECIALISTS, TACTICIAN, WEAPONS, XENOBIOLOGIST
from games.galactic_race.state import COLOURS, MAX_CAPTAINS, Captain, Race
from games.text import find_exact

USUAL_SEATS = 4
CREDCORP_SURCHARGE = 300
SCHOLARS = [name for name in SPECIALISTS if name != TACTICIAN]
# House: what each funder's computer captain flies, and names for those who don't choose their own.
USUAL_SHIPS = {"Government": "Bishop", "Academy": "Bishop", "CredCorp": "Bishop", "Spacefleet": "Knight"}
_NAMES = ("Ardent", "Bellweather", "Castellan", "Dunmore", "Everard", "Farthing", "Galloway", "Hazard")
_SHIP_NAMES = (
    "Long Odds",
    "Bright Idea",
    "Hasty Pudding",
    "Early Bird",
    "Loose Change",
    "Tall Order",
    "Fair Wind",
    "Next Thing",
)


def open_lobby(seats: int) -> Race:
    return Race(seats=max(1, min(MAX_CAPTAINS, seats)))


def fund(captain: Captain, funder: str, ship: str) -> None:
    captain.funder, captain.ship = funder, ship
    captain.credits = FUNDERS[funder].credits - CREDCORP_SURCHARGE * (
        funder == "CredCorp" and ship != "Tower"
    )
    tiers = list(WEAPONS)
    captain.weapon = tiers[tiers.index(captain.hull.weapon) + (funder == "Spacefleet")]
    captain.specialists = [XENOBIOLOGIST] if funder == "Academy" else []
    captain.fuel = captain.tank


def free_colours(race: Race) -> list[str]:
    return [colour for colour in COLOURS if colour not in [captain.colour for captain in race.captains]]


def seat(race: Race, player: int, dice: Dice, computer: bool = False) -> Captain:
    """A captain ready to fly, under the funder that the field has least of."""
    taken = [name for captain in race.captains for name in (captain.name, captain.ship_name)]
    name, ship_name = (
        dice.pick([name for name in names if not find_exact(name, taken)]) for names in (_NAMES, _SHIP_NAMES)
    )
    captain = Captain(
        player=player, name=name, ship_name=ship_name, colour=free_colours(race)[0], computer=computer
    )
    funder = min(dice.shuffled(FUNDERS), key=[other.funder for other in race.captains].count)
    fund(captain, funder, USUAL_SHIPS[funder])
    race.captains.append(captain)
    return captain
