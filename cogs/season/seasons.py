"""Starting and steering a season by command, and taking it up again when an episode ends."""

from cogs.adventure.episodes import require_right_to_end
from cogs.common.context import Context, Offer
from cogs.common.controls import DANGER, PRIMARY, Action, Stale
from cogs.common.reply import Edit, Reply
from cogs.common.runner import Match
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.season import cards
from cogs.season.board import PRESENTER, running_season
from db.games import SHARED, Board, SavedGame, SavedState, games_of
from db.log import Undoer
from games.adventure.game import ADVENTURE
from games.adventure.play.planning import DEFAULT_SHIP
from games.adventure.world.state import Episode
from games.errors import Refusal
from games.operation_future.sheets.sheet import Kind, Sheet
from games.season import aftermath
from games.season.game import SEASON
from games.season.moves import JOIN, LEAVE
from games.season.world import sector
from games.season.world.referee import SeasonReferee
from games.season.world.state import HumanGm, Season
from games.season.writing import content
from games.text import find_exact

START = Action("season.start", follows_channel=True)
STATUS = Action("season.status")
END = Action("season.end")


async def _last_finished(context: Context) -> Match[Season] | None:
    for saved in await games_of(context.records, SEASON.name):
        match = await Match.load(context, saved.id)
        if match.state.outcome in ("won", "lost"):
            return match
    return None


async def _ship_for(context: Context) -> SavedSheet:
    party = await Party.of(context)
    if party.ship:
        return party.ship
    taken, names = [sheet.name for sheet in party.everyone], content.setting().ships
    if await games_of(context.records, ADVENTURE.name) and not find_exact(DEFAULT_SHIP, taken):
        names = [DEFAULT_SHIP]  # The one that they have flown in episodes, with no sheet.
    name = context.dice.pick([name for name in names if not find_exact(name, taken)] or names)
    ship = await party.add(Sheet(name=name, kind=Kind.SHIP))
    await party.save(ship, party.change(ship, "created"), undoer=Undoer.NOBODY)
    return ship


async def start(context: Context, run_by_gm: bool | None = None, new_sector: bool = False) -> Reply:
    if await running_season(context):
        message = "A season is under way in this campaign. Join it, or ⟦/season end⟧ it."
        raise Offer(message, [STATUS.button("Show it", style=PRIMARY)])
    if run_by_gm is not None:
        context.require_gm("say who runs a season's jobs")
    ship, last = await _ship_for(context), None if new_sector else await _last_finished(context)
    season = (
        sector.sequel_to(last.state, context.dice)
        if last
        else sector.new_season(rules_of(context), ship, context.dice)
    )
    season.ship, season.ship_id = ship, ship.id
    if run_by_gm is not None:
        season.referee = HumanGm(player=context.user.id) if run_by_gm else None
    match = await Match.begin(context, PRESENTER, season)
    match.saved.owner, match.saved.boards[SHARED] = context.user.id, Board()
    match.saved.seats = last.saved.seats if last else {}
    match.seat_caller()
    is_setting_the_table = run_by_gm or (context.is_gm and not (await Party.of(context)).own_hero)
    if season.aboard or (is_setting_the_table and not context.user.in_private):
        await match.save()
        await context.record("game", f"{context.user.name} started a season", undoer=Undoer.NOBODY)
        return match.posted(SHARED)
    return await match.play(context.user.id, JOIN)


@START.handler
async def _start_by_button(context: Context) -> Reply:
    return await start(context)


async def running(context: Context) -> Match[Season]:
    if match := await running_season(context):
        return match
    raise Offer("No season is under way here.", [START.button("Start one", style=PRIMARY)])


@STATUS.handler
async def status(context: Context) -> Reply:
    if await running_season(context) is None and (last := await _last_finished(context)):
        return last.message(SHARED)
    match = await running(context)
    if news := await _come_back(match):
        return news
    board = match.reposted(SHARED)
    return board if match.state.phase == "lobby" else Reply(card=cards.overview(match.state)).then(board)


async def leave(context: Context) -> Reply:
    match = await running(context)
    if not match.move_of(context.user.id, LEAVE):
        raise Refusal("You aren't aboard. ⟦/season status⟧ has a Join button between jobs.")
    if match.state.phase == "away":
        raise Refusal(
            "The crew are on a job. ⟦/adventure leave⟧ takes you out of it. Go ashore once it is over."
        )
    return await match.play(context.user.id, LEAVE)


async def _to_end(context: Context) -> Match[Season]:
    match = await running(context)
    require_right_to_end(context, match.saved, "a season", idle_days=30)
    return match


async def confirm_end(context: Context) -> Reply:
    button = END.button("End it", (await _to_end(context)).saved.id, style=DANGER)
    return Reply(
        "End this season for everyone, with no finale? Left alone, it waits for you.",
        rows=[[button]],
        private=True,
    )


@END.handler
async def end(context: Context, game_id: int) -> Reply:
    match = await _to_end(context)
    if match.saved.id != game_id:
        raise Stale("That season is already over.")
    referee = SeasonReferee(match.state, context.dice)
    aftermath.abandon(referee)
    return Reply("Ended.").replacing().then(await match.publish(referee.events, SHARED))


async def _come_back(match: Match[Season]) -> Reply | None:
    """If the crew's episode is over, go on from how it went."""
    context, journey = match.context, match.state.journey
    if match.state.phase != "away" or journey is None:
        return None
    saved = await context.records.get(SavedGame, journey.episode or 0)
    episode: Episode | None = None
    if saved and saved.game == ADVENTURE.name:
        if not saved.over:
            return None
        episode = (await Match.load(context, saved.id)).state
        match.saved.seats = saved.seats | match.saved.seats
    referee = SeasonReferee(match.state, context.dice)
    aftermath.come_back(referee, episode)
    return await match.publish(referee.events, SHARED)


async def keep_current(context: Context, reply: Reply) -> None:
    """After any action: take the story up from an episode, or redraw a board that is out of date."""
    written = context.records.kinds_written
    if not {SavedSheet.KIND, SavedState.KIND} & {*written}:
        return
    match = await running_season(context)
    if match is None:
        return
    board = match.saved.boards[SHARED]
    if news := await _come_back(match):
        reply.then(news)
    elif (
        SavedGame.KIND not in written
        and match.state.phase != "away"
        and board.channel_id
        and board.message_id
    ):
        reply.last.edits.append(Edit(board.channel_id, board.message_id, match.posted(SHARED)))
