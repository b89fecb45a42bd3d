"""What a strider can attack with, and how an attack would stand before any die is rolled."""

from collections.abc import Iterator

from games.panzer_strider import contest, grid, movement
from games.panzer_strider.content import SHADOWS, WEAPONS
from games.panzer_strider.contest import Pool
from games.panzer_strider.grid import Square
from games.panzer_strider.state import Battle, Strike, Unit

UNARMED_DAMAGE, WAR_CRY_DIE = 2, 4
FISTS = "fists"


def strikes_of(battle: Battle, unit: Unit) -> list[Strike]:
    if unit.is_carrier or unit.art:
        return []
    shots = [] if battle.is_locked(unit) else _shots(unit, battle.turn)
    blows = [
        Strike(held.weapon, weapon.name, weapon.die, weapon.damage)
        for held in unit.weapons
        if not (weapon := WEAPONS[held.weapon]).inches
    ] or [Strike(FISTS, "Fists", None, UNARMED_DAMAGE)]
    push = Strike("push", "Push", blows[0].die, 0, is_push=True)
    # Two of the same weapon are one choice.
    return list({strike.key: strike for strike in (*shots, *blows, push)}.values())


def guns_of(unit: Unit) -> list[Strike]:
    """What it has ammunition for, even if that is cooling."""
    return list(_shots(unit, max((held.ready_on for held in unit.weapons), default=0)))


def aims_if_steady(unit: Unit) -> bool:
    return any(not gun.always_aimed for gun in guns_of(unit))


def _shots(unit: Unit, turn: int) -> Iterator[Strike]:
    for index, held in enumerate(unit.weapons):
        weapon = WEAPONS[held.weapon]
        modes = [(held.weapon, weapon.name, weapon.die, weapon.damage, 1)]
        if rapid := weapon.rapid:
            modes.append(("rapid", "Rapid fire", rapid.die, rapid.damage, rapid.shots))
        for key, title, die, damage, shots in modes if weapon.inches and held.ready_on <= turn else ():
            if held.shots is None or held.shots >= shots:
                yield Strike(
                    key,
                    title,
                    die,
                    damage,
                    weapon.reach,
                    is_shot=True,
                    always_aimed=weapon.always_aimed,
                    weapon=index,
                    shots=shots,
                )


def is_behind(strike: Strike, origin: Square, target: Unit) -> bool:
    """Ruling: a carrier has no back."""
    is_blow = not strike.is_shot and not target.is_carrier
    return is_blow and grid.arc_of(target.at, target.facing, origin) == "behind"


def is_aimed(battle: Battle, unit: Unit, strike: Strike, target: Unit, origin: Square) -> bool:
    """From `origin`, which is where the unit stands or where it might move to."""
    if target.is_carrier or strike.is_push:
        return False
    if not strike.is_shot:
        return bool(target.art) or is_behind(strike, origin, target)
    if battle.in_cloud(target.at) or (target.is_captain and battle.has_trait(target.side, SHADOWS)):
        return False
    moved = grid.distance(unit.at, origin) or unit.moved
    return strike.always_aimed or bool(target.art) or movement.is_steady(unit, moved)


def attack_pool(battle: Battle, unit: Unit, strike: Strike, has_cry: bool = False) -> Pool:
    extra = [*battle.sides[unit.side].attack_bonus, *[WAR_CRY_DIE] * has_cry]
    return contest.pool_of([*unit.attack, *([strike.die] if strike.die else ()), *extra])


def defence_pool(battle: Battle, unit: Unit, has_cry: bool = False) -> Pool:
    extra = [*battle.sides[unit.side].defence_bonus, *[WAR_CRY_DIE] * has_cry]
    return () if unit.art else contest.pool_of([*unit.defence, *extra])


def hands(battle: Battle, unit: Unit, strike: Strike, target: Unit) -> tuple[Pool, Pool]:
    return contest.best_hands(attack_pool(battle, unit, strike), defence_pool(battle, target))


def in_reach(battle: Battle, unit: Unit, origin: Square) -> list[tuple[Strike, Unit]]:
    return [
        (strike, enemy)
        for strike in strikes_of(battle, unit)
        for enemy in battle.enemies_of(unit)
        if grid.distance(origin, enemy.at) <= strike.reach
    ]
