"""What can happen in a fight."""

from typing import Literal

from games.facts import SCENE, Fact
from games.operation_future.facts import Wounded
from games.operation_future.rules.judgement import Judgement
from games.references import Name

CONFLICT = "conflict"


class FightBegan(Fact):
    TAG, KIND = "fight began", SCENE
    IS_SHARED = True

    foes: list[str]
    in_space: bool


class FoesArrived(Fact):
    TAG, KIND = "foes arrived", CONFLICT
    IS_SHARED = True

    foes: list[str]


class AlliesArrived(Fact):
    TAG, KIND = "allies arrived", CONFLICT
    IS_SHARED = True

    allies: list[Name]


class ActionHeld(Fact):
    TAG, KIND = "action held", CONFLICT

    hero: Name


class FoeHurt(Fact):
    TAG, KIND = "foe hurt", CONFLICT
    IS_SHARED = True

    foe: str
    # A minus heals.
    damage: int
    # Less than the Damage, if that was more than it had left.
    ranks_lost: int
    left: int
    ranks: int
    # The log entry of the attack, if it was one.
    roll: int | None = None


class FoeAttacked(Fact):
    TAG, KIND = "foe attacked", CONFLICT
    IS_SHARED = True

    foe: str
    # In space the target is the starship, and a hero rolls for it.
    target: Name
    defender: Name
    judgement: Judgement
    wound: Wounded | None


class FoesAttacked(Fact):
    TAG, KIND = "foes attacked", CONFLICT
    IS_SHARED = True

    attacks: list[FoeAttacked]


class FightEnded(Fact):
    TAG, KIND = "fight ended", CONFLICT
    IS_SHARED = True

    how: Literal["won", "lost", "called off"]
    round: int
