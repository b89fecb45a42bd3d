"""Taking in a sheet from outside the campaign."""

from cogs.common.context import Context
from cogs.common.party import Party
from db.sheets import Portrait, SavedSheet
from games.operation_future.sheet import Sheet


async def admit(context: Context, sheet: Sheet, picture: str, how: str) -> tuple[SavedSheet, str]:
    """Add the sheet, and say what had to change: an import is no way to award oneself points."""
    party, note = await Party.of(context), ""
    sheet = sheet.model_copy(update={"last_hit": None})
    if not party.may_edit_points and (sheet.hero_points > context.rules.hero_points or sheet.advances):
        sheet.hero_points, sheet.advances = min(sheet.hero_points, context.rules.hero_points), 0
        note = f" It starts with {sheet.hero_points} Hero Points and no advances: the GM awards any more."
    saved = await party.add(sheet)
    if picture:
        await context.records.put(Portrait(id=saved.id, owner=saved.owner, base64=picture))
    await party.save(saved, f"{context.user.name} {how} {saved.name}")
    return saved, note


async def copy_sheet(source: Context, destination: Context, sheet: SavedSheet) -> str:
    portrait = await source.records.get(Portrait, sheet.id)
    _, note = await admit(destination, sheet, portrait.base64 if portrait else "", "brought in")
    return note
