"""/status: what is waiting for whom, and the default for a player who is away."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from cogs.common.catalogue import is_offered
from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Button, Stale, in_rows
from cogs.common.markup import bold, escape, fitted, moment
from cogs.common.reply import Card, Reply, Section
from cogs.common.runner import Match
from cogs.conflict import board as conflict_board
from cogs.gm import checks
from db.games import SavedGame
from db.gm_tools import Call, SavedConflict
from games.errors import Refusal

SHOW_GAME = Action("status.game", writes=False)
DEFAULT = Action("status.default")


class Wait(NamedTuple):
    what: str
    is_mine: bool
    who: str
    own_button: Button | None
    # What anyone may do once the deadline has passed, if this is holding others up.
    default: Button | None
    deadline: float


async def _games(context: Context) -> AsyncIterator[Wait]:
    user = context.user.id
    for saved in await context.records.all(SavedGame):
        concerns_nobody = saved.over or (user not in saved.playing and len(saved.playing) < 2)
        if concerns_nobody or not is_offered(saved.game, context.door.games):
            continue
        match = await Match.open(context, saved.id)
        defaults, title = match.defaults(), match.presenter.title
        for player in match.game.waiting_for(match.state):
            seat, move = saved.seats[player], defaults.get(player)
            decision = (saved.id, player, match.turn_of(match.board_of(player)))
            default = DEFAULT.button(f"For {seat.name}: {move.label}", *decision) if move else None
            own = SHOW_GAME.button(f"Show {title}", saved.id, style=PRIMARY)
            yield Wait(f"a move in {title}", player == user, seat.name, own, default, seat.deadline)


async def _checks(context: Context) -> AsyncIterator[Wait]:
    for call in await context.records.all(Call):
        for id, hero in call.heroes.items():
            if not hero.result:
                roll = checks.ROLL.button(f"Roll for {hero.name}", call.id, id)
                what = f"a check of {checks.subject_of(call)}"
                yield Wait(what, hero.player == context.user.id, hero.name, roll, roll, call.deadline)


async def _conflict(context: Context) -> AsyncIterator[Wait]:
    conflict = await context.records.first(SavedConflict)
    if conflict is None or not conflict.standing:
        return
    heroes = await conflict_board.yet_to_act(context, conflict)
    for hero in heroes:
        hold = conflict_board.HOLD.button(
            f"{hero.name} holds their action", conflict.id, conflict.round, hero.id
        )
        yield Wait(
            "a turn in the conflict", hero.owner == context.user.id, hero.name, None, hold, conflict.deadline
        )
    if not heroes:
        foes = conflict_board.FOES.button(
            "Foes attack", conflict.id, conflict.round, len(conflict.foes_acted)
        )
        yield Wait(
            "the foes' attacks", context.is_gm or not context.has_gm, "The GM", foes, foes, conflict.deadline
        )


async def show(context: Context) -> Reply:
    mine, others, buttons = [], [], []
    sources = (_games, _checks, _conflict) if is_offered("check", context.door.games) else (_games,)
    for wait in [wait for source in sources async for wait in source(context)]:
        if wait.is_mine:
            mine.append(f"• {escape(wait.what[:1].upper() + wait.what[1:])}")
            buttons += [wait.own_button] if wait.own_button else []
        elif wait.default:
            when = "anyone may now" if context.now >= wait.deadline else moment(wait.deadline)
            others.append(
                f"• {bold(wait.who)}: {escape(wait.what)}. Default ({when}): {escape(wait.default.label)}"
            )
            buttons += [wait.default] if context.now >= wait.deadline else []
    sections = [Section("Waiting for others", fitted(others, 1_000))]
    card = Card(
        "Waiting for you", fitted(mine, 2_000) or "Nothing.", heading=context.campaign.name, sections=sections
    )
    return Reply(card=card, rows=in_rows(buttons[:25]), private=True)


@SHOW_GAME.handler
async def show_game(context: Context, game_id: int) -> Reply:
    match = await Match.open(context, game_id)
    if context.user.id not in match.saved.seats:
        raise Stale
    return match.posted(match.board_of(context.user.id))


@DEFAULT.handler
async def play_default(context: Context, game_id: int, player: int, turn: int) -> Reply:
    match = await Match.open(context, game_id)
    move = match.defaults().get(player)
    if move is None or turn != match.turn_of(match.board_of(player)):
        raise Stale("That decision has been made. ⟦/status⟧ shows what is waiting now.")
    seat = match.saved.seats[player]
    if context.now < seat.deadline:
        raise Refusal(f"{seat.name} still has time. ⟦/status⟧ says how long.")
    note = Reply(
        escape(f"⏳ {seat.name} is away, so {context.user.name} played their default: {move.label}.")
    )
    return note.then(await match.play(player, move.key))
