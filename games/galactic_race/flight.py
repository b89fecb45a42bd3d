"""A turn: moving, what the regions do on arrival, and passing on to the next captain."""

from games.galactic_race import combat, events, ships
from games.galactic_race.content import BOARD, FINISH, FUNDERS, REGION_NAMES, TRACK, Outcome
from games.galactic_race.state import CREDITS_FOR, Captain, Race, whisper
from games.references import ref
from games.text import listed
from games.turns import Referee

INTERCEPTOR = "Malusian Interceptor"
TURNS_DETAINED = 3


def _burn_for_cloak(captain: Captain) -> None:
    ships.adjust(captain, "fuel", -captain.is_invisible)


def fire_engines(referee: Referee[Race], captain: Captain) -> None:
    face = referee.dice.roll()
    whisper(referee, captain, "roll", f"Engines: {face} + {captain.engine}, for {captain.burn} fuel.")
    fly(referee, captain, captain.tile + face + captain.engine, captain.burn)


def starbases_in_range(captain: Captain) -> dict[int, int]:
    """Each with the fuel that reaching it takes."""
    reach = 6 + captain.engine if captain.fuel >= captain.burn else captain.pulse
    near = [tile for tile in BOARD.starbases if captain.tile + captain.docked <= tile <= captain.tile + reach]
    return {tile: captain.burn * (tile - captain.tile > captain.pulse) for tile in near}


def fly(
    referee: Referee[Race], captain: Captain, to: int, fuel: int = 0, dock: bool = False, fee: str = ""
) -> None:
    race, start, to = referee.state, captain.tile, min(to, FINISH)
    ships.adjust(captain, "fuel", -fuel)
    _burn_for_cloak(captain)
    captain.prize, captain.docked, captain.beaten = None, False, captain.beaten and to == start
    captain.tile, hunter = _interception(race, captain, to)
    if captain.tile != start:
        entering = f", in the {REGION_NAMES[captain.region]}" * (TRACK[start] != captain.region)
        referee.tell("move", f"{ref(captain.name)} flies to tile {captain.tile}{entering}.")
    if captain.tile == FINISH:
        return _finish(referee, captain)
    if hunter:
        hunter.tile, hunter.lying_in_wait = captain.tile, False
        combat.duel(referee, hunter, captain)
    elif dock:
        captain.docked = True
        if fee:
            ships.adjust(captain, fee, -ships.DOCKING_FEES[fee])
        else:
            captain.fuel = captain.tank
        referee.tell("dock", f"{ref(captain.name)} docks at the starbase.")
        whisper(referee, captain, "note", "You can trade here until you fly on.")
    if captain.tile != start:
        _land(referee, captain)
    elif captain.docked:  # There may be nothing left to search, but there is the market.
        race.phase = "arrived"
    else:
        arrive(referee, captain)
    return None


def _interception(race: Race, captain: Captain, to: int) -> tuple[int, Captain | None]:
    """Where the move ends: at the first tile within a waiting ship's pulse range."""
    for tile in range(captain.tile + 1, to + 1):
        is_exposed = TRACK[tile] != "starpolice" and (not captain.cloaked or TRACK[tile] == "core")
        for rival in race.rivals_of(captain) if is_exposed else ():
            if rival.lying_in_wait and abs(rival.tile - tile) <= rival.pulse:
                return tile, rival
    return to, None


def _land(referee: Referee[Race], captain: Captain) -> None:
    if captain.region == "nebula":
        face = referee.dice.roll()
        if face in (1, 6):
            static = Outcome(text="Static eats into your archives.", biodata=-50)
            outcome = static if face == 1 else Outcome(text="Nebula lightning rakes the hull.", repairs=2)
            events.befall(referee, captain, outcome, is_good=False)
    elif captain.region == "malusian" and not captain.is_invisible:
        won = None if referee.dice.roll() == 6 else combat.meet(referee, captain, INTERCEPTOR)
        if won is not None:
            salvage = Outcome(text="You pick over the wreck.", resources=BOARD.interceptor_salvage)
            outcome = (
                salvage if won else Outcome(text="You are left adrift.", repairs=BOARD.interceptor_repairs)
            )
            events.befall(referee, captain, outcome, won)
    elif captain.region == "brvxese" and not captain.toll_settled:
        captain.toll_settled = True
        if captain.worth < ships.toll_for(captain):
            captain.detained = TURNS_DETAINED
            whisper(
                referee, captain, "loss", f"You can't pay the toll, and are held for {TURNS_DETAINED} turns."
            )
        elif len(ways := toll_payments(captain)) > 1:
            referee.state.phase = "toll"
            return None
        else:
            return pay_toll(referee, captain, ways[0])
    return arrive(referee, captain)


