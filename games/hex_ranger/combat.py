"""Fights."""

from fractions import Fraction
from typing import NamedTuple

from games.hex_ranger import encounters, grid, preparation
from games.hex_ranger.state import Encounter, Miss, Ranger, Side, Unit, Voyage
from games.hex_ranger.tables import ARTIFACTS, AURA, BELT, CRYSTAL, SHIELD_POD
from games.references import ref
from games.turns import Referee

BOOST = 3
STUNNER_REACH = 4
# House: "Fight it out" hands back control once the attributes add up to no more than this.
DANGER = 4
_ARTIFACT_FOR = {"Mind": CRYSTAL, "Body": BELT}


class Attack(NamedTuple):
    side: Side
    attribute: int
    boosted: bool = False


def _hits(unit: Unit, attribute: int, bonus: int, face: int) -> bool:
    return face == 1 or (face != 6 and face + (0 in unit.values) <= unit.values[attribute] + bonus)


def chance(ranger: Ranger, attack: Attack) -> Fraction:
    unit, bonus = ranger.unit(attack.side), BOOST * attack.boosted
    return Fraction(sum(_hits(unit, attack.attribute, bonus, face) for face in range(1, 7)), 6)


def in_danger(unit: Unit) -> bool:
    return sum(unit.values) <= DANGER


def can_use(voyage: Voyage, ranger: Ranger, artifact: int | None) -> bool:
    mission = voyage.mission_of(ranger)
    return mission is not None and artifact in set(ranger.artifacts) - set(
        mission.spent.get(ranger.player, ())
    )


def use(referee: Referee[Voyage], ranger: Ranger, artifact: int) -> None:
    mission = referee.state.mission_of(ranger)
    assert mission
    mission.spent.setdefault(ranger.player, []).append(artifact)
    referee.tell(
        "artifact", f"{ref(ranger.name)} uses the {ARTIFACTS[artifact].name}.", *referee.state.beside(ranger)
    )


def boosting_artifact(voyage: Voyage, ranger: Ranger, attack: Attack) -> int | None:
    """An artifact is spent before a kept boost, because it comes back next mission."""
    artifact = _ARTIFACT_FOR.get(ranger.unit(attack.side).attributes[attack.attribute])
    return artifact if can_use(voyage, ranger, artifact) else None


def sides(voyage: Voyage, ranger: Ranger, fight: Encounter) -> list[Side]:
    if ranger.mission is not None:
        return ["character"]
    if ranger.fighter:
        return [ranger.fighter]
    return ["ship", "character"] if not fight.location_face and voyage.has_harbour(ranger.hex) else ["ship"]


def attacks(voyage: Voyage, ranger: Ranger, fight: Encounter) -> list[Attack]:
    plain = [
        Attack(side, attribute)
        for side in sides(voyage, ranger, fight)
        for attribute, value in enumerate(ranger.unit(side).values)
        if value
    ]
    boosted = [
        attack._replace(boosted=True)
        for attack in plain
        if ranger.unit(attack.side).boosts[attack.attribute] or boosting_artifact(voyage, ranger, attack)
        if chance(ranger, attack._replace(boosted=True)) > chance(ranger, attack)
    ]
    return plain + boosted


def best_attack(voyage: Voyage, ranger: Ranger, fight: Encounter, boosted: bool = False) -> Attack:
    def worth(attack: Attack) -> tuple[bool, Fraction, int, int]:
        unit = ranger.unit(attack.side)
        return not in_danger(unit), chance(ranger, attack), sum(unit.values), unit.values[attack.attribute]

    return max(
        (attack for attack in attacks(voyage, ranger, fight) if boosted or not attack.boosted), key=worth
    )


def attack(referee: Referee[Voyage], ranger: Ranger, fight: Encounter, chosen: Attack) -> None:
    ranger.fighter = chosen.side
    if chosen.boosted:
        if artifact := boosting_artifact(referee.state, ranger, chosen):
            use(referee, ranger, artifact)
        else:
            ranger.unit(chosen.side).boosts[chosen.attribute] -= 1
    _report(referee, ranger, [_strike(referee, ranger, fight, chosen.attribute, BOOST * chosen.boosted)])
    _aftermath(referee, ranger, fight)


