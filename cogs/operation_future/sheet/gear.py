"""/gear: moving things between heroes, and to and from the crew's hold."""

from typing import Literal

from cogs.common.context import Context
from cogs.common.markup import escape
from cogs.common.reply import Reply
from cogs.operation_future.party.party import Party, no_hero
from cogs.operation_future.party.records import SavedSheet
from db.log import Audience
from games.errors import Refusal
from games.operation_future.facts import GearMoved
from games.operation_future.sheets.plain_lines import split_list
from games.operation_future.sheets.sheet import Kind, move_item
from games.text import containing, find_exact

NO_SHIP = "The crew has no starship yet. Make one with ⟦/sheet create name:Comet kind:ship⟧."


def _hero(party: Party) -> SavedSheet:
    """The sheet in play, unless that is a starship."""
    hero = party.own_hero if party.active and party.active.kind is Kind.SHIP else party.active
    if hero is None:
        raise no_hero()
    return hero


def _ship(party: Party) -> SavedSheet:
    if party.ship is None:
        raise Refusal(NO_SHIP)
    return party.usable(party.ship.id)


async def _move(party: Party, how: Literal["gave", "stowed", "took"], what: str, other: SavedSheet) -> Reply:
    hero, context = _hero(party), party.context
    if hero is other:
        raise Refusal(f"That is {hero.name} already. Name someone else.")
    giver, taker = (other, hero) if how == "took" else (hero, other)
    is_one_name = find_exact(what, [item.name for item in giver.gear])
    items = [
        str(move_item(giver, taker, name)) for name in ([what] if is_one_name else split_list(what) or [what])
    ]
    for sheet in (giver, taker):
        await context.records.put(sheet)
    is_secret = Kind.NPC in (hero.kind, other.kind)
    fact = GearMoved(how=how, hero=hero.name, items=items, other=other.name)
    entry = await context.tell(
        fact, subject=hero.id, audience=Audience.SECRET if is_secret else Audience.PUBLIC
    )
    return Reply(f"🎒 {escape(entry.summary)}.", private=is_secret)


async def give(context: Context, what: str, to: str) -> Reply:
    party = await Party.of(context)
    taker = party.find(to)
    return await _move(party, "stowed" if taker.kind is Kind.SHIP else "gave", what, taker)


async def stow(context: Context, what: str) -> Reply:
    party = await Party.of(context)
    return await _move(party, "stowed", what, _ship(party))


async def take(context: Context, what: str) -> Reply:
    party = await Party.of(context)
    return await _move(party, "took", what, _ship(party))


async def carried(context: Context, typed: str) -> list[str]:
    hero = (await Party.of(context)).active
    return containing(typed, [item.name for item in hero.gear]) if hero else []


async def in_hold(context: Context, typed: str) -> list[str]:
    ship = (await Party.of(context)).ship
    return containing(typed, [item.name for item in ship.gear]) if ship else []
