"""The bot finds all that it needs in a game's declaration."""

import json

import pytest

from bot.local.world import open_world
from db.records import Record
from games.dice.source import Dice
from games.facts import Fact
from games.simulation import Run
from tests.support.games import WITH_WARP
from tests.support.play import Clock, Play
from tests.support.stored import dump


@pytest.fixture
async def warp(tmp_path):
    async with open_world(tmp_path / "warp.db", Dice(seed=1), Clock(), WITH_WARP) as world:
        await world.appoint_gm()
        yield Play(world)
    assert world.env.errors == []


async def test_a_new_game_is_played_listed_and_logged(warp):
    assert "Warp, turn 1" in await warp("/warp start rival:player2")
    assert "A jump to 5." in await warp("click Jump", dice=[5])
    assert "A move in Warp" in await warp("@player2 /status")
    assert "Warp, a race to 12 · /warp start" in await warp("/help The games")
    assert "Warp is ours." in await warp("/help Credits") and "Jump until" in await warp("/help Warp")
    assert "player1 flies by “Onward”" in await warp("/warp motto Onward", "/log")
    assert WITH_WARP.games["warp"].simulations["warp"](Run(5, 1, None))[0].startswith("Longest")


async def test_a_new_game_is_exported_checked_and_erased(warp, tmp_path):
    await warp("/warp start rival:player2", "click Jump", "/warp motto Zqonward", dice=[5])
    exported = json.loads((await warp("@gm /campaign export")).files["main-campaign.json"])
    (tmp_path / "c.json").write_text(json.dumps(exported))
    await warp(f"@gm #rim /campaign import file:{tmp_path}/c.json name:Copy", "@gm #rim click Play it")
    assert "Warp, turn 2" in await warp("@player2 #rim /status", "@player2 #rim click Show Warp")
    exported["records"]["motto"][0]["text"] *= 10
    (tmp_path / "c.json").write_text(json.dumps(exported))
    assert "motto 1 has a value" in await warp(f"@gm /campaign import file:{tmp_path}/c.json name:Bad")
    assert "2 mottos" in await warp("/privacy show")
    await warp("/privacy delete", "click Delete my data")
    left = await dump(warp)
    assert "Zqonward" not in left and str(warp.world.member("player1").id) not in left


async def test_a_letter_waits_until_it_is_due_and_is_sent_once(warp):
    await warp("/warp motto Onward")
    warp.clock.now += 3_599
    assert "Remember" not in await warp("/status")
    await warp.restart()
    warp.clock.now += 1
    assert "Remember: Onward" in await warp("/status")
    assert "Remember" not in await warp("/status")


def test_a_new_game_can_be_turned_off():
    without = WITH_WARP.with_only(["hex"])
    assert [without.offers(name) for name in ("warp", "warp.anything", "hex", "roll")] == [
        False,
        False,
        True,
        True,
    ]
    assert "motto" in without.kinds.records


def subclasses_of(model, mark):
    own = {model} if mark in vars(model) and not model.__name__.startswith("_") else set()
    return own.union(*(subclasses_of(subclass, mark) for subclass in model.__subclasses__()))


def test_no_record_or_fact_is_left_undeclared():
    assert subclasses_of(Record, "KIND") == set(WITH_WARP.kinds.records.values())
    assert subclasses_of(Fact, "TAG") == set(WITH_WARP.kinds.facts.values())
