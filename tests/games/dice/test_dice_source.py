import pytest

from games.dice.source import Dice, WatchedDice
from games.errors import Refusal


def test_a_scripted_face_that_the_die_lacks_is_refused_and_skipped():
    dice = Dice([7, 2])
    with pytest.raises(Refusal, match="7, which a d6 doesn't have"):
        dice.roll()
    assert dice.roll() == 2


def test_watched_faces_are_handed_over_once_by_die_size():
    dice = WatchedDice(Dice([3, 17, 5]))
    assert [dice.roll(), dice.roll(20), dice.roll()] == [3, 17, 5]
    assert dice.take_faces() == {6: [3, 5], 20: [17]}
    assert dice.take_faces() == {}


def test_picking_follows_the_seed_and_is_no_roll():
    dice = WatchedDice(Dice([4], seed=1))
    assert dice.shuffled(range(10)) == Dice(seed=1).shuffled(range(10))
    assert dice.take_faces() == {} and dice.roll() == 4
