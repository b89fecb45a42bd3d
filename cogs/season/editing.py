"""/season edit: a GM changes the sector. The board is redrawn by `seasons.keep_current`."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from cogs.common.context import Context
from cogs.common.markup import escape
from cogs.common.reply import Reply
from cogs.common.runner import Match
from cogs.season.board import running_season
from cogs.season.seasons import running
from db.games import SHARED, save_state
from games.errors import Refusal
from games.season import editing
from games.season.world.facts import SeasonEdited
from games.season.world.referee import SeasonReferee
from games.season.world.state import HumanGm, Season
from games.text import containing


async def _open(context: Context, *changes: object) -> Match[Season]:
    match = await running(context)
    context.require_gm("change the season")
    if all(change is None for change in changes):
        raise Refusal("Nothing was changed. Fill in at least one of the command's other options.")
    return match


async def _save(match: Match[Season], what: str) -> Reply:
    """Only the state, so that where the board is doesn't stand in the way of an undo."""
    context = match.context
    await save_state(context.records, match.saved.id, match.state)
    await context.tell(SeasonEdited(by=context.user.name, what=what))
    return Reply(
        escape(f"Changed {what}. ") + "`/season status` shows it, and `/undo` takes it back.", private=True
    )


async def faction(
    context: Context, which: str, name: str | None, aim: str | None, clock: int | None, standing: int | None
) -> Reply:
    match = await _open(context, name, aim, clock, standing)
    at = editing.faction_called(match.state, which)
    editing.change_faction(match.state, at, name, aim, clock, standing)
    return await _save(match, match.state.factions[at].name)


async def hex(context: Context, which: str, name: str | None, holder: str | None, site: str | None) -> Reply:
    match = await _open(context, name, holder, site)
    cell = editing.hex_called(match.state, which)
    editing.change_hex(match.state, cell, name, holder, site)
    return await _save(match, f"{cell} {match.state.stars[cell].name}")


async def job(context: Context, which: str | None, remove: bool, changes: dict[str, Any]) -> Reply:
    match = await _open(context, which if remove else None, *changes.values())
    season = match.state
    if which is None and (remove or changes["title"] is None):
        raise Refusal("Say ⟦which⟧ job to change, or give a ⟦title⟧ for a new one.")
    found = (
        editing.job_called(season, which)
        if which
        else editing.add_job(SeasonReferee(season, context.dice), changes["title"])
    )
    if remove:
        editing.remove_job(season, found)
    else:
        editing.change_job(season, found, **changes)
    return await _save(match, "the jobs on offer" if remove or not which else f"the job {found.title}")


async def crew(context: Context, credits: int | None, at: str | None, run_by_gm: bool | None) -> Reply:
    match = await _open(context, credits, at, run_by_gm)
    season = match.state
    season.credits = season.credits if credits is None else credits
    season.at = season.at if at is None else editing.hex_called(season, at)
    if run_by_gm is None:
        return await _save(match, "the crew's affairs")
    season.referee = HumanGm(player=context.user.id) if run_by_gm else None
    match.seat_caller()
    referee = SeasonReferee(season, context.dice)
    referee.narrate("note", f"{context.user.name if run_by_gm else 'The bot'} runs the jobs from now on.")
    return await match.publish(referee.events, SHARED)


def _suggesting(names: Callable[[Season], Iterable[str]]) -> Callable[[Context, str], Awaitable[list[str]]]:
    async def suggest(context: Context, typed: str) -> list[str]:
        match = await running_season(context)
        return containing(typed, names(match.state)) if match else []

    return suggest


factions = _suggesting(lambda season: [each.name for each in season.factions])
holders = _suggesting(lambda season: [*(each.name for each in season.factions), editing.NOBODY])
hexes = _suggesting(editing.hex_names)
jobs = _suggesting(editing.job_names)
