"""Whether the host's model is fit to rule: by an audition, and then by how it does in play."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from cogs.common.language_model import Consulted, Fitness
from games.narration.consulting import Consultation

logger = logging.getLogger(__name__)

# It is stood down once so many of its latest readings have been unusable.
MOST_UNUSABLE, READINGS_COUNTED = 4, 10


class Verdict(NamedTuple):
    # It stays untried if the server couldn't be reached.
    fitness: Fitness
    account: str


async def audition(consult: Callable[[Consultation[Any]], Awaitable[Consulted]]) -> Verdict:
    from games.adventure.improvising.audition import MOST_MISSES, trials

    right, missed, tokens = 0, [], 0
    for trial in trials():
        consulted = await consult(trial.consultation)
        tokens += consulted.tokens
        if consulted.fault in ("down", "limited"):
            return Verdict("untried", f"it {consulted.trouble}")
        if consulted.reading and trial.is_right(consulted.reading):
            right += 1
        else:
            missed.append(f"“{trial.line}” ({'it ' + consulted.trouble if consulted.fault else 'misread'})")
        if len(missed) > MOST_MISSES:
            return Verdict("unfit", f"it missed {' and '.join(missed)}")
    lines = right + len(missed)
    return Verdict("fit", f"it read {right} of {lines} lines rightly, at {tokens // lines:,} tokens each")


class Standing:
    def __init__(self, fitness: Fitness) -> None:
        self.fitness = fitness
        self._were_unusable: deque[bool] = deque(maxlen=READINGS_COUNTED)

    def note(self, consulted: Consulted) -> None:
        """A server that is down or out of credit says nothing of its model."""
        if self.fitness != "fit" or consulted.fault not in (None, "rubbish", "slow"):
            return
        self._were_unusable.append(consulted.reading is None)
        if sum(self._were_unusable) >= MOST_UNUSABLE:
            self.fitness = "unfit"
            logger.warning(
                "The narrator is stood down to colour until the next start: %d of its last %d readings were "
                "too slow or unusable.",
                MOST_UNUSABLE,
                len(self._were_unusable),
            )
