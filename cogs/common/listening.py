"""Telling a table, once, that typed text can't be understood here."""

from cogs.common.context import Context
from cogs.common.reply import Reply
from cogs.common.worker import Utterance

DEAF = (
    "I can't read what you type just now, because my language model isn't ready, so I will ask by menu. "
    "The host can run `space-opera doctor` to see why."
)


def with_notice_if_deaf(context: Context, reply: Reply) -> Reply:
    was_deaf = any(isinstance(job, Utterance) and heard is None for job, heard in context.jobs_done)
    if was_deaf and context.listener and not context.listener.has_told(context.user.scope):
        reply.then(Reply(DEAF, private=reply.private))
    return reply
