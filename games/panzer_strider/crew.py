"""A crew, and what each step of building one does to it.

A saved crew is its list of steps, so the steps' keys are a stored format.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from games.panzer_strider.content import LEFT_ARM, PART_HP, RIGHT_ARM, WEAPONS, resized

ROLES = ("Captain", "Second", "Third")
ZPOINTS, BONUS_DICE, CAPTAINS_SHARE, SALE_PRICE = 1_000, 4, 2, 800
CAPTAINS_DIE, BONUS_DIE = 12, 6

Stage = Literal["faction", "pools", "d12", "bonus", "sacrifices", "weapons", "trait", "ready"]


@dataclass
class Held:
    weapon: str
    arms: list[str]
    shots: int | None = None
    # The first turn in which it has cooled.
    ready_on: int = 0


@dataclass
class Strider:
    movement: int = 1
    attack: list[int] = field(default_factory=lambda: [6])
    defence: list[int] = field(default_factory=lambda: [6])
    hp: dict[str, int] = field(default_factory=PART_HP.copy)
    weapons: list[Held] = field(default_factory=list)
    bonus_dice: int = 0

    def pool(self, name: str) -> list[int]:
        return self.attack if name == "attack" else self.defence

    @property
    def free_arms(self) -> list[str]:
        """House: the right arm holds the first weapon bought."""
        return [arm for arm in (RIGHT_ARM, LEFT_ARM) if all(arm not in held.arms for held in self.weapons)]


@dataclass
class Crew:
    name: str = ""
    faction: str = ""
    striders: list[Strider] = field(default_factory=lambda: [Strider(movement=2), Strider(), Strider()])
    trait: str = ""
    zpoints: int = ZPOINTS
    bonus_dice: int = BONUS_DICE
    stage: Stage = "faction"
    # Whose pools are being set, and whose die has been sacrificed for a gain that is yet to be chosen.
    shaping: int = 0
    offering: int | None = None


def build(steps: Iterable[str], name: str = "") -> Crew:
    crew = Crew(name)
    for step in steps:
        take(crew, step)
    return crew


def take(crew: Crew, step: str) -> None:
    """The workshop says which steps are legal. This only carries one out."""
    match step.split("."):
        case ["faction", faction]:
            crew.faction, crew.stage = faction, "pools"
        case ["lean", who, pool]:
            strider = crew.striders[int(who)]
            strider.attack, strider.defence = ([8], [6, 4]) if pool == "attack" else ([6, 4], [8])
            crew.shaping += 1
            crew.stage = "pools" if crew.shaping < len(ROLES) else "d12"
        case ["join", pool]:
            crew.striders[0].pool(pool).append(_spend_die(crew, 0))
        case ["offer"]:
            _spend_die(crew, 0)
            crew.offering = 0
        case ["raise", who, pool, die]:
            _spend_die(crew, int(who))
            dice = crew.striders[int(who)].pool(pool)
            dice[dice.index(int(die))] = resized(int(die), 1)
        case ["sell"]:
            crew.zpoints += SALE_PRICE * crew.bonus_dice
            crew.bonus_dice, crew.stage = 0, "sacrifices"
        case ["sacrifice", who, pool, die]:
            crew.striders[int(who)].pool(pool).remove(int(die))
            crew.offering = int(who)
        case ["gain", gain]:
            _gain(crew.striders[crew.offering or 0], gain)
            crew.offering = None
        case ["buy", who, weapon]:
            _buy(crew, crew.striders[int(who)], weapon)
        case ["shots", who, count]:
            _buy_shots(crew, crew.striders[int(who)].weapons[0], int(count))
        case ["next"]:
            crew.stage = "weapons" if crew.stage == "sacrifices" else "trait"
        case ["trait", trait]:
            crew.trait, crew.stage = trait, "ready"
        case _:
            raise ValueError(f"{step} is no step")


def _spend_die(crew: Crew, who: int) -> int:
    if crew.stage == "d12":
        crew.stage = "bonus"
        return CAPTAINS_DIE
    crew.striders[who].bonus_dice += 1
    crew.bonus_dice -= 1
    crew.stage = "bonus" if crew.bonus_dice else "sacrifices"
    return BONUS_DIE


def _gain(strider: Strider, gain: str) -> None:
    if gain == "movement":
        strider.movement += 1
    else:
        strider.hp = {part: hp + (6 if part == gain else 2) for part, hp in strider.hp.items()}


def _buy(crew: Crew, strider: Strider, key: str) -> None:
    weapon = WEAPONS[key]
    crew.zpoints -= weapon.cost
    strider.weapons.append(Held(key, strider.free_arms[: weapon.hands], weapon.shots))
    if weapon.shot_cost:  # An empty bazooka is no use to anyone.
        _buy_shots(crew, strider.weapons[-1], 1)


def _buy_shots(crew: Crew, held: Held, count: int) -> None:
    crew.zpoints -= WEAPONS[held.weapon].shot_cost * count
    held.shots = (held.shots or 0) + count
