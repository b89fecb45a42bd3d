"""By post, one reminder before each deadline."""

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action
from cogs.common.declaration import Wait
from cogs.common.letters import send_later
from cogs.common.markup import date_and_time, escape, fitted, mention
from cogs.common.reply import Reply
from cogs.common.standing import Standing
from cogs.core.status import waiting
from cogs.core.status.waiting import Muted

REMINDER = Standing("reminder")
STATUS = Action("status.show", writes=False)

NOTICE_SECONDS = 4 * 3_600


async def _due_at(context: Context, deadline: int) -> list[Wait]:
    return [
        wait for wait in await waiting.all_waits(context) if wait.players and int(wait.deadline) == deadline
    ]


async def schedule(context: Context, reply: Reply) -> None:
    """For each deadline that this action has set. A reminder for the same one takes the other's place."""
    if context.campaign.pace != "post":
        return
    deadline = int(context.deadline)
    for channel in {wait.channel_id or context.user.channel_id for wait in await _due_at(context, deadline)}:
        send_later(
            context, Reply(source=REMINDER.source(deadline, channel)), deadline - NOTICE_SECONDS, channel
        )


@REMINDER.drawn_by
async def _draw(context: Context, deadline: int, channel: int) -> Reply | None:
    """It is worded as it is sent, so it leaves out whoever has acted since."""
    muted = {each.id for each in await context.records.all(Muted)}
    waits = [wait for wait in await _due_at(context, deadline) if wait.channel_id in (None, channel)]
    owed = {player: wait.what for wait in waits for player in wait.players if player not in muted}
    if not owed:
        return None
    lines = []
    for what in dict.fromkeys(owed.values()):
        who = " ".join(mention(player) for player in owed if owed[player] == what)
        lines.append(f"⏰ {who}, a reminder of {escape(what)}.")
    text = fitted(lines, 1_800)
    if any(wait.default for wait in waits):
        text += f"\n-# From {date_and_time(deadline)}, anyone may play the default."
    buttons = [
        STATUS.button("Catch me up", style=PRIMARY),
        waiting.SET_REMINDERS.button("Don't remind me", 0, emoji="🔕"),
    ]
    return Reply(text, rows=[buttons], pings=list(owed))


@STATUS.handler
async def show_status(context: Context) -> Reply:
    return await waiting.show(context)
