"""A stranger's wait while one user floods something that all servers share: python -m benchmarks.bystander

Each figure is a ratio to the same request on an idle bot, in the same run. Beside it is the wait in jobs: how
many of the flood's were answered while the stranger's was in hand.
"""

import asyncio
import io
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from PIL import Image

from bot.listener.ear import load_listening
from harness.loopback.payloads import GUILD, USER, command, upload
from harness.loopback.server import Loopback

ROUNDS = 5
STRANGER = {"user": USER + 1, "guild": GUILD + 1}
LONG_LINE = "I creep along the gantry, and then I listen at the hatch, and then I pry the panel off. " * 4

Request = Callable[[Loopback], dict[str, Any]]


class Contest(NamedTuple):
    flood: Request
    strangers: Request
    # What each answer to the flood must say, so that a refusal isn't taken for work.
    sign: str
    size: int = 20


def portrait(side: int) -> Request:
    output = io.BytesIO()
    Image.new("RGB", (side, side), "red").save(output, "PNG")
    return lambda server: upload("sheet portrait", "picture", server.attachment("a.png", output.getvalue()))


def typed(name: str, **options: str) -> Request:
    return lambda server: command(name, **options)


async def wait_of(server: Loopback, request: Request) -> float:
    asked = perf_counter()
    await (await server.send(request(server), **STRANGER)).seen(patience=600)
    return perf_counter() - asked


async def hold(server: Loopback, name: str, contest: Contest) -> None:
    await wait_of(server, contest.strangers)  # It wakes whatever is asleep.
    ratios, waits, jobs = [], [], []
    for _ in range(ROUNDS):
        idle = median([await wait_of(server, contest.strangers) for _ in range(5)])
        flood = [await server.send(contest.flood(server)) for _ in range(contest.size)]
        await flood[1].seen(patience=600)  # By now the rest are queued.
        answered = sum(exchange.answered.is_set() for exchange in flood)
        waits.append(await wait_of(server, contest.strangers))
        jobs.append(sum(exchange.answered.is_set() for exchange in flood) - answered)
        ratios.append(waits[-1] / idle)
        for exchange in flood:
            assert contest.sign in (seen := await exchange.seen(patience=600)), seen.text
    print(
        f"{name}: {median(ratios):.1f} × ({min(ratios):.1f} to {max(ratios):.1f}), at "
        f"{1_000 * median(waits):.0f} ms; behind {median(jobs):g} of the flood's jobs",
        flush=True,
    )


async def main(only: list[str]) -> None:
    load_listening()  # Fetched and fitted here, as the process under test can reach no hub.
    contests = {
        "odds": Contest(
            typed("odds", what=f"max({'1/3+' * 40}1,9d1000)"), typed("roll", what="1d6"), "on average", size=3
        ),
        "lines": Contest(typed("do", text=LONG_LINE), typed("do", text="I scan the wreck"), "against TN"),
        "pictures": Contest(typed("hex status"), typed("hex status"), "star-map.png"),
        "files": Contest(portrait(4_000), portrait(64), "Hero Points"),
    }
    with tempfile.TemporaryDirectory() as folder:
        async with Loopback(keeps_requests=False) as server, server.bot(Path(folder)):
            for who in ({}, STRANGER):
                await server.ask(command("sheet random"), **who)
                await server.ask(command("hex start"), **who)
                await server.use("Launch", **who)
            for name in only or contests:
                await hold(server, name, contests[name])


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
