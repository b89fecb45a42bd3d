import pytest

from games.dice.source import Dice
from games.hex_ranger import grid, preparation
from games.hex_ranger.game import HEX_RANGER
from games.hex_ranger.state import Mission, Spot, Voyage
from games.hex_ranger.tables import AURA, BELT, CRYSTAL, SHIELD_POD, STUNNER, TELEPORTER
from games.playout import at_random, play_out

NORTH, SOUTH = "go0", "go3"
NOBODY = 6


class Table:
    """Rangers with 5, 4 and 3 in everything, at a cleared station in F5. Every scripted face must be used."""

    def __init__(self, players=1, endless=False):
        self.voyage = Voyage(start="F5", endless=endless, hexes={"F5": Spot(row=2, cleared=True)})
        for player in range(1, players + 1):
            preparation.enlist(self.voyage, player, Dice([5, 4, 3] * 2, seed=player)).preparing = False
        self.ranger = self.voyage.rangers[1]
        self.ship, self.character = self.ranger.ship, self.ranger.character

    def __call__(self, key, *faces, player=1):
        assert key in self.moves(player)
        dice = Dice([*faces, 99], seed=0)
        events = HEX_RANGER.apply(self.voyage, player, key, dice, {})
        assert list(dice.script) == [99]
        HEX_RANGER.check(self.voyage)
        return " ".join(event.text for event in events)

    def moves(self, player=1):
        return {move.key: move.label for move in HEX_RANGER.moves(self.voyage, player)}

    @property
    def fight(self):
        return self.voyage.fight_of(self.ranger)

    def inside(self, objective="Find", location="mining", foes=None, doors=(0, 3)):
        """On a mission, in its cleared first Entrance."""
        rooms = {"D4": Spot(row=6, cleared=True, doors=list(doors))}
        mission = Mission(
            id=1, hex="F5", objective=objective, location=location, foes=foes or location, rooms=rooms
        )
        self.voyage.missions[1] = mission
        self.ranger.mission, self.ranger.room = 1, "D4"
        return mission


@pytest.fixture
def table():
    return Table()


def test_set_up_rolls_again_at_ten_or_less_and_starts_at_an_edge_station():
    table = Table()
    table.voyage = preparation.new_voyage(False, Dice(seed=3))
    ranger = table.ranger = preparation.enlist(table.voyage, 1, Dice([4, 3, 3, 2, 4, 5, 6, 6, 1]))
    table("character245")
    assert (ranger.character.values, ranger.character.maximums, ranger.ship.values) == (
        [2, 4, 5],
        [2, 4, 5],
        [6, 6, 1],
    )
    assert "Space Station" in table("launch", 4, 6, 3, 6)
    assert ranger.hex in grid.STAR_EDGE and (table.fight.adversary, table.fight.strength) == ("Pirates", 3)
    table("auto", 1, 1, 1)
    assert ranger.ship.experience == 2 + 3 + 6


def test_the_authors_example_and_worlds_left_for_later(table):
    table(NORTH, 3, 4, 1, 2)
    assert (table.fight.adversary, table.fight.strength, table.voyage.missions) == ("Aliens", 4, {})
    assert set(table.moves()) == {"auto", "attack.ship.0", "attack.ship.1", "attack.ship.2", "retire"}
    assert "Rescue Senator (Derelict Ship)" in table("auto", 1, 2, 3, 4, 2, 3, 5)
    assert (table.ship.experience, table.character.experience) == (8, 0)
    table(SOUTH, 3)
    table(NORTH, 3)
    assert "Garden world" in table("world", 6, NOBODY, 6)
    assert "world" not in table.moves() and "mission1" in table.moves() and table.ship.experience == 26


@pytest.mark.parametrize(
    ("values", "face", "hit", "label"),
    [
        *(([3, 4, 3], 3, True, "50%"), ([3, 4, 3], 4, False, "50%"), ([9, 4, 3], 6, False, "83%")),
        *(([3, 0, 3], 3, False, "33%"), ([3, 0, 0], 2, True, "33%"), ([1, 0, 3], 1, True, "17%")),
    ],
)
def test_an_attack(table, values, face, hit, label):
    table.ship.values, table.ship.maximums, table.character.values[2] = list(values), [9, 4, 3], 0
    table(NORTH, 1, 2, 6)
    assert table.moves()["attack.ship.0"] == f"Combat {label}"
    assert ("attack.ship.1" in table.moves()) == bool(values[1])
    table("attack.ship.0", face)
    assert (table.fight.strength, table.ship.values[0]) == (2 - hit, values[0] - (not hit))


