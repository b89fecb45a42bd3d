"""/journal show, and catching up on what one has missed."""

from cogs.common.context import Context
from cogs.common.controls import Action, Button, Option, Row, read_number
from cogs.common.markup import moment, prose
from cogs.common.reply import Card, Reply
from cogs.core.journal import writing
from cogs.core.journal.facts import Words
from cogs.core.journal.pages import Page, read_page, stretch_of
from db import journal
from db.journal import LAST
from games.text import shorten

EARLIER = Action("journal.earlier", writes=False)
LATER = Action("journal.later", writes=False)
MISSED = Action("journal.missed", writes=False)
OPEN = Action("journal.open", writes=False)

CATCH_UP_SIZE = 1_200
VISIT_SECONDS = 15 * 60
# Someone who has been away for longer has missed more than a catch-up shows, so it needn't look further.
LOOKS_BACK = 500
_EMPTY = (
    "Nothing yet. Scenes, fights and oracle answers enter by themselves, and ⟦/journal add⟧ writes in it."
)


def turned(context: Context, reply: Reply) -> Reply:
    """A private message is turned in place. Anyone who reads on from a public one gets their own."""
    return reply.privately().in_place_if(context.user.message_is_private)


def _shown(context: Context, page: Page, has_earlier: bool, has_later: bool) -> Reply:
    """Always private, because what a reader may see depends on who they are."""
    since = f"From {moment(page.entries[0][0].at)}\n" if page.entries else ""
    card = Card("📓 Journal", since + page.text or prose(_EMPTY), heading=context.campaign.name)
    buttons = [
        EARLIER.button("Earlier", page.first, disabled=not has_earlier),
        LATER.button("Later", page.last, disabled=not has_later),
        writing.WRITE.button("Write", emoji="✍️"),
    ]
    changeable = [
        Option(words.gist, str(entry.id))
        for entry, _ in reversed(page.entries)
        if isinstance(words := context.fact_in(entry), Words) and writing.may_delete(context, entry, words)
    ]
    rows: list[Row] = [buttons, OPEN.menu("Edit or delete…", changeable)]
    return Reply(card=card, rows=rows, private=True)


async def show(context: Context, before: int = LAST) -> Reply:
    page = await read_page(context, stretch_of(context, context.viewer, before=before), backwards=True)
    return _shown(context, page, page.goes_on, has_later=before != LAST)


async def show_after(context: Context, after: int) -> Reply:
    page = await read_page(context, stretch_of(context, context.viewer, after), backwards=False)
    if not page.entries:
        return await show(context)
    earlier = await journal.read(context.records, stretch_of(context, context.viewer, before=page.first), 1)
    return _shown(context, page, bool(earlier), page.goes_on)


@EARLIER.handler
async def earlier(context: Context, before: int) -> Reply:
    return turned(context, await show(context, before))


@LATER.handler
async def later(context: Context, after: int) -> Reply:
    return turned(context, await show_after(context, after))


@OPEN.handler
async def open_entry(context: Context) -> Reply:
    entry, _ = await writing.find_words(context, read_number(context.user.chosen))
    return writing.receipt(context, entry)


async def _last_acted(context: Context, among_latest: int | None = None) -> int:
    """By post, someone who comes back and says hello first has still to catch up."""
    until = context.now - VISIT_SECONDS * (context.campaign.pace == "post")
    return await context.log.last_by(context.user.id, until, among_latest)


async def catch_up(context: Context) -> tuple[str, list[Button]]:
    """The end of what has happened since the caller last acted, and a button for the rest."""
    last_acted = await _last_acted(context, LOOKS_BACK)
    stretch = stretch_of(context, context.viewer, last_acted)
    page = await read_page(context, stretch, backwards=True, size=CATCH_UP_SIZE)
    if not page.goes_on and len(page.text) <= 2 * CATCH_UP_SIZE:
        return page.text, []
    return f"…\n{shorten(page.text, 2 * CATCH_UP_SIZE)}", [
        MISSED.button("Read all that I missed", emoji="📓")
    ]


@MISSED.handler
async def read_missed(context: Context) -> Reply:
    return await show_after(context, await _last_acted(context))
