"""Entering hexes: the dice for a new one or an explored one, and what winning there brings."""

from games.hex_ranger import choices, grid, rewards
from games.hex_ranger.state import Encounter, Mission, Ranger, Side, Spot, Voyage
from games.hex_ranger.tables import ENTRANCE_ROW, STAR, STATION_ROW, TABLES, WORLD, Place
from games.references import ref
from games.text import counted, listed
from games.turns import Referee

NOBODY_FROM = 3
FIRST_HEX_REROLLS_FROM = 4


def arrive(referee: Referee[Voyage], party: list[Ranger], cell: str, came_by: int | None = None) -> None:
    """Put the party in a hex of its present map, and roll for it."""
    voyage, first = referee.state, party[0]
    for ranger in party:
        if ranger.mission is None:
            ranger.hex = cell
        else:
            ranger.room = cell
    spot = voyage.map_of(first).get(cell)
    if spot is None:
        _discover(referee, party, came_by)
    elif fight := spot.encounter:
        fight.visitors += [ranger.player for ranger in party if ranger.player not in fight.visitors]
        fight.returning = spot.cleared
        join_fight(referee, [ranger for ranger in party if ranger is first or not ranger.is_away], fight)
    else:
        revisit(referee, party, returning=True)


def join_fight(referee: Referee[Voyage], party: list[Ranger], fight: Encounter) -> None:
    fight.let_in(party)
    text = f"{_names(party)} will join the fight at {party[0].cell}: {fight.adversary}!"
    referee.tell("fight", text, *referee.state.beside(party[0]))


def _names(party: list[Ranger]) -> str:
    return listed([ref(ranger.name) for ranger in party])


def _tables_for(referee: Referee[Voyage], ranger: Ranger) -> tuple[str, str]:
    mission = referee.state.mission_of(ranger)
    return (mission.location, mission.foes) if mission else (STAR, STAR)


def _roll_new(
    referee: Referee[Voyage], first: Ranger, table: str, foes: str, fixed_row: int = 0
) -> Encounter:
    dice = referee.dice
    location = fixed_row or dice.roll()
    faces = {}
    for ranger in referee.state.team_of(first):
        faces[ranger.player] = dice.roll()
        while fixed_row and faces[ranger.player] >= FIRST_HEX_REROLLS_FROM:
            faces[ranger.player] = dice.roll()
    reward = dice.roll()
    while fixed_row and TABLES[table].rewards[reward - 1].effect == "objective":
        reward = dice.roll()
    return Encounter(
        table=table, foes=foes, faces=faces, location_face=location, reward_face=reward, fighters=list(faces)
    )


def _dice_of(encounter: Encounter) -> str:
    return (
        f"[{encounter.location_face}, {'+'.join(map(str, encounter.faces.values()))}, "
        f"{encounter.reward_face}]"
    )


def _discover(referee: Referee[Voyage], party: list[Ranger], came_by: int | None) -> None:
    voyage, first = referee.state, party[0]
    mission, spots = voyage.mission_of(first), voyage.map_of(first)
    first_row = ENTRANCE_ROW if mission else STATION_ROW
    fixed_row = 0 if spots else first_row
    encounter = _roll_new(referee, first, *_tables_for(referee, first), fixed_row)
    encounter.visitors = [ranger.player for ranger in party]
    place = TABLES[encounter.table].places[encounter.location_face - 1]
    count = place.count_for(referee.dice.roll()) if place.count else 0
    spot = Spot(row=encounter.location_face)
    if mission:
        spot.doors = _doors(referee, mission, first.room, place, count, came_by)
        extent = f", with {counted(len(spot.doors), 'exit')}"
    else:
        spot.worlds = [0] * count
        extent = f", with {counted(count, 'world')}" if count else ""
    spots[first.cell] = spot
    referee.tell("place", f"{first.cell}: {place.name}{extent} {_dice_of(encounter)}.", *voyage.beside(first))
    face(referee, first, encounter)


