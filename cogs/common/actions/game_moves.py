"""A press on a turn-based game's board: checking that it is a legal move of the presser's, and making it."""

from functools import partial

from cogs.common.actions.listening import act_on_words
from cogs.common.actions.request import Request
from cogs.common.context import Context
from cogs.common.controls import Field, Option, Stale
from cogs.common.declaration import Hearing
from cogs.common.reply import Reply
from cogs.common.runner import PLAY, Match
from db.games import SHARED
from games.errors import Refusal
from games.text import listed
from games.turns import Question, S


@PLAY.handler_in_steps
async def play(request: Request, game_id: int, viewer: int, turn: int, key: str) -> Reply:
    """Make the move that was pressed or chosen, or open its form."""

    async def hearing_in(context: Context) -> Hearing:
        match = await Match.open(context, game_id)
        read, press = match.reading_of_form(context.user.id, key), partial(_press, match, viewer, turn, key)
        return Hearing(read, press, improviser=await match.improviser_of_form() if read else None)

    if request.caller.fields:  # A form, whose words may be for the listener.
        return await act_on_words(request, hearing_in)
    async with request.writing() as context:
        reply = await _press(await Match.open(context, game_id), viewer, turn, key, None)
        return await request.round_off(context, reply)


async def _press(match: Match[S], viewer: int, turn: int, key: str, heard: object) -> Reply:
    user, has_secrets = match.context.user, match.game.has_secrets
    if viewer not in match.saved.boards:
        raise Stale
    if viewer not in (user.id, SHARED):
        owner = match.saved.seats[viewer].name
        raise Refusal(f"Those are {owner}'s buttons. ⟦/{match.game.name} status⟧ brings up your own.")
    move = match.move_of(user.id, user.chosen or key)
    if move and viewer == SHARED and has_secrets and not move.public:
        raise Stale
    if turn != match.turn_of(viewer) or (move is None and viewer != SHARED):
        return _as_it_stands(match, viewer)
    if move is None and has_secrets and user.id in match.saved.playing:
        return match.message(user.id)
    if move is None:
        yours = [move.label for move in match.game.moves(match.state, user.id) if not move.by_command]
        advice = (
            f"You can press {listed(yours[:6], 'or')}." if yours else "You have nothing to press just now."
        )
        raise Refusal(f"That button isn't for you at the moment. {advice}")
    if move.questions and not user.fields:
        fields = [_field_for(question) for question in move.questions]
        return Reply(form=PLAY.form(move.label, fields, match.saved.id, viewer, turn, move.key))
    if user.id not in match.saved.seats:
        match.seat_caller()
    board, match.heard = match.saved.boards[viewer], heard
    # A private message is only a copy, unless it is the board itself: a server can force replies private.
    on_board = not user.message_is_private or user.message_id == board.message_id
    if on_board and (viewer == SHARED or not has_secrets):
        board.channel_id, board.message_id = user.channel_id, user.message_id
    return await match.play(user.id, move.key, on_board=on_board)


def _as_it_stands(match: Match[S], viewer: int) -> Reply:
    """The answer to a press on an old prompt."""
    note = Reply("The game has moved on, so that press did nothing. This is how it stands.", private=True)
    is_live = (
        match.prompts_in_place and match.context.user.message_id == match.saved.boards[viewer].message_id
    )
    if viewer == SHARED and not is_live:
        return Reply(closes=True).replacing().then(note).then(match.message(SHARED).privately())
    return match.message(viewer).replacing().then(note)


def _field_for(asked: Question) -> Field:
    options = [Option(each, each) for each in asked.options]
    return Field(
        asked.name, asked.prompt, asked.value, asked.hint, required=True, limit=asked.limit, options=options
    )
