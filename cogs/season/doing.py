"""/do in a storylet: which of its choices is nearest to what was typed."""

from functools import partial

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, SECONDARY
from cogs.common.declaration import Hearing
from cogs.common.markup import bold, escape
from cogs.common.reply import Reply
from cogs.common.runner import PLAY, Match
from cogs.season.board import running_season
from db.games import SHARED
from games.hearing import Heard
from games.operation_future.listening import checked_deed
from games.season.game import SEASON
from games.season.hearing import nearest_choice, utterance_of
from games.season.state import Season


async def hearing_on_the_way(context: Context, typed: str) -> Hearing | None:
    """None unless a storylet is waiting for the caller."""
    match, player = await running_season(context), context.user.id
    if match is None or match.state.phase != "scene" or SEASON.waiting_for(match.state) != [player]:
        return None
    text = checked_deed(typed)
    return Hearing(utterance_of(match.state, text), partial(_offer_choices, match, player, text))


async def _offer_choices(match: Match[Season], player: int, text: str, heard: Heard | None) -> Reply:
    nearest = nearest_choice(match.state, heard) if heard else None
    moves = [move for move in SEASON.moves(match.state, player) if move.suggested]
    meant = next((move for move in moves if move.key == nearest), None)
    decision = match.saved.id, SHARED, match.turn_of(SHARED)
    buttons = [
        PLAY.button(
            move.label, *decision, move.key, style=PRIMARY if move is meant else SECONDARY, emoji=move.icon
        )
        for move in sorted(moves, key=lambda move: move is not meant)
    ]
    answer = f"The nearest to that is {bold(meant.label)}." if meant else "Which of these is nearest?"
    return Reply(
        f"> {escape(text)}\nA scene on the way has only these choices. {answer}", rows=[buttons], private=True
    )
