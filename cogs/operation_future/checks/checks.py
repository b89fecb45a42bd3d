"""/check: the GM calls for a roll, friends assist, and each hero presses their own button."""

import re
from collections.abc import AsyncIterator
from dataclasses import replace

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Stale, in_rows
from cogs.common.declaration import Wait
from cogs.common.markup import bold, escape, fitted, mention, moment
from cogs.common.reply import Card, Edit, Reply
from cogs.common.standing import Standing, as_message_of
from cogs.operation_future.checks.records import CALLS_KEPT, MAX_CALLED, Call, CalledHero
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.operation_future.party.wording import target_number
from cogs.operation_future.roll import rolling
from cogs.operation_future.roll.facts import Roll
from db.log import Entry, Undoer
from games.errors import Refusal
from games.operation_future.combat.conflict import skill_check
from games.operation_future.facts import CheckCalled
from games.operation_future.roll_syntax.check_reader import MAX_EXTRA_DICE
from games.operation_future.roll_syntax.request import Request, read_roll
from games.operation_future.rules.judgement import Check
from games.references import quoting
from games.text import listed

ROLL = Action("check.roll")
ASSIST = Action("check.assist")
MESSAGE = Standing("check")

_ASKS_FOR_HIDDEN = re.compile(r"\bhidden\W*(true|yes)?\W*$", re.IGNORECASE)


def _read(party: Party, text: str, heroes: list[SavedSheet]) -> Request:
    """A skill of one hero's own invention may be asked of them all."""
    errors = []
    for hero in heroes:
        try:
            return read_roll(text, replace(party.cast, hero=hero))
        except Refusal as error:
            errors.append(error)
    raise errors[0]


async def call(context: Context, text: str, names: str, hidden: bool) -> Reply:
    context.require_gm_if_any("call for a check")
    party = await Party.of(context)
    heroes = party.several(names)
    if not 0 < len(heroes) <= MAX_CALLED:
        raise Refusal(f"A check calls on up to {MAX_CALLED} heroes. Name them with the heroes option.")
    request = _read(party, text, heroes)
    check = request.what
    if not isinstance(check, Check) or not check.parts[0].name:
        raise Refusal("A check names a stat and a skill, as in ⟦/check intellect sensors tn:9⟧.")
    if request.sheet not in heroes:
        raise Refusal("A check takes no ⟦as:⟧. Say who rolls with the heroes option.")
    if not hidden and _ASKS_FOR_HIDDEN.search(request.label):
        raise Refusal(
            "That “hidden” is only in the label. Set the ⟦hidden⟧ option to hide the TN, or reword the label."
        )
    edits = await withdraw(context, (await context.records.all(Call))[: 1 - CALLS_KEPT])
    called = Call(
        owner=context.user.id,
        stat=check.parts[0].name,
        skill=check.parts[-1].name if len(check.parts) > 1 else "",
        tn=check.tn,
        hidden=hidden,
        modifier=check.modifier,
        helpers=check.helpers,
        label=quoting(context.user.id, request.label),
        privacy=request.privacy,
        heroes={hero.id: CalledHero(name=hero.name, player=hero.owner or context.user.id) for hero in heroes},
        deadline=context.deadline,
    )
    await context.records.add(called)
    fact = CheckCalled(
        by=context.user.name,
        heroes=[hero.name for hero in heroes],
        stat=called.stat,
        skill=called.skill,
        label=called.label,
    )
    await context.tell(fact, undoer=Undoer.NOBODY)
    reply = posted(called)
    reply.edits = edits
    reply.pings = list({hero.player for hero in called.heroes.values()} - {context.user.id})
    reply.text = " ".join(map(mention, reply.pings))
    # Anyone can read a command's options from its public reply, so a hidden TN's goes to the GM alone.
    return Reply(f"The hidden TN is {called.tn}.", private=True).then(reply) if hidden else reply


def subject_of(call: Call) -> str:
    return " + ".join(filter(None, (call.stat, call.skill)))


def message(call: Call) -> Reply:
    lines, buttons = [], []
    for id, hero in call.heroes.items():
        helped = f" (with {listed(list(hero.helpers.values()))})" if hero.helpers else ""
        lines.append(f"{bold(hero.name)}{escape(helped)}: {escape(hero.result) or 'to roll'}")
        if not hero.result:
            buttons.append(ROLL.button(f"Roll for {hero.name}", call.id, id, style=PRIMARY, emoji="🎲"))
            buttons.append(ASSIST.button(f"Assist {hero.name}", call.id, id, emoji="🤝"))
    wait = (
        f"\nAssist before the dice fall. Anyone may roll for an absent hero {moment(call.deadline)}."
        * bool(buttons)
    )
    unseen = f" ({call.privacy})" if call.privacy else ""
    against = "a hidden TN" if call.hidden else target_number(call.tn)
    card = Card(
        f"{escape(subject_of(call))}, against {against}{unseen}",
        fitted(lines, 3_500) + wait,
        heading=call.label,
    )
    return Reply(card=card, rows=in_rows(buttons, 2 if len(buttons) <= 10 else 4))


