"""`space-opera table`: the table in a browser, on loopback."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from simcord import SetupError
from simcord.preview import Preview

from bot.local import page_fixes
from bot.local.page_actions import PageActions
from bot.local.typist import Typist
from bot.local.world import FIRST_PLAYER, GM, MAIN_CHANNEL, SECOND_PLAYER, World, open_world
from bot.settings import HostError, load_settings
from cogs.games import CATALOGUE
from games.dice.source import Dice

SAMPLE_HERO = (
    "/sheet import",
    r"submit text:Name: Gidget\nStats: Strength 2, Agility 3, Intellect 3, Awareness 4, Presence 2\n"
    r"Skills: Investigation 3, Sensors 2, Biology 2, Piloting 2, Blasters 1, Diplomacy 1\n"
    r"Gear: Hand Scanner\nNotes: Science officer. Scans first and ducks second.",
)


@asynccontextmanager
async def preview_of(world: World, port: int | None = None) -> AsyncIterator[Preview]:
    page_fixes.install()
    viewers = [world.members[name] for name in (FIRST_PLAYER, SECOND_PLAYER, GM)]
    preview = world.env.preview(
        world.channel(MAIN_CHANNEL), viewers=viewers, layout="channel", port=port, assets=world.assets
    )
    actions = PageActions(world, preview)
    actions.install()
    async with preview:
        sequels = asyncio.create_task(actions.run_sequels())
        try:
            yield preview
        finally:
            sequels.cancel()
            await asyncio.wait([sequels])


async def run(database: Path, port: int, open_browser: bool) -> None:
    settings = load_settings()
    games = settings.games
    async with (
        open_world(
            database,
            Dice(),
            catalogue=CATALOGUE.with_only(games),
            listener_folder=settings.listener_folder,
            narrator_settings=settings,
            has_emojis=True,
        ) as world,
        AsyncExitStack() as stack,
    ):
        world.let_players_manage()
        if await world.appoint_gm():
            typist = Typist(world)
            for line in SAMPLE_HERO if "future" in games else ():
                await typist.enter(line)
            await world.welcome()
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
        await _until_closed(preview)


def _open_in_desktop_browser(url: str) -> None:
    with suppress(webbrowser.Error):
        if type(webbrowser.get()) is not webbrowser.GenericBrowser:
            webbrowser.open(url)


async def _until_closed(preview: Preview) -> None:
    closed = asyncio.create_task(preview.wait_closed())
    with suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
    await asyncio.wait([closed])
