"""Tables as people really keep them."""

import json
from contextlib import suppress
from datetime import datetime
from itertools import pairwise

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from games.dice.source import Dice
from games.errors import Refusal
from games.random_tables.building import is_readable
from games.random_tables.reading import read_file
from games.random_tables.table import check_calls, roll_on
from games.text import fold
from tests.support.workbooks import ods, xlsx


def read(content, filename=""):
    reading = read_file(content if isinstance(content, bytes) else content.encode(), "Space", filename)
    for tables in (reading.tables, reading.others):
        check_calls(tables)
        assert all(map(is_readable, tables))
    return reading


def gist(tables):
    """“Space 1d6: 1-3 A, 4-6 B / Loot 1d2: …”"""

    def row(row):
        key = row.low if row.low == row.high else f"{row.low}-{row.high}"
        return f"{key} {row.text}" + f" <{row.notes}>" * bool(row.notes)

    return " / ".join(f"{each.name} {each.throw}: {', '.join(map(row, each.rows))}" for each in tables)


def piped(*rows):
    header, *body = (f"| {row} |" for row in rows)
    return "\n".join([header, "|:-:" * (rows[0].count("|") + 1) + "|", *body]) + "\n"


ABC = "Space 1d6: 1-2 Ash, 3 Bolt, 4-6 Cog"
NOTE = f"""---
tags:
  - tables
---
# Travel

Roll when the crew leave port. Prices are below.

```dataview
LIST FROM #ports
SORT name
```

## Weather (d4)
`dice: [[Travel#^weather]]`

{piped("dice: 1d4 | Sky", "1-3 | [[Ion|Storm]][^1]", "4 | `dice: 2d6` days of `dice: [[#^loot]]`")}^weather

## Prices
{piped("Item | Cost", "Rope | 5", "Jam | 2")}
## Loot
1. *Jam*
1. [Tea](https://tea.test)
   - green

^loot
"""


@pytest.mark.parametrize(
    "content",
    [
        piped(" | ", "**1-2** | Ash", "**3** | **Bolt**", "**4–6** | Cog"),
        piped("1-2 | Ash", "3 | Bolt", "4+ | Cog"),
        "Some prose.\n\n> [!note] Finds\n> "
        + piped("`dice: 1d6` | x", "1, 2 | Ash", "3. | Bolt", "4 or more | Cog").replace("\n", "\n> "),
        piped("d6 | Find | d6 | Find", "1-2 | Ash | 4-6 | Cog", "3 | Bolt | | "),
        piped("1-2 | 3 | 4-6", "Ash | Bolt | Cog"),
        piped("Finds | | ", "1-2 | 3 | 4-6", "Ash | Bolt | Cog"),
        piped("d6 | 1-2 | 3 | 4-6", "Result | Ash | Bolt | Cog"),
        piped(" | ", "1-2. Ash | 4-6. Cog", "3. Bolt | "),
        "## Finds\nRoll 1d6 when you search.\n\n- **1-2** Ash\n- **3:** Bolt\n- 4–6: Cog\n\nThen move on.",
        "Finds in the hold\nRoll once.\n\n≤2 Ash\n3 Bolt\n>3 Cog\n\nThen move on.",
        "Junk;\n;\nWurf;Ding\n1-2;Ash\n3;Bolt\n4-6;Cog",
    ],
)
def test_ways_to_write_one_table(content):
    assert gist(read(content).tables) == ABC


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("6- Miss\n7–9 Mixed\n10+ Hit", "Space 2d6: 2-6 Miss, 7-9 Mixed, 10-12 Hit"),
        ("01-95 Dust\n96-00 Gold", "Space 1d100: 1-95 Dust, 96-100 Gold"),
        ("00 Gold\n01-99 Dust", "Space 1d100-1: 0 Gold, 1-99 Dust"),
        ("d10\n1-9 Dust\n0 Gold", "Space 1d10: 1-9 Dust, 10 Gold"),
        ("11-36 Dust\n41-66 Gold", "Space d66: 11-36 Dust, 41-66 Gold"),
        ("3-10 Dust\n11-18 Gold", "Space 3d6: 3-10 Dust, 11-18 Gold"),
        ("1d4+1\n2-3 Dust\n4-5 Gold", "Space 1d4+1: 2-3 Dust, 4-5 Gold"),
        ("2d2\nAsh\nBolt\nCog", "Space 2d2: 2 Ash, 3 Bolt, 4 Cog"),
        ("d2 Finds\nAsh\nBolt", "Space 1d2: 1 Ash, 2 Bolt"),
        (
            "100 credits in a sock\n20 rations\nA knife",
            "Space 1d3: 1 100 credits in a sock, 2 20 rations, 3 A knife",
        ),
        ("1,000 credits\n2,500 credits", "Space 1d2: 1 1,000 credits, 2 2,500 credits"),
        ("1 a moon\n2 two suns", "Space 1d2: 1 a moon, 2 two suns"),
        ("*Ash* @here\n[[Bolt]]", "Space 1d2: 1 *Ash* @here, 2 Bolt"),
        ("Result,Notes\nAsh,Still warm\nBolt", "Space 1d2: 1 Ash <Still warm>, 2 Bolt"),
        ("Roll,Encounter,Notes\n1,Ash,Warm\n2,Bolt,", "Space 1d2: 1 Ash <Warm>, 2 Bolt"),
        (
            piped("d2 | Gun | Cost", "1 | Laser | 50", "2 | Maser | 90"),
            "Space 1d2: 1 Laser · Cost 50, 2 Maser · Cost 90",
        ),
        (
            piped("d2 | Name | d4 | Job", "1 | Al | 1-3 | Cook", "2 | Bo | 4 | Spy"),
            "Space: Name 1d2: 1 Al, 2 Bo / Space: Job 1d4: 1-3 Cook, 4 Spy",
        ),
        (piped("Name | Notes", "Al | Tall", "Bo | "), "Space 1d2: 1 Al <Tall>, 2 Bo"),
        (
            "d2,Name\n1,Al\n2,Bo\nJobs\nd2,Job\n1,Cook\n2,Spy",
            "Space 1d2: 1 Al, 2 Bo / Jobs 1d2: 1 Cook, 2 Spy",
        ),
        ("Ash\n# Loot\nJam\n# LOOT\nTea", "Space 1d1: 1 Ash / Loot 1d1: 1 Jam / LOOT 2 1d1: 1 Tea"),
        (NOTE, "Space: Weather 1d4: 1-3 Storm, 4 [2d6] days of [Loot] / Loot 1d2: 1 Jam, 2 Tea (green)"),
    ],
)
def test_what_is_understood(content, expected):
    assert gist(read(content).tables) == expected


