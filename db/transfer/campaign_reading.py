"""Reading a campaign's file, and checking it as typed input would have been. This runs in a worker."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, Annotated, Any, cast

import ijson
from pydantic import Field, TypeAdapter, ValidationError

from db.campaigns import Campaign
from db.games import Moved
from db.journal import Storyteller
from db.kinds import Kinds
from db.log import Audience
from db.transfer.campaign_file import FORMAT, MAX_ENTRIES, MAX_UNPACKED, VERSION, VERSIONS_READ, unposted
from db.transfer.campaign_import import Parcel, Row, parcels_of
from db.transfer.json_stream import JsonStream
from games.data import Model
from games.dice.tree import MAX_SIDES
from games.errors import Refusal
from games.facts import Fact
from games.files import decode, unwrap
from games.text import clean, shorten

# Each is several times what play can make.
MAX_VALUE, MAX_KIND = 4 * 2**20, 32 * 2**20
_GZIP = b"\x1f\x8b"
_NOT_A_CAMPAIGN = "That isn't a campaign. Import a file made by ⟦/campaign export⟧."

_Id = Annotated[int, Field(ge=0, lt=2**63)]
_Number = Annotated[int, Field(ge=0, lt=2**40)]
_Face = Annotated[int, Field(ge=1, le=MAX_SIDES)]
# Far enough under the limit for an id that play can go on.
_LAST_IDS = TypeAdapter(dict[str, Annotated[int, Field(ge=0, lt=2**32)]])
# The data of an entry with no fact: at most the number of the entry that it is about.
_REFERENCES = TypeAdapter(Annotated[dict[Annotated[str, Field(max_length=20)], _Number], Field(max_length=1)])


class _Entry(Model):
    id: int = Field(ge=1, lt=2**40)
    at: float = Field(ge=0, lt=2**35)
    actor: _Id
    actor_name: str = Field(max_length=100)
    kind: str = Field(pattern="^[a-z ]{1,30}$")
    subject: _Id | None
    audience: Audience
    summary: str = Field(max_length=20_000)
    data: dict[str, Any]
    faces: dict[_Face, list[_Face]]
    undone: bool


@dataclass
class CampaignFile:
    campaign: Campaign
    version: int
    # By kind. Each is as it will be stored.
    records: dict[str, list[dict[str, Any]]]
    last_ids: dict[str, int]
    log: list[Parcel] = field(repr=False)

    def record_rows(self) -> Iterator[Row]:
        for kind, contents in self.records.items():
            for content in contents:
                yield kind, content["id"], content["owner"], json.dumps(content, ensure_ascii=False)
        for kind, last in self.last_ids.items():
            yield f"last {kind}", 0, 0, str(last)


def damaged(problem: str) -> Refusal:
    return Refusal(
        f"That file is damaged ({shorten(clean(problem), 200)}). Export it again. Nothing was changed."
    )


@contextmanager
def _checking(place: str) -> Iterator[None]:
    """Make a wrong value's refusal say where it is."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        problem = "it should be an object" if first["type"] == "model_type" else first["msg"]
        raise damaged(f"{' › '.join([place, *map(str, first['loc'])])}: {problem}") from None


def read_file(data: bytes, kinds: Kinds, story_of: Storyteller) -> CampaignFile:
    try:
        return _read(JsonStream(_opened(data), MAX_VALUE, MAX_UNPACKED), kinds, story_of)
    except ijson.JSONError as error:
        raise damaged(f"it isn't valid JSON: {str(error).splitlines()[0]}") from None
    except (ValueError, zlib.error, gzip.BadGzipFile, EOFError, RecursionError) as error:
        raise damaged(str(error)) from None


def _opened(data: bytes) -> IO[bytes]:
    if not data.startswith(_GZIP):
        return io.BytesIO(unwrap(decode(data)).encode())
    if int.from_bytes(data[-4:], "little") > MAX_UNPACKED:  # What the archive says of itself.
        raise Refusal(
            f"That file is cut short, or unpacks to more than the limit of {MAX_UNPACKED // 2**20} MB."
        )
    file = gzip.GzipFile(fileobj=io.BytesIO(data))
    if file.read(3) != codecs.BOM_UTF8:
        file.seek(0)
    return cast(IO[bytes], file)


