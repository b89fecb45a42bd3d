"""The roster and its turns."""

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Row, Stale, pager
from cogs.common.markup import bold, escape, fitted, pages, prose
from cogs.common.party import containing
from cogs.common.reply import Card, Reply
from cogs.starguard import rulebooks
from db.starguard import MAX_UNITS, SavedUnit, Skirmish
from games.errors import Refusal
from games.starguard.practice import NOTICE, USUAL_SPECIALS, is_practice
from games.starguard.roster import Kind, Unit
from games.starguard.words import is_reserved, words_of
from games.text import checked_name, counted, fold, listed, pick_name

SHOW = Action("starguard.roster", writes=False)
PAGE = Action("starguard.page", writes=False)
TURN = Action("starguard.turn")

ALL = "all"
_ICONS = {"squad": "🪖", "robots": "🤖", "vehicle": "🚙"}


async def units_of(context: Context) -> dict[str, SavedUnit]:
    return {unit.name: unit for unit in await context.records.all(SavedUnit)}


async def names(context: Context, typed: str) -> list[str]:
    return containing(typed, await units_of(context))


async def _skirmish(context: Context) -> Skirmish:
    return await context.records.first(Skirmish) or Skirmish()


def line_of(unit: Unit) -> str:
    if not unit.left:
        return f"☠️ {bold(unit.name)} · {'destroyed' if unit.kind == 'vehicle' else 'wiped out'}"
    facts = [escape(unit.special) if unit.kind == "vehicle" else f"{unit.left} of {unit.figures} left"]
    facts += [unit.size] * (unit.size != "man") + [f"armor {unit.armour}"]
    facts += [f"{counted(unit.carried, 'penetration')} carried"] * bool(unit.carried)
    facts += ["screen flared"] if unit.is_flared else ["screen up"] * unit.is_screened
    damage = [f"💥 {escape(result)}" + f" ×{times}" * (times > 1) for result, times in unit.damage.items()]
    return fitted([" · ".join([f"{_ICONS[unit.kind]} {bold(unit.name)}", *facts]), *damage], 1_000)


@SHOW.handler
async def show(context: Context) -> Reply:
    return await _page(context, 0)


async def _page(context: Context, page: int) -> Reply:
    units, skirmish = list((await units_of(context)).values()), await _skirmish(context)
    book = pages(map(line_of, units))
    page = max(0, min(page, len(book) - 1))
    text = book[page] or prose(
        "The roster is empty. ⟦/starguard add Alpha armor:C figures:10⟧ enters a squad, and then "
        "⟦/starguard fire 6 laser rifles at 10 Alpha⟧ keeps its casualties."
    )
    footer = await _notice(context, units)
    turn = TURN.button("New turn", skirmish.turns_ever, style=PRIMARY)
    rows: list[Row] = [[turn] * bool(units), *pager(PAGE, page, len(book))]
    return Reply(card=Card(f"Turn {skirmish.turn}", text, heading="Starguard", footer=footer), rows=rows)


async def _notice(context: Context, units: list[SavedUnit]) -> str:
    ours = [each.name for each in (await rulebooks.rulebook_of(context)).specials if is_practice(each)]
    return NOTICE * any(unit.special in ours for unit in units)


@PAGE.handler
async def turn_page(context: Context, page: int) -> Reply:
    return (await _page(context, page)).replacing()


async def _begin_turn(context: Context, is_first: bool) -> Reply:
    units, skirmish = list((await units_of(context)).values()), await _skirmish(context)
    if units and all(unit.owner != context.user.id for unit in units):
        context.require_gm_if_any("move the battle on without a unit in it")
    restored = [unit.name for unit in units if unit.is_flared and unit.left]
    for unit in units:
        unit.is_flared = False
        if is_first:
            unit.restore()
        await context.records.put(unit)
    skirmish.turn, skirmish.turns_ever = 1 if is_first else skirmish.turn + 1, skirmish.turns_ever + 1
    await (context.records.put if skirmish.id else context.records.add)(skirmish)
    what = "a new Starguard battle" if is_first else f"Starguard turn {skirmish.turn}"
    await context.record("roster", f"{context.user.name} began {what}")
    reply = await show(context)
    if is_first and units:
        reply.text = "Every unit is at full strength. `/undo` takes that back."
    elif restored:
        reply.text = f"Screens are up again: {fitted([*map(escape, restored)], 1_500, ', ')}."
    return reply