def test_what_is_left_out_or_out_of_reach_is_said():
    assert "“Prices”" in read(NOTE).remarks[0]
    [wide] = (reading := read(piped("2D | Mood", "0-1 | Rage", "2-12 | Calm", "13+ | Joy"))).tables
    assert "modifier" in reading.remarks[0]
    assert [roll_on(wide, {}, Dice([6, 6]), by)[1] for by in (0, 9, -99)] == ["Calm", "Joy", "Rage"]


def test_a_d66_is_rolled_as_digits_from_a_list_or_a_square():
    names = [f"N{tens}{units}" for tens in "123456" for units in "123456"]
    square = piped(
        " |1|2|3|4|5|6", *(f"{row + 1}|{'|'.join(names[6 * row : 6 * row + 6])}" for row in range(6))
    )
    for content in ("\n".join(["d66", *names]), square):
        assert roll_on(*read(content).tables, {}, Dice([3, 1])) == (31, "N31")


@pytest.mark.parametrize(
    ("content", "filename", "first", "other"),
    [
        ("1 pirate\n2 raiders", "", "Space 1d2: 1 1 pirate, 2 2 raiders", "Space 1d2: 1 pirate, 2 raiders"),
        (
            piped("d2 | Hair | Face", "1 | Red | Long", "2 | Bald | Round"),
            "",
            "Space: Hair 1d2: 1 Red, 2 Bald / Space: Face 1d2: 1 Long, 2 Round",
            "Space 1d2: 1 Red · Long, 2 Bald · Round",
        ),
        (
            "Omens\nA bell rings twice",
            "a.csv",
            "Space 1d2: 1 Omens, 2 A bell rings twice",
            "Space 1d1: 1 A bell rings twice",
        ),
        ("Encounter\nPirates\nA moon, cracked", "A.CSV", "Space 1d2: 1 Pirates, 2 A moon, cracked", ""),
    ],
)
def test_a_file_that_can_be_read_two_ways_gives_both(content, filename, first, other):
    reading = read(content, filename)
    assert (gist(reading.tables), gist(reading.others), bool(reading.doubt)) == (first, other, bool(other))


def test_spreadsheets():
    rows = [
        ["Finds"],
        [],
        [None, "d6", "Result"],
        [None, "1-2", "Ash"],
        [None, 3, "Bolt"],
        [None, "4-6", "Cog"],
    ]
    assert gist(read(xlsx(One=rows)).tables) == gist(read(ods(rows)).tables) == ABC
    two = read(xlsx(Hold=[["Item"], ["[Loot]"]], Loot=[["Jam"], [7]]))
    assert gist(two.tables) == "Space: Hold 1d1: 1 [Loot] / Loot 1d2: 1 Jam, 2 7"
    with pytest.raises(Refusal, match=r"Sheet “One”. Row 2: .*date"):
        read(xlsx(One=[["Roll", "Result"], [datetime(2020, 1, 2), "Ash"], [3, "Bolt"]]))


