"""Creating campaigns, and linking channels to them."""

from itertools import chain, count

from cogs.common.catalogue import catalogue_of
from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action
from cogs.common.markup import bold, escape, prose
from cogs.common.reply import Reply
from cogs.core.campaigns.finding import campaign_by_id, find_campaign
from db import campaigns
from db.campaigns import MAX_CAMPAIGNS, Campaign, Link
from db.log import Undoer
from db.records import SCOPE_WIDE
from games.errors import Refusal
from games.text import checked_name, find_exact

LINK_HERE = Action("campaign.link")

OWN_STORY = "Solo story"


async def _free_name(context: Context, typed: str, but: int | None = None) -> str:
    name = checked_name(typed)
    if find_exact(
        name, [other.name for other in await campaigns.all_campaigns(context.records) if other.id != but]
    ):
        raise Refusal(f"There is already a campaign called {name}. Choose another name.")
    return name


async def name_for_another(context: Context, typed: str) -> str:
    """A new campaign's name, if it is free and the server has room."""
    if len(await campaigns.all_campaigns(context.records)) >= MAX_CAMPAIGNS:
        raise Refusal(f"A server holds {MAX_CAMPAIGNS} campaigns at most. ⟦/campaign delete⟧ makes room.")
    return await _free_name(context, typed)


async def create(context: Context, typed: str) -> Reply:
    name = await name_for_another(context, typed)
    campaign = await campaigns.add_campaign(context.records, Campaign(name=name, gm_users=[context.user.id]))
    summary = f"{context.user.name} created {campaign.name}, and is its GM"
    await context.in_campaign(campaign).record("campaign", summary, undoer=Undoer.NOBODY)
    return Reply(
        prose(f"🌌 {summary}. Use ⟦/campaign link⟧ in each channel where it is played."),
        rows=[[LINK_HERE.button("Play it in this channel", campaign.id, style=PRIMARY)]],
    )


async def rename(context: Context, typed: str) -> Reply:
    context.require_gm("rename the campaign")
    old_name, context.campaign.name = (
        context.campaign.name,
        await _free_name(context, typed, context.campaign.id),
    )
    await context.records.put(context.campaign)
    entry = await context.record("campaign", f"{old_name} is now called {context.campaign.name}")
    return Reply(f"{escape(entry.summary)}.")


async def link(context: Context, name: str, channel: int | None, parent: int | None) -> Reply:
    return await _link(context, await find_campaign(context, name), channel, parent)


@LINK_HERE.handler
async def link_here(context: Context, campaign_id: int) -> Reply:
    return await _link(context, await campaign_by_id(context, campaign_id), None, None)


def _check_may_move(context: Context, *affected: Campaign) -> None:
    """Moving a channel takes it from one campaign's table and gives it to another's."""
    for campaign in affected:
        if campaign.has_gm and not context.user.is_gm_of(campaign) and not context.user.is_manager:
            raise Refusal(
                f"That needs a GM of {campaign.name}, or a server manager. Ask one of them to do it."
            )


async def _link(context: Context, campaign: Campaign, channel: int | None, parent: int | None) -> Reply:
    if channel is None:
        channel, parent = context.user.channel_id, context.user.parent_channel_id
    former = await campaign_by_id(context, await campaigns.linked_campaign(context.records, channel, parent))
    _check_may_move(context, campaign, former)
    await context.records.of_campaign(SCOPE_WIDE).put(Link(id=channel, campaign=campaign.id))
    destination = context.in_campaign(campaign)
    await destination.record("campaign", f"{context.user.name} linked a channel", undoer=Undoer.NOBODY)
    reply = Reply(f"🔗 <#{channel}> now plays {bold(campaign.name)}.")
    await catalogue_of(context).heroes.offer_to_follow(context.in_campaign(former), destination, reply)
    return reply


async def play_own_campaign_here(context: Context) -> Context:
    """Link this channel to the caller's own campaign. The first time, that is made, with their hero in it."""
    user, others = context.user, await campaigns.all_campaigns(context.records)
    own = next(
        (each for each in others if each.name.startswith(OWN_STORY) and each.gm_users == [user.id]), None
    )
    if own is None:
        taken = [each.name for each in others]
        names = chain([OWN_STORY], (f"{OWN_STORY} {number}" for number in count(2)))
        name = await name_for_another(context, next(name for name in names if not find_exact(name, taken)))
        own = Campaign(name=name, gm_users=[user.id])
        await campaigns.add_campaign(context.records, own)
        await catalogue_of(context).heroes.bring_own_hero(context, context.in_campaign(own))
    await _link(context, own, None, None)
    return context.in_campaign(own)


async def unlink(context: Context) -> Reply:
    links, user = context.records.of_campaign(SCOPE_WIDE), context.user
    found = await links.get(Link, user.channel_id)
    if found is None:
        raise Refusal("This channel has no link of its own. A thread follows its parent, so unlink that.")
    _check_may_move(context, context.campaign)
    await links.delete(found)
    await context.record("campaign", f"{user.name} unlinked a channel", undoer=Undoer.NOBODY)
    now = await campaign_by_id(
        context, await campaigns.linked_campaign(context.records, user.parent_channel_id)
    )
    return Reply(
        f"This channel now plays {bold(now.name)}. {escape(context.campaign.name)} keeps its sheets."
    )
