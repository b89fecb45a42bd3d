"""An export can be edited, so an import gets the checks that typed input does."""

import gzip
import json
import random
import re
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from cogs.common.runner import Match
from cogs.games import CATALOGUE
from db.games import SHARED, Board, SavedGame, Seat
from games.dice.source import Dice
from games.errors import Refusal
from games.playout import play_out
from tests.support.games import erratically
from tests.support.stored import inspect
from tests.support.tiers import by_tier

FIXTURES = Path(__file__).parents[2] / "fixtures"
LINK = "[x](https://example.com)"
LIVE_LINK = re.compile(r"(?<!\\)\[x\]\(https://")


def fixture(name="campaign-v1.json"):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


def edited(content, path, value):
    copy = json.loads(json.dumps(content))
    reduce(getitem, path[:-1], copy)[path[-1]] = value
    return copy


def first_roll(content, with_judgement):
    rolls = [at for at, entry in enumerate(content["log"]) if entry["kind"] == "roll"]
    return next(at for at in rolls if bool(content["log"][at]["data"]["judgement"]) == with_judgement)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("campaign rules default_tn", 10**9),
        ("campaign rules hero_points", -1),
        ("campaign rules weapon_damage", 10),
        ("campaign rules stats", ["Brawn"]),
        ("campaign gm_users", [-1]),
        ("campaign gm_users", [1e17]),
        ("records sheet 0 hero_points", 10**9),
        ("records sheet 0 name", "Gidget" + " " * 100),
        ("records sheet 0 portrait", "javascript:alert(1)"),
        ("records sheet 0 last_hit", {"number": 1, "damage": 1, "taken": 50}),
        ("records clock 0 size", 10**8),
        ("records clock 0 filled", -1),
        ("records call 0 tn", 10**9),
        ("records call 0 privacy", "public"),
        ("records conflict 0 foes 0 ranks", 10**8),
        ("records conflict 0 foes_acted", [99]),
        ("records table 0 rows 0 high", 10**9),
        ("records table 0 rows 0 text", "[99999d6]"),
        ("last_ids sheet", 2**40 - 1),
        ("records pack 0 plot title", ""),
        ("records game 0 game", "chess"),
        ("records game 0 playing", [5]),
        ("log 0 faces", {"6": [7]}),
        ("log 0 summary", "x" * 30_000),
        ("log 0 data", {"entry": "x"}),
        ("last_ids sheet", 0),
    ],
)
def test_a_value_that_play_could_not_make_is_refused(path, value):
    steps = [int(step) if step.isdecimal() else step for step in path.split()]
    with pytest.raises(Refusal):
        inspect(edited(fixture(), steps, value))


@pytest.mark.parametrize(
    "forgery",
    [
        {"judgement": None, "totals": [4], "workings": [LINK]},
        {"judgement": None, "totals": [4], "workings": ["<@1>"]},
        {"judgement": None, "totals": [4, 4], "workings": ["1d6 (4)"]},
        {"judgement": {"check": {"parts": [{"value": 1}], "tn": 7}, "base": [9]}},
        {"judgement": {"check": {"parts": [{"value": 1}], "tn": 7}, "base": [1], "extra": [6]}},
    ],
)
def test_a_forged_roll_is_refused(forgery):
    content = fixture()
    content["log"][first_roll(content, with_judgement=True)]["data"] |= forgery
    with pytest.raises(Refusal, match="isn't a roll that could have been made"):
        inspect(content)


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("{}," * 300_000 + "{}", "id: Field required"),
        ("[" + "[]," * 3_000_000 + "[]]", "limit of 4 MB"),
        ('"' + "a" * 9_000_000 + '"', "limit of 4 MB"),
        ("[" * 100_000, "damaged"),
    ],
    ids=["empty entries", "empty lists", "one text", "depth"],
)
def test_a_small_archive_of_much_is_refused_at_its_start(log, cause):
    text = json.dumps(fixture() | {"log": "LOG"}).replace('"LOG"', f"[{log}]")
    with pytest.raises(Refusal, match=cause):
        inspect(gzip.compress(text.encode(), 1))


def test_a_file_that_was_sorted_or_saved_by_windows_is_the_same_campaign():
    content = fixture()
    sorted_text = json.dumps(content, sort_keys=True, indent=4)
    expected = inspect(sorted_text.encode())
    assert expected.campaign == inspect(content).campaign
    for data in (
        sorted_text.encode("utf-16"),
        gzip.compress(sorted_text.replace("\n", "\r\n").encode("utf-8-sig")),
    ):
        assert inspect(data) == expected


