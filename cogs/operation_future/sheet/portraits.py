"""/sheet portrait."""

from cogs.art.uploaded import shrink
from cogs.common.actions.request import Request
from cogs.common.context import Context
from cogs.common.reply import Reply
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import Portrait, SavedSheet
from cogs.operation_future.sheet import cards
from games.errors import Refusal
from games.operation_future.sheets.sheet import set_portrait
from games.text import fold


async def keep_picture(context: Context, sheet: SavedSheet, encoded: str) -> None:
    portrait = Portrait(id=sheet.id, owner=sheet.owner, base64=encoded)
    await (context.records.put if encoded else context.records.delete)(portrait)


async def set_picture(request: Request, data: bytes, name: str | None) -> Reply:
    async with request.reading() as context:
        (await Party.of(context)).own(name)
    return await request.perform(_set, name, "", await request.in_worker(shrink, data))


async def set_link(context: Context, link: str, name: str | None) -> Reply:
    if not link.strip():
        raise Refusal("Attach a picture or give a link. ⟦link:none⟧ removes the portrait.")
    if "discordapp." in link and "/attachments/" in link:
        raise Refusal("Links to Discord uploads expire within a day. Upload the picture itself instead.")
    return await _set(context, name, "" if fold(link) == "none" else link, "")


async def _set(context: Context, name: str | None, link: str, encoded: str) -> Reply:
    party = await Party.of(context)
    sheet = party.own(name)
    set_portrait(sheet, link)
    await keep_picture(context, sheet, encoded)
    await party.save(sheet, party.change(sheet, "portrait"))
    return await cards.sheet_message(context, sheet)
