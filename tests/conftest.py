import gc
import logging
from functools import partial

import pytest
from hypothesis import settings

from bot.listener import files as listener_files
from bot.local.world import open_world
from games.dice.source import Dice
from harness.limits import check_request
from harness.loopback.narrator import NarratorServer
from harness.loopback.server import Loopback
from tests.support.narrated import table_with
from tests.support.play import Clock, Play

gc.set_threshold(20_000)  # As in the live bot.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.register_profile("slow", settings.get_profile("seeded"), max_examples=1_000)
settings.load_profile("seeded")


@pytest.fixture
async def bare(tmp_path, caplog, request):
    """A new server. The bot restarts before every press, so no control can lean on memory."""
    has_banners = request.node.get_closest_marker("banners") is not None
    async with open_world(tmp_path / "test.db", Dice(seed=1), Clock(), has_banners=has_banners) as world:
        play = Play(world)
        play.restarts_before_presses = True
        yield play
        for sent in world.env.http_requests:
            check_request(sent.method, sent.path, sent.json)
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []
    assert world.env.errors == []


@pytest.fixture
async def play(bare):
    """With a GM, and the author's Gidget as player1's hero."""
    await bare.world.appoint_gm()
    await bare("/sheet create name:Gidget", "/sheet set intellect 3 sensors 2 biology 2")
    return bare


@pytest.fixture
async def discord():
    listener_files.find(None)  # The process under test can't fetch it.
    async with Loopback() as server:
        yield server


@pytest.fixture
async def model():
    async with NarratorServer() as server:
        yield server


@pytest.fixture
def narrated(model, tmp_path, caplog):
    """Opens a table that has that model as its narrator. It takes the narrator's settings."""
    return partial(table_with, model, tmp_path, caplog)


def pytest_collection_finish():
    gc.freeze()  # Or each full collection walks every module again.
