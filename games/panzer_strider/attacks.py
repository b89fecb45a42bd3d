"""An attack from its declaration to its damage. It pauses wherever a player has a choice."""

from fractions import Fraction

from games.panzer_strider import contest, damage, grid, strikes
from games.panzer_strider.content import CURSED, LIVE_FOREVER, MADNESS, TRAITS, WAR_CRY, WEAPONS
from games.panzer_strider.contest import Pool
from games.panzer_strider.state import COLOURS, Ask, Attack, Battle, Hand, Strike, Unit
from games.turns import Referee

# How many turns must pass before each may be used again.
_RECHARGE = {WAR_CRY: 1, MADNESS: 2}


def may_use(battle: Battle, side: int, trait: str) -> bool:
    used = battle.sides[side].trait_used_on
    is_ready = used is None or (trait in _RECHARGE and battle.turn >= used + _RECHARGE[trait])
    return is_ready and battle.has_trait(side, trait)


def parties(battle: Battle, attack: Attack) -> tuple[Unit, Unit]:
    return battle.units[attack.attacker], battle.units[attack.target]


def is_in_range(battle: Battle, attack: Attack) -> bool:
    unit, target = parties(battle, attack)
    return grid.distance(unit.at, target.at) <= attack.strike.reach


def chance(battle: Battle, attack: Attack) -> Fraction:
    hit = contest.hit_chance(tuple(attack.offence.dice), tuple(attack.defence.dice))
    return hit * is_in_range(battle, attack)


def chances_with_madness(battle: Battle, attack: Attack) -> dict[int, Fraction]:
    """For each side that has Madness Dice ready, the chance to hit if it uses them."""
    ours, theirs = tuple(attack.offence.dice), tuple(attack.defence.dice)
    attacker, defender = (unit.side for unit in parties(battle, attack))
    chances = {
        attacker: 1 - contest.holds_through_reroll(theirs, ours, wins_ties=True),
        defender: contest.holds_through_reroll(ours, theirs, wins_ties=False),
    }
    return {side: chances[side] for side in chances if may_use(battle, side, MADNESS)}


def declare(battle: Battle, unit: Unit, strike: Strike, target: Unit) -> None:
    is_aimed = strikes.is_aimed(battle, unit, strike, target, unit.at)
    attack = Attack(
        unit.id, target.id, strike, is_aimed, strikes.is_behind(strike, unit.at, target), unit.side
    )
    if is_aimed:
        attack.part = min(target.parts_left, key=lambda part: (not target.is_vital(part), target.hp[part]))
    battle.attack = attack
    pick_dice(battle, attack)


def deciding_hand(attack: Attack) -> Hand:
    return attack.offence if attack.stage == "aim" else attack.defence


def prospects(battle: Battle, attack: Attack, has_cry: bool) -> dict[Pool, Fraction]:
    """The deciding side's choices of dice, each with its chance to win. A War Cry's d4 must be rolled."""
    unit, target = parties(battle, attack)
    if attack.stage == "aim":
        pool, theirs = (
            strikes.attack_pool(battle, unit, attack.strike, has_cry),
            strikes.defence_pool(battle, target),
        )
        odds = {dice: contest.chance_against(dice, theirs) for dice in contest.hands_of(pool)}
    else:
        pool, theirs = strikes.defence_pool(battle, target, has_cry), tuple(attack.offence.dice)
        odds = {dice: 1 - contest.hit_chance(theirs, dice) for dice in contest.hands_of(pool)}
    return {dice: odds[dice] for dice in odds if strikes.WAR_CRY_DIE in dice or not has_cry}


def cry_helps(battle: Battle, attack: Attack) -> bool:
    if not may_use(battle, attack.decider, WAR_CRY) or not deciding_hand(attack).dice:
        return False
    return max(prospects(battle, attack, True).values()) > max(prospects(battle, attack, False).values())


def pick_dice(battle: Battle, attack: Attack, chosen: Pool | None = None) -> None:
    """Give the deciding side the dice that it chose, or its best, and the defender their best reply."""
    hand = deciding_hand(attack)
    odds = prospects(battle, attack, hand.has_cry)
    hand.dice = list(chosen or max(odds, key=odds.__getitem__))
    if attack.stage == "aim":
        pool = strikes.defence_pool(battle, battle.units[attack.target])
        attack.defence.dice = list(contest.best_defence(tuple(hand.dice), pool))


def toggle_cry(battle: Battle, attack: Attack) -> None:
    deciding_hand(attack).has_cry ^= True
    pick_dice(battle, attack)


def launch(referee: Referee[Battle], attack: Attack) -> None:
    battle, strike = referee.state, attack.strike
    unit, target = parties(battle, attack)
    unit.has_acted, unit.facing, battle.up = True, grid.bearing(unit.at, target.at), target.side
    if strike.weapon is not None:
        held = unit.weapons[strike.weapon]
        held.shots = None if held.shots is None else held.shots - strike.shots
        held.ready_on = battle.turn + 1 + WEAPONS[held.weapon].cools
    if not is_in_range(battle, attack):
        referee.tell("miss", f"{unit.name}'s shot at {target.name} is out of range: spent, and a miss.")
        battle.attack = None
        return
    if not strike.is_shot:
        if grid.arc_of(target.at, target.facing, unit.at) == "side":
            target.facing = grid.bearing(target.at, unit.at)
        if (pair := (min(unit.id, target.id), max(unit.id, target.id))) not in battle.locks:
            battle.locks.append(pair)
    attack.stage, attack.decider = "defend", target.side
    if len(prospects(battle, attack, has_cry=False)) == 1 and not cry_helps(battle, attack):
        roll(referee, attack)


