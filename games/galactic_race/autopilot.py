"""The computer captain. It plays for its funder's goal, and knows only rivals' tiles and hulls."""

from games.galactic_race import combat, content, events, flight, ships
from games.galactic_race.content import BOARD, FINISH, FUNDERS, TRACK, WEAPONS, Outcome, Way
from games.galactic_race.state import Captain, Race
from games.galactic_race.trading import key_for

_BETTER_GUNS = tuple(reversed(WEAPONS))[:3]
_WISHES = {
    "Government": (content.CHAMBER, *_BETTER_GUNS, content.TITANIUM, content.TECHNICIAN),
    "Academy": (content.CHAMBER, *_BETTER_GUNS, content.TECHNICIAN),
    "CredCorp": (content.CHAMBER, content.GEOLOGIST, *_BETTER_GUNS[1:2]),
    "Spacefleet": (content.CHAMBER, content.TACTICIAN, *_BETTER_GUNS[:1], content.TANKS),
}
# What one of each is worth, in credits.
_VALUES: dict[str, dict[str, float]] = {
    "Government": {"credits": 0.4, "resources": 2, "biodata": 0.8, "turn": 600, "kill": 0},
    "Academy": {"credits": 0.4, "resources": 2, "biodata": 4, "turn": 400, "kill": 0},
    "CredCorp": {"credits": 1, "resources": 5, "biodata": 2, "turn": 400, "kill": 0},
    "Spacefleet": {"credits": 0.4, "resources": 2, "biodata": 0.8, "turn": 400, "kill": 900},
}
# Past this tile, equipment has little time left to pay for itself.
_LAST_SHOP = 100
# Past this one, what the funder wants is no longer spent on equipment.
_LAST_INVESTMENT = 50


def choose(race: Race, captain: Captain, legal: list[str]) -> str:
    if race.phase == "lobby":
        return "begin"
    if race.phase == "toll":
        values = _VALUES[captain.funder]
        costs = [
            sum(values[goods] * n for goods, n in payment.items())
            for payment in flight.toll_payments(captain)
        ]
        return f"toll{costs.index(min(costs))}"
    if race.phase == "event" and race.happening:
        ways = race.happening.ways
        return max(legal, key=lambda key: _worth(captain, ways[int(key[3:])]))
    if race.phase == "arrived":
        return _after_arriving(race, captain, legal)
    if captain.repairs:
        return "repair" if captain.funder == "CredCorp" and captain.goal_progress < 1 else "parts"
    return _errand(captain, legal) or _course(captain, legal)


def _odds(captain: Captain, foe: combat.Fighter) -> float:
    ours = combat.fighter_of(captain).might ** 2.5
    return float(ours / (ours + foe.might**2.5))


def _worth(captain: Captain, way: Way) -> float:
    values = _VALUES["Government" if captain.goal_progress == 1 else captain.funder]

    def worth(outcome: Outcome | None) -> float:
        if outcome is None:
            return 0
        goods = sum(values.get(name, 20) * amount for name, amount in events.changes(outcome).items())
        return goods + values["turn"] * (outcome.tiles / 4.5 - outcome.repairs) + 100 * bool(outcome.item)

    odds = _odds(captain, combat.stranger(way.fight)) if way.fight else events.chance(captain, way)
    prize = worth(way.good) + values["kill"] * bool(way.fight)
    return odds * prize + (1 - odds) * worth(way.bad) - way.price * values["credits"]


def _after_arriving(race: Race, captain: Captain, legal: list[str]) -> str:
    for rival in (
        flight.targets(race, captain) if captain.funder == "Spacefleet" and captain.goal_progress < 1 else ()
    ):
        if _odds(captain, combat.Fighter(rival.hull.hp, WEAPONS[rival.hull.weapon])) > 0.8:
            return f"attack{rival.player:x}"
    is_wanting = captain.goal_progress < 1 or captain.tile < _LAST_SHOP or captain.region == "starpolice"
    return "search" if "search" in legal and is_wanting else "end"


def _wishes(captain: Captain) -> list[str]:
    last_chance = _LAST_INVESTMENT if captain.funder == "CredCorp" else _LAST_SHOP
    if captain.tile >= last_chance:
        return []
    tiers = list(WEAPONS)
    # One tier up isn't worth its price.
    poor_weapons = tiers[: tiers.index(captain.weapon) + 2]
    held = [name for name in captain.hold if name not in WEAPONS]
    not_wanted = {*captain.modules, *captain.specialists, *poor_weapons, *held}
    return [name for name in _WISHES[captain.funder] if name not in not_wanted]


def _hoards_data(captain: Captain) -> bool:
    is_saving_up = captain.tile < _LAST_INVESTMENT and captain.worth - 2 * captain.biodata < ships.cost_of(
        content.CHAMBER
    )
    return captain.funder == "Academy" and not (is_saving_up and content.CHAMBER not in captain.modules)


def _errand(captain: Captain, legal: list[str]) -> str | None:
    tiers = list(WEAPONS)
    upgrades = [
        name
        for name in captain.hold
        if name not in WEAPONS or tiers.index(name) > tiers.index(captain.weapon)
    ]
    wanted = [key_for("fit", name) for name in upgrades] + [key_for("sell", name) for name in captain.hold]
    wanted += [
        "sell.resources",
        *["sell.biodata"] * (not _hoards_data(captain)),
        "fuel.credits",
        "fuel.resources",
    ]
    wanted += [
        key_for("buy", name)
        for name in _wishes(captain)
        if name in content.SPECIALISTS or ships.can_install(captain, name)
    ]
    return next((key for key in wanted if key in legal), None)


def _needs_port(captain: Captain, tile: int) -> bool:
    onward = min(base for base in BOARD.starbases if base > tile and TRACK[base] == "starpolice")
    fuel_needed = sum(2 if region == "core" else 1 for region in TRACK[captain.tile : onward]) / (
        3 + captain.engine
    )
    funds = captain.worth - 2 * captain.biodata * _hoards_data(captain)
    can_shop = TRACK[tile] == "starpolice" and any(ships.cost_of(name) <= funds for name in _wishes(captain))
    is_laden = captain.funder == "CredCorp" and TRACK[tile] == "starpolice" and captain.room < 400
    return captain.fuel < fuel_needed + 1 or can_shop or is_laden


def _course(captain: Captain, legal: list[str]) -> str:
    left, is_short = FINISH - captain.tile, captain.goal_progress < 1
    if is_short and _must_linger(captain, left):
        return "pulse1" if left > 1 or "lurk" not in legal else "lurk"
    for tile in flight.starbases_in_range(captain):
        docks = [key for key in legal if key.partition(".")[0] == f"dock{tile}"]
        if docks and (tile == FINISH or (tile > captain.tile and _needs_port(captain, tile))):
            return docks[0]
    return "engines" if "engines" in legal else f"pulse{captain.pulse}"


def _must_linger(captain: Captain, left: int) -> bool:
    """Slow down to search more tiles, while there are still tiles that can give what is lacking."""
    if captain.funder == "Spacefleet":
        hostile = sum(region != "starpolice" for region in TRACK[captain.tile + 1 :])
        lacking = FUNDERS["Spacefleet"].target - captain.kills
        return 0 < hostile <= 6 + captain.engine + 2 * lacking
    return left <= 6 + captain.engine + 20 * (1 - captain.goal_progress)
