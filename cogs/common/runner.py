"""Running any turn-based game: its moves as buttons and menus, its state in the store."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any, ClassVar, Generic

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, SECONDARY, Action, Button, Option, Row, Stale, in_rows
from cogs.common.improviser import Improviser
from cogs.common.markup import escape, fitted, mention, moment
from cogs.common.reply import Edit, Reply
from cogs.common.standing import Standing
from db import games as stored
from db.games import MAX_RUNNING, MOVE, SHARED, Board, Moved, SavedGame, Seat
from db.log import Audience, Entry, Undoer
from db.records import Records
from games.errors import Refusal
from games.hearing import Ear
from games.turns import Event, Game, Move, S

PLAY = Action("game.move")
BOARD = Standing("board")

EVENTS_SHOWN = 30
# Stands for anyone who has no seat, to learn what a newcomer may press.
STRANGER = -1


class Presenter(ABC, Generic[S]):
    """How one game looks on Discord, and what it needs from the campaign."""

    # How it is run, if not as a plain Match.
    match_type: "type[Match[S]] | None" = None

    def __init__(self, game: Game[S], title: str) -> None:
        self.game, self.title = game, title

    @abstractmethod
    def show(self, state: S, viewer: int, recent: list[Event]) -> Reply:
        """A board, without its controls."""

    def is_paused(self, state: S) -> bool:
        """Then nobody is reminded of it."""
        return False

    def has_result(self, state: S) -> bool:
        """Whether a game that is over is worth showing again."""
        return True

    async def after_load(self, match: "Match[S]") -> None:
        """Bring in whatever the game shares with the rest of the campaign."""

    async def before_move(self, match: "Match[S]", key: str) -> None:
        """Get ready for a legal move."""

    async def after_move(self, match: "Match[S]", events: list[Event]) -> None:
        """Write back what the move changed outside the game. It may add events."""


@dataclass
class Match(Generic[S]):
    """One game, open inside a transaction. It has a board for each player, or one that all share."""

    context: Context
    presenter: Presenter[S]
    saved: SavedGame
    state: S
    # Whether every move brings a new prompt, which is edited into the shared board.
    prompts_in_place: ClassVar[bool] = False
    pings_at_the_end: ClassVar[bool] = False

    def __post_init__(self) -> None:
        self._opened_at = self.game.decision(self.state)
        # Whose default is being played. If the next step is theirs too, the table needn't wait again.
        self.absent: int | None = None
        self._playing_at_first = list(self.saved.playing)
        # The move that has been published, once there is one.
        self.entry: Entry | None = None
        # What the listener made of the words in a form.
        self.heard: Any = None

    @classmethod
    async def begin(
        cls, context: Context, presenter: Presenter[S], state: S, *, open: bool = True
    ) -> "Match[S]":
        """Add a new game to the campaign, with nobody seated. `open` says whether others may join."""
        name = presenter.game.name
        if sum(not saved.over for saved in await stored.games_of(context.records, name)) >= MAX_RUNNING:
            raise Refusal(f"This campaign has its limit of {MAX_RUNNING} such games running. Join one.")
        await stored.forget_old_games(context.records, name)
        return (presenter.match_type or cls)(
            context, presenter, await context.records.add(SavedGame(game=name, open=open)), state
        )

    @classmethod
    async def open(cls, context: Context, id: int, of: Game[Any] | None = None) -> "Match[Any]":
        """A game's own control says what it is `of`, since an id can be altered to name another's."""
        match = await cls.load(context, id)
        if of and match.game is not of:
            raise Stale
        context.catalogue.require_offered(match.game.name)
        return match

    @classmethod
    async def load(cls, context: Context, id: int) -> "Match[Any]":
        """Even if the host has turned its game off."""
        saved = await context.records.get(SavedGame, id)
        presenter = context.catalogue.presenters.get(saved.game) if saved else None
        if saved is None or presenter is None:
            raise Stale("That game is long over.")
        match = (presenter.match_type or cls)(
            context, presenter, saved, await stored.load_state(context.records, saved, presenter.game)
        )
        await presenter.after_load(match)
        return match

    @property
    def game(self) -> Game[S]:
        return self.presenter.game

    def turn_of(self, viewer: int) -> int:
        """What a board's controls carry, so that a press on an old prompt is stale."""
        return (self.game.decision(self.state) or 0) if viewer == SHARED else self.saved.seats[viewer].turn

    def board_of(self, player: int) -> int:
        """The key of the board that a player presses: `SHARED`, or their own id."""
        return SHARED if SHARED in self.saved.boards else player

    def news(self, board: Board, seen: list[Event], moved_on: bool) -> list[Event]:
        """What a board tells of, after a move."""
        return seen[-EVENTS_SHOWN:] if moved_on else board.recent

    def shown_again(self, start: Button) -> Reply:
        """A finished game's result, and the way to another."""
        reply = self.message(SHARED)
        reply.rows = [[start]]
        return reply

    def superseded(self, events: list[Event]) -> Reply:
        """What becomes of a board when these events lead to a new one."""
        return Reply(closes=True)

    def is_an_aside(self, events: list[Event]) -> bool:
        """Whether a move that leaves the prompt standing has anything to say for itself."""
        return bool(events)

    def aside(self, events: list[Event]) -> Reply:
        """What is said of a command that leaves the prompt as it stands."""
        return Reply(escape(" ".join(event.text for event in events)))

    def move_of(self, player: int, key: str | None) -> Move | None:
        """That move, if the player may make it now."""
        return next((move for move in self.game.moves(self.state, player) if move.key == key), None)

    def defaults(self) -> dict[int, Move]:
        """For each player who is holding others up, the move that anyone may make after their deadline."""
        keys = {
            player: self.game.default_move(self.state, player) for player in self.game.waiting_for(self.state)
        }
        return {player: move for player, key in keys.items() if key and (move := self.move_of(player, key))}

    def seat_caller(self) -> None:
        """Give the caller a seat, or renew theirs, which makes their older buttons stale."""
        user = self.context.user
        seat = self.saved.seats.setdefault(user.id, Seat(name=user.name))
        seat.turn, seat.last_moved = seat.turn + 1, self.context.now

    async def save(self) -> None:
        self.saved.playing, self.saved.over = self.game.playing(self.state), self.game.is_over(self.state)
        await stored.save_game(self.context.records, self.saved, self.state)

    def message(self, viewer: int) -> Reply:
        """It must not use the context: an import tries out each board before there is a campaign."""
        reply = self.presenter.show(self.state, viewer, self.saved.boards[viewer].recent)
        players = [viewer]
        if viewer == SHARED:
            players = [*self.game.waiting_for(self.state), *self.game.playing(self.state), STRANGER]
        moves = {move.key: move for player in players for move in self.game.moves(self.state, player)}
        shown = [move for move in moves.values() if not move.by_command]
        reply.rows = rows_of(shown, self.saved.id, viewer, self.turn_of(viewer))
        if viewer == SHARED and len(self.saved.playing) > 1:
            for player, move in self.defaults().items():
                due = f"Due {moment(self.saved.seats[player].deadline)}, then `/status` offers"
                reply.text += f"\n\n{mention(player)}, your call. {due}: {escape(move.label)}"
        return reply

    def posted(self, viewer: int) -> Reply:
        """The board as a new message, which takes over from the old one."""
        reply = self.message(viewer)
        reply.remember = partial(_remember_board, self.saved.id, viewer)
        reply.source = BOARD.source(self.saved.id, viewer)
        return reply

    def reposted(self, viewer: int) -> Reply:
        """The board as a new message when nothing has happened. Its old one loses its buttons."""
        reply, old = self.posted(viewer), self.saved.boards[viewer]
        if old.channel_id and old.message_id and not reply.private:
            reply.edits.append(Edit(old.channel_id, old.message_id, self.superseded([])))
        return reply

    async def play(self, player: int, key: str, *, on_board: bool = False) -> Reply:
        """Make a legal move. `on_board` says that it was pressed on the player's own board."""
        await self.presenter.before_move(self, key)
        events = self.game.apply(self.state, player, key, self.context.dice, self.context.user.fields)
        seat = self.saved.seats[player]
        seat.turn, seat.last_moved = seat.turn + 1, self.context.now
        return await self.publish(events, self.board_of(player), on_board=on_board)

    def reading_of_form(self, player: int, key: str) -> Callable[[Ear], Any] | None:
        """How the listener must read a move's form, which has just been filled in, if at all."""
        return None

    async def improviser_of_form(self) -> Improviser | None:
        """How the host's model may read it instead."""
        return None

    async def publish(self, events: list[Event], viewer: int, *, on_board: bool = False) -> Reply:
        """Save what happened, and return the viewer's board with edits for the others that it touches."""
        await self.presenter.after_move(self, events)
        touched = self._spread_news(events, viewer)
        await self.save()
        await self._log(events, viewer)
        return self._messages(events, viewer, touched, on_board)

    @property
    def has_new_prompt(self) -> bool:
        return self.game.decision(self.state) != self._opened_at

    def _spread_news(self, events: list[Event], viewer: int) -> list[int]:
        """Put the events on the boards that they concern, and renew deadlines. Returns those boards."""
        moved_on, touched = viewer != SHARED or self.has_new_prompt, []
        for other, board in self.saved.boards.items():
            seen = [event for event in events if other in (SHARED, *event.players)]
            if other == viewer or seen:
                board.recent = self.news(board, seen, moved_on)
                touched.append(other)
        for player, seat in self.saved.seats.items():
            is_still_away = player == self.absent and player in self.defaults()
            if moved_on and self.board_of(player) in touched and not is_still_away:
                seat.deadline = self.context.deadline
        return touched

    async def _log(self, events: list[Event], mover: int) -> None:
        if events:
            self.entry = await self._record(self.context, events, Audience.PUBLIC)

    async def _record(self, context: Context, events: list[Event], audience: Audience) -> Entry:
        """No move can be undone, or it would be a second roll of the dice."""
        data = Moved(events=events).model_dump_json()
        return await context.record(
            MOVE, events[0].text, undoer=Undoer.NOBODY, audience=audience, subject=self.saved.id, data=data
        )

    def _messages(self, events: list[Event], viewer: int, touched: list[int], on_board: bool) -> Reply:
        saved, moved_on = self.saved, viewer != SHARED or self.has_new_prompt
        is_posted = saved.boards[viewer].message_id is not None
        stays = not self.prompts_in_place and not moved_on and self.is_an_aside(events) and is_posted
        if on_board and (viewer != SHARED or not moved_on):
            reply = self.message(viewer).replacing()
        elif stays:  # The prompt stands, so it needs no new message.
            reply = self.aside(events)
        else:
            reply = self._as_new_message(viewer)
            reply = self.superseded(events).replacing().then(reply) if on_board else reply
        for other in touched:
            board = saved.boards[other]
            if board.channel_id and board.message_id and not (on_board and other == viewer):
                update = self.superseded(events) if other == viewer and not stays else self.posted(other)
                reply.edits.append(Edit(board.channel_id, board.message_id, update))
        return reply

    def _as_new_message(self, viewer: int) -> Reply:
        """An edit notifies nobody and would wipe out the story, so a new prompt is a new message."""
        reply = self.posted(viewer)
        reply.pings = [
            player for player in self.defaults() if viewer == SHARED and player != self.context.user.id
        ]
        return self.with_call_at_the_end(reply) if self.pings_at_the_end else reply

    def with_call_at_the_end(self, board: Reply) -> Reply:
        """Whoever was waiting for their turn should hear that it won't come."""
        others = [player for player in self._playing_at_first if player != self.context.user.id]
        if self.saved.over and others:
            board.text = f"{' '.join(map(mention, others))}, {self.presenter.title} is over."
            board.pings = others
        return board


