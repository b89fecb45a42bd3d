"""Running a game with secrets: one public board, and a private panel for each player."""

from dataclasses import replace

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action
from cogs.common.markup import escape, mention, moment
from cogs.common.reply import Edit, Reply
from cogs.common.runner import EVENTS_SHOWN, STRANGER, Match, rows_of, shrunk_to_a_line
from db.games import SHARED, Board
from db.log import Audience
from games.errors import Refusal
from games.turns import Event, S

PANEL = Action("game.panel", writes=False)
NEWS_SHOWN = 8


class SecretMatch(Match[S]):
    def turn_of(self, viewer: int) -> int:
        return 0 if viewer == SHARED else self.saved.seats[viewer].turn

    def board_of(self, player: int) -> int:
        return player

    def superseded(self, events: list[Event]) -> Reply:
        return shrunk_to_a_line(events)

    def seat_caller(self) -> None:
        super().seat_caller()
        self.saved.boards.setdefault(self.context.user.id, Board())

    def message(self, viewer: int) -> Reply:
        if viewer != SHARED:
            return super().message(viewer).privately()
        reply = self.presenter.show(self.state, SHARED, self.saved.boards[SHARED].recent)
        if not self.saved.over:
            players = (STRANGER, *self.saved.playing)
            moves = {
                move.key: move
                for player in players
                for move in self.game.moves(self.state, player)
                if move.public
            }
            reply.rows = [
                *rows_of(list(moves.values()), self.saved.id, SHARED, 0),
                [PANEL.button("My panel", self.saved.id, style=PRIMARY)],
            ]
        for player, move in self.defaults().items():
            default = (
                f"\n-# Deadline: {moment(self.saved.seats[player].deadline)}. "
                f"After it, `/status` offers anyone: {escape(move.label)}."
            )
            reply.text = (
                f"{mention(player)}, it is your turn: "
                f"press **My panel**.{default * (len(self.saved.playing) > 1)}"
            )
        return reply

    def posted(self, viewer: int) -> Reply:
        # A private message can't be edited later, so there is nothing to remember.
        return super().posted(viewer) if viewer == SHARED else self.message(viewer)

    def _spread_news(self, events: list[Event], viewer: int) -> list[int]:
        for other, board in self.saved.boards.items():
            seen = [event for event in events if other in event.players or not event.players]
            # A panel keeps what its player hasn't seen yet.
            board.recent = _trimmed([*(board.recent if other != viewer else ()), *seen])
        is_witnessed = self.has_new_prompt or not events or any(not event.players for event in events)
        # A player who is seen to be at it gets their time afresh. The board shows it, so a secret move can't.
        for player in self.game.waiting_for(self.state):
            if self.has_new_prompt or (is_witnessed and player == self.context.user.id):
                self.saved.seats[player].deadline = self.context.deadline
        return [SHARED] if is_witnessed else []

    def _messages(self, events: list[Event], viewer: int, touched: list[int], on_board: bool) -> Reply:
        context, saved, is_new_turn = self.context, self.saved, self.has_new_prompt
        next_up = [player for player in self.defaults() if player != context.user.id]
        public, edits = saved.boards[SHARED], []
        needs_post = (
            not public.message_id or (is_new_turn and (next_up or saved.over)) or viewer != context.user.id
        )
        if public.channel_id and public.message_id:
            update = self.superseded(events) if needs_post else self.posted(SHARED)
            if context.user.in_private:  # Their panel says it all, so a board out of reach can stay as it is.
                update.remember = None
            edits = [Edit(public.channel_id, public.message_id, update)] if needs_post or touched else []
        replies = [self.message(viewer)] if viewer == context.user.id else []
        if replies and context.user.message_is_private:
            replies[0].replacing()
        if needs_post:
            post = self.posted(SHARED)
            post.pings = next_up
            replies.insert(len(replies) if public.message_id else 0, self.with_call_at_the_end(post))
        replies[0].followups, replies[-1].edits = replies[1:], edits
        return replies[0]

    async def _log(self, events: list[Event], mover: int) -> None:
        """The mover's entry goes first and takes the dice with it, so that /luck gives nothing away."""
        for reader in dict.fromkeys(
            [mover, *(player for event in events for player in event.players), SHARED]
        ):
            if reader == SHARED:
                context, audience = self.context, Audience.PUBLIC
                seen = [event for event in events if not event.players]
            else:
                context, audience = (
                    replace(self.context, user=replace(self.context.user, id=reader)),
                    Audience.PRIVATE,
                )
                seen = [event for event in events if reader in event.players]
            if seen:
                await self._record(context, seen, audience)
            context.dice.take_faces()


def _trimmed(events: list[Event]) -> list[Event]:
    """Others' doings give way first, so that they never push out what happened to the reader."""
    return [*(event for event in events[:-NEWS_SHOWN] if event.players), *events[-NEWS_SHOWN:]][
        -EVENTS_SHOWN:
    ]


@PANEL.handler
async def panel(context: Context, game_id: int) -> Reply:
    match = await Match.open(context, game_id)
    if not match.game.has_secrets or context.user.id not in match.saved.boards:
        raise Refusal("You have no seat in that game.")
    return match.message(context.user.id)
