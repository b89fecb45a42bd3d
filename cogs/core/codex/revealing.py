"""Showing a codex page to the table or to one player, and hiding it again."""

from dataclasses import replace

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Stale, read_number
from cogs.common.markup import escape, mention
from cogs.common.reply import Reply
from cogs.core.codex import cards
from cogs.core.codex.codex import Codex
from cogs.core.codex.records import MAX_SHOWN_TO, Page, PageShown
from db.log import Audience, Entry, Undoer
from games.errors import Refusal
from games.references import naming


async def _own_copy(codex: Codex, page: Page) -> Reply:
    """First and private, because anyone can read a command's options from its public reply."""
    return (await cards.page_message(codex, page)).in_place_if(codex.context.user.message_is_private)


async def reveal_named(context: Context, name: str, player: tuple[int, str] | None) -> Reply:
    codex = await Codex.of(context)
    page = codex.find(name)
    return await (_to_player(codex, page, *player) if player else to_table(context, page.id))


@cards.REVEAL.handler
async def to_table(context: Context, page_id: int) -> Reply:
    codex = await Codex.of(context)
    page = codex.by_id(page_id)
    if not page.is_open:
        codex.own(page).is_open, page.shown_to = True, []
        await context.records.put(page)
        await codex.tell(page, "revealed")
    return (await _own_copy(codex, page)).then(Reply(card=await cards.open_card(context, page)))


@cards.REVEAL_TO.handler
async def to_chosen(context: Context, page_id: int) -> Reply:
    codex, player = await Codex.of(context), read_number(context.user.chosen)
    if (name := (await cards.players_of(context)).get(player)) is None:
        raise Stale
    return await _to_player(codex, codex.by_id(page_id), player, name)


async def _to_player(codex: Codex, page: Page, player: int, name: str) -> Reply:
    context = codex.context
    if context.user.in_private:
        raise Refusal("This is your private campaign, so nobody else can read its codex.")
    if codex.own(page).is_open or player in page.shown_to:
        raise Refusal(f"{name} can read {page.name} already.")
    if len(page.shown_to) >= MAX_SHOWN_TO:
        raise Refusal(f"A page is shown to {MAX_SHOWN_TO} players at most. Reveal it to the table.")
    page.shown_to.append(player)
    await context.records.put(page)
    fact = PageShown(name=page.name, player=naming(player, name))
    await context.tell(fact, audience=Audience.SECRET, subject=player)
    as_player = replace(context, user=replace(context.user, id=player, name=name))
    await as_player.tell(fact, audience=Audience.PRIVATE, undoer=Undoer.NOBODY)
    notice = Reply(
        f"📖 {mention(player)}, {escape(context.user.name)} has something for your eyes only.",
        rows=[[cards.READ.button("Read it", page.id, style=PRIMARY)]],
        pings=[player],
    )
    return (await _own_copy(codex, page)).then(notice)


async def follow_undo(context: Context, entry: Entry, reply: Reply) -> None:
    """The player's own entry goes and comes back with the GM's."""
    if isinstance(context.fact_in(entry), PageShown) and (theirs := await context.log.get(entry.id + 1)):
        await context.log.update(theirs, undone=entry.undone)


@cards.HIDE.handler
async def hide(context: Context, page_id: int) -> Reply:
    context.require_gm("hide a page")
    codex = await Codex.of(context)
    page = codex.by_id(page_id)
    # An owner can always read and export a page, so its author must stop being that.
    page.is_open, page.shown_to, page.owner = False, [], context.user.id
    await context.records.put(page)
    await codex.tell(page, "hid")
    return await _own_copy(codex, page)
