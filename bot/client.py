"""The Discord client, with every cog registered."""

import hashlib
import json
import logging
from typing import Any

import discord
from cachetools import TTLCache
from discord import app_commands
from discord.ext import commands

from cogs.common import pipeline
from cogs.common.actions.outbox_sender import OutboxSender
from cogs.common.actions.request import Request
from cogs.common.actions.services import Services
from cogs.common.messages.webhooks import Webhooks
from cogs.common.reply import Reply
from cogs.core.help import welcome
from db.privacy.departures import note_arrival, note_departure, note_visit
from db.writer import StorageTrouble
from games.errors import Refusal

logger = logging.getLogger(__name__)

WOULD_REMOVE_ENTRY_POINT, ENTRY_POINT = 50240, 4
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
# For /say. A server may well withhold it, and then a line is a card.
INVITE_PERMISSIONS = PERMISSIONS | discord.Permissions(manage_webhooks=True)
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_OUTDATED = (
    app_commands.CommandNotFound,
    app_commands.CommandSignatureMismatch,
    app_commands.TransformerError,
)

# The bot has no voice features, so their missing libraries are no news.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        async def fail() -> Reply:
            if isinstance(error, _OUTDATED):
                raise Refusal("I couldn't read that command's options. Reload Discord, and type it again.")
            raise error

        if interaction.type is not discord.InteractionType.autocomplete:
            await Request(interaction).answer(fail)


class SpaceOperaBot(commands.AutoShardedBot):
    def __init__(
        self,
        services: Services,
        *,
        shard_count: int | None = 1,
        shard_ids: list[int] | None = None,
        always_sync: bool = False,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.services = services
        self.webhooks = Webhooks(self)
        self.outbox_sender = OutboxSender(self, services, self.webhooks)
        self._always_sync = always_sync
        self._lately_visited: TTLCache[int, bool] = TTLCache(100_000, ttl=86_400)

    async def setup_hook(self) -> None:
        for declaration in self.services.catalogue.everything_on:
            for cog in declaration.cogs:
                await self.add_cog(cog(), override=True)  # A game may extend one of the core's groups.
            for name, callback in declaration.message_commands.items():
                self.tree.add_command(app_commands.ContextMenu(name=name, callback=callback))
        if self.services.hosting.holds_private_campaigns:  # Commands are global, so one process does it.
            self._keep_to_allowed_installs()
            await self._sync()

    def _keep_to_allowed_installs(self) -> None:
        application = self.application
        if application and application.guild_integration_config and not application.user_integration_config:
            logger.warning(
                "User Install isn't ticked under Installation in Discord's developer portal, so the commands "
                "are for servers and the bot's DMs only. To use them anywhere, tick it and restart."
            )
            self.tree.allowed_installs.user = self.tree.allowed_contexts.private_channel = False

    async def _sync(self) -> None:
        """A refusal needn't stop the bot: the commands that Discord already has still work."""
        try:
            await self._sync_if_changed()
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            logger.warning("Discord refused the commands, so it keeps those that it had: %s", error)

    async def _send_commands(self) -> list[app_commands.AppCommand]:
        try:
            return await self.tree.sync()
        except discord.HTTPException as error:
            if error.code != WOULD_REMOVE_ENTRY_POINT:
                raise
        # An application with Activities on has a command that discord.py knows nothing of, and must keep it.
        application = self.application_id or 0
        registered: list[Any] = await self.http.get_global_commands(application)
        entry_points = [command for command in registered if command.get("type") == ENTRY_POINT]
        ours: list[Any] = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        await self.http.bulk_upsert_global_commands(application, [*ours, *entry_points])
        return await self.tree.fetch_commands()

    async def _sync_if_changed(self) -> None:
        """Discord rations command updates, so a restart with the same commands sends none."""
        described = json.dumps(
            [command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True
        )
        digest, key = hashlib.sha256(described.encode()).hexdigest(), f"commands {self.application_id}"
        if self._always_sync or await self.services.store.setting(key) != digest:
            self.learn_commands(await self._send_commands())
            await self.services.store.save_setting(key, digest)

    def learn_commands(self, registered: list[app_commands.AppCommand]) -> None:
        """A mention needs the id that Discord gave its command."""
        ids = {command.name: command.id for command in registered}
        by_name = {
            command.qualified_name: ids[root]
            for command in self.tree.walk_commands()
            if isinstance(command, app_commands.Command)
            and (root := command.qualified_name.partition(" ")[0]) in ids
        }
        self.services.renderer.learn_commands(by_name)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        if event_name == "interaction" and self._is_new_visit(args[0]):
            super().dispatch("visit", args[0].guild_id)
        # A listener costs a task, which slash commands needn't pay for.
        if event_name != "interaction" or args[0].type in _CONTROLS:
            super().dispatch(event_name, *args, **kwargs)

    def _is_new_visit(self, interaction: discord.Interaction) -> bool:
        """Whether it is the day's first from a server that added the commands without the bot's user."""
        guild = interaction.guild_id
        if guild is None or self.get_guild(guild) or guild in self._lately_visited:
            return False
        if interaction.is_user_integration() and not interaction.is_guild_integration():
            return False
        self._lately_visited[guild] = True
        return True

    async def on_visit(self, guild: int) -> None:
        try:
            await note_visit(self.services.store, guild)
        except StorageTrouble:  # The next interaction tries again.
            self._lately_visited.pop(guild, None)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Views and modals die with the process, so controls are routed by their ids alone.
        await pipeline.press(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await note_arrival(self.services.store, self.application_id or 0, guild.id)
        await welcome.greet(guild, self.services)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._lately_visited.pop(guild.id, None)
        await note_departure(self.services.store, guild.id, self.services.clock())

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)
