"""Writing in the journal, clipping a message to it, and changing one's words."""

from typing import NamedTuple

from cogs.common.catalogue import catalogue_of
from cogs.common.context import Context
from cogs.common.controls import DANGER, Action, Button, Field, Stale
from cogs.common.markup import escape, prose
from cogs.common.reply import Card, Colour, Edit, Reply
from cogs.core.journal.facts import MAX_WORDS, Clipped, Noted, Reworded, Words
from db.log import Audience, Entry
from games.errors import Refusal
from games.text import checked_text, clean_lines, shorten

WRITE = Action("journal.write", follows_channel=True)
EDIT = Action("journal.edit")
DELETE = Action("journal.delete")
SET_AUDIENCE = Action("journal.audience")

_DELETED = "Deleted. ⟦/undo⟧ brings it back."


class Post(NamedTuple):
    """A message in the channel."""

    id: int
    # None for the bot's own, and a webhook's.
    author: int | None
    name: str
    text: str
    is_private: bool


def text_field(label: str, value: str = "", limit: int = MAX_WORDS) -> Field:
    return Field("text", label, value, required=True, long=True, limit=limit)


@WRITE.handler
async def write_in_form(context: Context, secret: int = 0) -> Reply:
    if "text" not in context.user.fields:
        return Reply(form=WRITE.form("Write in the journal", [text_field("What happens?")], secret))
    return await add(context, context.user.fields["text"], bool(secret))


async def add(context: Context, text: str, secret: bool) -> Reply:
    if not text.strip() and not context.user.fields:
        return await write_in_form(context, int(secret))
    text, is_narration = checked_text(text, MAX_WORDS), context.is_gm or not context.has_gm
    note = Noted(by=context.user.name, text=text, is_narration=is_narration)
    entry = await context.tell(note, audience=Audience.SECRET if secret else Audience.PUBLIC)
    return receipt(context, entry) if secret else Reply(card=_card(entry, note), shows_entry=entry.id)


async def keep_current(context: Context, entry: Entry, reply: Reply) -> None:
    note = context.fact_in(entry)
    if isinstance(note, Noted) and entry.channel_id and entry.message_id:
        stands = note.text and entry.is_public and not entry.undone
        update = Reply(card=_card(entry, note)) if stands else Reply("*A journal entry was taken back.*")
        reply.last.edits.append(Edit(entry.channel_id, entry.message_id, update))


async def entry_showing(context: Context, message_id: int) -> Entry | None:
    found = await context.log.latest(context.viewer, 1, message_id=message_id, undone=False)
    return found[0] if found else None


async def _speaker_of(context: Context, post: Post) -> str:
    """A GM's post is narration, and a player's goes under their hero's name too."""
    if post.author in context.campaign.gm_users:
        return ""
    crew = await catalogue_of(context).heroes.crew(context)
    heroes = [each.name for each in crew.values() if each.is_hero and each.owner == post.author]
    return f"{heroes[0]} ({post.name})" if len(heroes) == 1 else post.name


async def clip(context: Context, post: Post) -> Reply:
    if not (text := shorten(clean_lines(post.text), MAX_WORDS)):
        raise Refusal("That message has no text to clip. ⟦/codex add⟧ keeps a picture.")
    earlier = await entry_showing(context, post.id)
    if earlier and isinstance(fact := context.fact_in(earlier), Words) and fact.text:
        return receipt(context, earlier, "That is in the journal already.")
    audience = Audience.SECRET if post.is_private else Audience.PUBLIC
    fact = Clipped(by=context.user.name, speaker=await _speaker_of(context, post), text=text)
    entry = await context.tell(fact, audience=audience, subject=post.author)
    await context.log.update(entry, channel_id=context.user.channel_id, message_id=post.id)
    return receipt(context, entry, "Clipped.")


