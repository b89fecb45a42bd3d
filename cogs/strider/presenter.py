"""A battle on the shared runner: one message, edited until the other human must decide."""

from cogs.common.context import Context, Offer
from cogs.common.controls import GO, PRIMARY, SECONDARY, Action, Menu, with_button_if_room
from cogs.common.reply import Reply
from cogs.common.runner import EVENTS_SHOWN, PLAY, Match, Presenter, shrunk_to_a_line
from cogs.strider import board
from cogs.strider.records import SavedCrew
from db.games import Board, games_of
from games.panzer_strider import autopilot
from games.panzer_strider.game import CONCEDE, PANZER_STRIDER, SENSIBLE
from games.panzer_strider.moves import DECLINE
from games.panzer_strider.state import Battle
from games.turns import Event

STATUS = Action("strider.status", writes=False)
WHOLE_TABLE = Action("strider.table", writes=False)
NEWS_KEPT = 4


class BattleMatch(Match[Battle]):
    prompts_in_place = pings_at_the_end = True

    def message(self, viewer: int) -> Reply:
        reply = super().message(viewer)
        if self.state.is_picking_an_order:
            label = autopilot.advice(self.state)
            reply.rows = [
                row if isinstance(row, Menu) else [each._replace(style=SECONDARY) for each in row]
                for row in reply.rows
            ]
            decision = (self.saved.id, viewer, self.turn_of(viewer))
            reply.rows = [[PLAY.button(label, *decision, SENSIBLE, style=GO, emoji="💡")], *reply.rows]
        if self.state.phase not in ("challenge", "over"):
            reply.rows = with_button_if_room(
                reply.rows, WHOLE_TABLE.button("Whole table", self.saved.id, emoji="🗺️")
            )
        return reply

    def turn_of(self, viewer: int) -> int:
        return self.state.moves_made

    def news(self, board: Board, seen: list[Event], moved_on: bool) -> list[Event]:
        return [*board.recent, *seen][-max(NEWS_KEPT, len(seen)) :][-EVENTS_SHOWN:] if seen else board.recent

    def superseded(self, events: list[Event]) -> Reply:
        """Two players hand over dozens of times, so an old board shrinks to a line."""
        return shrunk_to_a_line(events)


class BattlePresenter(Presenter[Battle]):
    match_type = BattleMatch

    def show(self, state: Battle, viewer: int, recent: list[Event]) -> Reply:
        return Reply(card=board.card(state, recent))

    def has_result(self, state: Battle) -> bool:
        return state.ending != "declined"

    async def after_load(self, match: Match[Battle]) -> None:
        if match.state.phase == "challenge":
            saved = await match.context.records.all(SavedCrew, match.state.sides[1].player)
            match.state.on_offer = {str(each.id): crew for each in saved if (crew := each.crew).trait}

    async def before_move(self, match: Match[Battle], key: str) -> None:
        if match.state.phase == "challenge" and key not in (DECLINE, CONCEDE):
            await require_free(match.context)


PRESENTER = BattlePresenter(PANZER_STRIDER, "the battle")


def _is_only_invited(match: Match[Battle]) -> bool:
    return match.state.phase == "challenge" and match.state.sides[1].player == match.context.user.id


async def own_battles(context: Context) -> list[Match[Battle]]:
    """The one that the caller is fighting, and then any challenges to them."""
    games = await games_of(context.records, PANZER_STRIDER.name)
    found = [await Match.open(context, saved.id) for saved in games if context.user.id in saved.playing]
    return sorted(found, key=_is_only_invited)


async def require_free(context: Context) -> None:
    """A challenge binds only whoever made it, so that nobody can keep another from playing."""
    if not all(map(_is_only_invited, await own_battles(context))):
        message = "You already have a battle under way. Finish it, or ⟦/strider leave⟧."
        raise Offer(message, [STATUS.button("Show it", style=PRIMARY)])
