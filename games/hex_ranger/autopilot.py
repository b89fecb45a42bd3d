"""A careful computer ranger. It sees no more than a player does."""

from collections.abc import Callable

from games.hex_ranger import choices, combat, moves, travel
from games.hex_ranger.state import Encounter, Mission, Ranger, Unit, Voyage
from games.hex_ranger.tables import AURA, SHIELD_POD

# An endless game has no end of its own, so the computer retires after this many missions.
ENDLESS_MISSIONS = 10


def choose(voyage: Voyage, ranger: Ranger) -> str:
    legal = {option.move.key for option in moves.options(voyage, ranger, {})}
    if ranger.choices:
        choice = ranger.choices[0]
        if choice.kind == "give":
            return f"give{ranger.player:x}"
        return moves.gains_key(choices.best_option(choice, ranger.unit(choice.side)))
    if ranger.preparing:
        return "launch"
    if fight := voyage.fight_of(ranger):
        return _fight(voyage, ranger, fight, legal)
    if moves.JOIN_FIGHT in legal:
        return moves.JOIN_FIGHT
    mission = voyage.mission_of(ranger)
    return _on_foot(voyage, ranger, mission, legal) if mission else _in_space(voyage, ranger, legal)


def _is_worn(unit: Unit) -> bool:
    return max(unit.values) <= 3 and sum(unit.losses) >= 3


def _fight(voyage: Voyage, ranger: Ranger, fight: Encounter, legal: set[str]) -> str:
    boosted = combat.best_attack(voyage, ranger, fight, boosted=True)
    if "auto" in legal and not (boosted.boosted and _is_worn(ranger.unit(boosted.side))):
        return "auto"
    saves = [key for key in ("stun", f"answer{SHIELD_POD}", f"answer{AURA}") if key in legal]
    return saves[0] if saves else moves.attack_key(boosted)


def _toward(voyage: Voyage, ranger: Ranger, wanted: Callable[[str], object]) -> str | None:
    """The move toward the nearest hex that is wanted."""
    for cell, route in travel.routes(voyage, ranger).items():
        if route and wanted(cell):
            if cell in moves.destinations(voyage, ranger):
                return f"to{cell}"
            ways = travel.ways_out(voyage, ranger, ranger.cell)
            return next(f"go{way}" for way, there in ways.items() if there == route[0])
    return None


def _on_foot(voyage: Voyage, ranger: Ranger, mission: Mission, legal: set[str]) -> str:
    if "signal" in legal:
        return "signal"
    fleeing = _is_worn(ranger.character) and (mission.in_ruins or not mission.exterminate)
    if fleeing and "leave" in legal:
        return "leave"
    if mission.signal and mission.rooms_with("vault"):
        goals = set(mission.rooms_with("vault"))
    else:
        goals = set(mission.rooms_with("entrance")) if mission.attained or fleeing else mission.unexplored
    return _toward(voyage, ranger, goals.__contains__) or moves.RETIRE


def _in_space(voyage: Voyage, ranger: Ranger, legal: set[str]) -> str:
    def is_station_hex(cell: str) -> bool:
        return cell in voyage.hexes and voyage.star_place(cell).feature == "station"

    def is_on_offer(mission: Mission) -> bool:
        return ranger.failed_mission in (None, mission.id)

    def has_work(cell: str) -> bool:
        if any(map(is_on_offer, voyage.missions_at(cell))):
            return True
        spot = voyage.hexes.get(cell)
        return not ranger.failed_mission and (spot is None or not spot.cleared or 0 in spot.worlds)

    if ranger.missions_done >= ENDLESS_MISSIONS:
        return moves.RETIRE
    if voyage.is_due_home(ranger):
        return (
            _toward(voyage, ranger, lambda cell: cell in voyage.hexes and voyage.has_station(cell))
            or moves.RETIRE
        )
    if "rest" in legal:
        return "rest"
    if (_is_worn(ranger.ship) or _is_worn(ranger.character)) and (
        home := _toward(voyage, ranger, is_station_hex)
    ):
        return home
    here = sorted(key for key in legal if key.startswith("mission")) + ["world"] * ("world" in legal)
    return here[0] if here else _toward(voyage, ranger, has_work) or moves.RETIRE
