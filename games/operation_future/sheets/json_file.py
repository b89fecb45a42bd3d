"""A sheet as a versioned JSON file, and telling that from plain lines on import."""

import json
from typing import Any, Literal, NamedTuple

from pydantic import ConfigDict, ValidationError

from games.data import Model
from games.errors import Refusal
from games.files import unwrap
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.roll_words import check_not_reserved
from games.operation_future.sheets import sheet as sheets
from games.operation_future.sheets.cells import as_lines
from games.operation_future.sheets.plain_lines import at_place, read_sheet_text
from games.operation_future.sheets.sheet import Item, Kind, Sheet
from games.references import as_plain
from games.text import checked_name, clean, find_exact, shorten

FORMAT = "space-opera-sheet"
VERSION = 1
_MOST_OF_EACH = dict.fromkeys(("stats", "skills", "abilities"), sheets.MAX_SKILLS) | {
    "gear": sheets.MAX_ITEMS
}


class _SheetV1(Model):
    """The file's own shape, apart from `Sheet` so that the one can't change by accident with the other."""

    model_config = ConfigDict(extra="forbid")

    name: str
    kind: Kind = Kind.HERO
    stats: dict[str, int] = {}
    skills: dict[str, int] = {}
    hero_points: int = 0
    advances: int = 0
    damage: int = 0
    gear: list[Item | str] = []
    abilities: list[str] = []
    notes: str = ""
    portrait: str = ""


class _FileV1(Model):
    model_config = ConfigDict(extra="forbid")

    format: Literal["space-opera-sheet"]
    version: int
    sheet: _SheetV1
    # An uploaded portrait, in base64.
    picture: str = ""


class Imported(NamedTuple):
    sheet: Sheet
    picture: str = ""


def write_sheet_file(sheet: Sheet, picture: str = "") -> str:
    content = _SheetV1.model_validate(as_plain(sheet.model_dump(include=set(_SheetV1.model_fields))))
    file = _FileV1(format="space-opera-sheet", version=VERSION, sheet=content, picture=picture)
    return file.model_dump_json(indent=2, exclude=None if picture else {"picture"}) + "\n"


def read_sheet(text: str, rules: HouseRules, name: str = "") -> Imported:
    text = unwrap(text)
    if not clean(text):
        raise Refusal("That is empty. A sheet is an exported file, or lines such as ⟦Intellect: 3⟧.")
    if text.lstrip().startswith(("{", "[", "//")):
        return _read_json(text, rules, name)
    return Imported(read_sheet_text(as_lines(text), rules, name))


def _read_json(text: str, rules: HouseRules, name: str) -> Imported:
    try:
        raw = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno}: this isn't valid JSON ({error.msg.lower()}). "
            "Look for a comment, a stray comma or a missing quote. Nothing was changed."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("That JSON is too deep or its numbers too long for a sheet.") from None
    if not isinstance(raw, dict) or clean(str(raw.get("format"))) != FORMAT:
        raise Refusal(f'That JSON has no ⟦"format": "{FORMAT}"⟧. Import a file made by ⟦/sheet export⟧.')
    if str(raw.get("version")).strip() not in (f"{VERSION}", f"{VERSION}.0"):
        raise Refusal(
            f"{_place(text, 'version')}: this bot reads version {VERSION} of the sheet format. "
            "If the file is newer, ask the host to update the bot."
        )
    try:
        file = _FileV1.model_validate(raw | {"format": FORMAT})
    except ValidationError as error:
        first = error.errors()[0]
        path = [str(step) for step in first["loc"]]
        problem = "I don't know this key" if first["type"] == "extra_forbidden" else first["msg"]
        raise Refusal(f"{_place(text, *path)}: {problem}. Nothing was changed.") from None
    return Imported(_checked(file.sheet, text, rules, name), file.picture)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise Refusal(f"“{shorten(clean(key), 40)}” is given twice in that file. Keep one.")
        result[key] = value
    return result


def _place(text: str, *path: str) -> str:
    """The line of a key, found by following its path through the text."""
    at = 0
    for key in path:
        at = max(at, text.find(json.dumps(key, ensure_ascii=False), at))
    return f"Line {text.count(chr(10), 0, at) + 1} ({shorten(clean('.'.join(path)), 60)})"


def _checked(given: _SheetV1, text: str, rules: HouseRules, name: str) -> Sheet:
    """Build the sheet through the same checks that an edit passes."""
    for part, most in _MOST_OF_EACH.items():
        if len(getattr(given, part)) > most:
            raise Refusal(
                f"{_place(text, 'sheet', part)}: a sheet holds {most} at most. Nothing was changed."
            )
    with at_place(_place(text, "sheet", "name")):
        sheet = Sheet(name=checked_name(name or given.name), kind=given.kind)
    for stat, value in given.stats.items():
        with at_place(_place(text, "stats", stat)):
            check_not_reserved(stat, "stat")
            sheets.set_stat(sheet, find_exact(stat, rules.stats) or checked_name(stat, "stat", 20), value)
    for skill, value in given.skills.items():
        with at_place(_place(text, "skills", skill)):
            sheets.set_skill(sheet, skill, value)
    for item in given.gear:
        with at_place(_place(text, "gear", item if isinstance(item, str) else item.name)):
            sheets.add_gear(sheet, str(item))
    for ability in given.abilities:
        with at_place(_place(text, "abilities", ability)):
            sheets.add_ability(sheet, ability)
    for counter in ("hero_points", "advances", "damage"):
        with at_place(_place(text, "sheet", counter)):
            setattr(sheet, counter, sheets.in_range(getattr(given, counter), sheets.MAX_POINTS, "It"))
    sheet.damage = min(sheet.damage, rules.down)
    with at_place(_place(text, "sheet", "notes")):
        sheets.set_notes(sheet, given.notes)
    with at_place(_place(text, "sheet", "portrait")):
        sheets.set_portrait(sheet, given.portrait)
    return sheet
