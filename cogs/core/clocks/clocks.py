"""/clock."""

from functools import partial
from typing import Literal

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Stale
from cogs.common.markup import bold, escape, meter, moment, prose, small
from cogs.common.reply import Card, Reply
from cogs.common.standing import Standing
from cogs.core.clocks.records import MAX_CLOCKS, Clock, ClockChanged, ClockMessage
from db.log import Audience
from db.records import Records
from games.errors import Refusal
from games.text import checked_name, containing, find_exact, pick_name

TICK = Action("clock.tick")
MESSAGE = Standing("clock")


async def _visible(context: Context) -> dict[str, Clock]:
    """One started while there was no GM may share a secret one's name. A GM's view tells them apart."""
    clocks = await context.records.all(Clock)
    named = {clock.name: clock for clock in clocks if not clock.secret}
    for clock in clocks if context.is_gm else ():
        if clock.secret:
            named[f"{clock.name} (secret)" if find_exact(clock.name, named) else clock.name] = clock
    return named


async def names(context: Context, typed: str) -> list[str]:
    return containing(typed, await _visible(context))


def _line(clock: Clock) -> str:
    icon, when_full = ("⏳", "**It strikes!**") if clock.threat else ("🏁", "**Done!**")
    line = f"{icon} {bold(clock.name)} {meter(clock.filled, clock.size)} {clock.filled}/{clock.size}"
    if clock.filled == clock.size:
        line += f" {when_full}"
    return f"🔒{line}" if clock.secret else line


def _message(context: Context, clock: Clock) -> Reply:
    forward = TICK.button(
        "Tick", clock.id, clock.filled, 1, style=PRIMARY, disabled=clock.filled == clock.size
    )
    back = TICK.button("Wind back", clock.id, clock.filled, -1, disabled=not clock.filled)
    reply = Reply(_line(clock), rows=[[forward, back]], private=clock.secret)
    if clock.secret:  # A private message can't be edited later.
        reply.text += f"\n-# As it stood {moment(context.now)}"
    else:
        reply.source, reply.remember = MESSAGE.source(clock.id), partial(_remember, clock.id)
    return reply


def _current(context: Context, clock: Clock | None) -> Reply:
    return _message(context, clock) if clock else Reply("-# This clock has been removed.")


def _old(clock: Clock) -> Reply:
    return Reply(f"-# An old reading of the clock {escape(clock.name)}. `/clock list` has it as it stands.")


async def _remember(id: int, records: Records, channel_id: int, message_id: int) -> None:
    await records.put(ClockMessage(id=id, channel_id=channel_id, message_id=message_id))


@MESSAGE.drawn_by
async def _draw(context: Context, id: int) -> Reply:
    return _current(context, await context.records.get(Clock, id))


async def keep_current(context: Context, reply: Reply) -> None:
    """A clock has one current message. The one before it says that it is old."""
    for id in context.records.ids_written(Clock):
        shown = await context.records.get(ClockMessage, id)
        if shown is None or (reply.in_place and shown.message_id == context.user.message_id):
            continue
        clock = await context.records.get(Clock, id)
        if clock and reply.source == MESSAGE.source(id):
            reply.last.edits += shown.edits_to(_old(clock))
        else:
            reply.last.edits += shown.edits_to(_current(context, clock))


async def _tell(context: Context, clock: Clock, how: Literal["started", "ticked", "removed"]) -> None:
    fact = ClockChanged(
        how=how, name=clock.name, filled=clock.filled, size=clock.size, is_threat=clock.threat
    )
    await context.tell(fact, audience=Audience.BLIND if clock.secret else Audience.PUBLIC)


async def add(context: Context, name: str, size: int, threat: bool, secret: bool) -> Reply:
    (context.require_gm if secret else context.require_gm_if_any)("start that clock")
    name, clocks = checked_name(name), await context.records.all(Clock)
    if find_exact(name, await _visible(context)):
        raise Refusal(f"There is already a clock called {name}. Choose another name.")
    if len(clocks) >= MAX_CLOCKS:
        raise Refusal(f"A campaign holds {MAX_CLOCKS} clocks at most. ⟦/clock delete⟧ makes room.")
    clock = await context.records.add(Clock(name=name, size=size, threat=threat, secret=secret))
    await _tell(context, clock, "started")
    return _message(context, clock)


async def _named(context: Context, name: str) -> Clock:
    context.require_gm_if_any("change a clock")
    clocks = await _visible(context)
    return clocks[pick_name(name, list(clocks), "clock", "⟦/clock list⟧ shows them.")]


async def _tick(context: Context, clock: Clock, by: int) -> Reply:
    filled = max(0, min(clock.size, clock.filled + by))
    if filled == clock.filled:
        state = f"is at {clock.filled} of {clock.size}"
        advice = "A negative ⟦by⟧ winds it back." if clock.filled else "Tick it forward instead."
        raise Refusal(f"{clock.name} {state}, so that would change nothing. {advice}")
    clock.filled = filled
    await context.records.put(clock)
    await _tell(context, clock, "ticked")
    return _message(context, clock)


async def tick_named(context: Context, name: str, by: int) -> Reply:
    return await _tick(context, await _named(context, name), by)


@TICK.handler
async def tick(context: Context, id: int, filled: int, by: int) -> Reply:
    context.require_gm_if_any("change a clock")
    clock = next((clock for clock in (await _visible(context)).values() if clock.id == id), None)
    if clock is None:
        raise Stale("That clock has been removed.")
    if clock.secret and not context.user.message_is_private:
        raise Stale
    if clock.filled == filled:
        return (await _tick(context, clock, by)).replacing()
    shown = await context.records.get(ClockMessage, id)
    is_old = shown is not None and shown.message_id != context.user.message_id
    return (_old(clock) if is_old else _message(context, clock)).replacing()


async def show(context: Context) -> Reply:
    clocks = (await _visible(context)).values()
    text = "\n".join(map(_line, clocks)) or prose("None yet. A GM starts one with ⟦/clock add⟧.")
    text += f"\n{small(f'As they stood {moment(context.now)}')}" * bool(clocks)
    return Reply(card=Card("Clocks", text), private=any(clock.secret for clock in clocks))


async def delete(context: Context, name: str) -> Reply:
    clock = await _named(context, name)
    await context.records.delete(clock)
    await _tell(context, clock, "removed")
    return Reply(prose(f"Removed {clock.name}. ⟦/undo⟧ brings it back."), private=True)
