"""A roll that is being made, a question that is waiting, and a fight."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import Field

from games.adventure.intents import Deed, Plan
from games.data import Model
from games.operation_future.combat.conflict import Conflict
from games.operation_future.combat.foes import Foe
from games.operation_future.rules.judgement import Judgement
from games.references import Name, Prose, Words

# Two of the things that can add a die.
EDGE, SIDEKICK = "an edge", "the ship's robot"


class Idea(Model):
    """What a player typed, and the GM's ruling on it."""

    label: Words
    stat: str
    skill: Words
    tn: int
    why: Prose
    style: Literal["careful"] = "careful"
    gain: Literal[""] = ""
    risk: Literal[""] = ""
    # The obstacle's way that it amounts to, if any, by its place in `scenario.ways_of`.
    way: int | None = None
    # The next likeliest skills.
    others: list[Words] = []
    # Without one, it is for the obstacle that the crew are facing.
    obstacle: str = ""
    plan: Plan | None = None
    # The most that its die is ever asked for, if it has such a promise.
    most_needed: int = 0
    # An obstacle that has yet to come up, which its success would settle.
    beats: str = ""


class Query(Model):
    """The GM asking what was meant, or whether it was meant."""

    question: Prose
    # The moves that would answer it.
    keys: list[str]
    # A player who has already said yes, where it takes two.
    first_to_agree: int = 0
    # Whether it asks which, so that a bare yes is no answer.
    is_open: bool = False
    # For a hero's own query: each answer's label, and what it does.
    labels: list[Prose] = []
    deeds: list[Deed] = []


class Turn(Model):
    """One hero's roll, from the choice of a way to its result."""

    player: int = 0
    helpers: list[Name] = []
    idea: Idea | None = None
    passed: bool = False
    comeback: Prose = ""
    gm_tn: int | None = None
    # Which of the ways on offer was rolled.
    chosen: int = 0
    judgement: Judgement | None = None
    benefits: int = 0
    # The truths whose dice are among the helpers.
    truths: list[int] = []
    # Of several heroes' rulings, the one that was given last has the highest.
    recency: int = 0


class Battle(Conflict):
    """An episode's fight, which has one foe."""

    attacks_made: int = 0
    # Whether a Consequence has been planted in it, and the prose that has been read.
    planted: bool = False
    told: list[str] = Field(default_factory=list)
    # Whether the last thing to wear the foe down was no attack.
    was_talked_down: bool = False
    # A way's gain comes once in a fight.
    has_gained: bool = False

    def __init__(
        self,
        *,
        foe: Foe | Mapping[str, Any] | None = None,
        acted: Sequence[int] = (),
        attacks_left: int = 0,
        foes_turn: bool = False,
        **fields: Any,
    ) -> None:
        """It also takes the fields that a battle was first released and stored with."""
        if foe is not None:
            fields |= {"foes": [foe], "heroes_acted": acted, "extra_attacks": attacks_left}
            fields["foes_acted"] = [0] if foes_turn else []
        super().__init__(**fields)

    @property
    def foe(self) -> Foe:
        return self.foes[0]

    @property
    def acted(self) -> list[int]:
        return self.heroes_acted
