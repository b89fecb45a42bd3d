"""A whole campaign as a versioned file."""

import gzip
import json
import zlib
from collections import Counter
from dataclasses import asdict
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from db.adventures import MAX_PACKS, Pack, SavedChronicle
from db.campaigns import Campaign
from db.crews import MAX_CREWS, SavedCrew
from db.games import FINISHED_KEPT, MAX_RUNNING, MOVE, SavedGame
from db.gm_tools import CALLS_KEPT, MAX_CLOCKS, MAX_TABLES, Call, Clock, SavedConflict, SavedTable
from db.log import Audience, Entry, Log, Undoer, Viewer
from db.macros import MAX_MACROS, Macro
from db.records import Record, Records
from db.rolls import ROLL, Roll
from db.sheets import MAX_SHEETS, Player, Portrait, SavedSheet
from db.starguard import MAX_UNITS, SavedRulebook, SavedUnit, Skirmish
from games.errors import Refusal
from games.files import decode, unwrap
from games.text import clean, shorten
from games.turns import Event

FORMAT, VERSION = "space-opera-campaign", 1
MAX_UNPACKED = 64 * 2**20
GAME_STATE = "game state"

# Each kind that travels, and how many of it a campaign may have.
KINDS: dict[type[Record], int] = {
    SavedSheet: MAX_SHEETS,
    Portrait: MAX_SHEETS,
    Player: 10_000,
    Macro: MAX_MACROS,
    SavedChronicle: 1,
    Call: CALLS_KEPT,
    SavedConflict: 1,
    Clock: MAX_CLOCKS,
    SavedTable: MAX_TABLES,
    Pack: MAX_PACKS,
    SavedCrew: MAX_CREWS,
    SavedRulebook: 1,
    SavedUnit: MAX_UNITS,
    Skirmish: 1,
    SavedGame: 5 * (MAX_RUNNING + FINISHED_KEPT + 1),
}
_MODELS = {model.KIND: model for model in KINDS}
_ID = Field(ge=0, lt=2**63)


class _Entry(BaseModel):
    id: int = Field(ge=1, lt=2**40)
    at: float = Field(ge=0, lt=2**35)
    actor: int = _ID
    actor_name: str
    kind: str
    subject: int | None = Field(ge=0, lt=2**63)
    audience: Audience
    summary: str
    data: dict[str, Any]
    faces: dict[int, list[int]]
    undone: bool


class CampaignFile(BaseModel):
    format: Literal["space-opera-campaign"]
    version: int
    campaign: Campaign
    records: dict[str, list[dict[str, Any]]]
    # The last id given to each kind of record, so that none is ever used again.
    last_ids: dict[str, int]
    log: list[_Entry]


def _unposted(content: Any) -> Any:
    """Without its messages. They stay behind, and a file must never point the bot at someone else's."""
    for holder in (content, *content.get("boards", {}).values()):
        holder.update({key: None for key in ("channel_id", "message_id") if key in holder})
    return content


async def gather(
    records: Records, campaign: Campaign, viewer: Viewer, secret_games: set[int]
) -> dict[str, Any]:
    """Everything that this GM may see. Others' macros are theirs, and so are the games with secrets."""
    rows = await records.transaction.run(
        "SELECT kind, id, owner, body FROM records WHERE scope = ? AND campaign = ?",
        (records.scope, records.campaign),
    )
    kept: dict[str, list[Any]] = {}
    for kind, id, owner, body in rows:
        is_private = (kind == Macro.KIND and owner != viewer.user) or (
            kind in (SavedGame.KIND, GAME_STATE) and id in secret_games
        )
        if kind in (*_MODELS, GAME_STATE) and not is_private:
            kept.setdefault(kind, []).append(_unposted(json.loads(body)))
    return {
        "format": FORMAT,
        "version": VERSION,
        "campaign": campaign.model_dump(mode="json"),
        "records": kept,
        "last_ids": {
            kind.removeprefix("last "): int(body) for kind, _, _, body in rows if kind.startswith("last ")
        },
        "log": await Log(records).everything(viewer),
    }


