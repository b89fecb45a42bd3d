"""Healing, levels and the other decisions that a ranger may owe."""

from itertools import combinations

from games.hex_ranger.state import EXPERIENCE_A_LEVEL, Choice, Ranger, Side, Unit, Voyage
from games.references import ref
from games.text import listed
from games.turns import Referee

Gains = tuple[int, ...]
MENDING = ("heal", "point", "restore")


def _only(attribute: int, points: int) -> Gains:
    return tuple(points if index == attribute else 0 for index in range(3))


def options(choice: Choice, unit: Unit) -> list[Gains]:
    """The sensible answers, as points for each attribute. None that wastes a point is offered."""
    losses = unit.losses
    if choice.kind in ("raise", "level"):
        return [_only(attribute, 1) for attribute in range(3)]
    if choice.kind != "heal":
        return [
            _only(index, loss if choice.kind == "restore" else 1) for index, loss in enumerate(losses) if loss
        ]
    ways = [_only(attribute, 2) for attribute in range(3)]
    ways += [tuple(int(index in pair) for index in range(3)) for pair in combinations(range(3), 2)]
    capped = list(dict.fromkeys(tuple(map(min, way, losses)) for way in ways))
    most = max(map(sum, capped))
    return [way for way in capped if most and sum(way) == most]


def describe(unit: Unit, gains: Gains) -> str:
    return listed([f"{name} +{gain}" for name, gain in zip(unit.attributes, gains, strict=True) if gain])


def best_option(choice: Choice, unit: Unit) -> Gains:
    """Lift any attribute off 0, which costs every roll 1. After that, one high attribute wins fights."""

    def worth(gains: Gains) -> tuple[int, ...]:
        now = unit.maximums if choice.kind == "level" else unit.values
        after = sorted((value + gain for value, gain in zip(now, gains, strict=True)), reverse=True)
        return min(after) > 0, min(after[0], 5), sum(after), after[0]

    return max(options(choice, unit), key=worth)


def take(referee: Referee[Voyage], ranger: Ranger, choice: Choice, gains: Gains) -> None:
    unit = ranger.unit(choice.side)
    for attribute, gain in enumerate(gains):
        unit.values[attribute] += gain
        unit.maximums[attribute] += 0 if choice.kind in MENDING else gain
    if choice.kind == "level":
        unit.level += 1
        unit.values = list(unit.maximums)
        referee.tell(
            "level",
            f"{ref(unit.name)} reaches level {unit.level}: {describe(unit, gains)}, and all restored.",
            ranger,
        )
    elif choice.kind == "raise":
        referee.tell("raise", f"{ref(unit.name)} gains {describe(unit, gains)} for good.", ranger)
    else:
        referee.tell("heal", f"{ref(unit.name)} recovers {describe(unit, gains)}.", ranger)


def settle(referee: Referee[Voyage], ranger: Ranger, decide_mending: bool = False) -> None:
    """Answer the choices that have only one sensible answer."""
    while ranger.choices and (choice := ranger.choices[0]).kind != "give":
        unit = ranger.unit(choice.side)
        restored_anyway = choice.kind in MENDING and Choice(kind="level", side=choice.side) in ranger.choices
        ways = [] if restored_anyway else options(choice, unit)
        if len(ways) > 1 and not (decide_mending and choice.kind in MENDING):
            return
        ranger.choices.pop(0)
        if ways:
            take(referee, ranger, choice, best_option(choice, unit))


def earn(ranger: Ranger, side: Side, experience: int, scores: bool) -> None:
    unit = ranger.unit(side)
    levels = (unit.experience + experience) // EXPERIENCE_A_LEVEL - unit.experience // EXPERIENCE_A_LEVEL
    unit.experience += experience
    ranger.score += experience if scores else 0
    ranger.choices += [Choice(kind="level", side=side) for _ in range(levels)]


def owe_both(ranger: Ranger, kind: str) -> None:
    ranger.choices += [Choice.model_validate({"kind": kind, "side": side}) for side in ("ship", "character")]
