"""A stretch of the journal, a page at a time."""

from dataclasses import dataclass, field

from cogs.common.context import Context
from cogs.common.markup import bold, escape, fitted
from cogs.common.story import Line, Style
from db import journal
from db.journal import LAST, Stretch
from db.log import Entry, Viewer
from games.text import clean, shorten

PAGE_SIZE, LONGEST_ENTRY = 2_400, 4_000
ENTRIES_AT_ONCE, MOST_READ = 25, 1_000
# In a recap, a passage is cut to this.
GIST = 280


def stretch_of(context: Context, viewer: Viewer, after: int = 0, before: int = LAST) -> Stretch:
    return Stretch(context.records.scope, context.records.campaign, viewer, after, before)


def as_markdown(line: Line) -> str:
    if line.style in (Style.CHAPTER, Style.SCENE):
        return f"\n{line.icon} {bold(line.text)}"
    if line.style is Style.SPEECH:
        return f"{bold(line.speaker)}: {escape(line.text)}"
    signature = f" — {escape(line.speaker)}" if line.speaker else ""
    return f"{line.icon} {escape(line.text)}{signature}".strip()


def _text_of(context: Context, entry: Entry, in_brief: bool) -> str:
    lines = context.catalogue.teller.lines(entry)
    if in_brief:
        lines = [line._replace(text=shorten(clean(line.text), GIST)) for line in lines if not line.is_detail]
    lock = "" if entry.is_public else "🔒 "
    return fitted([shorten(lock + as_markdown(line), LONGEST_ENTRY) for line in lines], LONGEST_ENTRY)


@dataclass
class Page:
    # Each that has something to say, with its text, oldest first.
    entries: list[tuple[Entry, str]] = field(default_factory=list)
    # The ids of the first and last that it covers, with or without text.
    first: int = 0
    last: int = 0
    # Whether the stretch goes on, in the direction that it was read.
    goes_on: bool = False

    @property
    def text(self) -> str:
        return "\n".join(text for _, text in self.entries).strip()


async def read_page(
    context: Context, stretch: Stretch, *, backwards: bool, in_brief: bool = False, size: int = PAGE_SIZE
) -> Page:
    """Whole entries from one end of a stretch: as many as fit, and at least one."""
    page, room = Page(), size
    read: list[int] = []
    while not page.goes_on:
        batch = await journal.read(context.records, stretch, ENTRIES_AT_ONCE, backwards=backwards)
        is_last_batch = len(batch) < ENTRIES_AT_ONCE
        if is_last_batch and not backwards:
            batch += [entry for entry in context.told if entry.is_public and entry.id < stretch.before]
        for entry in batch:
            text = _text_of(context, entry, in_brief)
            if (page.entries and len(text) > room) or len(read) >= MOST_READ:
                page.goes_on = True
                break
            read.append(entry.id)
            if text:
                page.entries.append((entry, text))
                room = max(0, room - len(text) - 1)
        if is_last_batch:
            break
        stretch = stretch._replace(before=batch[-1].id) if backwards else stretch._replace(after=batch[-1].id)
    page.entries.sort(key=lambda told: told[0].id)
    page.first, page.last = min(read, default=0), max(read, default=0)
    return page
