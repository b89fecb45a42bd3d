"""Changing a sheet by command."""

from cogs.common.context import Context
from cogs.common.markup import escape
from cogs.common.party import Party, containing
from cogs.common.reply import Reply
from cogs.hero import spending
from db.sheets import SavedSheet
from games.errors import Refusal
from games.operation_future import sheet as sheets
from games.operation_future import sheet_edits
from games.operation_future.sheet import Kind
from games.operation_future.sheet_edits import ADVANCES, POINTS
from games.operation_future.sheet_text import split_list
from games.text import checked_name, listed, shorten


async def saved(party: Party, sheet: SavedSheet, summary: str, kind: str = "sheet") -> Reply:
    summary = shorten(summary, 900)
    await party.save(sheet, summary, kind)
    return Reply(f"📝 {escape(summary)}.", private=sheet.kind is Kind.NPC)


async def set_values(context: Context, text: str, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.own(name)
    changes = sheet_edits.apply_edits(sheet, text, context.rules)
    changed = {change.name for change in changes if change.before != change.after}
    if POINTS in changed and not party.may_edit_points:
        context.require_gm("set Hero Points")
    if ADVANCES in changed:
        context.require_gm_if_any("award advances")
    words = [
        f"{c.name} {c.after}" + (f" (was {c.before})" if c.before not in (0, c.after) else "")
        for c in changes
    ]
    kind = spending.POINTS if POINTS in changed else "sheet"
    return await saved(party, sheet, f"{sheet.name} now has {listed(words)}", kind)


async def add(context: Context, gear: str, ability: str, feature: str, note: str, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.own(_only_ship(party).id if feature and name is None else name)
    added = [str(sheets.add_gear(sheet, item)) for item in split_list(gear)]
    added += [sheets.add_ability(sheet, text) for text in split_list(f"{ability},{feature}")]
    if note.strip():
        sheets.set_notes(sheet, f"{sheet.notes}\n{note}")
        added.append("a note")
    if not added:
        raise Refusal("Say what to add, as in ⟦/sheet add gear:Hand Scanner, Rope⟧.")
    return await saved(party, sheet, f"{sheet.name} gained {listed(added)}")


def _only_ship(party: Party) -> SavedSheet:
    ships = [sheet for sheet in party.everyone if sheet.kind is Kind.SHIP]
    if not ships:
        raise Refusal("The crew has no starship yet. Make one with ⟦/sheet create name:Comet kind:ship⟧.")
    if len(ships) > 1:
        raise Refusal("The crew has more than one starship. Say which with the name option.")
    return ships[0]


async def remove(context: Context, what: str, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.own(name)
    removed = sheets.remove(sheet, what)
    return await saved(party, sheet, f"{sheet.name} no longer has {removed}")


async def belongings(context: Context, typed: str) -> list[str]:
    hero = (await Party.of(context)).active
    return containing(typed, sheets.belongings(hero)) if hero else []


async def improve(context: Context, what: str, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.own(name)
    improved = sheet_edits.skill_meant(what, sheet, context.rules)
    rank = sheets.spend_advances(sheet, improved, context.rules)
    return await saved(party, sheet, f"{sheet.name} improved {improved} to {rank}")


async def rename(context: Context, new_name: str, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.own(name)
    old_name, sheet.name = sheet.name, checked_name(new_name)
    party.check_name_is_free(sheet.name, but=sheet)
    return await saved(party, sheet, f"{old_name} is now called {sheet.name}")
