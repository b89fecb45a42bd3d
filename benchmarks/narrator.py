"""A press with a narrator that takes 20 s, against one with none: python -m benchmarks.narrator

Two real bots take turns to make the same presses. The narrator is thinking all the while.
"""

import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.season import newest, seconds_for
from games.adventure.game import ADVENTURE
from harness.loopback.narrator import NarratorServer
from harness.loopback.payloads import USER, command
from harness.loopback.server import Loopback

NARRATOR_SECONDS, RUN_SECONDS, MOST_TIMES = 20, 65, 1.2


async def typed_roll(server, folder):
    await server.ask(command("do", text="I scan the wreck for life signs"))
    await asyncio.sleep(0.02)
    started = perf_counter()
    await server.use("Roll Sensors")
    took = perf_counter() - started
    await asyncio.sleep(0.02)  # For its other messages, so that they delay neither bot's next press.
    return took


async def after_small_talk(server, folder):
    await server.ask(command("do", text="I hum a sea shanty"))
    await asyncio.sleep(0.02)
    return await seconds_for(server, *newest(folder, ADVENTURE), USER, "review")


async def compare(what, press, tables, model):
    seconds, started, asked_before = ([], []), perf_counter(), len(model.requests)
    while perf_counter() - started < RUN_SECONDS:
        for table, taken in zip(tables, seconds, strict=True):
            taken.append(await press(*table))
    asked = len(model.requests) - asked_before
    assert asked > 1, "The narrator was hardly asked"
    none, slow = map(median, seconds)
    print(
        f"{what}: {slow / none:.2f} × with no narrator ({1_000 * slow:.1f} ms against {1_000 * none:.1f}; "
        f"medians of {len(seconds[0])} each; the narrator was asked {asked} times)"
    )
    return slow / none


async def main(root):
    async with AsyncExitStack() as stack:
        model = await stack.enter_async_context(NarratorServer(NARRATOR_SECONDS))
        tables = []
        for name, settings in (("none", {}), ("slow", model.settings)):
            (folder := root / name).mkdir()
            server = await stack.enter_async_context(Loopback(keeps_requests=False))
            await stack.enter_async_context(server.bot(folder, SPACE_OPERA_BACKUP_HOURS=0, **settings))
            await server.ask(command("campaign narrator", on=True))
            await server.ask(command("sheet create", name="Gidget"))
            tables.append((server, folder))
        cueing = await compare("Roll, which cues the narrator", typed_roll, tables, model)
        for server, folder in tables:
            await server.ask(command("adventure start", plot="The Admiral's Last Order"))
            await seconds_for(server, *newest(folder, ADVENTURE), USER, "begin")
        return max(cueing, await compare("A move in an episode", after_small_talk, tables, model))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench") as name:
        ratio = asyncio.run(main(Path(name).resolve()))
    sys.exit(f"Missed: more than {MOST_TIMES} ×" if ratio > MOST_TIMES else 0)
