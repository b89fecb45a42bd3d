"""A session's story, read back from the journal as everyone may see it."""

from functools import partial
from typing import NamedTuple

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action
from cogs.common.reply import Card, Colour, File, Reply
from cogs.core.journal import exporting
from cogs.core.journal.pages import Page, read_page, stretch_of
from cogs.core.journal.reading import turned
from db.journal import LAST
from db.log import EVERYONE
from games.operation_future.facts import SESSION, SessionEnded

END = SessionEnded.KIND
NEXT = Action("session.next", writes=False)
BACK = Action("session.back", writes=False)

REMINDER_SIZE = 800


class Span(NamedTuple):
    """A session's number, and the ids of the log entries that lie either side of it."""

    number: int
    after: int
    before: int


async def latest_span(context: Context) -> Span | None:
    """From the end of the one before, as a scene is often set before anyone thinks of /session start."""
    marks = await context.log.latest(EVERYONE, 3, kinds=(SESSION, END), undone=False)
    if not marks:
        return None
    ended = marks.pop(0) if marks[0].kind == END else None
    if not marks:
        return None
    start, previous = marks[0], next(iter(marks[1:]), None)
    after = previous.id if previous else 0
    if previous and previous.kind == SESSION:  # It was never ended, so it ran right up to this one's start.
        after = start.id - 1
    return Span(context.campaign.sessions, after, ended.id if ended else LAST)


def _message(context: Context, span: Span, page: Page, has_earlier: bool, has_later: bool) -> Reply:
    text = "\n".join(text for entry, text in page.entries if entry.kind != SESSION).strip()
    card = Card(
        f"🌙 Session {span.number}: the recap", text or "A quiet evening.", Colour.HERO, context.campaign.name
    )
    buttons = [BACK.button("Back", *span, page.first)] if has_earlier else []
    buttons += [NEXT.button("Read on", *span, page.last, style=PRIMARY)] if has_later else []
    return Reply(card=card, rows=[buttons])


async def _page_after(context: Context, span: Span, after: int) -> Reply:
    stretch = stretch_of(context, EVERYONE, after, span.before)
    page = await read_page(context, stretch, backwards=False, in_brief=True)
    return _message(context, span, page, after > span.after, page.goes_on)


async def message(context: Context, span: Span) -> Reply:
    """Its first page, and a file of all of it. The file is made once the action has been saved."""
    reply = await _page_after(context, span, span.after)
    stretch = stretch_of(context, EVERYONE, span.after, span.before)
    source = exporting.Source(context.store.path, stretch, context.catalogue.teller)
    content = partial(exporting.write_markdown, source, f"{context.campaign.name}: Session {span.number}")
    reply.files = [File(f"session-{span.number}.md", content, "The whole session")]
    return reply


@NEXT.handler
async def next_page(context: Context, number: int, after: int, before: int, last_read: int) -> Reply:
    return turned(context, await _page_after(context, Span(number, after, before), last_read))


@BACK.handler
async def previous_page(context: Context, number: int, after: int, before: int, first_read: int) -> Reply:
    page = await read_page(
        context, stretch_of(context, EVERYONE, after, first_read), backwards=True, in_brief=True
    )
    return turned(context, _message(context, Span(number, after, before), page, page.goes_on, has_later=True))


async def reminder(context: Context, span: Span) -> str:
    """Where the crew left off."""
    stretch = stretch_of(context, EVERYONE, span.after, span.before)
    page = await read_page(context, stretch, backwards=True, in_brief=True, size=REMINDER_SIZE)
    return "\n".join(text for entry, text in page.entries if entry.kind != SESSION).strip()
