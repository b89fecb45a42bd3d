"""What a campaign remembers that bears on a line. Only what everyone may read is ever looked up."""

import re

from cogs.common.context import Context
from cogs.core.codex.records import Page
from cogs.core.narrator.records import consent_of
from cogs.core.narrator.story_so_far import as_text, was_rolled_out_of_sight
from db import journal
from db.log import EVERYONE
from games.narration.consulting import Recollection
from games.text import fold, shorten

MOST_PAGES, MOST_WORDS, FINDS_FOR_A_WORD, LONGEST = 3, 3, 2, 300
SHORTEST_WORD, ENTRIES_RECALLED = 4, 14


async def bearing_on(context: Context, typed: str, before: int = 0) -> list[str]:
    """Open codex pages that the line names, and what the journal has under its names before an entry."""
    words = set(re.findall(rf"\w{{{SHORTEST_WORD},}}", fold(typed)))
    pages = [
        page
        for page in await context.records.all(Page)
        if page.is_open and words & set(fold(page.name).split())
    ][:MOST_PAGES]
    names = [*(page.name for page in pages), *re.findall(r"(?<=[\w,] )[A-Z]\w{2,}", typed)]
    found = [f"{page.name}: {page.text}" for page in pages if page.text]
    for name in list(dict.fromkeys(names))[:MOST_WORDS]:
        finds = await journal.search(context.records, EVERYONE, name.split(), 10 * FINDS_FOR_A_WORD)
        entries = [each.entry for each in finds if not was_rolled_out_of_sight(each.entry)]
        lines = [
            as_text(line)
            for entry in entries
            if not before or entry.id < before
            for line in context.catalogue.teller.lines(entry)
        ]
        found += [text for text in lines if fold(name) in fold(text)][:FINDS_FOR_A_WORD]
    return [shorten(text, LONGEST) for text in dict.fromkeys(found)][::-1]


async def recollection(context: Context, typed: str) -> Recollection:
    """For a line outside an episode, where the journal is all the memory that there is."""
    entries = await context.log.latest(EVERYONE, ENTRIES_RECALLED, undone=False)
    told = [entry for entry in reversed(entries) if not was_rolled_out_of_sight(entry)]
    lately = [as_text(line, LONGEST * 2) for entry in told for line in context.catalogue.teller.lines(entry)]
    looked_up = await bearing_on(context, typed, before=entries[-1].id if entries else 0)
    return Recollection(lately, looked_up, (await consent_of(context)).manners)
