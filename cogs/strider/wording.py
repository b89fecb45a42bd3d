"""Striders and their weapons in words."""

from games.panzer_strider import attacks, grid
from games.panzer_strider.content import ARTS, TRAITS, WEAPONS
from games.panzer_strider.crew import Held
from games.panzer_strider.state import Battle, Unit
from games.text import counted


def weapon(held: Held, turn: int = 0) -> str:
    kind = WEAPONS[held.weapon]
    notes = [f"range {kind.reach}"] * bool(kind.inches) + (
        [] if held.shots is None else [counted(held.shots, "shot")]
    )
    notes += ["cooling"] * (kind.cools > 0 and held.ready_on > turn)
    return kind.name + f" ({', '.join(notes)})" * bool(notes)


def trait(battle: Battle, side: int) -> str:
    key = battle.sides[side].trait
    if attacks.may_use(battle, side, key):
        return TRAITS[key].name
    return f"{TRAITS[key].name} ({'used' if battle.has_trait(side, key) else 'lost'})"


def place(battle: Battle, unit: Unit) -> str:
    facing = "".join(word[0] for word in grid.DIRECTIONS[unit.facing].split("-")).upper()
    return (
        grid.name_of(unit.at) + f" {facing}" * (not unit.is_carrier) + ", in cloud" * battle.in_cloud(unit.at)
    )


def unit_in_brief(battle: Battle, unit: Unit) -> str:
    return (
        f"{unit.name} {grid.name_of(unit.at)}"
        + ", hurt" * bool(unit.wounds)
        + ", locked" * battle.is_locked(unit)
    )


def unit_line(battle: Battle, unit: Unit) -> str:
    """Only the parts that are hurt, so that it fits a phone."""
    facts = [f"**{unit.name}**{' ★' * unit.is_captain} {place(battle, unit)}", f"moves {unit.speed}"]
    facts += [", ".join(weapon(held, battle.turn) for held in unit.weapons)] * bool(unit.weapons)
    if unit.is_carrier:
        facts.append(f"{sum(unit.hp.values())} HP")
    elif unit.wounds:
        facts.append(", ".join(f"{part} {unit.hp[part] or 'gone'}" for part in unit.wounds))
    facts += ["locked"] * battle.is_locked(unit) + ["misses its move"] * unit.misses_movement
    facts += ["immune this turn"] * battle.is_immortal(unit)
    facts += [f"{ARTS[unit.art].name} in turn {unit.art_due}"] if unit.art else []
    return " · ".join(facts)