def test_fighting_it_out_uses_the_best_attribute_and_stops_in_danger(table):
    table(NORTH, 1, 5, 6)
    assert "in danger" in table("auto", *[6] * 8)
    assert sorted(table.ship.values) == [1, 1, 2] and "auto" not in table.moves()


@pytest.mark.parametrize("rescued", [False, True])
def test_the_rescue_roll(table, rescued):
    table.ship.values, table.ship.experience, table.ship.level = [1, 0, 0], 60, 2
    table(NORTH, 1, 5, 6)
    table("attack.ship.0", 2, *([1, 6, 3, 2] if rescued else [2]))
    assert table.ranger.fate == ("" if rescued else "destroyed")
    if rescued:
        assert (table.ranger.ship.values, table.ranger.ship.level, table.ranger.ship.experience) == (
            [6, 3, 2],
            1,
            0,
        )
        table("launch", 3)
        assert table.ranger.hex == "F5" and table.voyage.hexes["F4"].encounter.strength == 5


def test_a_character_with_nothing_left_is_dead(table):
    table.inside()
    table.character.values = [1, 0, 0]
    table(NORTH, 2, 5, 6, 1)
    table("attack.character.0", 2)
    assert table.ranger.fate == "dead" and HEX_RANGER.playing(table.voyage) == []


@pytest.mark.parametrize(
    ("values", "offered", "after"),
    [
        ([5, 4, 3], set(), [5, 4, 3]),
        ([4, 4, 3], set(), [5, 4, 3]),
        ([4, 3, 3], set(), [5, 4, 3]),
        ([2, 3, 3], {"Combat +2", "Combat +1 and Shields +1"}, [2, 3, 3]),
    ],
)
def test_a_heal_asks_only_when_there_is_a_real_choice(table, values, offered, after):
    table.ship.values = values
    table(NORTH, 1, NOBODY, 2)
    assert {label for key, label in table.moves().items() if key.startswith("take")} == offered
    assert table.ship.values == after


def test_plus_one_never_passes_the_maximum(table):
    table.ship.values = [5, 2, 3]
    table(NORTH, 1, NOBODY, 3)
    table(NORTH, 1, NOBODY, 4)
    assert (table.ship.values, table.ship.maximums) == ([5, 3, 3], [5, 4, 3])


def test_a_boost_is_kept_until_it_is_spent_on_one_roll(table):
    table(NORTH, 1, NOBODY, 5, 6)
    table(NORTH, 1, 2, 6)
    assert table.moves()["boost.ship.2"] == "Boost: Engines 83%"
    table("boost.ship.2", 5)
    assert table.fight.strength == 1 and "boost.ship.2" not in table.moves()


def test_a_level_raises_a_maximum_and_restores_only_its_own_unit(table):
    table.ship.experience, table.ship.values, table.character.values = 37, [1, 1, 1], [1, 1, 1]
    table(NORTH, 1, NOBODY, 6)
    table("take0.1.0")
    assert (table.ship.level, table.ship.values, table.character.values) == (2, [5, 5, 3], [1, 1, 1])


@pytest.mark.parametrize(("endless", "experience"), [(False, 0), (True, 2)])
def test_an_explored_hex(endless, experience):
    table = Table(endless=endless)
    table.voyage.hexes["F4"] = Spot(row=1, cleared=True)
    table(NORTH, 2)
    assert table.fight.adversary == "Raiders" and "attack.character.0" not in table.moves()
    assert "Reward" not in table("auto", 1, 1)
    assert table.ship.experience == experience


def test_a_station_mends_a_point_a_turn_and_either_may_fight_there():
    table = Table(endless=True)
    table.ship.values, table.character.values = [1, 4, 3], [5, 2, 3]
    table("wait", 2)
    table("attack.character.0", 1)
    assert "attack.ship.0" not in table.moves()
    table("attack.character.0", 1)
    assert (table.ship.values, table.character.values, table.character.experience) == (
        [2, 4, 3],
        [5, 3, 3],
        2,
    )
    table("rest", 3, 4, 5)
    assert not any(table.ship.losses + table.character.losses)


@pytest.mark.parametrize(("reward", "after"), [(2, 3), (4, 5)])
def test_ports_and_stations_on_worlds_give_again_on_each_return(table, reward, after):
    table(NORTH, 4, NOBODY, 6, 1)
    table("world", 1, NOBODY, reward)
    table(SOUTH, 3)
    table.ship.values[0] = table.character.values[0] = 1
    table(NORTH, 3)
    assert table.ship.values[0] == table.character.values[0] == after


