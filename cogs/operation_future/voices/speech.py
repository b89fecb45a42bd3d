"""A line spoken in character: its fact, and the message that shows it."""

import base64

from cogs.common.context import Context
from cogs.common.markup import escape
from cogs.common.reply import Card, Colour, Edit, File, Reply, Voice
from cogs.common.sentences import sentence
from cogs.common.standing import Standing
from cogs.common.story import Line, Style, lines_of
from cogs.core.codex.records import Picture
from cogs.core.journal import writing
from cogs.core.journal.facts import Words
from cogs.operation_future.party.records import Portrait, SavedSheet
from db.log import Entry
from games.errors import Refusal
from games.references import Name

MESSAGE = Standing("speech")

MAX_SPEECH = 1_500
MAX_CONTENT = 2_000


class Spoke(Words):
    """If a sheet spoke, that is its entry's subject."""

    TAG, KIND = "spoke", "speech"

    speaker: Name
    # The codex page that spoke, if one did.
    page: int | None = None

    @property
    def limit(self) -> int:
        return MAX_SPEECH

    @property
    def signed(self) -> str:
        """As a webhook says it. Anyone can see from it who spoke."""
        return f"{escape(self.text)}\n-# {escape(self.by)}"

    def set_text(self, typed: str) -> None:
        super().set_text(typed)
        if len(self.signed) > MAX_CONTENT:
            raise Refusal("That has too many symbols for one message. Send it in parts.")


@sentence.register
def _spoke(fact: Spoke) -> str:
    return f"{fact.speaker} ({fact.by}): {fact.gist}"


@lines_of.register
def _speech_in_story(fact: Spoke) -> list[Line]:
    return [Line(Style.SPEECH, fact.text, speaker=fact.speaker)] if fact.text else []


async def _face(context: Context, entry: Entry, spoke: Spoke) -> str | bytes:
    records = context.records
    picture = await records.get(Portrait, entry.subject or 0) or await records.get(Picture, spoke.page or 0)
    if picture:
        return base64.b64decode(picture.base64)
    sheet = await records.get(SavedSheet, entry.subject or 0)
    return sheet.portrait if sheet else ""


async def message(context: Context, entry: Entry, spoke: Spoke) -> Reply:
    source = MESSAGE.source(entry.id)
    if entry.undone or not spoke.text:
        return Reply("*A line was taken back.*", voice=Voice(spoke.speaker, "", ""), source=source)
    face = await _face(context, entry, spoke)
    card = Card(escape(spoke.speaker), escape(spoke.text), Colour.QUIET, footer=f"Said by {spoke.by}")
    card.thumbnail = File("portrait.jpg", face, spoke.speaker) if isinstance(face, bytes) else face
    voice = Voice(spoke.speaker, face, spoke.signed)
    buttons = [writing.EDIT.button("Edit", entry.id), writing.DELETE.button("Delete", entry.id)]
    return Reply(card=card, rows=[buttons], voice=voice, shows_entry=entry.id, source=source)


@MESSAGE.drawn_by
async def _draw(context: Context, entry_id: int) -> Reply | None:
    entry = await context.log.get(entry_id)
    spoke = context.fact_in(entry) if entry else None
    return await message(context, entry, spoke) if entry and isinstance(spoke, Spoke) else None


async def keep_current(context: Context, entry: Entry, reply: Reply) -> None:
    """A line that is taken back leaves the channel. One that is put back is said again."""
    spoke = context.fact_in(entry)
    if not isinstance(spoke, Spoke):
        return
    update, stands = await message(context, entry, spoke), bool(spoke.text) and not entry.undone
    if entry.channel_id and entry.message_id:
        reply.last.edits.append(Edit(entry.channel_id, entry.message_id, update))
        if not stands:
            await context.log.update(entry, message_id=None)
    elif stands and entry.channel_id == context.user.channel_id:
        reply.then(update)
