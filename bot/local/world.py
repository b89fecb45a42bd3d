"""A simulated server whose members and channels have the same ids on every run."""

import asyncio
import time
import zlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import cast

import discord
import simcord
from simcord import ChannelHandle, Env, MemberActor
from simcord.backend.cdn import CDN_BASE

from bot import emojis
from bot.client import SpaceOperaBot
from bot.listener.service import LocalListener
from bot.local import chat
from bot.narrator.service import open_narrator
from bot.settings import Settings
from cogs.common.actions.admission import Admission
from cogs.common.actions.services import Services
from cogs.common.catalogue import Catalogue
from cogs.common.context import Hosting
from cogs.common.messages.look import Emoji
from cogs.common.messages.renderer import Renderer
from cogs.common.worker import Workers
from cogs.core.help import welcome
from cogs.core.privacy.erasing import revise_old_campaigns
from cogs.games import CATALOGUE
from db.campaigns import DEFAULT_CAMPAIGN, Campaign
from db.records import Records
from db.store import open_store
from db.transfer.campaign_import import discard_abandoned
from games.dice.source import Dice

GM, FIRST_PLAYER, SECOND_PLAYER = "gm", "player1", "player2"
MAIN_CHANNEL = "bridge"
# Long enough for the listener's model to be fetched and fitted.
SETTLE_SECONDS = 300
# They hold nothing of a world's, and take a second to start, so all of a process's worlds share them.
_WORKERS = Workers()

# simcord naps this long after every interaction. Its own 50 ms is most of a script's running time.
Env._settle_internal.__kwdefaults__["idle"] = 0.002  # type: ignore[index]


def stable_id(name: str) -> int:
    return 10**17 + zlib.crc32(name.encode())


class World:
    def __init__(self, env: Env, services: Services) -> None:
        self.env, self.services = env, services
        self.members: dict[str, MemberActor] = {}
        self.channels: dict[str, ChannelHandle] = {}
        # By link, the emojis' pictures, which simcord throws away.
        self.assets: dict[str, tuple[str, bytes]] = {}
        env.backend.bot_user.name = "Space Opera GM"
        owner = self._user(GM)
        self.guild = env.create_guild("Local table", id=stable_id("guild"), owner=owner)
        self.members[GM] = MemberActor(env, self.guild, owner)
        for name in (FIRST_PLAYER, SECOND_PLAYER):
            self.member(name)
        self.channel(MAIN_CHANNEL)

    @contextmanager
    def _identified_as(self, name: str) -> Iterator[None]:
        # simcord's ids come from its clock, and shift whenever a command is added.
        vars(self.env.backend)["snowflake"] = lambda: stable_id(name)
        try:
            yield
        finally:
            del vars(self.env.backend)["snowflake"]

    def _user(self, name: str) -> simcord.UserHandle:
        with self._identified_as(f"@{name}"):
            user = self.env.create_user(name)
        with self._identified_as(f"dm with @{name}"):
            self.env.backend.get_dm_channel(user.id)
        return user

    def member(self, name: str) -> MemberActor:
        name = name.lower()
        if name not in self.members:
            self.members[name] = self.guild.add_member(self._user(name))
        return self.members[name]

    def channel(self, name: str) -> ChannelHandle:
        name = name.lower()
        if name not in self.channels:
            with self._identified_as(f"#{name}"):
                self.channels[name] = self.guild.create_text_channel(name)
        return self.channels[name]

    def keep_emoji(self, emoji: Emoji, picture: bytes) -> None:
        name = emoji.url.rpartition("/")[2]
        self.assets |= dict.fromkeys((emoji.url, f"{CDN_BASE}/emojis/{name}"), (name, picture))

    async def catch_up(self) -> None:
        """Bring simcord's clock, which stands still between interactions, up to ours. Send what is due."""
        await self.env.advance_time(max(0.001, self.services.clock() - self.env.now().timestamp()))
        await cast(SpaceOperaBot, self.env.bot).outbox_sender.send_due()

    async def run_sequels(self) -> None:
        """They are kept out of the bot's own tasks, which simcord waits for and whose timers it stops."""
        while self.services.sequels and not self.services.sequels.empty():
            await self.services.sequels.get_nowait()()

    async def appoint_gm(self) -> bool:
        """Give a new table its GM, and say whether it was new."""
        async with self.services.store.transaction(self.guild.id) as transaction:
            records = Records(transaction, self.guild.id, DEFAULT_CAMPAIGN)
            if await records.get(Campaign, DEFAULT_CAMPAIGN):
                return False
            await records.put(Campaign(id=DEFAULT_CAMPAIGN, gm_users=[self.members[GM].id]))
            return True

    def let_players_manage(self) -> None:
        """At the table one person is all three members, and there are no DMs to go to."""
        manager = discord.Permissions(manage_guild=True)
        self.env.backend.guilds[self.guild.id].everyone_role.permissions |= manager.value

    async def welcome(self) -> None:
        """The bot joined before there was a channel to say it in."""
        bot = cast(SpaceOperaBot, self.env.bot)
        if guild := bot.get_guild(self.guild.id):
            await welcome.greet(guild, self.services)

    async def save_chat(self) -> None:
        await chat.save(self.env, self.channels[MAIN_CHANNEL].id, self.services.store)


@asynccontextmanager
async def open_world(
    database: Path,
    dice: Dice,
    clock: Callable[[], float] = time.time,
    catalogue: Catalogue = CATALOGUE,
    listener_folder: Path | None = None,
    narrator_settings: Settings | None = None,
    renderer: type[Renderer] = Renderer,
    has_banners: bool = True,
    has_emojis: bool = False,
) -> AsyncIterator[World]:
    async with (
        # simcord answers only once every timer has run, so a wait for notes would delay each roll.
        open_store(database, catalogue.kinds.hot, catalogue.kinds.listed, notes_wait=0) as store,
        open_narrator(narrator_settings, store, clock) as narrator,
    ):
        await discard_abandoned(store, before=clock())
        await revise_old_campaigns(store, catalogue)
        listener = LocalListener(listener_folder)
        services = Services(
            store=store,
            dice=dice,
            clock=clock,
            catalogue=catalogue,
            hosting=Hosting(),
            admission=Admission(),
            workers=_WORKERS,
            renderer=renderer(_WORKERS.pictures, has_banners=has_banners),
            listener=listener,
            narrator=narrator,
            sequels=asyncio.Queue(),
        )
        bot = SpaceOperaBot(services, always_sync=True)
        env = Env(bot, settle_timeout=SETTLE_SECONDS)
        await env.start()
        try:
            world = World(env, services)
            if has_emojis:  # Before the clock moves, so that their ids are the same on every run.
                await emojis.dress(bot, world.keep_emoji)
            await world.catch_up()
            await chat.restore(env, world.channels[MAIN_CHANNEL].id, store)
            try:
                yield world
            finally:
                await world.save_chat()
        finally:
            listener.stop_fetching()
            await env.shutdown()