def exports_during_play(name, players, seed, every):
    """A campaign with one game in it, as it stands every so many moves."""
    game, dice = CATALOGUE.presenters[name].game, Dice(seed=seed)
    state = game.sample(players, dice)
    for number, step in enumerate(play_out(game, state, erratically, dice, 20_000)):
        if number % every == 0:
            viewers = list(range(1, players + 1)) if game.decision(state) is None or game.has_secrets else []
            viewers += [] if game.decision(state) is None else [SHARED]
            saved = SavedGame(id=1, game=name, playing=game.playing(state), over=game.is_over(state))
            saved.seats = {player: Seat(name="A") for player in range(1, players + 1)}
            saved.boards = {viewer: Board(recent=step.events[-30:]) for viewer in viewers}
            records = {
                "game": [saved.model_dump(mode="json")],
                "game state": [{"id": 1, "state": state.model_dump(mode="json")}],
            }
            yield fixture() | {"records": records, "last_ids": {"game": 1}, "log": []}


@pytest.mark.parametrize("name", sorted(CATALOGUE.presenters))
def test_whatever_play_makes_can_be_imported(name):
    for players in (1, 2):
        accepted = [inspect(content) for content in exports_during_play(name, players, players, every=9)]
        assert len(accepted) > 2


def leaves_of(value, path=()):
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves_of(value[key], (*path, key))
    elif type(value) in (int, str) and not {"plot", "stages"} & set(path):  # A pack's checks cover those.
        yield path, value


def markdown_of(reply):
    card = reply.card
    return "\n".join([reply.text, card.title, card.text, *(name + text for name, text, _ in card.sections)])


def edits_of(content):
    """One for each kind of value in a game's state."""
    leaves = leaves_of(content["records"]["game state"][0]["state"], ("records", "game state", 0, "state"))
    shapes = {re.sub(r"\w*\d+", "", str(path)): (path, value) for path, value in leaves}
    for path, value in shapes.values():
        for new in (LINK,) if isinstance(value, str) else (10**9, 99_999, -99_999):
            yield path, new


def check_edit(content, path, value):
    """True if it was refused. If not, the game must show no live link, and play on."""
    content = edited(content, path, value)
    try:
        inspect(content)
    except Refusal:
        return True
    assert value != 10**9, path
    saved = SavedGame.model_validate(content["records"]["game"][0])
    presenter = CATALOGUE.presenters[saved.game]
    game, dice = presenter.game, Dice(seed=1)
    state = game.state_type.model_validate(content["records"]["game state"][0]["state"])
    for _ in range(4):
        match = (presenter.match_type or Match)(None, presenter, saved, state)
        assert not any(LIVE_LINK.search(markdown_of(match.message(viewer))) for viewer in saved.boards), path
        for player in game.waiting_for(state)[:1]:
            with suppress(Refusal):
                events = game.apply(state, player, game.sensible_move(state, player), dice, {})
                for board in saved.boards.values():
                    board.recent = events[-30:]
    return False


@pytest.mark.parametrize("name", sorted(CATALOGUE.presenters))
@by_tier("tries", quick=40, slow=200)
def test_an_edited_game_is_refused_or_harmless(name, tries):
    chooser = random.Random(name)
    edits = [
        (content, *edit)
        for content in exports_during_play(name, 2, 1, every=20)
        for edit in edits_of(content)
    ]
    refused = [check_edit(*edit) for edit in chooser.sample(edits, tries)]
    assert 0 < sum(refused) < len(refused)


@pytest.mark.parametrize(
    "lines",
    [
        ["@gm /race start", "@gm click Start the race"],
        ["/hex start", "@player2 /hex join", "@player2 click Launch"],
        ["/strider battle opponent:@player2", "@player2 click Fight as Royals"],
        ["/adventure start", "@player2 click Join", "click Begin"],
        ["/season start", "@player2 click Join"],
        ["@gm /season start run_by_gm:true", "click Join", "click A debt", "@gm click Begin"],
    ],
)
async def test_an_export_is_sound_at_each_step_of_gathering_players(play, lines):
    for line in lines:
        await play(line)
        exported = (await play("@gm /campaign export")).files["main-campaign.json"]
        assert json.loads(exported)["records"]["game"] and inspect(exported).records
