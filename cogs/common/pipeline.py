"""The ways in: a command, a press, and an autocomplete. Each runs its action through a Request."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, cast

import discord
from discord import app_commands

from cogs.common.actions import (
    forms,
    game_moves,  # noqa: F401  It handles every turn-based game's buttons.
)
from cogs.common.actions.failures import explain
from cogs.common.actions.request import Request
from cogs.common.context import Caller, Context
from cogs.common.controls import Stale, read_press
from cogs.common.reply import Reply
from games.errors import Refusal

logger = logging.getLogger(__name__)

P = ParamSpec("P")
Choices = list[app_commands.Choice[str]]


async def act(
    interaction: discord.Interaction,
    action: Callable[Concatenate[Context, P], Awaitable[Reply]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run a command's action in a transaction, commit it, and then send its reply."""
    request = Request(interaction)
    await request.answer(lambda: request.perform(action, *args, **kwargs))


async def show(
    interaction: discord.Interaction,
    action: Callable[Concatenate[Context, P], Awaitable[Reply]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run a command's action that changes nothing, and send its reply."""
    request = Request(interaction)

    async def work() -> Reply:
        async with request.reading() as context:
            return await action(context, *args, **kwargs)

    await request.answer(work)


async def act_in_steps(
    interaction: discord.Interaction,
    steps: Callable[Concatenate[Request, P], Awaitable[Reply]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run a command that has slow work to do. It takes the `Request`, and opens its own transactions."""
    request = Request(interaction)
    await request.answer(lambda: steps(request, *args, **kwargs))


async def press(interaction: discord.Interaction) -> None:
    """Run the action that a button, menu or form names."""
    request = Request(interaction)
    await request.answer(lambda: _run_control(request))


async def _run_control(request: Request) -> Reply:
    action, scope, campaign, arguments = read_press(cast(Any, request.interaction.data)["custom_id"])
    request.handler = action.name
    request.services.catalogue.require_offered(action.name)
    request.caller, request.campaign_id = _within(scope, request.caller), campaign
    request.follows_channel = action.follows_channel
    if action.is_in_steps:
        return cast(Reply, await action.run(request, *arguments))
    if action.writes:
        return await request.perform(action.run, *arguments)
    async with request.reading() as context:
        return cast(Reply, await action.run(context, *arguments))


@forms.AGAIN.handler_in_steps
async def _open_form_again(request: Request, key: str) -> Reply:
    async with request.reading():  # A form's id names its campaign, which this finds.
        form = request.services.forms.get(request.caller.id, key)
    if form is None:
        raise Stale("I no longer have that form. Open it afresh, and copy in what you typed.")
    return Reply(form=form)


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
        async with asyncio.timeout(2), request.reading() as context:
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
    """An autocomplete callback, from a function that lists names for what has been typed."""

    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        return await suggest(interaction, source, typed)

    return complete
