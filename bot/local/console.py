"""`space-opera console`: the table on a terminal or a pipe."""

import asyncio
import json
import sys
import tempfile
import threading
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from bot.local.embed_renderer import EmbedRenderer
from bot.local.plain_text import render
from bot.local.typist import USAGE, Outcome, Typist
from bot.local.world import FIRST_PLAYER, GM, World, open_world
from bot.settings import data_folder, load_settings
from cogs.games import CATALOGUE
from games.dice.source import Dice
from games.errors import Refusal


async def run(database: Path | None, dice: Dice, as_json: bool, files: Path | None) -> None:
    interactive = sys.stdin.isatty()
    with tempfile.TemporaryDirectory() as scratch:
        # A person's game is kept. A script starts empty, so that it gives the same result each time.
        database = database or (data_folder() if interactive else Path(scratch)) / "console.db"
        settings = load_settings()
        catalogue = CATALOGUE.with_only(settings.games)
        async with open_world(
            database,
            dice,
            catalogue=catalogue,
            listener_folder=settings.listener_folder,
            narrator_settings=settings,
            renderer=EmbedRenderer,
            has_banners=files is not None,
        ) as world:
            await world.appoint_gm()
            typist = Typist(world)
            if interactive:
                print(
                    f"You are @{FIRST_PLAYER}, and @{GM} is the GM. The game is kept in {database}.",
                    file=sys.stderr,
                )
                print(f"{USAGE}\nTry /help. Type quit to leave.", file=sys.stderr)
            async for line in _lines(interactive):
                report = await _play(typist, line, files)
                if as_json:
                    print(json.dumps(report, ensure_ascii=False), flush=True)
                else:
                    print(_as_text(report, world, echo=not interactive), flush=True)


async def _lines(interactive: bool) -> AsyncIterator[str]:
    loop = asyncio.get_running_loop()
    # The unbuffered stream has no lock for a waiting thread to hold while Python shuts down.
    stream = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: ASYNC230, SIM115

    def read_into(future: asyncio.Future[bytes]) -> None:
        loop.call_soon_threadsafe(future.set_result, stream.readline())

    while True:
        if interactive:
            print("> ", end="", file=sys.stderr, flush=True)
        read: asyncio.Future[bytes] = loop.create_future()
        # A daemon, so that Ctrl+C needn't wait for one more line.
        threading.Thread(target=read_into, args=(read,), daemon=True).start()
        raw = await read
        line = raw.decode("utf-8-sig", errors="replace").strip()
        if not raw or line in ("quit", "exit"):
            return
        if line:
            yield line


async def _play(typist: Typist, line: str, folder: Path | None) -> dict[str, Any]:
    try:
        outcome = await typist.enter(line)
    except Refusal as error:
        return {"input": line, "messages": [], "error": str(error)}
    report: dict[str, Any] = {"input": line, "messages": outcome.messages}
    try:
        return report | {"files": _save_files(outcome, folder)} if folder and outcome.files else report
    except OSError as error:
        return report | {"error": f"Can't save to {folder}: {error.strerror}"}


def _save_files(outcome: Outcome, folder: Path) -> list[str]:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in outcome.files.items():
        (folder / name).write_bytes(content)
    return [str(folder / name) for name in outcome.files]


def _as_text(report: dict[str, Any], world: World, echo: bool) -> str:
    names = {member.id: f"@{name}" for name, member in world.members.items()}
    names |= {channel.id: f"#{name}" for name, channel in world.channels.items()}
    lines = [f"> {report['input']}"] if echo else []
    lines += [render(payload, names) for payload in report["messages"]]
    lines += [f"Saved {path}" for path in report.get("files", ())]
    lines += [f"! {report['error']}"] if "error" in report else []
    return "\n".join(lines) + "\n"
