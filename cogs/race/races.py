"""Starting and leaving a race by command."""

from cogs.common.context import Context, Offer
from cogs.common.controls import PRIMARY, Action
from cogs.common.reply import Reply
from cogs.common.runner import Match, last_finished, running_match
from cogs.race.board import PRESENTER
from db.games import SHARED, Board
from db.log import Undoer
from games.errors import Refusal
from games.galactic_race.game import LEAVE, RACE
from games.galactic_race.lobby import USUAL_SEATS, open_lobby
from games.galactic_race.moves import JOIN
from games.galactic_race.state import Race

START = Action("race.start", follows_channel=True)
ABANDON = Action("race.leave")
BOARD = Action("race.board", writes=False)


async def _running(context: Context) -> Match[Race]:
    if match := await running_match(context, RACE):
        return match
    raise Offer("No race is under way here.", [START.button("Open a lobby", style=PRIMARY)])


@START.handler
async def start(context: Context, seats: int = USUAL_SEATS) -> Reply:
    if await running_match(context, RACE):
        raise Offer("This campaign already has a race under way.", [BOARD.button("Show it", style=PRIMARY)])
    match = await Match.begin(context, PRESENTER, open_lobby(seats))
    match.saved.boards[SHARED] = Board()
    match.seat_caller()
    await context.record("game", f"{context.user.name} opened a galactic race", undoer=Undoer.NOBODY)
    return await match.play(context.user.id, JOIN)


async def _last_result(context: Context) -> Reply | None:
    last = None if await running_match(context, RACE) else await last_finished(context, RACE.name)
    return last.shown_again(START.button("Race again", style=PRIMARY)) if last else None


async def status(context: Context) -> Reply:
    if result := await _last_result(context):
        return result
    match = await _running(context)
    return match.message(context.user.id if context.user.id in match.saved.seats else SHARED).privately()


@BOARD.handler
async def show_board(context: Context) -> Reply:
    return await _last_result(context) or (await _running(context)).reposted(SHARED)


@ABANDON.handler
async def leave(context: Context, confirmed_race: int = 0) -> Reply:
    match = await _running(context)
    is_last = match.saved.playing == [context.user.id] and match.state.phase != "lobby"
    if is_last and confirmed_race != match.saved.id:
        raise Offer(
            "You are the last human flying, so the computer would finish the race at once.",
            [ABANDON.button("Leave anyway", match.saved.id)],
        )
    if context.user.id not in match.saved.playing:
        raise Refusal("You aren't flying in this race.")
    is_lobby = match.state.phase == "lobby"
    reply = await match.play(context.user.id, LEAVE)
    reply.text = "You have left the lobby." if is_lobby and reply.private else reply.text
    return reply


async def hand_over(context: Context) -> Reply:
    match = await _running(context)
    for player in match.defaults():
        if context.now >= match.saved.seats[player].deadline or context.is_gm:
            return await match.play(player, LEAVE)
    raise Refusal("Nobody's time is up. ⟦/status⟧ says when it will be, and a GM needn't wait.")
