"""/campaign show, list and pace."""

from typing import Literal

from cogs.common.catalogue import catalogue_of
from cogs.common.context import CLAIM_GM, Context
from cogs.common.markup import bold, escape, fitted, mention
from cogs.common.reply import Card, Reply
from cogs.core.narrator import consent
from db import campaigns
from db.campaigns import DEFAULT_CAMPAIGN, Campaign


async def _channels(context: Context, campaign: Campaign, limit: int) -> str:
    channels = [f"<#{id}>" for id in await campaigns.linked_channels(context.records, campaign.id)]
    if campaign.id == DEFAULT_CAMPAIGN:
        channels.insert(0, "any that isn't linked elsewhere")
    return fitted(channels, limit, ", ") or "none yet"


async def show(context: Context) -> Reply:
    campaign = context.campaign
    gms = [*map(mention, campaign.gm_users), *(f"<@&{role}>" for role in campaign.gm_roles)]
    private = "You: this is your private campaign" if context.user.in_private else ""
    channels = await _channels(context, campaign, 800)
    about = (
        f"**GM:** {private or ', '.join(gms) or 'nobody yet'}\n**Channels:** {channels}\n**Pace:** "
        f"{campaign.pace}"
    )
    if narrator := await consent.notice(context):
        about += f"\n**Narrator:** {narrator}"
    card = Card(f"🌌 {escape(campaign.name)}", await catalogue_of(context).heroes.roster(context))
    return Reply(about, card, rows=[] if context.has_gm else [[CLAIM_GM.button("I'm the GM")]])


async def list_campaigns(context: Context) -> Reply:
    lines = []
    for campaign in await campaigns.all_campaigns(context.records):
        here = " ← here" if campaign.id == context.campaign.id else ""
        lines.append(f"{bold(campaign.name)}{here} · channels: {await _channels(context, campaign, 90)}")
    return Reply(card=Card("Campaigns", fitted(lines, 4_000)), private=True)


async def set_pace(context: Context, pace: Literal["live", "post"]) -> Reply:
    context.require_gm_if_any("set the pace")
    context.campaign.pace = pace
    await context.records.put(context.campaign)
    how, wait = ("live", "5 minutes") if pace == "live" else ("by post", "a day")
    await context.record("campaign", f"{context.user.name} set the campaign to be played {how}")
    return Reply(
        f"⏳ This campaign is played {how}. After {wait}, "
        "anyone may play an absent player's default from `/status`."
    )
