"""`space-opera table`: the table in a browser, on loopback."""

import asyncio
import signal
import webbrowser
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any

from simcord import SetupError
from simcord.preview import Preview

from bot.local import page_fixes
from bot.local.typist import Typist
from bot.local.world import FIRST_PLAYER, GM, MAIN_CHANNEL, SECOND_PLAYER, World, open_world
from bot.settings import HostError, load_settings
from cogs.common.markup import prose
from games.dice.source import Dice
from games.errors import Refusal

SAMPLE_HERO = (
    "/sheet import",
    r"submit text:Name: Gidget\nStats: Strength 2, Agility 3, Intellect 3, Awareness 4, Presence 2\n"
    r"Skills: Investigation 3, Sensors 2, Biology 2, Piloting 2, Blasters 1, Diplomacy 1\n"
    r"Gear: Hand Scanner\nNotes: Science officer. Scans first and ducks second.",
)


def preview_of(world: World, port: int | None = None) -> Preview:
    page_fixes.install()
    viewers = [world.members[name] for name in (FIRST_PLAYER, SECOND_PLAYER, GM)]
    return world.env.preview(world.channel(MAIN_CHANNEL), viewers=viewers, layout="channel", port=port)


async def run(database: Path, port: int, open_browser: bool) -> None:
    games = load_settings().games
    async with open_world(database, Dice(), games=games) as world, AsyncExitStack() as stack:
        if await world.appoint_gm() and "future" in games:
            typist = Typist(world)
            for line in SAMPLE_HERO:
                await typist.enter(line)
        try:
            preview = await stack.enter_async_context(preview_of(world, port or None))
        except (OSError, SetupError) as error:
            raise HostError(f"Can't open the table: {error}. Try another --port.") from None
        print(
            f"The table is open at {preview.url}\n"
            f"You are {FIRST_PLAYER}. The page's viewer menu switches to {SECOND_PLAYER} or {GM}.\n"
            f"Try {'/roll intellect sensors tn:7 assist' if 'future' in games else '/help'}\n"
            f"The game is kept in {database}. Ctrl+C closes the table.",
            flush=True,
        )
        if open_browser:
            # A text-mode browser would take over the terminal, and not return.
            asyncio.get_running_loop().run_in_executor(None, _open_in_desktop_browser, preview.url)
        await _serve(world, preview)


def _open_in_desktop_browser(url: str) -> None:
    with suppress(webbrowser.Error):
        if type(webbrowser.get()) is not webbrowser.GenericBrowser:
            webbrowser.open(url)


async def _serve(world: World, preview: Preview) -> None:
    closed = asyncio.create_task(preview.wait_closed())
    with suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
    env, typist = world.env, Typist(world, may_read_files=False)
    typed: list[Mapping[str, Any]] = []
    env.backend.subscribers.append(
        lambda event, data: typed.append(data) if event == "MESSAGE_CREATE" else None
    )
    requests_seen = len(env.http_requests)
    while not (await asyncio.wait([closed], timeout=0.1))[0]:
        if env._operation_task:  # simcord does one thing at a time, and the page is in the middle of one.
            continue
        while typed:
            await _run_if_command(typed.pop(0), typist, preview)
        if requests_seen != len(env.http_requests):
            requests_seen = len(env.http_requests)
            await world.catch_up()
            await world.save_chat()


async def _run_if_command(message: Mapping[str, Any], typist: Typist, preview: Preview) -> None:
    """Discord runs a command that is typed in one go, but simcord's page posts it as chat."""
    if message["author"].get("bot") or not message["content"].startswith("/"):
        return
    backend, channel = typist.world.env.backend, int(message["channel_id"])
    try:
        outcome = await typist.enter(f"@{message['author']['username']} {message['content']}")
        if outcome.result.modal:
            raise Refusal("That opens a form. Type just the command, and pick it from the list.")
        backend.delete_message(channel, int(message["id"]))
    except Refusal as error:
        backend.create_message(channel, backend.bot_user.id, prose(str(error))[:2_000])
    await preview.refresh()
