"""Starting, reinforcing and ending a conflict."""

import re

from cogs.common.context import Context
from cogs.common.markup import bold, escape
from cogs.common.reply import Card, Edit, Reply
from cogs.common.runner import running_match
from cogs.core.codex.codex import Codex
from cogs.operation_future.conflict import board
from cogs.operation_future.party.fights import SavedConflict, open_fight
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import rules_of
from db.log import Undoer
from games.adventure.game import ADVENTURE
from games.errors import Refusal
from games.operation_future.combat.conflict import add_foes, foe_from
from games.operation_future.combat.fight_facts import AlliesArrived, FightBegan, FoesArrived
from games.operation_future.combat.foes import BESTIARY, Foe, foe_in_notes, read_foes
from games.operation_future.sheets.sheet import Kind
from games.text import clean, containing, fold

MAX_HEROES = 20


def _sheets_as_foes(party: Party) -> list[Foe]:
    sheets = [sheet for sheet in party.playable if sheet.kind is not Kind.HERO and sheet is not party.ship]
    return [foe_from(sheet, sheet.id, rules_of(party.context)) for sheet in sheets]


async def _known_foes(party: Party) -> list[Foe]:
    """Sheets, and then people in the codex who have none."""
    foes, codex = _sheets_as_foes(party), await Codex.of(party.context)
    secrets, taken = await codex.secrets(), {fold(sheet.name) for sheet in party.visible}
    people = [page for page in codex.visible if page.kind == "person" and fold(page.name) not in taken]
    return [*foes, *(foe_in_notes(page.name, secrets.get(page.id, "")) for page in people)]


async def _read(party: Party, text: str) -> list[Foe]:
    foes = read_foes(text, await _known_foes(party))
    if down := [foe.name for foe in foes if not foe.left]:
        raise Refusal(f"{down[0]} is out of the scene. ⟦/hero heal⟧ brings them back.")
    return foes


def _is_starship(party: Party, foe: Foe) -> bool:
    if foe.sheet:
        return party.by_id(foe.sheet).kind is Kind.SHIP
    return foe.name in BESTIARY and BESTIARY[foe.name].ship


def _check_sides(foes: list[Foe], fighting: list[int]) -> None:
    for place, foe in enumerate(foes):
        if foe.sheet and foe.sheet in (*fighting, *(other.sheet for other in foes[:place])):
            raise Refusal(f"{foe.name} can be in a conflict only once, and on one side.")


async def start(context: Context, text: str, where: str | None, names: str) -> Reply:
    context.require_gm_if_any("start a conflict")
    closing_edits = await close_if_decided(context)
    if await context.records.first(SavedConflict):
        raise Refusal(
            "A conflict is under way. ⟦/conflict add⟧ brings in foes, and ⟦/conflict end⟧ stops it."
        )
    if (episode := await running_match(context, ADVENTURE)) and episode.state.battle:
        raise Refusal("The crew is in the middle of the episode's fight. Finish it, or ⟦/adventure skip⟧ it.")
    party = await Party.of(context)
    named, foes = party.several(names), await _read(party, text)
    heroes = [sheet for sheet in named if sheet.kind is not Kind.SHIP] or party.several("all")
    if len(heroes) > MAX_HEROES:
        raise Refusal(f"A conflict holds {MAX_HEROES} heroes at most. Name them with the heroes option.")
    _check_sides(foes, [sheet.id for sheet in (*named, *heroes)])
    are_starships = any(_is_starship(party, foe) for foe in foes)
    in_space = where == "space" if where else are_starships
    conflict = SavedConflict(
        owner=context.user.id,
        in_space=in_space,
        heroes=[hero.id for hero in heroes],
        deadline=context.deadline,
    )
    if in_space:
        conflict.ship = next(
            (sheet.id for sheet in (*named, *party.everyone) if sheet.kind is Kind.SHIP), None
        )
        if conflict.ship is None:
            raise Refusal(
                "That is a fight in space, so the crew needs a starship first: "
                "⟦/sheet create name:Comet kind:ship⟧. ⟦/conflict bestiary⟧ lists other foes."
            )
    add_foes(conflict, foes)
    await context.records.add(conflict)
    fight = await board.current(context)
    for sheet in fight.sheets:  # It is too late now to dodge a hit from before.
        sheet.close_hits()
    await fight.save(context)
    await context.tell(FightBegan(foes=[foe.name for foe in foes], in_space=in_space), undoer=Undoer.NOBODY)
    reply = board.posted(fight)
    reply.edits = closing_edits
    return reply


