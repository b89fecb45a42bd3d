"""House: ideas on demand, and the oracle."""

from typing import NamedTuple

from games.data import Data, load
from games.dice.source import Dice
from games.random_tables.table import plain_table, roll_on
from games.text import capitalised, fold

ODDS = {"almost certain": 90, "likely": 70, "even": 50, "unlikely": 30, "long shot": 10}
SEEDS = range(10**9)


class _Generators(Data):
    # For each generator: the label of each line, and its text. The first is the headline.
    generators: dict[str, dict[str, str]]
    tables: dict[str, list[str]]


_DATA = load(__package__, "generators.toml", _Generators)
GENERATORS = _DATA.generators
TABLES = {fold(name): plain_table(name, entries) for name, entries in _DATA.tables.items()}


def _expand(text: str, dice: Dice) -> str:
    result = roll_on(plain_table("", [text]), TABLES, _Undiced(dice))[1]
    return result if result.startswith("tn:") else capitalised(result)


class _Undiced(Dice):
    """Picks rather than rolls, so that ideas neither use up scripted faces nor count in /luck."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def roll(self, sides: int = 6) -> int:
        return self._dice.pick(range(1, sides + 1))


def generate(what: str, dice: Dice) -> dict[str, str]:
    return {label: _expand(text, dice) for label, text in GENERATORS[what].items()}


class Answer(NamedTuple):
    roll: int
    yes: bool
    twist: str


def ask_oracle(odds: str, dice: Dice) -> Answer:
    """Yes at or under the odds on a d100. Doubles, one roll in ten, bring a twist."""
    roll = dice.roll(100)
    return Answer(roll, roll <= ODDS[odds], _expand("[twist]", dice) if roll % 11 == 0 or roll == 100 else "")
