"""What a captain may do now. Each move is listed once, with the deed that it stands for."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from games.errors import Refusal
from games.galactic_race import combat, events, flight, lobby, ships
from games.galactic_race.content import BOARD, FINISH, FUNDERS, HULLS, TRACK, Outcome, Way
from games.galactic_race.state import MAX_CAPTAINS, Captain, Race, whisper
from games.galactic_race.trading import dealing, outfitting, prizes
from games.text import checked_name, counted, find_exact, signed
from games.turns import Move, Option, Question, Referee

JOIN, BEGIN = "join", "begin"
MAX_NAME = 24


def options(race: Race, player: int, answers: Mapping[str, str]) -> Iterator[Option]:
    captain = race.captain(player)
    if race.phase == "lobby":
        if captain:
            yield from _preparing(race, captain, answers)
        elif len(race.captains) < MAX_CAPTAINS:
            yield Option(Move(JOIN, "Join", "🙋", suggested=True, public=True), partial(_join, player=player))
    elif race.phase != "over" and captain is race.mover:
        yield from _PHASES[race.phase](race, race.mover)


def _join(referee: Referee[Race], player: int) -> None:
    lobby.seat(referee.state, player, referee.dice)


def _begin(referee: Referee[Race]) -> None:
    race = referee.state
    while len(race.captains) < race.seats:
        lobby.seat(race, -2 - len(race.captains), referee.dice, computer=True)
    race.captains = referee.dice.shuffled(race.captains)
    referee.tell("start", "They're off!")
    flight.begin_turn(referee)


def _preparing(race: Race, captain: Captain, answers: Mapping[str, str]) -> Iterator[Option]:
    def setting(**fields: object) -> Callable[[Referee[Race]], None]:
        return lambda referee: vars(captain).update(fields)

    def rename(referee: Referee[Race]) -> None:
        name = checked_name(answers.get("captain", ""), limit=MAX_NAME)
        if find_exact(name, [rival.name for rival in race.rivals_of(captain)]):
            raise Refusal(f"Another captain is called {name}. Pick a different name.")
        captain.name = name
        captain.ship_name = checked_name(answers.get("ship", ""), limit=MAX_NAME)

    def fund(referee: Referee[Race], funder: str, ship: str) -> None:
        lobby.fund(captain, funder, ship)

    questions = (
        Question("captain", "Captain", captain.name, limit=MAX_NAME),
        Question("ship", "Ship", captain.ship_name, limit=MAX_NAME),
    )
    yield Option(Move(BEGIN, "Start the race", "🏁", suggested=True, public=True), _begin)
    yield Option(Move("names", "Change names", questions=questions), rename)
    for funder, terms in FUNDERS.items():
        for ship in terms.ships:
            hull = HULLS[ship]
            detail = (
                f"Goal: {terms.goal}. HP {hull.hp}, engine 1d6+{hull.engine}, cargo {hull.cargo}, "
                f"fuel {hull.fuel}"
            )
            move = Move(
                f"fund.{funder}.{ship}", f"{funder}: {hull.title}", menu="Funder and ship…", detail=detail
            )
            yield Option(move, partial(fund, funder=funder, ship=ship))
    for name in lobby.SCHOLARS if captain.funder == "Academy" else ():
        yield Option(Move(f"scholar.{name}", name, menu="Your specialist…"), setting(specialists=[name]))
    for colour in lobby.free_colours(race):
        yield Option(Move(f"colour.{colour}", colour, menu="Token colour…"), setting(colour=colour))


def _repairing(captain: Captain) -> Iterator[Option]:
    price = ships.SPARE_PARTS_A_TURN * captain.repairs

    def use_parts(referee: Referee[Race]) -> None:
        captain.resources, captain.repairs = captain.resources - price, 0

    def sit(referee: Referee[Race]) -> None:
        captain.repairs -= 1
        whisper(referee, captain, "note", "You spend the turn on repairs.")
        flight.end_turn(referee)

    yield Option(Move("parts", f"Use spare parts: {price} Resources", "🔧", suggested=True), use_parts)
    yield Option(Move("repair", f"Repair slowly: {counted(captain.repairs, 'turn')}"), sit)


def _starting(race: Race, captain: Captain) -> Iterator[Option]:
    if captain.repairs:
        yield from _repairing(captain)
        yield from dealing(captain)
        return
    if captain.fuel >= captain.burn:
        label = f"Engines: {1 + captain.engine} to {6 + captain.engine} tiles"
        yield Option(
            Move("engines", label, "🚀", suggested=True), partial(flight.fire_engines, captain=captain)
        )
    for tiles in range(1, captain.pulse + 1):
        yield Option(
            Move(f"pulse{tiles}", f"Pulse {tiles}"),
            partial(flight.fly, captain=captain, to=captain.tile + tiles),
        )
    if captain.region != "starpolice":
        yield Option(Move("lurk", "Lie in wait"), partial(flight.lie_in_wait, captain=captain))
    for tile, fuel in flight.starbases_in_range(captain).items():
        dock = partial(flight.fly, captain=captain, to=tile, fuel=fuel, dock=True)
        label = "Dock " + {captain.tile: "here", FINISH: "at the finish"}.get(tile, f"at tile {tile}")
        if TRACK[tile] == "starpolice":
            yield Option(Move(f"dock{tile}", label, "🛰️", row=1), dock)
            continue
        for goods, fee in ships.DOCKING_FEES.items():
            if getattr(captain, goods) >= fee:
                move = Move(f"dock{tile}.{goods}", f"{label}: {fee} {ships.GOODS[goods]}", row=1)
                yield Option(move, partial(dock, fee=goods))
    yield from outfitting(race, captain)


def _paying_toll(race: Race, captain: Captain) -> Iterator[Option]:
    for index, payment in enumerate(flight.toll_payments(captain)):
        yield Option(
            Move(f"toll{index}", f"Pay {flight.describe(payment)}"),
            partial(flight.pay_toll, captain=captain, payment=payment),
        )


def _arrived(race: Race, captain: Captain) -> Iterator[Option]:
    def search(referee: Referee[Race]) -> None:
        events.search(referee, captain)
        flight.arrive(referee, captain)

    def attack(referee: Referee[Race], rival: Captain) -> None:
        combat.duel(referee, captain, rival)
        # A draw leaves both able to fight, and would otherwise be offered for ever.
        flight.arrive(referee, captain) if captain.prize == rival.player else flight.end_turn(referee)

    if flight.may_search(captain):
        yield Option(Move("search", "Search here", "🔭", suggested=True), search)
    yield Option(Move("end", "End turn"), flight.end_turn)
    for rival in flight.targets(race, captain):
        yield Option(
            Move(f"attack{rival.player:x}", f"Attack {rival.name}", "⚔️", row=1), partial(attack, rival=rival)
        )
    yield from prizes(race, captain)
    yield from dealing(captain)


def _stakes(outcome: Outcome) -> str:
    parts = [f"{signed(amount)} {ships.GOODS[goods]}" for goods, amount in events.changes(outcome).items()]
    parts += [outcome.item] * bool(outcome.item)
    parts += [f"{counted(outcome.tiles, 'tile')} on"] * bool(outcome.tiles)
    return ", ".join(parts + ["repairs"] * bool(outcome.repairs)) or "nothing"


def about(captain: Captain, way: Way) -> str:
    terms = [f"pay {way.price} credits"] * bool(way.price)
    if way.fight:
        terms.append(f"fight a {way.fight} ({BOARD.ships[way.fight].hp} HP, {BOARD.ships[way.fight]})")
    terms += [f"{events.chance(captain, way):.0%}"] * bool(way.check)
    return f"{', '.join(terms) or 'sure'}: {_stakes(way.good)}" + (
        f"; or else {_stakes(way.bad)}" if way.bad else ""
    )


def _answering(race: Race, captain: Captain) -> Iterator[Option]:
    def answer(referee: Referee[Race], way: Way) -> None:
        events.answer(referee, captain, way)
        flight.arrive(referee, captain)

    assert race.happening
    for index, way in enumerate(race.happening.ways):
        if way.price <= captain.credits:
            yield Option(Move(f"way{index}", way.label, suggested=True), partial(answer, way=way))


_PHASES = {"start": _starting, "toll": _paying_toll, "arrived": _arrived, "event": _answering}