def roll(referee: Referee[Battle], attack: Attack) -> None:
    for unit, hand in zip(parties(referee.state, attack), (attack.offence, attack.defence), strict=True):
        if hand.has_cry:
            _use_trait(referee, unit.side)
        hand.faces = [referee.dice.roll(sides) for sides in hand.dice]
    _offer_madness(referee, attack)


def _use_trait(referee: Referee[Battle], side: int, effect: str = "") -> None:
    user = referee.state.sides[side]
    user.trait_used_on = referee.state.turn
    referee.tell("trait", f"{COLOURS[side]} uses {TRAITS[user.trait].name}{effect}.")


def _rolls(attack: Attack) -> tuple[int, int]:
    ours, theirs = (contest.roll_of(hand.dice, hand.faces) for hand in (attack.offence, attack.defence))
    return ours, theirs


def is_hit(attack: Attack) -> bool:
    ours, theirs = _rolls(attack)
    return ours > theirs


def damage_of(attack: Attack) -> int:
    return contest.damage_of(*_rolls(attack), attack.strike.damage, attack.from_behind)


def winning_hand(attack: Attack) -> Hand:
    return attack.offence if is_hit(attack) else attack.defence


def rerolls(attack: Attack) -> list[int]:
    """Which of the winner's dice might turn the result if it were rolled again."""
    hand, (ours, theirs) = winning_hand(attack), _rolls(attack)
    enough = theirs + 1 if is_hit(attack) else ours
    ranks = list(map(contest.rank, hand.dice, hand.faces))
    winners = [index for index, rank in enumerate(ranks) if rank >= enough]
    return winners if len(winners) == 1 and enough > 1 else []


def _offer_madness(referee: Referee[Battle], attack: Attack) -> None:
    loser = parties(referee.state, attack)[is_hit(attack)].side
    if may_use(referee.state, loser, MADNESS) and rerolls(attack):
        attack.stage, attack.decider = "madness", loser
    else:
        conclude(referee, attack)


def reroll(referee: Referee[Battle], attack: Attack, index: int) -> None:
    hand = winning_hand(attack)
    before, hand.faces[index] = hand.faces[index], referee.dice.roll(hand.dice[index])
    owner = parties(referee.state, attack)[hand is attack.defence].name
    _use_trait(
        referee, attack.decider, f" on {owner}'s d{hand.dice[index]}: {before} becomes {hand.faces[index]}"
    )
    _offer_madness(referee, attack)


def conclude(referee: Referee[Battle], attack: Attack) -> None:
    battle, (unit, target) = referee.state, parties(referee.state, attack)
    battle.attack = None
    if not is_hit(attack):
        referee.tell("miss", f"{unit.name} misses {target.name}. {working(attack)}")
    elif attack.strike.is_push:
        referee.tell("hit", f"{unit.name} shoves {target.name}. {working(attack)}")
        battle.asks.append(Ask("push", unit.side, target.id))
    elif battle.is_immortal(target):
        referee.tell("miss", f"{unit.name} hits {target.name}, which takes no damage. {working(attack)}")
    else:
        attack.part = attack.part or damage.random_part(referee, target)
        if target.is_captain and may_use(battle, target.side, LIVE_FOREVER):
            battle.attack, attack.stage, attack.decider = attack, "endure", target.side
        else:
            land(referee, attack)


def live_forever(referee: Referee[Battle], attack: Attack) -> None:
    _use_trait(referee, attack.decider)
    conclude(referee, attack)


def land(referee: Referee[Battle], attack: Attack) -> None:
    battle, (unit, target), amount = referee.state, parties(referee.state, attack), damage_of(attack)
    battle.attack = None
    where = f"{target.name}'s {attack.part}{' from behind' * attack.from_behind}"
    why = ", the roll less 1" * (attack.from_behind or _rolls(attack)[1] == 1)
    referee.tell("hit", f"{unit.name} hits {where} for {amount}{why}. {working(attack)}")
    damage.wound(referee, target, attack.part, amount)
    if target.is_lost and unit.is_captain and battle.has_trait(unit.side, CURSED) and unit.wounds:
        battle.asks.append(Ask("mend", unit.side, unit.id))


def working(attack: Attack) -> str:
    """Each side's dice, best first. A star marks a top face."""

    def shown(hand: Hand) -> str:
        dice = sorted(zip(hand.dice, hand.faces, strict=True), key=lambda die: -contest.rank(*die))
        return (
            ", ".join(f"{face}{'★' * (face == sides)} (d{sides})" for sides, face in dice) or "1 (awakening)"
        )

    return f"{attack.strike.title}: {shown(attack.offence)} against {shown(attack.defence)}."
