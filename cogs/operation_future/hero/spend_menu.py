"""/hero spend: reading the use that was typed, or offering those that apply now."""

import re

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Button, Field, Stale, in_rows
from cogs.common.markup import bold, escape
from cogs.common.reply import Card, Colour, Reply
from cogs.common.runner import running_match
from cogs.operation_future.hero import hits, spending
from cogs.operation_future.party.fights import SavedConflict
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.operation_future.party.wording import stars
from cogs.operation_future.roll.facts import ROLL, roll_of
from cogs.operation_future.roll.rolling import find_roll
from db.games import SHARED
from db.log import ANY_GM
from games.adventure.game import ADVENTURE
from games.adventure.moves import RESCUE
from games.errors import Refusal
from games.operation_future.sheets import hero_points
from games.operation_future.sheets.hero_points import Use
from games.operation_future.sheets.sheet import Kind
from games.text import MAX_NAME, clean, containing, find_all, listed, pick_name

SUCCEED = Action("hero.succeed")
ASK = Action("hero.ask", writes=False)
NAMED = Action("hero.named")


async def spend(context: Context, typed: str | None, name: str | None) -> Reply:
    party = await Party.of(context)
    hero = party.own(name)
    hero_points.check_has_point(hero)
    if in_episode := await _spend_in_episode(context, hero, clean(typed or "")):
        return in_episode
    if not typed or not clean(typed):
        return await _menu(context, party, hero)
    word, detail = (*re.split(r"[\s:]+", clean(typed), maxsplit=1), "")[:2]
    use = Use(pick_name(word, list(Use), "use of a Hero Point"))
    if use in (Use.ITEM, Use.SKILL):
        return await _name_it(context, hero, use, detail) if detail else _form(hero, use)
    if use is Use.PROTECT:
        return await hits.answer(
            context, hero, use, party.find(detail) if detail else _only_struck(party, hero)
        )
    if detail:
        raise Refusal(f"⟦{use}⟧ takes nothing after it. To spend another sheet's point, use the hero option.")
    if use is not Use.SUCCEED:
        if not hero.last_hit and (ship := await _struck_ship(context, party)):
            return await hits.answer(context, hero, use, ship)
        # Outside a conflict, an earlier hit may be from long ago, so the menu says which it is.
        is_earlier = hero.last_hit and hero.last_hit.number != hero.hits_taken
        if is_earlier and not await context.records.first(SavedConflict):
            return await _menu(context, party, hero)
        return await hits.answer(context, hero, use, hero)
    if failure := await spending.last_failure(context, hero):
        # A point goes at once only on the latest roll. For an older one, the menu says which it is.
        [latest] = await context.log.latest(ANY_GM, 1, kind=ROLL, subject=hero.id, undone=False)
        if latest.id == failure.id:
            return await spending.succeed(context, hero, failure)
        reply = await _menu(context, party, hero)
        reply.text = "That failure isn't the latest roll, so no point has been spent yet."
        return reply
    raise Refusal(f"{hero.name} has no failed roll waiting. An older one can be rescued by its own button.")


async def _spend_in_episode(context: Context, hero: SavedSheet, typed: str) -> Reply | None:
    """While an episode is asking this hero about a point, the command answers it."""
    match, player = await running_match(context, ADVENTURE), context.user.id
    if match is None or player not in match.saved.playing or match.state.heroes[player].sheet_id != hero.id:
        return None
    keys = {move.key for move in match.game.moves(match.state, player)}
    offered = {use: key for use in Use if (key := RESCUE if use is Use.SUCCEED else use) in keys}
    if not typed:
        return match.posted(SHARED) if offered else None
    meant = find_all(typed.split()[0], list(offered))
    return await match.play(player, offered[Use(meant[0])]) if len(meant) == 1 else None


async def _struck_ship(context: Context, party: Party) -> SavedSheet | None:
    """The crew's starship, if it has an open hit in a conflict."""
    conflict = await context.records.first(SavedConflict)
    return next((s for s in party.everyone if conflict and s.id == conflict.ship and s.last_hit), None)


def _struck(party: Party, hero: SavedSheet) -> list[SavedSheet]:
    return [s for s in party.visible if s.last_hit and s is not hero and s.kind is not Kind.SHIP]


