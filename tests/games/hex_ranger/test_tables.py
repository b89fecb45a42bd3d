import pytest

from games.dice.source import Dice
from games.errors import Refusal
from games.hex_ranger.lookup import look_up, read_faces

HEAL, GOAL = "(heal)", "Mission Objective"
# For each row: the location, its worlds or exits for each face of a die, the adversary, and the reward.
ONE_TWO, ONE_THREE, TWO_FOUR, ONE_SIX = "121212", "112233", "223344", "123456"
ENTRANCE = ("Entrance", ONE_SIX, "none", "none")
ROWS = {
    "star": [
        ("Empty", "", "Smugglers", "Mission"),
        ("Space Station", "", "Raiders", f"Salvage {HEAL}"),
        ("Small System", "010101", "Pirates", "Weapons/Armor Upgrade (Combat +1)"),
        ("Large System", ONE_TWO, "Aliens", "Tech Upgrade (Shields +1)"),
        ("Nebula", ONE_THREE, "Bounty Hunter", "Emergency Power (boost)"),
        ("Jump Point", TWO_FOUR, "none", "none"),
    ],
    "world": [
        ("Desolate", "", "Smugglers", "Mission"),
        ("Water", "", "Raiders", f"Star Port {HEAL}"),
        ("Jungle", "", "Aliens", "Mission"),
        ("Ice", "", "Orbital Defenses", "Space Station (one attribute restored)"),
        ("Volcanic", "", "Rogue Navy", "Mission"),
        ("Garden", "", "none", "none"),
    ],
    "mining": [
        ("Corridor", "222222", "Stuck Bulkhead", GOAL),
        ("Small Room", ONE_TWO, "Mining Droids", f"MedPac {HEAL}"),
        ("Large Room", ONE_THREE, "Smugglers", "Weapon Upgrade (Body +1)"),
        ("Lab", ONE_THREE, "Alien Monster", "Hard Choice (Spirit +1)"),
        ("Courtyard", TWO_FOUR, "Rogue AI", "StimPac (Spirit boost)"),
        ENTRANCE,
    ],
    "hive": [
        ("Membrane Tunnel", "222222", "Workers", GOAL),
        ("Small Room", ONE_TWO, "Mutant Colonists", f"Gell Pod {HEAL}"),
        ("Large Room", ONE_THREE, "Soldiers", "Glowing Spores (Mind +1)"),
        ("Feeding Room", TWO_FOUR, "Merged Colonists", "Strange Smells (Spirit +1)"),
        ("Hatchery", ONE_SIX, "Queen", "Yellow Gland (Body boost)"),
        ENTRANCE,
    ],
    "derelict": [
        ("Corridor", "222222", "Stuck Bulkhead", GOAL),
        ("Small Room", ONE_TWO, "Plasma Leak", f"Med Station {HEAL}"),
        ("Large Room", ONE_THREE, "Ionized Conduits", "Weapon Locker (Body +1)"),
        ("Control Room", ONE_THREE, "Hull Breach", "Data Retrieval (Mind +1)"),
        ("Auxiliary Engine Room", ONE_THREE, "Core Overload", "StimPac (Spirit boost)"),
        ENTRANCE,
    ],
    "colony": [
        ("Corridor", "222222", "Infected", GOAL),
        ("Small Room", ONE_TWO, "Zombies", f"MedPac {HEAL}"),
        ("Large Room", ONE_THREE, "Mutant Zombies", "Weapon Upgrade (Body +1)"),
        ("Lab", ONE_THREE, "Infected Marines", "Hard Choice (Mind +1)"),
        ("Courtyard", TWO_FOUR, "Abomination", "StimPac (Spirit boost)"),
        ENTRANCE,
    ],
    "pirate": [
        ("Corridor", "222222", "Crude Trap", GOAL),
        ("Small Room", ONE_TWO, "Rookie Pirate", f"Hack Doctor {HEAL}"),
        ("Large Room", ONE_THREE, "Pirate", "Stolen Military Hardware (Body +1)"),
        ("Vault", ONE_THREE, "Veteran Cutthroat", "Tactics (Mind +1)"),
        ("Great Hall", TWO_FOUR, "Cyborg Captain", "I Am The Law (Spirit boost)"),
        ENTRANCE,
    ],
    "ruins": [
        ("Corridor", "222222", "Collapsed Hallway", "Ghostly Whispers (any attribute +1 for good)"),
        ("Small Room", ONE_TWO, "Defense Gun", f"Nanomeds {HEAL}"),
        ("Large Room", ONE_TWO, "Robot", "Armor Upgrade (Body +1 for good)"),
        ("Vault", ONE_TWO, "Warbot", "Secrets of the Ancients (Mind +1 for good)"),
        ("Temple", ONE_THREE, "Death Machine", "Strange Energy (Spirit +1 for good)"),
        ("Entrance", ONE_THREE, "Ancient AI", "Anomalous Signal"),
    ],
}
MISSIONS = [
    ("Place Bomb", "Abandoned Mining Facility", "Colonists", "Data", "Plague Cure"),
    ("Rescue", "Alien Hive", "Workers", "The List", "Key to Time"),
    ("Find", "Derelict Ship", "Civilians", "Codes", "Power Source"),
    ("Discover", "Infected Colony/Research Facility", "Alien Dignitary", "The Doctor", "New Dimension"),
    ("Exterminate", "Pirate Base", "Senator", "Survivors", "Coordinates"),
    ("Special", "Precursor Ruins", "Pilot", "Formula", "Hidden Base"),
]
ARTIFACTS = [
    "Strange Aura",
    "Glowing Crystal",
    "Anti-grav Belt",
    "Wrist Teleport Device",
    "Stunner",
    "Personal Shield Pod",
]


def read(name, *faces):
    return {what.split(" (")[0]: meaning for what, _, meaning in look_up(name, [], Dice(faces, seed=0)).lines}


@pytest.mark.parametrize("name", ROWS)
def test_every_cell(name):
    for face, (place, counts, adversary, reward) in enumerate(ROWS[name], 1):
        strength = "" if adversary == "none" else f", Strength {face + (name == 'ruins')}"
        assert read(name, 1, face, 1)["Adversary"] == adversary + strength
        assert read(name, 1, 1, face)["Reward"] == reward
        for count_face in range(1, 7):
            found = read(name, face, 2, 3, count_face)
            assert (found["Location"], found["Experience"]) == (place, str(face + 5))
            assert found.get("Worlds", found.get("Exits", ""))[:1] == counts[count_face - 1 : count_face]


def test_every_mission_and_artifact_cell():
    for face, (objective, location, *sought) in enumerate(MISSIONS, 1):
        assert read("mission", face, 1)["Objective"] == objective
        assert (
            read("mission", 1, face)["Location"]
            == read("mission", 6, 1, face)["Adversaries from"]
            == location
        )
        assert [read("mission", row, 1, face)[MISSIONS[row - 1][0]] for row in (2, 3, 4)] == sought
        assert look_up("artifact", [face], Dice()).headline == ARTIFACTS[face - 1]


def test_emergency_power():
    picked = [read("star", 1, 1, 5, face)["Boost"] for face in range(1, 7)]
    assert picked == ["Combat", "Combat", "Shields", "Shields", "Engines", "Engines"]


@pytest.mark.parametrize("typed", ["3,4", "3,4,7", "three", "1,1,1,1", ","])
def test_wrong_dice_are_refused(typed):
    with pytest.raises(Refusal):
        look_up("star", read_faces(typed), Dice())