def write_file(content: dict[str, Any], packed: bool) -> bytes:
    def entry_of(entry: Entry, faces: str) -> dict[str, Any]:
        fields = {name: value for name, value in asdict(entry).items() if name in _Entry.model_fields}
        return fields | {
            "data": json.loads(entry.data),
            "faces": json.loads(faces),
            "undone": bool(entry.undone),
        }

    text = json.dumps(
        content | {"log": [entry_of(*row) for row in content["log"]]},
        ensure_ascii=False,
        indent=None if packed else 1,
    )
    return gzip.compress(text.encode()) if packed else text.encode()


def read_file(data: bytes) -> CampaignFile:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_UNPACKED + 1)
        if len(data) > MAX_UNPACKED:
            raise Refusal(f"Unpacked, that file is past the limit of {MAX_UNPACKED // 2**20} MB.")
        raw = json.loads(unwrap(decode(data)))
        json.dumps(raw, ensure_ascii=False, allow_nan=False).encode()
        if not isinstance(raw, dict) or raw.get("format") != FORMAT:
            raise Refusal("That isn't a campaign. Import a file made by ⟦/campaign export⟧.")
        if raw.get("version") != VERSION:
            raise Refusal(
                f"This bot reads version {VERSION} of the campaign format. Ask the host to update it."
            )
        return _checked(CampaignFile.model_validate(raw))
    except ValidationError as error:
        first = error.errors()[0]
        problem = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    except (ValueError, zlib.error, RecursionError, KeyError, TypeError) as error:
        problem = str(error)
    raise Refusal(
        f"That file is damaged ({shorten(clean(problem), 200)}). Export it again. Nothing was changed."
    )


def _checked(file: CampaignFile) -> CampaignFile:
    for kind, contents in file.records.items():
        model = Record if kind == GAME_STATE else _MODELS[kind]
        records = [model.model_validate(content) for content in contents]
        if any(not 0 <= number < 2**63 for record in records for number in (record.id, record.owner)):
            raise ValueError(f"a {kind}'s id is out of range")
        if len(records) > KINDS.get(model, KINDS[SavedGame]) or len({record.id for record in records}) < len(
            records
        ):
            raise ValueError(f"it has too many of {kind}, or one twice")
        if kind not in (GAME_STATE, Player.KIND, Portrait.KIND) and any(
            r.id > file.last_ids.get(kind, 0) for r in records
        ):
            raise ValueError(f"last_ids is behind for {kind}")
        if kind != GAME_STATE:
            contents[:] = [_unposted(record.model_dump(mode="json")) for record in records]
    if any(count > 1 for count in Counter(entry.id for entry in file.log).values()):
        raise ValueError("a log entry comes twice")
    if any(
        (kind not in _MODELS and kind != "draft") or not 0 <= last < 2**40
        for kind, last in file.last_ids.items()
    ):
        raise ValueError("last_ids has a wrong entry")
    for entry in file.log:
        if entry.kind == ROLL:
            Roll.model_validate(entry.data)
        for event in entry.data["events"] if entry.kind == MOVE else ():
            Event.model_validate(event)
    return file


async def put_in_place(records: Records, file: CampaignFile) -> None:
    """Fill an empty campaign. The log comes without its snapshots, so the past can't be undone."""
    for kind, contents in file.records.items():
        for content in contents:
            await records.replace(kind, content["id"], json.dumps(content), content.get("owner", 0))
    for kind, last in file.last_ids.items():
        await records.replace(f"last {kind}", 0, str(last), owner=0)
    records.take_changes()
    log = Log(records)
    for item in sorted(file.log, key=lambda item: item.id):
        fields: dict[str, Any] = item.model_dump(exclude={"faces"}) | {
            "data": json.dumps(item.data),
            "undoer": Undoer.NOBODY,
        }
        log.insert(Entry(**fields), item.faces, [])
