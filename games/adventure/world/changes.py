"""What play has done to the world. A story's own entities are here only once they have been changed."""

from typing import Literal

from pydantic import field_serializer

from games.adventure.pack.entities import Trait
from games.data import Model
from games.references import Name, Prose, Words

MOST_TRUTHS, MOST_PROPS, MOST_MEMORIES = 80, 80, 12


class Standing(Model):
    """Where a thing is, and how. With no place, holder or keeper, it is where the story put it."""

    place: str = ""
    # A hero's player, and a person's id.
    holder: int = 0
    keeper: str = ""
    is_gone: bool = False
    # Each with the hero who brought it about.
    states: dict[str, Name] = {}


class Prop(Model):
    """A thing that the story has no entry for: from its prose, the oracle, a pocket or a sheet."""

    name: Words
    traits: list[Trait] = []
    # The player whose gear it is. It stays on their sheet, but is no use to them while it lies elsewhere.
    gear_of: int = 0


class Truth(Model):
    """A short statement that play has settled."""

    number: int
    text: Prose
    source: Literal["roll", "deed", "oracle", "player", "model"]
    place: str
    # An entity.
    subject: str = ""
    # What was asked, if it is an answer.
    question: Words = ""
    # House: a Situation Benefit, good for one roll that it bears on.
    has_die: bool = False
    # An obstacle that it settles in advance.
    beats: str = ""


class Memory(Model):
    """Something that a hero did to a person."""

    act: str
    by: Name


class Retraction(Model):
    """What a model's last reading of a hero's line changed."""

    # It counts their readings, so that an older one's button is stale.
    number: int
    is_open: bool = True
    gave_a_ruling: bool = False
    truths: list[int] = []
    # How each stood before, if it had been changed at all, and after.
    things: dict[str, tuple[Standing | None, Standing]] = {}
    # The people who have a new memory, and the attitudes that were lost and gained.
    remembered: list[str] = []
    moods: tuple[list[str], list[str]] = ([], [])


class World(Model):
    things: dict[str, Standing] = {}
    props: dict[str, Prop] = {}
    truths: list[Truth] = []
    memories: dict[str, list[Memory]] = {}
    # Marks of the lines that are told only once.
    told: set[str] = set()

    @field_serializer("told")
    def _in_order(self, told: set[str]) -> list[str]:
        return sorted(told)

    def truth(self, number: int) -> Truth | None:
        return next((truth for truth in self.truths if truth.number == number), None)

    def settle(self, truth: Truth) -> None:
        """Past the limit, the oldest that is no help is forgotten."""
        self.truths.append(truth)
        if len(self.truths) > MOST_TRUTHS:
            self.truths.remove(min(self.truths, key=lambda each: (each.has_die, each.number)))

    @property
    def next_number(self) -> int:
        return 1 + max((truth.number for truth in self.truths), default=0)
