"""/hero award, /hero advance and /hero show."""

from cogs.common.context import Context
from cogs.common.markup import bold, escape, fitted, prose, small
from cogs.common.reply import Card, Colour, Reply, Section
from cogs.operation_future.party.party import Party, audience_for
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.operation_future.party.wording import condition, stars
from db.log import Audience, Entry
from games.errors import Refusal
from games.facts import Fact
from games.operation_future.facts import POINTS, SESSION, SPEND, AdvancesAwarded
from games.operation_future.sheets import hero_points
from games.operation_future.sheets.sheet import MAX_POINTS, Kind
from games.references import quoting
from games.text import checked_name, fold, signed

ALL = "all"


def one_or_all(party: Party, name: str | None) -> list[SavedSheet]:
    if name is None or fold(name) not in (ALL, "everyone", "@everyone"):
        return [party.usable(name)]
    if not all(map(party.may_change, party.several(ALL))):
        party.context.require_gm("do that for the whole party")
    return party.heroes


async def save_all(context: Context, sheets: list[SavedSheet], fact: Fact) -> Entry:
    """Save sheets under one log entry."""
    for sheet in sheets:
        await context.records.put(sheet)
    subject = sheets[0].id if len(sheets) == 1 else None
    return await context.tell(fact, subject=subject, audience=audience_for(sheets[0]))


async def award_points(context: Context, name: str, points: int, reason: str) -> Reply:
    party = await Party.of(context)
    if not party.may_edit_points:
        context.require_gm("award Hero Points")
    if not points:
        raise Refusal("Award at least one point, or a negative number to take some away.")
    heroes = one_or_all(party, name)
    reason = checked_name(reason, "reason", 200) if reason.strip() else ""
    awarded = hero_points.award_all(heroes, points, quoting(context.user.id, reason))
    if not any(awarded.changes):
        raise Refusal(f"That would change nothing: Hero Points go from 0 to {MAX_POINTS}.")
    entry = await save_all(context, heroes, awarded)
    lines = [
        f"{bold(hero.name)} {signed(change)}, for {stars(hero.hero_points)}"
        for hero, change in zip(heroes, awarded.changes, strict=True)
    ]
    return Reply(fitted([escape(entry.summary), *lines], 2_000), private=not entry.is_public)


async def award_advance(context: Context, name: str) -> Reply:
    context.require_gm_if_any("award advances")
    heroes = one_or_all(await Party.of(context), name)
    for hero in heroes:
        hero.advances = min(MAX_POINTS, hero.advances + 1)
    entry = await save_all(context, heroes, AdvancesAwarded(heroes=[hero.name for hero in heroes]))
    hint = small(prose("⟦/sheet improve⟧ spends one on a skill, or three on a stat."))
    return Reply(f"📈 {escape(entry.summary)}.\n{hint}", private=not entry.is_public)


async def show_points(context: Context, name: str | None) -> Reply:
    hero = (await Party.of(context)).find(name)
    entries = await context.log.latest(context.viewer, 200, kinds=(SPEND, POINTS, SESSION), undone=False)
    about = (hero.id, None) if hero.kind is Kind.HERO else (hero.id,)
    entries = [entry for entry in entries if entry.subject in about][:8]
    private = hero.kind is Kind.NPC or any(entry.audience != Audience.PUBLIC for entry in entries)
    lines = [f"• {escape(entry.summary)}" for entry in entries]
    sections = [
        Section("Hero Points", stars(hero.hero_points), inline=True),
        Section("Damage Rank", condition(hero, rules_of(context)), inline=True),
        Section("Lately", fitted(lines, 1_024) or prose("Nothing spent yet. ⟦/hero spend⟧ shows the uses.")),
    ]
    return Reply(card=Card(escape(hero.name), colour=Colour.HERO, sections=sections), private=private)
