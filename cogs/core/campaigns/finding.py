"""Finding one of a server's campaigns, by its name or its id."""

from cogs.common.context import Context
from cogs.common.controls import Stale
from db import campaigns
from db.campaigns import Campaign
from games.text import containing, pick_name


async def campaign_names(context: Context, typed: str) -> list[str]:
    return containing(typed, [campaign.name for campaign in await campaigns.all_campaigns(context.records)])


async def find_campaign(context: Context, typed: str) -> Campaign:
    named = {campaign.name: campaign for campaign in await campaigns.all_campaigns(context.records)}
    return named[pick_name(typed, list(named), "campaign")]


async def campaign_by_id(context: Context, id: int) -> Campaign:
    if campaign := await campaigns.get_campaign(context.records, id):
        return campaign
    raise Stale("That campaign no longer exists.")
