import io

import pytest
from PIL import Image

from db.games import SavedGame, load_state
from db.records import Records
from games.hex_ranger.game import HEX_RANGER
from games.hex_ranger.lookup import NAMES

UNITS = [5, 4, 3, 5, 4, 3]


async def voyage_of(play):
    async with play.world.services.store.transaction(writes=False) as transaction:
        records = Records(transaction, play.world.guild.id, 1)
        return await load_state(records, (await records.all(SavedGame))[-1], HEX_RANGER)


async def test_the_authors_example(bare):
    seen = await bare("/hex table star dice:3,4,1", dice=[2])
    for words in (
        "Small System",
        "Aliens, Strength 4",
        "Reward: Mission",
        "Experience: 8",
        "your dice: 3, 4 and 1",
    ):
        assert words in seen
    assert "Rescue: Senator, in the Derelict Ship" in await bare("click Roll Mission", dice=[2, 3, 5])
    assert "Core Overload" in await bare("click Roll Derelict", dice=[1, 5, 1])


@pytest.mark.parametrize("name", NAMES)
async def test_each_table_rolls_again_and_shows_whole(bare, name):
    assert "your dice" not in await bare(f"/hex table {name}", "click Roll again")
    assert (await bare("click Whole table")).text.count("·") > 6


async def test_the_first_fight_is_three_presses_away_even_with_changes(bare):
    await bare(
        "/hex start",
        "choose Body 3, Mind 5",
        "click Change names",
        "submit character:*Zed* ship:Tin Can",
        dice=UNITS,
    )
    seen = await bare("click Launch", dice=[2, 6])
    assert seen.buttons == ["Fight it out", "Combat 83%", "Shields 67%", "Engines 50%"]
    assert "*Zed*" in seen and "Body 3/3" in seen and "Raiders" in seen
    assert Image.open(io.BytesIO(seen.files["star-map.png"])).width == 800
    assert seen.messages[0]["attachments"][0]["description"].startswith("A star map")


async def test_a_whole_tour_ends_in_the_hall_of_fame(bare):
    bare.restarts_before_presses = False
    seen, player = await bare("/hex start"), bare.world.member("player1").id
    while HEX_RANGER.playing(voyage := await voyage_of(bare)):
        key = HEX_RANGER.sensible_move(voyage, player)
        move = next(move for move in HEX_RANGER.moves(voyage, player) if move.key == key)
        seen = await bare(f"{'choose' if move.menu else 'click'} {move.label}")
    ranger = voyage.rangers[player]
    assert (
        ranger.fate == "finished"
        and "Number 1 in the hall of fame" in seen
        and f"Score {ranger.score}" in seen
    )
    assert len(bare.world.channel("bridge").history()) == 1
    assert ranger.name in await bare("/hex fame") and ranger.name not in await bare("/hex fame mode:endless")
    assert "tour of duty is over" in await bare("/hex log")
    assert "Latest" in (await bare("click Earlier")).buttons
    assert "star-map.png" in (await bare("/hex map")).files


async def test_nobody_presses_anothers_buttons_and_nothing_gives_a_second_roll(play):
    await play("/hex start", "click Launch", dice=[*UNITS, 3, 6])
    assert "player1's buttons" in await play("@player2 click Combat")
    first = await play("/hex status")
    await play("/hex status", "click Combat", dice=[6])
    assert sum("[Combat" in text for text in play.channel_texts()) == 1
    before = await voyage_of(play)
    stale = await play.press_as_it_was(first, "Combat 83%")
    assert "moved on" in stale and "Combat 4/5" in stale
    assert "isn't something that can be undone" in await play("@gm /undo 5")
    assert await voyage_of(play) == before


async def test_solo_games_run_side_by_side_and_in_dms(bare):
    for who in ("", "@player2", "#dm"):
        assert "Report for duty" in await bare(f"{who} /hex start solo:true")
    assert "already have a ranger" in await bare("/hex start")
    assert "no such open" in await bare("@gm /hex join")
    bare.clock.now += 5 * 86_400
    for who in ("", "@player2", "#dm"):
        assert "Fight it out" in (await bare(f"{who} /hex status", f"{who} click Launch")).buttons


async def test_a_friend_joins_a_fight_and_both_boards_follow_it(bare):
    board = await bare("/hex start", "click Launch", dice=[*UNITS, 2, 6])
    assert "join the fight" in await bare("@player2 /hex join", "@player2 click Launch")
    await bare("@player2 click Fight it out", dice=[1, 1])
    assert "Space Station" in board.now
    assert [ranger.score for ranger in (await voyage_of(bare)).rangers.values()] == [10, 10]
    assert "Number 1" in await bare("/hex retire", "click Retire")
    assert "Report for duty" in await bare("/hex join")


async def two_at_a_quiet_station(play):
    """player1's board."""
    board = await play("/hex start", "click Launch", "click Fight it out", dice=[*UNITS, 1, 6, 1])
    await play("@player2 /hex join", dice=UNITS)
    await play("@player2 click Launch", dice=[6])
    return board


async def test_a_partners_board_follows_moves_that_are_no_news_to_them(bare):
    board = await two_at_a_quiet_station(bare)
    assert "[Follow" in board.now
    await bare("@player2 click N", dice=[2, 6, 6])
    assert "[Follow" not in board.now and ": Space Station, " in board.now


async def test_a_partner_is_asked_before_a_fight(bare):
    board = await two_at_a_quiet_station(bare)
    await bare("@player2 click Wait", dice=[2])
    assert "Join the fight with Raiders?" in board.now and "[Fight it out]" not in board.now
    assert "Fight it out" in (await bare("click Join the fight")).buttons


async def test_a_follower_who_has_been_away_is_asked_too(bare):
    board = await two_at_a_quiet_station(bare)
    await bare("click Follow")
    bare.clock.now += 3_600
    await bare("@player2 click N", dice=[2, 2, 6])
    assert "Join the fight with" in board.now


async def test_a_refused_form_comes_back_filled_in(bare):
    await bare("/hex start", "click Change names")
    assert "Put it right" in (await bare("submit character:\u200b ship:Tin Can")).buttons
    assert "Tin Can" in await bare("click Put it right")
    seen = await bare("submit character:Zed")
    assert "Zed" in seen and "Tin Can" in seen


async def test_play_as_a_hero_is_stale_if_its_id_names_another_kind_of_game(play):
    await play("/race start")
    offer = await play("/hex start")
    [button] = [each for each in offer.controls if each.get("label") == "Play as Gidget"]
    button["custom_id"] = button["custom_id"].replace(":1:2:", ":1:1:")  # The campaign, and then the game.
    assert "no longer" in await play.press_as_it_was(offer, "Play as Gidget")
