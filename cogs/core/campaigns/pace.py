"""/campaign pace."""

from typing import Literal

from cogs.common.context import Context
from cogs.common.reply import Reply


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
