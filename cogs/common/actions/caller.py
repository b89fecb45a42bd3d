"""Reading who is asking, and where, from an interaction."""

from collections.abc import Iterator
from typing import Any

import discord

from cogs.common.context import Caller
from games.references import NOBODY, naming
from games.text import clean


def name_of(user: discord.abc.User) -> str:
    return naming(user.id, clean(user.display_name) or NOBODY)


def caller_of(interaction: discord.Interaction) -> Caller:
    user, message = interaction.user, interaction.message
    guild_id = interaction.guild_id
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        guild_id = None
    data: Any = interaction.data or {}
    in_guild = guild_id is not None and isinstance(user, discord.Member)
    return Caller(
        id=user.id,
        name=name_of(user),
        scope=guild_id or user.id,
        channel_id=interaction.channel_id or 0,
        parent_channel_id=getattr(interaction.channel, "parent_id", None),
        # Member.roles drops any role that the guild cache hasn't seen yet.
        roles=(*user._roles, guild_id) if in_guild else (),  # type: ignore[union-attr, arg-type]
        is_manager=in_guild
        and (interaction.permissions.manage_guild or interaction.permissions.administrator),
        may_attach=interaction.guild_id is None or interaction.app_permissions.attach_files,
        message_id=message.id if message else None,
        message_is_private=bool(message and message.flags.ephemeral),
        chosen=next(iter(data.get("values", ())), ""),
        fields=dict(_submitted(data.get("components", ()))),
        interaction_id=interaction.id,
    )


def _submitted(components: Any) -> Iterator[tuple[str, str]]:
    for component in components:
        if "custom_id" in component:
            yield (
                component["custom_id"],
                component.get("value") or next(iter(component.get("values", ())), ""),
            )
        yield from _submitted([component["component"]] if "component" in component else ())
        yield from _submitted(component.get("components", ()))
