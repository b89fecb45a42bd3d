"""The legal next steps in building a crew, each with what it does to the odds."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from fractions import Fraction
from itertools import product

from games.dice.source import Dice
from games.panzer_strider import contest
from games.panzer_strider.content import FACTIONS, MAX_MOVEMENT, PARTS, TRAITS, WEAPONS, Weapon, resized
from games.panzer_strider.crew import CAPTAINS_SHARE, ROLES, SALE_PRICE, Crew, Strider, take
from games.text import counted, percent
from games.turns import Move

POOLS = ("attack", "defence")
# House: odds in the workshop are against a plain strider, whose weapon's die is a d8.
PLAIN_WEAPON, PLAIN_ATTACK, PLAIN_DEFENCE = 8, (8, 8), (6, 4)


def hits(strider: Strider, weapon_die: int = PLAIN_WEAPON) -> Fraction:
    pool = contest.pool_of([*strider.attack, weapon_die])
    return contest.hit_chance(*contest.best_hands(pool, PLAIN_DEFENCE))


def stops(strider: Strider) -> Fraction:
    return 1 - contest.chance_against(PLAIN_ATTACK, contest.pool_of(strider.defence))


def choices(crew: Crew) -> list[Move]:
    if crew.offering is not None:
        return list(_gains(crew.striders[crew.offering]))
    match crew.stage:
        case "faction":
            return [Move(f"faction.{faction}", faction) for faction in FACTIONS]
        case "pools":
            labels = ("Attack d8, defence d6 d4", "Attack d6 d4, defence d8")
            return [
                _with_odds(crew, crew.shaping, f"lean.{crew.shaping}.{pool}", label, "Choose its pools…")
                for pool, label in zip(POOLS, labels, strict=True)
            ]
        case "d12":
            return list(_captains_die(crew, "d12"))
        case "bonus":
            return list(_bonus_dice(crew))
        case "sacrifices":
            return [Move("next", "On to weapons", suggested=True), *_sacrifices(crew)]
        case "weapons":
            is_armed = all(strider.weapons for strider in crew.striders)
            label = "On to the trait" + ", with some unarmed" * (not is_armed)
            return [Move("next", label, suggested=is_armed), *_purchases(crew)]
        case "trait":
            return [
                Move(f"trait.{key}", trait.name, detail=trait.about, menu="The captain's trait…")
                for key, trait in TRAITS.items()
            ]
    return []


def is_legal(steps: Sequence[str]) -> bool:
    crew = Crew()
    for step in steps:
        if step not in [choice.key for choice in choices(crew)]:
            return False
        take(crew, step)
    return True


def random_crew(dice: Dice) -> Crew:
    crew = Crew()
    while offered := choices(crew):
        take(crew, dice.pick(offered).key)
    crew.name = crew.faction
    return crew


def _with_odds(crew: Crew, who: int, step: str, label: str, menu: str) -> Move:
    trial = deepcopy(crew)
    take(trial, step)
    before, after = crew.striders[who], trial.striders[who]
    changes = [
        f"{verb} {percent(rate(before))} → {percent(rate(after))}"
        for verb, rate, pool in (("hits", hits, "attack"), ("stops", stops, "defence"))
        if before.pool(pool) != after.pool(pool)
    ]
    return Move(step, label, detail=" · ".join(changes), menu=menu)


def _captains_die(crew: Crew, die: str) -> Iterator[Move]:
    menu = f"{ROLES[0]}…"
    for pool in POOLS:
        yield _with_odds(crew, 0, f"join.{pool}", f"Add the {die} to {pool}", menu)
    yield Move("offer", f"Sacrifice the {die}", detail="for movement or HP", menu=menu)


def _bonus_dice(crew: Crew) -> Iterator[Move]:
    owed = CAPTAINS_SHARE - crew.striders[0].bonus_dice
    if crew.striders[0].bonus_dice:
        yield from _captains_die(crew, "d6")
    for who, strider in enumerate(crew.striders):
        if strider.bonus_dice or (who and crew.bonus_dice <= owed):
            continue
        for pool, die in _dice_of(strider):
            if (raised := resized(die, 1)) != die:
                label = f"{ROLES[who]}: raise {pool} d{die} to d{raised}"
                yield _with_odds(crew, who, f"raise.{who}.{pool}.{die}", label, f"{ROLES[who]}…")
    if owed <= 0:
        yield Move("sell", f"Sell the rest for {SALE_PRICE * crew.bonus_dice:,} Zpoints")


def _dice_of(strider: Strider) -> list[tuple[str, int]]:
    return [(pool, die) for pool in POOLS for die in dict.fromkeys(strider.pool(pool))]


def _sacrifices(crew: Crew) -> Iterator[Move]:
    for who, strider in enumerate(crew.striders):
        for pool, die in _dice_of(strider):
            if len(strider.pool(pool)) > 1:
                label = f"{ROLES[who]}: sacrifice {pool} d{die}"
                yield _with_odds(crew, who, f"sacrifice.{who}.{pool}.{die}", label, "Sacrifice a die…")


def _gains(strider: Strider) -> Iterator[Move]:
    if strider.movement < MAX_MOVEMENT:
        yield Move("gain.movement", "+1 movement", detail="3 more squares a turn", menu="Gain…")
    for part in reversed(PARTS):
        yield Move(f"gain.{part}", f"+6 HP to the {part}", detail="and +2 to each other part", menu="Gain…")


def _purchases(crew: Crew) -> Iterator[Move]:
    for who, strider in enumerate(crew.striders):
        menu = f"Arm the {ROLES[who].lower()}…"
        for key, weapon in WEAPONS.items():
            cost = weapon.cost + weapon.shot_cost
            if weapon.hands <= len(strider.free_arms) and cost <= crew.zpoints:
                label = f"{ROLES[who]}: {weapon.name}{' and a shot' * bool(weapon.shot_cost)}, {cost} Z"
                detail = f"hits {percent(hits(strider, weapon.die))} · {about(weapon)}"
                yield Move(f"buy.{who}.{key}", label, detail=detail, menu=menu)
        for held, count in product(strider.weapons, (1, 5)):
            if 0 < (cost := WEAPONS[held.weapon].shot_cost * count) <= crew.zpoints:
                label = f"{ROLES[who]}: {counted(count, 'more shot')}, {cost} Z"
                yield Move(f"shots.{who}.{count}", label, menu=menu)


def about(weapon: Weapon) -> str:
    facts = [f"d{weapon.die}", f"damage {weapon.damage}"]
    facts += [f"range {weapon.reach}" if weapon.inches else "melee", *["two hands"] * (weapon.hands == 2)]
    facts += ["always aimed, cools for a turn"] * weapon.always_aimed
    facts += [f"rapid fire d{weapon.rapid.die} for {weapon.rapid.damage}"] if weapon.rapid else []
    return ", ".join(facts)
