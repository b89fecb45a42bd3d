"""Spending a Hero Point. Commands, menus and buttons all come through here."""

from cogs.common.context import Context
from cogs.common.controls import Stale
from cogs.common.markup import escape, prose, small
from cogs.common.reply import Reply
from cogs.operation_future.party.party import Party, audience_for
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.operation_future.party.wording import bonus_terms, points_left
from cogs.operation_future.roll import cards
from cogs.operation_future.roll.facts import ROLL, roll_of
from cogs.operation_future.roll.rolling import find_roll
from db.log import Audience, Entry, Undoer
from games.facts import Fact
from games.operation_future.facts import SESSION, ItemFound, SkillGained
from games.operation_future.sheets import hero_points
from games.references import quoting

ROLLS_SEARCHED = 20


async def spent(context: Context, hero: SavedSheet, fact: Fact, audience: str | None = None) -> Reply:
    await context.records.put(hero)
    entry = await context.tell(
        fact, undoer=Undoer.GM, subject=hero.id, audience=audience or audience_for(hero)
    )
    return Reply(f"⭐ {escape(entry.summary)}.\n{small(points_left(hero))}", private=not entry.is_public)


async def last_failure(context: Context, hero: SavedSheet) -> Entry | None:
    """The hero's latest roll that still stands as a failure. A blind one would give itself away."""
    session = await context.log.latest(context.viewer, 1, kind=SESSION, undone=False)
    rolls = await context.log.latest(
        context.viewer, ROLLS_SEARCHED, after=session[0].id if session else None, kind=ROLL, subject=hero.id
    )
    for entry in rolls:
        judgement = roll_of(entry).judgement
        if judgement and not entry.undone and entry.audience != Audience.BLIND:
            if judgement.failed:
                return entry
            if judgement.consequence:  # Repeating the command mustn't go on to an older roll.
                break
    return None


async def succeed(context: Context, hero: SavedSheet, entry: Entry) -> Reply:
    roll = roll_of(entry)
    if entry.undone or roll.judgement is None or entry.audience == Audience.BLIND:
        raise Stale("That roll no longer stands, so there is nothing to rescue.")
    attempt = roll.label or quoting(entry.actor, bonus_terms(roll.judgement.check))
    rescued = hero_points.rescue(hero, roll.judgement, attempt, context.dice)
    rescued.roll = entry.id
    await context.retell(entry, roll)
    reply = await spent(context, hero, rescued, entry.audience)
    reply.text = reply.text.replace("\n", f"\n> {escape(rescued.consequence)}\n", 1)
    await context.bring_up_to_date(entry, reply)
    return reply


@cards.RESCUE.handler
async def rescue(context: Context, entry_id: int) -> Reply:
    entry = await find_roll(context, entry_id)
    hero = (await Party.of(context)).own(entry.subject or 0)
    judgement = roll_of(entry).judgement
    if entry.undone or (judgement and judgement.consequence):
        why = "was undone" if entry.undone else "has already been rescued"
        note = Reply(f"That roll {why}. No point was spent.", private=True)
        return (await cards.roll_message(context, entry)).replacing().then(note)
    edits = (await succeed(context, hero, entry)).edits
    reply = (await cards.roll_message(context, entry)).replacing()
    reply.text, reply.edits = f"⭐ {escape(hero.name)} has {points_left(hero)}.", edits
    return reply


async def find_item(context: Context, hero: SavedSheet, name: str) -> Reply:
    item = hero_points.find_item(hero, name)
    reply = await spent(context, hero, ItemFound(hero=hero.name, item=str(item)))
    reply.text += prose(". Name it in a roll for an extra die, or ⟦/sheet remove⟧ it once it is used.")
    return reply


async def learn_skill(context: Context, hero: SavedSheet, name: str, related: str) -> Reply:
    skill, source = hero_points.learn_skill(hero, name, related, rules_of(context))
    return await spent(context, hero, SkillGained(hero=hero.name, skill=skill, related_to=source))
