"""/starguard fire and /starguard odds."""

from cogs.common.context import UNDO, Context
from cogs.common.controls import Row
from cogs.common.reply import Edit, Reply, Section
from cogs.starguard import roster, volley_cards
from cogs.starguard.records import FIRE, SavedUnit
from cogs.starguard.rulebooks import rulebook_of
from db.log import Entry, Undoer
from games.starguard.fire import mark, resolve
from games.starguard.order import OrderReader
from games.starguard.volley import Volley, require_in_reach, take_aim


async def _aim(context: Context, line: str) -> tuple[Volley, SavedUnit | None]:
    book, units = await rulebook_of(context), await roster.units_of(context)
    order = OrderReader(book, list(units)).read(line)
    unit = units.get(order.get("unit", ""))
    volley = take_aim(order, book, unit)
    require_in_reach(volley)
    return volley, unit


async def suggestions(context: Context, typed: str) -> list[str]:
    standing = [name for name, unit in (await roster.units_of(context)).items() if unit.left]
    return OrderReader(await rulebook_of(context), standing).suggestions(typed)


async def fire(context: Context, line: str) -> Reply:
    volley, unit = await _aim(context, line)
    result = resolve(volley, context.dice)
    reply = volley_cards.result_message(volley, result, unit)
    if unit and reply.card:
        mark(unit, result)
        await context.records.put(unit)
        reply.card.sections = [*reply.card.sections, Section("On the roster", roster.line_of(unit))]
    # Miniatures are often played with no GM, and a mistyped range must still be put right.
    undoer = Undoer.GM if context.has_gm else Undoer.ACTOR
    entry = await context.record(FIRE, volley_cards.summary(volley, result, unit), undoer=undoer)
    reply.rows, reply.shows_entry = _buttons(entry) if unit else [], entry.id
    return reply


def _buttons(entry: Entry) -> list[Row]:
    label = "GM: undo this volley" if entry.undoer == Undoer.GM else "Undo my volley"
    return [[roster.SHOW.button("Roster"), UNDO.button(label, entry.id)]]


async def keep_current(context: Context, entry: Entry, reply: Reply) -> None:
    """A volley's message says whether it has been undone."""
    if entry.kind != FIRE or not (entry.channel_id and entry.message_id):
        return
    update = Reply("↩️ **This volley was undone.**", closes=True, wipes_text=True)
    if not entry.undone:
        update.text = ""
        update.rows = _buttons(entry) if await context.log.changes_of(entry) else []
    reply.edits.append(Edit(entry.channel_id, entry.message_id, update))


async def show_odds(context: Context, line: str) -> Reply:
    return Reply(card=volley_cards.odds_card(*await _aim(context, line)), private=True)
