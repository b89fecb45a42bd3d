"""What a ranger may do now. Each move is listed once, with the deed that it stands for."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from games.errors import Refusal
from games.hex_ranger import choices, combat, encounters, grid, missions, preparation, rewards, travel
from games.hex_ranger.combat import Attack
from games.hex_ranger.state import MAX_RANGERS, Choice, Encounter, Mission, Ranger, Unit, Voyage
from games.hex_ranger.tables import ARTIFACTS, AURA, SHIELD_POD, STUNNER, TABLES, TELEPORTER
from games.references import ref
from games.text import checked_name, counted, find_exact
from games.turns import Move, Option, Question, Referee

RETIRE, JOIN_FIGHT = "retire", "joinfight"
MAX_NAME = 30
MENU_SIZE = 25
TRAVEL = "Travel to…"
_ARROWS = ("⬆️", "↗️", "↘️", "⬇️", "↙️", "↖️")
# Two rows of three, laid out as the directions lie.
_COMPASS = (5, 0, 1, 4, 3, 2)


def options(voyage: Voyage, ranger: Ranger, answers: Mapping[str, str]) -> Iterator[Option]:
    if ranger.fate:
        return
    fight = voyage.fight_of(ranger)
    if ranger.choices:
        yield from _choosing(voyage, ranger, ranger.choices[0])
    elif ranger.preparing:
        yield from _preparing(ranger, answers)
    elif fight:
        yield from _fighting(voyage, ranger, fight)
    elif watched := voyage.fight_watched_by(ranger):
        yield from _looking_on(voyage, ranger, watched)
    else:
        mission = voyage.mission_of(ranger)
        yield from _getting_about(voyage, ranger)
        yield from _on_foot(voyage, ranger, mission) if mission else _in_space(voyage, ranger)
    yield Option(Move(RETIRE, "Retire", by_command=True), partial(_retire, ranger=ranger))


def is_deserting(voyage: Voyage, ranger: Ranger) -> bool:
    """Nobody leaves a fight, unless it is another ranger's and they have taken no part."""
    return bool(voyage.fight_of(ranger) and (ranger.fighter or len(voyage.fighting_beside(ranger)) == 1))


def _retire(referee: Referee[Voyage], ranger: Ranger) -> None:
    ranger.fate = "dead" if is_deserting(referee.state, ranger) else "retired"
    text = "retires" if ranger.fate == "retired" else "gives up in mid-fight, and is lost"
    referee.tell("fate", f"{ref(ranger.name)} {text}.", ranger)


def _preparing(ranger: Ranger, answers: Mapping[str, str]) -> Iterator[Option]:
    units = [ranger.ship] if ranger.ships_lost else [ranger.character, ranger.ship]
    questions = tuple(
        Question(unit.side, f"Your {unit.side}'s name", unit.name, limit=MAX_NAME) for unit in units
    )

    def launch(referee: Referee[Voyage]) -> None:
        ranger.preparing = False
        referee.tell("launch", f"{ref(ranger.name)} launches in the {ref(ranger.ship.name)}.", ranger)
        encounters.arrive(referee, [ranger], ranger.hex)

    def rename(referee: Referee[Voyage]) -> None:
        for unit in units:
            unit.name = checked_name(answers.get(unit.side, unit.name), limit=MAX_NAME)
        if find_exact(
            ranger.name, [other.name for other in referee.state.rangers.values() if other is not ranger]
        ):
            raise Refusal(f"Another ranger on this map is called {ranger.name}. Choose another name.")

    yield Option(Move("launch", "Launch", "🚀", suggested=True), launch)
    yield Option(Move("names", "Change names", questions=questions), rename)
    for unit in units:
        for faces in preparation.other_assignments(unit):
            label = ", ".join(f"{name} {face}" for name, face in zip(unit.attributes, faces, strict=True))
            move = Move(
                f"{unit.side}{''.join(map(str, faces))}", label, menu=f"Assign the {unit.side}'s dice…"
            )
            yield Option(move, partial(_assign, unit=unit, faces=list(faces)))


def _assign(referee: Referee[Voyage], unit: Unit, faces: list[int]) -> None:
    preparation.assign(unit, faces)


def gains_key(gains: choices.Gains) -> str:
    return "take" + ".".join(map(str, gains))


