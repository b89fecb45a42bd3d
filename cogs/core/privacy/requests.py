"""A user's and a server's data."""

from collections import Counter

from cogs.common.actions.request import Request
from cogs.common.context import Context, Hosting
from cogs.common.controls import DANGER, Action, Field, Stale
from cogs.common.reply import Card, File, Reply
from cogs.core.narrator import consent
from cogs.core.privacy.erasing import erase_user
from db.privacy import erasure, personal
from db.transfer.campaign_parts import LARGEST_PART
from db.upkeep import delete_all
from games.errors import Refusal
from games.text import counted, fold, listed

DELETE = Action("privacy.delete")
DELETE_SERVER = Action("privacy.server")

CONFIRMATION = "delete"


def _reach(hosting: Hosting, user: int) -> str:
    """What an export or an erasure doesn't cover."""
    notes = []
    if hosting.backup_days:
        notes.append(f"Backups expire after {hosting.backup_days:g} days.")
    if hosting.has_peers:
        notes.append(
            "This bot runs on several machines, and this covers the servers on one. "
            "Use it in your other servers and in a DM too. Or, to erase you everywhere, "
            f"the host must run “space-opera erase {user}” on each machine's database."
        )
    return " ".join(notes)


async def show(context: Context) -> Reply:
    store, user = context.store, context.user.id
    records = context.catalogue.kinds.records
    kinds = {kind for kind, model in records.items() if model.IS_PERSONAL and not model.IS_PASSING}
    by_scope = [
        await personal.count(store, user, scope, kinds) for scope in await personal.scopes_of(store, user)
    ]
    counts = sum(by_scope, Counter[str]())
    entries = counted(counts.pop(personal.ENTRIES, 0), "log entry", "log entries")
    held = [*(counted(count, kind) for kind, count in counts.items()), entries]
    places = counted(sum(map(bool, by_scope)), "place")
    text = (
        f"I hold {listed(held)} of yours, in {places} (servers, and your private campaign).\n"
        "That is your Discord id, your display name, what you typed into my commands, "
        "and your moves in games. "
        "I read a message of yours only if someone clips it to the journal.\n"
        "`/privacy export` downloads it, and `/privacy delete` erases it."
    )
    if narrator := await consent.notice(context):
        text += f"\nThis campaign's AI narrator is {narrator}."
    return Reply(card=Card("Your data", text, footer=_reach(context.hosting, context.user.id)), private=True)


async def export(request: Request) -> Reply:
    store, user, kinds = request.services.store, request.caller.id, request.services.catalogue.kinds
    scopes = await personal.scopes_of(store, user)
    written = await request.in_worker(personal.write_file, store.path, user, scopes, kinds.personal)
    reach = _reach(request.services.hosting, user)
    name, content = "my-data.json.gz" if written.is_packed else "my-data.json", written.content
    if len(content) <= LARGEST_PART:
        return Reply(
            f"Here is your data. {reach}",
            files=[File(name, content, "Your data")],
            private=True,
        )
    pieces = [content[at : at + LARGEST_PART] for at in range(0, len(content), LARGEST_PART)]
    files = [
        File(f"{name}.{number:03}", piece, "Part of your data") for number, piece in enumerate(pieces, 1)
    ]
    text = f"Here is your data, in {len(files)} parts. Join them with 7-Zip or `cat`. {reach}"
    return Reply(text, private=True).with_files_apart(files)


async def confirm_delete(context: Context) -> Reply:
    text = (
        "This deletes your sheets, journal entries, codex pages, macros, tables, packs, crews, units "
        "and private campaign, "
        "and takes you out of your games, "
        "in every server. The shared story and the crew's ship stay, without your name or words. "
        "What other people wrote stays as they wrote it. It can't be undone. "
        f"{_reach(context.hosting, context.user.id)}"
    )
    return Reply(text, rows=[[DELETE.button("Delete my data", context.user.id, style=DANGER)]], private=True)


@DELETE.handler_in_steps
async def delete(request: Request, user: int) -> Reply:
    if user != request.caller.id:
        raise Stale
    async with request.writing() as context:  # First, so that a restart finishes what this begins.
        erasure.request_erasure(context.records.transaction, user)
    await erase_user(context.store, request.services.catalogue, user)
    reach = _reach(context.hosting, user)
    return Reply(f"Your data is deleted. Messages already in Discord stay there. {reach}").replacing()


def _require_manager(context: Context) -> None:
    if not context.user.is_manager:
        raise Refusal("Only a server manager can delete a server's data. ⟦/privacy delete⟧ deletes your own.")


async def confirm_delete_server(context: Context) -> Reply:
    _require_manager(context)
    hint = "Every campaign, sheet, game and log here goes for good"
    field = Field("confirm", f"Type {CONFIRMATION} to confirm", hint=hint, required=True, limit=20)
    return Reply(form=DELETE_SERVER.form("Delete this server's data", [field]))


@DELETE_SERVER.handler_in_steps
async def delete_server(request: Request) -> Reply:
    async with request.writing() as context:
        _require_manager(context)
        if fold(context.user.fields.get("confirm", "")) != CONFIRMATION:
            raise Refusal(f"Nothing was deleted. To go ahead, type ⟦{CONFIRMATION}⟧ in the box.")
    await delete_all(context.store, context.user.scope)
    return Reply("All of this server's campaigns have been deleted, at a manager's request.")
