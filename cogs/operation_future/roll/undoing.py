"""What /undo must check, and put right, for Operation Future's rolls and sheets."""

import json

from cogs.common.context import Context
from cogs.common.reply import Reply
from cogs.operation_future.party.fights import open_fight
from cogs.operation_future.party.records import SavedSheet
from cogs.operation_future.roll import cards
from cogs.operation_future.roll.facts import ROLL, roll_of
from db.log import ANY_GM, Entry, Undoer
from games.errors import Refusal
from games.operation_future.combat.fight_facts import CONFLICT


def is_a_turn(entry: Entry) -> bool:
    """A hold, or the foes' attacks. An attack's Damage is undone with its roll."""
    return entry.undoer == Undoer.GM and json.loads(entry.data).get("roll") is None


async def check(context: Context, entry: Entry) -> None:
    """Refuse an undo that would lose a Hero Point, or take back a gift."""
    await _check_takes_no_sheet_back(context, entry)
    judgement = roll_of(entry).judgement if entry.kind == ROLL else None
    if judgement and judgement.consequence and not entry.undone:
        raise Refusal(
            "A Hero Point was spent on that roll. Undo that entry first, so that the point comes back."
        )


async def follow(context: Context, entry: Entry, reply: Reply) -> None:
    """Bring a changed roll's message up to date. If it was undone, so is the Damage that it did."""
    if entry.kind == ROLL:
        if entry.undone:
            await _take_back_attack(context, entry)
        reply.edits += await cards.refreshed(context, entry, unless_message=context.user.message_id)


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
