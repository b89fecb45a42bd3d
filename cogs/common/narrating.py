"""A language model that the host has lent, as the cogs know it."""

from contextlib import AbstractAsyncContextManager
from typing import NamedTuple, Protocol

from cogs.common.fair_queue import Asker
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