def _doors(
    referee: Referee[Voyage], mission: Mission, cell: str, place: Place, count: int, came_by: int | None
) -> list[int]:
    around = {way: grid.step(cell, way) for way in range(6)}
    mapped = {way: mission.rooms[there] for way, there in around.items() if there in mission.rooms}
    doors = [way for way, room in mapped.items() if grid.opposite(way) in room.doors]
    free = [way for way, there in around.items() if way not in mapped and there in grid.MISSION_MAP]
    if place.feature == "corridor" and came_by is not None:
        count, free = 2, [way for way in free if (way - came_by) % 6 in (5, 0, 1)]
    return sorted(doors + referee.dice.shuffled(free)[: max(0, count - len(doors))])


def explore_world(referee: Referee[Voyage], ranger: Ranger) -> None:
    voyage = referee.state
    worlds = voyage.spot_of(ranger).worlds
    encounter = _roll_new(referee, ranger, WORLD, WORLD)
    worlds[worlds.index(0)] = encounter.location_face
    kind = TABLES[WORLD].places[encounter.location_face - 1].name
    referee.tell("world", f"{ranger.hex}: {kind} world {_dice_of(encounter)}.", *voyage.beside(ranger))
    face(referee, ranger, encounter)


def revisit(referee: Referee[Voyage], party: list[Ranger], returning: bool) -> None:
    """The explored-hex die, for entering a hex again or waiting in it."""
    table, foes = _tables_for(referee, party[0])
    faces = {ranger.player: referee.dice.roll() for ranger in referee.state.team_of(party[0])}
    visitors = [ranger.player for ranger in party]
    encounter = Encounter(
        table=table, foes=foes, faces=faces, visitors=visitors, returning=returning, fighters=list(faces)
    )
    face(referee, party[0], encounter)


def face(referee: Referee[Voyage], first: Ranger, encounter: Encounter) -> None:
    """Work out the adversary from its dice, and start the fight if there is one."""
    table, present = TABLES[encounter.foes], referee.state.beside(first)
    faces = list(encounter.faces.values())
    counting = [
        die for die in faces if table.strength(die) and (encounter.location_face or die < NOBODY_FROM)
    ]
    encounter.adversary = table.adversaries[max(counting) - 1] if counting else ""
    encounter.strength = encounter.full_strength = sum(map(table.strength, counting))
    # Alone in a new hex, all three dice are experience even if one of them shows nobody.
    encounter.adversary_experience = sum(faces if encounter.location_face and len(faces) == 1 else counting)
    referee.state.spot_of(first).encounter = encounter
    where = "" if encounter.location_face else f"{first.cell} [{'+'.join(map(str, faces))}]: "
    if counting:
        referee.tell("fight", f"{where}{encounter.adversary}, Strength {encounter.strength}!", *present)
    else:
        referee.tell("quiet", f"{where}all quiet." if where else "Nobody is here.", *present)
        conclude(referee, first)


def conclude(referee: Referee[Voyage], victor: Ranger) -> None:
    """The adversary is beaten, or there was none: the reward, then the experience."""
    voyage = referee.state
    spot, present = voyage.spot_of(victor), voyage.fighting_beside(victor)
    encounter = spot.encounter
    assert encounter
    spot.encounter, spot.cleared = None, True
    if encounter.adversary:
        referee.tell("won", f"{encounter.adversary}: defeated.", *voyage.beside(victor))
    if encounter.reward_face:
        rewards.claim(referee, present, encounter.table, encounter.reward_face)
    experience = encounter.location_face + encounter.adversary_experience + encounter.reward_face
    if not encounter.location_face and not voyage.endless:
        experience = 0
    usual: Side = "ship" if victor.mission is None else "character"
    for ranger in present:
        if usual == "ship" and ranger.player in encounter.visitors:
            rewards.dock(referee, ranger, encounter.returning)
        # A tour's score closes with its last mission, or staying away from stations would farm it.
        choices.earn(ranger, ranger.fighter or usual, experience, scores=not voyage.is_due_home(ranger))
        ranger.fights_won += bool(encounter.adversary)
        ranger.fighter = ranger.last_miss = None
    if experience:
        referee.tell("experience", f"+{experience} experience.", *present)