def _only_struck(party: Party, hero: SavedSheet) -> SavedSheet:
    struck = _struck(party, hero)
    if not struck:
        raise Refusal(
            "Nobody else has a fresh hit to step in front of. A hit is recorded with ⟦/hero damage⟧."
        )
    if len(struck) > 1:
        names = listed([sheet.name for sheet in struck[:10]], "or")
        raise Refusal(f"Protect {names}? Say which, as in ⟦/hero spend use:protect {struck[0].name}⟧.")
    return struck[0]


async def _menu(context: Context, party: Party, hero: SavedSheet) -> Reply:
    lines: list[str] = []
    buttons: list[Button] = []
    if failure := await spending.last_failure(context, hero):
        lines.append(f"**Succeed**, with a Consequence: {escape(failure.summary)}.")
        buttons.append(SUCCEED.button("Succeed", failure.id, style=PRIMARY, emoji="⭐"))
    for hit in reversed(hero.open_hits[-3:]):
        which = "the last hit" if hit.number == hero.hits_taken else f"an earlier hit, of {hit.damage} Damage"
        lines += [] if hit.taken_for_another else [f"**Dodge** {which}."]
        lines.append(f"**Reduce** {which}, by one rank.")
        buttons += hits.own_answers(hero, hit)
    if (ship := await _struck_ship(context, party)) and ship.last_hit:
        lines.append(f"**Dodge** or **Reduce** the hit on {escape(ship.name)}.")
        buttons += hits.own_answers(ship, ship.last_hit)
    for other in _struck(party, hero)[:8] if hero.damage < rules_of(context).down else []:
        assert other.last_hit
        lines.append(f"**Protect** {escape(other.name)}, and take their {other.last_hit.damage} Damage.")
        buttons.append(hits.hit_button(other, other.last_hit, Use.PROTECT, hero.id))
    lines.append("**Item**: have just the thing you need, good for one use.")
    buttons.append(ASK.button("Item", hero.id, Use.ITEM))
    if hero_points.may_learn(hero, rules_of(context)):
        lines.append("**Skill**: gain one that is related to a skill you have.")
        buttons.append(ASK.button("Skill", hero.id, Use.SKILL))
    card = Card(
        "Spend a Hero Point", "\n".join([f"{bold(hero.name)} has {stars(hero.hero_points)}\n", *lines])
    )
    card.colour = Colour.HERO
    return Reply(card=card, rows=in_rows(buttons), private=True)


@SUCCEED.handler
async def succeed(context: Context, entry_id: int) -> Reply:
    entry = await find_roll(context, entry_id)
    reply = await spending.succeed(context, (await Party.of(context)).own(entry.subject or 0), entry)
    return Reply(f"Spent: {escape(roll_of(entry).roller)} succeeds.").replacing().then(reply)


def _form(hero: SavedSheet, use: Use) -> Reply:
    if use is Use.ITEM:
        fields = [Field("item", "What do you have, or find?", required=True, limit=MAX_NAME)]
    else:
        ideas = listed(hero_points.learnable(hero)[:4], "or")
        fields = [
            Field("skill", "The new skill", hint=ideas and f"Such as {ideas}", required=True, limit=MAX_NAME),
            Field("related", "Which of your skills is it related to?", limit=MAX_NAME),
        ]
    return Reply(form=NAMED.form("Spend a Hero Point", fields, hero.id, use))


@ASK.handler
async def ask(context: Context, sheet_id: int, use: str) -> Reply:
    if use not in (Use.ITEM, Use.SKILL):
        raise Stale
    return _form((await Party.of(context)).own(sheet_id), Use(use))


@NAMED.handler
async def named(context: Context, sheet_id: int, use: str) -> Reply:
    hero, fields = (await Party.of(context)).own(sheet_id), context.user.fields
    if use == Use.ITEM:
        return await spending.find_item(context, hero, fields.get("item", ""))
    return await spending.learn_skill(
        context, hero, fields.get("skill", ""), clean(fields.get("related", ""))
    )


async def _name_it(context: Context, hero: SavedSheet, use: Use, detail: str) -> Reply:
    if use is Use.ITEM:
        return await spending.find_item(context, hero, detail)
    skill, related = (*re.split(r" (?:from |related(?: to |:))", detail, maxsplit=1, flags=re.I), "")[:2]
    return await spending.learn_skill(context, hero, skill, related)


async def suggestions(context: Context, typed: str) -> list[str]:
    party = await Party.of(context)
    uses = [str(use) for use in Use]
    if hero := party.active:
        uses += [f"protect {other.name}" for other in _struck(party, hero)]
        uses += [f"skill {name}" for name in hero_points.learnable(hero)]
    return [clean(typed), *containing(typed, uses)]
