"""/campaign rules: showing and changing a campaign's house rules."""

from collections.abc import Mapping, Sequence

from cogs.common.context import Context
from cogs.common.markup import escape, fitted, prose
from cogs.common.reply import Card, Reply, Section
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import rules_of
from cogs.operation_future.party.wording import target_number
from games.operation_future.rules.house_rules import HouseRules, read_names
from games.operation_future.sheets.damage import is_down
from games.operation_future.sheets.sheet import Sheet
from games.text import find_exact, listed


async def house_rules(context: Context, options: Mapping[str, object]) -> Reply:
    changes = {name: value for name, value in options.items() if value is not None}
    before = rules_of(context)
    if changes:
        context.require_gm("change the house rules")
        for name, what in (("stats", "stat"), ("damage_ranks", "Damage Rank")):
            if name in changes:
                changes[name] = read_names(str(changes[name]), what)
        context.campaign.rules = HouseRules.model_validate(before.model_dump() | changes).model_dump()
        await context.records.put(context.campaign)
        await context.record("campaign", f"{context.user.name} changed the house rules")
    rules = rules_of(context)
    lines = {
        "Tiers start at margins": "6, 11, 16 and 20 (strict)" if rules.strict_tiers else "5, 10, 15 and 20",
        "A roll with no TN": target_number(rules.default_tn),
        "Hero Points each session": rules.hero_points,
        "Players set their own points": "yes" if rules.players_edit_points else "only if there is no GM",
        "Skills gained by Hero Point each session": rules.skills_per_session,
        "A weapon's usual Damage": rules.weapon_damage,
        "Stats": ", ".join(rules.stats),
        "Damage Ranks": ", ".join(rules.damage_ranks),
    }
    text = "\n".join(f"**{name}:** {escape(str(value))}" for name, value in lines.items())
    title = "House rules changed" if changes else "House rules"
    warnings = _warnings((await Party.of(context)).heroes, before, rules)
    sections = [Section("⚠️ Check the sheets", fitted(warnings, 1_000))]
    return Reply(
        card=Card(title, text, heading=context.campaign.name, sections=sections), private=not changes
    )


def _warnings(heroes: Sequence[Sheet], before: HouseRules, rules: HouseRules) -> list[str]:
    """What a change of rules does to the heroes who were made under the old ones."""
    new_stats = [stat for stat in rules.stats if not find_exact(stat, before.stats)]
    lines = []
    for hero in heroes:
        if hero.stats and (unset := [stat for stat in new_stats if not find_exact(stat, hero.stats)]):
            lines.append(f"{hero.name} has 0 in {listed(unset)}.")
        if is_down(hero, rules) and not is_down(hero, before):
            lines.append(f"{hero.name} is now {rules.rank_name(hero.damage)}.")
    advice = "Old ranks stay on the sheets. ⟦/sheet set⟧ gives new ones, and ⟦/undo⟧ takes this change back."
    return [prose(line) for line in (advice, *lines)] if lines else []
