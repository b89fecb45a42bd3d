"""Starting and ending a game session, and its scenes."""

from cogs.common.context import Context
from cogs.common.markup import bold, escape, fitted, prose
from cogs.common.reply import Card, Colour, Edit, Reply, Section
from cogs.core.narrator.story_so_far import previously
from cogs.operation_future.checks import checks
from cogs.operation_future.checks.records import Call
from cogs.operation_future.conflict.setup import close_if_decided
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import rules_of
from cogs.operation_future.party.wording import condition, stars
from cogs.operation_future.session import recap
from db.journal import LAST
from games.errors import Refusal
from games.operation_future.facts import SceneOpened, SessionBegan, SessionEnded
from games.operation_future.sheets import damage, hero_points
from games.operation_future.sheets.sheet import Kind
from games.text import checked_name


async def start(context: Context) -> Reply:
    context.require_gm_if_any("start a session")
    campaign, last = context.campaign, await recap.latest_span(context)
    closing = await _close(context, last) if last and last.before == LAST else None
    campaign.sessions += 1
    await context.records.put(campaign)
    lines = []
    for hero in (await Party.of(context)).heroes:
        added = hero_points.start_session(hero, rules_of(context))
        await context.records.put(hero)
        topped = f" (+{added})" if added else ""
        lines.append(
            f"{bold(hero.name)} · {stars(hero.hero_points)}{topped} · {condition(hero, rules_of(context))}"
        )
    await context.tell(SessionBegan(number=campaign.sessions, hero_points=rules_of(context).hero_points))
    await previously(context, last.after if last else 0)
    text = fitted(lines, 3_000) or prose("No heroes yet. ⟦/sheet guide⟧ makes one in a minute.")
    card = Card(f"🚀 Session {campaign.sessions} begins", text, Colour.HERO, heading=campaign.name)
    if closing:
        return closing.then(Reply(card=card))
    card.sections = [Section("Last time", await recap.reminder(context, last))] if last else []
    return Reply(card=card)


async def change_scene(context: Context) -> tuple[str, list[Edit]]:
    """What happens between any two scenes. Returns who recovered, and the edit to a fight that it closed."""
    closing_edits, lines = await close_if_decided(context), []
    for sheet in (await Party.of(context)).everyone:
        if sheet.damage:
            damage.heal(sheet, 1, rules_of(context))
            await context.records.put(sheet)
            if sheet.kind is not Kind.NPC:
                lines.append(f"{bold(sheet.name)} recovers: {condition(sheet, rules_of(context))}")
    return fitted(lines, 3_000), closing_edits


async def new_scene(context: Context, title: str) -> Reply:
    context.require_gm_if_any("open a scene")
    title = checked_name(title, "title", 200)
    recoveries, edits = await change_scene(context)
    await context.tell(SceneOpened(title=title))
    return Reply(card=Card(f"🎬 {escape(title)}", recoveries), edits=edits)


async def end(context: Context) -> Reply:
    context.require_gm_if_any("end a session")
    span = await recap.latest_span(context)
    if span is None or span.before != LAST:
        raise Refusal("No session is under way. ⟦/session start⟧ begins one.")
    return await _close(context, span)


async def _close(context: Context, span: recap.Span) -> Reply:
    edits = await close_if_decided(context)
    edits += await checks.withdraw(context, await context.records.all(Call))
    ended = await context.tell(SessionEnded(number=span.number))
    reply = await recap.message(context, span._replace(before=ended.id))
    reply.edits = edits
    return reply
