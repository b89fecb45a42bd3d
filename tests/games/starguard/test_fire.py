"""Dice fall in this order: the screen's, to hit, to penetrate, the vehicle chart, special damage."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.dice.source import Dice
from games.errors import Refusal
from games.starguard.fire import mark, resolve
from games.starguard.odds import odds_of, vehicle_odds
from games.starguard.order import EXAMPLE, OrderReader
from games.starguard.practice import practice_set
from games.starguard.roster import Unit
from games.starguard.volley import Need, take_aim

BOOK = practice_set()
READER = OrderReader(BOOK, ["Alpha", "3rd Squad", "T-34", "Rifles"])


def aim(line, unit=None):
    return take_aim(READER.read(line), BOOK, unit)


def fire(line, faces, unit=None):
    dice = Dice([*faces, 99])  # One face too many is refused, and one too few is left over.
    result = resolve(aim(line, unit), dice)
    assert list(dice.script) == [99]
    if unit:
        mark(unit, result)
    return result


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("", 6),
        ("covering", 8),
        ("firer-moved", 5),
        ("target-moved", 4),
        ("fast", 2),
        ("fast target-moved", 2),
        ("target moved fast covering firer moved", 3),
    ],
)
def test_modifiers_add_to_the_number_to_hit(words, number):
    assert aim(f"laser rifle at 10 man armor:C {words}").to_hit.number == number


def test_a_roll_succeeds_at_or_under_and_each_penetration_is_a_casualty():
    result = fire("3 laser rifles at 10 man armor:C", [6, 7, 10, 7, 8, 1, 10])
    assert (result.hits.successes, result.penetrations.successes, result.casualties) == (1, 2, 2)
    assert fire("laser rifle at 10 man armor:C figures:3", [1] * 5).casualties == 3


@pytest.mark.parametrize(("inches", "number"), [(0, 8), (4, 8), (8, 7), (8.5, 6), (9, 6), (12, 6), (13, 4)])
def test_range_bands(inches, number):
    assert aim(f"laser rifle at {inches} man armor:C").to_hit.number == number


def test_h_and_blank_take_no_roll_and_no_modifier():
    assert fire("laser rifle at 3 structure armor:G fast", [2, 3, 9, 9]).penetrations.successes == 1
    assert fire("5 laser rifles at 30 point armor:A covering", []).hits.successes == 0
    assert fire("laser rifle at 10 point armor:G", [1]).penetrations.successes == 0


def test_a_weak_spot_is_two_easier_to_penetrate():
    assert fire("laser rifle at 10 point armor:E", [1, 7, 8, 7, 10]).penetrations.successes == 2


def test_a_screen_stops_shots_until_one_flares_it():
    unit = Unit(name="Alpha", kind="squad", size="man", armour="C", figures=9, is_screened=True)
    line = "3 laser rifles at 10 Alpha covering"
    assert fire(line, [4, 5, 10], unit).hits.tries == 0 and not unit.is_flared
    result = fire(line, [4, 3, 8, 7, 8, 9, 10], unit)
    assert (result.screen.tries, result.hits.tries, unit.is_flared, unit.left) == (2, 1, True, 8)
    assert fire(line, [9, 9, 9], unit).screen.tries == 0


def test_f_flares_without_a_roll_and_a_blank_never_does():
    result = fire("2 heavy cannons at 3 man armor:C screened", [10])
    assert (result.screen.successes, result.hits.tries) == (1, 1)
    assert fire("2 blast pistols at 20 man armor:C screened", []).screen.successes == 0


def test_robots_take_three_penetrations_and_carry_the_rest():
    unit = Unit(name="Alpha", kind="robots", size="man", armour="C", figures=2)
    line = "laser rifle at 10 Alpha"
    for faces, left, carried in (([1, 1, 9, 9], 2, 2), ([1, 1, 9, 9], 1, 1), ([1, 1, 1, 1], 0, 0)):
        fire(line, [1, *faces], unit)
        assert (unit.left, unit.carried) == (left, carried)
    with pytest.raises(Refusal, match="already out"):
        aim(line, unit)


def test_a_vehicle_reads_its_chart_with_one_volleys_points():
    unit = Unit(name="T-34", kind="vehicle", size="medium", armour="C", special="Tank")
    line = "laser rifle at 10 T-34"
    assert fire(line, [1, 9, 9, 9, 9], unit).chart is None
    assert fire(line, [1, 1, 9, 9, 9, 3], unit).chart == (3, 0)
    assert fire(line, [1, 1, 1, 9, 9, 6, 7, 7], unit).chart == (6, 2)
    assert (unit.damage, unit.left) == ({"Turret jammed: it fires only ahead": 2}, 1)
    assert fire(line, [1, 1, 1, 1, 1, 6], unit).chart == (6, "f") and not unit.left


def test_special_damage_can_destroy_and_the_last_row_covers_more():
    assert fire("laser rifle at 10 medium armor:C", [1, 1, 9, 9, 9, 4, 10]).casualties == 1
    assert fire("2 laser rifles at 10 small armor:C", [1] * 10 + [4]).chart == (4, "f")


def test_a_robot_larger_than_a_man_is_a_vehicle():
    assert aim("laser rifle at 10 small robot armor:C").special.name == "Large robot"
    assert aim("laser rifle at 10 man robot armor:C").kind == "robots"


@pytest.mark.parametrize(
    "line",
    [
        "6  Laser Rifles  AT 10” Man Armour C Covering Fire",
        "6x laser rifle range:10 armor=c, man, covering",
        "covering 6 lasers at a man at 10 inches against armor class C",
        'laser rifles x6 at 10" man-sized and C armor covering',
        "６ “laser rifles” 10in man armor:C covering.",
    ],
)
def test_phone_typing(line):
    assert READER.read(line) == READER.read(EXAMPLE)


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("laser rifle at .5", {"range": ".5"}),
        ('laser rifle at 3 figures 10"', {"range": "10", "figures": "3"}),
        ("laser rifle at 10 figures 3", {"range": "10", "figures": "3"}),
        ("rifles at Rifles", {"unit": "Rifles"}),
        ("at Alpha laser rifle", {"unit": "Alpha"}),
        ("laser rifle medium tank", {"size": "medium", "special": "Tank"}),
    ],
)
def test_lines_that_are_easily_misread(line, read):
    assert READER.read(line) == {"weapon": "Laser rifle", **read}


def test_a_units_name_may_have_numbers():
    assert READER.read("2 rifles at 3rd squad at 10") == READER.read("2 rifles at 10 target:3rd Squad")
    assert READER.read("2 rifles at 10 t-34")["unit"] == "T-34"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (f"{EXAMPLE}g", "Did you mean covering"),
        ("6 laser rifels at 10 man armor:C", "Did you mean Laser rifle"),
        (f"Alpha {EXAMPLE}", "Is Alpha the target"),
        ("laser rifle at 2' man armor:C", "in inches"),
        (f"{EXAMPLE} firer moved fast", "Only a target's speed"),
        (f"{EXAMPLE} moved", "Who moved"),
        (f"{EXAMPLE} -2", "don't know “-2”"),
        (f"{EXAMPLE} at 12", "range twice"),
        ("6 laser rifles at 10,5 man armor:C", "range twice"),
        ("6 laser rifles at -10 man armor:C", "don't know"),
        ("6 laser rifles man", "the range and its armor"),
        ("201 laser rifles at 10 man armor:C", "1 to 200"),
        ("0 laser rifles at 10 man armor:C", "1 to 200"),
        ("1.5 laser rifles at 10 man armor:C", "1 to 200"),
        ("6 laser rifles at 97 man armor:C", "reaches 96"),
        ("6 laser rifles at 10 man armor:Z", "no row for armor Z"),
        ("6 laser rifles at 10 man armor", "needs its value"),
        ("6 laser rifles at 10 man armor:C robot vehicle:Tank", "both"),
    ],
)
def test_a_bad_line_is_explained(line, why):
    with pytest.raises(Refusal, match=why):
        aim(line)


@given(st.lists(st.sampled_from([*EXAMPLE.split(), "figures", "class", "Alpha", "x"]) | st.text(max_size=4)))
def test_no_line_crashes_the_reader(words):
    line = " ".join(words)
    assert all(isinstance(text, str) for text in READER.suggestions(line))
    try:
        assert 0 < aim(line).count <= 200
    except Refusal as refusal:
        assert str(refusal)


@pytest.mark.parametrize("flare", [None, 0, 3, 10])
@pytest.mark.parametrize(("hit", "through"), [(8, 7), (10, 10), (10, 4), (3, 10), (0, 5), (5, 0)])
def test_the_odds_agree_with_icepool(flare, hit, through):
    needs = [None if number is None else Need(number, "") for number in (hit, through, flare)]
    volley = replace(
        aim("4 laser rifles at 10 man armor:C"), to_hit=needs[0], to_penetrate=needs[1], to_flare=needs[2]
    )
    d10 = icepool.d10

    @cache
    def total(shots, is_screened, each):
        if not shots or not is_screened:
            return shots @ d10.map(
                lambda face: each @ (d10 <= (through if each > 1 else 10)) if face <= hit else 0
            )
        return d10.map(lambda face: total(shots - 1, face > flare, each))

    odds, expected = odds_of(volley), total(4, flare is not None, 4)
    for points in range(17):
        assert odds.mean(lambda found, points=points: found == points) == expected.probability(points)
    assert odds.any_hit == 1 - total(4, flare is not None, 1).probability(0)


def test_two_hundred_weapons_and_a_vehicle_have_exact_odds():
    assert odds_of(aim("200 laser rifles at 10 man armor:C covering")).mean(int) == 448
    volley = aim("blast pistol at 10 medium armor:C")  # Hits on 5, and its one die penetrates on 5.
    assert vehicle_odds(volley, odds_of(volley)) == (Fraction(1, 8), 0, Fraction(1, 80))
    volley = aim("rocket launcher at 6 large armor:A")  # Always 2 points.
    assert vehicle_odds(volley, odds_of(volley))[2] == (4 * Fraction(1, 10) + Fraction(19, 100)) / 6