def test_jumps_and_travel_roll_for_each_hex(table):
    hexes = {"F4": 1, "F3": 6, "A1": 6}
    table.voyage.hexes |= {cell: Spot(row=row, cleared=True) for cell, row in hexes.items()}
    assert "jumpA1" not in table.moves()
    table("toF3", 1)
    table("auto", 1)
    assert table.ranger.hex == "F4"
    table("onward", 4)
    table("jumpA1", 1)
    assert (table.ranger.hex, table.fight.adversary) == ("A1", "Smugglers")


def test_a_mission_from_its_first_entrance_to_its_end(table):
    table(NORTH, 1, NOBODY, 1, 1, 5)
    table("mission1", 5, 1, 1, 6, 6)
    mission = table.voyage.missions[1]
    assert (table.fight.adversary, len(mission.rooms["D4"].doors)) == ("Crude Trap", 6)
    table("auto", 1)
    assert not mission.attained and table.character.experience == 6 + 1 + 6
    assert "Objective attained" in table(NORTH, 2, NOBODY, 1, 1)
    assert mission.rooms["D3"].doors == [3]
    table(SOUTH, 1)
    assert table.ranger.missions_done == 0
    assert "Mission complete" in table("auto", 1)
    assert (table.ranger.missions_done, table.ranger.mission, table.voyage.missions) == (1, None, {})


def test_the_last_room_holds_the_objective(table):
    table.inside(doors=[0])
    assert "very last room" in table(NORTH, 2, NOBODY, 6, 1)
    assert table.ranger.missions_done == 1


def test_exits(table):
    mission = table.inside(doors=range(6))
    table(NORTH, 1, NOBODY, 6)
    assert len(mission.rooms["D3"].doors) == 2 and set(mission.rooms["D3"].doors) - {3} <= {5, 0, 1}
    table(SOUTH, 3)
    mission.rooms["D3"].doors = [2, 3]
    table("go1", 2, NOBODY, 6, 1)
    assert mission.rooms["E4"].doors == [4, 5]
    mission.rooms["D2"] = Spot(row=2, cleared=True, doors=[0])
    table.ranger.room = "D2"
    table(NORTH, 6, NOBODY, 6, 6)
    assert mission.rooms["D1"].doors == [2, 3, 4]


def test_a_failed_mission_keeps_its_map_and_bars_others(table):
    mission = table.inside()
    table.voyage.missions[2] = mission.model_copy(update={"id": 2, "rooms": {}})
    table("leave")
    assert "mission2" not in table.moves()
    table("mission1", 3)
    table(NORTH, 6, NOBODY, 1, 1)
    assert "mission2" in table.moves()


@pytest.mark.parametrize("objective", ["Exterminate", "Special"])
def test_extermination_has_no_way_out_but_through(table, objective):
    table.inside(objective)
    assert "leave" not in table.moves()
    table(NORTH, 6, NOBODY, 1, 1)
    assert table.ranger.mission == 1
    assert "Mission complete" in table("toD5", 3, 2, NOBODY, 6, 1)


def test_a_special_mission_mixes_two_tables(table):
    table.inside("Special", "hive", "ruins")
    assert "Hatchery" in table(NORTH, 5, 1, 5, 1)
    assert (table.fight.adversary, table.fight.strength) == ("Collapsed Hallway", 2)
    assert "Yellow Gland" in table("auto", 1, 1)


def test_the_signal_finds_an_artifact_in_a_vault(table):
    table.inside("Exterminate", "ruins")
    table.ranger.artifacts = [AURA]
    table(NORTH, 4, 1, 3, 2)
    table("auto", 1, 1)
    assert (table.character.values[0], table.character.maximums[0]) == (
        6,
        6,
    ) and "signal" not in table.moves()
    table("toD5", 3, 2, 1, 6, 1)
    table("auto", 1, 1)
    table("toD3", 3, 3)
    assert "Mission complete" in table("signal", AURA, STUNNER)
    assert table.ranger.artifacts == [AURA, STUNNER]


def test_a_temple_teleports(table):
    table.inside(location="ruins")
    table(NORTH, 5, 1, 2, 1)
    table("auto", 1, 1)
    table("jumpD4", 2)
    assert (table.ranger.room, table.fight.adversary, table.fight.strength) == ("D4", "Defense Gun", 3)


@pytest.mark.parametrize(("faces", "remains"), [([4, 3], True), ([5], False)])
def test_a_ruin_may_be_left_freely_and_may_vanish(table, faces, remains):
    table.inside("Exterminate", "ruins")
    table("leave")
    assert table.ranger.failed_mission is None
    table("mission1", *faces)
    assert (1 in table.voyage.missions) == remains


