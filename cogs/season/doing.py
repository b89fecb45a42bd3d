"""/do between jobs: in the lobby, in port and on the way."""

from collections.abc import Callable
from functools import partial

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, SECONDARY, Action, Stale, in_rows
from cogs.common.declaration import Hearing
from cogs.common.markup import bold, escape
from cogs.common.reply import Reply
from cogs.common.runner import Match
from cogs.core.narrator import answering, looking_up, ruling
from cogs.operation_future.deeds import proposals
from cogs.season.board import running_season
from db.games import SHARED
from games.adventure.intents import Answer, Plan
from games.errors import Refusal
from games.hearing import Ear
from games.narration.consulting import Consultation
from games.operation_future.improvising import Told
from games.operation_future.listening import Proposal, checked_deed
from games.references import worded
from games.season import answers, hearing, improvising
from games.season.game import SEASON
from games.season.hearing import SeasonIntent, Suggest
from games.season.world.state import Season
from games.text import shorten

OFFERED = Action("season.offered")


async def hearing_between_jobs(context: Context, text: str) -> Hearing | None:
    """None unless the caller is aboard, and the bot has the story.

    A deed with no move of its own is a check.
    """
    match, player = await running_season(context), context.user.id
    if match is None or player not in [mate.player for mate in match.state.aboard]:
        return None
    season, typed = match.state, checked_deed(text)
    is_a_humans_job = season.journey and (season.referee or season.journey.job.source == "own")
    if season.phase == "away" or (season.phase == "arrived" and is_a_humans_job):
        return None
    if plainly := hearing.read_plainly(season, player, typed):
        return Hearing(None, lambda _: _answer(match, typed, plainly))
    check = await proposals.hearing(context, typed)

    def read(ear: Ear) -> object:
        return hearing.read(season, player, typed, ear) or (check.read and check.read(ear))

    async def prepare(
        context: Context, heard: object
    ) -> Callable[[object], Consultation[SeasonIntent | Told]]:
        recalled = await looking_up.recollection(context, typed)
        return lambda ear: improvising.consultation(season, player, typed, recalled)

    improviser = (
        None if season.referee or season.phase == "lobby" else await ruling.improviser(context, prepare)
    )
    return Hearing(read, partial(_answer_or_propose, match, typed, check), season.decision, improviser)


async def _answer_or_propose(
    match: Match[Season], typed: str, check: Hearing, read: SeasonIntent | Proposal | Told | None
) -> Reply:
    if isinstance(read, Told):
        return await answering.answer(match.context, typed, read.words)
    if read is None and match.state.scene:  # There is no listener.
        keys = [move.key for move in SEASON.moves(match.state, match.context.user.id) if move.suggested]
        read = Suggest(keys=keys, is_sure=False)
    return await (
        check.answer(read) if read is None or isinstance(read, Proposal) else _answer(match, typed, read)
    )


async def _answer(match: Match[Season], typed: str, intent: SeasonIntent) -> Reply:
    season, player = match.state, match.context.user.id
    if isinstance(intent, Answer):
        if not intent.keys:
            raise Refusal("Nothing is waiting for a yes or a no from you. ⟦/season status⟧ shows what is.")
        return await match.play(player, intent.keys[0])
    if isinstance(intent, Plan):
        assert season.scene
        season.scene.plan = intent
        intent = Suggest(keys=[move.key for move in SEASON.moves(season, player) if move.suggested][-1:])
    if isinstance(intent, Suggest):
        return await _offer(match, typed, intent)
    answer = shorten(escape(worded(answers.answer(season, player, intent))), 1_400)
    return Reply(f"> {escape(shorten(typed, 200))}\n{answer}")


async def _offer(match: Match[Season], typed: str, suggestion: Suggest) -> Reply:
    scene, player = match.state.scene, match.context.user.id
    moves = [move for key in suggestion.keys[:5] if (move := match.move_of(player, key))]
    if not moves:
        raise Refusal("This scene is for one of the others to settle. You can ask about it meanwhile.")
    if scene and scene.player == player:
        is_a_pick = suggestion.is_sure and moves[0].key.startswith("pick.")
        scene.meant = int(moves[0].key.removeprefix("pick.")) if is_a_pick else None
        await match.save()
    decision = match.saved.id, match.turn_of(SHARED)
    style = PRIMARY if suggestion.is_sure else SECONDARY
    buttons = [
        OFFERED.button(move.label, *decision, move.key, style=style, emoji=move.icon) for move in moves
    ]
    answer = (
        f"That is {bold(moves[0].label)}. Go ahead?" if suggestion.is_sure else "Which of these is nearest?"
    )
    return Reply(f"> {escape(typed)}\n{answer}", rows=in_rows(buttons))


@OFFERED.handler
async def take_offer(context: Context, game_id: int, decision: int, key: str) -> Reply:
    match = await Match.open(context, game_id, SEASON)
    if match.turn_of(SHARED) != decision:
        raise Stale("That has been settled already.")
    if match.move_of(context.user.id, key) is None:
        raise Refusal("That isn't for you to answer. Say what your own hero does with ⟦/do⟧.")
    return Reply(closes=True).replacing().then(await match.play(context.user.id, key))
