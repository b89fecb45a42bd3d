"""What happened, as data. The log keeps facts, so that a reader needn't pick a sentence apart."""

from collections.abc import Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, Literal

from pydantic_core import to_json

from games.data import Model
from games.references import Prose, as_plain
from games.text import MAX_TYPED

MAX_LISTED = 500
# The kind of log entry that opens a scene, in any game.
SCENE = "scene"


class Fact(Model):
    """Its tag and fields are a stored format: add fields with defaults, and never rename one.

    Where it names someone besides its author, the field is a `Name` or `Prose`. See games.references.
    """

    TAG: ClassVar[str]
    # The kind of log entry that holds it. Many facts may share one.
    KIND: ClassVar[str]
    # Whether it is part of the table's story, and so outlasts its author's erasure. Then all that is
    # personal in it must be a reference.
    IS_SHARED: ClassVar[bool] = False

    @property
    def log_kind(self) -> str:
        return self.KIND

    @property
    def is_sound(self) -> bool:
        """Whether play could have made it. An import asks, as a file can be edited."""
        return all(map(_is_small, _values_in(as_plain(self.model_dump(mode="json")))))

    def could_have_rolled(self, faces: Mapping[int, Sequence[int]]) -> bool:
        """For a fact that shows its dice: whether they are these, by die size."""
        return True

    def as_data(self) -> dict[str, Any]:
        """A fact that has its kind of entry to itself needs no tag."""
        tag = {} if self.TAG == self.KIND else {"fact": self.TAG}
        return tag | self.model_dump(mode="json")

    def as_json(self) -> str:
        return to_json(self.as_data()).decode()

    def without_words(self) -> tuple[str, "Fact"] | None:
        """If some of it outlasts its author's erasure: a line for the log, and what is left."""
        return None


def _values_in(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _values_in(inner)


def _is_small(value: Any) -> bool:
    if isinstance(value, int):
        return abs(value) < 2**40
    if isinstance(value, str):
        return len(value) <= MAX_TYPED
    return not isinstance(value, dict | list) or len(value) <= MAX_LISTED


def facts_in(*modules: ModuleType) -> list[type[Fact]]:
    """Every fact that these modules define, for a game's declaration."""
    return [
        model
        for module in modules
        for model in vars(module).values()
        if isinstance(model, type) and model.__module__ == module.__name__ and "TAG" in vars(model)
    ]


class Sentence(Fact):
    """For an entry that has no fact of its own, but whose sentence names someone besides its author."""

    TAG, KIND = "sentence", "note"

    text: Prose


class Filed(Fact):
    """Something kept by name, such as a table or a macro, was saved or deleted."""

    how: Literal["saved", "deleted"]
    by: str
    names: list[str]
