"""A structured answer from the host's model, in two calls at most."""

import logging
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any

from bot.narrator.outcomes import Completion, Failure
from cogs.common.language_model import Consulted
from games.narration.consulting import Consultation, Unfit

logger = logging.getLogger(__name__)

MOST_CALLS = 2
# From a consultation, how to read its completion and the seconds left, to what was read and its cost.
Asking = Callable[[Consultation[Any], Callable[[Completion], str], float], Awaitable[tuple[str, int]]]


def _text_of(completion: Completion) -> str:
    if completion.was_declined:
        raise Failure("declined", "the model declined")
    return completion.text


async def consult(
    ask: Asking, consultation: Consultation[Any], seconds: float, most_tokens: int
) -> Consulted:
    deadline, tokens = monotonic() + seconds, 0
    for _ in range(MOST_CALLS):
        if tokens + consultation.most_tokens > most_tokens:
            return Consulted(None, tokens, "limited")
        try:
            reply, cost = await ask(consultation, _text_of, deadline - monotonic())
        except Failure as failure:
            return Consulted(None, tokens + failure.tokens, failure.fault)
        tokens += cost
        try:
            return Consulted(consultation.read(reply), tokens)
        except Unfit as fault:
            logger.debug("The narrator's reading was refused: %s", fault)
            consultation = consultation.again(reply, fault)
    return Consulted(None, tokens, "rubbish")
