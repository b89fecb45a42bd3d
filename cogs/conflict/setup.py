"""Starting, reinforcing and ending a conflict."""

from cogs.common.context import Context
from cogs.common.markup import bold, escape
from cogs.common.party import Party, containing
from cogs.common.reply import Card, Edit, Reply
from cogs.conflict import board
from cogs.session.recap import SCENE
from db.gm_tools import SavedConflict
from db.log import Undoer
from games.errors import Refusal
from games.operation_future.conflict import add_foes
from games.operation_future.foes import BESTIARY, Foe, read_foes
from games.operation_future.sheet import Kind
from games.text import clean, listed, shorten

MAX_HEROES = 20


def _names(foes: list[Foe]) -> str:
    return shorten(listed([foe.name for foe in foes]), 300)


async def start(context: Context, text: str, where: str | None, names: str) -> Reply:
    context.require_gm_if_any("start a conflict")
    if await context.records.first(SavedConflict):
        raise Refusal(
            "A conflict is under way. ⟦/conflict add⟧ brings in foes, and ⟦/conflict end⟧ stops it."
        )
    party, foes = await Party.of(context), read_foes(text)
    named = party.several(names)
    heroes = [sheet for sheet in named if sheet.kind is not Kind.SHIP] or party.several("all")
    if len(heroes) > MAX_HEROES:
        raise Refusal(f"A conflict holds {MAX_HEROES} heroes at most. Name them with the heroes option.")
    in_space = (
        where == "space" if where else any(foe.name in BESTIARY and BESTIARY[foe.name].ship for foe in foes)
    )
    conflict = SavedConflict(
        in_space=in_space, heroes=[hero.id for hero in heroes], deadline=context.deadline
    )
    if in_space:
        conflict.ship = next(
            (sheet.id for sheet in (*named, *party.everyone) if sheet.kind is Kind.SHIP), None
        )
        if conflict.ship is None:
            raise Refusal("The crew needs a starship first: ⟦/sheet create name:Comet kind:ship⟧.")
    add_foes(conflict, foes)
    await context.records.add(conflict)
    await context.record(
        SCENE, f"A {'space battle' if in_space else 'fight'} with {_names(foes)}", undoer=Undoer.NOBODY
    )
    return await board.posted(context, conflict)


async def add(context: Context, text: str) -> Reply:
    context.require_gm_if_any("bring in foes")
    conflict, foes = await board.current(context), read_foes(text)
    add_foes(conflict, foes)
    await context.records.put(conflict)
    entry = await context.record("conflict", f"{_names(foes)} joined the conflict")
    return Reply(f"🔻 {escape(entry.summary)}.")


async def repost(context: Context) -> Reply:
    conflict = await board.current(context)
    reply = await board.posted(context, conflict)
    if conflict.channel_id and conflict.message_id:
        reply.edits = [Edit(conflict.channel_id, conflict.message_id, Reply("⚔️ The conflict goes on below."))]
    return reply


@board.END.handler
async def end(context: Context, id: int = 0) -> Reply:
    conflict = await board.current(context, id or None)
    if conflict.standing:
        context.require_gm_if_any("end a conflict while foes still stand")
    await context.records.delete(conflict)
    await context.record("conflict", f"The conflict ended in round {conflict.round}")
    final = await board.message(context, conflict, over=True)
    if id:
        return final.replacing()
    edits = (
        [Edit(conflict.channel_id, conflict.message_id, final)]
        if conflict.channel_id and conflict.message_id
        else []
    )
    return Reply(
        "⚔️ The conflict is over. `/session scene` opens the next scene, and heals a rank.", edits=edits
    )


async def bestiary(context: Context) -> Reply:
    lines = [
        f"{'🚀' if beast.ship else '🔻'} {bold(name)} `{Foe(**beast.model_dump()).line}` {beast.about}"
        for name, beast in BESTIARY.items()
    ]
    footer = "House rules: tn hits it, avoid escapes its attack, and ranks is the Damage that stops it."
    return Reply(card=Card("Bestiary", "\n".join(lines), footer=footer), private=True)


async def foe_names(context: Context, typed: str) -> list[str]:
    name = typed.rpartition(",")[2].lstrip(" 0123456789")
    head = typed[: len(typed) - len(name)]
    return [clean(typed), *(head + found for found in containing(name, BESTIARY))]


async def present_foes(context: Context, typed: str) -> list[str]:
    conflict = await context.records.first(SavedConflict)
    return list(containing(typed, [foe.name for foe in conflict.foes])) if conflict else []
