import random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.dice import notation, odds, rolling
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
        *("9^9^9", "(1000*d6)d(d6)+(2000)d6", "10#d6; 11#d6", "d6r<3r>2", "dF!>-2"),
        *("1000d1000r<1000", "1d6" + "*1000000" * 3),
    ],
)
def test_runaway_work_names_its_limit(text):
    with pytest.raises(Refusal, match="limit"):
        totals(text)


@pytest.mark.parametrize(
    "text",
    [
        "1d6/0",
        "0d6",
        "1d0",
        "1d6+",
        "(1d6",
        "1d6)",
        "2d6kh3",
        "1d6 2",
        "2d6!!!",
        "6d10f1",
        "4d3u",
        "2d6kh1 adv",
        "pow(d6)",
        "2^0.5",
        "sqrt(-d4)",
        "{d6",
        "4d6kh>3",
        "4d6u2",
        "4d6t4t5",
        "4d6t4f1f2",
        "(0)d(0)",
        "d6%0",
    ],
)
def test_nonsense_is_refused(text):
    with pytest.raises(Refusal):
        totals(text)


PIECES = "1 6 .5 d 3d6 2dF d66 % + - * / ^ ( ) { } , ; kh d1 p ro r u e ! < > = f t mi s adv vs max( [a]"


@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=9).map("".join))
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


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("d66", [3, 1], [31]),
        ("1d66", [66], [66]),
        ("d66kh1", [40], [40]),
        ("dd34", [3, 4], [34]),
        ("4dF+1", [1, 1, 1, 1], [-3]),
        ("3df.1", [1, 5, 6], [0]),
        ("6d10>=8", [8, 9, 1, 3, 10, 7], [3]),
        ("6d10 ≥ 8 f1", [8, 9, 1, 3, 10, 7], [2]),
        ("3d10 t8 f2 + 1", [8, 2, 1], [0]),
        ("3d6=5+2d6<3", [5, 6, 5, 2, 3], [3]),
        ("1d20+5 adv", [4, 17], [22]),
        ("1d4+d20 dis", [3, 4, 17], [7]),
        ("2d6 advantage", [1, 4, 5], [9]),
        ("d20 adv dis", [4], [4]),
        ("3d20dl1kl1", [5, 12, 18], [12]),
        ("4d6d1", [1, 3, 4, 5], [12]),
        ("4d6dh1dl1", [1, 3, 4, 5], [7]),
        ("4d6kh1kl1", [1, 3, 4, 5], [6]),
        ("4d6k>3", [1, 3, 4, 5], [9]),
        ("4d6p3ph1", [1, 3, 4, 5], [5]),
        ("2d6!!kh1", [6, 2, 5], [8]),
        ("2d6!kh1", [6, 2, 5], [6]),
        ("1d6!p", [6, 6, 4], [14]),
        ("2d6!!pkl1", [6, 1, 6, 2], [6]),
        ("2d6!>4", [4, 5, 6, 1], [16]),
        ("1d6!2", [2, 6], [8]),
        ("1d6e6", [6, 6, 1], [13]),
        ("1d6 e5", [6, 6], [12]),
        ("1d6 ie5", [6, 5, 1], [12]),
        ("2d6ra6", [6, 6, 6], [18]),
        ("1d6 ir2", [2, 1, 3], [3]),
        ("1d6r1r2", [2, 1, 3], [3]),
        ("1d6ro", [1, 1], [1]),
        ("2d6rol1", [2, 5, 1], [6]),
        ("2d6ral1", [2, 5, 1], [8]),
        ("{d6*d8}k1*1+{d6-d8}k1", [3, 3, 4, 4], [-4]),
        ("3d6u", [2, 2, 2, 3, 4], [9]),
        ("2d6uo", [2, 2, 2], [4]),
        ("4d6mi2ma5", [1, 6, 3, 4], [14]),
        ("2d6min3sd", [1, 6], [9]),
        ("1d20cs>18cf", [19], [19]),
        ("1d20+4; 2d6;", [10, 1, 2], [14, 3]),
        ("2#d20; 2 2d6", [1, 2, 3, 4, 5, 6], [1, 2, 7, 11]),
        ("(1d4, 1d6)kh1", [2, 5], [5]),
        ("(1d4 + 1, 3, 2d6kl1,)d1", [1, 4, 6], [7]),
        ("{2d6+d8}k2", [1, 5, 3], [8]),
        ("{2d6, d8, d4}>4f1sd", [1, 5, 6, 1], [1]),
        ("{2d6!!}>6", [6, 1, 5], [1]),
        ("(d4)d6kh1", [2, 3, 5], [5]),
        ("2d(d4*2)", [4, 8, 7], [15]),
        ("(d20+5>=15)*3", [10], [3]),
        ("d6/2*2", [5], [4]),
        ("ceil(d6/2)+round(-d6/2)+trunc(.5)", [5, 5], [0]),
        ("max(d4, d6, 2)+abs(-1)+sign(-3)+sqrt(9)+pow(2, 3)", [1, 5], [16]),
        ("d6*1.5 + d6//2 + d6%4 + -d4^2", [3, 5, 6, 2], [4]),
        ("2к6+2W6+1t6+1k6+д6", [1] * 7, [7]),
        ("2cod + 1", [10, 8, 1], [3]),
        ("/r d6s1", [2, 6, 1], [9]),
    ],
)
def test_other_bots_notation(text, faces, expected):
    assert notation.looks_like_dice(text) and totals(text, *faces) == expected


