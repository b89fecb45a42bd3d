"""Who the GMs are."""

from typing import NamedTuple

from cogs.common.context import CLAIM_GM, Context
from cogs.common.markup import escape
from cogs.common.reply import Reply
from db.campaigns import MAX_GMS
from db.log import Undoer
from games.errors import Refusal
from games.references import naming, ref
from games.text import clean, listed


class Appointee(NamedTuple):
    id: int
    name: str
    is_role: bool = False
    is_bot: bool = False


@CLAIM_GM.handler
async def claim(context: Context) -> Reply:
    if context.has_gm:
        raise Refusal("This campaign has a GM now. They or a server manager can add you with ⟦/campaign gm⟧.")
    return await appoint(context, [], remove=False)


async def appoint(context: Context, named: list[Appointee], remove: bool) -> Reply:
    """Always announced in the channel, so that nobody gains sight of secrets unnoticed."""
    user, campaign = context.user, context.campaign
    if user.in_private:
        raise Refusal("This is your private campaign, so you are its GM.")
    if not user.is_manager:
        context.require_gm_if_any("name GMs (a server manager can too)")
    named = named or [Appointee(user.id, user.name)]
    for appointee in named:
        gms = campaign.gm_roles if appointee.is_role else campaign.gm_users
        if appointee.is_bot:
            raise Refusal("Choose a person as GM, not a bot.")
        if (appointee.id in gms) != remove:
            state = "isn't" if remove else "is already"
            raise Refusal(f"{appointee.name} {state} named as a GM. ⟦/campaign show⟧ lists them.")
        if not remove and len(gms) >= MAX_GMS:
            raise Refusal(f"A campaign names {MAX_GMS} GMs at most. Use a role for more.")
        (gms.remove if remove else gms.append)(appointee.id)
    await context.records.put(campaign)
    who = listed(
        [f"the role {clean(a.name)}" if a.is_role else ref(naming(a.id, clean(a.name))) for a in named]
    )
    if named[0].id == user.id and len(named) == 1:
        deed = "stood down as a" if remove else "is now a"
    else:
        deed = f"stood down {who} as" if remove else f"named {who} as"
    summary = f"{user.name} {deed} GM of {campaign.name}"
    entry = await context.record("campaign", summary, undoer=Undoer.NOBODY)
    return Reply(f"🎭 {escape(entry.summary)}.")
