"""/journal search."""

import asyncio
import re

from cogs.common.context import Context
from cogs.common.controls import Action, Option, Row, read_number
from cogs.common.markup import bold, escape, fitted, moment
from cogs.common.reply import Card, Reply, Section
from cogs.core.codex import cards
from cogs.core.codex.codex import Codex
from cogs.core.journal import reading
from db import journal
from db.journal import FOUND_FROM, FOUND_TO, LAST
from games.errors import Refusal
from games.text import clean, shorten

OLDER = Action("journal.search", writes=False)
READ_FROM = Action("journal.found", writes=False)

ENTRIES_SHOWN, PAGES_SHOWN = 8, 5
# So that the words fit in a button's id.
MAX_QUERY = 45


def _marked(excerpt: str) -> str:
    pieces = re.split(f"[{FOUND_FROM}{FOUND_TO}]", shorten(" ".join(excerpt.split()), 220))
    return "".join(
        bold(piece) if index % 2 and piece else escape(piece) for index, piece in enumerate(pieces)
    )


async def _among_pages(context: Context, words: list[str]) -> tuple[Section, Row]:
    codex = await Codex.of(context)
    secrets = await codex.secrets()
    pages = {page.id: page for page in codex.visible}
    texts = {id: f"{page.name}. {page.text}\n{secrets.get(id, '')}" for id, page in pages.items()}
    excerpts = await asyncio.to_thread(journal.search_texts, texts, words) if texts else {}
    lines = [f"{cards.label_of(pages[id])}: {_marked(excerpt)}" for id, excerpt in excerpts.items()]
    section = Section(
        "In the codex", fitted([*lines[:PAGES_SHOWN], *["…"] * (len(lines) > PAGES_SHOWN)], 1_000)
    )
    return section, cards.menu_of([pages[id] for id in excerpts])


async def search(context: Context, typed: str, before: int = LAST) -> Reply:
    words = journal.words_in(clean(typed))
    if not words or len(query := " ".join(words)) > MAX_QUERY:
        raise Refusal(
            f"Search for a few words, of up to {MAX_QUERY} letters in all: ⟦/journal search Zarn debt⟧."
        )
    found = await journal.search(context.records, context.viewer, words, ENTRIES_SHOWN + 1, before)
    shown = found[:ENTRIES_SHOWN]
    lines = [
        f"{'' if each.entry.is_public else '🔒 '}{_marked(each.excerpt)} · {moment(each.entry.at)}"
        for each in shown
    ]
    places = [Option(clean(each.excerpt), str(each.entry.id)) for each in shown]
    pages, page_menu = await _among_pages(context, words)
    nothing = "No journal entry has all of those words." + " Try fewer." * (len(words) > 1)
    card = Card(f"🔍 {escape(query)}", fitted(lines, 3_800, "\n\n") or nothing, sections=[pages])
    older = [OLDER.button("Older", query, shown[-1].number)] if len(found) > ENTRIES_SHOWN else []
    return Reply(card=card, rows=[READ_FROM.menu("Read on from…", places), page_menu, older], private=True)


@OLDER.handler
async def older(context: Context, query: str, before: int) -> Reply:
    return reading.turned(context, await search(context, query, before))


@READ_FROM.handler
async def read_from(context: Context) -> Reply:
    return await reading.show_after(context, max(0, read_number(context.user.chosen)) - 1)
