"""Moving sheets: export, import, and copies to another campaign."""

import re

from cogs.art.uploaded import is_our_picture
from cogs.common.actions.request import Request
from cogs.common.context import Context
from cogs.common.controls import Action, Field
from cogs.common.markup import prose
from cogs.common.reply import File, Reply
from cogs.core.campaigns.finding import find_campaign
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import Portrait, rules_of
from cogs.operation_future.sheet import cards
from cogs.operation_future.sheet.copying import admit, copy_sheet
from cogs.operation_future.sheet.creating import next_step
from games.errors import Refusal
from games.files import decode
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.cells import lines_of
from games.operation_future.sheets.json_file import Imported, read_sheet, write_sheet_file
from games.spreadsheets import is_workbook, read_workbook
from games.text import MAX_NAME, clean, fold

PASTED = Action("sheet.pasted", follows_channel=True)

MAX_UPLOAD = 256 * 1024


async def export(context: Context, name: str | None) -> Reply:
    sheet = (await Party.of(context)).find(name)
    portrait = await context.records.get(Portrait, sheet.id)
    content = write_sheet_file(sheet, portrait.base64 if portrait else "")
    stem = re.sub(r"[^a-z0-9]+", "-", fold(sheet.name)).strip("-") or "sheet"
    file = File(f"{stem}.json", content.encode(), f"The sheet of {sheet.name}")
    return Reply(
        prose(f"Here is {sheet.name}. ⟦/sheet import⟧ reads it in any server."), files=[file], private=True
    )


async def paste_form(context: Context, name: str) -> Reply:
    fields = [
        Field("text", "The sheet", hint="Lines such as Name: Gidget, Intellect: 3", required=True, long=True),
        Field("name", "A name, if the sheet has none", clean(name)[:MAX_NAME], limit=MAX_NAME),
    ]
    return Reply(form=PASTED.form("Paste a sheet", fields))


@PASTED.handler_in_steps
async def pasted(request: Request) -> Reply:
    fields = request.caller.fields
    return await import_file(request, fields.get("text", "").encode(errors="replace"), fields.get("name", ""))


def _text_of(data: bytes) -> str:
    if not is_workbook(data):
        return decode(data)
    sheets = list(read_workbook(data).values())
    if len(sheets) > 1:
        raise Refusal(
            f"That spreadsheet has {len(sheets)} tabs in use. Save the hero's tab alone, and import that."
        )
    return lines_of(sheets[0]) if sheets else ""


def read_file(data: bytes, rules: HouseRules, name: str) -> Imported:
    sheet, picture = read_sheet(_text_of(data), rules, name)
    if picture and not is_our_picture(picture):
        raise Refusal("The picture in that file is damaged. Remove its ⟦picture⟧ line and import it again.")
    return Imported(sheet, picture)


async def import_file(request: Request, data: bytes, name: str) -> Reply:
    async with request.reading() as context:
        rules = rules_of(context)
    return await request.perform(_take_in, await request.in_worker(read_file, data, rules, clean(name)))


async def _take_in(context: Context, imported: Imported) -> Reply:
    saved, note = await admit(context, *imported)
    return await cards.sheet_message(context, saved, text=prose(f"{next_step(context, saved)}{note}"))


async def copy(context: Context, campaign_name: str, name: str | None) -> Reply:
    sheet = (await Party.of(context)).own(name)
    campaign = await find_campaign(context, campaign_name)
    if campaign.id == context.campaign.id:
        raise Refusal(f"{sheet.name} is already in {campaign.name}. ⟦/campaign list⟧ shows the others.")
    note = await copy_sheet(context, context.in_campaign(campaign), sheet)
    return Reply(prose(f"{sheet.name} is copied to {campaign.name}.{note}"), private=True)
