"""Going on missions, leaving them and finishing them."""

from games.hex_ranger import encounters, grid
from games.hex_ranger.state import Mission, Ranger, Voyage
from games.hex_ranger.tables import ARTIFACTS
from games.references import ref
from games.turns import Referee

VANISHES_FROM = 5


def may_take(ranger: Ranger, mission: Mission) -> bool:
    return ranger.failed_mission in (None, mission.id)


def inside(voyage: Voyage, mission: Mission) -> list[Ranger]:
    return [ranger for ranger in voyage.rangers.values() if ranger.mission == mission.id and not ranger.fate]


def enter(referee: Referee[Voyage], party: list[Ranger], mission: Mission) -> None:
    voyage = referee.state
    if mission.in_ruins and mission.rooms and not inside(voyage, mission):
        face = referee.dice.roll()
        if face >= VANISHES_FROM:
            del voyage.missions[mission.id]
            referee.tell("vanished", f"The ruin has gone for ever [{face}].", *party)
            return
        referee.tell("quiet", f"The ruin is still there [{face}].", *party)
    party = [ranger for ranger in party if may_take(ranger, mission)]
    for ranger in party:
        ranger.mission, ranger.destination = mission.id, ""
    referee.tell("mission", f"Mission under way: {mission.title}.", *party)
    encounters.arrive(referee, party, grid.FIRST_ROOM)


def may_leave(ranger: Ranger, mission: Mission) -> bool:
    return mission.place(ranger.room).feature == "entrance" and (mission.in_ruins or not mission.exterminate)


def leave(referee: Referee[Voyage], ranger: Ranger, mission: Mission) -> None:
    """Followers stay: failing a mission is each ranger's own decision."""
    _board_ship(ranger)
    ranger.failed_mission = None if mission.in_ruins else mission.id
    if mission.in_ruins:
        referee.tell("left", "You leave the ruin. It may not be here when you return.", ranger)
    else:
        referee.tell("failed", "Mission failed. You can take no other until it is finished.", ranger)


def _board_ship(ranger: Ranger) -> None:
    ranger.mission, ranger.room, ranger.destination = None, "", ""


def may_use_signal(ranger: Ranger, mission: Mission) -> bool:
    return mission.signal and mission.place(ranger.room).feature == "vault"


def use_signal(referee: Referee[Voyage], ranger: Ranger, mission: Mission) -> None:
    face = referee.dice.roll()
    while face in ranger.artifacts and len(ranger.artifacts) < len(ARTIFACTS):
        face = referee.dice.roll()
    ranger.artifacts = sorted({*ranger.artifacts, face})
    found = (
        f"{ref(ranger.name)} finds the {ARTIFACTS[face].name} [{face}]. "
        f"Once a mission: {ARTIFACTS[face].power}."
    )
    referee.tell("artifact", found, *inside(referee.state, mission))
    _complete(referee, mission)


def review(referee: Referee[Voyage], mission: Mission) -> None:
    """Complete the mission if that is due, and send home whoever isn't still fighting."""
    voyage = referee.state
    rangers = inside(voyage, mission)
    resting = [ranger for ranger in rangers if not voyage.fight_of(ranger)]
    if resting and not mission.complete:
        carried = any(ranger.player in mission.carriers for ranger in rangers)
        bearers = [ranger for ranger in resting if ranger.player in mission.carriers or not carried]
        artifact_waits = mission.signal and mission.rooms_with("vault")
        if not mission.unexplored and not artifact_waits:
            if not (mission.attained or mission.exterminate or mission.in_ruins):
                referee.tell(
                    "objective", f"Objective attained, in the very last room: {mission.goal}.", *rangers
                )
            _complete(referee, mission)
        elif mission.attained and any(mission.place(ranger.room).feature == "entrance" for ranger in bearers):
            _complete(referee, mission)
    if mission.complete:
        for ranger in resting:
            _board_ship(ranger)
        if len(resting) == len(rangers):
            del voyage.missions[mission.id]


def _complete(referee: Referee[Voyage], mission: Mission) -> None:
    mission.complete = True
    rangers = inside(referee.state, mission)
    for ranger in rangers:
        ranger.missions_done += 1
    for ranger in referee.state.rangers.values():
        if ranger.failed_mission == mission.id:
            ranger.failed_mission = None
    referee.tell("complete", f"Mission complete: {mission.title}.", *rangers)
