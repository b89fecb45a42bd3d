"""A model's answer to a line outside an episode. It is kept in the journal, which is then its memory."""

from cogs.common.catalogue import catalogue_of
from cogs.common.context import Context
from cogs.common.controls import Action, Stale
from cogs.common.markup import small
from cogs.common.reply import Reply
from cogs.core.narrator.messages import NOT_MEANT_LABEL, card_of
from cogs.core.narrator.records import NARRATION, Narrated
from db.log import EVERYONE, Undoer
from games.errors import Refusal
from games.references import quoting

NOT_MEANT = Action("narrator.unread")


async def answer(context: Context, typed: str, words: str) -> Reply:
    assert context.narrator
    text = await catalogue_of(context).heroes.with_references(context, words)
    fact = Narrated(by=context.narrator.name, text=text, about=0, line=quoting(context.user.id, typed))
    entry = await context.tell(fact, undoer=Undoer.NOBODY)
    return Reply(
        card=card_of(fact), rows=[[NOT_MEANT.button(NOT_MEANT_LABEL, entry.id)]], shows_entry=entry.id
    )


@NOT_MEANT.handler
async def take_back(context: Context, entry_id: int) -> Reply:
    entry = await context.log.get(entry_id, EVERYONE)
    if entry is None or entry.kind != NARRATION or entry.undone:
        raise Stale("That has been taken back already.")
    if entry.actor != context.user.id:
        raise Refusal("Only whoever typed that line can take it back.")
    await context.log.update(entry, undone=True)
    return Reply(small("Taken back. Say it another way.")).replacing()
