"""Tables that other programs have exported: Foundry VTT's RollTables and Datasworn's oracles."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml
from pydantic import AliasChoices, AliasPath, Field, ValidationError

from games.data import Model
from games.errors import Refusal
from games.random_tables import building
from games.random_tables.building import Doubts, Entry
from games.random_tables.keys import dice_in
from games.random_tables.links import unlinked
from games.random_tables.markdown import words_of
from games.random_tables.table import DICE, Table
from games.text import clean, fold, listed, shorten

MOST_VALUES = 200_000
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:\{|"[^\n]*"\s*[,\]]|\[\s*["\d{][^\n]*?,))')
_YAML_LINE = re.compile(r"\s*+(?:- )?[a-z_][\w-]*:(?: |$)|\s++\S|- |#|---")
_YAML_NESTING = re.compile(r"^[a-z_][\w-]*:[ \t]*\n+(?: *+- | ++[\w-]+:)", re.MULTILINE)
_ORACLE_LINK = re.compile(r"\[([^\[\]]+)\]\((?:id|datasworn):([^()\s]+)\)")
UNKNOWN = (
    "isn't a Foundry VTT RollTable or Datasworn oracles, which are the only kinds that I know. "
    "Paste its results one to a line, or save them as CSV. Nothing was changed."
)


class _Row(Model):
    low: int | None = Field(
        None, validation_alias=AliasChoices(AliasPath("range", 0), "min", AliasPath("roll", "min"))
    )
    high: int | None = Field(
        None, validation_alias=AliasChoices(AliasPath("range", 1), "max", AliasPath("roll", "max"))
    )
    weight: int | None = None
    text: str | None = Field(None, validation_alias=AliasChoices("text", "result"))
    # Foundry 13 has these two in place of the text.
    name: str | None = None
    description: str | None = None
    text2: str | None = None
    text3: str | None = None


class _Export(Model):
    id: str | None = Field(None, validation_alias=AliasChoices("_id", "id"))
    name: str = ""
    dice: str | None = Field(None, validation_alias=AliasChoices("formula", "dice"))
    rows: list[_Row] = Field(validation_alias=AliasChoices("results", "rows"), max_length=building.MAX_ROWS)


class _Found(NamedTuple):
    # The names of the collections that it lies in, outermost first.
    within: tuple[str, ...]
    export: _Export


def kind_of(text: str, suffix: str) -> str:
    """JSON, YAML, or nothing."""
    if suffix == ".json" or _JSON.match(text):
        return "JSON"
    if suffix in (".yaml", ".yml"):
        return "YAML"
    body = re.sub(r"\A\s*---\n.*?\n--- *\n++(?=\S)", "", text, flags=re.DOTALL)  # A note's front matter.
    is_all_yaml = all(_YAML_LINE.match(line) for line in body.split("\n") if line.strip())
    has_mappings = len(re.findall(r"(?m)^ *+(?:- )?[a-z_][\w-]*:(?: |$)", body)) > 1
    return "YAML" if is_all_yaml and has_mappings and _YAML_NESTING.search(body) else ""


def _loaded(text: str, kind: str) -> Any:
    try:
        return json.loads(text) if kind == "JSON" else yaml.safe_load(text)
    except json.JSONDecodeError as error:
        raise building.fault(
            error.lineno, f"this isn't valid JSON ({error.msg.lower()}). Export it again."
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise Refusal(f"That {kind} can't be read. Export it again. Nothing was changed.") from None


def _walk(document: Any) -> Iterator[_Found]:
    """It counts its steps, as YAML can name one part many times over."""
    pending: list[tuple[tuple[str, ...], Any]] = [((), document)]
    for _ in range(MOST_VALUES):
        if not pending:
            return
        within, value = pending.pop()
        if isinstance(value, dict) and _is_a_table(value):
            try:
                yield _Found(within, _Export.model_validate(value))
            except ValidationError as error:
                where = ".".join(map(str, error.errors()[0]["loc"]))
                name = shorten(clean(str(value.get("name", "A table"))), 60)
                raise Refusal(f"{name}, {where}: {error.errors()[0]['msg']}. Nothing was changed.") from None
        elif isinstance(value, dict | list):
            title = value.get("name") if isinstance(value, dict) else None
            inner = (*within, title)[-4:] if isinstance(title, str) else within
            parts = value.values() if isinstance(value, dict) else value
            pending += [(inner, part) for part in reversed(list(parts)) if isinstance(part, dict | list)]
    raise Refusal(f"That file has more parts than the limit of {MOST_VALUES:,}. Export fewer tables.")


def _is_a_table(value: dict[Any, Any]) -> bool:
    rows = value.get("results") or value.get("rows")
    first = rows[0] if isinstance(rows, list) and rows and isinstance(rows[0], dict) else {}
    return bool(
        {"range", "min", "roll"} & first.keys() and {"text", "result", "description", "name"} & first.keys()
    )


def read(text: str, kind: str, wanted: str, most: int, doubts: Doubts) -> list[Table]:
    """From a file of more than `most`, only the table or collection that `wanted` names."""
    found = list(_walk(_loaded(text, kind)))
    if not found:
        raise Refusal(f"That {kind} {UNKNOWN}")
    times = Counter(fold(each.export.name) for each in found)
    names = [
        clean(f"{within[-1]}: {export.name}" if within and times[fold(export.name)] > 1 else export.name)
        for within, export in found
    ]
    # Only a table that links to none is called, so that no call can loop.
    ends = {
        each.export.id: at for at, each in enumerate(found) if each.export.id and not _links_of(each.export)
    }
    chosen = list(range(len(found))) if len(found) <= most else _chosen(found, names, wanted, most)
    if len(found) > most:
        linked = [ends[id] for at in chosen for id in _links_of(found[at].export) if id in ends]
        chosen = list(dict.fromkeys([*chosen, *linked]))
        doubts.remarks.append(
            f"The file has {len(found)} tables. I took “{wanted}”, and any that it rolls on."
        )
    callable_names = {id: names[at] for id, at in ends.items() if at in chosen}
    return [_table(names[at], found[at].export, callable_names) for at in chosen]


def _chosen(found: list[_Found], names: list[str], wanted: str, most: int) -> list[int]:
    def is_named(name: str) -> bool:
        return fold(name).removesuffix(" oracles") == fold(wanted).removesuffix(" oracles")

    chosen = [at for at, name in enumerate(names) if is_named(name)][:1]
    chosen = chosen or [at for at, each in enumerate(found) if any(map(is_named, each.within))]
    if not chosen:
        examples = list(dict.fromkeys(each.within[0] if each.within else each.export.name for each in found))
        examples = [shorten(clean(each), 40) for each in examples[:20]]
        raise Refusal(
            f"That file has {len(found)} tables, and the limit is {most}. As the name, give one table or "
            f"collection to take from it, such as {listed(examples, 'or')}."
        )
    return chosen


def _links_of(export: _Export) -> list[str]:
    links = [id for row in export.rows for _, id in _ORACLE_LINK.findall(row.text or "")]
    return [id for id in links if "oracle" in id]


def _words(text: str | None, callable_names: dict[str, str]) -> str:
    text = _ORACLE_LINK.sub(
        lambda link: f"⦃{callable_names[link[2]]}⦄" if link[2] in callable_names else link[1], text or ""
    )
    text = words_of(html.unescape(re.sub(r"</?(?:p|br|div|li|h\d)\b[^<>]*>", " ", unlinked(text))))
    text = re.sub(r"</?[a-z][^<>]*>", "", text)
    return clean(
        re.sub(
            r"\[([^\[\]]*)\]", lambda found: found[0] if DICE.fullmatch(found[1]) else f"({found[1]})", text
        )
    )


def _table(name: str, export: _Export, callable_names: dict[str, str]) -> Table:
    rows = [row for row in export.rows if row.low is not None]
    entries = []
    for number, row in enumerate(rows, 1):
        parts = (row.text or row.name, row.description, row.text2, row.text3)
        text, *notes = list(
            dict.fromkeys(filter(None, (_words(part, callable_names) for part in parts)))
        ) or ["—"]
        entries.append(
            Entry(
                number,
                f"{row.low}-{row.high}" if row.low != row.high else str(row.low),
                text,
                " · ".join(notes),
            )
        )
    try:
        if len(rows) > 1 and len({row.low for row in rows}) == 1:  # Foundry, before its ranges are set.
            return building.weighted(
                name,
                [entry._replace(key=str(row.weight or 1)) for entry, row in zip(entries, rows, strict=True)],
            )
        return building.ranged(name, entries, dice_in(export.dice or ""))
    except Refusal as error:
        if "already taken" in str(error):
            raise Refusal(
                f"{shorten(name, 60)} has ranges that overlap, and here a roll gives one result. Split it up."
            ) from None
        raise Refusal(
            re.sub("^Line", f"{shorten(name, 60) or 'The table'}, result".replace("\\", ""), str(error))
        ) from None
