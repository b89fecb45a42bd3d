"""A sheet as plain `Intellect: 3` lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from games.errors import Refusal
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets import sheet as sheets
from games.operation_future.sheets.edits import (
    COUNTERS,
    DAMAGE,
    POINTS,
    Pair,
    name_meant,
    read_pairs,
    set_value,
)
from games.operation_future.sheets.sheet import Kind, Sheet
from games.text import checked_name, clean, find_exact, fold, pick_name, shorten

MAX_LINES = 1_000
# Room for every item that a sheet can hold.
MAX_LINE = 20_000
PARTS = ("stats", "skills", "gear", "abilities", "notes")

_FIELDS = {
    **{name: name for name in ("name", "kind", "portrait", "notes", "gear", "abilities")},
    **dict.fromkeys(("stats", "skills", "attributes", "characteristics"), "ranks"),
    **dict.fromkeys(("equipment", "items", "inventory", "weapons", "possessions"), "gear"),
    **dict.fromkeys(("ability", "features", "special features"), "abilities"),
    "note": "notes",
}
_KINDS = {kind.label: kind for kind in Kind} | {"Ship": Kind.SHIP}
_LISTED = re.compile(r"(?:[^,;(]++|(?<=\d),(?=\d{3}(?!\d))|\((?:[^()]|\([^()]*+\))*+\)|\()++")
_BULLET = re.compile(r"^(?:[-*•+](?: \[[ xX]\])?|#+)\s+")
_HEADING = re.compile(r"#+\s+\S")
_RULE = re.compile(r"[-*_= ]{3,}")
# "Key: value", with or without Markdown bold round the key.
_LINE = re.compile(r"\**(?P<key>[^:：=\t*]+?)\**\s*(?:[:：=\t]\**\s*(?P<value>.*))?")


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Make a refusal say where in the input it arose."""
    try:
        yield
    except Refusal as error:
        raise Refusal(f"{place}: {error} Nothing was changed.") from None


def split_list(text: str) -> list[str]:
    """Names with commas or semicolons between them. A comma in brackets, or in 1,000, belongs to its name."""
    return [name for piece in _LISTED.findall(text) if (name := clean(piece))]


def is_field(name: str) -> bool:
    return fold(name) in _FIELDS


def read_sheet_text(text: str, rules: HouseRules, name: str = "") -> Sheet:
    lines = text.split("\n")
    if len(lines) > MAX_LINES:
        raise Refusal(f"That has more lines than the limit of {MAX_LINES:,}. Is it a sheet?")
    reader = _Reader(rules)
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise Refusal(f"Line {number} is past the limit of {MAX_LINE:,} characters. Nothing was changed.")
        if clean(line) and not _RULE.fullmatch(clean(line)):
            with at_place(f"Line {number} (“{shorten(clean(line), 40)}”)"):
                reader.read(line)
    sheet = reader.sheet
    sheet.name = sheet.name or reader.title
    if not name and not sheet.name:
        raise Refusal("The sheet has no name. Add a line such as ⟦Name: Gidget⟧, or give the name option.")
    sheet.name = checked_name(name or sheet.name)
    if POINTS not in reader.seen and sheet.kind is Kind.HERO:
        sheet.hero_points = rules.hero_points
    return sheet