@pytest.mark.parametrize("text", ["K9", "defence", "t800 stealth", "Wit 2", "3 2 tn:7", "dfoo", "minor"])
def test_a_name_is_not_dice(text):
    assert not notation.looks_like_dice(text)


@pytest.mark.parametrize(
    ("text", "is_success"),
    [
        *(
            ("2d6+1 vs 8", True),
            ("2d6 DC 8", False),
            ("2d6>=7", True),
            ("d6+d6>=5", True),
            ("2d6 != 7", False),
        ),
        *(("d6+1 against d6+1", False), ("d6<d6", True)),
    ],
)
def test_a_total_is_compared_with_its_target(text, is_success):
    [result] = rolling.roll(notation.parse(text), Dice([3, 4]))
    assert result.verdict.is_success == is_success and not result.counts_successes


@pytest.mark.parametrize(
    "text",
    [
        "4d6k3",
        "4d6r2",
        "4d6ro<3",
        "3d6!>4",
        "3d6e5",
        "6d10>7",
        "2d66",
        "+d20",
        "2k6",
        "6 4d6",
        "2d6 adv",
        "4d6kh3!",
    ],
)
def test_what_dialects_dispute_is_explained(text):
    assert notation.parse(text).notes and not notation.parse("4d6kh3 + 2d8! + 1d20mi2 vs 9").notes


D6, D10 = icepool.d6, icepool.d10


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6-(d4*2)", 2 @ D6 - icepool.d4 * 2),
        ("4d6kh3", D6.highest(4, 3)),
        ("d20+5 dis", icepool.d20.lowest(2) + 5),
        ("6d10>=8f1", 6 @ D10.map(lambda face: (face >= 8) - (face == 1))),
        ("4dF", 4 @ (icepool.d3 - 2)),
        ("2d6!", 2 @ D6.explode(depth=20)),
        ("3d6r1ma5", 3 @ D6.reroll([1], depth="inf").clip(None, 5)),
        ("(d4, -d6)kh1+d66", icepool.d4 + 10 * D6 + D6),
    ],
)
def test_odds_agree_with_icepool(text, oracle):
    found = odds.odds_of(notation.parse(f"{text} vs 3"))
    expected = {total: float(oracle.probability(total)) for total in found.chances}
    assert found.chances == pytest.approx(expected, abs=1e-9) and sum(expected.values()) == pytest.approx(1)
    assert found.success == pytest.approx(float(oracle.probability(">=", 3))) and not found.samples


def test_odds_too_long_to_work_out_are_estimated_or_refused(monkeypatch):
    monkeypatch.setattr(odds, "MOST_STEPS", 200_000)
    found = odds.odds_of(notation.parse("40d20kh20 vs 300"))
    assert found.samples and found.mean == pytest.approx(307.4, abs=3) and 0.5 < found.success < 0.8
    assert found.total_at(0.05) < found.mean < found.total_at(1)
    with pytest.raises(Refusal, match="too many dice"):
        odds.odds_of(notation.parse("1000d1000"))