def toll_payments(captain: Captain) -> list[dict[str, int]]:
    orders = (
        ("credits", "resources", "biodata"),
        ("resources", "credits", "biodata"),
        ("biodata", "resources", "credits"),
    )
    payments = [ships.toll_payment(captain, order) for order in orders]
    return [payment for index, payment in enumerate(payments) if payment not in payments[:index]]


def describe(payment: dict[str, int]) -> str:
    return listed([f"{amount} {ships.GOODS[goods]}" for goods, amount in payment.items()])


def pay_toll(referee: Referee[Race], captain: Captain, payment: dict[str, int]) -> None:
    for goods, amount in payment.items():
        ships.adjust(captain, goods, -amount)
    whisper(referee, captain, "loss", f"You pay the Brvxese toll: {describe(payment)}.")
    arrive(referee, captain)


def may_search(captain: Captain) -> bool:
    return captain.searched != captain.tile and not captain.beaten and not captain.detained


def targets(race: Race, captain: Captain) -> list[Captain]:
    return (
        []
        if captain.beaten
        else [rival for rival in race.rivals_of(captain) if combat.may_attack(captain, rival)]
    )


def arrive(referee: Referee[Race], captain: Captain) -> None:
    """Ask for the turn's last decisions, if it has any."""
    race = referee.state
    if race.happening:
        race.phase = "event"
    elif may_search(captain) or targets(race, captain):
        race.phase = "arrived"
    else:
        end_turn(referee)


def lie_in_wait(referee: Referee[Race], captain: Captain) -> None:
    _burn_for_cloak(captain)
    captain.lying_in_wait, captain.docked = True, False
    whisper(referee, captain, "note", "You lie in wait until your next turn.")
    arrive(referee, captain)


def _finish(referee: Referee[Race], captain: Captain) -> None:
    race = referee.state
    captain.finished = True
    race.first_home = captain.player if race.first_home is None else race.first_home
    if captain.funder == "CredCorp":  # The finish is a starbase, so the cargo is sold there.
        for what in (*CREDITS_FOR, *captain.hold):
            ships.sell(captain, what, getattr(captain, what, 1))
    if race.nearness(captain) == 1:
        referee.tell(
            "finish", f"{ref(captain.name)} is home, and has met the goal: {FUNDERS[captain.funder].goal}."
        )
        race.winner, race.phase = captain.player, "over"
    else:
        referee.tell(
            "finish", f"{ref(captain.name)} is home without the funder's goal, and is out of the running."
        )
        end_turn(referee)


def end_turn(referee: Referee[Race]) -> None:
    race = referee.state
    while True:
        race.turn = (race.turn + 1) % len(race.captains)
        race.round += race.turn == 0
        if race.round > BOARD.round_limit or all(captain.finished for captain in race.captains):
            race.round, race.phase = min(race.round, BOARD.round_limit), "over"
            best = max(race.captains, key=race.nearness)
            race.winner = best.player
            referee.tell("finish", f"Nobody has won outright. {ref(best.name)} came nearest.")
            return
        if begin_turn(referee):
            return


def begin_turn(referee: Referee[Race]) -> bool:
    """Whether the captain has anything to decide. A lost turn passes by itself."""
    race, captain = referee.state, referee.state.mover
    captain.lying_in_wait = False
    if captain.finished:
        return False
    if captain.detained:
        captain.detained -= 1
        whisper(referee, captain, "note", "You lose a turn to the Brvxese.")
    elif captain.resources < ships.SPARE_PARTS_A_TURN * captain.repairs:
        captain.repairs -= 1
        whisper(referee, captain, "note", "You lose a turn to repairs.")
    else:
        race.phase, race.turns_begun = "start", race.turns_begun + 1
        return True
    return False