def _card(entry: Entry, words: Words) -> Card:
    readers = "" if entry.is_public else f" · only for the GMs and {entry.actor_name}"
    speaker = getattr(words, "speaker", "")
    footer = f"Journal entry {entry.id}, by {entry.actor_name}{readers}"
    return Card(text=escape(words.text), colour=Colour.QUIET, heading=speaker, footer=footer)


def may_edit(context: Context, entry: Entry, words: Words) -> bool:
    return entry.actor == context.user.id and words.IS_EDITABLE


def may_delete(context: Context, entry: Entry, words: Words) -> bool:
    is_quoted = isinstance(words, Clipped) and entry.subject == context.user.id
    return entry.actor == context.user.id or is_quoted or context.is_gm


def buttons_for(context: Context, entry: Entry, words: Words) -> list[Button]:
    buttons = [EDIT.button("Edit", entry.id)] if may_edit(context, entry, words) else []
    if _may_set_audience(context, entry, words):
        label = "Only for the GMs" if entry.is_public else "Open it to the table"
        buttons.append(SET_AUDIENCE.button(label, entry.id, int(not entry.is_public)))
    if may_delete(context, entry, words):
        buttons.append(DELETE.button("Delete", entry.id, style=DANGER))
    return buttons


def _may_set_audience(context: Context, entry: Entry, words: Words) -> bool:
    is_theirs = entry.actor == context.user.id or context.is_gm
    return is_theirs and isinstance(words, Noted | Clipped) and not context.user.in_private


def receipt(context: Context, entry: Entry, text: str = "") -> Reply:
    """An entry, with whatever this reader may do to it."""
    words = context.fact_in(entry)
    assert isinstance(words, Words)
    return Reply(text, _card(entry, words), [buttons_for(context, entry, words)], private=True)


async def find_words(context: Context, entry_id: int) -> tuple[Entry, Words]:
    entry = await context.log.get(entry_id, context.viewer)
    words = context.fact_in(entry) if entry and not entry.undone else None
    if entry is None or not isinstance(words, Words) or not words.text:
        raise Stale("That is no longer in the journal.")
    return entry, words


async def _reword(context: Context, entry: Entry, words: Words) -> Reply:
    await context.retell(entry, words)
    fact = Reworded(how="edited" if words.text else "deleted", by=context.user.name, entry=entry.id)
    # It holds the old words for an undo, so it must be erased with whoever said them.
    quoted = entry.subject if isinstance(words, Clipped) else entry.actor
    await context.tell(fact, audience=Audience.PRIVATE, subject=quoted)
    reply = receipt(context, entry) if words.text else Reply(prose(_DELETED), private=True)
    await context.bring_up_to_date(entry, reply)
    return reply.in_place_if(context.user.message_is_private)


@EDIT.handler
async def edit(context: Context, entry_id: int) -> Reply:
    entry, words = await find_words(context, entry_id)
    if not may_edit(context, entry, words):
        raise Refusal(f"Those are {entry.actor_name}'s words, so only they can edit them.")
    if "text" not in context.user.fields:
        return Reply(form=EDIT.form("Edit", [text_field("Your words", words.text, words.limit)], entry.id))
    words.set_text(context.user.fields["text"])
    return await _reword(context, entry, words)


@DELETE.handler
async def delete(context: Context, entry_id: int) -> Reply:
    entry, words = await find_words(context, entry_id)
    if not may_delete(context, entry, words):
        raise Refusal(f"That is {entry.actor_name}'s, so only they or a GM can delete it.")
    words.text = ""
    return await _reword(context, entry, words)


@SET_AUDIENCE.handler
async def set_audience(context: Context, entry_id: int, is_open: int) -> Reply:
    entry, words = await find_words(context, entry_id)
    if not _may_set_audience(context, entry, words) or not context.user.message_is_private:
        raise Stale
    await context.log.update(entry, audience=Audience.PUBLIC if is_open else Audience.SECRET)
    reply = receipt(context, entry).replacing()
    await context.bring_up_to_date(entry, reply)
    return reply
