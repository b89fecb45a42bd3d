"""/table roll, show and delete."""

import json
from typing import NamedTuple

from cogs.common.actions.request import Request
from cogs.common.context import Context, Overtaken
from cogs.common.controls import Action, Stale, pager
from cogs.common.markup import bold, escape, fitted, pages, prose, small
from cogs.common.reply import Card, Reply
from cogs.core.tables.records import SavedTable, Shelf, TableRolled, TablesFiled
from db.log import Audience, Entry, Undoer
from games.errors import Refusal
from games.random_tables.table import Row, check_chains, roll_on
from games.text import containing, counted, fold, pick_name, shorten, signed

ROLL = Action("table.roll", follows_channel=True)
PAGE = Action("table.page", writes=False)

NOTES_SHOWN = 1_000


async def names(context: Context, typed: str) -> list[str]:
    return containing(typed, (await Shelf.of(context.records)).names)


def _named(shelf: Shelf, name: str) -> SavedTable:
    return shelf[fold(pick_name(name, shelf.names, "table", "⟦/table show⟧ lists them."))]


async def _by_id(context: Context, id: int) -> SavedTable:
    if table := await context.records.get(SavedTable, id):
        return table
    raise Stale("That table has been deleted.")


async def roll_named(context: Context, name: str, secret: bool, modifier: int = 0) -> Reply:
    return await roll(context, _named(await Shelf.of(context.records), name).id, int(secret), modifier)


@ROLL.handler
async def roll(context: Context, id: int, secret: int, modifier: int = 0) -> Reply:
    table = await _by_id(context, id)
    number, text = roll_on(table, await Shelf.of(context.records), context.dice, modifier)
    audience = Audience.SECRET if secret else Audience.PUBLIC
    await context.tell(
        TableRolled(table=table.name, number=number, result=text), undoer=Undoer.NOBODY, audience=audience
    )
    footer = f"Rolled {number} on {table.throw}" + (f" with {signed(modifier)}" if modifier else "")
    card = Card(text=escape(text), heading=table.name, footer=footer)
    if notes := table.row_for(number).notes:
        card.text += f"\n\n{small(escape(shorten(notes, NOTES_SHOWN)))}"
    again = ROLL.button("Roll again", id, secret, *filter(None, [modifier]), emoji="🎲")
    return Reply(card=card, rows=[[again]], private=bool(secret))


async def show(context: Context, name: str) -> Reply:
    shelf = await Shelf.of(context.records)
    if name:
        return await _page(context, _named(shelf, name), 0)
    lines = [f"{bold(table.name)} · {counted(len(table.rows), 'result')}" for table in shelf.values()]
    text = fitted(lines, 4_000) or prose("None yet. A GM adds one with ⟦/table add⟧.")
    return Reply(card=Card("Random tables", text), private=True)


def row_line(row: Row, limit: int = 2_000) -> str:
    key = f"{row.low}-{row.high}" if row.high > row.low else row.low
    notes = f" {small(escape(shorten(row.notes, limit // 2)))}" if row.notes else ""
    return f"`{key}` {escape(shorten(row.text, limit))}{notes}"


async def _page(context: Context, table: SavedTable, page: int) -> Reply:
    context.require_gm_if_any("read a whole table")
    book = pages(map(row_line, table.rows))
    page = max(0, min(page, len(book) - 1))
    card = Card(escape(table.name), book[page], footer=f"{table.throw} · page {page + 1} of {len(book)}")
    return Reply(card=card, rows=pager(PAGE, page, len(book), table.id), private=True)


@PAGE.handler
async def turn_page(context: Context, id: int, page: int) -> Reply:
    return (await _page(context, await _by_id(context, id), page)).replacing()


def _check_uncalled(shelf: Shelf, name: str) -> None:
    for other in shelf.values():
        for row, called in other.calls():
            if fold(called) == fold(name):
                raise Refusal(f"{other.name} calls that table on line {row.line}. Change or delete it first.")


class ChangedShelf(NamedTuple):
    shelf: Shelf
    # The tables that would come, go or change.
    names: list[str]


async def after_undoing(context: Context, entry: Entry) -> ChangedShelf | None:
    """The tables as an undo would leave them. None if it touches no table."""
    changes = [change for change in await context.log.changes_of(entry) if change.kind == SavedTable.KIND]
    if not changes:
        return None
    removed = [change.after for change in changes if change.after]
    restored = [change.before for change in changes if change.before]
    shelf = (await Shelf.of(context.records)).with_bodies(removed, restored)
    return ChangedShelf(shelf, [json.loads(body)["name"] for body in (*removed, *restored)])


def check_calls(changed: ChangedShelf) -> None:
    """Refuse a change that would leave a call to no table, or a loop. It parses every table."""
    shelf, names = changed
    for name in names:
        if fold(name) not in shelf:
            _check_uncalled(shelf, name)
    check_chains(list(shelf.values()), [shelf[fold(name)] for name in names if fold(name) in shelf])


async def shelf_to_change(request: Request, deed: str) -> Shelf:
    async with request.reading() as context:
        context.require_gm_if_any(deed)
        return await Shelf.of(context.records)


async def require_unchanged(context: Context, shelf: Shelf) -> None:
    if await Shelf.of(context.records) != shelf:
        raise Overtaken


async def delete(request: Request, name: str) -> Reply:
    shelf = await shelf_to_change(request, "delete a table")
    table = _named(shelf, name)
    await request.in_worker(_check_uncalled, shelf, table.name)
    async with request.writing() as context:
        await require_unchanged(context, shelf)
        await context.records.delete(table)
        filed = TablesFiled(how="deleted", by=context.user.name, names=[table.name])
        await context.tell(filed, audience=Audience.SECRET)
    return Reply(prose(f"Deleted {table.name}. ⟦/undo⟧ brings it back."), private=True)
