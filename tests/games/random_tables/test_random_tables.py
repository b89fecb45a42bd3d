import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.dice.source import Dice
from games.errors import Refusal
from games.oracle import generators
from games.random_tables.table import check_calls, roll_on
from tests.support.tables import read_tables

CSV = 'roll,result\n1-3,"Pirates, angry"\n4,Nothing\n5-6,Café\n'
RANGES = [(1, 3, "Pirates, angry"), (4, 4, "Nothing"), (5, 6, "Café")]


def rows(text, is_csv=False):
    tables = read_tables(text, "Space", is_csv)
    check_calls(tables)
    return [(row.low, row.high, row.text) for row in tables[0].rows]


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Pirates, angry\n4 Nothing\n5-6 Café",
        "Space encounters\r\n\r\n1–3: Pirates, angry\r\n4. Nothing\r\n5 - 6 Café\r\n",
        "d6\n5-6 Café\n1-3 Pirates, angry\n4) Nothing",
        "3x Pirates, angry\nNothing\n- 2x Café",
        "| d6 | Result |\n| --- | --- |\n| 1-3 | Pirates, angry |\n| 4 | Nothing |\n| 5-6 | Café |",
        "1-3\tPirates, angry\n4\tNothing\n5-6\tCafé",
        CSV,
        CSV.replace("\n", ",checked\n"),
        CSV.partition("\n")[2],
        "sep=;\nMy table;\n;\nResult;D6\nPirates, angry;1-3\n;\nNothing;4.0\nCafé;'5-6\n",
        'Result,Weight\n"Pirates, angry",3\nNothing,1\nCafé,2',
        'from,to,result\n1,3,"Pirates, angry"\n4,,Nothing\n5,6,Café',
    ],
)
def test_forms_of_one_table(text):
    assert rows(text) == RANGES


def test_a_plain_list_keeps_its_numbers_and_commas():
    assert rows("3 pirates\nA moon, cracked\nNothing") == [
        (1, 1, "3 pirates"),
        (2, 2, "A moon, cracked"),
        (3, 3, "Nothing"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-2 A\n4 B", "Line 2.*gap: no result for 3"),
        ("1-3 A\n3-4 B", "Line 2.*3 is already taken"),
        ("d6\n1-3 A\n4-5 B", "Line 3.*gap at the end"),
        (CSV.replace("1-3", "03-Jan"), "Line 2.*date"),
        (CSV.replace('"', ""), "Line 2.*more cells"),
        ("weight,result\n0.5,A", "Line 2.*whole number"),
        ("A\n[Lot]\n# Loot\nGold", "Space, line 2.*Did you mean Loot"),
        ("A\n[Loot]\n# Loot\nGold\n[space]", "Loot, line 5.*loop"),
        ("[100000d6] pirates", "line 1.*limit"),
        ("roll\n1-3\n4", "Line 1.*no result column"),
        ("", "one on each line"),
    ],
)
def test_a_fault_is_refused_with_its_line(text, message):
    with pytest.raises(Refusal, match=message):
        rows(text)


def test_tables_call_tables_and_dice():
    tables = {
        t.name.lower(): t
        for t in read_tables("2d6\n2-7 [1d4+1] crates of [Loot]\n8-12 Dust\n# Loot\nGold\nJam", "Hold")
    }
    assert roll_on(tables["hold"], tables, Dice([3, 4, 2, 2])) == (7, "3 crates of Jam")


@given(
    st.lists(st.sampled_from([*'1234-,;\n\n "x[]#|', "roll", "weight", "to", "d6", "Space", "0"])).map(
        "".join
    ),
    st.booleans(),
)
def test_any_text_gives_a_table_that_rolls_or_a_refusal(text, is_csv):
    try:
        tables = read_tables(text, "Space", is_csv)
        check_calls(tables)
        assert roll_on(tables[0], {}, Dice(seed=1))[1]
    except Refusal as refusal:
        assert str(refusal)


def test_the_generators_are_whole():
    check_calls(list(generators.TABLES.values()))
    for what in generators.GENERATORS:
        ideas = [generators.generate(what, Dice(seed=seed)) for seed in range(100)]
        assert "[" not in "".join(text for idea in ideas for text in idea.values())
        assert len({str(idea) for idea in ideas}) > 80


@pytest.mark.parametrize(
    ("roll", "yes", "twist"), [(70, True, False), (71, False, False), (33, True, True), (100, False, True)]
)
def test_the_oracle(roll, yes, twist):
    answer = generators.ask_oracle("likely", Dice([roll]))
    assert (answer.yes, bool(answer.twist)) == (yes, twist)
