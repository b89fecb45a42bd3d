"""A campaign's clocks, and what can happen to one."""

from typing import Literal

from cogs.common.sentences import sentence
from cogs.common.standing import Posted
from cogs.common.story import Line, event, lines_of
from db.records import Record
from games.facts import Fact
from games.text import fold, is_name

MAX_CLOCKS = 25
MAX_SEGMENTS = 20


class Clock(Record):
    KIND = "clock"
    MOST = MAX_CLOCKS

    name: str
    size: int
    filled: int = 0
    threat: bool
    secret: bool

    @property
    def is_sound(self) -> bool:
        return is_name(self.name) and 2 <= self.size <= MAX_SEGMENTS and 0 <= self.filled <= self.size

    @property
    def unique_name(self) -> str:
        return fold(self.name)


class ClockMessage(Posted, Record):
    """Under its clock's id. It is apart so that undoing a tick doesn't depend on where the clock is shown."""

    KIND = "clock message"
    TRAVELS = IS_NUMBERED = False


class ClockChanged(Fact):
    TAG, KIND = "clock changed", "clock"
    IS_SHARED = True

    how: Literal["started", "ticked", "removed"]
    name: str
    filled: int
    size: int
    is_threat: bool


@sentence.register
def _in_the_log(fact: ClockChanged) -> str:
    changes = {
        "started": f"started, with {fact.size} segments",
        "ticked": f"{fact.filled} of {fact.size}",
        "removed": "removed",
    }
    return f"Clock “{fact.name}”: {changes[fact.how]}"


@lines_of.register
def _in_the_journal(fact: ClockChanged) -> list[Line]:
    icon = "⏳" if fact.is_threat else "🏁"
    if fact.how == "started":
        return event(icon, f"A clock starts: {fact.name}, in {fact.size} steps.")
    if fact.how == "removed":
        return []
    when_full = "It strikes!" if fact.is_threat else "Done!"
    state = f"{fact.name}: {fact.filled} of {fact.size}."
    if fact.filled == fact.size:
        return event(icon, f"{state} {when_full}")
    return event(icon, state, is_detail=True)
