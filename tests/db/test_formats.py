"""What each format version stored still opens whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.local.world import open_world
from db.backups import backups_of
from db.files import UnusableDatabase
from db.schema import migrate, migrations
from games.dice.source import Dice
from tests.support.play import Clock, Play
from tests.support.stored import dump, story_lines

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED = {
    "@gm /log": "Hush",
    "/sheet show": "From Ceres",
    "/roll scan": "against TN 7",
    "@gm /sheet show Zarn": "NPC",
    "/clock list": "Reactor",
    "@gm /table show Loot": "Jam",
    "/adventure pack": "Lighthouse",
    "/status": "Intellect + Biology",
    "/conflict status": "Raider 2",
    "/adventure status": "Cut the weld",
    "/hex status": "Fight it out",
}


BOARD_GAMES = {
    "/strider crew Wasps": "the second's pools",
    "/starguard status": "screen flared",
    "/starguard matrix Needler": "2d10 a hit",
    "/starguard matrix Skimmer": "Crash",
    "@gm /race status": "Engines",
}


def old_database(folder, version, more="", name="database"):
    with closing(sqlite3.connect(folder / "old.db")) as connection:
        connection.executescript((FIXTURES / f"{name}-v{version}.sql").read_text(encoding="utf-8") + more)
    return folder / "old.db"


@pytest.mark.parametrize("version", range(1, len(migrations()) + 1))
async def test_a_database_and_its_buttons(tmp_path, version):
    clock = Clock()
    clock.now = max(clock.now, 1_800_000_000)
    async with open_world(old_database(tmp_path, version), Dice(seed=1), clock) as world:
        play = Play(world)
        assert "Success with a Consequence" in await play("click Spend a Hero Point")
        for line, words in STORED.items():
            assert words in await play(line)
        assert "Rim" in await play("#rim /campaign show") and "Solo" in await play("#dm /sheet show")
        assert "Reactor" in await play("/journal search reactor") and "Hush" in await play(
            "@gm /journal show"
        )
        if version >= 4:
            assert "Owes the Guild" in await play("#dm /codex show Oriel") and "🧵" in await play("#dm /solo")
            assert "beacon woke" in await play("#dm /journal search beacon")
    assert len(backups_of(tmp_path / "old.db")) == (version < len(migrations()))


def test_a_migration_that_fails_changes_nothing(tmp_path):
    path = old_database(tmp_path, 1, "CREATE TABLE erasures (in_the_way)")
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match="already exists"):
        migrate(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "files",
    [["campaign-v1.json"], ["campaign-v2.json"], ["campaign-v2-2-of-2.part", "campaign-v2-1-of-2.part"]],
)
async def test_a_campaign_export(bare, files):
    await bare(
        *(f"@gm /campaign import file:{FIXTURES / file} name:Old" for file in files), "@gm click Play it"
    )
    for line, words in STORED.items():
        if line != "/roll scan":  # Another player's macros aren't the GM's to export.
            assert words in await bare(line)


async def test_board_games_in_a_database(tmp_path):
    clock = Clock()
    clock.now = max(clock.now, 1_800_000_000)
    async with open_world(old_database(tmp_path, 2, name="board-games"), Dice(seed=1), clock) as world:
        play = Play(world)
        assert "hits Zephyr's head for 10" in await play("click Fire", dice=[9, 9, 7, 2])
        for line, words in BOARD_GAMES.items():
            assert words in await play(line)
        assert "Turn 2" in await play("click New turn")


async def test_board_games_in_a_campaign_export(bare):
    await bare(f"@gm /campaign import file:{FIXTURES / 'board-games-v1.json'} name:Old", "@gm click Play it")
    assert "to hit Zephyr" in await bare("/strider status")
    for line, words in BOARD_GAMES.items():
        assert words in await bare(line)


async def test_a_season_in_a_campaign_export(bare):
    await bare(f"@gm /campaign import file:{FIXTURES / 'season-v1.json'} name:Old", "@gm click Play it")
    assert "The Provident Mutual 2/8" in await bare("/season status")
    assert "🎬" in await bare("click Keep your days")


@pytest.fixture
async def shared_story(tmp_path):
    clock = Clock()
    clock.now = max(clock.now, 1_800_000_000)
    database = old_database(tmp_path, 4, name="shared-story")
    async with open_world(database, Dice(seed=1), clock, has_banners=False) as world:
        yield Play(world)


async def test_a_copy_that_lost_its_story_gets_it_back(shared_story):
    copy = await story_lines(shared_story, campaign=2)
    assert len(copy) > 10 and copy == (await story_lines(shared_story))[: len(copy)]
    assert "zqtorch" in await shared_story("#rim /journal search zqtorch")


async def test_a_page_that_the_gm_had_hidden_is_closed_to_its_author(shared_story):
    assert "no codex page called" in await shared_story("/codex show Vault")
    assert "4417" in await shared_story("@gm /codex show Vault")


async def test_erasure_reaches_what_was_stored_before_there_were_references(shared_story):
    play, the_gms_own = shared_story, "Zorblax met the Admiral at the gate."
    before = await story_lines(play)
    await play("/privacy delete", "click Delete my data")
    left = (await dump(play)).replace(the_gms_own, "")
    for trace in ("zq", "Zq", "Zorblax", "player1", str(play.world.member("player1").id)):
        assert trace not in left, left[left.index(trace) - 300 :][:400]
    after = [line.text for line in await story_lines(play)]
    assert the_gms_own in after and "Someone gained 1 Hero Point: for the speech." in after
    assert len(after) == len(before) - 3  # Their diary, and the announcements of their two pages.
    assert "She pulls to port." in await play("@player2 /sheet show Stubborn Mule")
    assert "She runs the dock." in await play("@player2 /codex show Oriel")
    assert "Rex" in await play("@player2 /season status")
