"""Where a hit lands, what it breaks, and healing."""

from games.panzer_strider.content import HULL, PARTS, WEAPONS
from games.panzer_strider.state import Battle, Unit
from games.text import listed
from games.turns import Referee


def random_part(referee: Referee[Battle], unit: Unit) -> str:
    if unit.is_carrier:
        return HULL
    while not unit.hp[part := PARTS[referee.dice.roll(6) - 1]]:
        pass
    return part


def wound(referee: Referee[Battle], unit: Unit, part: str, amount: int) -> None:
    referee.state.last_damage_on = referee.state.turn
    unit.hp[part] = max(0, unit.hp[part] - amount)
    if unit.hp[part]:
        return
    if unit.is_vital(part):
        destroy(referee, unit)
        return
    dropped = [WEAPONS[held.weapon].name for held in unit.weapons if part in held.arms]
    unit.weapons = [held for held in unit.weapons if part not in held.arms]
    referee.tell("loss", f"{unit.name} loses its {listed([part, *dropped])}.")


def destroy(referee: Referee[Battle], unit: Unit) -> None:
    unit.is_lost, unit.art = True, ""
    referee.state.unlock(unit)
    referee.tell("loss", f"{unit.name} is destroyed.")


def heal(referee: Referee[Battle], unit: Unit, part: str | None = None) -> None:
    """Ruling: a destroyed limb comes back, but the weapon that it held doesn't."""
    unit.hp |= {part: unit.full_hp[part]} if part else unit.full_hp
    referee.tell("heal", f"{unit.name}'s {part} is whole again." if part else f"{unit.name} is fully healed.")