async def running_match(context: Context, game: Game[S]) -> Match[S] | None:
    """The one under way, for a game that a campaign plays one of at a time."""
    running = [saved for saved in await stored.games_of(context.records, game.name) if not saved.over]
    return await Match.load(context, running[0].id) if running else None


async def last_finished(context: Context, game: str) -> Match[Any] | None:
    """The caller's last, or else anyone's. One that was called off before it began doesn't count."""
    over = [saved for saved in await stored.games_of(context.records, game) if saved.over]
    for saved in sorted(over, key=lambda saved: context.user.id not in saved.seats):
        match = await Match.open(context, saved.id)
        if match.presenter.has_result(match.state):
            return match
    return None


@BOARD.drawn_by
async def _draw_board(context: Context, game_id: int, viewer: int) -> Reply | None:
    if await context.records.get(SavedGame, game_id) is None:
        return None
    return (await Match.load(context, game_id)).posted(viewer)


async def _remember_board(
    game_id: int, viewer: int, records: Records, channel_id: int, message_id: int
) -> None:
    saved = await records.get(SavedGame, game_id)
    if saved and (board := saved.boards.get(viewer)):
        board.channel_id, board.message_id = channel_id, message_id
        await records.put(saved)


def rows_of(moves: list[Move], *decision: int | str, action: Action = PLAY) -> list[Row]:
    """Moves as rows of buttons, then menus. `decision` goes into each control's id."""
    rows: list[Row] = []
    for _, group in groupby(
        sorted((m for m in moves if not m.menu), key=lambda m: m.row), key=lambda m: m.row
    ):
        rows += in_rows(
            [
                action.button(
                    m.label, *decision, m.key, style=PRIMARY if m.suggested else SECONDARY, emoji=m.icon
                )
                for m in group
            ]
        )
    for index, menu in enumerate(dict.fromkeys(move.menu for move in moves if move.menu)):
        options = [Option(move.label, move.key, move.detail) for move in moves if move.menu == menu]
        rows.append(action.menu(menu, options, *decision, f"menu{index}"))
    return rows


def shrunk_to_a_line(events: list[Event]) -> Reply:
    """For an old board that says nothing that is still true: the first things that everyone saw."""
    witnessed = [escape(event.text) for event in events if not event.players]
    return Reply(f"-# {fitted(witnessed[:2], 500, ' ') or 'Play goes on below.'}")


def events_of(data: str) -> list[Event]:
    return Moved.model_validate_json(data).events
