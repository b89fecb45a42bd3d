"""One roll on any table, followed through, for people who play on paper."""

import re
from dataclasses import dataclass, field

from games.dice.source import Dice
from games.errors import Refusal
from games.hex_ranger import tables
from games.hex_ranger.tables import (
    ARTIFACTS,
    LOCATIONS,
    OBJECTIVES,
    RUINS,
    SOUGHT,
    STAR,
    TABLES,
    WORLD,
    Place,
)
from games.text import counted, plain

MISSION, ARTIFACT = "mission", "artifact"
NAMES = (STAR, WORLD, MISSION, *LOCATIONS, ARTIFACT)


@dataclass
class Reading:
    headline: str = ""
    # Each line's subject, its die (0 if it has none), and what that means.
    lines: list[tuple[str, int, str]] = field(default_factory=list)
    leads_to: list[str] = field(default_factory=list)


class _OwnDiceFirst(Dice):
    def __init__(self, given: list[int], rest: Dice) -> None:
        self.given, self.rest = list(given), rest

    def roll(self, sides: int = 6) -> int:
        return self.given.pop(0) if self.given else self.rest.roll(sides)


def title_of(name: str) -> str:
    return TABLES[name].title if name in TABLES else name.title()


def read_faces(text: str) -> list[int]:
    digits = re.sub(r"[\s,;./-]", "", plain(text))
    if not re.fullmatch(r"[1-6]{1,9}", digits):
        raise Refusal("Give the faces of your d6s, from 1 to 6, as in ⟦dice:3,4,1⟧.")
    return [int(digit) for digit in digits]


def look_up(name: str, given: list[int], dice: Dice) -> Reading:
    """Read the given faces first, and roll for whatever follows from them."""
    least = {ARTIFACT: 1, MISSION: 2}.get(name, 3)
    if 0 < len(given) < least:
        raise Refusal(
            f"The {title_of(name)} table takes {least} dice. Give them all, or none and I will roll."
        )
    source = _OwnDiceFirst(given, dice)
    read = {ARTIFACT: _artifact, MISSION: _mission}.get(name)
    reading = read(source) if read else _hex(name, source)
    if source.given:
        used = len(given) - len(source.given)
        raise Refusal(f"That result takes only {counted(used, 'die', 'dice')}. Leave out the rest.")
    return reading


def _artifact(dice: Dice) -> Reading:
    face = dice.roll()
    return Reading(ARTIFACTS[face].name, [("Once a mission", face, ARTIFACTS[face].power)])


def _mission(dice: Dice) -> Reading:
    objective, location, foes, sought, faces = tables.roll_briefing(dice)
    lines = [("Objective", faces[0], objective), ("Location", faces[1], title_of(location))]
    if sought:
        lines.append((objective, faces[2], sought))
    if objective == tables.SPECIAL:
        lines.append(("Adversaries from", faces[2], title_of(foes)))
        lines.append(
            ("Special", 0, "the rooms and rewards are the first location's, and you must Exterminate")
        )
    goal = f"{objective}: {sought}" if sought else objective
    return Reading(f"{goal}, in the {title_of(location)}", lines, list(dict.fromkeys([location, foes])))


def _hex(name: str, dice: Dice) -> Reading:
    table, faces = TABLES[name], [dice.roll() for _ in range(3)]
    place, reward = table.places[faces[0] - 1], table.rewards[faces[2] - 1]
    adversary = table.adversaries[faces[1] - 1]
    foe = f"{adversary}, Strength {table.strength(faces[1])}" if adversary else "none"
    reading = Reading(
        f"{place.name} · {adversary or 'no adversary'}" + (f" · {reward.name}" * bool(reward.effect))
    )
    reading.lines = [
        ("Location", faces[0], place.name),
        ("Adversary", faces[1], foe),
        ("Reward", faces[2], str(reward)),
    ]
    if place.count:
        face = dice.roll()
        number = place.count_for(face)
        reading.lines.append((f"{'Worlds' if name == STAR else 'Exits'} ({place.count})", face, str(number)))
        reading.leads_to += [WORLD] if name == STAR and number else []
    elif place.feature == "corridor":
        reading.lines.append(("Exits", 0, "2, straight or curved"))
    if reward.effect == "boost" and not reward.attribute:
        face = dice.roll()
        reading.lines.append(("Boost", face, tables.SHIP_ATTRIBUTES[tables.boosted_by(face)]))
    reading.lines.append(("Experience", 0, str(sum(faces))))
    reading.leads_to += [MISSION] if reward.effect == "mission" else []
    reading.leads_to += (
        [ARTIFACT] if name == RUINS and (reward.effect == "signal" or place.feature == "vault") else []
    )
    return reading


def whole_table(name: str) -> tuple[str, list[list[str]]]:
    """What the columns are, and the six rows."""
    if name == ARTIFACT:
        return "artifact · power, once a mission", [[item.name, item.power] for item in ARTIFACTS.values()]
    if name == MISSION:
        return f"objective · location · {' · '.join(SOUGHT)}", [
            [OBJECTIVES[row], title_of(LOCATIONS[row]), *(column[row] for column in SOUGHT.values())]
            for row in range(6)
        ]
    table = TABLES[name]

    def where(place: Place) -> str:
        count = "2" if place.feature == "corridor" else place.count
        what = "worlds" if name == STAR else "exits"
        return f"{place.name} ({count} {what})" if count else place.name

    return "location · adversary [Strength] · reward", [
        [where(place), f"{foe} [{table.strength(face)}]" if foe else "none", str(reward)]
        for face, (place, foe, reward) in enumerate(
            zip(table.places, table.adversaries, table.rewards, strict=True), 1
        )
    ]
