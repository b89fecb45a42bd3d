"""Speed, as ratios in one run: python -m benchmarks.speed [--quick]"""

import asyncio
import itertools
import os
import random
import sqlite3
import sys
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import psutil

from cogs.core.dice.wording import working
from cogs.games import CATALOGUE
from games.dice import notation, rolling
from games.dice.source import Dice
from harness.loopback.payloads import GUILD, USER, command, press
from harness.loopback.server import Loopback

SCALE = 10 if "--quick" in sys.argv else 1
ROLL = command("roll", what="intellect sensors tn:7 assist")
FLOOR = Path(__file__).with_name("floor.py")
ROUNDS, GUILDS, ENTRIES = 7, 10_000 // SCALE, 1_000_000 // SCALE


class Subject:
    """One bot on a loopback server of its own. Subjects take turns, so the machine's moods hit them alike."""

    async def start(self, stack, folder, *arguments, members_of=(), **settings):
        folder.mkdir(exist_ok=True)
        self.server = await stack.enter_async_context(Loopback(keeps_requests=False))
        self.server.guilds, self.server.allows_emojis = [GUILD, *members_of], True
        self.process = await stack.enter_async_context(
            self.server.bot(folder, *arguments, SPACE_OPERA_BACKUP_HOURS=0, **settings)
        )
        self.guilds, self.is_floor = itertools.repeat(GUILD), bool(arguments)
        if not self.is_floor:
            await self.server.ask(command("sheet create", name="Gidget"))
            await self.server.ask(command("sheet set", values="intellect 3 sensors 2 biology 2"))
            while len(self.server.emojis) < len(CATALOGUE.core.emojis):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        return self

    async def roll(self):
        started = perf_counter()
        exchange = await self.server.send(ROLL, guild=next(self.guilds))
        await exchange.answered.wait()
        taken = perf_counter() - started
        del self.server.exchanges[exchange.payload["token"]]
        assert self.is_floor or "against TN 7" in str(exchange.bodies[-1]["components"])
        return taken

    async def p50(self, count=1_000):
        return median([await self.roll() for _ in range(count // SCALE)])

    async def throughput(self, count=5_000):
        async def worker():
            for _ in range(count // SCALE // 50):
                await self.roll()

        started = perf_counter()
        await asyncio.gather(*(worker() for _ in range(50)))
        return count // SCALE / (perf_counter() - started)

    @property
    def memory(self):
        return psutil.Process(self.process.pid).memory_info().rss / 2**20


async def compare(name, target, unit, ours, theirs, scale=1):
    pairs = [(await ours(), await theirs()) for _ in range(ROUNDS)]
    ratios = sorted(mine / other for mine, other in pairs)
    mine, other = (median(values) * scale for values in zip(*pairs, strict=True))
    print(
        f"{name}: {median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f}; {mine:.4g} against "
        f"{other:.4g} {unit}), target {target}"
    )


def fill(source, target):
    """Copy one guild's hero to many guilds, and its last roll many times into each."""
    target.parent.mkdir()
    with closing(sqlite3.connect(source)) as small, closing(sqlite3.connect(target)) as big:
        small.backup(big)
        big.executescript(
            "DELETE FROM log WHERE id > 3; DELETE FROM handled; UPDATE log SET interaction = NULL"
        )
        numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
        big.execute(
            f"{numbers} INSERT INTO records SELECT scope + i, campaign, kind, id, owner, "
            "body FROM n, records",
            (GUILDS,),
        )
        rest = ", ".join(row[1] for row in big.execute("PRAGMA table_info(log)").fetchall()[3:])
        big.execute("CREATE TEMP TABLE one AS SELECT * FROM log WHERE id = 3")
        big.execute(
            f"{numbers} INSERT INTO log SELECT scope + 1 + (i - 1) / ?2, 1, 1 + (i - 1) % ?2, "
            f"{rest} FROM n, one",
            (ENTRIES, ENTRIES // GUILDS),
        )
        big.execute("DELETE FROM records WHERE scope = ?", (GUILD,))
        big.commit()
    if hasattr(os, "sync"):  # Or each commit that is timed would wait for this file to reach the disk.
        os.sync()


async def rolls_while_drawing(ours):
    players = [USER + number for number in range(1, 21)]
    for player in players:
        board = await ours.server.ask(command("hex start"), user=player)
        await ours.server.ask(press(board.id_of("Launch")), user=player)
    shares = []
    for _ in range(ROUNDS):
        started, latencies = perf_counter(), []
        maps = [await ours.server.send(command("hex map"), user=player) for player in players]
        while not all(exchange.answered.is_set() for exchange in maps):
            latencies.append(await ours.roll())
        assert all(exchange.files for exchange in maps)
        shares.append((quantiles(latencies, n=100, method="inclusive")[-1], perf_counter() - started))
    p99, drawing = map(median, zip(*shares, strict=True))
    print(
        "/roll p99 while 20 maps are drawn: "
        f"{p99 / drawing:.3f}× ({p99 * 1e3:.1f} against {drawing * 1e3:.0f} ms), target ≤ 0.1"
    )


async def all_processes(bot):
    """With the listener loaded and a map drawn. PSS counts a page that several share only once."""
    assert "Sensors" in await bot.server.ask(command("do", text="I scan the wreck for life signs"))
    board = await bot.server.ask(command("hex start"))
    await bot.server.ask(press(board.id_of("Launch")))
    assert (await bot.server.ask(command("hex map"))).files
    main = psutil.Process(bot.process.pid)
    sizes = [each.memory_full_info().pss / 10**6 for each in (main, *main.children(recursive=True))]
    parts = " + ".join(f"{size:.0f}" for size in sizes)
    print(f"All processes (PSS): {sum(sizes):.0f} MB ({parts}), target ≤ 250")


async def plain_dice():
    import d20

    dice, chooser = Dice(), random.Random(1)

    def rate(roll):
        async def measure():
            texts = [
                f"{chooser.randint(2, 6)}d{chooser.randint(4, 100)}{chooser.choice(('', 'kh1'))}+{n}"
                for n in range(2_000)
            ]
            started = perf_counter()
            assert all(map(roll, texts))
            return len(texts) / (perf_counter() - started)

        return measure

    ours = rate(lambda text: working(rolling.roll(notation.parse(text), dice)[0]))
    await compare("Plain dice against d20", "≥ 1", "a second", ours, rate(lambda text: str(d20.roll(text))))


async def main(folder):
    async with AsyncExitStack() as stack:
        floor = await Subject().start(stack, folder / "floor", FLOOR, program=sys.executable)
        saving_floor = await Subject().start(
            stack, folder / "saves", FLOOR, "--saves", program=sys.executable
        )
        ours = await Subject().start(stack, folder / "ours")
        await ours.roll()
        await asyncio.to_thread(fill, folder / "ours/live.db", folder / "full/live.db")
        await compare(
            "p50, one in flight, to the floor that saves", "≤ 1.5", "ms", ours.p50, saving_floor.p50, 1e3
        )
        await compare("Throughput, 50 in flight", "≥ 0.55", "a second", ours.throughput, floor.throughput)
        early = ours.memory
        for subject in (ours, floor):
            await subject.throughput(100_000 - ROUNDS * 6_000)
        print(
            f"Memory after {100_000 // SCALE:,}: {ours.memory / floor.memory:.2f}× "
            f"({ours.memory:.1f} against {floor.memory:.1f} MiB; ours was {early:.1f} after "
            f"{ROUNDS * 6_000 // SCALE:,}), target ≤ 1.7"
        )
        empty, full = (
            await Subject().start(stack, folder / "empty"),
            await Subject().start(stack, folder / "full", members_of=range(GUILD + 1, GUILD + GUILDS + 1)),
        )
        await asyncio.sleep(10)  # The start-up scan for departed guilds.
        crowd = f"p50 with {GUILDS:,} guilds and {ENTRIES:,} entries"
        await compare(f"{crowd}, in a guild at play", "≤ 1.2", "ms", full.p50, empty.p50, 1e3)
        # Every roll is in a guild that hasn't been seen yet, so none of them is cached.
        full.guilds = itertools.cycle(random.Random(1).sample(range(GUILD + 1, GUILD + GUILDS + 1), GUILDS))
        await compare(f"{crowd}, each in a new guild", "≤ 1.2", "ms", full.p50, empty.p50, 1e3)
        await rolls_while_drawing(ours)
    async with AsyncExitStack() as stack:  # Alone, or the other bots would take a share of its pages.
        await all_processes(await Subject().start(stack, folder / "whole"))
    await plain_dice()


if __name__ == "__main__":
    # In the working folder, because a temporary one may be in memory rather than on a disk.
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench") as name:
        asyncio.run(main(Path(name).resolve()))
