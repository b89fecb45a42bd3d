"""Sheets, their uploaded portraits, and which hero each player is using."""

from cogs.party.pictures import is_our_picture
from db.records import Record
from games.operation_future.sheet import Kind, Sheet
from games.operation_future.soundness import is_sound_sheet
from games.text import MAX_NAME, fold

MAX_SHEETS = 200


class SavedSheet(Sheet, Record):
    KIND = "sheet"
    MOST = MAX_SHEETS
    IS_PERSONAL = IS_SUBJECT = IS_HOT = True

    # A mention in an embed shows as a bare number on a phone that hasn't seen that member lately.
    owner_name: str = ""

    @property
    def is_sound(self) -> bool:
        return is_sound_sheet(self) and len(self.owner_name) <= MAX_NAME

    @property
    def unique_name(self) -> str | None:
        """An NPC may share a name, since to say that one does would give it away."""
        return None if self.kind is Kind.NPC else fold(self.name)


class Portrait(Record):
    """Under its sheet's id, and apart from it so that only a sheet's own rolls load its picture."""

    KIND = "portrait"
    MOST = MAX_SHEETS
    IS_PERSONAL = IS_LISTED = True
    IS_NUMBERED = False

    base64: str

    @property
    def is_sound(self) -> bool:
        return is_our_picture(self.base64)


class Player(Record):
    """Under the user's id."""

    KIND = "player"
    MOST = 10_000
    IS_PERSONAL = IS_HOT = True
    IS_NUMBERED = False

    sheet: int
