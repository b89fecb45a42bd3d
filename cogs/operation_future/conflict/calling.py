"""Telling people that it is their turn in a conflict. The board's edit notifies nobody."""

from cogs.common.context import Context
from cogs.common.letters import send_later
from cogs.common.markup import mention
from cogs.common.reply import Reply
from cogs.operation_future.conflict import board
from cogs.operation_future.party.fights import SavedConflict, open_fight
from cogs.operation_future.party.records import SavedSheet
from db.records import Record
from games.operation_future.combat.fight import Phase


class TurnCalled(Record):
    """The last one, under id 0. It is apart from the conflict so that an undo calls nobody twice."""

    KIND = "turn called"
    TRAVELS = IS_NUMBERED = False
    IS_HOT = True

    # The conflict's id, its round, and whether the foes were to act.
    turn: tuple[int, int, bool]


async def call_whoever_is_next(context: Context, reply: Reply) -> None:
    if context.records.kinds_written.isdisjoint((SavedSheet.KIND, SavedConflict.KIND)):
        return
    fight = await open_fight(context)
    if fight is None or fight.phase in (Phase.WON, Phase.LOST):
        return
    conflict, last = fight.conflict, await context.records.get(TurnCalled, 0)
    turn = (conflict.id, conflict.round, fight.phase is Phase.FOES)
    if last and turn <= last.turn:
        return
    await context.records.put(TurnCalled(turn=turn))
    if fight.phase is Phase.FOES:
        players, news = board.gms_of(context, conflict), "the foes are to act"
    else:
        players, news = [fight.heroes[id].owner for id in fight.yet_to_act], "the heroes act"
    if not (others := [player for player in dict.fromkeys(players) if player and player != context.user.id]):
        return
    text = f"⚔️ Round {conflict.round}: {news}. {' '.join(map(mention, others))}"
    call = Reply(text, pings=others)
    if reply.source != board.BOARD.source(conflict.id):  # By now the board may be far up the channel.
        call.rows = [[board.show_button(conflict)]]
    if conflict.channel_id in (None, context.user.channel_id):
        reply.then(call)
    else:
        send_later(context, call, context.now, conflict.channel_id)
