"""Searching a tile, and what comes of it."""

from games.data import load
from games.galactic_race import combat, ships
from games.galactic_race.content import BOARD, FINISH, Happening, Happenings, Outcome, Way
from games.galactic_race.state import ITEM_BULK, Captain, Race, whisper
from games.references import ref
from games.text import counted, signed
from games.turns import Referee

EVENTS = [
    event
    for name in ("finds", "meetings", "fights")
    for event in load(__package__, f"{name}.toml", Happenings).events
]
HELPER_BONUS = 2
NOT_AGAIN_WITHIN = 12


def search(referee: Referee[Race], captain: Captain) -> None:
    race = referee.state
    captain.searched = captain.tile
    # Leaving fights out is the same as drawing again.
    possible = [
        e
        for e in EVENTS
        if captain.region in e.regions and (e.kind != "fight" or captain.region != "starpolice")
    ]
    if captain.docked:  # To be carried off would cost them their trading.
        possible = [event for event in possible if not _carries_off(event)]
    event = referee.dice.pick([e for e in possible if e.title not in race.recent_events] or possible)
    race.recent_events = [*race.recent_events, event.title][-NOT_AGAIN_WITHIN:]
    whisper(referee, captain, "event", f"{event.title}. {event.text}")
    if event.kind == "fight" and captain.is_invisible:
        whisper(referee, captain, "note", "Invisible, you slip away.")
    elif len(ways := affordable(captain, event.ways)) == 1:
        answer(referee, captain, ways[0])
    else:
        race.happening = event


def _carries_off(event: Happening) -> bool:
    return any(outcome and outcome.tiles for way in event.ways for outcome in (way.good, way.bad))


def affordable(captain: Captain, ways: list[Way]) -> list[Way]:
    return [way for way in ways if way.price <= captain.credits]


def needed(captain: Captain, way: Way) -> int:
    return way.check - HELPER_BONUS * (way.helper in captain.specialists)


def chance(captain: Captain, way: Way) -> float:
    return min(6, 7 - needed(captain, way)) / 6


def changes(outcome: Outcome) -> dict[str, int]:
    yields = {"biodata": BOARD.biodata_yield, "resources": BOARD.resource_yield}
    amounts: dict[str, int] = {goods: getattr(outcome, goods) for goods in ships.GOODS}
    return {goods: n * yields.get(goods, 100) // 100 if n > 0 else n for goods, n in amounts.items() if n}


def answer(referee: Referee[Race], captain: Captain, way: Way) -> None:
    referee.state.happening = None
    captain.credits -= way.price
    went_well: bool | None = True
    if way.fight:
        went_well = combat.meet(referee, captain, way.fight)
    elif way.check:
        face = referee.dice.roll()
        went_well = face >= needed(captain, way)
        helped = f", with your {way.helper}'s help" * (way.helper in captain.specialists)
        whisper(referee, captain, "roll", f"You roll {face}, needing {max(1, needed(captain, way))}{helped}.")
    if went_well is not None and (outcome := way.good if went_well else way.bad):
        befall(referee, captain, outcome, went_well)


def befall(referee: Referee[Race], captain: Captain, outcome: Outcome, is_good: bool) -> None:
    start = captain.tile
    whisper(
        referee, captain, "gain" if is_good else "loss", f"{outcome.text} {_suffer(captain, outcome)}".strip()
    )
    if captain.tile != start:
        referee.tell("move", f"{ref(captain.name)} is carried on to tile {captain.tile}.")


def _suffer(captain: Captain, outcome: Outcome) -> str:
    """Apply an outcome, and say what it came to."""
    effects = []
    for goods, amount in changes(outcome).items():
        change = ships.adjust(captain, goods, amount)
        if change:
            effects.append(
                f"{signed(change)} {ships.GOODS[goods]}" + ", all that fits" * (0 < change < amount)
            )
        else:
            effects.append(
                f"no room for {ships.GOODS[goods]}" if amount > 0 else f"no {ships.GOODS[goods]} to lose"
            )
    if outcome.item:
        fits = captain.room >= ITEM_BULK
        captain.hold += [outcome.item] * fits
        effects.append(f"{outcome.item} {'stowed' if fits else 'left behind, for want of room'}")
    if turns := ships.need_repairs(captain, outcome.repairs):
        effects.append(f"{counted(turns, 'turn')} of repairs")
    if outcome.tiles:  # A push stops short of the finish, and isn't a landing.
        captain.tile, captain.docked = min(captain.tile + outcome.tiles, max(captain.tile, FINISH - 1)), False
        captain.searched, captain.beaten = captain.tile, False
    return f"({'; '.join(effects)})" if effects else ""
