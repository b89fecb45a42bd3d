"""The two language models, as the cogs know them: one that the host has lent, and the local listener."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple, Protocol, TypeVar

from cogs.common.fair_queue import Asker
from games.hearing import Ear
from games.narration.prompts import Prompt


class Written(NamedTuple):
    # Empty if nothing usable came.
    text: str
    tokens: int


class LentModel(Protocol):
    host: str
    name: str
    campaign_tokens: int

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
