"""Starting and steering an episode by command."""

from collections.abc import Callable
from functools import partial

from cogs.adventure import improvising, maps, own_prompts
from cogs.adventure.board import PRESENTER, chronicle_of, running_episode
from cogs.adventure.packs import plot_to_play
from cogs.common.context import Context, Offer
from cogs.common.controls import DANGER, PRIMARY, Action, Stale
from cogs.common.markup import small
from cogs.common.reply import Edit, Reply
from cogs.common.runner import Match, last_finished
from cogs.core.narrator.story_so_far import previously
from cogs.operation_future.party.fights import SavedConflict
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from db.games import SHARED, Board, SavedGame
from db.log import Undoer
from games.adventure import own_moves
from games.adventure.answering import improvised
from games.adventure.game import ADVENTURE
from games.adventure.moves import JOIN, PAUSE
from games.adventure.play import company, flow, growth, planning
from games.adventure.telling.facts import EpisodeStarted
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import Episode
from games.errors import Refusal

START = Action("adventure.start", follows_channel=True)
STATUS = Action("adventure.status", writes=False)
END = Action("adventure.end")


async def require_crew_free(context: Context) -> None:
    if await running_episode(context):
        message = "An episode is under way in this campaign. Join it, or ⟦/adventure end⟧ it."
        raise Offer(message, [STATUS.button("Show it", style=PRIMARY)])
    if await context.records.first(SavedConflict):
        raise Refusal("The crew is in the middle of a conflict. ⟦/conflict end⟧ stops it.")


@START.handler
async def start(context: Context, title: str = "") -> Reply:
    last = await running_episode(context)
    if last and last.state.phase == "grow":  # Whoever hasn't chosen how to grow takes their advance.
        return (await _step_in(last, growth.settle_for_all)).then(await start(context, title))
    await require_crew_free(context)
    chronicle = await chronicle_of(context)
    plot = await plot_to_play(context, title, chronicle)
    ship = (await Party.of(context)).ship
    episode = planning.plan(plot, chronicle, rules_of(context), context.dice, ship)
    episode.ship_id = ship.id if ship else None
    match = await Match.begin(context, PRESENTER, episode)
    match.saved.owner, match.saved.boards[SHARED] = context.user.id, Board()
    await context.tell(EpisodeStarted(by=context.user.name, title=plot.title), undoer=Undoer.NOBODY)
    await previously(context)
    if context.is_gm and not context.user.in_private and not (await Party.of(context)).own_hero:
        await match.save()  # A GM with no hero is only setting the table.
        return match.posted(SHARED)
    match.seat_caller()
    return await match.play(context.user.id, JOIN)


async def _running(context: Context) -> Match[Episode]:
    if match := await running_episode(context):
        return match
    raise Offer("No episode is under way here.", [START.button("Start one", style=PRIMARY)])


@STATUS.handler
async def status(context: Context) -> Reply:
    if not await running_episode(context) and (last := await last_finished(context, ADVENTURE.name)):
        return last.shown_again(START.button("Play another", style=PRIMARY))
    return (await _running(context)).reposted(SHARED)


@maps.SHOW.handler
async def show_map(context: Context) -> Reply:
    episode = (await _running(context)).state
    if not episode.place:
        raise Refusal("The crew haven't been anywhere yet. Press Begin.")
    return maps.message(episode)


async def make_move(context: Context, key: str) -> Reply:
    match = await _running(context)
    if key == PAUSE and match.state.outcome:
        raise Refusal("The episode has ended, so there is nothing to pause.")
    if key == PAUSE and context.is_gm and match.saved.playing:
        return await _step_in(match, partial(company.set_paused, paused=True))
    if context.user.id not in match.saved.playing:
        raise Refusal("You aren't in this episode. ⟦/adventure status⟧ has its Join button.")
    if not match.move_of(context.user.id, key):
        raise Refusal("The episode is already paused. ⟦/adventure status⟧ has its Resume button.")
    return await match.play(context.user.id, key)


async def _step_in(match: Match[Episode], deed: Callable[[EpisodeReferee], None]) -> Reply:
    referee = EpisodeReferee(match.state, match.context.dice)
    deed(referee)
    return await match.publish(referee.events, SHARED)


