"""The less usual things to type: in a roll, as a macro's name, or as a line of foes."""

import pytest

from games.errors import Refusal
from games.operation_future.combat.foes import Foe, read_foes
from games.operation_future.roll_syntax.check_reader import NoSheet, Unclear
from games.operation_future.roll_syntax.completion import suggest
from games.operation_future.roll_syntax.request import checked_macro_name, read_roll
from games.operation_future.roll_syntax.vocabulary import Cast
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import Judgement
from games.operation_future.sheets.sheet import Kind, Sheet

GIDGET = Sheet(name="Gidget", stats={"Intellect": 3}, skills={"Sensors": 2, "Star Charts": 1, "Star Lore": 1})
GUS = Sheet(name="GUS", kind=Kind.COMPANION, stats={"Intellect": 5}, skills={"Welding": 4}, damage=4)
CAST = Cast(HouseRules(), GIDGET, [GIDGET, GUS], [GIDGET, GUS])
NOBODY = Cast(HouseRules(), None, [], [])


def fixes(text, macros=None):
    with pytest.raises(Unclear) as unclear:
        read_roll(text, CAST, macros)
    return [fix.text for fix in unclear.value.fixes]


def test_a_roll_may_state_its_weapons_damage():
    check = read_roll("intellect damage:2 sensors", CAST).what
    assert (check.weapon, check.bonus, check.tn) == (2, 5, 8)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *((f"3 2 damage:{value}", "from 1 to 9") for value in ("0", "10", "lots")),
        ("intellect as:GUS as:Gidget", "one ⟦as:⟧"),
        ("3 2 assist:10 gear", "The limit is 10"),
    ],
)
def test_a_roll_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read_roll(text, CAST)


def test_a_roll_says_when_its_sheet_is_down():
    assert "GUS is Down, and out of the scene." in read_roll("intellect welding as:GUS", CAST).what.notes


def test_the_start_of_two_skills_offers_both():
    meant = [read_roll(text, CAST).what.parts[1].name for text in fixes("intellect star")]
    assert meant == ["Star Charts", "Star Lore"]


def test_without_a_hero_only_numbers_roll_and_only_they_are_suggested():
    with pytest.raises(NoSheet, match="no hero here"):
        read_roll("intellect sensors", NOBODY)
    assert read_roll("3 2 tn:7", NOBODY).what.bonus == 5
    assert suggest("", NOBODY) == ["3 2 tn:7", "2d6+3"]


def test_suggestions_come_from_the_sheet_that_will_roll():
    assert suggest("as:GUS intellect wel", CAST) == ["as:GUS intellect welding"]
    assert suggest("intellect wel", CAST) == suggest("as:Zarn intellect wel", CAST) == []


def test_a_slip_inside_a_macro_is_offered_spelt_out():
    [fix] = fixes("scan", {"scan": "intelect sensors"})
    assert fix.lower() == "intellect sensors"


def test_words_that_leave_broken_dice_are_no_label():
    assert not fixes("2d6 heat 3")


@pytest.mark.parametrize(
    ("base", "extra", "helper"), [([4], [2, 5], 1), ([5], [2, 5], None), ([6, 1], [6, 6], None)]
)
def test_the_base_die_counts_unless_a_helpers_beats_it(base, extra, helper):
    check = read_roll("3 2 assist:2", CAST).what
    assert Judgement(check=check, base=base, extra=extra).counting_helper == helper


@pytest.mark.parametrize("name", ["scan", "Quick Draw", "plan 9", "one two three four five six"])
def test_a_macros_name(name):
    assert checked_macro_name(f" {name} ", CAST) == name


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("intellect", "is a stat"),
        ("secret", "already means something"),
        ("2d6", "read as dice"),
        *((name, "six plain words") for name in ("scan #2", "scan +1", "my very own big red ray gun")),
    ],
)
def test_a_name_that_a_roll_would_misread_is_no_macros(name, why):
    with pytest.raises(Refusal, match=why):
        checked_macro_name(name, CAST)


def test_a_foes_numbers_are_shown_as_they_would_be_typed():
    zarn = Foe(name="Zarn", tn=10, avoid=9, damage=2, ranks=4)
    assert zarn.line == "tn:10 avoid:9 damage:2 ranks:4" and read_foes(f"Zarn {zarn.line}") == [zarn]


@pytest.mark.parametrize(
    ("text", "why"), [(" , ", "Name the foes"), ("0 raiders", "1 to 20"), ("21 raiders", "1 to 20")]
)
def test_no_foes_or_too_many_are_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read_foes(text)
