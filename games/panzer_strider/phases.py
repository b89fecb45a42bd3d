"""The order of play, and how a battle ends."""

from games.panzer_strider import arts, movement, strikes
from games.panzer_strider.setup import CLOUDS
from games.panzer_strider.state import COLOURS, Battle, Unit
from games.turns import Referee

# House: a battle is judged on points after this turn, or after this many in a row without damage.
LAST_TURN, QUIET_TURNS = 30, 6


def fighters(battle: Battle, side: int) -> list[Unit]:
    return [unit for unit in battle.striders_of(side) if not unit.has_acted and not unit.art]


def ready(battle: Battle) -> list[Unit]:
    """The units that the side which is up may choose from."""
    return movement.movers(battle) if battle.phase == "movement" else fighters(battle, battle.up)


def settle(referee: Referee[Battle]) -> None:
    """Go on until someone has a choice to make."""
    battle = referee.state
    if battle.phase == "terrain" and len(battle.clouds) == CLOUDS:
        _begin_turn(referee)
    while battle.phase in ("movement", "combat") and not _ends_with_a_carrier(referee):
        if battle.asks or battle.attack:
            return
        if units := ready(battle):
            _choose_among(battle, units)
            return
        if battle.phase == "movement":
            end_stint(referee)
        elif fighters(battle, 1 - battle.up):
            battle.up = 1 - battle.up
        else:
            _end_turn(referee)
    # Only Renewal asks anything as a turn begins, and it needs someone to heal.
    battle.asks = [ask for ask in battle.asks if any(unit.wounds for unit in battle.units_of(ask.side))]


def _choose_among(battle: Battle, units: list[Unit]) -> None:
    if battle.chosen not in [unit.id for unit in units]:
        is_combat = battle.phase == "combat"
        engaged = [unit for unit in units if is_combat and strikes.in_reach(battle, unit, unit.at)]
        battle.chosen = (engaged or units)[0].id


def _begin_turn(referee: Referee[Battle]) -> None:
    battle, dice = referee.state, referee.dice
    battle.turn += 1
    for unit in battle.units:
        unit.moved, unit.has_acted = None, False
    for side in battle.sides:
        side.attack_bonus, side.defence_bonus = [], []
    while (faces := (dice.roll(6), dice.roll(6)))[0] == faces[1]:  # House: a tie is rolled again.
        pass
    battle.phase, battle.up, battle.chosen = "initiative", int(faces[1] > faces[0]), None
    referee.tell(
        "turn", f"Turn {battle.turn}. {COLOURS[battle.up]} wins the roll, {max(faces)} to {min(faces)}."
    )
    arts.wake(referee)


def set_order(referee: Referee[Battle], first: int) -> None:
    battle = referee.state
    battle.phase, battle.first, battle.up, battle.stint = "movement", first, first, 0
    referee.tell("order", f"{COLOURS[first]} moves first.")


def end_stint(referee: Referee[Battle]) -> None:
    battle = referee.state
    battle.chosen = None
    if battle.stint < 2:
        battle.stint, battle.up = battle.stint + 1, 1 - battle.up
        return
    # House: whoever moved first attacks first, which makes the order a real choice.
    battle.phase, battle.up = "combat", battle.first
    for unit in battle.units:
        unit.misses_movement = False


def rest(referee: Referee[Battle], units: list[Unit]) -> None:
    for unit in units:
        unit.has_acted = True
    battle = referee.state
    referee.tell("rest", f"{units[0].name} rests." if len(units) == 1 else f"{COLOURS[battle.up]} rests.")
    battle.up = 1 - battle.up


def final_turn(battle: Battle) -> int:
    """The one after which the battle is judged, as things stand."""
    return min(battle.last_damage_on + QUIET_TURNS, LAST_TURN)


def _end_turn(referee: Referee[Battle]) -> None:
    battle = referee.state
    if battle.turn < final_turn(battle):
        _begin_turn(referee)
        return
    blue, red = (
        (len(battle.striders_of(side)), -sum(sum(unit.wounds.values()) for unit in battle.units_of(side)))
        for side in (0, 1)
    )
    why = (
        f"Turn {LAST_TURN} was the last"
        if battle.turn >= LAST_TURN
        else f"{QUIET_TURNS} turns without damage"
    )
    measure = "has more striders left" if blue[0] != red[0] else "carries less damage"
    battle.ending = "stalled"
    if blue == red:
        finish(referee, None, f"{why}, and the sides are level.")
    else:
        finish(referee, int(red > blue), f"{why}: {COLOURS[red > blue]} {measure}.")


def _ends_with_a_carrier(referee: Referee[Battle]) -> bool:
    battle = referee.state
    for side, colour in enumerate(COLOURS):
        if not any(unit.is_carrier for unit in battle.units_of(side)):
            battle.ending = "destroyed"
            finish(referee, 1 - side, f"{colour} has lost its carrier.")
        elif not battle.striders_of(side):
            battle.ending = "disabled"
            finish(referee, 1 - side, f"{colour} has no strider left, so its carrier is disabled.")
    return battle.phase == "over"


def concede(referee: Referee[Battle], side: int) -> None:
    battle = referee.state
    if battle.phase == "challenge":
        battle.ending = "declined"
        finish(referee, None, "The challenge is declined." if side else "The challenge is withdrawn.")
    else:
        battle.ending = "conceded"
        finish(referee, 1 - side, f"{COLOURS[side]} concedes.")


def finish(referee: Referee[Battle], winner: int | None, why: str) -> None:
    battle = referee.state
    battle.phase, battle.winner = "over", winner
    battle.attack, battle.asks, battle.chosen, battle.pondering = None, [], None, ""
    referee.tell("finish", why)
