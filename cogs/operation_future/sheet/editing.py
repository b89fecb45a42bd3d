"""Changing a sheet by command."""

from cogs.common.context import Context
from cogs.common.markup import escape
from cogs.common.reply import Reply
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.operation_future.sheet.gear import NO_SHIP
from games.errors import Refusal
from games.facts import Fact
from games.operation_future.facts import RanksSet
from games.operation_future.sheets import edits
from games.operation_future.sheets import sheet as sheets
from games.operation_future.sheets.edits import ADVANCES, POINTS
from games.operation_future.sheets.plain_lines import split_list
from games.operation_future.sheets.sheet import Kind
from games.text import checked_name, containing


async def saved(party: Party, sheet: SavedSheet, fact: Fact) -> Reply:
    entry = await party.save(sheet, fact)
    return Reply(f"📝 {escape(entry.summary)}.", private=sheet.kind is Kind.NPC)


async def set_values(context: Context, text: str, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.usable(name)
    changes = edits.apply_edits(sheet, text, rules_of(context))
    changed = {change.name for change in changes if change.before != change.after}
    if POINTS in changed and not party.may_edit_points:
        context.require_gm("set Hero Points")
    if ADVANCES in changed:
        context.require_gm_if_any("award advances")
    return await saved(
        party, sheet, RanksSet(name=sheet.name, changes=list(changes), changes_points=POINTS in changed)
    )


async def add(context: Context, gear: str, ability: str, feature: str, note: str, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.usable(_only_ship(party).id if feature and name is None else name)
    added = [str(sheets.add_gear(sheet, item)) for item in split_list(gear)]
    added += [sheets.add_ability(sheet, text) for text in split_list(f"{ability},{feature}")]
    if note.strip():
        sheets.set_notes(sheet, f"{sheet.notes}\n{note}")
        added.append("a note")
    if not added:
        raise Refusal("Say what to add, as in ⟦/sheet add gear:Hand Scanner, Rope⟧.")
    return await saved(party, sheet, party.change(sheet, "gained", *added))


def _only_ship(party: Party) -> SavedSheet:
    ships = [sheet for sheet in party.everyone if sheet.kind is Kind.SHIP]
    if not ships:
        raise Refusal(NO_SHIP)
    if len(ships) > 1:
        raise Refusal("The crew has more than one starship. Say which with the name option.")
    return ships[0]


async def remove(context: Context, what: str, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.usable(name)
    removed = sheets.remove(sheet, what)
    return await saved(party, sheet, party.change(sheet, "lost", removed))


async def belongings(context: Context, typed: str) -> list[str]:
    hero = (await Party.of(context)).active
    return containing(typed, sheets.belongings(hero)) if hero else []


async def improve(context: Context, what: str, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.own(name)
    improved = edits.skill_meant(what, sheet, rules_of(context))
    rank = sheets.spend_advances(sheet, improved, rules_of(context))
    return await saved(party, sheet, party.change(sheet, "improved", f"{improved} to {rank}"))


async def rename(context: Context, new_name: str, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.own(name)
    old_name, sheet.name = sheet.name, checked_name(new_name)
    party.check_name_is_free(sheet.name, but=sheet)
    return await saved(party, sheet, party.change(sheet, "renamed", old_name))
