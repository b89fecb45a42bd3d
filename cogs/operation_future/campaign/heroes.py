"""Operation Future's answers to what the core asks of a role-playing game."""

from typing import Any

from cogs.common.context import Context
from cogs.common.heroes import Character, Heroes
from cogs.common.markup import fitted, prose
from cogs.common.reply import Edit, Reply
from cogs.operation_future.campaign import moving
from cogs.operation_future.party.party import Party, no_hero
from cogs.operation_future.party.records import Portrait, SavedSheet, rules_of
from cogs.operation_future.session import sessions
from cogs.operation_future.sheet.copying import copy_sheet
from cogs.operation_future.sheet.managing import roster_line
from games.adventure.pack.distinctive import is_distinctive
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets import hero_points
from games.operation_future.sheets.sheet import Kind
from games.operation_future.soundness import is_sound_rules
from games.references import marked_in, references_in
from games.text import listed


class FutureHeroes(Heroes):
    first_steps = no_hero().buttons

    async def crew(self, context: Context) -> dict[int, Character]:
        return {
            sheet.id: Character(
                sheet.name, sheet.owner, sheet.owner_name, sheet.kind is Kind.HERO, _about(sheet)
            )
            for sheet in await _known_to_all(context)
        }

    async def portraits(self, context: Context) -> dict[int, str]:
        return {portrait.id: portrait.base64 for portrait in await context.records.all(Portrait)}

    async def roster(self, context: Context) -> str:
        lines = [roster_line(sheet, rules_of(context)) for sheet in await _known_to_all(context)]
        if not lines and context.catalogue.offers("sheet"):
            return prose("No heroes yet. ⟦/sheet guide⟧ makes one in a minute.")
        return fitted(lines, 3_000)

    async def with_references(self, context: Context, prose: str) -> str:
        names = [sheet.name for sheet in await context.records.all(SavedSheet) if sheet.name in prose]
        return marked_in(
            prose, [each for name in filter(is_distinctive, names) for each in references_in(name)]
        )

    def full_rules(self, stored: dict[str, Any]) -> dict[str, Any]:
        return HouseRules.model_validate(stored).model_dump()

    def are_sound_rules(self, stored: dict[str, Any]) -> bool:
        try:
            return is_sound_rules(HouseRules.model_validate(stored))
        except ValueError:
            return False

    async def offer_to_follow(self, source: Context, destination: Context, reply: Reply) -> None:
        await moving.offer(source, destination, reply)

    async def bring_own_hero(self, source: Context, destination: Context) -> None:
        if hero := (await Party.of(source)).own_hero:
            await copy_sheet(source, destination, hero)

    async def change_scene(self, context: Context) -> tuple[str, list[Edit]]:
        return await sessions.change_scene(context)

    async def end_story(self, context: Context) -> str:
        for hero in (await Party.of(context)).heroes:
            hero_points.start_session(hero, rules_of(context))
            await context.records.put(hero)
        return "Hero Points are topped up."


async def _known_to_all(context: Context) -> list[SavedSheet]:
    return [sheet for sheet in await context.records.all(SavedSheet) if sheet.kind is not Kind.NPC]


def _about(sheet: SavedSheet) -> str:
    parts = {
        "Played by": [sheet.owner_name] if sheet.kind is Kind.HERO else [],
        "Good at": sheet.best_skills()[:3],
        "Special": sheet.abilities,
        "Carries": list(map(str, sheet.gear)),
    }
    return "\n".join(
        [sheet.notes, *(f"{label}: {listed(some)}." for label, some in parts.items() if some)]
    ).strip()
