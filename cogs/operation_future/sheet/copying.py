"""Taking in a sheet from outside the campaign."""

from cogs.common.context import Context
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import Portrait, SavedSheet, rules_of
from games.operation_future.sheets.sheet import Sheet
from games.text import counted


async def admit(
    context: Context, sheet: Sheet, picture: str, *, is_copy: bool = False
) -> tuple[SavedSheet, str]:
    """Add the sheet, and say what had to change: an import is no way to award oneself points."""
    party, note = await Party.of(context), ""
    sheet = sheet.model_copy(update={"last_hit": None, "earlier_hits": []})
    if not party.may_edit_points and (sheet.hero_points > rules_of(context).hero_points or sheet.advances):
        had = f"{counted(sheet.hero_points, 'Hero Point')} and {counted(sheet.advances, 'advance')}"
        sheet.hero_points, sheet.advances = min(sheet.hero_points, rules_of(context).hero_points), 0
        note = (
            f" {sheet.name} had {had}, and starts here with {counted(sheet.hero_points, 'Hero Point')} "
            "and no advances: the GM awards any more."
        )
    saved = await party.add(sheet, is_copy=is_copy)
    if picture:
        await context.records.put(Portrait(id=saved.id, owner=saved.owner, base64=picture))
    await party.save(saved, party.change(saved, "brought in" if is_copy else "imported"))
    return saved, note


async def copy_sheet(source: Context, destination: Context, sheet: SavedSheet) -> str:
    """Returns the note on what had to change, if anything did."""
    portrait = await source.records.get(Portrait, sheet.id)
    _, note = await admit(destination, sheet, portrait.base64 if portrait else "", is_copy=True)
    return note