async def keep_current(context: Context, reply: Reply) -> None:
    """After a sheet changes outside the episode: move the spotlight off a hero who is Down, or redraw."""
    written = context.records.kinds_written
    if SavedSheet.KIND not in written or SavedGame.KIND in written:
        return
    match = await running_episode(context)
    if match is None or match.state.phase not in ("choose", "explore"):
        return
    board = match.saved.boards[SHARED]
    # With nobody left standing, it waits for a Dodge or for Carry on.
    if flow.has_fallen(match.state) and match.state.standing:
        reply.then(await _step_in(match, company.pass_over_fallen))
    elif board.channel_id and board.message_id:
        reply.last.edits.append(Edit(board.channel_id, board.message_id, match.posted(SHARED)))


async def set_tn(context: Context, tn: int) -> Reply:
    context.require_gm("change a TN")
    return await _step_in(await _running(context), partial(company.set_tn, tn=tn))


async def skip(context: Context) -> Reply:
    context.require_gm("skip a scene")
    return await _step_in(await _running(context), company.skip_scene)


def require_right_to_end(context: Context, saved: SavedGame, what: str, idle_days: int) -> None:
    """Anyone may clear away a game that has been left for that long."""
    user = context.user.id
    is_stale = all(seat.last_moved < context.now - idle_days * 86_400 for seat in saved.seats.values())
    if user != saved.owner and set(saved.playing) - {user} and not is_stale:
        context.require_gm(f"end {what} that someone else started")


async def _to_end(context: Context) -> Match[Episode]:
    match = await _running(context)
    require_right_to_end(context, match.saved, "an episode", idle_days=7)
    return match


async def confirm_end(context: Context) -> Reply:
    button = END.button("End it", (await _to_end(context)).saved.id, style=DANGER)
    return Reply(
        "End this episode for everyone? `/adventure pause` would keep it.", rows=[[button]], private=True
    )


@END.handler
async def end(context: Context, game_id: int) -> Reply:
    match = await _to_end(context)
    if match.saved.id != game_id:
        raise Stale("That episode is already over.")
    return Reply("Ended.").replacing().then(await _step_in(match, company.abandon))


@own_prompts.ANSWER.handler
async def answer_own(context: Context, game_id: int, seat: int, prompt: int, key: str) -> Reply:
    match, player = await Match.open(context, game_id, ADVENTURE), context.user.id
    episode: Episode = match.state
    owner = next((hero for hero in episode.crew if own_moves.seat_of(episode, hero) == seat), None)
    if owner is None or owner.prompts != prompt or not (owner.ruling or owner.query):
        return Reply(closes=True).replacing().then(Reply("That has been settled already.", private=True))
    if episode.paused:
        raise Refusal("The episode is paused. ⟦/adventure status⟧ has its Resume button.")
    key, hero = context.user.chosen or key, episode.heroes.get(player)
    theirs = own_moves.options(episode, hero, owner) if hero and hero.present else ()
    if key not in [option.move.key for option in theirs]:
        raise Refusal(f"That is for {owner.name} to answer. Say what your own hero does with ⟦/do⟧.")
    news = await match.play(player, key)
    as_it_stands = own_prompts.message(game_id, episode, owner) if owner.prompts == prompt else None
    reply = (as_it_stands or Reply(closes=True)).replacing()
    if match.entry or match.has_new_prompt or owner.prompts != prompt:
        return reply.then(news)
    return reply  # Only the odds have changed.


@improvising.NOT_MEANT.handler
async def take_back_a_reading(context: Context, game_id: int, seat: int, number: int) -> Reply:
    match = await Match.open(context, game_id, ADVENTURE)
    episode: Episode = match.state
    hero = episode.heroes.get(context.user.id)
    if hero is None or not hero.present or own_moves.seat_of(episode, hero) != seat:
        raise Refusal("Only whoever typed that line can take it back.")
    if (
        not (hero.retraction and hero.retraction.is_open and hero.retraction.number == number)
        or episode.outcome
    ):
        raise Refusal("Play has gone on since, so that stands. Say what you do now with ⟦/do⟧.")
    referee = EpisodeReferee(episode, context.dice, actor=hero)
    improvised.take_back(referee)
    taken_back = Reply(small("Taken back."), closes=True, wipes_text=True, wipes_card=True).replacing()
    return taken_back.then(await match.publish(referee.events, SHARED))
