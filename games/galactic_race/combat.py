"""Combat, with strangers and between captains."""

from typing import NamedTuple

from games.dice.source import Dice
from games.galactic_race import content, ships
from games.galactic_race.content import BOARD, WEAPONS, Gun
from games.galactic_race.state import ITEM_BULK, Captain, Race, whisper
from games.references import ref
from games.text import counted, listed
from games.turns import Referee

MOST_EXCHANGES = 100
REPAIRS_AFTER_DEFEAT = 3


class Fighter(NamedTuple):
    hp: int
    gun: Gun
    bonus: int = 0
    shield: int = 0
    nanobots: bool = False

    @property
    def might(self) -> float:
        """For the computer's estimates only."""
        return (self.hp + 2 * (self.shield + self.nanobots)) * (self.gun.average + self.bonus)


def fighter_of(captain: Captain) -> Fighter:
    shielded = content.SHIELDING in captain.modules and captain.region != "core"
    has_officer = content.TACTICIAN in captain.specialists
    return Fighter(
        captain.hp, WEAPONS[captain.weapon], has_officer, shielded, content.NANOBOTS in captain.modules
    )


def stranger(name: str) -> Fighter:
    return Fighter(BOARD.ships[name].hp, BOARD.ships[name])


def exchange_fire(first: Fighter, second: Fighter, dice: Dice) -> tuple[bool | None, str]:
    """Whether the first wins, or None for a draw, and how it went."""
    fighters, hp, exchanges = (first, second), [first.hp, second.hp], 0
    while exchanges < MOST_EXCHANGES and (min(hp) > 0 or hp[0] == hp[1]):
        exchanges += 1
        rolls = [
            sum(dice.roll(f.gun.sides) for _ in range(f.gun.dice)) + f.gun.plus + f.bonus for f in fighters
        ]
        for side, fighter in enumerate(fighters):
            hp[side] -= max(0, rolls[1 - side] - fighter.shield)
            hp[side] += fighter.nanobots and 0 < hp[side] < fighter.hp
    is_decided = min(hp) <= 0 and hp[0] != hp[1]
    how = f"{hp[0]} HP to {hp[1]} after {counted(exchanges, 'exchange')}"
    return (hp[0] > hp[1] if is_decided else None), how


def meet(referee: Referee[Race], captain: Captain, name: str) -> bool | None:
    """Fight a stranger. None means that nobody won."""
    can_parley = content.DIPLOMAT in captain.specialists and BOARD.ships[name].side != "Malusians"
    if can_parley and referee.dice.roll() == 6:
        whisper(referee, captain, "fight", f"Your Diplomat talks the {name} into withdrawing.")
        return None
    won, how = exchange_fire(fighter_of(captain), stranger(name), referee.dice)
    verdict = {True: "destroy", False: "are beaten by", None: "draw with"}[won]
    whisper(referee, captain, "fight", f"You {verdict} a {name}: {how}.")
    captain.kills += bool(won)
    return won


def may_attack(attacker: Captain, target: Captain) -> bool:
    return target.region != "starpolice" and not target.beaten and target.tile == attacker.tile


def duel(referee: Referee[Race], attacker: Captain, defender: Captain) -> None:
    won, how = exchange_fire(fighter_of(attacker), fighter_of(defender), referee.dice)
    for captain in (attacker, defender):
        whisper(referee, captain, "fight", f"{ref(attacker.name)} against {ref(defender.name)}: {how}.")
    if won is None:
        referee.tell("fight", f"{ref(attacker.name)} and {ref(defender.name)} fight to a standstill.")
        return
    winner, loser = (attacker, defender) if won else (defender, attacker)
    referee.tell(
        "fight",
        f"{ref(attacker.name)} attacks {ref(defender.name)} at tile {attacker.tile}, "
        f"and {ref(winner.name)} wins.",
    )
    winner.kills, winner.prize = winner.kills + 1, loser.player
    loser.beaten, loser.lying_in_wait = True, False
    loot = []
    for item in sorted(loser.hold, key=ships.resale_of, reverse=True)[: winner.room // ITEM_BULK]:
        loser.hold.remove(item)
        winner.hold.append(item)
        loot.append(item)
    if taken := min(loser.resources, winner.room):
        loser.resources -= taken
        loot.append(f"{taken} Resources")
        ships.adjust(winner, "resources", taken)
    turns = ships.need_repairs(loser, REPAIRS_AFTER_DEFEAT)
    whisper(referee, winner, "gain", f"You win, and plunder {listed(loot) or 'an empty hold'}.")
    whisper(
        referee,
        loser,
        "loss",
        f"Beaten, you lose {listed(loot) or 'no cargo'}, and need {counted(turns, 'turn')} of repairs.",
    )
