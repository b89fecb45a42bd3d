"""/say, and asking who said something."""

from cogs.common.context import Context
from cogs.common.markup import bold, escape, mention, moment
from cogs.common.reply import Reply
from cogs.core.codex.codex import Codex
from cogs.core.codex.records import Page
from cogs.core.journal import writing
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet
from cogs.operation_future.voices import speech
from cogs.operation_future.voices.speech import Spoke
from games.errors import Refusal
from games.operation_future.sheets.sheet import Kind, by_name
from games.text import checked_name, containing, find_exact, pick_name, starts_like


def _voices_npcs(context: Context) -> bool:
    return context.is_gm or not context.has_gm


async def _speakers(party: Party) -> dict[str, SavedSheet | Page]:
    """A sheet that the caller may play or, for a GM, anyone in the codex."""
    sheets = by_name(party.playable)
    pages = (await Codex.of(party.context)).named if _voices_npcs(party.context) else {}
    others = {
        name: page for name, page in pages.items() if page.kind != "handout" and not find_exact(name, sheets)
    }
    return {**sheets, **others}


async def names(context: Context, typed: str) -> list[str]:
    return containing(typed, await _speakers(await Party.of(context)))


async def _speaker(party: Party, typed: str | None) -> SavedSheet | Page | str:
    """A GM may also make up a name on the spot. That is never taken as short for a hidden one."""
    if typed is None:
        if party.active is None and party.context.is_gm and not party.context.user.in_private:
            raise Refusal("Say who is speaking, as in ⟦/say Halt! as:Dock guard⟧.")
        return party.find(None)
    speakers = await _speakers(party)
    if exact := find_exact(typed, speakers):
        return speakers[exact]
    if not _voices_npcs(party.context):
        return speakers[
            pick_name(typed, list(speakers), "sheet of yours", "Only a GM speaks as anyone else.")
        ]
    if theirs := find_exact(typed, [sheet.name for sheet in party.visible]):
        raise Refusal(f"{theirs} isn't yours. Only a sheet's owner or a GM can speak for it.")
    known = [each for name, each in speakers.items() if starts_like(typed, name) and not _is_hidden(each)]
    return known[0] if len(known) == 1 else checked_name(typed)


def _is_hidden(speaker: SavedSheet | Page) -> bool:
    return not speaker.is_open if isinstance(speaker, Page) else speaker.kind is Kind.NPC


async def say(context: Context, text: str, typed_name: str | None) -> Reply:
    speaker = await _speaker(await Party.of(context), typed_name)
    name = speaker if isinstance(speaker, str) else speaker.name
    page = speaker if isinstance(speaker, Page) else None
    if isinstance(speaker, SavedSheet) and speaker.kind is Kind.NPC:  # Its portrait may be in the codex.
        page = (await Codex.of(context)).called(name)
    spoke = Spoke(by=context.user.name, text="", speaker=name, page=page.id if page else None)
    spoke.set_text(text)
    entry = await context.tell(spoke, subject=speaker.id if isinstance(speaker, SavedSheet) else None)
    reply = await speech.message(context, entry, spoke)
    receipt = Reply(f"-# Said as {escape(name)}.", rows=reply.rows, private=True)
    reply.voice = reply.voice and reply.voice._replace(receipt=receipt)
    return reply


async def who_said(context: Context, message_id: int) -> Reply:
    entry = await writing.entry_showing(context, message_id)
    spoke = context.fact_in(entry) if entry else None
    if entry is None or not isinstance(spoke, Spoke):
        raise Refusal("That isn't a line that was said with ⟦/say⟧ in this campaign.")
    text = (
        f"{mention(entry.actor)} ({escape(spoke.by)}) said that as {bold(spoke.speaker)}, {moment(entry.at)}."
    )
    return Reply(text, rows=[writing.buttons_for(context, entry, spoke)], private=True)
