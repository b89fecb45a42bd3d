"""A campaign's file in parts, for when it is past Discord's limit for one upload.

A part is one line of JSON that says which it is, and then its share of the file's bytes. Parts that have been
uploaded wait in a folder beside the database, until the rest come or an hour has passed.
"""

import hashlib
import math
import os
import shutil
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field, ValidationError

from db.transfer.campaign_file import MAX_PACKED
from games.data import Model
from games.errors import Refusal

# What any server lets anyone upload, so that a part from one can be imported in another.
LARGEST_PART = 10 * 10**6
MOST_PARTS, LONGEST_LABEL = 50, 200
SECONDS_KEPT, MOST_BYTES_KEPT = 3_600, 20 * MAX_PACKED
_BEGINNING = b'{"format":"space-opera-campaign-part"'


class Label(Model):
    format: Literal["space-opera-campaign-part"] = "space-opera-campaign-part"
    # Of the whole file. It tells one export's parts from another's, and shows that they are undamaged.
    checksum: str = Field(pattern="^[0-9a-f]{32}$")
    part: int = Field(ge=1, le=MOST_PARTS)
    of: int = Field(ge=2, le=MOST_PARTS)


class Gathered(NamedTuple):
    label: Label
    # The numbers of the parts that are still to come.
    missing: list[int]
    # Empty until none is missing.
    whole: bytes = b""


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def split(content: bytes, limit: int) -> list[bytes]:
    """The file itself, if it is within the limit."""
    if len(content) <= limit:
        return [content]
    size, checksum = limit - LONGEST_LABEL, _checksum(content)
    count = math.ceil(len(content) / size)
    if count > MOST_PARTS:
        raise Refusal(f"That would take more than the limit of {MOST_PARTS} files. Try in another server.")
    labels = (Label(checksum=checksum, part=at + 1, of=count).model_dump_json() for at in range(count))
    return [label.encode() + b"\n" + content[at * size : (at + 1) * size] for at, label in enumerate(labels)]


def is_a_part(upload: bytes) -> bool:
    return upload.startswith(_BEGINNING)


def _waiting_room(database: Path) -> Path:
    return Path(f"{database}-imports")


def _size_of(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*.part"))


def gather(database: Path, user: int, upload: bytes, now: float) -> Gathered:
    """Keep a part. A user gathers one export at a time, so a part of another starts afresh."""
    first_line, _, content = upload.partition(b"\n")
    try:
        label = Label.model_validate_json(first_line[:LONGEST_LABEL])
    except ValidationError:
        raise Refusal("That part is damaged. Download it again, and don't open it in an editor.") from None
    forget_old_parts(database, now)
    folder = _waiting_room(database) / str(user)
    paths = {number: folder / f"{label.checksum}-{number}.part" for number in range(1, label.of + 1)}
    folder.mkdir(parents=True, exist_ok=True)
    for other in set(folder.iterdir()) - {path for number, path in paths.items() if number != label.part}:
        other.unlink()
    if label.part not in paths or _size_of(folder) + len(content) > MAX_PACKED:
        raise Refusal(f"Those parts are damaged, or past the limit of {MAX_PACKED // 2**20} MB.")
    if _size_of(folder.parent) + len(content) > MOST_BYTES_KEPT:
        raise Refusal("I am busy with other large imports. Try again in an hour.")
    paths[label.part].write_bytes(content)
    os.utime(folder, (now, now))
    if missing := [number for number, path in paths.items() if not path.exists()]:
        return Gathered(label, missing)
    whole = b"".join(path.read_bytes() for path in paths.values())
    if _checksum(whole) != label.checksum:
        raise Refusal(
            "One of those parts is damaged. Download each again, and import it. Nothing was changed."
        )
    return Gathered(label, [], whole)


def forget_parts_of(database: Path, user: int) -> None:
    shutil.rmtree(_waiting_room(database) / str(user), ignore_errors=True)


def forget_old_parts(database: Path, now: float) -> None:
    for folder in _waiting_room(database).glob("*"):
        if folder.stat().st_mtime < now - SECONDS_KEPT:
            shutil.rmtree(folder, ignore_errors=True)
