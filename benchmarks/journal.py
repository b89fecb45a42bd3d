"""A long journal against a short one: python -m benchmarks.journal [100000]

Two real bots take turns, one with 1,000 entries in its campaign and one with many more.
"""

import asyncio
import json
import random
import sqlite3
import sys
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.files import MOST_MIB_FOR_A_CAMPAIGN, Watch
from cogs.core.journal.facts import JOURNAL, Noted
from cogs.games import CATALOGUE
from games.oracle.answers import TABLES
from harness.loopback.payloads import GUILD, USER, command
from harness.loopback.server import Loopback

SHORT, ROUNDS, MOST_TIMES = 1_000, 150, 2
GM, REGULAR, ABSENT = USER, USER + 2, USER + 3
# Each is a command, who sends it, and words that its reply must have.
CASES = {
    "search, a word in every entry": (command("journal search", words="Gidget"), REGULAR, "Gidget"),
    "search, a word in the oldest entry alone": (
        command("journal search", words="Ozymandias"),
        REGULAR,
        "woke",
    ),
    "search, two ordinary words": (command("journal search", words="someone knew"), REGULAR, "knew"),
    "search, a word that is nowhere": (command("journal search", words="xylophone"), REGULAR, "No journal"),
    "search, a word in secret entries alone": (
        command("journal search", words="traitor"),
        REGULAR,
        "No journal",
    ),
    "catch-up, five entries behind": (command("status"), REGULAR, "Gidget"),
    "catch-up, never having acted": (command("status"), ABSENT, "Read all"),
}


def entries(count):
    """Notes of three sentences from the oracle's tables. One in ten is the GM's secret."""
    chooser, sentences = random.Random(1), [*TABLES.alterations, *TABLES.details, *TABLES.twists]
    for number in range(count):
        is_secret = number % 10 == 9
        text = " ".join(["Gidget the traitor." if is_secret else "Gidget.", *chooser.sample(sentences, 3)])
        note = Noted(by="GM", text=text if number else "Ozymandias woke.", is_narration=True)
        data, actor = json.dumps(note.as_data()), REGULAR if number == count - 6 else GM
        story = CATALOGUE.teller.words_of(JOURNAL, "", data)
        yield (
            100 + number,
            1.7e9 + 300 * number,
            actor,
            "secret" if is_secret else "public",
            note.gist,
            data,
            story,
        )


def fill(database, count):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executemany(
            "INSERT INTO log (id, at, actor, audience, summary, data, story, scope, campaign, actor_name, "
            "kind, faces, undoer, undone, changes) "
            f"VALUES (?, ?, ?, ?, ?, ?, ?, {GUILD}, 1, 'GM', '{JOURNAL}', '{{}}', 'nobody', 0, '[]')",
            entries(count),
        )


async def start(stack, folder, count):
    folder.mkdir()
    server = await stack.enter_async_context(Loopback(keeps_requests=False))
    async with server.bot(folder):
        await server.ask(command("campaign gm"))
    await asyncio.to_thread(fill, folder / "live.db", count)
    return server, await stack.enter_async_context(server.bot(folder, SPACE_OPERA_BACKUP_HOURS=0))


async def seconds_for(server, what, user, words):
    started = perf_counter()
    exchange = await server.send(what, user=user)
    await exchange.answered.wait()
    took = perf_counter() - started
    assert words in await exchange.seen()
    return took


async def main(folder, count):
    misses = []
    async with AsyncExitStack() as stack:
        short, _ = await start(stack, folder / "short", SHORT)
        long, process = await start(stack, folder / "long", count)
        for name, case in CASES.items():
            pairs = [(await seconds_for(short, *case), await seconds_for(long, *case)) for _ in range(ROUNDS)]
            few, many = map(median, zip(*pairs, strict=True))
            print(f"{name}: {many / few:.2f} × ({1_000 * many:.1f} ms against {1_000 * few:.1f})")
            misses += [name] * (many > MOST_TIMES * few)
        watch = Watch(long, process)
        seen = await watch.during("the export", command("journal export"), MOST_MIB_FOR_A_CAMPAIGN)
        print("   ", {name: f"{len(content) / 2**20:.1f} MB" for name, content in seen.files.items()})
    return misses + watch.misses


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench") as name:
        missed = asyncio.run(main(Path(name).resolve(), int(sys.argv[1]) if sys.argv[1:] else 100_000))
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
