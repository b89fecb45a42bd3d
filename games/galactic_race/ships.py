"""Cargo, equipment, repairs and trade."""

from games.galactic_race import content
from games.galactic_race.content import CLOAK, MODULES, SPECIALISTS, WEAPONS
from games.galactic_race.state import CREDITS_FOR, ITEM_BULK, Captain

SPARE_PARTS_A_TURN = 200
TOLL = 600
DOCKING_FEES = {"credits": 200, "biodata": 100, "resources": 40}
FUEL_PRICES = {"credits": 10, "resources": 2}
GOODS = {"credits": "credits", "resources": "Resources", "biodata": "Bio-data", "fuel": "fuel"}


def adjust(captain: Captain, goods: str, amount: int) -> int:
    """Gain what fits, or lose what there is. Returns the real change."""
    held: int = getattr(captain, goods)
    if goods == "resources" and amount > 0:
        amount = min(captain.room, amount + 5 * (content.DRONES in captain.modules))
    amount = max(-held, min(amount, captain.tank - held) if goods == "fuel" else amount)
    setattr(captain, goods, held + amount)
    captain.cloaked = captain.cloaked and captain.fuel >= 2
    return amount


def need_repairs(captain: Captain, turns: int) -> int:
    turns = max(0, turns - (content.TECHNICIAN in captain.specialists))
    captain.repairs += turns
    return turns


def cost_of(name: str) -> int:
    return (WEAPONS[name] if name in WEAPONS else (MODULES | SPECIALISTS)[name]).cost


def resale_of(name: str) -> int:
    return WEAPONS[name].resale if name in WEAPONS else MODULES[name].cost // 2


def can_install(captain: Captain, name: str) -> bool:
    return name in WEAPONS or (name not in captain.modules and len(captain.modules) < captain.hull.slots)


def install(captain: Captain, name: str) -> None:
    captain.hold.remove(name)
    if name in WEAPONS:
        captain.hold.append(captain.weapon)
        captain.weapon = name
    else:
        captain.modules.append(name)


def can_remove(captain: Captain, name: str) -> bool:
    return captain.room >= ITEM_BULK + 250 * (name == content.CARGO_BAY)


def remove(captain: Captain, name: str) -> None:
    captain.modules.remove(name)
    captain.hold.append(name)
    captain.fuel, captain.cloaked = min(captain.fuel, captain.tank), captain.cloaked and name != CLOAK


def for_sale(captain: Captain) -> list[str]:
    """What the starbase offers that this captain can pay for and has a place for."""

    def fits(name: str) -> bool:
        if name in SPECIALISTS:
            return captain.has_quarters and name not in captain.specialists
        goes_straight_in = name in MODULES and can_install(captain, name)
        return name not in (captain.weapon, *captain.modules) and (
            goes_straight_in or captain.room >= ITEM_BULK
        )

    police = captain.region == "starpolice"
    stock = [
        *WEAPONS,
        *(name for name in MODULES if name != CLOAK or not police),
        *(SPECIALISTS if police else ()),
    ]
    return [name for name in stock if cost_of(name) <= captain.credits and fits(name)]


def buy(captain: Captain, name: str) -> None:
    captain.credits -= cost_of(name)
    (captain.specialists if name in SPECIALISTS else captain.hold).append(name)
    if name not in SPECIALISTS and can_install(captain, name):
        install(captain, name)


def sell(captain: Captain, what: str, amount: int = 1) -> int:
    if what in CREDITS_FOR:
        price = -adjust(captain, what, -amount) * CREDITS_FOR[what]
    else:
        captain.hold.remove(what)
        price = resale_of(what)
    captain.credits += price
    return price


def toll_for(captain: Captain) -> int:
    return TOLL // 2 if content.DIPLOMAT in captain.specialists else TOLL


def toll_payment(captain: Captain, order: tuple[str, ...]) -> dict[str, int]:
    """What paying would take from each of the goods, using them up in this order. No change is given."""
    owed, payment = toll_for(captain), {}
    for goods in order:
        rate = CREDITS_FOR.get(goods, 1)
        if amount := min(getattr(captain, goods), max(0, -(-owed // rate))):
            payment[goods] = amount
            owed -= amount * rate
    return payment
