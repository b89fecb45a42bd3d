"""A story's open threads and known people, which its twists draw on."""

from cogs.common.context import Context
from cogs.common.controls import Field, Option, Row, Stale, read_number
from cogs.common.markup import escape, fitted, meter
from cogs.common.reply import Card, Reply, Section
from cogs.core.codex import editing
from cogs.core.codex.codex import Codex
from cogs.core.codex.records import MAX_TEXT
from cogs.core.oracle.controls import CLOSE_THREAD, END, MEET, OPEN_THREAD, PANEL, next_steps
from cogs.core.oracle.records import MAX_THREAD, MAX_THREADS, Tension, Thread
from games.errors import Refusal
from games.oracle.answers import WILDEST
from games.oracle.facts import ThreadChanged
from games.text import MAX_NAME, checked_name, find_exact


@PANEL.handler
async def panel(context: Context) -> Reply:
    tension, threads = await context.records.get(Tension, 0) or Tension(), await context.records.all(Thread)
    people = list(map(escape, reversed((await Codex.of(context)).people_met)))
    lines = [f"🧵 {escape(thread.text)}" for thread in threads] or ["No thread is open."]
    sections = [
        Section("People you know", fitted(people, 1_000, " · ") or "Nobody yet."),
        Section("Tension", f"{meter(tension.level, WILDEST)} {tension.level} scenes in 10 go astray"),
    ]
    card = Card("Your story", fitted(lines, 3_000), heading=context.campaign.name, sections=sections)
    card.footer = "Twists draw on these threads and people. To fight one: ⟦/conflict start NAME⟧."
    lists = [OPEN_THREAD.button("New thread", emoji="🧵"), MEET.button("New person", emoji="👤")]
    lists.append(END.button("The end", emoji="🌠"))
    settle = CLOSE_THREAD.menu(
        "Settle a thread…", [Option(thread.text, str(thread.id)) for thread in threads]
    )
    rows: list[Row] = [next_steps(has_panel=False), lists, settle]
    return Reply(card=card, rows=rows)


async def add(context: Context, text: str, author: int) -> None:
    threads = await context.records.all(Thread)
    if find_exact(text, [thread.text for thread in threads]):
        raise Refusal("That thread is open already. ⟦/solo⟧ lists them.")
    if len(threads) >= MAX_THREADS:
        raise Refusal(f"A story holds {MAX_THREADS} open threads at most. Settle one first.")
    await context.records.add(Thread(owner=author, text=text))


@OPEN_THREAD.handler
async def open_thread(context: Context) -> Reply:
    if "text" not in context.user.fields:
        hint = "Find the stolen engine · Who paid the assassin?"
        box = Field("text", "What is unfinished?", hint=hint, required=True, limit=MAX_THREAD)
        return Reply(form=OPEN_THREAD.form("A new thread", [box]))
    text = checked_name(context.user.fields["text"], "thread", MAX_THREAD)
    await add(context, text, context.user.id)
    await context.tell(ThreadChanged(how="opened", text=text))
    return (await panel(context)).replacing()


@CLOSE_THREAD.handler
async def close_thread(context: Context) -> Reply:
    thread = await context.records.get(Thread, read_number(context.user.chosen))
    if thread is None:
        raise Stale("That thread has been settled. ⟦/solo⟧ lists those that are open.")
    if thread.owner != context.user.id:
        context.require_gm_if_any("settle someone else's thread")
    await context.records.delete(thread)
    await context.tell(ThreadChanged(how="closed", text=thread.words))
    return (await panel(context)).replacing()


@MEET.handler
async def meet(context: Context) -> Reply:
    fields = context.user.fields
    if "name" not in fields:
        boxes = [
            Field("name", "Their name", required=True, limit=MAX_NAME),
            Field("text", "What you know of them", long=True, limit=MAX_TEXT),
        ]
        return Reply(form=MEET.form("A new person", boxes))
    await editing.add(context, name=fields["name"], kind=None, text=fields.get("text", ""), is_open=True)
    return (await panel(context)).replacing()
