"""What a random table may not be, whether it was typed or imported."""

import pytest

from games.dice.source import Dice
from games.errors import Refusal
from games.random_tables.building import is_readable
from games.random_tables.table import Row, Table, check_calls, roll_on
from tests.support.tables import read_tables


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1-10001 Gold", "Line 1: .*limit of 10,000"),
        ("weight,result\n3,Jam\n1,Gold\n4,Total", "Line 4: .*a total"),
        ("1 Jam\n6-2 Gold", "Line 2: .*runs backwards"),
    ],
)
def test_a_faulty_table_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read_tables(text, "Space")


def chain(length):
    """Tables that each call the next."""
    return read_tables("".join(f"[Deck {n}]\n# Deck {n}\n" for n in range(1, length)) + "Gold", "Space")


@pytest.mark.parametrize("order", [1, -1])
def test_tables_call_each_other_ten_deep_at_most(order):
    check_calls(chain(10)[::order])
    with pytest.raises(Refusal, match="10 deep"):
        check_calls(chain(11)[::order])


def test_one_roll_makes_fifty_calls_at_most():
    [enough], [too_many] = (read_tables("[d6]" * calls, "Space") for calls in (50, 51))
    assert roll_on(enough, {}, Dice([1, *[4] * 50])) == (1, "4" * 50)
    with pytest.raises(Refusal, match="50 calls"):
        roll_on(too_many, {}, Dice(seed=1))


@pytest.mark.parametrize("text", ["Jam", "3x Jam\nGold", "2d6\n2-6 Jam\n7-12 Gold"])
def test_a_table_that_was_read_may_be_imported(text):
    assert is_readable(*read_tables(text, "Space"))


@pytest.mark.parametrize(
    ("ranges", "fields"),
    [
        pytest.param([], {}, id="no rows"),
        pytest.param([(1, 6)], {"name": ""}, id="no name"),
        pytest.param([(0, 6)], {"dice": 0}, id="no dice"),
        pytest.param([(1, 2), (4, 6)], {}, id="a gap"),
        pytest.param([(1, 3), (3, 6)], {}, id="an overlap"),
        pytest.param([(1, 12)], {"dice": 2}, id="two dice from 1"),
        pytest.param([(2, 11)], {"dice": 2}, id="two dice to an odd top"),
        pytest.param([(1, 10_001)], {}, id="too many sides"),
    ],
)
def test_a_table_that_no_file_could_give_may_not(ranges, fields):
    rows = [Row(low=low, high=high, text="Jam") for low, high in ranges]
    assert not is_readable(Table(**{"name": "Space", "rows": rows} | fields))
