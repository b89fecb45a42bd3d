"""A codex page's card, and the list of them."""

import base64
from collections.abc import Sequence

from cogs.common.catalogue import catalogue_of
from cogs.common.context import Context
from cogs.common.controls import DANGER, PRIMARY, Action, Menu, Option, Row, pager, read_number
from cogs.common.markup import bold, escape, prose
from cogs.common.reply import Card, File, Reply, Section
from cogs.core.codex.codex import Codex
from cogs.core.codex.records import KINDS, SMALL_SIDE, Page, PageKind, Picture
from games.text import clean, fold, listed, shorten

OPEN = Action("codex.open", writes=False)
READ = Action("codex.read", writes=False)
LIST = Action("codex.list", writes=False)
EDIT = Action("codex.edit")
DELETE = Action("codex.delete")
REVEAL = Action("codex.reveal")
REVEAL_TO = Action("codex.whisper")
HIDE = Action("codex.hide")

PAGES_LISTED = 15
_ANY = "all"
# Half of a section's limit, as escaping may double it.
_SECTION = 500


def label_of(page: Page) -> str:
    return f"{KINDS[page.kind].icon} {bold(page.name)}{'' if page.is_open else ' 🔒'}"


def menu_of(pages: Sequence[Page]) -> Menu:
    return OPEN.menu("Open a page…", [Option(page.name, str(page.id), clean(page.text)) for page in pages])


async def picture_of(context: Context, page: Page) -> File | None:
    picture = await context.records.get(Picture, page.id)
    return File("picture.jpg", base64.b64decode(picture.base64), page.name) if picture else None


async def open_card(context: Context, page: Page) -> Card:
    """Without the GM's part."""
    look = KINDS[page.kind]
    card = Card(f"{look.icon} {escape(page.name)}", escape(page.text), heading=f"Codex · {page.kind}")
    if look.side == SMALL_SIDE:
        card.thumbnail = await picture_of(context, page)
    else:
        card.picture = await picture_of(context, page)
    return card


async def players_of(context: Context) -> dict[int, str]:
    """Those who have a hero, but for the caller."""
    heroes = [each for each in (await catalogue_of(context).heroes.crew(context)).values() if each.is_hero]
    return {hero.owner: hero.owner_name or hero.name for hero in heroes if hero.owner != context.user.id}


def _secret_sections(secret: str) -> list[Section]:
    whole = escape(secret)
    pieces = (
        [whole]
        if len(whole) <= 2 * _SECTION
        else [escape(secret[at : at + _SECTION]) for at in range(0, len(secret), _SECTION)]
    )
    return [Section("…" if index else "🔒 The GM's part", piece) for index, piece in enumerate(pieces)]


async def page_message(codex: Codex, page: Page, text: str = "") -> Reply:
    """All of a page that this reader may see, and what they may do with it."""
    context, may_change = codex.context, codex.may_change(page)
    card, players = await open_card(context, page), await players_of(context)
    card.sections = _secret_sections(await codex.secret_of(page))
    if context.user.in_private:  # A solo player may rather not know yet.
        card.sections = [section._replace(text=f"||{section.text}||") for section in card.sections]
    if not page.is_open:
        shown = [players.get(id, "one more") for id in page.shown_to] if may_change else ["you"]
        card.footer = "Hidden from the table" + (f", and shown to {listed(shown)}" if shown else "")
    buttons = []
    if (page.is_open or may_change) and not context.user.in_private:
        buttons.append(REVEAL.button("Show the table" if page.is_open else "Reveal", page.id, style=PRIMARY))
    rows: list[Row] = [buttons]
    if may_change:
        buttons.append(EDIT.button("Edit", page.id))
        if (page.is_open or page.shown_to) and context.is_gm and not context.user.in_private:
            buttons.append(HIDE.button("Hide", page.id))
        buttons.append(DELETE.button("Delete", page.id, style=DANGER))
    if may_change and not page.is_open:
        unshown = [Option(name, str(id)) for id, name in players.items() if id not in page.shown_to]
        rows.append(REVEAL_TO.menu("Reveal to one player…", unshown, page.id))
    return Reply(text, card, rows, private=True)


async def show(context: Context, name: str) -> Reply:
    codex = await Codex.of(context)
    return await page_message(codex, codex.find(name))


@READ.handler
async def read(context: Context, page_id: int) -> Reply:
    codex = await Codex.of(context)
    return await page_message(codex, codex.by_id(page_id))


@OPEN.handler
async def open_chosen(context: Context) -> Reply:
    return await read(context, read_number(context.user.chosen))


async def list_pages(context: Context, kind: PageKind | str | None, number: int = 0) -> Reply:
    found = [page for page in (await Codex.of(context)).visible if kind in (None, _ANY, page.kind)]
    found.sort(key=lambda page: (list(KINDS).index(page.kind), fold(page.name)))
    count = max(1, -(-len(found) // PAGES_LISTED))
    number = max(0, min(number, count - 1))
    shown = found[number * PAGES_LISTED :][:PAGES_LISTED]
    lines = [f"{label_of(page)} {escape(shorten(clean(page.text), 60))}".strip() for page in shown]
    empty = prose("No pages yet. ⟦/codex add⟧ makes one, and so does Keep on anything from ⟦/generate⟧.")
    card = Card("📖 Codex", "\n".join(lines) or empty, heading=context.campaign.name)
    card.footer = f"Page {number + 1} of {count}" if count > 1 else ""
    return Reply(card=card, rows=[menu_of(shown), *pager(LIST, number, count, kind or _ANY)], private=True)


@LIST.handler
async def turn_page(context: Context, kind: str, number: int) -> Reply:
    return (await list_pages(context, kind, number)).in_place_if(context.user.message_is_private)
