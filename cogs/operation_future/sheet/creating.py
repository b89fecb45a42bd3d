"""New sheets: blank, guided and ready-made."""

from cogs.common.context import Context
from cogs.common.controls import Action, Field, Option, Stale
from cogs.common.markup import prose
from cogs.common.reply import Reply
from cogs.operation_future.party.party import GUIDE, RANDOM_HERO, Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.operation_future.sheet import cards
from games.errors import Refusal
from games.operation_future.rules.roll_words import as_typed, check_not_reserved
from games.operation_future.rules.skills import usual_stat
from games.operation_future.sheets import creation
from games.operation_future.sheets import sheet as sheets
from games.operation_future.sheets.edits import skill_meant
from games.operation_future.sheets.sheet import Kind, Sheet
from games.text import MAX_NAME, checked_name, clean

GUIDED = Action("sheet.guided", follows_channel=True)


async def introduce(context: Context, sheet: Sheet) -> Reply:
    party = await Party.of(context)
    saved = await party.add(sheet)
    await party.save(saved, party.change(saved, "created"))
    return await cards.sheet_message(context, saved, text=prose(next_step(context, saved)))


def next_step(context: Context, sheet: SavedSheet) -> str:
    is_hero = sheet.kind is Kind.HERO
    if sheet.kind is Kind.SHIP:
        return f"{sheet.name} is in dock. ⟦/sheet add feature:Deep Scanners⟧ gives her a special feature."
    if not sheet.stats and not sheet.skills:
        which = "" if is_hero else f" name:{sheet.name}"
        return f"Now pick a role below, or type ⟦/sheet set intellect 3 sensors 2{which}⟧."
    skill = next(iter(sheet.best_skills()), "")
    stat = rules_of(context).stat_for(usual_stat(skill) or "Intellect")
    who = "" if is_hero else f" as:{as_typed(sheet.name)}"
    words = " ".join(as_typed(name) for name in (stat, skill) if name).lower()
    return f"{sheet.name} is ready. Try ⟦/roll {words}{who}⟧."


async def create(context: Context, name: str, kind: Kind) -> Reply:
    return await introduce(context, sheets.new_sheet(name, kind, rules_of(context)))


@RANDOM_HERO.handler
async def first_hero(context: Context, name: str = "") -> Reply:
    """The button is for a player with no hero, so a second tap makes no second one."""
    if hero := (await Party.of(context)).own_hero:
        text = prose(f"You already have {hero.name}. ⟦/sheet random⟧ makes another hero.")
        return (await cards.sheet_message(context, hero, text=text)).privately()
    return await ready_made(context, name)


async def ready_made(context: Context, name: str = "") -> Reply:
    crew = (await Party.of(context)).everyone
    hero = creation.random_hero(rules_of(context), context.dice, [sheet.name for sheet in crew], crew=crew)
    hero.name = checked_name(name) if name else hero.name
    return await introduce(context, hero)


@GUIDE.handler
async def guide(context: Context) -> Reply:
    stats = [Option(name, name) for name in rules_of(context).stats]
    fields = [
        Field("name", "Your hero's name", required=True, limit=MAX_NAME),
        Field("role", "What do they do aboard?", required=True, options=cards.ROLE_OPTIONS),
        Field("stat", "Their best stat", hint="Leave it for the role's own", options=stats),
        Field(
            "skill", "Their best skill", hint="Anything you like, or leave it for the role's", limit=MAX_NAME
        ),
        Field("notes", "Who are they?", hint="A line is plenty", long=True, limit=sheets.MAX_NOTES),
    ]
    return Reply(form=GUIDED.form("A new hero", fields))


@GUIDED.handler
async def guided(context: Context) -> Reply:
    fields, rules = context.user.fields, rules_of(context)
    role, stat = creation.ROLES.get(fields.get("role", "")), fields.get("stat", "")
    if role is None or stat not in ("", *rules.stats):
        raise Stale
    hero = sheets.new_sheet(fields.get("name", ""), Kind.HERO, rules)
    if skill := clean(fields.get("skill", "")):
        skill = skill_meant(skill, hero, rules)
        check_not_reserved(skill, "skill")
        if skill in rules.stats:
            raise Refusal(f"{skill} is a stat. A skill is something learned, such as Piloting.")
    creation.take_role(hero, role, rules, stat, skill)
    sheets.set_notes(hero, fields.get("notes") or f"{role.name}. {role.pitch}")
    return await introduce(context, hero)


@cards.TAKE_ROLE.handler
async def take_role(context: Context, sheet_id: int) -> Reply:
    party = await Party.of(context)
    sheet, role = party.own(sheet_id), creation.ROLES.get(context.user.chosen)
    if role is None:
        raise Stale
    if sheet.stats or sheet.skills:
        note = Reply("That sheet has been filled in since, so I left it alone.", private=True)
        return (await cards.sheet_message(context, sheet)).replacing().then(note)
    creation.take_role(sheet, role, rules_of(context))
    await party.save(sheet, party.change(sheet, "took role", role.name))
    return (await cards.sheet_message(context, sheet, text=prose(next_step(context, sheet)))).replacing()
