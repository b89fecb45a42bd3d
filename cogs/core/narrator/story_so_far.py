"""The journal as a narrator may hear it, and “Previously…”."""

import json
from functools import partial

from cogs.common.context import Context
from cogs.common.story import Line, Style
from cogs.core.journal.pages import GIST, read_page, stretch_of
from cogs.core.narrator import cues
from cogs.core.narrator.cues import Cue
from cogs.core.narrator.records import is_on
from db.log import EVERYONE, Entry
from games.narration import prompts
from games.narration.prompts import Prompt
from games.text import clean, shorten

# A heading or two is no story to retell.
LEAST_TO_RETELL = 3
# A table joins and settles down while a recap is being written.
RECAP_PATIENCE = 12


async def lines_before(context: Context, before: int, after: int = 0) -> list[Line]:
    """The latest turning points that everyone may read. The narrator's own words aren't among them."""
    page = await read_page(
        context, stretch_of(context, EVERYONE, after, before), backwards=True, in_brief=True
    )
    entries = [entry for entry, _ in page.entries if not was_rolled_out_of_sight(entry)]
    lines = [line for entry in entries for line in context.catalogue.teller.lines(entry)]
    return [line for line in lines if not line.is_detail]


def was_rolled_out_of_sight(entry: Entry) -> bool:
    """Even if it has been revealed since."""
    return bool(json.loads(entry.data).get("privacy"))


def as_text(line: Line, longest: int = GIST) -> str:
    text = shorten(clean(line.text), longest)
    return f"{line.speaker}: {text}" if line.style is Style.SPEECH else text


async def previously(context: Context, after: int = 0) -> None:
    """Retell the story so far, or since an entry."""
    if not await is_on(context):
        return
    for last in context.told[-1:] or await context.log.latest(EVERYONE, 1, undone=False):
        prompt = partial(_recap, after=after, before=last.id + 1)
        await cues.give(context, Cue(last, prompt, "Previously…", patience=RECAP_PATIENCE))


async def _recap(context: Context, after: int, before: int) -> Prompt | None:
    story = [line for line in await lines_before(context, before, after) if line.style is not Style.CHAPTER]
    return prompts.recap(list(map(as_text, story))) if len(story) >= LEAST_TO_RETELL else None
