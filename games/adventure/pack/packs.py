"""Reading plots: a campaign's own pack, and those that ship with the bot."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import ValidationError

from games.adventure.pack.plot import Plot
from games.adventure.pack.proving import Fault, faults_of
from games.adventure.pack.story import Story
from games.data import load
from games.errors import Refusal
from games.files import unwrap
from games.text import clean, shorten

FAULTS_SHOWN, MOST_FAULTS = 5, 40
# tomllib's time and memory grow as the square of a key's depth. The format's own go five deep.
MAX_KEY_DEPTH = 30
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_KEY_DEPTH}}}"""
)


def read_pack(text: str) -> Plot | Story:
    found, faults = examine(text)
    if found is None:
        raise Refusal("That pack can't be used, so nothing was changed.\n" + "\n".join(faults[:FAULTS_SHOWN]))
    return found


def examine(text: str) -> tuple[Plot | Story | None, list[str]]:
    """The pack if it is sound, or else its faults, each with its line."""
    text = unwrap(text)
    tables = _tables_in(text)
    try:
        pack = (Plot if tables.get("version") == 1 else Story).model_validate(tables)
    except ValidationError as error:
        faults = [
            Fault(each["loc"], _PLAINER.get(each["type"], each["msg"].removeprefix("Value error, ")))
            for each in error.errors()
        ]
        if any(fault.path == ("version",) for fault in faults):
            faults = [Fault(("version",), "it should be 2, or 1 for a row of scenes")]
    else:
        faults = faults_of(pack) if isinstance(pack, Story) else []
        if not faults:
            return pack, []
    return None, [f"{_place(text, fault.path)}: {fault.problem}." for fault in faults[:MOST_FAULTS]]


def _tables_in(text: str) -> dict[str, Any]:
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise Refusal(f"Line {line} has a key past the limit of {MAX_KEY_DEPTH} parts. Nothing was changed.")
    try:
        return tomllib.loads(text)
    except (RecursionError, ValueError) as error:
        hint = "Look for a missing or curly quote."
        raise Refusal(f"That isn't valid TOML: {shorten(clean(str(error)), 200)}. {hint}") from None


_PLAINER = {
    "missing": "this is missing",
    "extra_forbidden": "I don't know this key",
    "string_pattern_mismatch": "an id is up to 24 small letters, digits and _, and begins with a letter",
}


def _place(text: str, path: Sequence[int | str]) -> str:
    """The line of a key, found by following its path through the file's table headers."""
    path = [step for step in path if step != "[key]"]
    at, table = 0, ""
    for step, following in zip(path, [*path[1:], None], strict=False):
        if isinstance(step, str):
            table = f"{table}.{step}".lstrip(".")
            header = re.compile(
                rf"^[ \t]*\[+{re.escape(table)}\]|^[ \t]*{re.escape(step)}[ \t]*=", re.MULTILINE
            )
            section_end = re.compile(r"^[ \t]*\[", re.MULTILINE).search(text, at + 1)
            found = [
                match.start()
                for match in header.finditer(text, at)
                if "[" in match[0] or not section_end or match.start() < section_end.start()
            ]
            if found:
                at = found[min(following, len(found) - 1) if isinstance(following, int) else 0]
    named = " › ".join(str(step + 1) if isinstance(step, int) else step for step in path) or "the plot"
    return f"Line {text.count(chr(10), 0, at) + 1} ({shorten(clean(named), 120)})"


def story_files() -> list[Traversable]:
    folder = resources.files("games.adventure").joinpath("data", "stories")
    return sorted(folder.iterdir(), key=lambda file: file.name)


@cache
def _files_by_title() -> dict[str, str]:
    """A story takes a tenth of a second to read, so only its first lines are read until it is played."""
    titles = {}
    for file in story_files():
        with file.open(encoding="utf-8") as lines:
            title = next(line for line in lines if line.startswith("title ="))
        titles[tomllib.loads(title)["title"]] = file.name
    return titles


def bundled_titles() -> list[str]:
    return list(_files_by_title())


@cache
def bundled_plot(title: str) -> Story:
    """A test proves each sound, so they aren't proved again here."""
    return load("games.adventure", f"stories/{_files_by_title()[title]}", Story)
