"""The face that goes beside a sheet's rolls."""

import base64

from cogs.art import faces
from cogs.common.reply import File, Stock
from cogs.operation_future.party.records import Portrait, SavedSheet
from db.records import Records
from games.operation_future.sheets.sheet import Kind


async def uploaded_portrait(records: Records, sheet: SavedSheet) -> bytes:
    portrait = await records.get(Portrait, sheet.id)
    return base64.b64decode(portrait.base64) if portrait else b""


async def likeness_of(records: Records, sheet: SavedSheet) -> File | Stock | str:
    """With no portrait it is a helmet that Discord already has, so that a roll uploads nothing."""
    if picture := await uploaded_portrait(records, sheet):
        return File("portrait.jpg", picture, f"A portrait of {sheet.name}")
    if sheet.portrait or sheet.kind is Kind.SHIP:
        return sheet.portrait
    return Stock(faces.emoji_of(sheet.name))