def _read(stream: JsonStream, kinds: Kinds, story_of: Storyteller) -> CampaignFile:
    parts: dict[str, Any] = {}
    for key in stream.keys():  # noqa: SIM118
        if key == "records":
            parts[key] = {kind: _read_records(kinds, kind, stream.items()) for kind in stream.keys()}  # noqa: SIM118
        elif key == "log":
            parts[key] = parcels_of(_log_rows(kinds, story_of, stream.items()))
        elif key in ("format", "version", "campaign", "last_ids"):
            parts[key] = stream.value()
        else:
            stream.value()
        if parts.get("format", FORMAT) != FORMAT:
            raise Refusal(_NOT_A_CAMPAIGN)
        if parts.get("version", VERSION) not in VERSIONS_READ and "format" in parts:
            raise Refusal(
                f"This bot reads the campaign format up to version {VERSION}. Ask the host to update it."
            )
    stream.finish()
    if "format" not in parts:
        raise Refusal(_NOT_A_CAMPAIGN)
    if missing := {"version", "campaign", "records", "last_ids", "log"} - set(parts):
        raise ValueError(f"it has no {min(missing)}")
    with _checking("campaign"):
        campaign = Campaign.model_validate(parts["campaign"])
    with _checking("last_ids"):
        last_ids = _LAST_IDS.validate_python(parts["last_ids"])
    if not campaign.is_sound:
        raise ValueError("the campaign's name or GMs are out of range")
    file = CampaignFile(campaign, parts["version"], parts["records"], last_ids, parts["log"])
    _check_last_ids(kinds, file)
    return file


def _read_records(kinds: Kinds, kind: str, items: Iterable[Any]) -> list[dict[str, Any]]:
    model = kinds.records.get(kind)
    if model is None or not model.TRAVELS:
        raise ValueError(f"I don't know the records called {kind}")
    contents: dict[int, dict[str, Any]] = {}
    size = 0
    for item in items:
        with _checking(f"{kind} {len(contents) + 1}"):
            record = model.model_validate(item)
        size += len(record.model_dump_json())
        if record.id in contents or len(contents) >= model.MOST or size > MAX_KIND:
            raise ValueError(f"it has too many of {kind}, or one twice")
        if not (0 <= record.id < 2**63 and 0 <= record.owner < 2**63 and record.is_sound):
            raise ValueError(f"{kind} {record.id} has a value that play couldn't have given it")
        contents[record.id] = unposted(record.model_dump(mode="json"))
    return list(contents.values())


def _check_last_ids(kinds: Kinds, file: CampaignFile) -> None:
    if set(file.last_ids) - set(kinds.records):
        raise ValueError("last_ids has a wrong entry")
    for kind, contents in file.records.items():
        if kinds.records[kind].IS_NUMBERED and any(
            content["id"] > file.last_ids.get(kind, 0) for content in contents
        ):
            raise ValueError(f"last_ids is behind for {kind}")


def _log_rows(kinds: Kinds, story_of: Storyteller, items: Iterable[Any]) -> Iterator[Row]:
    ids: set[int] = set()
    for item in items:
        with _checking(f"log entry {len(ids) + 1}"):
            entry = _Entry.model_validate(item)
            data = _checked_data(kinds, entry)
        if entry.id in ids:
            raise ValueError(f"log entry {entry.id} comes twice")
        if len(ids) >= MAX_ENTRIES:
            raise Refusal(f"That file's log is past the limit of {MAX_ENTRIES:,} entries.")
        if any(face > sides for sides, faces in entry.faces.items() for face in faces):
            raise ValueError(f"log entry {entry.id} has a face that its die doesn't")
        ids.add(entry.id)
        yield (
            *(entry.id, entry.at, entry.actor, entry.actor_name, entry.kind, entry.subject),
            *(
                str(entry.audience),
                entry.summary,
                data,
                json.dumps(entry.faces),
                entry.undone,
                story_of(entry.kind, entry.summary, data),
            ),
        )


def _checked_data(kinds: Kinds, entry: _Entry) -> str:
    fact = kinds.fact_of(entry.kind, entry.data)
    if fact is None and entry.kind not in kinds.facts:
        return json.dumps(_REFERENCES.validate_python(entry.data))
    facts = [fact]
    if isinstance(fact, Moved):
        facts += [kinds.fact_of("", event.fact) for event in fact.events if event.fact is not None]
    # What reads an entry goes by its kind, so one whose kind has a fact of its own must hold that.
    is_of_its_kind = isinstance(fact, kinds.facts.get(entry.kind, Fact))
    if fact is None or not is_of_its_kind or not all(each and each.is_sound for each in facts):
        raise ValueError(f"log entry {entry.id} isn't a {entry.kind} that could have been made")
    if not fact.could_have_rolled(entry.faces):
        raise ValueError(f"log entry {entry.id} has dice that its {entry.kind} doesn't")
    return fact.as_json()
