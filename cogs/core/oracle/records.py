"""What a solo story keeps track of."""

from cogs.common.context import Context
from cogs.core.codex.codex import Codex
from db.records import Record
from games.oracle.answers import CALMEST, USUAL_TENSION, WILDEST, Known
from games.references import quoting
from games.text import is_name

MAX_THREADS, MAX_THREAD = 20, 100


class Thread(Record):
    """Something unfinished, that the story may come back to."""

    KIND = "thread"
    MOST = MAX_THREADS
    IS_PERSONAL = True

    text: str

    @property
    def words(self) -> str:
        return quoting(self.owner, self.text)

    @property
    def is_sound(self) -> bool:
        return is_name(self.text, MAX_THREAD)


class Tension(Record):
    """A campaign has one, under id 0, from its first solo scene."""

    KIND = "tension"
    MOST = 1
    IS_NUMBERED = False

    level: int = USUAL_TENSION

    @property
    def is_sound(self) -> bool:
        return CALMEST <= self.level <= WILDEST


async def known_in(context: Context) -> Known:
    """Only what the whole table knows, since the oracle speaks to all of it."""
    threads = await context.records.all(Thread)
    return Known((await Codex.of(context)).people_met, [thread.words for thread in threads])
