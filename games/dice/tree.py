"""Plain dice, as they are once they have been read."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

MAX_DICE = 1_000
MAX_SIDES = 10_000

Number = int | Fraction
COMPARISONS: dict[str, Callable[[Number, Number], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "<>": operator.ne,
    "=": operator.eq,
    "": operator.eq,
}
# What each side of a Fudge die shows.
FUDGE, SPARSE_FUDGE = (-1, 0, 1), (-1, 0, 0, 0, 0, 1)

# k (keep) or d (drop), then h (highest), l (lowest) or a comparison; and a count or a face.
Keep = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Condition:
    comparison: str
    target: int

    def applies(self, face: Number) -> bool:
        return COMPARISONS[self.comparison](face, self.target)


@dataclass(frozen=True, slots=True)
class Reroll(Condition):
    once: bool


@dataclass(frozen=True, slots=True)
class Explosion:
    # With none, it is the top face.
    on: Condition | None = None
    # Whether a die and those that it adds count as one, and whether each added die is 1 less.
    compounds: bool = False
    penetrates: bool = False
    # "each": an added die can't explode. "one": nor can any but the first that qualifies.
    limit: Literal["", "each", "one"] = ""


@dataclass(slots=True)
class Selection:
    """What is done with some values once they are all known: a pool's dice, or a group's totals."""

    keeps: tuple[Keep, ...] = ()
    success: Condition | None = None
    failure: Condition | None = None
    order: Literal["", "ascending", "descending"] = ""


@dataclass(slots=True)
class Pool:
    text: str
    count: int
    sides: int
    # What each side shows, if not its number.
    marks: tuple[int, ...] = ()
    explosion: Explosion | None = None
    rerolls: tuple[Reroll, ...] = ()
    # So many of the highest or lowest are rolled again, once: instead (oh, ol), or as well (ah, al).
    reroll_ranked: Keep | None = None
    # Duplicates that meet this are rolled again.
    unique: Reroll | None = None
    least: int | None = None
    most: int | None = None
    count_from: "Node | None" = None
    sides_from: "Node | None" = None
    selection: Selection = field(default_factory=Selection)

    @property
    def faces(self) -> tuple[int, ...] | range:
        return self.marks or range(1, self.sides + 1)

    @property
    def is_ordinary(self) -> bool:
        """Whether it has nothing rarer than keeps, one reroll and a plain explosion."""
        rarities = (
            self.marks,
            self.reroll_ranked,
            self.unique,
            self.count_from,
            self.sides_from,
            self.rerolls[1:],
        )
        is_limited = self.least is not None or self.most is not None
        return not any(rarities) and not is_limited and self.explosion in (None, Explosion())

    @property
    def counts_successes(self) -> bool:
        return self.selection.success is not None


@dataclass(frozen=True, slots=True)
class Digits:
    """Two dice read as tens and units, as d66 is."""

    text: str
    tens: int
    units: int


@dataclass(frozen=True, slots=True)
class Decimal:
    text: str


@dataclass(frozen=True, slots=True)
class Bracket:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Negation:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Node"
    symbol: str
    right: "Node"


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Group:
    members: tuple["Node", ...]
    # Its opening bracket, and its closing one with the modifiers.
    opening: str
    closing: str
    selection: Selection

    @property
    def selects_dice(self) -> bool:
        """Braces round one roll keep or drop its dice. Otherwise it is the members' totals."""
        return self.opening == "{" and len(self.members) == 1


Node = int | Decimal | Pool | Digits | Bracket | Negation | Operation | Function | Group


@dataclass(frozen=True, slots=True)
class Expression:
    root: Node
    repeats: int
    # What the total is compared with.
    target: tuple[str, Node] | None = None
    label: str = ""
    counts_successes: bool = False
    # The rolls that follow it, after semicolons.
    more: tuple["Expression", ...] = ()
    # How anything was read that other dice bots read differently.
    notes: tuple[str, ...] = ()


def pools_in(node: Node) -> Iterator[Pool]:
    match node:
        case Pool():
            yield node
        case Bracket(inner) | Negation(inner):
            yield from pools_in(inner)
        case Operation(left, _, right):
            yield from pools_in(left)
            yield from pools_in(right)
        case Function(_, parts) | Group(parts):
            for part in parts:
                yield from pools_in(part)
