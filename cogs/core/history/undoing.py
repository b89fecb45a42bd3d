"""/undo."""

from cogs.common.actions.request import Request
from cogs.common.catalogue import catalogue_of
from cogs.common.context import UNDO, Context, Overtaken
from cogs.common.markup import escape, small
from cogs.common.reply import Reply
from cogs.core.journal.facts import Words
from cogs.core.tables import tables
from db import undo as snapshots
from db.log import Audience, Entry, Undoer
from db.undo import Undone
from games.errors import Refusal
from games.text import as_sentence, shorten

UNDONE = Undone.KIND


async def undo(request: Request, entry_id: int | None) -> Reply:
    """Undo an entry or, with none named, whichever the caller is likeliest to mean."""
    if entry_id:
        return await undo_entry(request, entry_id)
    async with request.reading() as context:
        edit, play = await _last_edit_and_play(context)
        if question := await _question_if_unclear(context, edit, play):
            return question
    meant = edit or play
    if meant is None:
        raise Refusal("You have nothing to undo here. ⟦/log⟧ shows what has happened.")
    reply = await undo_entry(request, meant.id)
    if edit and play:
        reply.text += "\n" + small("That was your last edit. Only a GM undoes a roll or a spent Hero Point.")
    return reply


async def _last_edit_and_play(context: Context) -> tuple[Entry | None, Entry | None]:
    """The caller's last edit, and the last roll since then. For a GM, that may be anyone's."""
    log, viewer, plays = context.log, context.viewer, catalogue_of(context).plays
    recent = await log.latest(viewer, 50, actor=context.user.id, undoer=Undoer.ACTOR, undone=False)
    edit = next((entry for entry in recent if entry.kind != UNDONE), None)
    after, only_own = edit.id if edit else None, None if context.is_gm else context.user.id
    for entry in await log.latest(viewer, 20, after=after, kinds=list(plays), undone=False, actor=only_own):
        includes = plays[entry.kind].includes
        if includes is None or includes(entry):
            return edit, entry
    return edit, None


async def _question_if_unclear(context: Context, edit: Entry | None, play: Entry | None) -> Reply | None:
    plays = catalogue_of(context).plays
    if edit is None:
        return None
    if play and context.is_gm:
        return _ask("Undo which?", {plays[play.kind].noun: play, "edit": edit})
    # They may well mean the dice that have fallen since, and would lose what they had made.
    dice_since = await context.log.latest(context.viewer, 1, after=edit.id, kinds=list(plays), undone=False)
    if dice_since and await _made_something(context, edit):
        return _ask("Only a GM undoes a roll. Undo your last edit instead?", {"edit": edit})
    return None


def _ask(question: str, choices: dict[str, Entry]) -> Reply:
    lines = [f"`{entry.id}` {escape(shorten(entry.summary, 300))}" for entry in choices.values()]
    buttons = [UNDO.button(f"Undo the {name}", entry.id) for name, entry in choices.items()]
    return Reply("\n".join([question, *lines]), rows=[buttons], private=True)


async def _made_something(context: Context, entry: Entry) -> bool:
    """Such as a sheet or a unit, which to undo would delete."""
    return any(not change.before for change in await context.log.changes_of(entry))


@UNDO.handler_in_steps
async def undo_entry(request: Request, entry_id: int) -> Reply:
    async with request.reading() as context:
        changed_tables = await tables.after_undoing(context, await _undoable(context, entry_id))
    if changed_tables:
        await request.in_worker(tables.check_calls, changed_tables)
    return await request.perform(_undo, entry_id, changed_tables)


async def _undo(context: Context, entry_id: int, checked_tables: tables.ChangedShelf | None) -> Reply:
    entry = await _undoable(context, entry_id)
    if await tables.after_undoing(context, entry) != checked_tables:
        raise Overtaken
    amended = await snapshots.undo(context.log, entry)
    for other in amended:
        if fact := context.fact_in(other):
            await context.retell(other, fact)
    await _check_names_still_differ(context, entry)
    if entry.kind == UNDONE:
        original = await context.log.get(Undone.model_validate_json(entry.data).entry or 0)
        assert original
        await context.log.update(original, undone=False)
        amended.append(original)
        summary = f"{context.user.name} put back entry {original.id}: {original.summary}"
        undoer = Undoer.NOBODY
    else:
        summary = f"{context.user.name} undid entry {entry.id}: {entry.summary}"
        undoer = Undoer.ACTOR if entry.undoer == Undoer.ACTOR else Undoer.NOBODY
    # An undone roll stays on record for everyone, though a hidden one keeps its secret.
    play = catalogue_of(context).plays.get(entry.kind)
    audience = Audience.PUBLIC if play and play.stays_on_record else entry.audience
    if audience != entry.audience:
        summary = f"{context.user.name} undid a {entry.audience} roll, entry {entry.id}"
    # To quote words that are being taken back would only say them again.
    if any(isinstance(context.fact_in(each), Words) for each in (entry, *amended)):
        audience = Audience.PRIVATE
        summary = summary.partition(":")[0]
    data = Undone(entry=entry.id).model_dump_json()
    record = await context.record(UNDONE, summary, undoer=undoer, audience=audience, data=data)
    reply = Reply(f"↩️ {escape(as_sentence(shorten(summary, 900)))}", private=audience != Audience.PUBLIC)
    reply.rows = [[UNDO.button("Put it back", record.id)]] if undoer == Undoer.ACTOR else []
    for changed in (entry, *amended):
        await context.bring_up_to_date(changed, reply)
    return reply


async def _undoable(context: Context, entry_id: int) -> Entry:
    """The entry, if the caller may undo it."""
    entry = await context.log.get(entry_id, context.viewer)
    if entry is None:
        raise Refusal(f"I can't find entry {entry_id}. ⟦/log⟧ shows the numbers.")
    if entry.undoer == Undoer.NOBODY:
        raise Refusal(f"Entry {entry.id} isn't something that can be undone.")
    if entry.undoer == Undoer.GM:
        context.require_gm("undo a roll or a spent Hero Point")
    elif entry.actor != context.user.id or entry.kind == "campaign":
        context.require_gm("undo someone else's edit, or a change to the campaign")
    for declaration in catalogue_of(context).everything:
        for check in declaration.before_undo:
            await check(context, entry)
    return entry


async def _check_names_still_differ(context: Context, entry: Entry) -> None:
    for change in await context.log.changes_of(entry):
        model = context.catalogue.kinds.records.get(change.kind)
        if model and change.before and (name := model.model_validate_json(change.before).unique_name):
            names = [record.unique_name for record in await context.records.all(model)]
            if names.count(name) > 1:
                raise Refusal(
                    f"Another {model.KIND} has taken that name since. "
                    "Rename or delete it, then undo by the entry's number."
                )