def posted(call: Call) -> Reply:
    return as_message_of(call, MESSAGE, message(call))


@MESSAGE.drawn_by
async def _draw(context: Context, call_id: int) -> Reply | None:
    call = await context.records.get(Call, call_id)
    if call is None:
        return None
    reply = posted(call)
    reply.text = " ".join(
        mention(player) for player in {hero.player for hero in call.heroes.values() if not hero.result}
    )
    return reply


async def waits(context: Context) -> AsyncIterator[Wait]:
    for call in await context.records.all(Call):
        for id, hero in call.heroes.items():
            if not hero.result:
                button = ROLL.button(f"Roll for {hero.name}", call.id, id)
                is_mine = hero.player == context.user.id
                what = f"a check of {subject_of(call)}" + (f" ({call.label})" if call.label else "")
                yield Wait(
                    what, is_mine, hero.name, [button], button, call.deadline, [hero.player], call.channel_id
                )


async def withdraw(context: Context, calls: list[Call]) -> list[Edit]:
    """Delete calls. Returns the edits that take the countdown and the buttons off those still open."""
    edits = []
    for call in calls:
        await context.records.delete(call)
        if unrolled := [hero for hero in call.heroes.values() if not hero.result]:
            for hero in unrolled:
                hero.result = "didn't roll"
            edits += call.edits_to(message(call))
    return edits


async def follow_undo(context: Context, entry: Entry, reply: Reply) -> None:
    """A hero whose roll for a check is undone has it to roll again."""
    made = context.fact_in(entry)
    call = await context.records.get(Call, made.call) if isinstance(made, Roll) and made.call else None
    if call and entry.undone and (called := call.heroes.get(entry.subject or 0)):
        called.result, call.deadline = "", context.deadline
        await context.records.put(call)
        reply.last.edits += call.edits_to(posted(call))


async def _waiting_hero(context: Context, call_id: int, sheet_id: int) -> tuple[Call, CalledHero]:
    call = await context.records.get(Call, call_id)
    if call is None or sheet_id not in call.heroes:
        raise Stale("That check was called too long ago.")
    if call.heroes[sheet_id].result:
        raise Stale(f"The dice have already fallen for {call.heroes[sheet_id].name}.")
    return call, call.heroes[sheet_id]


@ASSIST.handler
async def assist(context: Context, call_id: int, sheet_id: int) -> Reply:
    call, called = await _waiting_hero(context, call_id, sheet_id)
    helper = (await Party.of(context)).own(None)
    if helper.id == sheet_id or context.user.id in called.helpers:
        raise Refusal(f"{helper.name} can assist each of the other heroes, once.")
    if len(called.helpers) + len(call.helpers) >= MAX_EXTRA_DICE:
        raise Refusal(f"That roll has the limit of {MAX_EXTRA_DICE} extra dice.")
    called.helpers[context.user.id] = helper.name
    await context.records.put(call)
    return message(call).replacing()


@ROLL.handler
async def roll(context: Context, call_id: int, sheet_id: int) -> Reply:
    call, called = await _waiting_hero(context, call_id, sheet_id)
    party = await Party.of(context)
    hero = party.by_id(sheet_id) if context.now >= call.deadline else party.own(sheet_id)
    check = skill_check(hero, call.stat, call.skill, call.tn, rules_of(context))
    check.parts = [part for part in check.parts if part.name]
    check.modifier, check.hidden_tn = call.modifier, call.hidden
    check.helpers = [*call.helpers, *called.helpers.values()]
    # A secret roll is for its hero's player, whoever presses the button.
    player = replace(context.user, id=hero.owner, name=hero.owner_name) if hero.owner else context.user
    entry, made = await rolling.make_roll(
        replace(context, user=player),
        Request(check, call.label, call.privacy, hero),
        "",
        repeatable=False,
        call=call.id,
        by_proxy=player.id != context.user.id,
    )
    assert made.judgement
    called.result = "rolled" if call.privacy else f"rolled {made.judgement.total}"
    await context.records.put(call)
    if context.user.message_id == call.message_id or not context.user.message_is_private:
        reply = message(call).replacing().then(await rolling.announce(context, entry, made))
    else:
        reply = await rolling.announce(context, entry, made)
        reply.edits = call.edits_to(posted(call))
    is_done = all(each.result for each in call.heroes.values())
    if is_done and context.campaign.pace == "post" and call.owner not in (0, context.user.id):
        reply.then(Reply(f"🎲 {mention(call.owner)}, everyone has rolled.", pings=[call.owner]))
    return reply
