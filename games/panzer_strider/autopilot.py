"""The computer's play. It looks one attack ahead, and has only the choices that a player is offered."""

import math
from dataclasses import replace
from statistics import fmean

from games.panzer_strider import attacks, contest, grid, movement, moves, phases, strikes
from games.panzer_strider.content import READY_MADE, RENEWAL
from games.panzer_strider.grid import Square, distance
from games.panzer_strider.shortcuts import Shortcut, shortcuts
from games.panzer_strider.state import Ask, Attack, Battle, Strike, Unit

# A strider is worth 1. A carrier is the whole battle.
CARRIER_WORTH = 3.0
CAUTION, EAGERNESS = 0.25, 0.02


def choose(battle: Battle) -> str:
    if battle.asks:
        return _answer(battle, battle.asks[0])
    if battle.attack:
        return _during(battle, battle.attack)
    if battle.pondering:
        return moves.CONFIRM
    match battle.phase:
        case "challenge":
            return f"crew.{next(name for name in READY_MADE if name != battle.sides[0].faction)}"
        case "terrain":
            return moves.SCATTER
        case "initiative":
            return moves.FIRST
        case "movement":
            return _move(battle)
    return _fight(battle)


def _harm(target: Unit, part: str, amount: int) -> float:
    share = 1 if amount >= target.hp[part] else 0.7 * amount / target.hp[part]
    part_worth = 1 if target.is_vital(part) else 0.3
    return share * (CARRIER_WORTH if target.is_carrier else part_worth)


def _worth(battle: Battle, unit: Unit, strike: Strike, target: Unit, origin: Square) -> float:
    """The harm to expect of an attack."""
    if strike.is_push:
        # It frees a gunner from a lock.
        return 0.08 * (battle.is_locked(unit) and bool(strikes.guns_of(unit)) and _is_unarmed(battle, unit))
    if battle.is_immortal(target) or _would_waste_a_gun(battle, unit, strike):
        return 0
    chance = float(contest.hit_chance(*strikes.hands(battle, unit, strike, target)))
    by_roll = target.art or strikes.is_behind(strike, origin, target)
    amount = max(strike.die or 0, *unit.attack) * 2 // 3 if by_roll else strike.damage
    harms = [_harm(target, part, amount) for part in target.parts_left]
    is_aimed = strikes.is_aimed(battle, unit, strike, target, origin)
    return chance * (max(harms) if is_aimed else sum(harms) / len(harms))


def _would_waste_a_gun(battle: Battle, unit: Unit, strike: Strike) -> bool:
    return strike.key == strikes.FISTS and bool(strikes.guns_of(unit)) and not battle.is_locked(unit)


def _is_unarmed(battle: Battle, unit: Unit) -> bool:
    return any(strike.key == strikes.FISTS for strike in strikes.strikes_of(battle, unit))


def _best_attack(battle: Battle, unit: Unit, origin: Square) -> tuple[float, str]:
    return max(
        (
            (_worth(battle, unit, strike, target, origin), f"attack.{strike.key}.{target.id}")
            for strike, target in strikes.in_reach(battle, unit, origin)
        ),
        default=(0, moves.REST),
    )


def _danger(battle: Battle, unit: Unit, square: Square) -> float:
    there, total = replace(unit, at=square), 0.0
    for enemy in battle.striders_of(1 - unit.side):
        is_free = enemy.moved is None and not battle.is_locked(enemy)
        gap = distance(square, enemy.at) - enemy.speed * is_free
        usable = [s for s in strikes.strikes_of(battle, enemy) if gap <= s.reach and not s.is_push]
        total += max((_worth(battle, enemy, strike, there, enemy.at) for strike in usable), default=0)
    return total


def _merit(battle: Battle, unit: Unit, square: Square) -> float:
    gap = min(distance(square, enemy.at) for enemy in battle.striders_of(1 - unit.side))
    if unit.is_carrier or unit.art:
        return min(gap, 10) * EAGERNESS / 4 - _danger(battle, unit, square)
    if any(held.ready_on > battle.turn for held in unit.weapons):  # Cooling: keep safe, but near.
        return -max(0, gap - 8) * EAGERNESS - CAUTION * _danger(battle, unit, square)
    offence = _best_attack(battle, unit, square)[0]
    # Out of range it presses on, or two careful sides would never meet.
    return offence - CAUTION * _danger(battle, unit, square) if offence else -1 - gap * EAGERNESS


