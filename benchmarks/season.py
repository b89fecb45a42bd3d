"""A move late in a season against one in its first episode: python -m benchmarks.season

One real bot plays a season as far as its finale. Then that database and one from the season's start
are offered the same side jobs, and two bots take turns to make a move of each.
"""

import asyncio
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import AsyncExitStack, closing
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter

from cogs.common.runner import PLAY
from db.games import SHARED, SavedGame, SavedSetting, SavedState
from games.adventure.balance.simulation import SENSIBLE, next_move
from games.adventure.game import ADVENTURE
from games.dice.source import Dice
from games.season.game import SEASON
from games.season.writing import content
from harness.loopback.payloads import GUILD, USER, command, press
from harness.loopback.server import Loopback

PLAYERS, JOBS, MOST_TIMES = 3, 6, 1.2


def query(folder, sql, *values):
    with closing(sqlite3.connect(folder / "live.db")) as connection, connection:
        return connection.execute(sql, values).fetchall()


def newest(folder, game):
    """Its id and its state."""

    def bodies(kind):
        return {
            id: json.loads(body)
            for id, body in query(folder, "SELECT id, body FROM records WHERE kind = ?", kind)
        }

    id = max(id for id, saved in bodies(SavedGame.KIND).items() if saved["game"] == game.name)
    fixed = bodies(SavedSetting.KIND).get(id, {"parts": {}})["parts"]
    return id, game.state_type.model_validate(fixed | bodies(SavedState.KIND)[id]["state"])


async def seconds_for(server, id, state, player, key):
    button = PLAY.button("", id, SHARED, state.decision, key)
    started = perf_counter()
    exchange = await server.send(press(button.target.custom_id(GUILD, 1)), user=player)
    seen = await exchange.seen()
    took = perf_counter() - started
    assert not seen.private, seen.text
    await asyncio.sleep(0.02)  # For its other messages, so that they delay neither bot's next move.
    return took


async def sensible_move(server, folder):
    id, season = newest(folder, SEASON)
    if season.phase == "away":
        id, episode = newest(folder, ADVENTURE)
        return await seconds_for(server, id, episode, *next_move(episode, SENSIBLE, Dice(seed=1)))
    player = SEASON.waiting_for(season)[0]
    return await seconds_for(server, id, season, player, SEASON.sensible_move(season, player))


async def play_to_the_finale(first, last):
    first.mkdir()
    async with Loopback(keeps_requests=False) as server:
        async with server.bot(first):
            await server.ask(command("sheet random"))
            await server.ask(command("season start"))
            for player in range(USER + 1, USER + PLAYERS):
                await seconds_for(server, *newest(first, SEASON), player, "join")
            await sensible_move(server, first)
        shutil.copytree(first, last)
        async with server.bot(last):
            while [job.source for job in newest(last, SEASON)[1].jobs] != ["finale"]:
                await sensible_move(server, last)


def offer(saved, folder, job):
    shutil.copytree(saved, folder)
    id, season = newest(folder, SEASON)
    season.jobs, season.met = [job], [*{*season.met, job.story}]
    state = SavedState(id=id, state=season.model_dump(mode="json")).model_dump_json()
    query(folder, "UPDATE records SET body = ? WHERE kind = ? AND id = ?", state, SavedState.KIND, id)
    return season.episodes


async def play_side_by_side(folders, episodes, seconds):
    async with AsyncExitStack() as stack:
        servers = [await stack.enter_async_context(Loopback(keeps_requests=False)) for _ in folders]
        for server, folder in zip(servers, folders, strict=True):
            server.ids = count(2 * 10**18)  # The bot ignores an interaction whose id it has had before.
            await stack.enter_async_context(server.bot(folder, SPACE_OPERA_BACKUP_HOURS=0))
        while [newest(folder, SEASON)[1].episodes for folder in folders] == episodes:
            for server, folder, taken in zip(servers, folders, seconds, strict=True):
                taken.append(await sensible_move(server, folder))


async def main(root):
    saves, seconds = [root / "first", root / "last"], ([], [])
    await play_to_the_finale(*saves)
    side_job = newest(saves[0], SEASON)[1].jobs[1]
    for title in list(content.side_jobs())[:JOBS]:
        job = side_job.model_copy(update={"story": title, "title": title})
        folders = [root / f"{save.name} {title}" for save in saves]
        episodes = [offer(save, folder, job) for save, folder in zip(saves, folders, strict=True)]
        await play_side_by_side(folders, episodes, seconds)
    early, late = map(median, seconds)
    print(
        f"A move after {episodes[1]} episodes: {late / early:.2f} × one in the first "
        f"({1_000 * late:.1f} ms against {1_000 * early:.1f}; medians of {len(seconds[0])} each)"
    )
    return late / early


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench") as name:
        ratio = asyncio.run(main(Path(name).resolve()))
    sys.exit(f"Missed: more than {MOST_TIMES} ×" if ratio > MOST_TIMES else 0)
