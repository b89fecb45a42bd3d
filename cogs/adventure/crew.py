"""The campaign's real sheets, in a game that the bot runs: an episode or a season."""

import json
from collections.abc import Iterable, Mapping
from typing import Protocol

from cogs.common.context import Context
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from db.log import Undoer
from games.operation_future.facts import POINTS, SPEND
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets import creation
from games.operation_future.sheets.sheet import Sheet
from games.turns import Event


class Member(Protocol):
    player: int
    sheet: Sheet
    sheet_id: int | None


class Venture(Protocol):
    rules: HouseRules
    ship: Sheet
    ship_id: int | None


async def bring_in(context: Context, venture: Venture, members: Iterable[Member]) -> None:
    """The campaign's sheets are the true ones. One that was deleted plays on from the game's copy."""
    sheets = {sheet.id: sheet for sheet in await context.records.all(SavedSheet)}
    venture.rules = rules_of(context)
    venture.ship = sheets.get(venture.ship_id or 0, venture.ship)
    for member in members:
        member.sheet = sheets.get(member.sheet_id or 0, member.sheet)


async def write_back(
    context: Context, ship: Sheet, members: Mapping[int, Member], events: list[Event]
) -> None:
    """Save the sheets, and log each Hero Point as one spent or earned by hand would be."""
    for sheet in (ship, *(member.sheet for member in members.values())):
        if isinstance(sheet, SavedSheet):
            await context.records.put(sheet)
    for event in events:
        if kind := {"spend": SPEND, "award": POINTS, "growth": POINTS}.get(event.kind):
            subject = members[event.players[0]].sheet_id
            summary, data = event.text.rstrip("."), json.dumps(event.fact)
            await context.record(kind, summary, undoer=Undoer.NOBODY, subject=subject, data=data)


async def hero_for(context: Context, members: Iterable[Member], names_in_use: Iterable[str]) -> SavedSheet:
    """The player's own hero. Anyone without one is handed one, in a role that the crew lacks."""
    party = await Party.of(context)
    others = [member for member in members if member.player != context.user.id]
    covered = {skill for member in others for skill in member.sheet.best_skills()[:1]}
    role = context.dice.pick(
        [role for role in creation.ROLES.values() if role.skills[0] not in covered]
        or list(creation.ROLES.values())
    )
    sheet = party.own_hero
    for member in others:  # Handed over since they last played it.
        if sheet and member.sheet_id == sheet.id:
            member.sheet_id, member.sheet = None, Sheet.model_validate(sheet.model_dump())
    if sheet is None:
        taken = [*(each.name for each in party.everyone), *names_in_use]
        sheet = await party.add(
            creation.random_hero(rules_of(context), context.dice, taken, role, party.everyone)
        )
    elif sheet.stats or sheet.skills:
        return sheet
    else:
        creation.take_role(sheet, role, rules_of(context))
    await party.save(sheet, party.change(sheet, "handed", role.name), undoer=Undoer.NOBODY)
    return sheet