def oracle(name, *texts):
    rows = [{"min": at, "max": at, "text": each} for at, each in enumerate(texts, 1)]
    return {
        "_id": f"oracles/{fold(name)}",
        "name": name,
        "dice": f"1d{len(texts)}",
        "rows": [*rows, {"min": None, "text": "-"}],
    }


def test_foundry_and_datasworn():
    results = [
        {"range": [1, 2], "text": "<p>Ash</p>"},
        {"range": [3, 3], "name": "", "description": "@UUID[Item.x]{Bolt}"},
        {"range": [4, 6], "name": "Cog"},
    ]
    foundry = {"name": "Finds", "formula": "1d6", "results": results}
    assert gist(read(json.dumps(foundry)).tables) == gist(read(yaml.dump(foundry)).tables) == ABC
    unranged = [
        {"range": [1, 1], "weight": 2, "text": "[[/r 1d4]] [odd] &amp; ends"},
        {"range": [1, 1], "text": "Cog"},
    ]
    assert gist(read(json.dumps({"results": unranged})).tables) == "Space 1d3: 1-2 [1d4] (odd) & ends, 3 Cog"
    filler = {"name": "Filler", "contents": {str(n): oracle(f"F{n}", "x") for n in range(50)}}
    wanted = {
        "name": "Space Oracles",
        "contents": {"a": oracle("Peril", "[F1](id:oracles/f1)", "[Flee](id:moves/flee)")},
    }
    assert (
        gist(read(json.dumps({"oracles": [filler, wanted]})).tables)
        == "Space: Peril 1d2: 1 [F1], 2 Flee / F1 1d1: 1 x"
    )
    with pytest.raises(Refusal, match=r"51 tables.*such as Filler or Other"):
        read(json.dumps([filler, oracle("Other", "x")]))


BOMB = "a: &a [x]\n" + "".join(f"{b}: &{b} [{', '.join([f'*{a}'] * 9)}]\n" for a, b in pairwise("abcdefghij"))


@pytest.mark.parametrize(
    ("content", "filename", "why"),
    [
        ('Roll,Result\n1,"Ash\n2,Bolt\n3,"Cog"', "a.csv", "Line 2 has a quote that is never closed"),
        ('Ash\n"Bolt\nCog', "a.csv", "Line 2 has a quote"),
        ("2d6\nAsh\nBolt", "", "Line 1: 2d6 takes 11 results, and there are 2"),
        ("1-2 Ash\nBolt\n4-6 Cog", "", "Line 2: the other lines start with their numbers"),
        ("11-35 Ash\n41-66 Cog", "", "no result for 36"),
        ('{"entries": ["Ash", "Bolt"]}', "", "JSON isn't a Foundry"),
        ('["Ash", "Bolt"]', "", "JSON isn't a Foundry"),
        ('{"results": [\n{"range": [1, 2],', "", "Line 2: this isn't valid JSON"),
        ('{"name": "A", "results": [{"range": ["x"], "text": "B"}]}', "", r"A, results\.0\.range\.0"),
        (json.dumps({"results": [{"range": [n, 3], "text": "B"} for n in (1, 2)]}), "", "overlap"),
        ("name: Finds\nentries:\n  - Ash\n  - Bolt", "", "YAML isn't a Foundry"),
        ("a: [", "a.yml", "YAML can't be read"),
        pytest.param(BOMB, "a.yaml", "more parts than the limit", id="aliases"),
        (b"PK\x03\x04 a letter", "a.docx", "can't open that file"),
        (b"{\\rtf1 Ash}", "a.rtf", "isn't plain text"),
        pytest.param("A" * 2_001, "", "limit of 2,000", id="long row"),
        pytest.param(("A" * 2_000 + "\n") * 200, "", "limit of 256,000", id="large table"),
        pytest.param("A" * 600_000, "", "limit of 512 KB", id="large file"),
    ],
)
def test_a_refusal_names_the_cause(content, filename, why):
    with pytest.raises(Refusal, match=why):
        read(content, filename)


@pytest.mark.parametrize(
    ("encoding", "results"),
    [
        ("cp1250", ["Statek widmo", "Złoża rudy", "Piraci żądają okupu"]),
        ("cp1250", ["Žluťoučký kůň", "Příliš drahá loď"]),
        ("mac_roman", ["Café crème", "Épave à la dérive"]),
        ("cp1252", ["It’s “fine”", "Café"]),
    ],
)
def test_other_encodings(encoding, results):
    assert [row.text for row in read("\r".join(results).encode(encoding)).tables[0].rows] == results


PIECES = [
    *"1234-+,\n\n\n |#>*",
    "|-|-|\n",
    "\n- ",
    "\n1. ",
    "d6",
    "d66",
    "00",
    "Ash",
    "notes",
    "weight",
    "[[",
    "]]",
    "^",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(["", "a.csv"]))
def test_any_page_gives_tables_that_roll_or_a_refusal(content, filename):
    with suppress(Refusal):
        assert all(roll_on(each, {}, Dice(seed=1))[1] for each in read(content, filename).tables)
