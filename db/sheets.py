"""Sheets, their uploaded portraits, and which hero each player is using."""

from typing import ClassVar

from db.records import Record
from games.operation_future.sheet import Sheet

MAX_SHEETS = 200


class SavedSheet(Sheet, Record):
    KIND: ClassVar[str] = "sheet"

    # A mention in an embed shows as a bare number on a phone that hasn't seen that member lately.
    owner_name: str = ""


class Portrait(Record):
    """Under its sheet's id, and apart from it so that a roll never loads a picture."""

    KIND: ClassVar[str] = "portrait"

    base64: str


class Player(Record):
    """Under the user's id."""

    KIND: ClassVar[str] = "player"

    sheet: int
