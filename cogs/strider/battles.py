"""Starting, finding and leaving a battle by command."""

from dataclasses import replace
from typing import NamedTuple

from cogs.common.context import Context, Offer
from cogs.common.controls import DANGER, PRIMARY, Action, Stale
from cogs.common.reply import Reply
from cogs.common.runner import Match, last_finished
from cogs.strider import board, crews
from cogs.strider.presenter import PRESENTER, STATUS, WHOLE_TABLE, own_battles, require_free
from db.games import SHARED, Board, Seat, games_of
from db.log import Undoer
from games.errors import Refusal
from games.panzer_strider import grid, movement, moves, setup
from games.panzer_strider.content import READY_MADE
from games.panzer_strider.game import CONCEDE, PANZER_STRIDER
from games.panzer_strider.state import COMPUTER, Battle
from games.text import containing
from games.turns import Referee

START = Action("strider.start")
LEAVE = Action("strider.leave")


class Rival(NamedTuple):
    id: int
    name: str


@START.handler
async def start(context: Context) -> Reply:
    return await challenge(context, None, "", "")


async def challenge(context: Context, rival: Rival | None, crew_name: str, against: str) -> Reply:
    user = context.user
    if rival and (rival.id == user.id or user.in_private):
        raise Refusal(
            "Challenge someone else, in a server that has the bot. ⟦/strider start⟧ fights the computer."
        )
    if rival and against:
        raise Refusal("A player picks their own crew, so leave out ⟦against⟧.")
    await require_free(context)
    crew = await crews.ready_named(context, crew_name or next(iter(READY_MADE)))
    battle = setup.challenge(user.id, crew, rival.id if rival else COMPUTER)
    battle.sides[0].name = user.name
    referee = Referee(battle, context.dice)
    if not rival:
        usual = next(name for name in READY_MADE if name != crew.faction)
        setup.accept(battle, await crews.ready_named(context, against or usual))
        PANZER_STRIDER.let_computer_play(referee)
    match = await Match.begin(context, PRESENTER, battle, open=False)
    match.seat_caller()
    match.saved.owner, match.saved.boards[SHARED] = user.id, Board()
    if rival:
        battle.sides[1].name = rival.name
        match.saved.seats[rival.id] = Seat(name=rival.name, deadline=context.deadline)
        await PRESENTER.after_load(match)
    await context.record("game", f"{user.name} began a battle of Panzer Strider", undoer=Undoer.NOBODY)
    return await match.publish(referee.events, SHARED)


@crews.TRY_OUT.handler
async def try_out(context: Context, crew_id: int) -> Reply:
    return await challenge(context, None, (await crews.own(context, crew_id)).name, "")


async def _own(context: Context) -> Match[Battle]:
    if found := await own_battles(context):
        return found[0]
    raise Offer("You have no battle under way here.", [START.button("Fight the computer", style=PRIMARY)])


@STATUS.handler
async def status(context: Context) -> Reply:
    running = [saved for saved in await games_of(context.records, PANZER_STRIDER.name) if not saved.over]
    if running and all(context.user.id not in saved.playing for saved in running):
        onlooker = (await Match.open(context, running[0].id)).message(SHARED)
        return replace(
            onlooker, text="You have no battle of your own. This is the latest.", rows=[]
        ).privately()
    if not running and (last := await last_finished(context, PANZER_STRIDER.name)):
        return last.shown_again(START.button("Fight the computer", style=PRIMARY))
    return (await _own(context)).reposted(SHARED)


@WHOLE_TABLE.handler
async def whole_table(context: Context, game_id: int) -> Reply:
    match = await Match.open(context, game_id, of=PANZER_STRIDER)
    battle = match.state
    if battle.phase == "challenge" or battle.ending == "declined":
        raise Stale
    # The board is edited where it is, which is now above this.
    back = (
        [STATUS.button("Back to the battle", style=PRIMARY)] if context.user.id in match.saved.playing else []
    )
    return Reply(card=board.whole_table(battle), rows=[back], private=True)


async def move_to(context: Context, square: str) -> Reply:
    match = await _own(replace(context, user=replace(context.user, fields={moves.SQUARE: square})))
    if not match.move_of(context.user.id, moves.GO):
        raise Offer("It isn't your go to move a unit.", [STATUS.button("Show the battle", style=PRIMARY)])
    return await match.play(context.user.id, moves.GO)


async def squares(context: Context, typed: str) -> list[str]:
    found = await own_battles(context)
    places: list[grid.Square] = []
    if found and found[0].move_of(context.user.id, moves.GO):
        battle = found[0].state
        unit = None if battle.chosen is None else battle.units[battle.chosen]
        places = movement.reach(battle, unit) if unit else setup.cloud_places(battle)
    # Enter may take the first suggestion, so it is what was typed.
    return [typed.strip().upper(), *containing(typed, map(grid.name_of, places))]


async def confirm_leave(context: Context) -> Reply:
    match = await _own(context)
    verb = "Call off" if match.state.phase == "challenge" else "Concede"
    button = LEAVE.button(verb, match.saved.id, style=DANGER)
    what = "the challenge" if match.state.phase == "challenge" else "the battle"
    return Reply(f"{verb} {what}?", rows=[[button]], private=True)


@LEAVE.handler
async def leave(context: Context, game_id: int) -> Reply:
    for match in await own_battles(context):
        if match.saved.id == game_id:
            return Reply("You are out of it.").replacing().then(await match.play(context.user.id, CONCEDE))
    raise Stale("That battle is already over.")