def _choosing(voyage: Voyage, ranger: Ranger, choice: Choice) -> Iterator[Option]:
    def give(referee: Referee[Voyage], to: Ranger) -> None:
        ranger.choices.pop(0)
        referee.tell(
            "reward",
            f"{TABLES[choice.table].rewards[choice.face - 1].name} goes to {ref(to.name)}.",
            ranger,
            to,
        )
        rewards.grant(referee, to, choice.table, choice.face)

    def take(referee: Referee[Voyage], gains: choices.Gains) -> None:
        choices.take(referee, ranger, ranger.choices.pop(0), gains)

    if choice.kind == "give":
        for other in voyage.rangers.values():
            if other.player in choice.among and not other.fate:
                label = "Keep it" if other is ranger else f"Give it to {other.name}"
                yield Option(Move(f"give{other.player:x}", label), partial(give, to=other))
        return
    unit = ranger.unit(choice.side)
    best = choices.best_option(choice, unit)
    for gains in choices.options(choice, unit):
        move = Move(gains_key(gains), choices.describe(unit, gains), suggested=gains == best)
        yield Option(move, partial(take, gains=gains))


def attack_key(attack: Attack) -> str:
    return f"{'boost' if attack.boosted else 'attack'}.{attack.side}.{attack.attribute}"


def _fighting(voyage: Voyage, ranger: Ranger, fight: Encounter) -> Iterator[Option]:
    def deed(function: Callable[..., None], **more: object) -> Callable[[Referee[Voyage]], None]:
        return partial(function, ranger=ranger, fight=fight, **more)

    if not combat.in_danger(ranger.unit(combat.best_attack(voyage, ranger, fight).side)):
        yield Option(Move("auto", "Fight it out", "⚔️", suggested=True), deed(combat.fight_it_out))
    for attack in combat.attacks(voyage, ranger, fight):
        label = ranger.unit(attack.side).attributes[attack.attribute]
        if attack.boosted:
            artifact = combat.boosting_artifact(voyage, ranger, attack)
            label = f"{ARTIFACTS[artifact].name if artifact else 'Boost'}: {label}"
        row = 1 + 2 * attack.boosted + (attack.side == "character")
        move = Move(attack_key(attack), f"{label} {float(combat.chance(ranger, attack)):.0%}", row=row)
        yield Option(move, deed(combat.attack, chosen=attack))
    if fight.strength <= combat.STUNNER_REACH and combat.can_use(voyage, ranger, STUNNER):
        yield Option(Move("stun", "Stunner"), deed(combat.stun, stunner=STUNNER))
    if ranger.last_miss and ranger.character.losses[ranger.last_miss.attribute]:
        for artifact, label in ((SHIELD_POD, "Shield Pod: ignore that hit"), (AURA, "Aura: roll that again")):
            if combat.can_use(voyage, ranger, artifact):
                yield Option(Move(f"answer{artifact}", label), deed(combat.answer_miss, artifact=artifact))
    if not fight.begun and ranger.player in fight.faces and combat.can_use(voyage, ranger, AURA):
        yield Option(Move("aura", "Aura: roll the adversary again"), deed(combat.reroll_adversary))


def _looking_on(voyage: Voyage, ranger: Ranger, fight: Encounter) -> Iterator[Option]:
    join = partial(encounters.join_fight, party=[ranger], fight=fight)
    yield Option(Move(JOIN_FIGHT, "Join the fight", "⚔️", suggested=True), join)
    spots = voyage.map_of(ranger)
    # There is no slipping past an adversary that guards a new hex.
    yield from _steps(
        voyage, ranger, lambda cell: voyage.spot_of(ranger).cleared or (cell in spots and spots[cell].cleared)
    )


def _in_space(voyage: Voyage, ranger: Ranger) -> Iterator[Option]:
    def take(referee: Referee[Voyage], mission: Mission) -> None:
        missions.enter(referee, travel.party_of(voyage, ranger), mission)

    for mission in voyage.missions_at(ranger.hex):
        if missions.may_take(ranger, mission) and not voyage.is_due_home(ranger):
            label = f"{'Resume' if ranger.failed_mission else 'Mission'}: {mission.goal}"
            yield Option(
                Move(f"mission{mission.id}", label, "🎯", suggested=True), partial(take, mission=mission)
            )
    if left := voyage.spot_of(ranger).worlds.count(0):
        move = Move("world", f"Explore a world ({left} left)", "🪐", suggested=True)
        yield Option(move, partial(encounters.explore_world, ranger=ranger))
    for cell in travel.jumps(voyage, ranger)[:MENU_SIZE]:
        move = Move(f"jump{cell}", f"Jump to {cell}", menu="Jump to…", detail=_about(voyage, ranger, cell))
        yield Option(move, partial(travel.go, ranger=ranger, cell=cell))