async def close_if_decided(context: Context) -> list[Edit]:
    """End a fight that is won or lost, before the story moves on. Returns the edit to its board."""
    fight = await open_fight(context)
    if fight is None or fight.ending().how == "called off":
        return []
    await context.records.delete(fight.conflict)
    await context.tell(fight.ending())
    return fight.conflict.edits_to(board.message(fight, is_over=True))


async def add(context: Context, text: str) -> Reply:
    context.require_gm_if_any("bring in foes")
    fight, foes = await board.current(context), await _read(await Party.of(context), text)
    _check_sides(foes, [*fight.conflict.heroes, fight.conflict.ship or 0, *fight.foe_sheets])
    add_foes(fight.conflict, foes)
    await fight.save(context)
    entry = await context.tell(FoesArrived(foes=[foe.name for foe in foes]))
    return Reply(f"🔻 {escape(entry.summary)}.")


async def add_allies(context: Context, names: str) -> Reply:
    context.require_gm_if_any("bring in allies")
    fight, party = await board.current(context), await Party.of(context)
    allies = [sheet for sheet in party.several(names) if sheet.id not in fight.heroes]
    if not allies or any(sheet.kind is Kind.SHIP or sheet.id in fight.foe_sheets for sheet in allies):
        raise Refusal("Name heroes, companions or NPCs who aren't in the conflict yet.")
    for sheet in allies:
        fight.join(sheet)
    await fight.save(context)
    entry = await context.tell(AlliesArrived(allies=[sheet.name for sheet in allies]))
    return Reply(f"🤝 {escape(entry.summary)}.")


@board.SHOW.handler
async def repost(context: Context, id: int = 0) -> Reply:
    fight = await board.current(context, id or None)
    reply = board.posted(fight)
    reply.edits = fight.conflict.edits_to(Reply("⚔️ The conflict goes on below."))
    return reply


@board.END.handler
async def end(context: Context, id: int = 0) -> Reply:
    fight = await board.current(context, id or None)
    ending = fight.ending()
    if ending.how != "won":
        context.require_gm_if_any("end a conflict while foes still stand")
    await context.records.delete(fight.conflict)
    await context.tell(ending)
    final = board.message(fight, is_over=True)
    if id:
        return final.replacing()
    text = "⚔️ The conflict is over. `/session scene` opens the next scene, and heals a rank."
    return Reply(text, edits=fight.conflict.edits_to(final))


async def bestiary(context: Context) -> Reply:
    lines = []
    for name, beast in BESTIARY.items():
        icon = "🚀" if beast.ship else "🔻"
        lines.append(f"{icon} {bold(name)} `{Foe(**beast.model_dump()).line}` {beast.about}")
    footer = "House rules: tn hits it, avoid escapes its attack, and ranks is the Damage that stops it."
    return Reply(card=Card("Bestiary", "\n".join(lines), footer=footer), private=True)


async def foe_names(context: Context, typed: str) -> list[str]:
    name = re.split(",| and ", typed)[-1].lstrip(" 0123456789")
    known = [*(foe.name for foe in await _known_foes(await Party.of(context))), *BESTIARY]
    head = typed[: len(typed) - len(name)]
    return [clean(typed), *(head + found for found in containing(name, known))]


async def present_foes(context: Context, typed: str) -> list[str]:
    conflict = await context.records.first(SavedConflict)
    return list(containing(typed, [foe.name for foe in conflict.foes])) if conflict else []
