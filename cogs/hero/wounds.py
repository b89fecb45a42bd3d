"""/hero damage and /hero heal."""

from cogs.common.context import Context
from cogs.common.markup import bold, fitted
from cogs.common.party import Party
from cogs.common.reply import Reply
from cogs.hero.awards import one_or_all, save_all
from cogs.hero.spending import hit_buttons
from cogs.hero.wording import condition
from games.errors import Refusal
from games.operation_future import damage
from games.operation_future.sheet import Kind
from games.text import counted, listed


async def deal(context: Context, amount: int | None, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet, rules = party.own(name), context.rules
    hit = damage.deal(sheet, amount or rules.weapon_damage, rules)
    await party.save(
        sheet, f"{sheet.name} took {hit.damage} Damage: {rules.rank_name(sheet.damage)}", "damage"
    )
    out = " Out of the scene, but not dead." if damage.is_down(sheet, rules) else ""
    text = f"💥 {bold(sheet.name)} takes {hit.damage} Damage.{out}\n{condition(sheet, rules)}"
    return Reply(text, rows=[hit_buttons(sheet)], private=sheet.kind is Kind.NPC)


async def heal(context: Context, amount: int, name: str | None) -> Reply:
    chosen = one_or_all(await Party.of(context), name)
    hurt = [sheet for sheet in chosen if sheet.damage]
    if not hurt:
        raise Refusal(f"{chosen[0].name if len(chosen) == 1 else 'Everyone'} is unharmed: nothing to heal.")
    for sheet in hurt:
        damage.heal(sheet, amount, context.rules)
    names = listed([sheet.name for sheet in hurt])
    private = await save_all(context, hurt, "damage", f"{names} recovered up to {counted(amount, 'rank')}")
    lines = [f"🩹 {bold(sheet.name)} recovers: {condition(sheet, context.rules)}" for sheet in hurt]
    return Reply(fitted(lines, 2_000), private=private)
