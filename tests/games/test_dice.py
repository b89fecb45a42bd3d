import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.dice import notation, rolling
from games.dice.fairness import chance_of_being_so_uneven
from games.dice.source import Dice
from games.errors import Refusal


def totals(text, *faces):
    dice = Dice(faces, seed=0)
    results = rolling.roll(notation.parse(text), dice)
    assert not dice.script
    return [result.total for result in results]


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d6+3", [4, 5], [12]),
        ("2 d6", [1, 2], [3]),
        ("d%", [100], [100]),
        ("1d6−1", [4], [3]),
        ("4D6 KH3", [1, 4, 5, 6], [15]),
        ("2d20kl", [17, 3], [3]),
        ("4d6dl1", [1, 4, 5, 6], [15]),
        ("3d6dh2", [2, 4, 5], [2]),
        ("2d6!", [6, 6, 1, 2], [15]),
        ("2d6r1", [1, 1, 3, 4], [7]),
        ("1d6ro<3", [1, 2], [2]),
        ("1d6rr>=5", [5, 6, 2], [2]),
        ("(1d4 + 2) × 3 − 1", [2], [11]),
        ("1d4+2*3", [2], [8]),
        ("1d6 ÷ 2", [5], [2]),
        ("2d6x10", [1, 2], [30]),
        ("10-1d4-1", [2], [7]),
        ("-1d4", [2], [-2]),
        ("3x 1d6+1", [1, 2, 3], [2, 3, 4]),
        ("2x1d6", [1, 2], [1, 2]),
        ("２ｄ６", [1, 2], [3]),
    ],
)
def test_notation(text, faces, expected):
    assert totals(text, *faces) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("100000d6", "1d1!", "(" * 400 + "1d6" + ")" * 400, "(" * 30 + "1d6" + ")" * 30, "1d6r<7", "1d6r>0"),
        *("1d2!r1", "600d6+600d6", "20x 51d6", "21x 1d6", "1d10001", "1d6+9999999", "1d6" + "+1" * 200),
        *("1000d1000r<1000", "1d6" + "*1000000" * 3),
    ],
)
def test_runaway_work_names_its_limit(text):
    with pytest.raises(Refusal, match="limit"):
        totals(text)


@pytest.mark.parametrize(
    "text", ["1d6/0", "0d6", "1d0", "1d6+", "(1d6", "1d6)", "2d6kh3", "1d6 2", "2d6khkl", "1d6+1.5"]
)
def test_nonsense_is_refused(text):
    with pytest.raises(Refusal):
        totals(text)


@given(st.text("0123456789d%+-*/x() khlro!<>=", max_size=25))
def test_any_notation_rolls_or_is_refused(text):
    try:
        assert totals(text)
    except Refusal as refusal:
        assert str(refusal).endswith(".")


def test_unseeded_dice_are_the_operating_systems():
    assert isinstance(Dice()._random, random.SystemRandom)


def test_fairness_agrees_with_the_chi_squared_table():
    # A statistic of 11.07 on five degrees of freedom is the 5% point.
    assert chance_of_being_so_uneven([123, 76, 101, 100, 100, 100]) == pytest.approx(0.05, abs=0.003)
    assert chance_of_being_so_uneven([1, 2, 0, 0, 0, 0]) is None
