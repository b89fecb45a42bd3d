"""Rangers joining a map, keeping company on it, and leaving it."""

import pytest

from games.dice.source import Dice
from games.errors import Refusal
from games.hex_ranger import preparation
from games.hex_ranger.game import HEX_RANGER
from games.hex_ranger.state import Mission, Spot

NORTH, NOBODY = "go0", 6


def preparing(players):
    return HEX_RANGER.sample(players, Dice([5, 4, 3] * 2 * players, seed=1))


def at_station(players):
    voyage = preparing(players)
    voyage.hexes["F5"] = Spot(row=2, cleared=True)
    for ranger in voyage.rangers.values():
        ranger.preparing, ranger.hex = False, "F5"
    return voyage


def keys(voyage, player):
    return [move.key for move in HEX_RANGER.moves(voyage, player)]


def do(voyage, player, key, *faces, **answers):
    assert key in keys(voyage, player)
    dice = Dice(faces, seed=0)
    events = HEX_RANGER.apply(voyage, player, key, dice, answers)
    assert not dice.script
    HEX_RANGER.check(voyage)
    return " ".join(event.text for event in events)


def test_a_map_takes_six_rangers_and_one_who_leaves_makes_room():
    voyage = preparing(6)
    with pytest.raises(Refusal, match="6 rangers at most"):
        preparation.enlist(voyage, 7, Dice(seed=1))
    do(voyage, 2, "retire")
    preparation.enlist(voyage, 7, Dice(seed=1))
    assert list(voyage.rangers) == [1, 3, 4, 5, 6, 7]


def test_a_ranger_takes_any_name_but_another_rangers():
    voyage = preparing(2)
    do(voyage, 1, "names", character=" Zoë ", ship="Comet")
    assert (voyage.rangers[1].name, voyage.rangers[1].ship.name) == ("Zoë", "Comet")
    with pytest.raises(Refusal, match="Another ranger on this map is called zoe"):
        do(voyage, 2, "names", character="zoe", ship="Meteor")


def test_a_ranger_who_arrives_joins_the_fight_and_gets_the_whole_experience():
    voyage = at_station(2)
    do(voyage, 1, NORTH, 1, 2, 6)
    assert "will join the fight at F4: Raiders" in do(voyage, 2, NORTH)
    do(voyage, 2, "auto", 1, 1)
    assert [ranger.ship.experience for ranger in voyage.rangers.values()] == [1 + 2 + 6] * 2


@pytest.mark.parametrize(("splitter", "hexes"), [(1, ["F4", "F5", "F5"]), (2, ["F4", "F5", "F4"])])
def test_a_leader_sheds_every_follower_and_a_follower_parts_alone(splitter, hexes):
    voyage = at_station(3)
    for player in (2, 3):
        do(voyage, player, "follow1")
    do(voyage, splitter, "split")
    do(voyage, 1, NORTH, 1, *[NOBODY] * hexes.count("F4"), 6)
    assert [ranger.hex for ranger in voyage.rangers.values()] == hexes


def test_a_withdrawn_leader_is_followed_no_more():
    voyage = at_station(2)
    do(voyage, 2, "follow1")
    HEX_RANGER.withdraw(voyage, 1, Dice())
    assert (voyage.rangers[1].fate, keys(voyage, 1), HEX_RANGER.playing(voyage)) == ("retired", [], [2])
    assert voyage.rangers[2].leader is None


def test_withdrawing_does_not_change_a_fate():
    voyage = at_station(1)
    voyage.rangers[1].fate = "finished"
    HEX_RANGER.withdraw(voyage, 1, Dice())
    assert voyage.rangers[1].fate == "finished"


def test_a_reward_is_not_offered_to_a_ranger_who_has_since_left():
    voyage = at_station(3)
    for player in (2, 3):
        do(voyage, player, "follow1")
    do(voyage, 1, NORTH, 1, NOBODY, NOBODY, NOBODY, 3)
    do(voyage, 2, "retire")
    assert keys(voyage, 1) == ["give1", "give3", "retire"]


def test_a_mission_counts_for_everyone_inside_and_anyone_still_fighting_finishes_first():
    voyage = at_station(2)
    rooms = {"D4": Spot(row=6, cleared=True, doors=[0, 3])}
    voyage.missions[1] = Mission(
        id=1, hex="F5", objective="Find", location="mining", foes="mining", rooms=rooms
    )
    for ranger in voyage.rangers.values():
        ranger.mission, ranger.room = 1, "D4"
    do(voyage, 2, "go3", 2, 1, 6, 1)
    assert "Objective attained" in do(voyage, 1, NORTH, 2, NOBODY, 1, 1)
    do(voyage, 1, "go3", 3)
    assert [(r.missions_done, r.mission) for r in voyage.rangers.values()] == [(1, None), (1, 1)]
    do(voyage, 2, "auto", 1)
    assert (voyage.rangers[2].missions_done, voyage.rangers[2].mission, voyage.missions) == (1, None, {})


def test_a_ranger_who_stands_by_is_asked_and_neither_adds_to_a_fight_nor_shares_it():
    voyage = at_station(2)
    do(voyage, 1, "wait", 2)
    assert voyage.fight_of(voyage.rangers[1]).strength == 2 and voyage.fight_of(voyage.rangers[2]) is None
    assert keys(voyage, 2)[0] == "joinfight" and "auto" not in keys(voyage, 2)
    assert [HEX_RANGER.default_move(voyage, player) for player in (1, 2)] == [None, None]
    assert HEX_RANGER.sensible_move(voyage, 2) == "joinfight"
    do(voyage, 1, "auto", 1, 1)
    assert [ranger.fights_won for ranger in voyage.rangers.values()] == [1, 0]


def test_an_onlooker_may_join_or_fly_off():
    voyage = at_station(3)
    do(voyage, 1, "wait", 2)
    assert "will join the fight" in do(voyage, 2, "joinfight")
    do(voyage, 3, NORTH, 1, NOBODY, 6)
    do(voyage, 2, "auto", 1, 1)
    assert [ranger.fights_won for ranger in voyage.rangers.values()] == [1, 1, 0]


def test_a_follower_who_is_away_comes_along_but_is_asked_and_cannot_slip_past():
    voyage = at_station(2)
    do(voyage, 2, "follow1")
    voyage.rangers[2].is_away = True
    do(voyage, 1, NORTH, 1, 2, 6)
    assert voyage.rangers[2].hex == "F4" and keys(voyage, 2) == ["joinfight", "go3", "retire"]
    assert "is_away" not in voyage.model_dump_json()


def test_everyone_is_in_a_fight_that_was_saved_before_anyone_could_look_on():
    voyage = at_station(2)
    do(voyage, 1, "wait", 2)
    voyage.hexes["F5"].encounter.fighters = None
    assert "auto" in keys(voyage, 2)
