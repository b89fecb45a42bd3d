"""/adventure pack."""

import asyncio

from cogs.adventure.records import MAX_PACKS, Pack, PackFiled
from cogs.common.actions.request import Request
from cogs.common.context import Context
from cogs.common.markup import bold, prose
from cogs.common.reply import Reply
from db.log import Audience
from games.adventure.pack.packs import bundled_plot, bundled_titles, read_pack
from games.adventure.pack.plot import Plot
from games.adventure.pack.story import Story
from games.adventure.play import planning
from games.adventure.world.state import Chronicle
from games.errors import Refusal
from games.files import decode
from games.text import containing, counted, fold, pick_name

MAX_UPLOAD = 512 * 1024


async def own_titles(context: Context) -> dict[str, int]:
    """The ids of the campaign's packs. Packs are large, so none is parsed for this."""
    sql = (
        "SELECT json_extract(body, '$.plot.title'), id FROM records "
        "WHERE scope = ? AND campaign = ? AND kind = ?"
    )
    records = context.records
    return dict(await records.transaction.run(sql, (records.scope, records.campaign, Pack.KIND)))


async def titles(context: Context, typed: str) -> list[str]:
    return containing(typed, dict.fromkeys([*bundled_titles(), *await own_titles(context)]))


async def plot_to_play(context: Context, typed: str, chronicle: Chronicle) -> Plot | Story:
    """The one that was named. Otherwise a campaign's own packs come first, until each has been played."""
    own = await own_titles(context)
    every = list(dict.fromkeys([*bundled_titles(), *own]))
    if typed:
        holders = containing(typed, every)
        title = holders[0] if len(holders) == 1 else pick_name(typed, every, "plot")
    else:
        unplayed = [title for title in own if title not in chronicle.played]
        title = planning.next_title(unplayed or every, chronicle, context.dice)
    if title in own and (pack := await context.records.get(Pack, own[title])):
        return pack.plot
    return await asyncio.to_thread(bundled_plot, title)


def read_file(data: bytes) -> Plot | Story:
    return read_pack(decode(data))


async def add(request: Request, data: bytes) -> Reply:
    async with request.reading() as context:
        context.require_gm_if_any("load an adventure pack")
    return await request.perform(_keep, await request.in_worker(read_file, data))


async def _keep(context: Context, plot: Plot | Story) -> Reply:
    packs = await own_titles(context)
    if same := [id for title, id in packs.items() if fold(title) == fold(plot.title)]:
        await context.records.put(Pack(id=same[0], owner=context.user.id, plot=plot))
    elif len(packs) >= MAX_PACKS:
        raise Refusal(f"A campaign holds {MAX_PACKS} packs at most. ⟦/adventure pack remove:⟧ makes room.")
    else:
        await context.records.add(Pack(owner=context.user.id, plot=plot))
    await context.tell(
        PackFiled(how="saved", by=context.user.name, names=[plot.title]), audience=Audience.SECRET
    )
    if isinstance(plot, Story):
        size = f"{counted(len(plot.places), 'place')} and {counted(len(plot.endings), 'ending')}"
    else:
        size = f"{counted(len(plot.scenes), 'scene')} and a climax"
    verb = "Replaced" if same else "Loaded"
    text = f"{verb} {plot.title}, with {size}."
    return Reply(prose(f"{text} ⟦/adventure start⟧ plays new packs first."), private=True)


async def remove_or_list(context: Context, title: str) -> Reply:
    packs = await own_titles(context)
    if not title:
        listing = "\n".join(f"• {bold(name)}" for name in packs)
        return Reply(listing or "This campaign has no packs. Attach one as `file`.", private=True)
    context.require_gm_if_any("remove an adventure pack")
    title = pick_name(title, list(packs), "pack")
    await context.records.replace(Pack.KIND, packs[title], None, owner=0)
    await context.tell(
        PackFiled(how="deleted", by=context.user.name, names=[title]), audience=Audience.SECRET
    )
    return Reply(prose(f"Removed {title}. ⟦/undo⟧ brings it back."), private=True)
