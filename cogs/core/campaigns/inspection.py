"""A campaign's file, checked by the games that will have to play it. This runs in a worker."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple, cast

from cogs.common.catalogue import Catalogue
from cogs.common.context import Context
from cogs.common.runner import Match, Presenter
from db.campaigns import Campaign
from db.games import SHARED, SavedGame, SavedSetting, SavedState, fixed_parts_of
from db.transfer.campaign_import import Parcel, parcels_of
from db.transfer.campaign_reading import CampaignFile, damaged, read_file
from games.dice.source import Dice
from games.errors import Refusal
from games.references import as_plain
from games.text import MAX_COUNT
from games.turns import BrokenGame, require

# No game's state has a longer list or text than these.
MAX_ITEMS, MAX_TEXT = 2_000, 2_000
LEAST_USER_ID = 10**15


class Inspected(NamedTuple):
    campaign: Campaign
    version: int
    records: list[Parcel]
    log: list[Parcel]


def inspect_file(data: bytes, catalogue: Catalogue) -> Inspected:
    file = read_file(data, catalogue.kinds, catalogue.teller.words_of)
    if not catalogue.heroes.are_sound_rules(file.campaign.rules):
        raise damaged("its house rules are out of range")
    _check_games(file, catalogue)
    return Inspected(file.campaign, file.version, parcels_of(file.record_rows()), file.log)


def _check_games(file: CampaignFile, catalogue: Catalogue) -> None:
    states = {stored["id"]: stored for stored in file.records.get(SavedState.KIND, ())}
    games = [SavedGame.model_validate(game) for game in file.records.get(SavedGame.KIND, ())]
    settings = {stored["id"]: stored for stored in file.records.get(SavedSetting.KIND, ())}
    if set(states) != {saved.id for saved in games} or not settings.keys() <= states.keys():
        raise damaged("a game and its state don't match")
    for saved in games:
        try:
            presenter, stored = catalogue.presenters[saved.game], states[saved.id]
            setting = settings.get(saved.id)
            state = presenter.game.state_type.model_validate(
                (setting["parts"] if setting else {}) | stored["state"]
            )
            stored["state"] = state.model_dump(mode="json")
            _check_sizes(as_plain(stored["state"]))
            if setting:
                setting["parts"] = {name: stored["state"].pop(name) for name in sorted(fixed_parts_of(state))}
            presenter.game.check_saved(state)
            _try_out(presenter, saved, state)
        except BrokenGame as error:
            raise damaged(f"game {saved.id} breaks the rule that {error}") from None
        except MemoryError:
            raise
        except Exception:  # Whatever went wrong here would have gone wrong at the table.
            raise damaged(f"game {saved.id} can't be played") from None


def _values_in(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    yield key, value
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield "", inner_key
            yield from _values_in(inner, inner_key)
    elif isinstance(value, list):
        for inner in value:
            yield from _values_in(inner, key)


def _check_sizes(state: dict[str, Any]) -> None:
    values = list(_values_in(state))
    players = {
        value
        for key, value in values
        if key == "player" and isinstance(value, int) and value >= LEAST_USER_ID
    }
    for _, value in values:
        if isinstance(value, int):
            require(abs(value) <= MAX_COUNT or value in players, "numbers are in range")
        elif isinstance(value, str):
            require(len(value) <= MAX_TEXT, "texts are short")
        elif isinstance(value, list | dict):
            require(len(value) <= MAX_ITEMS, "lists are short")


def _copy_of(state: Any) -> Any:
    """It shares the parts that never change, which are most of it."""
    fixed = [getattr(state, name) for name in fixed_parts_of(state)]
    return deepcopy(state, {id(part): part for part in fixed})


def _try_out(presenter: Presenter[Any], saved: SavedGame, state: Any) -> None:
    """Show each board, and make each move on offer in a copy. Neither needs the campaign."""
    game = presenter.game
    require(
        (saved.playing, saved.over) == (game.playing(state), game.is_over(state)), "its players are listed"
    )
    match = (presenter.match_type or Match)(cast(Context, None), presenter, saved, state)
    for viewer in saved.boards:
        match.message(viewer)
    for player in saved.playing:
        require(player in saved.seats and saved.boards.keys() & {player, SHARED}, "each player has a seat")
        for move in game.moves(state, player):
            if not move.questions and not move.by_command:
                with suppress(Refusal):
                    game.apply(_copy_of(state), player, move.key, Dice(seed=1), {})
