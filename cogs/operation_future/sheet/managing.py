"""Listing, choosing, handing over and deleting sheets."""

from cogs.common.context import Context
from cogs.common.controls import DANGER, Action, pager
from cogs.common.markup import bold, escape, pages, prose
from cogs.common.reply import Card, Reply
from cogs.operation_future.party.party import Party, audience_for, no_hero
from cogs.operation_future.party.records import Portrait, SavedSheet, rules_of
from cogs.operation_future.party.wording import condition, stars
from cogs.operation_future.sheet.editing import saved
from db.log import Audience
from games.errors import Refusal
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.sheet import Kind
from games.references import naming
from games.text import clean

PAGE = Action("sheet.list", writes=False)
DELETE = Action("sheet.delete")
KEEP = Action("sheet.keep", writes=False)


def roster_line(sheet: SavedSheet, rules: HouseRules) -> str:
    what = stars(sheet.hero_points) if sheet.kind is Kind.HERO else sheet.kind.label
    return f"{bold(sheet.name)} · {escape(sheet.owner_name)} · {what} · {condition(sheet, rules)}"


async def list_sheets(context: Context, page: int = 0) -> Reply:
    party = await Party.of(context)
    if not party.visible:
        raise no_hero("This campaign has no sheets yet. Make a hero below, or with ⟦/sheet create⟧.")
    ordered = sorted(
        party.visible, key=lambda sheet: (sheet.owner != context.user.id, sheet.kind != Kind.HERO)
    )
    book = pages(
        roster_line(s, rules_of(context)) + (" ← playing" if s is party.active else "") for s in ordered
    )
    page = max(0, min(page, len(book) - 1))
    card = Card("Sheets", book[page], heading=context.campaign.name, footer=f"Page {page + 1} of {len(book)}")
    return Reply(card=card, rows=pager(PAGE, page, len(book)), private=True)


@PAGE.handler
async def turn_page(context: Context, page: int) -> Reply:
    return (await list_sheets(context, page)).replacing()


async def use(context: Context, name: str) -> Reply:
    party = await Party.of(context)
    sheet = party.own(name)
    await party.choose(sheet)
    await context.tell(party.change(sheet, "playing"), audience=Audience.PRIVATE)
    return Reply(f"You are playing {bold(sheet.name)}.", private=True)


async def give(context: Context, user: int, user_name: str, is_bot: bool, name: str | None) -> Reply:
    party = await Party.of(context)
    sheet = party.own(name)
    if context.user.in_private:
        raise Refusal("This is your private campaign. ⟦/sheet export⟧ makes a file that they can import.")
    if is_bot or user == sheet.owner:
        raise Refusal(f"Choose a person other than {sheet.name}'s present owner.")
    sheet.owner, sheet.owner_name = user, naming(user, clean(user_name))
    if portrait := await context.records.get(Portrait, sheet.id):
        await context.records.put(portrait.model_copy(update={"owner": user}))
    return await saved(party, sheet, party.change(sheet, "given", sheet.owner_name))


async def confirm_delete(context: Context, name: str | None) -> Reply:
    sheet = (await Party.of(context)).own(name)
    buttons = [DELETE.button("Delete", sheet.id, style=DANGER), KEEP.button("Keep")]
    return Reply(f"Delete {bold(sheet.name)}?", rows=[buttons], private=True)


@KEEP.handler
async def keep(context: Context) -> Reply:
    return Reply("Kept. Nothing was deleted.").replacing()


@DELETE.handler
async def delete(context: Context, sheet_id: int) -> Reply:
    party = await Party.of(context)
    sheet = party.own(sheet_id)
    await context.records.delete(sheet)
    if portrait := await context.records.get(Portrait, sheet.id):
        await context.records.delete(portrait)
    await context.tell(party.change(sheet, "deleted"), subject=sheet.id, audience=audience_for(sheet))
    return Reply(prose(f"{sheet.name} is deleted. ⟦/undo⟧ brings the sheet back.")).replacing()