def _cost_of(unit: Unit, way: Shortcut) -> float:
    """The harm to expect of a teleport's d4. It never takes one that could be its end."""
    if not way.is_teleport:
        return 0
    if any(unit.is_vital(part) and unit.hp[part] <= 4 for part in unit.parts_left):
        return math.inf
    return fmean(_harm(unit, part, face) for part in unit.parts_left for face in range(1, 5))


def _best_move(battle: Battle, unit: Unit) -> tuple[float, str]:
    merit, key = max(
        (_merit(battle, unit, way.square) - _cost_of(unit, way), way.key) for way in shortcuts(battle, unit)
    )
    return merit - _merit(battle, unit, unit.at), key


def _move(battle: Battle) -> str:
    plans = []
    for unit in sorted(phases.ready(battle), key=lambda unit: unit.id != battle.chosen):
        gain, key = _best_move(battle, unit)
        plans.append((gain, unit.id, key if unit.id == battle.chosen else f"unit.{unit.id}"))
        if gain > 0:
            return plans[-1][-1]
    return max(plans)[-1] if movement.must_move(battle) else moves.DONE


def _fight(battle: Battle) -> str:
    ready = phases.ready(battle)
    (worth, key), best = max((_best_attack(battle, unit, unit.at), unit.id) for unit in ready)
    if not worth:
        if not _needs_renewal(battle):
            return moves.REST_ALL if len(ready) > 1 else moves.REST
        key, best = f"art.{RENEWAL}", ready[-1].id
    return key if best == battle.chosen else f"unit.{best}"


def _needs_renewal(battle: Battle) -> bool:
    """An art is a poor bet, unless the carrier is one hit from the end."""
    *striders, carrier = battle.units_of(battle.up)
    return sum(carrier.hp.values()) <= 6 and len(striders) > 1 and not any(unit.art for unit in striders)


def _during(battle: Battle, attack: Attack) -> str:
    target = battle.units[attack.target]
    if attack.stage == "madness":
        return f"reroll.{attacks.rerolls(attack)[0]}"
    if attack.stage == "endure":
        return "endure" if _harm(target, attack.part, attacks.damage_of(attack)) >= 0.5 else moves.CONFIRM
    if not attacks.is_in_range(battle, attack):
        return "cancel"
    should_cry = attacks.cry_helps(battle, attack) and not attacks.deciding_hand(attack).has_cry
    return moves.CRY if should_cry else moves.CONFIRM


def _answer(battle: Battle, ask: Ask) -> str:
    unit = battle.units[ask.unit]
    if ask.kind == "push":
        home, landings = battle.units_of(ask.side)[-1].at, movement.push_landings(battle, unit)
        return f"push.{max(landings, key=lambda direction: grid.distance(landings[direction], home))}"
    if ask.kind == "mend":
        return f"mend.{max(unit.wounds, key=lambda part: (unit.is_vital(part), unit.wounds[part]))}"
    if ask.kind == "renew":
        hurt = [friend for friend in battle.units_of(ask.side) if friend.wounds]
        return f"renew.{max(hurt, key=lambda friend: (friend.is_carrier, sum(friend.wounds.values()))).id}"
    return f"forfeit.{battle.striders_of(unit.side)[0].id}"


def advice(battle: Battle) -> str:
    """What one press of the sensible move would do, in words."""
    key = choose(battle)
    if key.startswith("unit."):
        return advice(battle.model_copy(update={"chosen": int(key.removeprefix("unit."))}))
    label = next(option.move.label for option in moves.options(battle, {}) if option.move.key == key)
    return (
        label if key in (moves.DONE, moves.REST_ALL) else f"{battle.units[battle.chosen or 0].name}: {label}"
    )