def fight_it_out(referee: Referee[Voyage], ranger: Ranger, fight: Encounter) -> None:
    ranger.fighter = best_attack(referee.state, ranger, fight).side
    unit, blows = ranger.unit(ranger.fighter), []
    while fight.strength and not in_danger(unit):
        blows.append(_strike(referee, ranger, fight, best_attack(referee.state, ranger, fight).attribute, 0))
    _report(referee, ranger, blows)
    if fight.strength:
        referee.tell("danger", f"{ref(unit.name)} is in danger. The next roll is your call.", ranger)
    _aftermath(referee, ranger, fight)


class _Blow(NamedTuple):
    attribute: str
    face: int
    hit: bool


def _strike(referee: Referee[Voyage], ranger: Ranger, fight: Encounter, attribute: int, bonus: int) -> _Blow:
    unit, face = ranger.unit(ranger.fighter or "character"), referee.dice.roll()
    hit = _hits(unit, attribute, bonus, face)
    fight.begun = True
    fight.strength -= hit
    unit.values[attribute] -= not hit
    ranger.last_miss = None if hit else Miss(attribute=attribute, bonus=bonus)
    return _Blow(unit.attributes[attribute], face, hit)


def _report(referee: Referee[Voyage], ranger: Ranger, blows: list[_Blow]) -> None:
    unit = ranger.unit(ranger.fighter or "character")
    faces = ", ".join(str(blow.face) for blow in blows)
    hits = sum(blow.hit for blow in blows)
    misses = [blow.attribute for blow in blows if not blow.hit]
    landed = f"{hits} hits" if hits > 1 else "a hit"
    results = [landed] if hits else []
    results += [f"{name} −{misses.count(name)}" for name in dict.fromkeys(misses)]
    referee.tell(
        "attack", f"{ref(unit.name)} rolls {faces}: {', '.join(results)}.", *referee.state.beside(ranger)
    )


def _aftermath(referee: Referee[Voyage], ranger: Ranger, fight: Encounter) -> None:
    if not fight.strength:
        encounters.conclude(referee, ranger)
    elif not any(ranger.unit(ranger.fighter or "character").values):
        saving = [artifact for artifact in (SHIELD_POD, AURA) if can_use(referee.state, ranger, artifact)]
        if saving:
            answer_miss(referee, ranger, fight, saving[0])
        else:
            _fall(referee, ranger)


def answer_miss(referee: Referee[Voyage], ranger: Ranger, fight: Encounter, artifact: int) -> None:
    """Take back the last miss: the Shield Pod ignores it, and the Aura rolls it again."""
    miss, ranger.last_miss = ranger.last_miss, None
    assert miss
    use(referee, ranger, artifact)
    ranger.character.values[miss.attribute] += 1
    if artifact == AURA:
        _report(referee, ranger, [_strike(referee, ranger, fight, miss.attribute, miss.bonus)])
        _aftermath(referee, ranger, fight)


def reroll_adversary(referee: Referee[Voyage], ranger: Ranger, fight: Encounter) -> None:
    use(referee, ranger, AURA)
    fight.faces[ranger.player] = referee.dice.roll()
    encounters.face(referee, ranger, fight)


def stun(referee: Referee[Voyage], ranger: Ranger, fight: Encounter, stunner: int) -> None:
    use(referee, ranger, stunner)
    fight.strength = fight.adversary_experience = 0
    encounters.conclude(referee, ranger)


def _fall(referee: Referee[Voyage], ranger: Ranger) -> None:
    voyage, witnesses = referee.state, referee.state.beside(ranger)
    side, ranger.fighter, ranger.last_miss = ranger.fighter, None, None
    if side != "ship":
        ranger.fate = "dead"
        referee.tell("fate", f"{ref(ranger.name)} has fallen.", *witnesses)
    elif (face := referee.dice.roll()) != 1:
        ranger.fate = "destroyed"
        referee.tell(
            "fate", f"{ref(ranger.ship.name)} is destroyed, and no rescue comes [{face}].", *witnesses
        )
    else:
        referee.tell(
            "rescue",
            f"{ref(ranger.ship.name)} is destroyed, but {ref(ranger.name)} is rescued [1]!",
            *witnesses,
        )
        around = list(grid.STAR_NEIGHBOURS[ranger.hex].values())
        safe = [cell for cell in around if cell in voyage.hexes and not voyage.hexes[cell].encounter]
        ranger.hex = referee.dice.pick(safe or around)
        ranger.ship = preparation.roll_unit("ship", voyage, referee.dice)
        ranger.ships_lost += 1
        ranger.preparing, ranger.leader, ranger.destination = True, None, ""
