"""A table whose host has lent it a narrator."""

import json
import logging
from contextlib import asynccontextmanager

from bot.local.world import open_world
from bot.settings import Settings
from games.dice.source import Dice
from harness.limits import check_request
from tests.support.play import Clock, Play

ON = "@gm /campaign narrator on:true"


@asynccontextmanager
async def table_with(server, folder, caplog, *, waits=True, clock=None, **settings):
    values = {name.lower(): value for name, value in server.settings.items()}
    settings = {"role": "colour"} | settings
    values |= {f"space_opera_narrator_{name}": value for name, value in settings.items()}
    async with open_world(
        folder / "test.db",
        Dice(seed=1),
        clock or Clock(),
        has_banners=False,
        narrator_settings=Settings(**values),
    ) as world:
        play = Play(world)
        play.typist.waits_for_sequels = waits
        if await world.appoint_gm():
            await play("/sheet create name:Gidget", "/sheet set intellect 3 sensors 2 biology 2")
        yield play
        for request in world.env.http_requests:
            check_request(request.method, request.path, request.json)
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR] == []
    assert world.env.errors == []


def steps(*each):
    """A model's answer to a line of an episode."""
    return json.dumps({"steps": each})


def tell(words, **more):
    return {"do": "tell", "words": words, **more}
