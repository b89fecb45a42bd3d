"""A narration's message, and taking it back with whatever it told of."""

from cogs.common.context import Context
from cogs.common.markup import escape, small
from cogs.common.reply import Card, Colour, Edit, Reply
from cogs.core.narrator.records import NARRATION, Narrated
from db.log import EVERYONE, Entry
from games.text import shorten

QUOTE_SIZE = 100
NOT_MEANT_LABEL = "That's not what I meant"


def card_of(fact: Narrated, quote: str = "") -> Card:
    quote = fact.line or shorten(quote, QUOTE_SIZE)
    quoted = f"> {escape(quote)}\n" if quote else ""
    footer = f"Written by AI ({fact.by})." + " It changes nothing." * (not fact.line)
    return Card(text=quoted + escape(fact.text), colour=Colour.QUIET, heading=fact.speaker, footer=footer)


async def keep_current(context: Context, changed: Entry, reply: Reply) -> None:
    if changed.kind == NARRATION:
        return _redraw(context, changed, reply)
    told_of_it = await context.log.latest(
        EVERYONE, 1, after=changed.id, kind=NARRATION, undone=False, holding={"about": changed.id}
    )
    for entry in told_of_it:
        await context.log.update(entry, undone=True)
        _redraw(context, entry, reply)
    return None


def _redraw(context: Context, entry: Entry, reply: Reply) -> None:
    fact = context.fact_in(entry)
    if isinstance(fact, Narrated) and entry.channel_id and entry.message_id:
        stands = fact.text and not entry.undone
        update = (
            Reply(card=card_of(fact)) if stands else Reply(small("The narrator's words were taken back."))
        )
        reply.last.edits.append(Edit(entry.channel_id, entry.message_id, update))
