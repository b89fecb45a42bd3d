"""A conflict's one status message, which every action keeps current."""

from collections.abc import AsyncIterator

from cogs.common.context import Context
from cogs.common.controls import DANGER, PRIMARY, Action, Button, Option, Row, Stale
from cogs.common.declaration import Wait
from cogs.common.markup import bold, escape, fitted, meter
from cogs.common.reply import Card, Colour, Reply, Section
from cogs.common.standing import Standing, as_message_of
from cogs.operation_future.hero.hits import own_answers
from cogs.operation_future.party.fights import SavedConflict, SavedFight, open_fight
from cogs.operation_future.party.records import SavedSheet
from cogs.operation_future.party.wording import condition
from games.errors import Refusal
from games.operation_future.combat.fight import Phase
from games.operation_future.combat.foes import Foe

ATTACK = Action("conflict.attack")
HOLD = Action("conflict.hold")
FOES = Action("conflict.foes")
END = Action("conflict.end")
SHOW = Action("conflict.show")
BOARD = Standing("conflict")

LONGEST_METER = 12


async def current(context: Context, id: int | None = None) -> SavedFight:
    """The conflict under way, which must be the one with this id if a control names one."""
    fight = await open_fight(context)
    if id is not None and (fight is None or fight.conflict.id != id):
        raise Stale("That conflict is over.")
    if fight is None:
        raise Refusal("There is no conflict here. A GM starts one with ⟦/conflict start foes:3 raiders⟧.")
    return fight


def _title(fight: SavedFight, is_over: bool) -> str:
    if fight.phase is Phase.WON:
        return "Every foe is down"
    if fight.phase is Phase.LOST:
        return "The starship is crippled" if fight.standing else "Every hero is down"
    if is_over:
        return "The conflict is over"
    turn = "heroes act, in any order" if fight.phase is Phase.HEROES else "the foes act"
    return f"Round {fight.conflict.round}: {turn}"


def _hero_line(fight: SavedFight, hero: SavedSheet) -> str:
    icon = "✔️" if hero.id in fight.standing else "✖️"
    if hero.id in fight.yet_to_act:
        icon = "▶️"
    return f"{icon} {bold(hero.name)} {condition(hero, fight.rules)}"


def _foe_line(foe: Foe, has_acted: bool) -> str:
    icon = "✔️" if has_acted else "🔻"
    ranks = meter(foe.left, foe.ranks) if foe.ranks <= LONGEST_METER else f"{foe.left}/{foe.ranks}"
    return f"{icon} {bold(foe.name)} {ranks} TN {foe.tn}"


def message(fight: SavedFight, is_over: bool = False) -> Reply:
    conflict, ship = fight.conflict, fight.ship
    ours = [f"🚀 {bold(ship.name)} {condition(ship, fight.rules)}"] if ship else []
    ours += [_hero_line(fight, hero) for hero in fight.heroes.values()]
    theirs = [_foe_line(foe, index in conflict.foes_acted) for index, foe in conflict.standing.items()]
    theirs += [f"~~{escape(foe.name)}~~" for foe in conflict.foes if not foe.left]
    sections = [Section("Heroes", fitted(ours, 1_000)), Section("Foes", fitted(theirs, 1_000))]
    card = Card(
        f"⚔️ {_title(fight, is_over)}", colour=Colour.QUIET if is_over else Colour.BAD, sections=sections
    )
    return Reply(card=card, rows=[] if is_over else _controls(fight))


def _foes_button(conflict: SavedConflict, label: str) -> Button:
    """It names the round and how far the foes have got, so a second press is stale."""
    return FOES.button(label, conflict.id, conflict.round, len(conflict.foes_acted))


def show_button(conflict: SavedConflict) -> Button:
    return SHOW.button("Show the conflict", conflict.id, style=PRIMARY)


def _controls(fight: SavedFight) -> list[Row]:
    conflict = fight.conflict
    end = END.button("End the conflict", conflict.id)
    if fight.phase is Phase.HEROES:
        foes = [Option(foe.name, str(index), f"TN {foe.tn}") for index, foe in conflict.standing.items()]
        hold = HOLD.button("Hold my action", conflict.id, conflict.round, 0)
        skip = _foes_button(conflict, "Skip to the foes")
        return [ATTACK.menu("Attack…", foes, conflict.id, conflict.round), [hold, skip, end]]
    if fight.phase is Phase.FOES:
        attack = _foes_button(conflict, "Foes attack")._replace(style=DANGER)
        targets = [] if fight.ship else [Option(fight.heroes[id].name, str(id)) for id in fight.standing]
        attacker = conflict.foes[conflict.next_foe or 0].name
        return [FOES.menu(f"{attacker} attacks…", targets, *attack.target.arguments, "aimed"), [attack, end]]
    return [[end]]


def posted(fight: SavedFight) -> Reply:
    return as_message_of(fight.conflict, BOARD, message(fight))


@BOARD.drawn_by
async def _draw(context: Context, id: int) -> Reply | None:
    fight = await open_fight(context)
    return posted(fight) if fight and fight.conflict.id == id else None


async def keep_current(context: Context, reply: Reply) -> None:
    if context.records.kinds_written.isdisjoint((SavedSheet.KIND, SavedConflict.KIND)):
        return
    fight = await open_fight(context)
    if fight and not (reply.in_place and context.user.message_id == fight.conflict.message_id):
        reply.last.edits += fight.conflict.edits_to(posted(fight))


def gms_of(context: Context, conflict: SavedConflict) -> list[int]:
    """Who plays the foes. Where the GMs are a role, or there are none, that is whoever started it."""
    named = context.campaign.gm_users
    is_still_gm = conflict.owner in named or context.campaign.gm_roles or not named
    return [conflict.owner] if conflict.owner and is_still_gm else named


async def waits(context: Context) -> AsyncIterator[Wait]:
    fight, user = await open_fight(context), context.user.id
    if fight is None:
        return
    conflict, channel, has_button = fight.conflict, fight.conflict.channel_id, False
    for sheet in fight.sheets:
        spenders = fight.heroes.values() if sheet is fight.ship else [sheet]
        if any(hero.owner == user and hero.hero_points for hero in spenders):
            for hit in reversed(sheet.open_hits):
                yield Wait(
                    f"a hit of {hit.damage} Damage on {sheet.name}", True, sheet.name, own_answers(sheet, hit)
                )
    for hero in (fight.heroes[id] for id in fight.yet_to_act):
        hold = HOLD.button(f"{hero.name} holds their action", conflict.id, conflict.round, hero.id)
        is_mine = hero.owner == user
        own = [show_button(conflict)] if is_mine and not has_button else []
        has_button |= is_mine
        yield Wait(
            "a turn in the conflict", is_mine, hero.name, own, hold, conflict.deadline, [hero.owner], channel
        )
    if fight.phase is Phase.FOES:
        attack, is_mine = _foes_button(conflict, "Foes attack"), context.is_gm or not context.has_gm
        yield Wait(
            "the foes' attacks",
            is_mine,
            "The GM",
            [attack],
            attack,
            conflict.deadline,
            gms_of(context, conflict),
            channel,
        )
