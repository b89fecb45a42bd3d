"""Starting a game session."""

from cogs.common.context import Context
from cogs.common.markup import bold, fitted, prose
from cogs.common.party import Party
from cogs.common.reply import Card, Colour, Reply
from cogs.hero.spending import SESSION
from cogs.hero.wording import condition, stars
from games.operation_future import hero_points


async def start(context: Context) -> Reply:
    context.require_gm_if_any("start a session")
    campaign = context.campaign
    campaign.sessions += 1
    await context.records.put(campaign)
    lines = []
    for hero in (await Party.of(context)).heroes:
        added = hero_points.start_session(hero, context.rules)
        await context.records.put(hero)
        topped = f" (+{added})" if added else ""
        lines.append(
            f"{bold(hero.name)} · {stars(hero.hero_points)}{topped} · {condition(hero, context.rules)}"
        )
    summary = (
        f"Session {campaign.sessions} began, and Hero Points were topped up to {context.rules.hero_points}"
    )
    await context.record(SESSION, summary)
    text = fitted(lines, 3_000) or prose("No heroes yet. ⟦/sheet guide⟧ makes one in a minute.")
    return Reply(
        card=Card(f"🚀 Session {campaign.sessions} begins", text, Colour.HERO, heading=campaign.name)
    )
