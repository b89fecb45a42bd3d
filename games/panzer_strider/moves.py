"""What the deciding side may do now, and what each choice does."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from games.panzer_strider import arts, attacks, contest, damage, grid, movement, phases, setup, strikes
from games.panzer_strider.content import ARTS, READY_MADE, TRAITS, WAR_CRY, WEAPONS
from games.panzer_strider.crew import Crew
from games.panzer_strider.grid import Square, name_of, read_place
from games.panzer_strider.shortcuts import Shortcut, shortcuts
from games.panzer_strider.state import COLOURS, Ask, Attack, Battle, Strike, Unit
from games.text import counted, percent
from games.turns import Move, Option, Question, Referee

DECLINE, SCATTER, FIRST, SECOND = "decline", "scatter", "first", "second"
GO, DONE, REST, REST_ALL, CONFIRM, CRY = "go", "done", "rest", "restall", "confirm", "cry"
SQUARE = "square"

Deed = Callable[[Referee[Battle]], object]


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
    elif battle.pondering:
        begin = partial(arts.begin, unit=battle.units[battle.chosen or 0], art=battle.pondering)
        yield Option(Move(CONFIRM, f"Begin {ARTS[battle.pondering].name}", "🎲"), begin)
        yield Option(Move("cancel", "Back"), partial(_set, battle, "pondering", ""))
    elif battle.chosen is not None:
        unit = battle.units[battle.chosen]
        yield from _movement(battle, unit, typed) if battle.phase == "movement" else _combat(battle, unit)
        for other in phases.ready(battle):
            if other is not unit:
                move = Move(f"unit.{other.id}", other.name, "👉", row=1)
                yield Option(move, partial(_set, battle, "chosen", other.id))


def _set(holder: object, name: str, value: object, referee: Referee[Battle]) -> None:
    setattr(holder, name, value)


def _acceptances(battle: Battle) -> Iterator[Option]:
    def accept(crew: Crew, referee: Referee[Battle]) -> None:
        setup.accept(battle, crew)
        referee.tell("order", f"{COLOURS[1]} accepts the challenge.")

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
        deed = partial(movement.teleport if way.is_teleport else movement.move, unit=unit, square=way.square)
        if way.is_teleport:
            outlook = _outlook(battle, unit, way, way.target) if way.target else "away from the enemy"
            detail = f"to {name_of(way.square)} · {outlook}"
            yield Option(Move(way.key, way.label, detail=detail, menu="Teleport, for 1d4 damage…"), deed)
        elif way.target:
            detail = f"to {name_of(way.square)} · {_outlook(battle, unit, way, way.target)}"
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
            Move("teleport", "Teleport to…", "✨", questions=asked),
            lambda referee: movement.teleport(referee, unit, *read_place(typed)),
        )
    if not movement.must_move(battle):
        yield Option(Move(DONE, "Done moving", suggested=unit.is_carrier), phases.end_stint)


def _outlook(battle: Battle, unit: Unit, way: Shortcut, target: Unit) -> str:
    is_shot = "close" in way.key
    usable = [
        strike
        for strike, enemy in strikes.in_reach(battle, unit, way.square)
        if enemy is target and not strike.is_push and strike.is_shot == is_shot
    ]
    if not usable:
        return f"{counted(grid.distance(way.square, target.at), 'square')} away, with no attack this turn"
    strike = max(usable, key=lambda strike: strike.damage)
    return f"{strike.title}: {_prospect(battle, unit, strike, target, way.square)}"


def _prospect(battle: Battle, unit: Unit, strike: Strike, target: Unit, origin: Square) -> str:
    chance = percent(contest.hit_chance(*strikes.hands(battle, unit, strike, target)))
    if strike.is_push:
        return f"{chance} to push it {movement.PUSH_SQUARES} squares"
    if battle.is_immortal(target):
        return "no damage: it is using Live Forever"
    by_roll = strikes.is_behind(strike, origin, target) or target.art
    aimed = ", aimed" * strikes.is_aimed(battle, unit, strike, target, origin)
    return f"{chance} for {'the roll less 1' if by_roll else strike.damage}{aimed}"


def _combat(battle: Battle, unit: Unit) -> Iterator[Option]:
    def attack(strike: Strike, target: Unit, detail: str) -> Option:
        too_far = " (out of range)" * (grid.distance(unit.at, target.at) > strike.reach)
        label, menu = f"{strike.title} → {target.name}{too_far}", f"{unit.name} attacks…"
        move = Move(f"attack.{strike.key}.{target.id}", label, detail=detail, menu=menu)
        return Option(move, lambda referee: attacks.declare(battle, unit, strike, target))

    usable = strikes.in_reach(battle, unit, unit.at)
    for strike, target in usable:
        yield attack(strike, target, _prospect(battle, unit, strike, target, unit.at))
    # Every shot from out of range comes to the same, so one stands for them all.
    nearest = min(battle.enemies_of(unit), key=lambda enemy: grid.distance(unit.at, enemy.at))
    for strike in strikes.strikes_of(battle, unit):
        if strike.is_shot and (strike, nearest) not in usable:
            yield attack(strike, nearest, "It would be spent, and miss")
    for key, art in ARTS.items():
        detail = f"After {counted(art.wait, 'turn')}, {art.about}"
        move = Move(f"art.{key}", art.name, detail=detail, menu="Begin an awakening art…")
        yield Option(move, partial(_set, battle, "pondering", key))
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
    at_close_quarters = "Push" if attack.strike.is_push else "Strike"
    verb = "Fire" if attack.strike.is_shot else at_close_quarters
    yield Option(Move(CONFIRM, verb, "🎲", suggested=is_in_range), partial(attacks.launch, attack=attack))
    yield Option(Move("cancel", "Back"), partial(_set, battle, "attack", None))
    if not is_in_range:
        return
    for part in target.parts_left if attack.is_aimed else ():
        if part != attack.part:
            detail = _at_stake(target, part)
            move = Move(f"part.{part}", part.capitalize(), detail=detail, menu="Aim at another part…")
            yield Option(move, partial(_set, attack, "part", part))
    yield from _dice_choices(battle, attack)


def _dice_choices(battle: Battle, attack: Attack) -> Iterator[Option]:
    def pick(dice: contest.Pool, referee: Referee[Battle]) -> None:
        attacks.pick_dice(battle, attack, dice)

    hand, aim = attacks.deciding_hand(attack), "to hit" if attack.stage == "aim" else "to stop it"
    if attacks.may_use(battle, attack.decider, WAR_CRY):
        odds = percent(max(attacks.prospects(battle, attack, not hand.has_cry).values()))
        move = Move(CRY, f"{'No War Cry' if hand.has_cry else 'War Cry, with a d4'}: {odds}", "📣")
        yield Option(move, lambda referee: attacks.toggle_cry(battle, attack))
    ranked = sorted(attacks.prospects(battle, attack, hand.has_cry).items(), key=lambda found: -found[1])
    for dice, chance in ranked[:25]:
        if list(dice) != hand.dice:
            label = contest.written(dice)
            move = Move(f"dice.{label}", label, detail=f"{percent(chance)} {aim}", menu="Roll other dice…")
            yield Option(move, partial(pick, dice))


def _at_stake(target: Unit, part: str) -> str:
    lost = [WEAPONS[held.weapon].name for held in target.weapons if part in held.arms]
    with_it = "the strider" if target.is_vital(part) else next(iter(lost), "")
    return f"{target.hp[part]} HP left" + f", and {with_it} is lost with it" * bool(with_it)


def _answers(battle: Battle, ask: Ask) -> Iterator[Option]:
    def answer(key: object, label: str, deed: Deed, menu: str = "") -> Option:
        def settle(referee: Referee[Battle]) -> None:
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
