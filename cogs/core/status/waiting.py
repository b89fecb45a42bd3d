"""/status: what one has missed, what is waiting for whom, and the default for a player who is away."""

from collections.abc import AsyncIterator

from cogs.common.catalogue import catalogue_of
from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Button, Stale, in_rows
from cogs.common.declaration import Wait
from cogs.common.markup import bold, escape, fitted, moment
from cogs.common.reply import Card, Reply, Section
from cogs.common.runner import Match
from cogs.core.journal.reading import catch_up
from db.games import SHARED, SavedGame
from db.records import Record
from games.errors import Refusal
from games.text import capitalised

SHOW_GAME = Action("status.game", writes=False)
DEFAULT = Action("status.default")
SET_REMINDERS = Action("status.reminders")


async def _games(context: Context) -> AsyncIterator[Wait]:
    user = context.user.id
    for saved in await context.records.all(SavedGame):
        concerns_nobody = saved.over or (user not in saved.playing and len(saved.playing) < 2)
        if concerns_nobody or not context.catalogue.offers(saved.game):
            continue
        match = await Match.open(context, saved.id)
        saved, defaults, title = match.saved, match.defaults(), match.presenter.title
        for player in match.game.waiting_for(match.state):
            seat, move = saved.seats[player], defaults.get(player)
            decision = (saved.id, player, match.turn_of(match.board_of(player)))
            default = DEFAULT.button(f"For {seat.name}: {move.label}", *decision) if move else None
            own = SHOW_GAME.button(f"Show {title}", saved.id, style=PRIMARY)
            channel = saved.boards[match.board_of(player)].channel_id
            is_for_anyone = SHARED in saved.boards and not match.presenter.is_paused(match.state)
            reminded = [player] if move or is_for_anyone else []
            yield Wait(
                f"a move in {title}",
                player == user,
                seat.name,
                [own],
                default,
                seat.deadline,
                reminded,
                channel,
            )


async def all_waits(context: Context) -> list[Wait]:
    sources = [_games, *(source for game in catalogue_of(context).everything_on for source in game.waits)]
    return [wait for source in sources async for wait in source(context)]


async def show(context: Context) -> Reply:
    mine, others = [], []
    buttons: list[Button] = []
    for wait in await all_waits(context):
        if wait.is_mine:
            line = f"• {escape(capitalised(wait.what))}"
            mine.append(f"{line}, for {escape(wait.who)}" if wait.who != context.user.name else line)
            buttons += wait.own_buttons
        elif wait.default:
            when = "anyone may now" if context.now >= wait.deadline else moment(wait.deadline)
            others.append(
                f"• {bold(wait.who)}: {escape(wait.what)}. Default ({when}): {escape(wait.default.label)}"
            )
            buttons += [wait.default] if context.now >= wait.deadline else []
    missed, more = await catch_up(context)
    sections = [
        Section("Waiting for you", fitted(mine, 1_000) or "Nothing."),
        Section("Waiting for others", fitted(others, 1_000)),
    ]
    card = Card(
        "Since you last acted", missed or "Nothing new.", heading=context.campaign.name, sections=sections
    )
    if context.campaign.pace == "post":
        is_muted = await context.records.get(Muted, context.user.id) is not None
        label = "Turn my reminders on" if is_muted else "Turn my reminders off"
        more.append(SET_REMINDERS.button(label, int(is_muted), emoji="🔔" if is_muted else "🔕"))
    return Reply(card=card, rows=[*in_rows(buttons[:20]), more], private=True)


@SET_REMINDERS.handler
async def set_reminders(context: Context, wanted: int) -> Reply:
    muted = Muted(id=context.user.id, owner=context.user.id)
    await (context.records.delete if wanted else context.records.put)(muted)
    if context.user.message_is_private:
        return (await show(context)).replacing()
    state = "on" if wanted else "off"
    return Reply(f"Your reminders are {state} in this campaign. `/status` has the switch.", private=True)


@SHOW_GAME.handler
async def show_game(context: Context, game_id: int) -> Reply:
    match = await Match.open(context, game_id)
    if context.user.id not in match.saved.seats:
        raise Stale
    return match.reposted(match.board_of(context.user.id))


@DEFAULT.handler
async def play_default(context: Context, game_id: int, player: int, turn: int) -> Reply:
    match = await Match.open(context, game_id)
    move = match.defaults().get(player)
    if move is None or turn != match.turn_of(match.board_of(player)):
        raise Stale("That decision has been made. ⟦/status⟧ shows what is waiting now.")
    seat = match.saved.seats[player]
    if context.now < seat.deadline:
        raise Refusal(f"{seat.name} still has time. ⟦/status⟧ says how long.")
    note = Reply(
        escape(f"⏳ {seat.name} is away, so {context.user.name} played their default: {move.label}.")
    )
    match.absent = player
    return note.then(await match.play(player, move.key))


class Muted(Record):
    """Under the id of a user who wants no reminders."""

    KIND = "reminder setting"
    MOST = 10_000
    IS_PERSONAL = True
    IS_NUMBERED = False
