"""Turn-based games in progress. Who sits at each is kept apart from its state, so a listing stays cheap."""

from functools import lru_cache
from typing import Any, Generic

from pydantic import BaseModel, Field, TypeAdapter

from db.records import Record, Records
from games.data import Model
from games.facts import Fact
from games.text import MAX_NAME, MAX_TYPED
from games.turns import Event, Game, S

# The kind of log entry for a move. Its subject is the game's id.
MOVE = "move"
# The board of a game that has one for all its players.
SHARED = 0
MAX_RUNNING = 50
FINISHED_KEPT = 20
MAX_SEATS = 500


def is_sound_news(events: list[Event]) -> bool:
    return len(events) <= 10_000 and all(
        len(event.kind + event.text) <= MAX_TYPED and len(event.players) <= MAX_SEATS for event in events
    )


def is_sound_time(timestamp: float) -> bool:
    return 0 <= timestamp < 2**35


class Board(Model):
    """One message that shows a game."""

    channel_id: int | None = None
    message_id: int | None = None
    recent: list[Event] = []


class Seat(Model):
    name: str
    # Counts this player's moves. A button carries it, so a second press is stale.
    turn: int = 0
    last_moved: float = 0
    deadline: float = 0

    @property
    def is_sound(self) -> bool:
        is_timed = is_sound_time(self.last_moved) and is_sound_time(self.deadline)
        return is_timed and len(self.name) <= MAX_NAME and 0 <= self.turn < 2**31


class SavedGame(Record):
    KIND = "game"
    # Room for eight games.
    MOST = 8 * (MAX_RUNNING + FINISHED_KEPT + 1)
    NAMES_PEOPLE = True

    game: str
    open: bool = True
    over: bool = False
    playing: list[int] = Field(default_factory=list)
    seats: dict[int, Seat] = Field(default_factory=dict)
    boards: dict[int, Board] = Field(default_factory=dict)

    @property
    def is_sound(self) -> bool:
        return (
            len(self.seats) <= MAX_SEATS
            and self.boards.keys() <= {SHARED, *self.seats}
            and all(0 < player < 2**63 and seat.is_sound for player, seat in self.seats.items())
            and all(is_sound_news(board.recent) for board in self.boards.values())
        )


class SavedState(Record):
    """Under its game's id. The game itself checks it."""

    KIND = "game state"
    MOST = SavedGame.MOST
    NAMES_PEOPLE = True
    IS_NUMBERED = False

    state: dict[str, Any]


class SavedSetting(Record):
    """The parts of a game's state that never change, such as its plot, so that no move writes them again.

    A state's model names them in FIXED_PARTS. A state that has them in it too is the one that counts.
    """

    KIND = "game setting"
    MOST = SavedGame.MOST
    IS_NUMBERED = False

    parts: dict[str, Any]


class _State(Record, Generic[S]):
    """A stored state, read as its game's own model."""

    KIND = SavedState.KIND

    state: S


class Moved(Fact):
    TAG = KIND = MOVE

    events: list[Event]

    @property
    def is_sound(self) -> bool:
        return is_sound_news(self.events)


def fixed_parts_of(state: BaseModel | type[BaseModel]) -> set[str]:
    return set(getattr(state, "FIXED_PARTS", ()))


@lru_cache(maxsize=16)
def _read_setting(state_type: type[BaseModel], body: str) -> dict[str, Any]:
    """A plot is slow to check and never changes, so the games that were played last share theirs."""
    parts = SavedSetting.model_validate_json(body).parts
    types: dict[str, Any] = {name: field.annotation for name, field in state_type.model_fields.items()}
    return {name: TypeAdapter(types[name]).validate_python(part) for name, part in parts.items()}


async def load_state(records: Records, saved: SavedGame, game: Game[S]) -> S:
    if fixed_parts_of(game.state_type) and (setting := await records.read(SavedSetting.KIND, saved.id)):
        changing = await records.get(SavedState, saved.id)
        assert changing
        return game.state_type.model_validate(_read_setting(game.state_type, setting) | changing.state)
    found = await records.get(_State[game.state_type], saved.id)  # type: ignore[name-defined]
    assert found
    state: S = found.state
    return state


async def save_game(records: Records, saved: SavedGame, state: BaseModel) -> None:
    await records.put(saved)
    await save_state(records, saved.id, state)


async def save_state(records: Records, id: int, state: BaseModel) -> None:
    fixed = fixed_parts_of(state)
    if not fixed:
        return await records.put(_State[Any](id=id, state=state))
    if await records.read(SavedSetting.KIND, id) is None:
        await records.put(SavedSetting(id=id, parts=state.model_dump(mode="json", include=fixed)))
    return await records.put(SavedState(id=id, state=state.model_dump(mode="json", exclude=fixed)))


async def games_of(records: Records, game: str) -> list[SavedGame]:
    """Newest first."""
    return [saved for saved in reversed(await records.all(SavedGame)) if saved.game == game]


async def forget_old_games(records: Records, game: str) -> None:
    for saved in [saved for saved in await games_of(records, game) if saved.over][FINISHED_KEPT:]:
        await records.delete(saved)
        for kind in (SavedState.KIND, SavedSetting.KIND):
            await records.replace(kind, saved.id, None, owner=0)
