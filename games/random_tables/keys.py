"""The numbers beside a table's rows, and the dice that they go with."""

import re
from itertools import product
from typing import NamedTuple

from games.dice.source import Dice
from games.text import plain

MAX_NUMBER = 10_000
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)

_NUMBER = r"\d{1,6}(?:[.,]0{1,2}(?!\d))?"
_OR_LESS = r" ?(?:or|and|&) (?:less|lower|below|under|fewer)"
_OR_MORE = r" ?(?:or|and|&) (?:more|higher|above|over|up|better|greater)"
KEY = (
    rf"(?:(?:<=?|>=?|[≤≥]|up to) ?\d{{1,6}}|{_NUMBER} ?(?:[-–—−~]{{1,2}}|\.\.|to) ?\d{{1,6}}"
    rf"|\d{{1,3}}(?:(?:, ?| or )\d{{1,2}}(?!\d))+"
    rf"|[-−]?{_NUMBER}(?:{_OR_LESS}|{_OR_MORE}|[+−–-](?![^\s:.)|]))?)"
)
_WHOLE_KEY = re.compile(rf"\(?({KEY})[.:)]?", re.IGNORECASE)
_DICE = re.compile(
    r"(?<![\w.])(?:([1-9])?[dw](\d{1,5}|%)|([1-9])d(?=$|[ +)-]))(?: ?([+-]) ?(\d{1,3})(?!\d*d))?(?![\w])",
    re.IGNORECASE,
)


class Throw(NamedTuple):
    dice: int
    sides: int
    bonus: int = 0
    is_digits: bool = False

    def __str__(self) -> str:
        if self.is_digits:
            return "d" + str(self.sides) * self.dice
        return f"{self.dice}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def numbers(self) -> range | list[int]:
        """All that it can give, in order."""
        if self.is_digits:
            digits = product(range(1, self.sides + 1), repeat=self.dice)
            return [int("".join(map(str, each))) for each in digits]
        return range(self.dice + self.bonus, self.dice * self.sides + self.bonus + 1)

    def after(self, number: int) -> int:
        """On a d66, 21 comes after 16."""
        return (
            next((each for each in self.numbers if each > number), number + 1)
            if self.is_digits
            else number + 1
        )

    def roll(self, dice: Dice) -> int:
        faces = [dice.roll(self.sides) for _ in range(self.dice)]
        return int("".join(map(str, faces))) if self.is_digits else sum(faces) + self.bonus


class Key(NamedTuple):
    """An end is None where it is left open, as in 10+."""

    low: int | None
    high: int | None

    @property
    def start(self) -> int:
        return self.low if self.low is not None else self.high or 0

    @property
    def end(self) -> int:
        return self.high if self.high is not None else self.start


def read_key(text: str) -> Key | None:
    found = _WHOLE_KEY.fullmatch(plain(text)) if len(text) < 40 else None
    if found is None:
        return None
    key = re.sub(r"[.,]0{1,2}(?!\d)", "", found[1].lower())
    digits = re.findall(r"^-\d+|\d+", key)
    numbers = [int(each) for each in digits]
    if digits[-1] in ("00", "000") or (len(digits) > 1 and digits[-1] == "0"):  # A die's top face.
        numbers[-1] = 10 ** len(digits[-1])
    if re.search(rf"^(?:<|≤|up)|-$|{_OR_LESS}", key):
        return Key(None, numbers[0] - bool(re.match(r"<(?!=)", key)))
    if re.search(rf"^[>≥]|\+$|{_OR_MORE}", key):
        return Key(numbers[0] + bool(re.match(r">(?!=)", key)), None)
    is_a_list = re.search(",| or ", key)
    if is_a_list and numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return None
    return Key(numbers[0], numbers[-1])


def dice_in(text: str) -> Throw | None:
    """The first dice that are named: “2d6”, “dice: 1d100”, “Roll (d66)”, or Traveller's “2D”."""
    found = _DICE.search(plain(text[:300]))
    if found is None:
        return None
    count, sides = (
        int(found[1] or found[3] or 1),
        {"%": "100", "00": "100", None: "6"}.get(found[2], found[2]),
    )
    if count == 1 and sides in ("44", "66", "88", "666"):
        return Throw(len(sides), int(sides[0]), is_digits=True)
    bonus = int(f"{found[4]}{found[5]}") if found[4] else 0
    return Throw(count, int(sides), bonus) if int(sides) else None


def without_dice(text: str) -> str:
    """Of a heading, the words that name the table."""
    words = _DICE.sub("", re.sub(r"(?i)\bdice ?:", "", text))
    return " ".join(re.sub(r"\(\s*(?:[Rr]oll)?\s*\)", "", words).split()).strip(" :-–—,")


def throw_for(keys: list[Key]) -> Throw:
    """The dice that these keys, in order, most likely go with."""
    first, last = keys[0], keys[-1]
    if first.low is None or last.high is None:
        if first.low in (None, 2) and 7 <= last.end <= 15 and (last.high or 12) == 12:
            return Throw(2, 6)
        sides = next((sides for sides in USUAL_SIDES[1:] if sides >= last.end), last.end)
        return Throw(1, max(1, last.high or sides))
    for digits in (Throw(2, 6, 0, True), Throw(3, 6, 0, True), Throw(2, 4, 0, True), Throw(2, 8, 0, True)):
        if (first.low, last.high) == (digits.numbers[0], digits.numbers[-1]):
            return digits
    if first.low == 0:
        return Throw(1, last.high + 1, -1)
    if 1 < first.low <= 6 and last.high / first.low in USUAL_SIDES:
        return Throw(first.low, last.high // first.low)
    return Throw(1, max(1, last.high))
