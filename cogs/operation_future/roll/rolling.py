"""Making a roll, and what its buttons do."""

from dataclasses import replace

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, SECONDARY, Action, Stale, in_rows
from cogs.common.markup import prose
from cogs.common.reply import Reply
from cogs.operation_future.party.fights import SavedFight, open_fight
from cogs.operation_future.party.party import Party, no_hero
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.operation_future.roll import cards, wording
from cogs.operation_future.roll.facts import ROLL, Roll, roll_of
from cogs.operation_future.roll.records import Draft, Macro, add_draft
from cogs.operation_future.roll.repeating import repeat_of
from db.log import Audience, Entry, Undoer
from games.dice import rolling as plain_dice
from games.errors import Refusal
from games.operation_future.roll_syntax import completion
from games.operation_future.roll_syntax.check_reader import NoSheet, Unclear
from games.operation_future.roll_syntax.request import Request, read_roll
from games.operation_future.rules.judgement import Check, exchange, judge
from games.operation_future.sheets.damage import is_down
from games.operation_future.sheets.sheet import Kind
from games.references import quoting
from games.text import clean

CORRECT = Action("roll.correct", follows_channel=True)


async def own_macros(context: Context) -> dict[str, str]:
    return {macro.name: macro.text for macro in await context.records.all(Macro, context.user.id)}


async def read(context: Context, text: str, sheet_id: int | None = None) -> Request:
    party = await Party.of(context)
    cast = replace(party.cast, hero=party.own(sheet_id)) if sheet_id else party.cast
    try:
        return read_roll(text, cast, await own_macros(context))
    except NoSheet as error:
        if not context.catalogue.offers("sheet"):
            raise Refusal(
                "Sheets are turned off here. Roll dice or numbers: ⟦2d6+3⟧, or ⟦3 2 tn:7⟧."
            ) from None
        raise no_hero(str(error)) from None


async def roll(context: Context, text: str, sheet_id: int | None = None) -> Reply:
    try:
        request = await read(context, text, sheet_id)
    except Unclear as error:
        return await _offer_corrections(context, error, sheet_id)
    entry, made = await make_roll(context, request, text)
    return await announce(context, entry, made, by_command=context.user.message_id is None)


async def announce(context: Context, entry: Entry, made: Roll, by_command: bool = False) -> Reply:
    reply, is_hidden = await cards.public_message(context, entry, made), entry.audience != Audience.PUBLIC
    reply.shows_entry = entry.id
    # Anyone can read a command's options from its public reply, so the stub mustn't be that reply.
    return Reply("Rolled out of sight.", private=True).then(reply) if is_hidden and by_command else reply


async def make_roll(
    context: Context,
    request: Request,
    text: str,
    *,
    repeatable: bool = True,
    call: int | None = None,
    by_proxy: bool = False,
    aimed_at: int | None = None,
) -> tuple[Entry, Roll]:
    """Roll and log it. In a conflict, a hero's judgement is their action unless the GM called for it."""
    sheet = request.sheet if isinstance(request.sheet, SavedSheet) else None
    made = Roll(
        text=clean(text),
        roller=sheet.name if sheet else context.user.name,
        label=quoting(context.user.id, request.label),
        repeatable=repeatable,
        privacy=request.privacy,
        dice=request.dice,
        aimed_at=aimed_at,
        call=call,
        by_proxy=by_proxy,
    )
    if isinstance(request.what, Check):
        made.has_hero_points = bool(sheet and (sheet.kind is Kind.HERO or sheet.hero_points))
        made.judgement = judge(request.what, context.dice)
    else:
        wording.write_down(made, request.what, plain_dice.roll(request.what, context.dice))
    if sheet and request.used_up:
        for item in request.used_up:
            sheet.gear.remove(item)
            made.used_up.append(item.name)
        await context.records.put(sheet)
    fight = await open_fight(context, sheet) if sheet and made.judgement and not call else None
    if fight and sheet:
        await _act_in_fight(context, fight, sheet, made)
    entry = await context.tell(
        made,
        undoer=Undoer.GM,
        audience=request.privacy or Audience.PUBLIC,
        subject=sheet.id if sheet else None,
    )
    # After the entry, so that undoing the roll doesn't depend on the conflict standing still.
    if fight:
        await context.records.put(fight.conflict)
    return entry, made


