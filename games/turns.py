"""What every turn-based game offers, so that one runner, one simulator and one test serve them all."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel, Field

from games.data import Model
from games.dice.source import Dice
from games.facts import Fact
from games.references import Prose

S = TypeVar("S", bound=BaseModel)


class Question(NamedTuple):
    """Something that a move needs typed or picked."""

    name: str
    prompt: str
    value: str = ""
    options: tuple[str, ...] = ()
    limit: int = 40
    hint: str = ""
    # An answer that would be accepted, for computer players.
    example: str = "Improvise"


@dataclass(frozen=True)
class Move:
    key: str
    label: str
    icon: str | None = None
    detail: str = ""
    # Moves that name a menu are listed in it. The rest are buttons, grouped by row.
    menu: str = ""
    row: int = 0
    suggested: bool = False
    questions: tuple[Question, ...] = ()
    # Legal, but reached by a command rather than shown with the others.
    by_command: bool = False
    # In a game with secrets, also offered on the board that everyone sees.
    public: bool = False


class Event(Model):
    """Something that happened, as a plain sentence."""

    kind: str
    text: Prose
    # Whom it concerns. Empty means everyone on a shared board. A player's own board must be named.
    players: list[int] = []
    # The same as data, from a game whose rules give facts. See games.facts.
    fact: dict[str, Any] | None = Field(None, exclude_if=lambda fact: fact is None)


class Seated(Protocol):
    player: int


@dataclass
class Referee(Generic[S]):
    """What the rules work with while one move is made: the state, the dice, and what has happened."""

    state: S
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: str, text: str, *whom: Seated, fact: Fact | None = None) -> None:
        """Add an event. With nobody named, it is for everyone."""
        players, data = [each.player for each in whom], fact.as_data() if fact else None
        self.events.append(Event(kind=kind, text=text, players=players, fact=data))


class Option(NamedTuple):
    """A legal move, with the rule that it sets off. A game lists each once, so the two can't disagree."""

    move: Move
    # It takes the referee. None for typed text, which must be heard first.
    deed: Callable[[Any], object] | None
    # Whether the table should be told who pressed it, as its words don't say.
    is_announced: bool = False

    def make(self, referee: Referee[Any]) -> None:
        assert self.deed
        self.deed(referee)

    def unlisted(self) -> "Option":
        """A copy that is still legal, but isn't shown."""
        return self._replace(move=replace(self.move, by_command=True))


def chosen(options: Iterable[Option], key: str) -> Option:
    return next(option for option in options if option.move.key == key)


class BrokenGame(Exception):
    """A dead end, or a state that the rules should make impossible."""


class Game(ABC, Generic[S]):
    name: str
    state_type: type[S]
    # Whether its state holds things that one player knows and others mustn't.
    has_secrets = False

    @abstractmethod
    def sample(self, players: int, dice: Dice) -> S:
        """A new game for players numbered from 1, for simulation and tests."""

    @abstractmethod
    def playing(self, state: S) -> list[int]:
        """Who is still in the game. Nobody, once it is over."""

    @abstractmethod
    def moves(self, state: S, player: int) -> list[Move]:
        """All that a player may do now."""

    @abstractmethod
    def apply(self, state: S, player: int, key: str, dice: Dice, answers: Mapping[str, str]) -> list[Event]:
        """Make a move that `moves` offered, changing the state in place."""

    @abstractmethod
    def sensible_move(self, state: S, player: int) -> str:
        """The key of the move that a careful player would make."""

    @abstractmethod
    def check(self, state: S) -> None:
        """Raise BrokenGame if an invariant doesn't hold."""

    def check_saved(self, state: S) -> None:
        """Check a state that came from a file. It must pass whatever a campaign could have saved."""
        self.check(state)

    @abstractmethod
    def withdraw(self, state: S, player: int, dice: Dice) -> None:
        """Take a player out for good, with whatever they typed.

        Erasure does the rest: it takes out references to them, and the `name` of whatever is theirs by id.
        """

    def is_over(self, state: S) -> bool:
        return not self.playing(state)

    def waiting_for(self, state: S) -> list[int]:
        """Whose move it is."""
        return self.playing(state)

    def default_move(self, state: S, player: int) -> str | None:
        """What anyone may play for an absent player, if that player is holding others up."""
        return None

    def decision(self, state: S) -> int | None:
        """For a game with one board for all: a number that changes with each new prompt."""
        return None


def require(condition: object, invariant: str) -> None:
    """For a game's `check`: raise BrokenGame, naming the invariant, unless it holds."""
    if not condition:
        raise BrokenGame(invariant)
