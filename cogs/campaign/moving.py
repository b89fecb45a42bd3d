"""/campaign export and /campaign import."""

import re
from functools import partial

from pydantic import ValidationError

from cogs.campaign import linking
from cogs.common.context import Context
from cogs.common.controls import PRIMARY
from cogs.common.markup import prose
from cogs.common.reply import File, Reply
from cogs.common.runner import Match, Presenter
from cogs.sheet.portraits import checked_picture
from db import campaign_file
from db.campaign_file import CampaignFile
from db.games import SavedGame
from db.gm_tools import SavedTable
from db.log import Undoer
from db.sheets import Portrait, SavedSheet
from games.errors import Refusal
from games.operation_future.house_rules import read_names
from games.operation_future.sheet_file import read_sheet, write_sheet_file
from games.random_tables.table import check_calls
from games.text import counted, fold
from games.turns import BrokenGame

MAX_UPLOAD = 10 * 2**20
# Past this many log entries the file is compressed, to stay under Discord's limit.
PLAIN_UP_TO = 2_000


async def export(context: Context) -> Reply:
    context.require_gm("export a campaign")
    secret = {
        saved.id
        for saved in await context.records.all(SavedGame)
        if Presenter.registry[saved.game].game.has_secrets and set(saved.seats) - {context.user.id}
    }
    content = await campaign_file.gather(context.records, context.campaign, context.viewer, secret)
    packed = len(content["log"]) > PLAIN_UP_TO
    name = (
        (re.sub(r"[^a-z0-9]+", "-", fold(context.campaign.name)).strip("-") or "campaign")
        + ".json"
        + ".gz" * packed
    )
    left_out = f" It leaves out {counted(len(secret), 'game')} with other players' secrets." * bool(secret)
    text = f"Here is {context.campaign.name}, with your secrets in it. ⟦/campaign import⟧ reads it.{left_out}"
    file = File(name, partial(campaign_file.write_file, content, packed), "The campaign")
    return Reply(prose(text), files=[file], private=True)


async def import_file(context: Context, file: CampaignFile, name: str) -> Reply:
    """As a new campaign, so that nothing here is overwritten."""
    campaign = file.campaign
    campaign.name, campaign.owner = name or campaign.name, 0
    campaign.gm_users = list(dict.fromkeys([context.user.id, *campaign.gm_users]))[:20]
    campaign.gm_roles = [role for role in campaign.gm_roles if role in context.user.roles]
    for names in (campaign.rules.stats, campaign.rules.damage_ranks):
        read_names(",".join(names) + ",", "stat or Damage Rank")
    arrived = context.in_campaign(await linking.add(context, campaign))
    await campaign_file.put_in_place(arrived.records, file)
    await _check_playable(arrived)
    await arrived.record("campaign", f"{context.user.name} imported {campaign.name}", undoer=Undoer.NOBODY)
    button = linking.LINK_HERE.button("Play it in this channel", campaign.id, style=PRIMARY)
    text = (
        f"{campaign.name} is imported, and you are its GM. Each game's status command brings its board back."
    )
    return Reply(prose(text), rows=[[button]], private=True)


async def _check_playable(context: Context) -> None:
    """A file can be edited, so what it holds must pass the checks that play would have made."""
    for sheet in await context.records.all(SavedSheet):
        read_sheet(write_sheet_file(sheet), context.rules)
    for portrait in await context.records.all(Portrait):
        checked_picture(portrait.base64)
    for model in campaign_file.KINDS:
        if not all(record.is_sound for record in await context.records.all(model)):
            raise Refusal(f"A {model.KIND} in that file is damaged. Export it again. Nothing was changed.")
    check_calls(await context.records.all(SavedTable))
    for saved in await context.records.all(SavedGame):
        try:
            match = await Match.load(context, saved.id)
            match.game.check(match.state)
            for viewer in saved.boards:
                match.message(viewer)
        except (BrokenGame, ValidationError, LookupError, AssertionError, ValueError, ArithmeticError):
            raise Refusal(
                f"Game {saved.id} in that file is damaged. Export it again. Nothing was changed."
            ) from None
