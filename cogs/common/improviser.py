"""How a host's model is given the chance to read a line in the listener's place."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple

from cogs.common.context import Context
from cogs.common.reply import Reply


class SecondOpinion(NamedTuple):
    # The host's model's reading, or else the listener's.
    heard: Any
    # Whether the model was asked, which it is only once for a line.
    has_cost: bool = False
    # It may add to the reply, in the same transaction.
    afterwards: Callable[[Context, Reply], Awaitable[None]] | None = None


# It is given the request, and the listener's reading. The line is answered inside it.
Improviser = Callable[[Any, Any], AbstractAsyncContextManager[SecondOpinion]]
