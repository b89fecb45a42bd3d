"""Getting about, alone or with followers, and what is settled after every step."""

from games.hex_ranger import choices, encounters, grid, missions
from games.hex_ranger.state import Ranger, Voyage
from games.references import ref
from games.text import counted, listed
from games.turns import Referee


def party_of(voyage: Voyage, ranger: Ranger) -> list[Ranger]:
    """Whoever goes where this ranger goes. A follower who moves is going their own way."""
    ranger.leader = None
    return [other for other in voyage.beside(ranger) if other is ranger or other.leader == ranger.player]


def ways_out(voyage: Voyage, ranger: Ranger, cell: str) -> dict[int, str]:
    if ranger.mission is None:
        return grid.STAR_NEIGHBOURS[cell]
    return {door: grid.step(cell, door) for door in voyage.map_of(ranger)[cell].doors}


def routes(voyage: Voyage, ranger: Ranger) -> dict[str, list[str]]:
    """The ways across cleared hexes. The last step of one may be into the unknown."""
    spots = voyage.map_of(ranger)

    def onward(cell: str) -> list[str]:
        return list(ways_out(voyage, ranger, cell).values()) if cell in spots and spots[cell].cleared else []

    return grid.routes(ranger.cell, onward)


def landmarks(voyage: Voyage, ranger: Ranger, cell: str) -> list[str]:
    """What makes a hex worth travelling to."""
    mission, spot = voyage.mission_of(ranger), voyage.map_of(ranger).get(cell)
    if spot is None:
        return ["Unexplored"]
    here = [
        r.name for r in voyage.rangers.values() if r.on_map and (r.mission, r.cell) == (ranger.mission, cell)
    ]
    found = [spot.encounter.adversary] if spot.encounter else []
    if mission:
        place = mission.place(cell)
        return [*([place.name] if place.feature in ("entrance", "vault", "temple") else []), *found, *here]
    found += [f"Mission: {mission.goal}" for mission in voyage.missions_at(cell)]
    found += ["Space Station"] * (voyage.star_place(cell).feature == "station")
    found += ["Station on a world"] * ("station" in spot.harbours) + ["Star Port"] * ("port" in spot.harbours)
    found += ["Jump Point"] * (voyage.star_place(cell).feature == "jump")
    found += [counted(spot.worlds.count(0), "unexplored world")] * (0 in spot.worlds)
    return found + here


def jumps(voyage: Voyage, ranger: Ranger) -> list[str]:
    """Where a Jump Point or a Temple leads from here."""
    if mission := voyage.mission_of(ranger):
        ends = (
            mission.rooms_with("temple", "entrance") if mission.place(ranger.room).feature == "temple" else []
        )
    elif voyage.star_place(ranger.hex).feature == "jump":
        ends = [cell for cell in voyage.hexes if voyage.star_place(cell).feature == "jump"]
    else:
        ends = []
    return [cell for cell in ends if cell != ranger.cell]


def go(referee: Referee[Voyage], ranger: Ranger, cell: str) -> None:
    """One step or jump."""
    voyage = referee.state
    came_by = next(
        (way for way, there in ways_out(voyage, ranger, ranger.cell).items() if there == cell), None
    )
    encounters.arrive(referee, party_of(voyage, ranger), cell, came_by)


def travel(referee: Referee[Voyage], ranger: Ranger, destination: str) -> None:
    """Cross hex after hex, rolling for each, until something needs the ranger's attention."""
    mission = ranger.mission
    ranger.destination = destination
    for cell in routes(referee.state, ranger)[destination]:
        go(referee, ranger, cell)
        settle(referee)
        if _interrupted(referee, ranger) or ranger.mission != mission:
            break


def can_rest(voyage: Voyage, ranger: Ranger) -> bool:
    at_station = ranger.mission is None and voyage.star_place(ranger.hex).feature == "station"
    return at_station and any(ranger.ship.losses + ranger.character.losses)


def wait(referee: Referee[Voyage], ranger: Ranger) -> None:
    encounters.revisit(referee, referee.state.team_of(ranger), returning=False)


def rest(referee: Referee[Voyage], ranger: Ranger) -> None:
    """Wait at a station, turn after turn, until all is mended or someone attacks."""
    while can_rest(referee.state, ranger) and not _interrupted(referee, ranger):
        wait(referee, ranger)
        choices.settle(referee, ranger, decide_mending=True)


def _interrupted(referee: Referee[Voyage], ranger: Ranger) -> bool:
    return bool(ranger.fate or ranger.choices or referee.state.fight_of(ranger))


def follow(referee: Referee[Voyage], ranger: Ranger, leader: Ranger) -> None:
    for member in party_of(referee.state, ranger):
        member.leader = leader.player
    leader.leader = None
    referee.tell("team", f"{ref(ranger.name)} now follows {ref(leader.name)}.", ranger, leader)


def split(referee: Referee[Voyage], ranger: Ranger) -> None:
    party = party_of(referee.state, ranger)
    for member in party:
        member.leader = None
    referee.tell("team", f"{listed([ref(member.name) for member in party])} will go on alone.", *party)


def settle(referee: Referee[Voyage]) -> None:
    voyage = referee.state
    for id in {ranger.mission for ranger in voyage.rangers.values() if ranger.mission is not None}:
        missions.review(referee, voyage.missions[id])
    for ranger in voyage.rangers.values():
        if ranger.fate:
            ranger.mission, ranger.choices = None, []
        choices.settle(referee, ranger)
        if not ranger.on_map:
            continue
        if ranger.destination == ranger.cell:
            ranger.destination = ""
        if ranger.leader and ranger.leader not in [other.player for other in voyage.beside(ranger)]:
            ranger.leader = None
        at_rest = ranger.mission is None and not voyage.fight_of(ranger)
        if at_rest and voyage.is_due_home(ranger) and voyage.has_station(ranger.hex):
            ranger.fate, ranger.choices = "finished", []
            referee.tell(
                "fate", f"{ref(ranger.name)} docks at {ranger.hex}. The tour of duty is over.", ranger
            )
