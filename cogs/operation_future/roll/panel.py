"""The private tap-to-roll panel. Its settings ride in its controls' ids."""

from typing import NamedTuple

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Option, Row, Stale, key_of, read_number
from cogs.common.markup import bold
from cogs.common.reply import Reply
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.operation_future.party.wording import target_number
from cogs.operation_future.roll import rolling
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import DIFFICULTIES
from games.operation_future.rules.roll_words import as_typed
from games.operation_future.rules.skills import STARTER_SKILLS, usual_stat
from games.text import counted

OPEN = Action("panel.open", writes=False, follows_channel=True)
ADJUST = Action("panel.adjust", writes=False, follows_channel=True)
TAP = Action("panel.tap", follows_channel=True)

USUAL = "usual"
QUICK_SKILLS = 5


class Settings(NamedTuple):
    stat: str
    tn: int
    extra: int


async def open_named(context: Context, name: str | None) -> Reply:
    return await open_panel(context, (await Party.of(context)).own(name).id)


@OPEN.handler
async def open_panel(context: Context, sheet_id: int) -> Reply:
    sheet = (await Party.of(context)).own(sheet_id)
    return _panel(sheet, rules_of(context), Settings(USUAL, rules_of(context).default_tn, 0))


@ADJUST.handler
async def adjust(context: Context, sheet_id: int, stat: str, tn: int, extra: int, which: str) -> Reply:
    chosen = context.user.chosen
    settings = Settings(
        chosen if which == "stat" else stat,
        read_number(chosen) if which == "tn" else tn,
        read_number(chosen) if which == "extra" else extra,
    )
    if len(settings.stat) > 8 or not (0 < settings.tn < 100 and 0 <= settings.extra < 10):
        raise Stale
    return _panel((await Party.of(context)).own(sheet_id), rules_of(context), settings).replacing()


@TAP.handler
async def tap(context: Context, sheet_id: int, stat: str, tn: int, extra: int, skill: str = "") -> Reply:
    sheet = (await Party.of(context)).own(sheet_id)
    skills = {key_of(name): name for name in (*STARTER_SKILLS, *sheet.skills)}
    name = skills.get(skill or context.user.chosen)
    if name is None:
        raise Stale("That skill has left the sheet. Open the panel again with ⟦/sheet panel⟧.")
    stat_name = _stat_for(name, stat, sheet, rules_of(context))
    words = [as_typed(stat_name) if stat_name else "", f'"{as_typed(name).strip(chr(34))}"', f"tn:{tn}"]
    reply = await rolling.roll(context, " ".join([*words, f"assist:{extra}"]), sheet.id)
    # Redrawing the panel clears its menu, so that the same skill can be chosen again.
    return (
        reply
        if skill
        else _panel(sheet, rules_of(context), Settings(stat, tn, extra)).replacing().then(reply)
    )


def _stat_for(skill: str, chosen: str, sheet: SavedSheet, rules: HouseRules) -> str | None:
    if chosen != USUAL:
        return next((name for name in sheet.stat_names(rules) if key_of(name) == chosen), None)
    usual = usual_stat(skill)
    return rules.stat_for(usual) if usual else None


def _panel(sheet: SavedSheet, rules: HouseRules, settings: Settings) -> Reply:
    def label(skill: str) -> str:
        stat = _stat_for(skill, settings.stat, sheet, rules)
        rank = sheet.skills.get(skill, 0)
        return f"{skill} +{sheet.stat(stat) + rank}" if stat else f"{skill} {rank}"

    def setting(which: str, now: object, labels: dict[str, str]) -> Row:
        options = [Option(text, value, chosen=value == str(now)) for value, text in labels.items()]
        return ADJUST.menu(which, options, sheet.id, *settings, which)

    best = sheet.best_skills()
    others = best[QUICK_SKILLS:] + [name for name in STARTER_SKILLS if name not in sheet.skills]
    stats = {key_of(name): f"Stat: {name} {sheet.stat(name)}" for name in sheet.stat_names(rules)}
    tns = sorted({*range(3, 16), *DIFFICULTIES.values(), settings.tn})
    extras = {str(n): counted(n, "assist die", "assist dice") if n else "No assist dice" for n in range(5)}
    rows: list[Row] = [
        setting("stat", settings.stat, {USUAL: "Stat: the skill's usual one"} | stats),
        setting("tn", settings.tn, {str(tn): target_number(tn) for tn in tns}),
        setting("extra", settings.extra, extras),
        [
            TAP.button(label(name), sheet.id, *settings, key_of(name), style=PRIMARY)
            for name in best[:QUICK_SKILLS]
        ],
        TAP.menu(
            "Roll another skill…", [Option(label(name), key_of(name)) for name in others], sheet.id, *settings
        ),
    ]
    return Reply(f"🎲 {bold(sheet.name)}: tap a skill to roll it.", rows=rows, private=True)
