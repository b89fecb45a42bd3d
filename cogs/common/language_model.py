"""The two language models, as the cogs know them: one that the host has lent, and the local listener."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from cogs.common.fair_queue import Asker
from games.hearing import Ear
from games.narration.consulting import Consultation
from games.narration.prompts import Prompt


class Written(NamedTuple):
    # Empty if nothing usable came.
    text: str
    tokens: int


Fault = Literal["slow", "down", "limited", "rubbish", "declined"]
# To rule. One that isn't only adds colour.
Fitness = Literal["fit", "unfit", "untried"]

_TROUBLES: dict[Fault | None, str] = {
    None: "",
    "slow": "is too slow",
    "down": "can't be reached",
    "limited": "has reached a limit",
    "rubbish": "made no sense",
    "declined": "declined that line",
}


class Consulted(NamedTuple):
    # What the consultation's check made of the answer. None if there is a fault.
    reading: Any
    tokens: int
    fault: Fault | None = None

    @property
    def trouble(self) -> str:
        """As it follows “The narrator”."""
        return _TROUBLES[self.fault]


class LentModel(Protocol):
    host: str
    name: str
    campaign_tokens: int
    # How long a player may be kept waiting for it.
    reading_seconds: float

    @property
    def fitness(self) -> Fitness: ...

    async def audition(self) -> None:
        """Find out its fitness, unless that is known or being found out."""

    async def consult(self, consultation: Consultation[Any], seconds: float, most_tokens: int) -> Consulted:
        """It never fails. An answer that is unfit is sent back once, with its fault."""

    def turn(self, asker: Asker, campaign: int) -> AbstractAsyncContextManager[bool]:
        """Wait until a campaign may ask. False if too many are waiting."""

    async def write(self, prompt: Prompt) -> Written:
        """It never fails: at worst nothing is written."""

    def why_silent(self) -> str:
        """Empty if it is ready."""


T = TypeVar("T")


class Listener(Protocol):
    async def listen(self, read: Callable[[Ear], T], asker: Asker) -> T | None:
        """Read a line on the listener's own thread. None if its model can't be had."""

    def expect(self, phrases: Sequence[str]) -> None:
        """Get ready for text about these phrases, without making anyone wait."""

    def has_told(self, scope: int) -> bool:
        """Whether this has been asked before of that scope, so that it is told of a lack only once."""
