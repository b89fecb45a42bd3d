"""Seeded fuzzing of our parsers. Any input is read or refused, at a cost in line with an honest one's."""

import random
import time
import tracemalloc
from contextlib import suppress
from importlib import resources
from pathlib import Path

import pytest

from games.adventure.pack.packs import read_pack
from games.errors import Refusal
from games.operation_future.combat.foes import read_foes
from games.operation_future.roll_syntax.request import read_roll
from games.operation_future.roll_syntax.vocabulary import Cast
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.edits import apply_edits
from games.operation_future.sheets.json_file import read_sheet
from games.operation_future.sheets.sheet import Sheet
from games.random_tables.table import check_calls
from games.starguard.order import OrderReader
from games.starguard.practice import practice_set
from games.starguard.reading import read_rulebook
from games.text import MAX_TYPED
from tests.support.tables import read_tables
from tests.support.tiers import by_tier

pytestmark = pytest.mark.no_cover
ROOT = Path(__file__).parents[2]
KB = 1024
RULES = HouseRules()
CAST = Cast(RULES, Sheet(name="Gidget", stats={"Intellect": 3}, skills={"Sensors": 2}))
# Each parser, its size limit, and sound inputs to damage.
PARSERS = {
    "sheet": (
        lambda text: read_sheet(text, RULES),
        256 * KB,
        [
            "Name: Gidget\nGear: Rope, Flare (one use)\nSkills: Sensors 2\nAbilities:\n- ESP\nNotes: Hi",
            (ROOT / "tests/fixtures/sheet-v1.json").read_text(encoding="utf-8"),
        ],
    ),
    "table": (
        lambda text: check_calls(read_tables(text, "Loot", is_csv="," in text[:12])),
        128 * KB,
        ["1-3 Gold [2d6]\n4 [Gems]\n# Gems\n3x Ruby\nJade", "d6,result,note\n1-5,Gold,a\n6,Jam,b"],
    ),
    "pack": (read_pack, 512 * KB, [(ROOT / "docs/example-pack.toml").read_text(encoding="utf-8")]),
    "matrices": (
        lambda text: read_rulebook(text.encode()),
        256 * KB,
        [resources.files("games.starguard").joinpath("data/practice.csv").read_text(encoding="utf-8")],
    ),
    "roll": (
        lambda text: read_roll(text, CAST, {"scan": "intellect sensors"}),
        MAX_TYPED,
        ["intellect sensors tn:7 assist:GUS # x", "3x (4d6kh3!+2) [heat] kick", "scann blind"],
    ),
    "edits": (lambda text: apply_edits(Sheet(name="A"), text, RULES), MAX_TYPED, ["intellect 3, sensors +2"]),
    "foes": (read_foes, MAX_TYPED, ["3 raiders, Zarn tn:10 ranks:4"]),
    "fire": (
        lambda text: OrderReader(practice_set(), []).read(text),
        MAX_TYPED,
        ["6 laser rifles at 10 man armor:C covering"],
    ),
}
PIECES = [
    *",;|\t\n ([{)]}\"'*#.:=-_\\`1a",
    *(
        "\u0301\u0316",
        "\u0f73",
        "ﷺ",
        "a.",
        ' . "a"',
        "()",
        "(a,",
        "[a]",
        "[1d6]",
        "1,",
        "a 1 ",
        "\x1b[",
        "1 a\n",
    ),
    *('"a":0,', "[],", ",1", "1d6+", "tn:", "secret ", "a=1\n", "[[acts]]\n", "```\n", " \t", ",\n"),
]
# In CPU time, as a multiple of an honest table file's. Linear costs lie under 20, and squares in thousands.
MOST_COST = 40
MOST_MEMORY = 100 * 2**20


def cost_of(parse, text):
    started = time.thread_time()
    with suppress(Refusal):
        parse(text)
    return time.thread_time() - started


@pytest.fixture(scope="module")
def honest_cost():
    rows = "".join(
        f"{n} A crate of spare parts, a little dented, holding [1d6] of the good kind\n"
        for n in range(1, 801)
    )
    return min(cost_of(PARSERS["table"][0], f"{rows}# More\n{rows}") for _ in range(3))


def stuffed(chooser, sample, size):
    """The sample with one or two places filled out by repeats."""
    places = chooser.choice((1, 1, 2))
    for _ in range(places):
        unit = "".join(chooser.choices(PIECES, k=chooser.choice((1, 1, 2, 3))))
        at = chooser.randrange(min(len(sample), 600) + 1)
        sample = sample[:at] + unit * (size // places // len(unit.encode())) + sample[at:]
    return sample


@pytest.mark.parametrize("name", PARSERS)
@by_tier("rounds", quick=6, slow=40)
def test_no_input_costs_much_more_than_an_honest_one(name, honest_cost, rounds):
    parse, size, samples = PARSERS[name]
    chooser = random.Random(name)
    for _ in range(rounds):
        text = stuffed(chooser, chooser.choice(samples), size)
        assert cost_of(parse, text) < MOST_COST * honest_cost, repr(text[:700])


@pytest.mark.parametrize("name", PARSERS)
@by_tier("rounds", quick=80, slow=600)
def test_small_damage_is_read_or_refused(name, rounds):
    parse, _, samples = PARSERS[name]
    chooser, refused = random.Random(name), 0
    for _ in range(rounds):
        text = chooser.choice(samples)
        for _ in range(chooser.randint(1, 3)):
            at = chooser.randrange(len(text) + 1)
            text = text[:at] + chooser.choice(PIECES) + text[at + chooser.choice((0, 0, 1, 5)) :]
        try:
            parse(text)
        except Refusal:
            refused += 1
    assert 0 < refused < rounds


@pytest.mark.parametrize(
    ("name", "start", "unit", "times", "cause"),
    [
        ("sheet", "Gear:", ",", 260_000, "limit of 20,000 characters"),
        (
            "sheet",
            '{"format": "space-opera-sheet", "version": 1, "sheet": {"name": "a',
            "\u0301\u0316",
            32_000,
            "JSON",
        ),
        ("sheet", "Name: a", "\u0301\u0316", 9_000, "too long"),
        ("table", "", "(", 130_000, "limit of 2,000"),
        ("table", "roll", ",a", 60_000, "columns"),
        ("pack", "a", ".a", 30_000, "limit of 30 parts"),
        ("matrices", "weapon,dice,row", ",1", 60_000, "limit of 40 headings"),
    ],
)
def test_known_worst_cases_are_refused_with_their_cause(name, start, unit, times, cause, honest_cost):
    parse, text = PARSERS[name][0], start + unit * times
    assert cost_of(parse, text) < MOST_COST * honest_cost
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=cause):
            parse(text)
        assert tracemalloc.get_traced_memory()[1] < MOST_MEMORY
    finally:
        tracemalloc.stop()
