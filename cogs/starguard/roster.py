"""The roster and its turns."""

from cogs.common.context import UNDO, Context, Offer
from cogs.common.controls import DANGER, PRIMARY, Action, Row, Stale, pager
from cogs.common.markup import bold, escape, fitted, pages, prose
from cogs.common.reply import Card, Reply
from cogs.starguard import rulebooks
from cogs.starguard.records import SavedUnit, Skirmish
from games.starguard.practice import NOTICE, is_practice
from games.starguard.roster import Unit
from games.text import containing, counted

SHOW = Action("starguard.roster", writes=False)
PAGE = Action("starguard.page", writes=False)
RESTART = Action("starguard.restart")
TURN = Action("starguard.turn")

_ICONS = {"squad": "🪖", "robots": "🤖", "vehicle": "🚙", "structure": "🏢"}


async def units_of(context: Context) -> dict[str, SavedUnit]:
    return {unit.name: unit for unit in await context.records.all(SavedUnit)}


async def names(context: Context, typed: str) -> list[str]:
    return containing(typed, await units_of(context))


async def _skirmish(context: Context) -> Skirmish:
    return await context.records.first(Skirmish) or Skirmish()


def line_of(unit: Unit) -> str:
    if not unit.left:
        return f"☠️ {bold(unit.name)} · {'wiped out' if unit.kind == 'squad' else 'destroyed'}"
    states = {"vehicle": escape(unit.special), "structure": counted(unit.points, "damage point")}
    facts = [states.get(unit.kind, f"{unit.left} of {unit.figures} left")]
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
    footer = await notice_for(context, units)
    turn = TURN.button("New turn", skirmish.turns_ever, style=PRIMARY)
    rows: list[Row] = [[turn] * bool(units), *pager(PAGE, page, len(book))]
    return Reply(card=Card(f"Turn {skirmish.turn}", text, heading="Starguard", footer=footer), rows=rows)


async def notice_for(context: Context, units: list[SavedUnit]) -> str:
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
        unit.begin_turn()
        if is_first:
            unit.restore()
        await context.records.put(unit)
    skirmish.turn, skirmish.turns_ever = 1 if is_first else skirmish.turn + 1, skirmish.turns_ever + 1
    await context.records.save(skirmish)
    what = "a new Starguard battle" if is_first else f"Starguard turn {skirmish.turn}"
    entry = await context.record("roster", f"{context.user.name} began {what}")
    reply = await show(context)
    if is_first and units:
        reply.text = "Every unit is at full strength."
        reply.rows = [*reply.rows, [UNDO.button("Undo the new battle", entry.id)]]
    elif restored:
        reply.text = f"Screens are up again: {fitted([*map(escape, restored)], 1_500, ', ')}."
    return reply


async def start(context: Context) -> Reply:
    if any(unit.is_marked for unit in (await units_of(context)).values()):
        button = RESTART.button("Start a new battle", (await _skirmish(context)).turns_ever, style=DANGER)
        raise Offer("A battle is under way. A new one wipes every unit's casualties and damage.", [button])
    return await _begin_turn(context, is_first=True)


@RESTART.handler
async def restart(context: Context, turns_ever: int) -> Reply:
    await _require_turn(context, turns_ever)
    return await _begin_turn(context, is_first=True)


async def _require_turn(context: Context, turns_ever: int) -> None:
    if turns_ever != (skirmish := await _skirmish(context)).turns_ever:
        raise Stale(f"It is already turn {skirmish.turn}. ⟦/starguard status⟧ shows the roster as it stands.")


async def new_turn(context: Context) -> Reply:
    return await _begin_turn(context, is_first=False)


@TURN.handler
async def press_new_turn(context: Context, turns_ever: int) -> Reply:
    await _require_turn(context, turns_ever)
    return (await new_turn(context)).replacing()
