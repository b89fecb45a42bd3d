"""/campaign delete."""

from cogs.common.actions.request import Request
from cogs.common.context import Context
from cogs.common.controls import DANGER, Action, Stale
from cogs.common.markup import bold, escape
from cogs.common.reply import Reply
from cogs.core.campaigns.finding import find_campaign
from db.campaigns import DEFAULT_CAMPAIGN, Campaign, get_campaign
from db.transfer import campaign_import
from games.errors import Refusal

DELETE = Action("campaign.delete")
KEEP = Action("campaign.keep", writes=False)


def _check_may_delete(context: Context, campaign: Campaign) -> None:
    if not (context.user.is_gm_of(campaign) or context.user.is_manager):
        raise Refusal(f"Only a GM of {campaign.name}, or a server manager, can delete it.")
    if campaign.id == DEFAULT_CAMPAIGN:
        raise Refusal(
            f"{campaign.name} is played wherever no other is linked, so it can't be deleted. "
            "⟦/campaign create⟧ starts afresh."
        )


async def confirm(context: Context, name: str) -> Reply:
    campaign = await find_campaign(context, name)
    _check_may_delete(context, campaign)
    text = (
        f"Delete {bold(campaign.name)}? Its sheets, journal, codex and games go for everyone, and that can't "
        "be undone. `/campaign export`, in one of its channels, makes a copy first."
    )
    buttons = [DELETE.button("Delete it for good", campaign.id, style=DANGER), KEEP.button("Keep it")]
    return Reply(text, rows=[buttons], private=True)


@KEEP.handler
async def keep(context: Context) -> Reply:
    return Reply("Kept. Nothing was deleted.").replacing()


@DELETE.handler_in_steps
async def delete(request: Request, campaign_id: int) -> Reply:
    async with request.writing() as context:
        campaign = await get_campaign(context.records, campaign_id)
        if campaign is None:
            raise Stale("That campaign has already been deleted.")
        _check_may_delete(context, campaign)
        await campaign_import.condemn(context.records, campaign)
    await campaign_import.discard(context.store, context.user.scope, campaign.id)
    news = f"🗑️ {escape(context.user.name)} deleted the campaign {bold(campaign.name)}."
    return Reply("Deleted.").replacing().then(Reply(news))