async def _act_in_fight(context: Context, fight: SavedFight, sheet: SavedSheet, made: Roll) -> None:
    conflict, judgement = fight.conflict, made.judgement
    if judgement is None or is_down(sheet, fight.rules) or sheet.id in fight.foe_sheets:
        return
    made.conflict, made.round = conflict.id, conflict.round
    # A failure may yet be rescued, and then it hits whoever it was meant for.
    made.targets = {
        index: foe.name
        for index, foe in conflict.standing.items()
        if judgement.failed or foe.tn <= judgement.total
    }
    made.took_turn = sheet.id in fight.yet_to_act
    if made.took_turn:
        fight.act(sheet.id)
        conflict.deadline = context.deadline
        for changed in fight.sheets:
            await context.records.put(changed)


async def _offer_corrections(context: Context, error: Unclear, sheet_id: int | None) -> Reply:
    reply = Reply(prose(str(error)), private=True)
    if error.fixes:
        draft = await add_draft(context.records, context.user.id, [fix.text for fix in error.fixes])
        reply.rows = in_rows(
            [
                CORRECT.button(
                    fix.label, draft.id, index, sheet_id or 0, style=SECONDARY if index else PRIMARY
                )
                for index, fix in enumerate(error.fixes[:25])
            ]
        )
    return reply


@CORRECT.handler
async def roll_corrected(context: Context, draft_id: int, index: int, sheet_id: int) -> Reply:
    draft = await context.records.get(Draft, draft_id)
    if not draft or draft.is_deed or draft.owner != context.user.id or not 0 <= index < len(draft.rolls):
        raise Stale("That suggestion has been used or has lapsed. Type the roll again.")
    await context.records.delete(draft)
    context.records.take_changes()  # Undoing the roll shouldn't bring the suggestion back.
    reply = await roll(context, draft.rolls[index], sheet_id)
    return reply.replacing() if reply.private else Reply("Rolled.").replacing().then(reply)


async def find_roll(context: Context, entry_id: int) -> Entry:
    entry = await context.log.get(entry_id)
    if entry is None or entry.kind != ROLL:
        raise Stale("That roll is no longer in the log.")
    if not await context.log.get(entry_id, context.viewer):
        readers = "a GM" if entry.audience == Audience.BLIND else "the roller and a GM"
        raise Refusal(f"Only {readers} can see that roll, until a GM reveals it.")
    return entry


async def check_is_roller(context: Context, entry: Entry, deed: str) -> None:
    sheet = await context.records.get(SavedSheet, entry.subject or 0)
    if context.user.id not in (entry.actor, sheet and sheet.owner) and not context.is_gm:
        raise Refusal(f"That is {entry.actor_name}'s roll, so only they or a GM can {deed}.")


@cards.AGAIN.handler
async def roll_again(context: Context, entry_id: int) -> Reply:
    entry = await find_roll(context, entry_id)
    if not roll_of(entry).repeatable:
        raise Stale
    if entry.actor != context.user.id:
        raise Refusal(f"That is {entry.actor_name}'s roll. Make your own with ⟦/roll⟧ or ⟦/sheet panel⟧.")
    sheet = (await Party.of(context)).own(entry.subject) if entry.subject else None
    request = repeat_of(entry, sheet, rules_of(context))
    return await announce(context, *await make_roll(context, request, roll_of(entry).text))


@cards.EXCHANGE.handler
async def move_point(context: Context, entry_id: int, toward_damage: int) -> Reply:
    entry = await find_roll(context, entry_id)
    await check_is_roller(context, entry, "move its point")
    made = roll_of(entry)
    if made.judgement and not entry.undone and not made.applied:
        exchange(made.judgement, toward_damage)
        await context.log.update(entry, data=made.model_dump_json())
    return (await cards.roll_message(context, entry)).replacing()


@cards.LOOK.handler
async def look(context: Context, entry_id: int) -> Reply:
    return (await cards.roll_message(context, await find_roll(context, entry_id))).privately()


@cards.REVEAL.handler
async def reveal(context: Context, entry_id: int) -> Reply:
    context.require_gm("reveal a roll")
    entry = await find_roll(context, entry_id)
    if entry.audience != Audience.PUBLIC:
        await context.log.update(entry, audience=Audience.PUBLIC)
        for spend in await context.log.latest(context.viewer, 5, after=entry.id, about_roll=entry.id):
            await context.log.update(spend, audience=Audience.PUBLIC)
        await context.record("reveal", f"{context.user.name} revealed roll {entry.id}", undoer=Undoer.NOBODY)
    reply = (await cards.roll_message(context, entry)).replacing()
    reply.text = "The GM revealed this roll."
    return reply


async def suggestions(context: Context, typed: str) -> list[str]:
    if len(typed) > 100:
        return []
    cast = (await Party.of(context)).cast
    # Enter may take the first suggestion, so that must be what was typed.
    return [clean(typed), *completion.suggest(typed, cast, await own_macros(context))]
