"""What can come of asking a narrator."""

from typing import NamedTuple

from cogs.common.language_model import Fault


class Completion(NamedTuple):
    text: str
    was_cut_off: bool
    was_declined: bool
    # Both are 0 from a server that doesn't count.
    prompt_tokens: int
    reply_tokens: int


class Failure(Exception):
    def __init__(self, fault: Fault, cause: str, wait: float = 0, *, may_have_cost: bool = False) -> None:
        """`wait` is how many seconds the server should be left alone."""
        super().__init__(cause)
        self.fault, self.wait, self.may_have_cost = fault, wait, may_have_cost
        # What it cost, once that has been counted.
        self.tokens = 0


class Report(NamedTuple):
    """For monitoring. A cue that was never sent has no seconds."""

    outcome: str
    seconds: float | None = None
    prompt_tokens: int = 0
    reply_tokens: int = 0
