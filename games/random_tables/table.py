"""A random table, rolling on it, and the calls from one table to another."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pydantic import Field

from games.data import Model
from games.dice import notation, rolling
from games.dice.source import Dice
from games.errors import Refusal
from games.random_tables.keys import Throw
from games.text import closest, fold, listed, shorten

MAX_CALLS = 50
MAX_DEPTH = 10
MAX_RESULT = 2_000

CALL = re.compile(r"\[([^\[\]]+)\]")
DICE = re.compile(r"[\d(]*d[\d%][\d\s()+\-−*x×/dkhl!]*", re.IGNORECASE)


class Row(Model):
    low: int
    high: int
    text: str
    line: int = 0
    # Shown apart from the result, and never as part of a call.
    notes: str = Field("", exclude_if=lambda notes: not notes)


class Table(Model):
    name: str
    rows: list[Row]
    # How many dice are summed. Their sides follow from the last row, unless `faces` gives them.
    dice: int = 1
    faces: int = Field(0, exclude_if=lambda faces: not faces)
    bonus: int = Field(0, exclude_if=lambda bonus: not bonus)
    # Whether the dice are read as digits, as d66 is.
    is_digits: bool = Field(False, exclude_if=lambda is_digits: not is_digits)

    @property
    def sides(self) -> int:
        return self.faces or self.rows[-1].high // self.dice

    @property
    def throw(self) -> Throw:
        return Throw(self.dice, self.sides, self.bonus, self.is_digits)

    def row_for(self, number: int) -> Row:
        """A modifier can't take a roll off either end."""
        return next((row for row in self.rows if number <= row.high), self.rows[-1])

    def calls(self) -> Iterator[tuple[Row, str]]:
        """Each table that this one calls, with the first row that does."""
        first_rows: dict[str, Row] = {}
        for row in reversed(self.rows):
            first_rows |= dict.fromkeys(CALL.findall(row.text), row)
        named = [(row, name) for name, row in first_rows.items() if not DICE.fullmatch(name)]
        return iter(sorted(named, key=lambda call: call[0].low))


def plain_table(name: str, entries: Sequence[str]) -> Table:
    return Table(name=name, rows=[Row(low=n, high=n, text=text, line=n) for n, text in enumerate(entries, 1)])


def check_calls(tables: Sequence[Table], beside: Sequence[Table] = ()) -> None:
    """Refuse bad dice, a call to no table, a loop, or too long a chain. Each names its line."""
    check_chains([*tables, *beside], tables)
    for table in tables:
        check_dice(table)


def check_dice(table: Table) -> None:
    checked = set()
    for row in table.rows:
        for text in CALL.findall(row.text):
            if text not in checked and DICE.fullmatch(text):
                checked.add(text)
                try:
                    notation.parse(text)
                except Refusal as error:
                    raise Refusal(f"{table.name}, line {row.line}: {error}") from None


def has_sound_dice(table: Table) -> bool:
    try:
        check_dice(table)
    except Refusal:
        return False
    return True


def check_chains(tables: Sequence[Table], starts: Iterable[Table]) -> None:
    """The calls that can be reached from these starts. An undo or an erasure may have broken others."""
    by_name = {fold(table.name): table for table in tables}
    depths: dict[str, int] = {}

    def depth_of(table: Table, path: list[str]) -> int:
        if table.name not in depths:
            deepest = 0
            for row, name in table.calls():
                where, called = f"{table.name}, line {row.line}", by_name.get(fold(name))
                if called is None:
                    near = closest(name, [other.name for other in tables])
                    hint = (
                        f"Did you mean {listed(near, 'or')}?"
                        if near
                        else "Add it first, or use round brackets."
                    )
                    raise Refusal(f"{where}: there is no table called “{shorten(name, 60)}”. {hint}")
                if called.name in path:
                    raise Refusal(
                        f"{where}: that makes a loop ({' → '.join([*path, called.name])}). Remove a call."
                    )
                if len(path) < MAX_DEPTH:
                    deepest = max(deepest, depth_of(called, [*path, called.name]))
                if len(path) >= MAX_DEPTH or deepest >= MAX_DEPTH:
                    raise Refusal(f"{where}: tables call each other past the limit of {MAX_DEPTH} deep.")
            depths[table.name] = deepest + 1
        return depths[table.name]

    for table in starts:
        depth_of(table, [table.name])


def roll_on(table: Table, tables: Mapping[str, Table], dice: Dice, modifier: int = 0) -> tuple[int, str]:
    """The number rolled, and its row with every call filled in. `tables` is keyed by folded name."""
    calls = 0

    def fill(found: re.Match[str]) -> str:
        nonlocal calls
        calls += 1
        if calls > MAX_CALLS:
            raise Refusal(
                f"That roll passed the limit of {MAX_CALLS} calls. Make the tables call fewer others."
            )
        if DICE.fullmatch(found[1]):
            return listed([str(result.total) for result in rolling.roll(notation.parse(found[1]), dice)])
        called = tables.get(fold(found[1]))
        return draw(called)[1] if called else found[0]

    def draw(current: Table, modifier: int = 0) -> tuple[int, str]:
        number = current.throw.roll(dice) + modifier
        return number, CALL.sub(fill, current.row_for(number).text)

    number, text = draw(table, modifier)
    return number, shorten(text, MAX_RESULT)
