"""Adding, changing and deleting codex pages."""

from cogs.art.uploaded import shrink
from cogs.common.actions.request import Request
from cogs.common.context import Context
from cogs.common.controls import Field, Option
from cogs.common.markup import prose
from cogs.common.reply import Reply
from cogs.core.codex import cards
from cogs.core.codex.codex import Codex
from cogs.core.codex.records import KINDS, MAX_PICTURES, MAX_SECRET, MAX_TEXT, Page, PageKind, Picture, Secret
from games.errors import Refusal
from games.references import rewritten
from games.text import MAX_NAME, checked_name, checked_text


def _passage(text: str, limit: int, what: str) -> str:
    return checked_text(text, limit, what) if text.strip() else ""


def _text(*paragraphs: str) -> str:
    return _passage("\n\n".join(paragraphs), MAX_TEXT, "That page's text")


def _secret(*paragraphs: str) -> str:
    return _passage("\n\n".join(paragraphs), MAX_SECRET, "That page's secret")


async def add_with_picture(
    request: Request, data: bytes, *, name: str, kind: PageKind | None, text: str, secret: str
) -> Reply:
    async with request.reading() as context:
        old = (await Codex.of(context)).called(checked_name(name))
    kind = _kind_of(kind, old)
    picture = await request.in_worker(shrink, data, KINDS[kind].side)
    return await request.perform(add, picture, name=name, kind=kind, text=text, secret=secret)


def _kind_of(chosen: PageKind | None, old: Page | None) -> PageKind:
    return chosen or (old.kind if old else "person")


async def add(
    context: Context,
    picture: str = "",
    *,
    name: str,
    kind: PageKind | None,
    text: str = "",
    secret: str = "",
    is_open: bool | None = None,
) -> Reply:
    """To a page that is there already, it adds a paragraph."""
    codex, name = await Codex.of(context), checked_name(name)
    old = codex.called(name)
    kind = _kind_of(kind, old)
    if old:
        page = codex.own(old)
        if secret.strip() and not await codex.may_write_secret(page):
            raise Refusal("Only a GM can write the GM's part of a page that is already here.")
        page.kind = kind
        await _save(context, page, _text(page.text, text))
    else:
        page = await codex.add(kind, name, _text(text), is_open=is_open)
    await codex.set_secret(page, _secret(await codex.secret_of(page), secret))
    if picture:
        await _keep_picture(context, page, picture)
    await codex.tell(page, "edited" if old else "added")
    return await cards.page_message(
        codex, page, "Added to the page that was here." if old else "Kept in the codex."
    )


async def _save(context: Context, page: Page, text: str) -> None:
    """A page that an episode made comes to be owned by whoever first writes in it."""
    page.text = rewritten(page.text, text, context.user.id)
    page.owner = page.owner or context.user.id
    await context.records.put(page)


async def _keep_picture(context: Context, page: Page, encoded: str) -> None:
    replaced = await context.records.read(Picture.KIND, page.id) or ""
    if await context.records.size_of(Picture) - len(replaced) + len(encoded) > MAX_PICTURES:
        raise Refusal(
            f"The codex's pictures are at their limit of {MAX_PICTURES // 2**20} MB. "
            "Delete a page that has one, or add this one without."
        )
    await context.records.put(Picture(id=page.id, owner=context.user.id, base64=encoded))


async def _form(codex: Codex, page: Page) -> Reply:
    fields = [
        Field("name", "Name", page.name, required=True, limit=MAX_NAME),
        Field("kind", "Kind", options=[Option(kind, kind, chosen=kind == page.kind) for kind in KINDS]),
        Field("text", "What anyone may know", page.text, long=True, limit=MAX_TEXT),
    ]
    if await codex.may_write_secret(page):
        fields.append(
            Field("secret", "The GM's part", await codex.secret_of(page), long=True, limit=MAX_SECRET)
        )
    return Reply(form=cards.EDIT.form("Edit the page", fields, page.id))


@cards.EDIT.handler
async def edit(context: Context, page_id: int) -> Reply:
    codex, fields = await Codex.of(context), context.user.fields
    page = codex.own(codex.by_id(page_id))
    if "name" not in fields:
        return await _form(codex, page)
    name = checked_name(fields["name"])
    if name != page.name and codex.called(name) not in (None, page):
        raise Refusal(f"There is already a page called {name}. Choose another name.")
    page.name = name
    page.kind = next((kind for kind in KINDS if kind == fields.get("kind")), page.kind)
    await _save(context, page, _text(fields.get("text", "")))
    if "secret" in fields and await codex.may_write_secret(page):
        await codex.set_secret(page, _secret(fields["secret"]))
    await codex.tell(page, "edited")
    return (await cards.page_message(codex, page)).in_place_if(context.user.message_is_private)


@cards.DELETE.handler
async def delete(context: Context, page_id: int) -> Reply:
    codex = await Codex.of(context)
    page = codex.own(codex.by_id(page_id))
    await context.records.delete(page)
    for kind in (Secret.KIND, Picture.KIND):
        await context.records.replace(kind, page.id, None, owner=0)
    await codex.tell(page, "deleted")
    reply = Reply(prose(f"Deleted {page.name}. ⟦/undo⟧ brings it back."), private=True)
    return reply.in_place_if(context.user.message_is_private)
