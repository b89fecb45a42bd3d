"""/log."""

from cogs.common.catalogue import catalogue_of
from cogs.common.context import Context
from cogs.common.controls import Action, Option, Row, Stale, read_number
from cogs.common.markup import escape, moment, prose
from cogs.common.reply import Card, Reply
from db.games import MOVE
from db.log import Audience, Entry
from games.text import shorten

PAGE = Action("log.page", writes=False)
OPEN_ROLL = Action("log.roll", writes=False)

PAGE_SIZE = 10


def _line(entry: Entry) -> str:
    text = escape(shorten(entry.summary, 170))
    hidden = f" 🔒 {entry.audience}" if entry.audience != Audience.PUBLIC else ""
    if entry.undone:
        text = f"~~{text}~~ (undone)"
    return f"`{entry.id}` {text}{hidden} · {moment(entry.at)}"


async def show_log(context: Context, before: int = 0) -> Reply:
    """Always private, because what a reader may see depends on who they are."""
    entries = await context.log.latest(context.viewer, PAGE_SIZE + 1, before=before or None, not_kind=MOVE)
    page = entries[:PAGE_SIZE]
    text = "\n".join(map(_line, page)) or prose("Nothing has happened yet. Try ⟦/roll 2d6⟧.")
    can_be_shown = [kind for kind, play in catalogue_of(context).plays.items() if play.show]
    rolls = [
        Option(f"{entry.id}. {entry.summary}", str(entry.id)) for entry in page if entry.kind in can_be_shown
    ]
    buttons = [PAGE.button("Older", page[-1].id)] if len(entries) > PAGE_SIZE else []
    buttons += [PAGE.button("Newest", 0)] if before else []
    rows: list[Row] = [buttons, OPEN_ROLL.menu("See a roll again…", rolls)]
    return Reply(card=Card("Log, newest first", text, heading=context.campaign.name), rows=rows, private=True)


@PAGE.handler
async def turn_page(context: Context, before: int) -> Reply:
    return (await show_log(context, before)).replacing()


@OPEN_ROLL.handler
async def open_roll(context: Context) -> Reply:
    entry = await context.log.get(read_number(context.user.chosen))
    play = catalogue_of(context).plays.get(entry.kind) if entry else None
    if not (entry and play and play.show):
        raise Stale("That roll is no longer in the log.")
    return await play.show(context, entry.id)
