"""A sheet's card."""

import textwrap
from collections.abc import Collection
from dataclasses import replace

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Option, Row, pager
from cogs.common.markup import escape, pages, prose
from cogs.common.reply import Card, Colour, Reply, Section
from cogs.operation_future.party.likeness import likeness_of, uploaded_portrait
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.operation_future.party.wording import condition, stars
from cogs.operation_future.roll import panel
from cogs.operation_future.sheet.picture import figures_of, picture_of
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.creation import ROLES
from games.operation_future.sheets.sheet import Kind
from games.text import counted

PAGE = Action("sheet.page", writes=False)
EDIT = Action("sheet.edit", writes=False)
TAKE_ROLE = Action("sheet.role")

ROLE_OPTIONS = [Option(role.name, role.name, role.pitch) for role in ROLES.values()]
PAGE_SIZE = 2_500
_COLOURS = {
    Kind.HERO: Colour.HERO,
    Kind.COMPANION: Colour.GOOD,
    Kind.NPC: Colour.QUIET,
    Kind.SHIP: Colour.GREAT,
}


async def show(context: Context, name: str | None) -> Reply:
    return await sheet_message(context, (await Party.of(context)).find(name))


@PAGE.handler
async def turn_page(context: Context, sheet_id: int, page: int) -> Reply:
    reply = await sheet_message(context, (await Party.of(context)).by_id(sheet_id), page)
    return reply if reply.private and not context.user.message_is_private else reply.replacing()


async def sheet_message(context: Context, sheet: SavedSheet, page: int = 0, text: str = "") -> Reply:
    """A page of a sheet. The first has a picture, and once that is shown the card has only the rest."""
    rules = rules_of(context)
    book = _paged(_sections(sheet, rules))
    page = max(0, min(page, len(book) - 1))
    card = Card(escape(sheet.name), _status(sheet, rules), _COLOURS[sheet.kind], sections=book[page])
    card.footer = context.campaign.name + (f" · page {page + 1} of {len(book)}" if len(book) > 1 else "")
    portrait = await uploaded_portrait(context.records, sheet)
    if sheet.portrait or portrait:
        card.thumbnail = await likeness_of(context.records, sheet)
    buttons = [EDIT.button("Edit", sheet.id)]
    if sheet.kind is not Kind.SHIP:
        buttons.insert(0, panel.OPEN.button("Roll…", sheet.id, style=PRIMARY, emoji="🎲"))
    rows: list[Row] = [buttons, *pager(PAGE, page, len(book), sheet.id)]
    if sheet.kind is not Kind.SHIP and not sheet.stats and not sheet.skills:
        rows.insert(0, TAKE_ROLE.menu("Fill it in from a role…", ROLE_OPTIONS, sheet.id))
    reply = Reply(text, card, rows, private=sheet.kind is Kind.NPC)
    if page == 0:
        figures = figures_of(sheet, rules, portrait)
        reply.banner = picture_of(figures)
        if len(book) == 1:  # Or the later pages would begin in the wrong place.
            rest = _sections(sheet, rules, but=figures.legible_names)
            # The picture has an uploaded portrait in it. A link is never fetched, so Discord shows that.
            reply.card_under_banner = replace(
                card,
                text=_status(sheet, rules, is_pictured=figures.condition in figures.legible_names),
                sections=rest,
                thumbnail=sheet.portrait or None,
            )
    return reply


def _status(sheet: SavedSheet, rules: HouseRules, *, is_pictured: bool = False) -> str:
    lines = [f"{sheet.kind.label} · {escape(sheet.owner_name)}"]
    if not is_pictured:
        if sheet.kind is Kind.HERO or sheet.hero_points:
            lines.append(f"**Hero Points** {stars(sheet.hero_points)}")
        lines.append(f"**Damage Rank** {condition(sheet, rules)}")
    if sheet.advances:
        lines.append(prose(f"{counted(sheet.advances, 'advance')} to spend with ⟦/sheet improve⟧"))
    return "\n".join(lines)


def _ranks(ranks: dict[str, int], but: Collection[str]) -> list[str]:
    return [f"`{rank}` {escape(name)}" for name, rank in ranks.items() if name not in but]


def _sections(sheet: SavedSheet, rules: HouseRules, but: Collection[str] = ()) -> list[Section]:
    """Leaving out the stats, skills and features that are named in `but`."""
    is_ship = sheet.kind is Kind.SHIP
    stats = sheet.stats if is_ship else {name: sheet.stat(name) for name in sheet.stat_names(rules)}
    skills = _ranks({name: sheet.skills[name] for name in sheet.best_skills()}, but)
    if not sheet.skills and not is_ship:
        skills = ["None yet"]
    abilities = [escape(name) for name in sheet.abilities if not (is_ship and name in but)]
    notes = [piece for line in sheet.notes.splitlines() for piece in textwrap.wrap(line, 450) or [""]]
    groups = [
        ("Stats", _ranks(stats, but), "\n", True),
        ("More skills" if len(skills) < len(sheet.skills) else "Skills", skills, "\n", True),
        ("Cargo" if is_ship else "Gear", [escape(str(item)) for item in sheet.gear], " · ", False),
        ("Special features" if is_ship else "Abilities", abilities, " · ", False),
        ("Notes", list(map(escape, notes)), "\n", False),
    ]
    return [
        Section(f"{name}, continued" if index else name, text, inline)
        for name, lines, joiner, inline in groups
        for index, text in enumerate(pages(lines, 1_000, 25 if inline else 100, joiner))
        if text
    ]


def _paged(sections: list[Section]) -> list[list[Section]]:
    book: list[list[Section]] = [[]]
    for section in sections:
        if len(book[-1]) >= 12 or sum(len(part.text) for part in (*book[-1], section)) > PAGE_SIZE:
            book.append([])
        book[-1].append(section)
    return book