def test_artifacts_work_once_a_mission(table):
    table.inside()
    table.ranger.artifacts, table.character.values = (
        [AURA, CRYSTAL, BELT, TELEPORTER, STUNNER, SHIELD_POD],
        [2, 2, 3],
    )
    table(NORTH, 2, 5, 6, 2)
    assert "stun" not in table.moves()
    table("attack.character.0", 6)
    table(f"answer{SHIELD_POD}")
    table("attack.character.0", 6)
    table(f"answer{AURA}", 1)
    table("boost.character.0", 5)
    table("boost.character.1", 5)
    assert (table.character.values, table.fight.strength) == ([2, 2, 3], 2)
    table("stun")
    assert table.character.experience == 2 + 6
    table("jumpD4", 2)
    table("attack.character.0", 6)
    assert set(table.moves()) == {"auto", "retire", *(f"attack.character.{index}" for index in range(3))}


def test_the_aura_rolls_an_adversary_again_and_the_pod_saves_a_life(table):
    table.inside()
    table.ranger.artifacts, table.character.values = [AURA, SHIELD_POD], [1, 0, 0]
    table(NORTH, 2, 5, 6, 1)
    table("aura", 2)
    table("attack.character.0", 6)
    assert (table.fight.strength, table.ranger.fate, table.character.values) == (2, "", [1, 0, 0])


@pytest.mark.parametrize(("endless", "fate"), [(False, "finished"), (True, "")])
def test_a_tour_ends_at_a_station(endless, fate):
    table = Table(endless=endless)
    table.ranger.hex, table.ranger.missions_done, table.voyage.hexes["F4"] = (
        "F4",
        3,
        Spot(row=1, cleared=True),
    )
    table(SOUTH, 3)
    assert table.ranger.fate == fate


def test_rangers_together_share_the_fight_and_one_gets_the_reward():
    table = Table(players=3)
    for player in (2, 3):
        table("follow1", player=player)
    table(NORTH, 1, 2, NOBODY, 3, 5)
    assert (table.fight.adversary, table.fight.strength) == ("Pirates", 5)
    table("attack.ship.0", 1)
    table("auto", 1, 1, 1, 1, player=2)
    assert [ranger.ship.experience for ranger in table.voyage.rangers.values()] == [1 + 2 + 3 + 5] * 3
    assert NORTH in table.moves()
    table("give3", 1, player=2)
    assert [ranger.ship.boosts[0] for ranger in table.voyage.rangers.values()] == [0, 0, 1]


def test_rangers_apart_share_only_the_map_and_may_wait_for_each_other():
    table = Table(players=2)
    table(NORTH, 1, NOBODY, 6)
    table("wait", 3)
    assert table.voyage.rangers[2].score == 0
    table(NORTH, 2, player=2)
    assert table.voyage.fight_of(table.voyage.rangers[2]).strength == 2
    table("auto", 1, 1, player=2)
    assert table.voyage.spot_of(table.ranger).encounter is None


def test_a_ranger_idling_at_the_entrance_does_not_spare_the_walk_back():
    table = Table(players=2)
    table.inside()
    idler = table.voyage.rangers[2]
    idler.mission, idler.room = 1, "D4"
    table(NORTH, 2, NOBODY, 1, 1)
    assert table.ranger.mission == 1
    table(SOUTH, 3)
    assert (table.ranger.missions_done, idler.missions_done) == (1, 1)


def test_a_finished_tour_cannot_be_farmed(table):
    table.ranger.hex, table.ranger.missions_done, table.voyage.hexes["F4"] = (
        "F4",
        3,
        Spot(row=1, cleared=True),
    )
    table(NORTH, 1, NOBODY, 1, 1, 1)
    assert table.ranger.score == 0 and "mission1" not in table.moves()


def test_the_state_does_not_grow_with_history():
    table = Table(endless=True)
    size = len(table.voyage.model_dump_json())
    for _ in range(300):
        table("wait", 1)
        table("auto", 1)
        while table.ranger.choices:
            table("take1.0.0")
    assert table.ship.level + table.character.level == 8
    assert len(table.voyage.model_dump_json()) < size + 30


def test_retiring_from_a_fight_is_no_escape():
    voyage = HEX_RANGER.sample(1, dice := Dice(seed=1))
    next(step for step in play_out(HEX_RANGER, voyage, at_random, dice, 99) if step.move.key == "launch")
    HEX_RANGER.apply(voyage, 1, "retire", dice, {})
    assert voyage.rangers[1].fate == "dead"


def test_a_ranger_takes_after_a_hero_without_gaining_a_point():
    ranger = Table().ranger
    preparation.take_after(ranger, "Gidget", "Kettle", [1, 4, 2])
    assert (ranger.character.name, ranger.ship.name, ranger.character.values) == (
        "Gidget",
        "Kettle",
        [3, 5, 4],
    )
