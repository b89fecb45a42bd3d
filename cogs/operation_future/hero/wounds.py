"""/hero damage and /hero heal."""

from cogs.common.context import Context
from cogs.common.markup import bold, fitted
from cogs.common.reply import Reply
from cogs.operation_future.hero.awards import one_or_all, save_all
from cogs.operation_future.hero.hits import hit_buttons
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import rules_of
from cogs.operation_future.party.wording import condition
from games.errors import Refusal
from games.operation_future.facts import Recovered
from games.operation_future.sheets import damage
from games.operation_future.sheets.sheet import Kind


async def deal(context: Context, amount: int | None, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet, rules = party.usable(name), rules_of(context)
    wound = damage.wound(sheet, amount or rules.weapon_damage, rules)
    await party.save(sheet, wound)
    out = " Out of the scene, but not dead." if wound.is_down else ""
    text = f"💥 {bold(sheet.name)} takes {wound.damage} Damage.{out}\n{condition(sheet, rules)}"
    return Reply(text, rows=[hit_buttons(sheet)], private=sheet.kind is Kind.NPC)


async def heal(context: Context, amount: int, name: str | None) -> Reply:
    chosen = one_or_all(await Party.of(context), name)
    hurt = [sheet for sheet in chosen if sheet.damage]
    if not hurt:
        who = chosen[0].name if len(chosen) == 1 else "Everyone"
        raise Refusal(f"{who} is unharmed: nothing to heal.")
    for sheet in hurt:
        damage.heal(sheet, amount, rules_of(context))
    entry = await save_all(context, hurt, Recovered(names=[sheet.name for sheet in hurt], ranks=amount))
    lines = [f"🩹 {bold(sheet.name)} recovers: {condition(sheet, rules_of(context))}" for sheet in hurt]
    return Reply(fitted(lines, 2_000), private=not entry.is_public)
