"""Every declared game, played at random: no dead ends, an end, a faithful save, and Discord's limits."""

from itertools import product
from types import SimpleNamespace

import pytest

from cogs.common.fair_queue import Asker
from cogs.common.messages.components import Origin, rows
from cogs.common.messages.renderer import Destination, Renderer
from cogs.common.runner import Match
from cogs.games import CATALOGUE
from db.campaigns import Campaign
from db.games import SHARED, Board, SavedGame, Seat
from games.dice.source import Dice
from games.hex_ranger import tables
from games.playout import at_random, play_out
from harness.limits import LAYOUT, check_message
from tests.support.games import WITH_WARP, erratically
from tests.support.tiers import by_tier

SNOWFLAKE = 2**63 - 1
RULES = {game.name: game for declaration in WITH_WARP.everything for game in declaration.rules}


CONTEXT = SimpleNamespace(campaign=Campaign())


async def check_board(presenter, state, player, events):
    playing = presenter.game.playing(state)
    seats = {id: Seat(name="x", turn=99_999) for id in (player, *playing)}
    has_own_board = presenter.game.decision(state) is None or presenter.game.has_secrets
    viewer = player if has_own_board else SHARED
    saved = SavedGame(
        id=9999, game=presenter.game.name, seats=seats, playing=playing, boards={viewer: Board(recent=events)}
    )
    reply = (presenter.match_type or Match)(CONTEXT, presenter, saved, state).message(viewer)
    assert len(reply.text) <= 2000 and len(reply.card.text) <= 4096
    parts = await Renderer(worker=None).parts(reply, Destination(Origin(SNOWFLAKE, 25), 0, Asker(1, 1)))
    embeds = [embed.to_dict() for embed in parts.get("embeds", ())]
    check_message(
        {"embeds": embeds, "components": parts["view"].to_components(), "flags": LAYOUT * (not embeds)}
    )
    check_message({"components": rows(reply.rows, Origin(SNOWFLAKE, 25))})  # As the console has them.
    shown = sum(len(getattr(row, "options", row)) for row in reply.rows)
    assert shown >= sum(not move.by_command for move in presenter.game.moves(state, player))
    return reply


@pytest.mark.parametrize("name", RULES)
@by_tier("crews, games, boards_every", quick=([1, 4], 3, 2), slow=([1, 2, 3, 4], 12, 1))
async def test_random_play(name, crews, games, boards_every):
    for players in crews:
        await play_at_random(name, players, games, boards_every)


async def play_at_random(name, players, games, boards_every):
    game, presenter = RULES[name], WITH_WARP.presenters.get(name)
    for seed in range(max(2, games // players)):
        dice = Dice(seed=seed)
        state = game.sample(players, dice)
        for number, step in enumerate(
            play_out(game, state, erratically if seed else at_random, dice, 20_000)
        ):
            if number % 10 == 0:
                assert game.state_type.model_validate_json(state.model_dump_json()) == state
            for event in step.events:
                assert event.fact is None or WITH_WARP.kinds.fact_of("", event.fact).is_sound
            if presenter is None or number % boards_every:
                continue
            reply = await check_board(presenter, state, step.player, step.events)
            if number % 200 == 50 and reply.card.picture:
                assert reply.card.picture.content().startswith(b"\x89PNG") and reply.card.picture.alt_text
        assert game.playing(state) == []


async def test_a_ranger_with_every_artifact_still_fits_on_a_board():
    presenter = CATALOGUE.presenters["hex"]
    for seed in range(4):
        voyage = presenter.game.sample(2, dice := Dice(seed=seed))
        for ranger in voyage.rangers.values():
            ranger.artifacts = list(tables.ARTIFACTS)
        for step in play_out(presenter.game, voyage, erratically, dice, 20_000):
            await check_board(presenter, voyage, step.player, step.events)


@by_tier("each_objective_everywhere", quick=False, slow=True)
def test_random_hex_games_reach_every_row_objective_and_artifact(each_objective_everywhere):
    game = CATALOGUE.presenters["hex"].game
    unseen = {(name, column, face) for name in tables.TABLES for column in "lar" for face in range(1, 7)}
    unseen |= {*tables.OBJECTIVES, *tables.LOCATIONS}
    if each_objective_everywhere:
        unseen |= set(product(tables.OBJECTIVES, tables.LOCATIONS))
    unseen |= {artifact.name for artifact in tables.ARTIFACTS.values()}
    # An adversary die that shows nobody leaves no fight to look at.
    unseen -= {(name, "a", 6) for name in tables.TABLES if name != "ruins"}
    # These few reach it all as the rules stand. The rest are for when the rules change.
    for seed in (0, 1, 2, 3, 4, 5, 7, 8, 11, 13, 17, 41, 55, 58, 149, *range(150, 550)):
        dice = Dice(seed=seed)
        voyage = game.sample(1 + seed % 2, dice)
        for step in play_out(game, voyage, erratically, dice, 20_000):
            ranger = voyage.rangers[step.player]
            if (fight := voyage.fight_of(ranger)) and fight.location_face:
                unseen -= {(fight.table, "l", fight.location_face), (fight.table, "r", fight.reward_face)}
                unseen -= {(fight.foes, "a", face) for face in fight.faces.values()}
            if mission := voyage.mission_of(ranger):
                unseen -= {mission.objective, mission.location, (mission.objective, mission.location)}
            unseen -= {tables.ARTIFACTS[found].name for found in ranger.artifacts}
        if not unseen:
            break
    assert unseen == set()
