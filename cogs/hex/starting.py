"""Starting, joining, resuming and leaving a game."""

from statistics import mean

from cogs.common.context import Context, Offer
from cogs.common.controls import DANGER, PRIMARY, Action, Stale
from cogs.common.markup import bold
from cogs.common.reply import Reply
from cogs.common.runner import Match
from cogs.hex.board import PRESENTER
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import rules_of
from db.games import Board, SavedGame, games_of
from db.log import Undoer
from games.errors import Refusal
from games.hex_ranger import preparation
from games.hex_ranger.game import HEX_RANGER
from games.hex_ranger.moves import MAX_NAME, RETIRE, is_deserting
from games.hex_ranger.state import Voyage
from games.text import find_exact, listed, shorten, without_article

START = Action("hex.start", follows_channel=True)
JOIN = Action("hex.join")
STATUS = Action("hex.status", writes=False)
RETIRE_NOW = Action("hex.retire")
AS_HERO = Action("hex.hero")

# The stats of Operation Future that stand for Body, Mind and Spirit.
_STATS_BEHIND = (("Strength", "Agility"), ("Intellect", "Awareness"), ("Presence",))


async def own_match(context: Context) -> Match[Voyage]:
    """The caller's running game, or else the last that they played."""
    sat_at = [
        game for game in await games_of(context.records, HEX_RANGER.name) if context.user.id in game.seats
    ]
    if not sat_at:
        raise Offer("You have no ranger in this campaign yet.", [START.button("Start a tour", style=PRIMARY)])
    latest = max(
        sat_at, key=lambda game: (context.user.id in game.playing, game.seats[context.user.id].last_moved)
    )
    return await Match.open(context, latest.id)


async def _running_games(context: Context) -> list[SavedGame]:
    running = [game for game in await games_of(context.records, HEX_RANGER.name) if not game.over]
    if any(context.user.id in game.playing for game in running):
        message = "You already have a ranger on patrol. Carry on, or ⟦/hex retire⟧ first."
        raise Offer(message, [STATUS.button("Carry on", style=PRIMARY)])
    return running


async def _enlist(match: Match[Voyage], deed: str) -> Reply:
    context = match.context
    preparation.enlist(match.state, context.user.id, context.dice)
    match.seat_caller()
    match.saved.boards[context.user.id] = Board()
    await match.save()
    await context.record("game", f"{context.user.name} {deed} a game of Hex Ranger", undoer=Undoer.NOBODY)
    reply = match.posted(context.user.id)
    if hero := (await Party.of(context)).own_hero:
        reply.rows = [
            *reply.rows,
            [AS_HERO.button(f"Play as {hero.name}", match.saved.id, context.user.id, hero.id, emoji="🧑‍🚀")],
        ]
    return reply


@AS_HERO.handler
async def play_as_hero(context: Context, game_id: int, player: int, sheet_id: int) -> Reply:
    match, party = await Match.open(context, game_id, of=HEX_RANGER), await Party.of(context)
    if player != context.user.id:
        raise Refusal("That is another player's hero. ⟦/hex join⟧ gives you a ranger of your own.")
    ranger = match.state.rangers.get(player)
    if ranger is None or not ranger.preparing or ranger.ships_lost or ranger.fate:
        raise Stale("That ranger has already set out. The next ⟦/hex start⟧ will offer your hero again.")
    hero, rules = party.own(sheet_id), rules_of(context)
    name = shorten(hero.name, MAX_NAME)
    if find_exact(name, [other.name for other in match.state.rangers.values() if other is not ranger]):
        raise Refusal(f"Another ranger on this map is called {name}. Press Change names instead.")
    strengths = [mean(hero.stats.get(rules.stat_for(stat), 0) for stat in stats) for stats in _STATS_BEHIND]
    ship = shorten(without_article(party.ship.name), MAX_NAME) if party.ship else None
    preparation.take_after(ranger, name, ship, strengths)
    await match.save()
    return match.message(player).replacing()


@START.handler
async def start(context: Context, endless: int = 0, solo: int = 0) -> Reply:
    await _running_games(context)
    voyage = preparation.new_voyage(bool(endless), context.dice)
    return await _enlist(await Match.begin(context, PRESENTER, voyage, open=not solo), "started")


async def join(context: Context, host: int | None) -> Reply:
    games = [game for game in await _running_games(context) if game.open and host in (None, *game.playing)]
    if not games:
        raise Offer(
            "There is no such open star map to join here.", [START.button("Start a tour", style=PRIMARY)]
        )
    if len(games) > 1:
        names = [listed([game.seats[player].name for player in game.playing]) for game in games]
        buttons = [JOIN.button(f"Join {name}", game.id) for name, game in zip(names, games, strict=True)]
        raise Offer("Whose star map?", buttons[:25])
    return await join_game(context, games[0].id)


@JOIN.handler
async def join_game(context: Context, game_id: int) -> Reply:
    if game_id not in [game.id for game in await _running_games(context) if game.open]:
        raise Stale("That game has ended. ⟦/hex start⟧ begins another.")
    return await _enlist(await Match.open(context, game_id), "joined")


@STATUS.handler
async def status(context: Context) -> Reply:
    return (await own_match(context)).reposted(context.user.id)


async def confirm_retire(context: Context) -> Reply:
    match, player = await own_match(context), context.user.id
    if player not in match.saved.playing:
        raise Refusal("Your ranger's story is already over. ⟦/hex start⟧ begins another.")
    ranger = match.state.rangers[player]
    warning = (
        " Nobody leaves a fight, so they will be recorded as lost."
        if is_deserting(match.state, ranger)
        else ""
    )
    button = RETIRE_NOW.button("Retire", match.saved.id, match.saved.seats[player].turn, style=DANGER)
    return Reply(
        f"Retire {bold(ranger.name)} for good, with a score of {ranger.score}?{warning}",
        rows=[[button]],
        private=True,
    )


@RETIRE_NOW.handler
async def retire(context: Context, game_id: int, turn: int) -> Reply:
    match, player = await own_match(context), context.user.id
    if (match.saved.id, match.saved.seats[player].turn) != (
        game_id,
        turn,
    ) or player not in match.saved.playing:
        raise Stale("The game has moved on. If you still mean to, use ⟦/hex retire⟧ again.")
    return Reply("Retired.").replacing().then(await match.play(player, RETIRE))
