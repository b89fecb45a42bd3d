"""Striders and their weapons in words."""

from games.panzer_strider import grid
from games.panzer_strider.content import ARTS, WEAPONS
from games.panzer_strider.crew import Held
from games.panzer_strider.state import Battle, Unit
from games.text import counted


def weapon(held: Held, turn: int = 0) -> str:
    notes = [] if held.shots is None else [counted(held.shots, "shot")]
    notes += ["cooling"] * (WEAPONS[held.weapon].cools > 0 and held.ready_on > turn)
    return WEAPONS[held.weapon].name + f" ({', '.join(notes)})" * bool(notes)


def place(battle: Battle, unit: Unit) -> str:
    facing = "".join(word[0] for word in grid.DIRECTIONS[unit.facing].split("-")).upper()
    return (
        grid.name_of(unit.at) + f" {facing}" * (not unit.is_carrier) + ", in cloud" * battle.in_cloud(unit.at)
    )


def unit_line(battle: Battle, unit: Unit) -> str:
    """Only the parts that are hurt, so that it fits a phone."""
    facts = [f"**{unit.name}**{' ★' * unit.is_captain} {place(battle, unit)}"]
    facts += [", ".join(weapon(held, battle.turn) for held in unit.weapons)] * bool(unit.weapons)
    if unit.is_carrier:
        facts.append(f"{sum(unit.hp.values())} HP")
    elif unit.wounds:
        facts.append(", ".join(f"{part} {unit.hp[part] or 'gone'}" for part in unit.wounds))
    facts += ["locked"] * battle.is_locked(unit) + ["misses its move"] * unit.misses_movement
    facts += [f"{ARTS[unit.art].name} in turn {unit.art_due}"] if unit.art else []
    return " · ".join(facts)
