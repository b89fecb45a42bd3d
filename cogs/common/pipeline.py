"""The ways in: a command, a press, and an autocomplete. Each runs its action through a Request."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, cast

import discord
from discord import app_commands

from cogs.common import forms
from cogs.common.context import Caller, Context
from cogs.common.controls import Stale, read_press
from cogs.common.failures import explain
from cogs.common.reply import Reply
from cogs.common.request import Request
from db.campaigns import linked_campaign
from games.errors import Refusal

logger = logging.getLogger(__name__)

P = ParamSpec("P")
Choices = list[app_commands.Choice[str]]


class Command:
    """Runs a slash command's action."""

    def __init__(self, *, writes: bool) -> None:
        self.writes = writes

    async def __call__(
        self,
        interaction: discord.Interaction,
        action: Callable[Concatenate[Context, P], Awaitable[Reply]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        request = Request(interaction)
        await request.answer(
            lambda: request.perform(lambda context: action(context, *args, **kwargs), writes=self.writes)
        )


act, show = Command(writes=True), Command(writes=False)


async def act_in_steps(
    interaction: discord.Interaction,
    steps: Callable[Concatenate[Request, P], Awaitable[Reply]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """For a command too long for one transaction, which opens its own."""
    request = Request(interaction)
    await request.answer(lambda: steps(request, *args, **kwargs))


async def press(interaction: discord.Interaction) -> None:
    """Run the action that a button, menu or form names."""
    request = Request(interaction)

    async def work() -> Reply:
        pressed = read_press(cast(Any, interaction.data)["custom_id"])
        request.handler = pressed.action.name
        request.services.hosting.catalogue.require_offered(pressed.action.name)
        request.caller = _within(pressed.scope, request.caller)
        if request.caller.in_private:
            request.services.hosting.require_private_campaigns()

        async def run(context: Context) -> Reply:
            if pressed.action.follows_channel:
                await _check_played_here(context)
            reply: Reply = await pressed.action.run(context, *pressed.arguments)
            return reply

        return await request.perform(run, writes=pressed.action.writes, campaign_id=pressed.campaign)

    await request.answer(work)


@forms.AGAIN.handler
async def _open_form_again(context: Context, key: str) -> Reply:
    if context.forms and (form := context.forms.get(context.user.id, key)):
        return Reply(form=form)
    raise Stale("I no longer have that form. Open it afresh, and copy in what you typed.")


async def _check_played_here(context: Context) -> None:
    user = context.user
    if await linked_campaign(context.records, user.channel_id, user.parent_channel_id) != context.campaign.id:
        raise Stale(
            f"That is from {context.campaign.name}, and this channel now plays another campaign. "
            "Run the command again."
        )


def _within(scope: int, caller: Caller) -> Caller:
    if scope == caller.scope:
        return caller
    if scope == caller.id:  # Their own private campaign, in a server that has since added the bot.
        return replace(caller, scope=scope, roles=(), is_manager=False)
    raise Refusal("That belongs to someone else's campaign. Run the command yourself to get your own.")


async def suggest(
    interaction: discord.Interaction, source: Callable[[Context, str], Awaitable[Iterable[str]]], typed: str
) -> Choices:
    """Autocomplete. Each name is its own value, because a pasted choice sends its name."""
    request = Request(interaction)
    names: Iterable[str] = ()
    try:
        async with asyncio.timeout(2), request.context(writes=False) as context:
            names = await source(context, typed)
    except TimeoutError:
        logger.warning("Autocomplete ran out of time")
    except Exception as error:
        explain(error, request.caller)
    fitting = [name for name in dict.fromkeys(names) if 0 < len(name) <= 100]
    return [app_commands.Choice(name=name, value=name) for name in fitting[:25]]


def completer(
    source: Callable[[Context, str], Awaitable[Iterable[str]]],
) -> Callable[[discord.Interaction, str], Any]:
    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        return await suggest(interaction, source, typed)

    return complete
