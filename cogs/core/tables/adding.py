"""/table add: saving a file's tables, and showing what was understood."""

from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

from cogs.common.actions.request import Request
from cogs.common.context import UNDO, Context
from cogs.common.controls import PRIMARY, Action, Field, Stale
from cogs.common.markup import bold, escape, fitted
from cogs.common.reply import Card, Reply, Section
from cogs.core.tables.records import OtherReading, SavedTable, Shelf, TablesFiled
from cogs.core.tables.tables import ROLL, require_unchanged, row_line, shelf_to_change
from db.log import Audience, Entry
from games.dice.source import Dice
from games.errors import Refusal
from games.random_tables.reading import MAX_TABLES, Reading, read_file
from games.random_tables.table import Table, check_calls, roll_on
from games.text import MAX_NAME, clean, counted, fold, shorten

PASTED = Action("table.pasted", follows_channel=True)
REREAD = Action("table.reread", follows_channel=True)

MAX_UPLOAD = 2 * 2**20
TABLES_SHOWN, ROWS_SHOWN, GLIMPSE = 3, 3, 80


async def paste_form(context: Context, name: str) -> Reply:
    context.require_gm_if_any("add a table")
    hint = "One a line: “1-3 Pirates”, “3x Pirates” or just “Pirates”. [Loot] calls a table"
    fields = [
        Field("text", "The results", hint=hint, required=True, long=True),
        Field("name", "The table's name", clean(name)[:MAX_NAME], required=True, limit=MAX_NAME),
    ]
    return Reply(form=PASTED.form("Paste a table", fields))


@PASTED.handler_in_steps
async def pasted(request: Request) -> Reply:
    fields = request.caller.fields
    return await add(request, fields.get("text", "").encode(errors="replace"), fields.get("name", ""))


def _check_fit(shelf: Shelf, tables: list[Table]) -> None:
    new = {fold(table.name): table for table in tables}
    if len({*shelf, *new}) > MAX_TABLES:
        raise Refusal(f"A campaign holds {MAX_TABLES} tables at most. ⟦/table delete⟧ makes room.")
    check_calls(tables, beside=[shelf[key] for key in shelf if key not in new])


def _read_beside(shelf: Shelf, data: bytes, name: str, filename: str) -> Reading:
    """The file's tables, if they fit in with those already there."""
    reading = read_file(data, name, filename)
    _check_fit(shelf, reading.tables)
    return reading


async def add(request: Request, data: bytes, name: str, filename: str = "") -> Reply:
    shelf = await shelf_to_change(request, "add a table")
    reading = await request.in_worker(_read_beside, shelf, data, name, filename)
    return await request.perform(_keep, shelf, reading)


async def _keep(context: Context, shelf: Shelf, reading: Reading) -> Reply:
    await require_unchanged(context, shelf)
    entry, reply = await _save(context, shelf, reading.tables, reading.remarks)
    if reading.doubt:
        added = [table.name for table in reading.tables if fold(table.name) not in shelf]
        user = context.user.id
        await context.records.put(
            OtherReading(id=user, owner=user, entry=entry.id, added=added, tables=reading.others)
        )
        reply.text += f"\n\n❓ {bold(reading.doubt.question)} If I guessed wrong, press the first button."
        reply.rows = [[REREAD.button(reading.doubt.other, entry.id, style=PRIMARY)], *reply.rows]
    return reply


async def _other_reading(context: Context, entry_id: int) -> OtherReading:
    other = await context.records.get(OtherReading, context.user.id)
    if other is None or other.entry != entry_id:
        raise Stale("That question has lapsed. Add the file again with ⟦/table add⟧.")
    return other


@REREAD.handler_in_steps
async def read_the_other_way(request: Request, entry_id: int) -> Reply:
    shelf = await shelf_to_change(request, "add a table")
    async with request.reading() as context:
        other = await _other_reading(context, entry_id)
    names = {fold(table.name) for table in other.tables}
    dropped = [shelf[key] for key in map(fold, other.added) if key in shelf and key not in names]
    rest = shelf.with_bodies([table.model_dump_json() for table in dropped], [])
    await request.in_worker(_check_fit, rest, other.tables)
    async with request.writing() as context:
        await context.records.delete(await _other_reading(context, entry_id))
        context.records.take_changes()  # An undo shouldn't bring the question back.
        await require_unchanged(context, shelf)
        for table in dropped:
            await context.records.delete(table)
        _, reply = await _save(context, rest, other.tables, [])
    return reply.replacing()


async def _save(
    context: Context, shelf: Shelf, tables: list[Table], remarks: list[str]
) -> tuple[Entry, Reply]:
    saved, lines = [], []
    for table in tables:
        old = shelf.get(fold(table.name))
        saved.append(SavedTable(id=old.id if old else 0, owner=context.user.id, **dict(table)))
        await context.records.save(saved[-1])
        verb = "Replaced" if old else "Added"
        lines.append(f"{verb} {bold(table.name)}: {counted(len(table.rows), 'result')} on {table.throw}.")
    filed = TablesFiled(how="saved", by=context.user.name, names=[table.name for table in tables])
    entry = await context.tell(filed, audience=Audience.SECRET)
    known = ChainMap[str, Table]({fold(table.name): table for table in tables}, cast(Any, shelf))
    sections = [_glimpse(table, known) for table in tables[:TABLES_SHOWN]]
    card = Card(text=fitted(list(map(escape, remarks)), 800), heading="What I understood", sections=sections)
    buttons = [ROLL.button("Roll it", saved[0].id, 0, emoji="🎲"), UNDO.button("Undo", entry.id)]
    return entry, Reply(fitted(lines, 1_700), card, [buttons], private=True)


def _glimpse(table: Table, known: Mapping[str, Table]) -> Section:
    lines = [row_line(row, GLIMPSE) for row in table.rows[:ROWS_SHOWN]]
    lines += ["…"] * (len(table.rows) > ROWS_SHOWN + 1)
    lines += [row_line(row, GLIMPSE) for row in table.rows[ROWS_SHOWN:][-1:]]
    with suppress(Refusal):  # Its own dice, as a sample is no roll of the table's.
        number, text = roll_on(table, known, Dice())
        lines.append(f"🎲 For example, {number}: {escape(shorten(text, GLIMPSE))}")
    return Section(f"{escape(table.name)} · {table.throw}", fitted(lines, 1_000))
