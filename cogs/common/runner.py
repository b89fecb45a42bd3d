"""Running any turn-based game: its moves as buttons and menus, its state in the store."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any, ClassVar, Generic

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, SECONDARY, Action, Field, Option, Row, Stale, in_rows
from cogs.common.reply import Card, Edit, Reply
from db import games as stored
from db.games import MAX_RUNNING, MOVE, Board, SavedGame, Seat
from db.log import Undoer
from db.records import Records
from games.errors import Refusal
from games.turns import Event, Game, Move, S

PLAY = Action("game.move")

EVENTS_SHOWN = 14


class Presenter(ABC, Generic[S]):
    """How one game looks on Discord. Making one registers the game."""

    registry: ClassVar[dict[str, "Presenter[Any]"]] = {}

    def __init__(self, game: Game[S]) -> None:
        self.game = game
        self.registry[game.name] = self

    @abstractmethod
    def card(self, state: S, player: int, recent: list[Event]) -> Card: ...

    async def leaves(self, match: "Match[S]", player: int) -> list[Event]:
        """Called once when a player's part in the game ends."""
        return []


@dataclass
class Match(Generic[S]):
    """One game, open inside a transaction."""

    context: Context
    presenter: Presenter[S]
    saved: SavedGame
    state: S

    @classmethod
    async def begin(
        cls, context: Context, presenter: Presenter[S], state: S, *, open: bool = True
    ) -> "Match[S]":
        name = presenter.game.name
        if sum(not saved.over for saved in await stored.games_of(context.records, name)) >= MAX_RUNNING:
            raise Refusal(
                f"This campaign has its limit of {MAX_RUNNING} such games running. Join one, or finish one."
            )
        await stored.forget_old_games(context.records, name)
        return cls(context, presenter, await context.records.add(SavedGame(game=name, open=open)), state)

    @classmethod
    async def open(cls, context: Context, id: int) -> "Match[Any]":
        saved = await context.records.get(SavedGame, id)
        if saved is None or saved.game not in Presenter.registry:
            raise Stale("That game is long over.")
        presenter = Presenter.registry[saved.game]
        return cls(context, presenter, saved, await stored.load_state(context.records, saved, presenter.game))

    @property
    def game(self) -> Game[S]:
        return self.presenter.game

    def seat_caller(self) -> None:
        user = self.context.user
        earlier = self.saved.seats.get(user.id)
        self.saved.seats[user.id] = Seat(
            name=user.name, turn=earlier.turn + 1 if earlier else 0, waiting_since=self.context.now
        )
        self.saved.boards[user.id] = Board()

    async def save(self) -> None:
        self.saved.playing = self.game.playing(self.state)
        self.saved.over = not self.saved.playing
        await stored.save_game(self.context.records, self.saved, self.state)

    def message(self, player: int) -> Reply:
        card = self.presenter.card(self.state, player, self.saved.boards[player].recent)
        moves = [move for move in self.game.moves(self.state, player) if not move.by_command]
        return Reply(card=card, rows=_rows(moves, self.saved.id, player, self.saved.seats[player].turn))

    def posted(self, player: int) -> Reply:
        """The board as a new message, which takes over from the old one."""
        reply = self.message(player)
        reply.remember = partial(_remember_board, self.saved.id, player)
        return reply

    async def play(self, player: int, key: str) -> Reply:
        """Make a legal move, and return the player's board with edits for the others that it touches."""
        context, saved = self.context, self.saved
        events = self.game.apply(self.state, player, key, context.dice, context.user.fields)
        for leaver in [id for id in saved.playing if id not in self.game.playing(self.state)]:
            events += await self.presenter.leaves(self, leaver)
        saved.seats[player].turn += 1
        saved.seats[player].waiting_since = context.now
        touched = []
        for viewer, board in saved.boards.items():
            seen = [event for event in events if viewer in event.players or not event.players]
            if seen or viewer == player:
                board.recent = seen[-EVENTS_SHOWN:]
                touched.append(viewer)
        await self.save()
        if events:
            # No move can be undone, or it would be a second roll of the dice.
            data = json.dumps({"events": [event.model_dump() for event in events]})
            await context.record(MOVE, events[0].text, undoer=Undoer.NOBODY, subject=saved.id, data=data)
        reply = self.message(player)
        for viewer in touched:
            board = saved.boards[viewer]
            if board.channel_id and board.message_id and board.message_id != context.user.message_id:
                reply.edits.append(Edit(board.channel_id, board.message_id, self.message(viewer)))
        return reply


async def _remember_board(
    game_id: int, viewer: int, records: Records, channel_id: int, message_id: int
) -> None:
    saved = await records.get(SavedGame, game_id)
    if saved and (board := saved.boards.get(viewer)):
        board.channel_id, board.message_id = channel_id, message_id
        await records.put(saved)


def _rows(moves: list[Move], *decision: int) -> list[Row]:
    rows: list[Row] = []
    for _, group in groupby(
        sorted((m for m in moves if not m.menu), key=lambda m: m.row), key=lambda m: m.row
    ):
        rows += in_rows(
            [
                PLAY.button(
                    m.label, *decision, m.key, style=PRIMARY if m.suggested else SECONDARY, emoji=m.icon
                )
                for m in group
            ]
        )
    for index, menu in enumerate(dict.fromkeys(move.menu for move in moves if move.menu)):
        options = [Option(move.label, move.key, move.detail) for move in moves if move.menu == menu]
        rows.append(PLAY.menu(menu, options, *decision, f"menu{index}"))
    return rows


def events_of(data: str) -> list[Event]:
    return [Event.model_validate(event) for event in json.loads(data)["events"]]


@PLAY.handler
async def play(context: Context, game_id: int, player: int, turn: int, key: str) -> Reply:
    match, user = await Match.open(context, game_id), context.user
    seat = match.saved.seats.get(player)
    if seat is None:
        raise Stale
    if player != user.id:
        raise Refusal(f"Those are {seat.name}'s buttons. ⟦/{match.game.name} status⟧ brings up your own.")
    key = user.chosen or key
    move = next((move for move in match.game.moves(match.state, player) if move.key == key), None)
    if move is None or turn != seat.turn:
        note = Reply("The game has moved on, so that press did nothing. This is how it stands.", private=True)
        return match.message(player).replacing().then(note)
    if move.questions and not user.fields:
        fields = [
            Field(
                q.name,
                q.prompt,
                q.value,
                required=True,
                limit=q.limit,
                options=[Option(o, o) for o in q.options],
            )
            for q in move.questions
        ]
        return Reply(form=PLAY.form(move.label, fields, game_id, player, turn, key))
    if not user.message_is_private:
        board = match.saved.boards[player]
        board.channel_id, board.message_id = user.channel_id, user.message_id
    return (await match.play(player, key)).replacing()