def _on_foot(voyage: Voyage, ranger: Ranger, mission: Mission) -> Iterator[Option]:
    def teleport(referee: Referee[Voyage], cell: str) -> None:
        combat.use(referee, ranger, TELEPORTER)
        encounters.arrive(referee, [ranger], cell)

    if missions.may_use_signal(ranger, mission):
        move = Move("signal", "Use the signal", "📡", suggested=True)
        yield Option(move, partial(missions.use_signal, ranger=ranger, mission=mission))
    if missions.may_leave(ranger, mission):
        # After the exits, well away from where Fight it out just was.
        move = Move("leave", "Leave the ruin" if mission.in_ruins else "Abandon the mission", row=1)
        yield Option(move, partial(missions.leave, ranger=ranger, mission=mission))
    by_temple = travel.jumps(voyage, ranger)
    by_device = [
        cell
        for cell in mission.rooms
        if cell not in (ranger.room, *by_temple) and mission.rooms[cell].cleared
    ]
    ends = [("Temple", cell) for cell in by_temple]
    ends += [("Wrist device", cell) for cell in by_device if combat.can_use(voyage, ranger, TELEPORTER)]
    for index, (how, cell) in enumerate(ends):
        menu = "Teleport to…" if index < MENU_SIZE else "Teleport farther…"
        move = Move(f"jump{cell}", f"{how} to {cell}", menu=menu, detail=mission.place(cell).name)
        by_itself = partial(travel.go, ranger=ranger, cell=cell)
        yield Option(move, by_itself if cell in by_temple else partial(teleport, cell=cell))


def _about(voyage: Voyage, ranger: Ranger, cell: str) -> str:
    return ", ".join(travel.landmarks(voyage, ranger, cell))


def _second_row(ranger: Ranger) -> int:
    """On foot, one row of exits leaves room for the menus."""
    return 2 if ranger.mission is None else 1


def _steps(voyage: Voyage, ranger: Ranger, is_open: Callable[[str], bool]) -> Iterator[Option]:
    spots, ways = voyage.map_of(ranger), travel.ways_out(voyage, ranger, ranger.cell)
    for index, way in enumerate(_COMPASS):
        if way in ways and is_open(ways[way]):
            row = 1 if index < 3 else _second_row(ranger)
            move = Move(
                f"go{way}", grid.DIRECTIONS[way], _ARROWS[way], row=row, suggested=ways[way] not in spots
            )
            yield Option(move, partial(_step, ranger=ranger, cell=ways[way]))


def _getting_about(voyage: Voyage, ranger: Ranger) -> Iterator[Option]:
    yield from _steps(voyage, ranger, lambda cell: True)
    company = voyage.beside(ranger)[1:]
    resting = travel.can_rest(voyage, ranger)
    at_station = ranger.mission is None and voyage.star_place(ranger.hex).feature == "station"
    if at_station or voyage.endless or len(voyage.rangers) > 1:
        yield Option(Move("wait", "Wait", row=_second_row(ranger) - 1), partial(travel.wait, ranger=ranger))
    if resting:
        yield Option(Move("rest", "Rest until mended", "🔧", row=1), partial(travel.rest, ranger=ranger))
    side_row = 2 if ranger.mission is None else 0
    if ranger.leader or any(other.leader == ranger.player for other in company):
        yield Option(Move("split", "Go on alone", row=side_row), partial(travel.split, ranger=ranger))
    elif company:
        for index, leader in enumerate(sorted(company, key=lambda other: bool(other.leader))):
            move = Move(
                f"follow{leader.player:x}", f"Follow {leader.name}", row=side_row, menu=TRAVEL * bool(index)
            )
            yield Option(move, partial(travel.follow, ranger=ranger, leader=leader))
    for cell, steps in destinations(voyage, ranger).items():
        deed = partial(travel.travel, ranger=ranger, destination=cell)
        if cell == ranger.destination:
            yield Option(Move("onward", f"Travel on to {cell}", row=side_row, suggested=True), deed)
        label = f"{cell}: {_about(voyage, ranger, cell) or 'explored'}"
        yield Option(
            Move(f"to{cell}", label, menu=TRAVEL, detail=f"{counted(steps, 'hex', 'hexes')} away"), deed
        )


def _step(referee: Referee[Voyage], ranger: Ranger, cell: str) -> None:
    ranger.destination = ""
    travel.go(referee, ranger, cell)


def destinations(voyage: Voyage, ranger: Ranger) -> dict[str, int]:
    """A menu's worth of places and their distances: first the nearest of each sort, then the rest."""
    spots = voyage.map_of(ranger)
    seen: set[str] = set()
    urgent = {ranger.destination, ranger.failed_mission and voyage.missions[ranger.failed_mission].hex}
    ranked = []
    for cell, route in travel.routes(voyage, ranger).items():
        sorts = {mark.partition(":")[0] for mark in travel.landmarks(voyage, ranger, cell)}
        is_first = bool(sorts - seen) or cell in urgent
        if route and (is_first or cell in spots or ranger.mission is not None):
            ranked.append((not is_first, not sorts, len(route), cell))
            seen |= sorts
    return {cell: steps for *_, steps, cell in sorted(ranked)[: MENU_SIZE - MAX_RANGERS]}
