"""Adding, correcting and deleting the roster's units."""

from cogs.common.context import UNDO, Context
from cogs.common.markup import escape
from cogs.common.reply import Reply
from cogs.starguard import rulebooks
from cogs.starguard.records import MAX_UNITS, SavedUnit
from cogs.starguard.roster import SHOW, line_of, notice_for, units_of
from games.errors import Refusal
from games.starguard.practice import usual_special
from games.starguard.roster import Kind, Screen, kind_and_size
from games.starguard.words import is_reserved, words_of
from games.text import checked_name, counted, fold, listed, pick_name

ALL = "all"


async def add(
    context: Context,
    name: str,
    armour: str,
    kind: Kind | None,
    figures: int,
    size: str | None,
    is_screened: bool,
    matrix: str,
) -> Reply:
    name, units, book = checked_name(name), await units_of(context), await rulebooks.rulebook_of(context)
    if len(units) >= MAX_UNITS:
        raise Refusal(f"A roster holds {MAX_UNITS} units at most. ⟦/starguard delete⟧ makes room.")
    if words_of(name) in map(words_of, units) or fold(name) in map(fold, units):
        raise Refusal(
            f"{name} is on the roster already. Choose another name, or correct it with ⟦/starguard set⟧."
        )
    if is_reserved(name) or fold(name) == ALL:
        raise Refusal(f"“{name}” means something else in a line of fire. Choose another name, such as Alpha.")
    is_robot = kind == "robots"
    kind, size = kind_and_size(kind, size, figures, has_special=bool(matrix))
    matrix = matrix or usual_special(size, is_robot)
    unit = SavedUnit(
        owner=context.user.id,
        name=name,
        kind=kind,
        size=size,
        armour=rulebooks.armour_named(book, armour),
        figures=figures,
        is_screened=is_screened,
        special=rulebooks.special_named(book, matrix) if kind == "vehicle" else "",
    )
    await context.records.add(unit)
    return await _changed(context, unit, "added")


async def _changed(context: Context, unit: SavedUnit, verb: str) -> Reply:
    await context.record("roster", f"{context.user.name} {verb} the unit {unit.name}")
    notice = f"\n-# {notice}" if (notice := await notice_for(context, [unit])) else ""
    return Reply(f"{verb.capitalize()}: {line_of(unit)}{notice}", rows=[[SHOW.button("Roster")]])


async def _own(context: Context, typed: str) -> SavedUnit:
    units = await units_of(context)
    unit = units[pick_name(typed, list(units), "unit", "⟦/starguard status⟧ shows the roster.")]
    if unit.owner != context.user.id:
        context.require_gm("change someone else's unit")
    return unit


async def correct(
    context: Context,
    name: str,
    left: int | None,
    carried: int | None,
    screen: Screen | None,
    armour: str,
    matrix: str,
    repair: bool,
    figures: int | None,
) -> Reply:
    unit, book = await _own(context, name), await rulebooks.rulebook_of(context)
    if left is None and carried is None and not (screen or armour or matrix or repair or figures):
        raise Refusal("Say what to correct, such as ⟦left:7⟧ or ⟦screen:up⟧.")
    if figures:
        unit.resize(figures, left)
    unit.correct(left, carried, screen, matrix and rulebooks.special_named(book, matrix))
    if armour:
        unit.armour = rulebooks.armour_named(book, armour)
    if repair:
        unit.repair()
    await context.records.put(unit)
    return await _changed(context, unit, "corrected")


async def delete(context: Context, name: str) -> Reply:
    if fold(name) == ALL:
        units = [u for u in (await units_of(context)).values() if context.is_gm or u.owner == context.user.id]
        if not units:
            raise Refusal("You have no unit on the roster.")
    else:
        units = [await _own(context, name)]
    for unit in units:
        await context.records.delete(unit)
    what = listed([unit.name for unit in units]) if len(units) < 6 else counted(len(units), "unit")
    entry = await context.record("roster", f"{context.user.name} took {what} off the roster")
    return Reply(f"Deleted {escape(what)}.", rows=[[UNDO.button("Undo", entry.id)]])
