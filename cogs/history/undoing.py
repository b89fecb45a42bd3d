"""/undo."""

import json

from cogs.common.context import UNDO as UNDO
from cogs.common.context import Context
from cogs.common.markup import escape, small
from cogs.common.reply import Reply
from cogs.gm import tables
from cogs.journal.facts import Words
from cogs.party.fights import open_fight
from cogs.party.records import SavedSheet
from cogs.roll import cards
from cogs.roll.entries import ROLL, roll_of
from db import undo as snapshots
from db.log import ANY_GM, Audience, Entry, Undoer
from db.undo import Undone
from games.errors import Refusal
from games.operation_future.facts import SPEND
from games.operation_future.fight_facts import CONFLICT
from games.operation_future.gm_facts import ORACLE
from games.text import as_sentence, shorten

UNDONE = Undone.KIND
_NAMES = {SPEND: "spend", CONFLICT: "turn", ORACLE: "answer"}


async def undo(context: Context, entry_id: int | None) -> Reply:
    if entry_id:
        return await undo_entry(context, entry_id)
    log, viewer = context.log, context.viewer
    recent = await log.latest(viewer, 50, actor=context.user.id, undoer=Undoer.ACTOR, undone=False)
    edit = next((entry for entry in recent if entry.kind != UNDONE), None)
    only_own = None if context.is_gm else context.user.id
    kinds = [kind for game in context.catalogue.everything for kind in game.plays]
    plays = await log.latest(
        viewer, 20, after=edit.id if edit else None, kinds=kinds, undone=False, actor=only_own
    )
    plays = [entry for entry in plays if entry.kind != CONFLICT or _is_a_turn(entry)]
    if edit and plays and context.is_gm:
        return _ask("Undo which?", {_NAMES.get(plays[0].kind, "roll"): plays[0], "edit": edit})
    # They may well mean the dice that have fallen since, and would lose what they had made.
    dice_since = edit and await log.latest(viewer, 1, after=edit.id, kinds=kinds, undone=False)
    if edit and dice_since and await _made_something(context, edit):
        return _ask("Only a GM undoes a roll. Undo your last edit instead?", {"edit": edit})
    if not edit and not plays:
        raise Refusal("You have nothing to undo here. ⟦/log⟧ shows what has happened.")
    reply = await undo_entry(context, (edit or plays[0]).id)
    if edit and plays:
        reply.text += "\n" + small("That was your last edit. Only a GM undoes a roll or a spent Hero Point.")
    return reply


def _ask(question: str, choices: dict[str, Entry]) -> Reply:
    lines = [f"`{entry.id}` {escape(shorten(entry.summary, 300))}" for entry in choices.values()]
    buttons = [UNDO.button(f"Undo the {name}", entry.id) for name, entry in choices.items()]
    return Reply("\n".join([question, *lines]), rows=[buttons], private=True)


def _is_a_turn(entry: Entry) -> bool:
    """A hold, or the foes' attacks. An attack's Damage is undone with its roll."""
    return entry.undoer == Undoer.GM and json.loads(entry.data).get("roll") is None


async def _made_something(context: Context, entry: Entry) -> bool:
    """Such as a sheet or a unit, which to undo would delete."""
    return any(not change.before for change in await context.log.changes_of(entry))


@UNDO.handler
async def undo_entry(context: Context, entry_id: int) -> Reply:
    entry = await context.log.get(entry_id, context.viewer)
    if entry is None:
        raise Refusal(f"I can't find entry {entry_id}. ⟦/log⟧ shows the numbers.")
    _check_may_undo(context, entry)
    await _check_takes_no_sheet_back(context, entry)
    await tables.check_undo(context, await context.log.changes_of(entry))
    amended = await snapshots.undo(context.log, entry)
    for other in amended:
        if fact := context.fact_in(other):
            await context.retell(other, fact)
    await _check_names_still_differ(context, entry)
    if entry.kind == ROLL:
        await _take_back_attack(context, entry)
    if entry.kind == UNDONE:
        original = await context.log.get(Undone.model_validate_json(entry.data).entry or 0)
        assert original
        await context.log.update(original, undone=False)
        amended.append(original)
        summary, undoer = (
            f"{context.user.name} put back entry {original.id}: {original.summary}",
            Undoer.NOBODY,
        )
    else:
        summary = f"{context.user.name} undid entry {entry.id}: {entry.summary}"
        undoer = Undoer.ACTOR if entry.undoer == Undoer.ACTOR else Undoer.NOBODY
    # An undone roll stays on record for everyone, though a hidden one keeps its secret.
    audience = Audience.PUBLIC if entry.kind == ROLL else entry.audience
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
        reply.edits += await cards.refreshed(context, changed) if changed.kind == ROLL else []
        await context.bring_up_to_date(changed, reply)
    return reply


def _check_may_undo(context: Context, entry: Entry) -> None:
    if entry.undoer == Undoer.NOBODY:
        raise Refusal(f"Entry {entry.id} isn't something that can be undone.")
    if entry.undoer == Undoer.GM:
        context.require_gm("undo a roll or a spent Hero Point")
    elif entry.actor != context.user.id or entry.kind == "campaign":
        context.require_gm("undo someone else's edit, or a change to the campaign")
    judgement = roll_of(entry).judgement if entry.kind == ROLL else None
    if judgement and judgement.consequence and not entry.undone:
        raise Refusal(
            "A Hero Point was spent on that roll. Undo that entry first, so that the point comes back."
        )


async def _check_takes_no_sheet_back(context: Context, entry: Entry) -> None:
    """A gift is its new owner's, so only they or a GM can return it."""
    for change in await context.log.changes_of(entry):
        if change.kind == SavedSheet.KIND and change.before and change.after:
            before, after = map(SavedSheet.model_validate_json, (change.before, change.after))
            if after.owner not in (before.owner, context.user.id) and not context.is_gm:
                raise Refusal(
                    f"{after.name} belongs to {after.owner_name} now. "
                    "They can ⟦/sheet give⟧ it back, or a GM can undo the gift."
                )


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


async def _take_back_attack(context: Context, entry: Entry) -> None:
    """Others have acted in the conflict since, so this is worked out and not put back from a snapshot."""
    roll, fight = roll_of(entry), await open_fight(context)
    if fight is None or fight.conflict.id != roll.conflict:
        return
    fight.take_back(
        entry.subject or 0, roll.round, turn=roll.took_turn, foe=roll.foe_hit, ranks_lost=roll.ranks_lost
    )
    await fight.save(context)
    for damage in await context.log.latest(ANY_GM, 5, after=entry.id, kind=CONFLICT, about_roll=entry.id):
        await context.log.update(damage, undone=True, undoer=Undoer.NOBODY)
