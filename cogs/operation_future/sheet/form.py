"""Editing a sheet in a form."""

from cogs.common.context import Context
from cogs.common.controls import Action, Field, Stale, key_of
from cogs.common.markup import escape
from cogs.common.reply import Reply
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import rules_of
from cogs.operation_future.sheet import cards
from games.operation_future.sheets.plain_lines import PARTS, replace_part, write_part
from games.operation_future.sheets.sheet import Kind
from games.text import clean_lines, listed

SAVE = Action("sheet.save")

BOX_LIMIT = 4_000
_HINTS = {"stats": "From 0 to 10", "skills": "One a line, such as Sensors: 2", "notes": ""}


async def open_named(context: Context, name: str | None) -> Reply:
    return await open_form(context, (await Party.of(context)).usable(name).id)


@cards.EDIT.handler
async def open_form(context: Context, sheet_id: int) -> Reply:
    sheet = (await Party.of(context)).usable(sheet_id)
    texts = {part: write_part(sheet, part, rules_of(context)) for part in PARTS}
    labels = {"abilities": "Special features"} if sheet.kind is Kind.SHIP else {}
    fields = [
        Field(part, labels.get(part, part.title()), text, _HINTS.get(part, "One a line"), long=True)
        # A list too long for its box is left out, never cut short. /sheet add and remove still reach it.
        for part, text in texts.items()
        if len(text) <= BOX_LIMIT
    ]
    marks = ".".join(_mark(text) for text in texts.values())
    return Reply(form=SAVE.form(f"Edit {sheet.name}", fields, sheet.id, marks))


def _mark(text: str) -> str:
    return key_of(clean_lines(text))


@SAVE.handler
async def save(context: Context, sheet_id: int, marks: str) -> Reply:
    """Apply only the boxes that were edited, so that an open form can't undo what happened meanwhile."""
    party = await Party.of(context)
    sheet, fields = party.usable(sheet_id), context.user.fields
    opened = dict(zip(PARTS, marks.split("."), strict=False))
    edited = [part for part in opened if part in fields and _mark(fields[part]) != opened[part]]
    for part in edited:
        if _mark(write_part(sheet, part, rules_of(context))) != opened[part]:
            raise Stale(f"{sheet.name}'s {part} changed while the form was open. Open it again.")
        replace_part(sheet, part, fields[part], rules_of(context))
    if not edited:
        return Reply("Nothing was changed.", private=True)
    await party.save(sheet, party.change(sheet, "edited", *edited))
    reply = await cards.sheet_message(context, sheet, text=escape(f"📝 Saved {listed(edited)}."))
    return reply.replacing()
