"""/campaign export and /campaign import. A worker does the long part, outside any transaction."""

import asyncio
from contextlib import suppress
from pathlib import Path

from discord import Attachment

from cogs.common.actions.request import Request
from cogs.common.actions.uploads import fetched
from cogs.common.catalogue import Catalogue
from cogs.common.context import Context
from cogs.common.controls import PRIMARY
from cogs.common.markup import prose
from cogs.common.reply import File, Reply
from cogs.common.worker import Job
from cogs.core.campaigns import linking
from cogs.core.campaigns.inspection import Inspected, inspect_file
from cogs.core.privacy.erasing import revise_old_campaigns
from db.campaigns import MAX_GMS, Campaign
from db.games import SavedGame
from db.log import Undoer
from db.privacy import revising
from db.transfer import campaign_import, campaign_parts
from db.transfer.campaign_file import MAX_FILE, VERSION, Export, write_file
from db.transfer.campaign_parts import Gathered
from db.writer import StorageTrouble
from games.errors import Refusal
from games.text import counted, file_stem, listed


async def export(request: Request) -> Reply:
    services, user = request.services, request.caller
    async with request.reading() as context:
        context.require_gm("export a campaign")
        rules = services.catalogue.heroes.full_rules(context.campaign.rules)
        campaign = context.campaign.model_copy(update={"rules": rules})
        secret_games = await _games_with_others_secrets(context)
    what = Export(user.scope, campaign, context.viewer, secret_games, context.catalogue.kinds)
    limit = min(request.interaction.filesize_limit, campaign_parts.LARGEST_PART)
    job = Job(_write_files, (services.store.path, what, limit))
    files: list[File] = await services.workers.campaigns.run(job, user.asker)

    text = f"Here is {what.campaign.name}, with your secrets in it. ⟦/campaign import⟧ reads it."
    if len(files) > 1:
        text += f" It comes in {len(files)} parts. Keep them all, and import them one after another."
    if what.secret_games:
        text += f" It leaves out {counted(len(what.secret_games), 'game')} with other players' secrets."
    return Reply(prose(text), private=True).with_files_apart(files)


def _write_files(database: Path, what: Export, limit: int) -> list[File]:
    written, stem = write_file(database, what, limit), file_stem(what.campaign.name)
    parts = campaign_parts.split(written.content, limit)
    if len(parts) == 1:
        return [File(f"{stem}.json.gz" if written.is_packed else f"{stem}.json", parts[0], "The campaign")]
    return [
        File(f"{stem}-{number}-of-{len(parts)}.part", part, f"Part {number} of the campaign")
        for number, part in enumerate(parts, 1)
    ]


async def _games_with_others_secrets(context: Context) -> set[int]:
    return {
        saved.id
        for saved in await context.records.all(SavedGame)
        if (presenter := context.catalogue.presenters.get(saved.game))
        and presenter.game.has_secrets
        and set(saved.seats) - {context.user.id}
    }


async def import_file(request: Request, file: Attachment, name: str) -> Reply:
    """As a new campaign, so that nothing here is overwritten."""
    services, user = request.services, request.caller
    async with fetched(request, file, MAX_FILE) as data:
        job = Job(_read_upload, (data, services.catalogue, services.store.path, user.id, services.clock()))
        read: Inspected | Gathered = await services.workers.campaigns.run(job, user.asker)
        if isinstance(read, Gathered):
            return _ask_for_the_rest(read)
        reply = await _take_in(request, read, name)
        # Only now, so that a name that is taken costs just one upload more.
        if campaign_parts.is_a_part(data):
            await asyncio.to_thread(campaign_parts.forget_parts_of, services.store.path, user.id)
        return reply


def _read_upload(
    data: bytes, catalogue: Catalogue, database: Path, user: int, now: float
) -> Inspected | Gathered:
    if not campaign_parts.is_a_part(data):
        return inspect_file(data, catalogue)
    gathered = campaign_parts.gather(database, user, data, now)
    return gathered if gathered.missing else inspect_file(gathered.whole, catalogue)


def _ask_for_the_rest(gathered: Gathered) -> Reply:
    label, missing = gathered.label, listed([str(number) for number in gathered.missing])
    text = (
        f"I have part {label.part} of {label.of}. Still to come: {missing}. Give ⟦/campaign import⟧ each of "
        "them, in any order and within the hour. A ⟦name⟧ goes with the last."
    )
    return Reply(prose(text), private=True)


async def _take_in(request: Request, inspected: Inspected, name: str) -> Reply:
    store, user, campaign = request.services.store, request.caller, inspected.campaign
    campaign.owner = 0
    campaign.gm_users = list(dict.fromkeys([user.id, *campaign.gm_users]))[:MAX_GMS]
    campaign.gm_roles = [role for role in campaign.gm_roles if role in user.roles]
    async with request.writing() as context:
        campaign.name = await linking.name_for_another(context, name or campaign.name)
        campaign.id = await campaign_import.reserve(context.records, user.id, context.now)
    try:
        await campaign_import.unload(store, user.scope, campaign.id, inspected.records, inspected.log)
        if inspected.version < VERSION:
            async with store.transaction(user.scope) as transaction:
                revising.note_as_old(transaction, user.scope, campaign.id)
            await revise_old_campaigns(store, request.services.catalogue, user.scope)
        async with request.writing() as context:
            return await _open_up(context.in_campaign(campaign), campaign)
    except Exception:
        with suppress(StorageTrouble):  # The next start clears it away.
            await campaign_import.discard(store, user.scope, campaign.id)
        raise


async def _open_up(context: Context, campaign: Campaign) -> Reply:
    await linking.name_for_another(context, campaign.name)  # Someone may have taken it meanwhile.
    if not await campaign_import.open_up(context.records, campaign):
        raise Refusal("This server's data was deleted during the import. Import the file again.")
    await context.record("campaign", f"{context.user.name} imported {campaign.name}", undoer=Undoer.NOBODY)
    button = linking.LINK_HERE.button("Play it in this channel", campaign.id, style=PRIMARY)
    text = (
        f"{campaign.name} is imported, and you are its GM. Each game's status command brings its board back."
    )
    return Reply(prose(text), rows=[[button]], private=True)
