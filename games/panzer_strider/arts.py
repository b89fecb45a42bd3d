"""The awakening arts."""

from games.panzer_strider.content import AEGIS, ARTS, FURY, resized
from games.panzer_strider.state import Ask, Battle, Unit
from games.turns import Referee

FAILS_UP_TO = 4


def begin(referee: Referee[Battle], unit: Unit, art: str) -> None:
    battle, name = referee.state, ARTS[art].name
    unit.has_acted, battle.up, battle.pondering = True, 1 - unit.side, ""
    unit.attack, unit.defence = ([resized(die, -1) for die in pool] for pool in (unit.attack, unit.defence))
    face = referee.dice.roll(20)
    if face <= FAILS_UP_TO:
        referee.tell("loss", f"{unit.name}'s {name} goes wrong, on a {face}. It will cost a strider.")
        battle.asks.append(Ask("forfeit", 1 - unit.side, unit.id))
    else:
        unit.art, unit.art_due = art, battle.turn + ARTS[art].wait + 1
        referee.tell(
            "art", f"{unit.name} begins {name}, on a {face}. It wakes as turn {unit.art_due} begins."
        )


def wake(referee: Referee[Battle]) -> None:
    """Ruling: the wait is in whole turns. An art wakes as the next begins, and its dice last for that."""
    battle = referee.state
    for unit in battle.standing:
        if unit.art and unit.art_due <= battle.turn:
            art, unit.art, side = unit.art, "", battle.sides[unit.side]
            referee.tell("art", f"{unit.name} wakes {ARTS[art].name}.")
            if art == AEGIS:
                side.defence_bonus.append(4)
            elif art == FURY:
                side.attack_bonus.append(8)
            else:
                battle.asks.append(Ask("renew", unit.side, unit.id))