class _Reader:
    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self.sheet = Sheet(name="")
        self.seen: set[str] = set()
        # The heading that lines with no key of their own belong to.
        self.section = ""
        # Whether that was a Markdown heading, which holds until the next.
        self.is_under_heading = False
        # A first heading that names no part of a sheet. It is the name, unless a line gives one.
        self.title = ""

    def read(self, raw: str) -> None:
        marked = "\t".join(map(clean, raw.strip().split("\t")))
        line, is_heading = _BULLET.sub("", marked), _HEADING.match(marked) is not None
        found = _LINE.fullmatch(line)
        key, value = (found["key"], found["value"]) if found else (line, None)
        is_plainly_listed = self.is_under_heading or line != marked
        if field := _FIELDS.get(fold(key)):
            if not (value and self.is_under_heading) or field == "notes":
                self.section = field if not value or field == "notes" else ""
                self.is_under_heading = is_heading
            if value:
                self._read_field(field, value, listed=True)
        elif is_heading and value is None and not line[-1].isdigit():
            self._begin_other_section(line.strip("*"))
        elif self.section in ("gear", "abilities", "notes") and not self._is_number_line(
            key, value, is_plainly_listed
        ):
            is_counted = self.section == "gear" and value and clean(value).isdigit()
            item = f"{key} ×{clean(value or '')}" if is_counted else line.replace("**", "")
            self._read_field(self.section, raw if self.section == "notes" else item, listed=False)
        elif value is None:
            self._read_field("ranks", line, listed=False)
        else:
            self._read_number(key, clean(value))

    def _begin_other_section(self, heading: str) -> None:
        if not self.title and not self.seen and not self.section:
            self.title = heading
        else:
            self.section, self.is_under_heading = "notes", True
            self._read_field("notes", f"{heading}:", listed=False)

    def _is_number_line(self, key: str, value: str | None, is_plainly_listed: bool) -> bool:
        """Whether a line under a heading is really a stat, skill or counter again."""
        if value is None:
            return False
        known = fold(key) in COUNTERS or find_exact(key, self.rules.stats)
        return bool(known or (not is_plainly_listed and re.fullmatch(r"[0-9]{1,2}", clean(value))))

    def _read_field(self, field: str, value: str, listed: bool) -> None:
        sheet = self.sheet
        if field in ("name", "kind", "portrait"):
            self._first_time(field.title())
        if field == "name":
            sheet.name = checked_name(value)
        elif field == "kind":
            sheet.kind = _KINDS[pick_name(value, list(_KINDS), "kind of sheet")]
        elif field == "portrait":
            sheets.set_portrait(sheet, value)
        elif field == "notes":
            sheets.set_notes(sheet, f"{sheet.notes}\n{value}")
        elif field == "ranks":
            for pair in read_pairs(value):
                self._set(pair)
        else:
            for name in split_list(value) if listed else [value]:
                (sheets.add_gear if field == "gear" else sheets.add_ability)(sheet, name)

    def _read_number(self, key: str, value: str) -> None:
        rank = find_exact(value, self.rules.damage_ranks)
        if rank and COUNTERS.get(fold(key)) == DAMAGE:
            value = str(self.rules.damage_ranks.index(rank))
        found = re.fullmatch(r"([+-]?\d{1,6})(?:[.,]0)?[.,;]?", value)
        if not found:
            raise Refusal(
                "A stat or skill needs a whole number, as in ⟦Intellect: 3⟧. Text goes in ⟦Notes:⟧."
            )
        self._set(Pair(key.strip('"“”'), found[1], quoted=key[0] in '"“'))

    def _set(self, pair: Pair) -> None:
        name = name_meant(pair, self.sheet, self.rules, begun_skills=False)
        self._first_time(name)
        set_value(self.sheet, name, int(pair.number), self.rules)

    def _first_time(self, name: str) -> None:
        if name in self.seen:
            raise Refusal(f"{name} is given twice. Keep one, and import one sheet at a time.")
        self.seen.add(name)


def write_part(sheet: Sheet, part: str, rules: HouseRules) -> str:
    """One part of a sheet as lines to edit."""
    if part in ("stats", "skills"):
        stats = {name: sheet.stat(name) for name in sheet.stat_names(rules)}
        return "\n".join(
            f"{name}: {rank}" for name, rank in (stats if part == "stats" else sheet.skills).items()
        )
    return sheet.notes if part == "notes" else "\n".join(map(str, getattr(sheet, part)))


def replace_part(sheet: Sheet, part: str, text: str, rules: HouseRules) -> None:
    if part == "notes":
        sheets.set_notes(sheet, text)
        return
    before = sheet.model_copy(deep=True)
    getattr(sheet, part).clear()
    for number, line in enumerate(text.splitlines(), 1):
        if clean(line):
            with at_place(f"{part.title()}, line {number} (“{shorten(clean(line), 40)}”)"):
                if part in ("gear", "abilities"):
                    (sheets.add_gear if part == "gear" else sheets.add_ability)(sheet, line)
                else:
                    _replace_ranks(sheet, before, part, clean(line), rules)


def _replace_ranks(sheet: Sheet, before: Sheet, part: str, line: str, rules: HouseRules) -> None:
    # A name that was already on the sheet is taken whole, whatever it contains.
    old_name, _, rank = line.rpartition(": ")
    kept = old_name in getattr(before, part) and re.fullmatch(r"[0-9]{1,2}", rank)
    for pair in [Pair(old_name, rank)] if kept else read_pairs(line):
        name = name_meant(pair, before, rules, begun_skills=False)
        is_stat = name in before.stat_names(rules)
        if name in COUNTERS.values() or is_stat != (part == "stats"):
            raise Refusal(f"{name} doesn't belong among the {part}.")
        if name in getattr(sheet, part):
            raise Refusal(f"{name} is given twice. Keep one.")
        (sheets.set_stat if is_stat else sheets.set_skill)(sheet, name, int(pair.number))
