"""What the deciding side may do now, and what each choice does."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from games.panzer_strider import arts, attacks, contest, damage, grid, movement, phases, setup, strikes
from games.panzer_strider.content import ARTS, READY_MADE, TRAITS, WAR_CRY
from games.panzer_strider.crew import Crew
from games.panzer_strider.grid import Square, name_of, read_place
from games.panzer_strider.shortcuts import shortcuts
from games.panzer_strider.state import COLOURS, Ask, Attack, Battle, Referee, Strike, Unit
from games.text import counted, percent
from games.turns import Move, Question

DECLINE, SCATTER, FIRST, SECOND = "decline", "scatter", "first", "second"
GO, DONE, REST, REST_ALL, CONFIRM, CRY = "go", "done", "rest", "restall", "confirm", "cry"
SQUARE = "square"

Deed = Callable[[Referee], object]


class Option(NamedTuple):
    move: Move
    deed: Deed


def options(battle: Battle, answers: Mapping[str, str]) -> Iterator[Option]:
    typed = answers.get(SQUARE, "")
    if battle.asks:
        yield from _answers(battle, battle.asks[0])
    elif battle.attack:
        yield from _during(battle, battle.attack)
    elif battle.phase == "challenge":
        yield from _acceptances(battle)
    elif battle.phase == "terrain":
        yield from _clouds(battle, typed)
    elif battle.phase == "initiative":
        for key, first in ((FIRST, battle.up), (SECOND, 1 - battle.up)):
            yield Option(Move(key, f"Move {key}"), partial(phases.set_order, first=first))
    elif battle.chosen is not None:
        unit = battle.units[battle.chosen]
        yield from _movement(battle, unit, typed) if battle.phase == "movement" else _combat(battle, unit)
        for other in phases.ready(battle):
            if other is not unit:
                move = Move(f"unit.{other.id}", other.name, "👉", row=1)
                yield Option(move, partial(_set, battle, "chosen", other.id))


def _set(holder: object, name: str, value: object, referee: Referee) -> None:
    setattr(holder, name, value)


def _acceptances(battle: Battle) -> Iterator[Option]:
    def accept(crew: Crew, referee: Referee) -> None:
        setup.accept(battle, crew)
        referee.say("order", f"{COLOURS[1]} accepts the challenge.")

    for name in READY_MADE:
        move = Move(f"crew.{name}", f"Fight as {name}", suggested=name != battle.sides[0].faction)
        yield Option(move, partial(accept, setup.ready_made(name)))
    for key, crew in battle.on_offer.items():
        detail = f"{crew.faction} · {TRAITS[crew.trait].name}"
        move = Move(f"own.{key}", crew.name, detail=detail, menu="Fight with your own crew…")
        yield Option(move, partial(accept, crew))
    yield Option(Move(DECLINE, "Decline"), partial(phases.concede, side=1))


def _where(prompt: str, example: Square, can_face: bool = True) -> tuple[Question]:
    name = name_of(example)
    hint = f"Such as {name}" + f", or {name} NE to face north-east" * can_face
    return (Question(SQUARE, prompt, hint=hint, example=name),)


def _clouds(battle: Battle, typed: str) -> Iterator[Option]:
    yield Option(
        Move(SCATTER, "Place it for me", "☁️", suggested=True),
        lambda referee: setup.place_cloud(referee, setup.likely_cloud(battle, referee.dice)),
    )
    places, rows = setup.cloud_places(battle), setup.cloud_rows(battle)
    asked = _where(f"Its middle, in rows {rows[0] + 1} to {rows[-1] + 1}", places[len(places) // 2], False)
    yield Option(
        Move(GO, "At a square…", questions=asked),
        lambda referee: setup.place_cloud(referee, read_place(typed)[0]),
    )


def _movement(battle: Battle, unit: Unit, typed: str) -> Iterator[Option]:
    ways = shortcuts(battle, unit)
    for way in ways:
        deed = partial(movement.move, unit=unit, square=way.square)
        if way.target:
            detail = f"to {name_of(way.square)} · {_outlook(battle, unit, way.target, way.square)}"
            yield Option(Move(way.key, way.label, detail=detail, menu=f"{unit.name} closes on…"), deed)
        else:
            yield Option(Move(way.key, f"{way.label} to {name_of(way.square)}"), deed)
    asked = _where(f"{unit.name} goes from {name_of(unit.at)} to", ways[0].square, not unit.is_carrier)
    yield Option(
        Move(GO, "To a square…", questions=asked),
        lambda referee: movement.move(referee, unit, *read_place(typed)),
    )
    if movement.can_teleport(battle, unit):
        example = next(at for at in movement.reach(battle, unit, movement.TELEPORT_SQUARES) if at != unit.at)
        asked = _where(f"Up to {movement.TELEPORT_SQUARES} squares from {name_of(unit.at)}", example)
        yield Option(
            Move("teleport", "Teleport…", "✨", questions=asked),
            lambda referee: movement.teleport(referee, unit, *read_place(typed)),
        )
    if not movement.must_move(battle):
        yield Option(Move(DONE, "Done moving", suggested=True), phases.end_stint)


def _outlook(battle: Battle, unit: Unit, target: Unit, square: Square) -> str:
    usable = [s for s, enemy in strikes.in_reach(battle, unit, square) if enemy is target and not s.is_push]
    if not usable:
        return f"still {counted(grid.distance(square, target.at), 'square')} away"
    strike = max(usable, key=lambda strike: strike.damage)
    return f"{strike.title}: {_prospect(battle, unit, strike, target, square)}"


def _prospect(battle: Battle, unit: Unit, strike: Strike, target: Unit, origin: Square) -> str:
    chance = percent(contest.hit_chance(*strikes.hands(battle, unit, strike, target)))
    if strike.is_push:
        return f"{chance} to push it {movement.PUSH_SQUARES} squares"
    by_roll = strikes.is_behind(strike, origin, target) or target.art
    aimed = ", aimed" * strikes.is_aimed(battle, unit, strike, target, origin)
    return f"{chance} for {'the roll less 1' if by_roll else strike.damage}{aimed}"


def _combat(battle: Battle, unit: Unit) -> Iterator[Option]:
    def attack(strike: Strike, target: Unit, detail: str) -> Option:
        label, menu = f"{strike.title} → {target.name}", f"{unit.name} attacks…"
        move = Move(f"attack.{strike.key}.{target.id}", label, detail=detail, menu=menu)
        return Option(move, lambda referee: attacks.declare(battle, unit, strike, target))

    usable = strikes.in_reach(battle, unit, unit.at)
    for strike, target in usable:
        yield attack(strike, target, _prospect(battle, unit, strike, target, unit.at))
    # Every shot from out of range comes to the same, so one stands for them all.
    nearest = min(battle.enemies_of(unit), key=lambda enemy: grid.distance(unit.at, enemy.at))
    for strike in strikes.strikes_of(battle, unit):
        if strike.is_shot and (strike, nearest) not in usable:
            yield attack(strike, nearest, "Out of range: it would be spent, and miss")
    for key, art in ARTS.items():
        label = f"{art.name}: in {counted(art.wait, 'turn')}, {art.about}"
        detail = "Its dice shrink for good, it is helpless meanwhile, and 1 try in 5 costs you a strider"
        move = Move(f"art.{key}", label, detail=detail, menu="Begin an awakening art…")
        yield Option(move, partial(arts.begin, unit=unit, art=key))
    everyone = phases.ready(battle)
    is_idle = not any(strikes.in_reach(battle, each, each.at) for each in everyone)
    rest = Move(REST, "Rest", suggested=is_idle and len(everyone) == 1)
    yield Option(rest, partial(phases.rest, units=[unit]))
    if len(everyone) > 1:
        yield Option(Move(REST_ALL, "All rest", suggested=is_idle), partial(phases.rest, units=everyone))


def _during(battle: Battle, attack: Attack) -> Iterator[Option]:
    if attack.stage == "madness":
        hand = attacks.winning_hand(attack)
        for index in attacks.rerolls(attack):
            move = Move(f"reroll.{index}", f"Make them reroll the d{hand.dice[index]}", "🎲", suggested=True)
            yield Option(move, partial(attacks.reroll, attack=attack, index=index))
        yield Option(Move(CONFIRM, "Let it stand"), partial(attacks.conclude, attack=attack))
    elif attack.stage == "endure":
        yield Option(Move("endure", "Live Forever", "✨"), partial(attacks.live_forever, attack=attack))
        yield Option(Move(CONFIRM, "Take the hit"), partial(attacks.land, attack=attack))
    elif attack.stage == "defend":
        yield Option(Move(CONFIRM, "Defend", "🎲", suggested=True), partial(attacks.roll, attack=attack))
        yield from _dice_choices(battle, attack)
    else:
        yield from _aiming(battle, attack)


def _aiming(battle: Battle, attack: Attack) -> Iterator[Option]:
    target, is_in_range = battle.units[attack.target], attacks.is_in_range(battle, attack)
    verb = "Fire" if attack.strike.is_shot else "Push" if attack.strike.is_push else "Strike"
    yield Option(Move(CONFIRM, verb, "🎲", suggested=is_in_range), partial(attacks.launch, attack=attack))
    yield Option(Move("cancel", "Back", row=1), partial(_set, battle, "attack", None))
    if not is_in_range:
        return
    for part in target.parts_left if attack.is_aimed else ():
        if part != attack.part:
            detail = f"{target.hp[part]} HP left" + ", and the strider is lost with it" * target.is_vital(
                part
            )
            move = Move(f"part.{part}", part.capitalize(), detail=detail, menu="Aim at another part…")
            yield Option(move, partial(_set, attack, "part", part))
    yield from _dice_choices(battle, attack)


def _dice_choices(battle: Battle, attack: Attack) -> Iterator[Option]:
    def pick(dice: contest.Pool, referee: Referee) -> None:
        attacks.pick_dice(battle, attack, dice)

    hand, (ours, theirs) = attacks.deciding_hand(attack), attacks.pools(battle, attack)
    if attacks.may_use(battle, attack.decider, WAR_CRY):
        move = Move(CRY, "Keep the War Cry" if hand.has_cry else "War Cry: add a d4", "📣")
        yield Option(move, lambda referee: attacks.toggle_cry(battle, attack))
    for dice in contest.hands_of(ours if attack.stage == "aim" else theirs)[:25]:
        if list(dice) != hand.dice:
            if attack.stage == "aim":
                detail = f"{percent(contest.chance_against(dice, theirs))} to hit"
            else:
                detail = f"{percent(1 - contest.hit_chance(tuple(attack.offence.dice), dice))} to stop it"
            label = contest.written(dice)
            yield Option(
                Move(f"dice.{label}", label, detail=detail, menu="Roll other dice…"), partial(pick, dice)
            )


def _answers(battle: Battle, ask: Ask) -> Iterator[Option]:
    def answer(key: object, label: str, deed: Deed, menu: str = "") -> Option:
        def settle(referee: Referee) -> None:
            battle.asks.pop(0)
            deed(referee)

        return Option(Move(f"{ask.kind}.{key}", label, menu=menu), settle)

    unit = battle.units[ask.unit]
    if ask.kind == "push":
        for direction, square in movement.push_landings(battle, unit).items():
            label = f"{grid.DIRECTIONS[direction].capitalize()}, to {name_of(square)}"
            yield answer(direction, label, partial(movement.push, unit=unit, square=square), "Push it…")
    elif ask.kind == "mend":
        for part, wound in unit.wounds.items():
            yield answer(part, f"Heal the {part} (+{wound})", partial(damage.heal, unit=unit, part=part))
    elif ask.kind == "renew":
        for friend in battle.units_of(ask.side):
            if wounds := sum(friend.wounds.values()):
                yield answer(friend.id, f"Heal {friend.name} (+{wounds})", partial(damage.heal, unit=friend))
    else:
        for victim in battle.striders_of(unit.side):
            yield answer(victim.id, f"Destroy {victim.name}", partial(damage.destroy, unit=victim))
