"""The one place where anything that goes wrong is put into words."""

import logging
import secrets

from cogs.common.context import Caller, Offer
from cogs.common.controls import in_rows
from cogs.common.markup import escape, prose
from cogs.common.reply import Card, Colour, File, Reply
from db.writer import StorageTrouble
from games.errors import Refusal

logger = logging.getLogger(__name__)


def explain(error: Exception, caller: Caller) -> Reply:
    """The private reply to a failure. Anything but a refusal is logged too."""
    reply = Reply(_words_for(error), private=True)
    if isinstance(error, Offer):
        reply.rows = in_rows(error.buttons)
    # A form closes when it is sent, so hand back what was typed in it.
    typed = "\n\n".join(value for value in caller.fields.values() if value)
    if len(escape(typed)) > 4_000:
        reply.files = [File("what-you-typed.txt", typed.encode(errors="replace"))]
    elif typed.strip():
        reply.card = Card(heading="What you typed", text=escape(typed), colour=Colour.QUIET)
    return reply


def _words_for(error: Exception) -> str:
    if isinstance(error, Refusal):
        return prose(str(error))
    if isinstance(error, StorageTrouble):
        logger.warning("The database refused a transaction: %s", error)
        return (
            "I couldn't save that, so nothing happened. Try again in a moment, and tell the host if it lasts."
        )
    reference = secrets.token_hex(3)
    logger.error("Unexpected error, reference %s", reference, exc_info=error)
    return f"Something broke on my side. Tell the bot's host this reference: `{reference}`."
