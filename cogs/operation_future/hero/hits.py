"""Answering a hit with a Hero Point: dodge, reduce and protect."""

from cogs.common.context import Context
from cogs.common.controls import DANGER, PRIMARY, Action, Button, Stale
from cogs.common.reply import Reply
from cogs.operation_future.hero.spending import spent
from cogs.operation_future.party.fights import SavedConflict, open_fight
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from games.errors import Refusal
from games.operation_future.sheets import hero_points
from games.operation_future.sheets.hero_points import Use
from games.operation_future.sheets.sheet import Hit, Kind

ANSWER_HIT = Action("hero.answer")


def hit_button(sheet: SavedSheet, hit: Hit, use: Use, *protector: int) -> Button:
    """It names the hit as it stands, so a second press is stale."""
    label = f"Protect {sheet.name}" if use is Use.PROTECT else use.title()
    if hit.number != sheet.hits_taken:
        label += f" (the earlier {hit.damage} Damage)"
    style = DANGER if use is Use.PROTECT else PRIMARY
    return ANSWER_HIT.button(label, use, sheet.id, hit.number, hit.taken, *protector, style=style, emoji="⭐")


def own_answers(sheet: SavedSheet, hit: Hit) -> list[Button]:
    """Dodge and Reduce, if the sheet has a point or a crew to spend one."""
    if not sheet.hero_points and sheet.kind is not Kind.SHIP:
        return []
    uses = [Use.REDUCE] if hit.taken_for_another else [Use.DODGE, Use.REDUCE]
    return [hit_button(sheet, hit, use) for use in uses]


def hit_buttons(sheet: SavedSheet) -> list[Button]:
    """The ways for anyone at the table to answer a sheet's last hit."""
    hit = sheet.last_hit
    if hit is None:
        return []
    protecting = [] if sheet.kind is Kind.SHIP else [hit_button(sheet, hit, Use.PROTECT)]
    return [*own_answers(sheet, hit), *protecting]


async def answer(
    context: Context, hero: SavedSheet, use: Use, struck: SavedSheet, number: int | None = None
) -> Reply:
    """With no number, it is the latest open hit."""
    if number is None and struck.last_hit:
        number = struck.last_hit.number
    fact = hero_points.answer_hit(hero, use, struck, rules_of(context), number)
    await context.records.put(struck)
    reply = await spent(context, hero, fact)
    bearer, number = (hero, hero.hits_taken) if use is Use.PROTECT else (struck, number)
    # What is left of this hit can be reduced again. In a conflict, the next open one is offered too.
    is_fighting = await context.records.first(SavedConflict) is not None
    still_open = [hit for hit in bearer.open_hits if is_fighting or hit.number == number]
    if still_open:
        buttons = own_answers(bearer, still_open[-1])
        reply.rows = [buttons[-1:] if still_open[-1].number == number else buttons]
    return reply


@ANSWER_HIT.handler
async def answer_pressed(
    context: Context, use: str, sheet_id: int, number: int, taken: int, by: int = 0
) -> Reply:
    party = await Party.of(context)
    fight = await open_fight(context, *party.everyone)
    # An NPC who fights beside the heroes is no secret from them.
    struck = fight.heroes[sheet_id] if fight and sheet_id in fight.heroes else party.by_id(sheet_id)
    if use not in (Use.DODGE, Use.REDUCE, Use.PROTECT):
        raise Stale
    if (number, taken) not in [(hit.number, hit.taken) for hit in struck.open_hits]:
        rank = rules_of(context).rank_name(struck.damage)
        raise Stale(f"That hit has been dealt with, and {struck.name} is {rank}. No point was spent.")
    if use == Use.PROTECT or struck.kind is Kind.SHIP:
        hero = party.own(by or None)
    elif party.may_change(struck):
        hero = struck
    else:
        raise Refusal(f"That is for {struck.name}'s player to decide. You can Protect them.")
    return await answer(context, hero, Use(use), struck, number)
