"""Bringing heroes along when their channel comes to play another campaign."""

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Stale
from cogs.common.markup import escape
from cogs.common.reply import Reply
from cogs.core.campaigns.finding import campaign_by_id
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import Player, SavedSheet
from cogs.operation_future.sheet.copying import copy_sheet
from games.errors import Refusal
from games.operation_future.facts import PointsRestored
from games.operation_future.sheets.sheet import Kind
from games.text import find_exact, listed, shorten

BRING = Action("campaign.bring")
RESTORE = Action("campaign.restore")


def _names(sheets: list[SavedSheet]) -> str:
    return shorten(listed([sheet.name for sheet in sheets]), 600)


async def _left_behind(source: Context, destination: Context) -> list[SavedSheet]:
    there = [sheet.name for sheet in (await Party.of(destination)).visible]
    sheets = await source.records.all(SavedSheet)
    return [sheet for sheet in sheets if sheet.kind is not Kind.NPC and not find_exact(sheet.name, there)]


async def offer(source: Context, destination: Context, reply: Reply) -> None:
    """Add a button to the reply, if any sheet has been left behind."""
    if left := await _left_behind(source, destination):
        former, new = source.campaign, destination.campaign
        reply.text += escape(
            f" {_names(left)} can come along from {former.name}, which keeps its own copies."
        )
        reply.rows = [[BRING.button("Bring the heroes along", former.id, new.id, style=PRIMARY)]]


@BRING.handler
async def bring(context: Context, source_id: int, destination_id: int) -> Reply:
    source = context.in_campaign(await campaign_by_id(context, source_id))
    destination = context.in_campaign(await campaign_by_id(context, destination_id))
    left = await _left_behind(source, destination)
    own = [sheet for sheet in left if (await Party.of(destination)).may_change(sheet)]
    if not own:
        raise Refusal(
            f"None of your sheets is missing from {destination.campaign.name}. Its GM can bring anyone's."
        )
    # A player's first hero to arrive is the one that they play there, so the one in play goes first.
    in_play = {player.sheet for player in await source.records.all(Player)}
    own.sort(key=lambda sheet: sheet.id not in in_play)
    notes = "".join([await copy_sheet(source, destination, sheet) for sheet in own])
    reply = Reply(escape(f"{_names(own)} came along to {destination.campaign.name}.{shorten(notes, 900)}"))
    if notes:
        reply.rows = [
            [RESTORE.button("GM: let them keep it all", source_id, destination_id, context.user.id)]
        ]
    return reply


@RESTORE.handler
async def restore_points(context: Context, source_id: int, destination_id: int, owner: int) -> Reply:
    """Give a player's copied sheets the points and advances that their originals have."""
    source = context.in_campaign(await campaign_by_id(context, source_id))
    destination = context.in_campaign(await campaign_by_id(context, destination_id))
    destination.require_gm("award Hero Points and advances")
    originals = {sheet.name: sheet for sheet in await source.records.all(SavedSheet, owner)}
    restored = []
    for copy in await destination.records.all(SavedSheet, owner):
        original = originals.get(copy.name)
        if original and Kind.NPC not in (original.kind, copy.kind):
            copy.hero_points = max(copy.hero_points, original.hero_points)
            copy.advances = max(copy.advances, original.advances)
            await destination.records.put(copy)
            restored.append(copy)
    if not restored:
        raise Stale("Those sheets have been renamed or deleted. Use ⟦/hero award⟧ and ⟦/hero advance⟧.")
    names = [sheet.name for sheet in restored]
    entry = await destination.tell(PointsRestored(heroes=names, from_campaign=source.campaign.name))
    return Reply(f"⭐ {escape(entry.summary)}.").replacing()
