"""Adding a unit to the roster, correcting it, and restoring it."""

import pytest

from games.errors import Refusal
from games.starguard.roster import Unit, kind_and_size


def unit(kind="squad", **fields):
    return Unit(**{"name": "Alpha", "kind": kind, "size": "man", "armour": "C"} | fields)


def corrected(target, left=None, carried=None, screen=None, special=""):
    target.correct(left, carried, screen, special)
    return target


@pytest.mark.parametrize(
    ("said", "size", "has_special", "meant"),
    [
        (None, None, False, ("squad", "man")),
        (None, "small", False, ("vehicle", "small")),
        (None, "structure", False, ("structure", "structure")),
        (None, None, True, ("vehicle", "medium")),
        ("structure", None, False, ("structure", "structure")),
        ("robots", None, False, ("robots", "man")),
        ("robots", "large", True, ("vehicle", "large")),
    ],
)
def test_kind_and_size_fill_each_other_in(said, size, has_special, meant):
    assert kind_and_size(said, size, 1, has_special) == meant


@pytest.mark.parametrize(
    ("kind", "figures", "has_special", "why"),
    [
        ("squad", 1, True, "Only a vehicle"),
        ("vehicle", 2, False, "one at a time"),
        ("structure", 2, False, "one at a time"),
    ],
)
def test_a_unit_that_makes_no_sense_is_refused(kind, figures, has_special, why):
    with pytest.raises(Refusal, match=why):
        kind_and_size(kind, None, figures, has_special)


@pytest.mark.parametrize(("left", "figures", "lost"), [(7, 10, 3), (0, 10, 10), (10, 10, 0)])
def test_correcting_how_many_are_left(left, figures, lost):
    squad = corrected(unit(figures=10, lost=5), left=left)
    assert (squad.left, squad.figures, squad.lost) == (left, figures, lost)


@pytest.mark.parametrize(
    ("screen", "state"), [("up", (True, False)), ("flared", (True, True)), ("none", (False, False))]
)
def test_correcting_a_screen(screen, state):
    squad = corrected(unit(is_screened=True, is_flared=True), screen=screen)
    assert (squad.is_screened, squad.is_flared) == state


def test_a_correction_changes_only_what_it_names():
    robots = {"figures": 4, "lost": 1, "is_screened": True}
    assert corrected(unit("robots", carried=2, **robots), carried=0) == unit("robots", **robots)
    assert corrected(unit("vehicle", special="Tank", lost=1), left=1) == unit("vehicle", special="Tank")
    assert corrected(unit("vehicle", special="Tank"), special="Sled") == unit("vehicle", special="Sled")


@pytest.mark.parametrize(
    ("kind", "change", "why"),
    [
        ("squad", {"left": 0, "carried": 1}, "only for robots"),
        ("robots", {"left": 0, "special": "Tank"}, "only for a vehicle"),
        ("vehicle", {"left": 2}, "is 1, or 0"),
    ],
)
def test_a_refused_correction_changes_nothing(kind, change, why):
    target = unit(kind)
    with pytest.raises(Refusal, match=why):
        corrected(target, **change)
    assert target == unit(kind)


def test_a_new_turn_restores_the_screen_and_nobody_else():
    squad = unit(is_screened=True, is_flared=True, lost=1)
    squad.begin_turn()
    assert squad == unit(is_screened=True, lost=1)


@pytest.mark.parametrize("loss", [{"lost": 1}, {"carried": 2}, {"points": 5}, {"damage": {"Half speed": 1}}])
def test_a_new_battle_wipes_every_kind_of_loss(loss):
    target = unit(**loss)
    assert target.is_marked
    target.restore()
    assert target == unit() and not target.is_marked


def test_a_unit_at_the_limits_is_sound():
    assert unit("robots", name="x" * 60, figures=200, lost=200, carried=2, damage={"x" * 150: 1}).is_sound


@pytest.mark.parametrize(
    "fields",
    [
        *({"name": ""}, {"name": "covering"}, {"size": "huge"}, {"armour": "C!"}, {"special": "x" * 61}),
        *({"lost": 2}, {"figures": 201}, {"carried": 3}, {"points": -1}, {"damage": {"x" * 151: 1}}),
    ],
    ids=lambda fields: str(fields)[:20],
)
def test_a_unit_that_play_could_not_have_made_is_unsound(fields):
    assert not unit(**fields).is_sound


def test_more_cannot_be_left_than_a_unit_has_until_it_is_resized():
    squad = unit(figures=10, lost=5)
    with pytest.raises(Refusal, match=r"10 at full strength.*figures:55"):
        corrected(squad, left=55)
    assert (squad.figures, squad.left) == (10, 5)
    squad.resize(12)
    assert (squad.figures, squad.left) == (12, 7)
    with pytest.raises(Refusal, match="has lost 5"):
        squad.resize(3)
    squad.resize(3, left=2)
    assert (corrected(squad, left=2).figures, squad.left) == (3, 2)
    with pytest.raises(Refusal, match="add another"):
        unit(kind="vehicle").resize(2)