async def start(context: Context) -> Reply:
    return await _begin_turn(context, is_first=True)


async def new_turn(context: Context) -> Reply:
    return await _begin_turn(context, is_first=False)


@TURN.handler
async def press_new_turn(context: Context, turns_ever: int) -> Reply:
    if turns_ever != (skirmish := await _skirmish(context)).turns_ever:
        raise Stale(f"It is already turn {skirmish.turn}. ⟦/starguard status⟧ shows the roster as it stands.")
    return (await new_turn(context)).replacing()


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
    if is_reserved(name) or words_of(name) in map(words_of, (ALL, *(each.name for each in book.weapons))):
        raise Refusal(f"“{name}” means something else in a line of fire. Choose another name, such as Alpha.")
    is_large = size not in (None, "man")
    if kind == "robots" and is_large:
        kind, matrix = "vehicle", matrix or "Large robot"
    kind = kind or ("vehicle" if matrix or is_large else "squad")
    if (kind == "vehicle" and figures > 1) or (kind != "vehicle" and matrix):
        raise Refusal("Only a vehicle has a ⟦matrix⟧, and it has no ⟦figures⟧. Add vehicles one at a time.")
    size = size or ("medium" if kind == "vehicle" else "man")
    special = (
        rulebooks.special_named(book, matrix or USUAL_SPECIALS.get(size, "Tank")) if kind == "vehicle" else ""
    )
    unit = SavedUnit(
        owner=context.user.id,
        name=name,
        kind=kind,
        size=size,
        armour=rulebooks.armour_named(book, armour),
        figures=figures,
        is_screened=is_screened,
        special=special,
    )
    await context.records.add(unit)
    return await _changed(context, unit, "added")


async def _changed(context: Context, unit: SavedUnit, verb: str) -> Reply:
    await context.record("roster", f"{context.user.name} {verb} the unit {unit.name}")
    notice = f"\n-# {notice}" if (notice := await _notice(context, [unit])) else ""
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
    screen: str | None,
    armour: str,
    matrix: str,
    repair: bool,
) -> Reply:
    unit, book = await _own(context, name), await rulebooks.rulebook_of(context)
    if left is None and carried is None and not (screen or armour or matrix or repair):
        raise Refusal("Say what to correct, such as ⟦left:7⟧ or ⟦screen:up⟧.")
    if (carried and unit.kind != "robots") or (unit.kind != "vehicle" and (matrix or repair)):
        raise Refusal("⟦carried⟧ is only for robots, and ⟦matrix⟧ and ⟦repair⟧ only for a vehicle.")
    if unit.kind == "vehicle" and (left or 0) > 1:
        raise Refusal("A vehicle's ⟦left⟧ is 1, or 0 if it is destroyed.")
    if left is not None:
        unit.figures = max(unit.figures, left)
        unit.lost = unit.figures - left
    if screen:
        unit.is_screened, unit.is_flared = screen != "none", screen == "flared"
    unit.carried = unit.carried if carried is None else carried
    unit.armour = rulebooks.armour_named(book, armour) if armour else unit.armour
    unit.special = rulebooks.special_named(book, matrix) if matrix else unit.special
    unit.damage = {} if repair else unit.damage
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
    await context.record("roster", f"{context.user.name} took {what} off the roster")
    return Reply(f"Deleted {escape(what)}. `/undo` takes that back.")
