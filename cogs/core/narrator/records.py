"""A campaign's consent to a narrator, and what the narrator has written."""

from cogs.common.context import Context
from cogs.common.sentences import sentence
from cogs.common.story import Line, Style, lines_of
from cogs.core.journal.facts import Words
from db.records import Record
from games import references
from games.narration.consulting import Manners
from games.narration.replies import MARK
from games.references import Prose

NARRATION = "narration"
DAY = 86_400


class Consent(Record):
    """A campaign has one, under id 0. It doesn't travel: another host's table must agree for itself."""

    KIND = "narrator"
    TRAVELS = IS_NUMBERED = False
    IS_HOT = True

    # Where the table agreed that its words may go. Empty while the narrator is off.
    host: str = ""
    # Whether they have agreed to all that is sent for it to rule, and whether they have been asked to.
    may_rule: bool = False
    knows_it_could_rule: bool = False
    kept_out: list[str] = []
    # Since it last read a line.
    told_of_trouble: bool = False
    # The tokens used on the last day (counted in UTC) that it was asked anything.
    day: int = 0
    tokens: int = 0
    lines: int = 0
    is_spent: bool = False

    @property
    def manners(self) -> Manners:
        return Manners(self.kept_out)


async def consent_of(context: Context) -> Consent:
    consent, today = await context.records.get(Consent, 0) or Consent(), int(context.now // DAY)
    return (
        consent
        if consent.day == today
        else consent.model_copy(update={"day": today, "tokens": 0, "lines": 0, "is_spent": False})
    )


async def is_on(context: Context) -> bool:
    """To agree to one host is not to agree to the next."""
    return context.narrator is not None and (await consent_of(context)).host == context.narrator.host


class Narrated(Words):
    """It is `by` the model. Its entry's actor is whoever's words or command led to it."""

    TAG, KIND = "narrated", NARRATION
    IS_EDITABLE = False

    text: Prose
    # The entry that it follows.
    about: int
    # The person whom it speaks as, or what kind of passage it is.
    title: str = ""
    # A digest of the question, so that the same one isn't asked again.
    asked: str = ""
    # What was typed, if this is the GM's whole answer to that.
    line: references.Words = ""

    @property
    def speaker(self) -> str:
        return f"{MARK} {self.title or 'Narrator'}"


@sentence.register
def _narrated(fact: Narrated) -> str:
    return f"The AI narrator wrote: {fact.gist}"


@lines_of.register
def _narration_in_story(fact: Narrated) -> list[Line]:
    text = f"{fact.title}: {fact.text}" if fact.title else fact.text
    typed = [Line(Style.PROSE, f"“{fact.line}”", is_detail=True)] if fact.line else []
    return [*typed, Line(Style.PROSE, text, MARK, "the AI narrator", is_detail=True)] if fact.text else []
