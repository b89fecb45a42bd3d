"""What a campaign keeps: sheets, their portraits, which hero each player is using, and its house rules."""

from typing import Self

from pydantic import model_validator

from cogs.art.uploaded import is_our_picture
from cogs.common.context import Context
from db.records import Record, Records
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.sheet import Kind, Sheet
from games.operation_future.soundness import is_sound_sheet
from games.references import Words, naming
from games.text import MAX_NAME, fold

MAX_SHEETS = 200


class SavedSheet(Sheet, Record):
    KIND = "sheet"
    MOST = MAX_SHEETS
    IS_PERSONAL = IS_SUBJECT = IS_HOT = True

    # A mention in an embed shows as a bare number on a phone that hasn't seen that member lately.
    owner_name: str = ""
    # A starship's say who wrote each line, since the ship outlasts its owner.
    notes: Words = ""

    @model_validator(mode="after")
    def _refer_to_its_owner(self) -> Self:
        vars(self)["name"] = self.referring_to_owner(
            self.name
        )  # Assigning is slow, and every roll does this.
        return self

    def referring_to_owner(self, name: str) -> str:
        """A starship's name, or an NPC's, belongs to the whole story."""
        return naming(self.owner, name) if self.kind in (Kind.HERO, Kind.COMPANION) else name

    async def left_by_owner(self, records: Records) -> Self | None:
        """The crew keep their starship, which is the oldest."""
        ships = [sheet.id for sheet in await records.all(SavedSheet) if sheet.kind is Kind.SHIP]
        return self.model_copy(update={"owner_name": "the crew"}) if ships[:1] == [self.id] else None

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

    async def left_by_owner(self, records: Records) -> Self | None:
        sheet = await records.get(SavedSheet, self.id)
        return self if sheet and await sheet.left_by_owner(records) else None

    @property
    def is_sound(self) -> bool:
        return is_our_picture(self.base64)


class Player(Record):
    """Under the user's id."""

    KIND = "player"
    MOST = 10_000
    IS_PERSONAL = IS_PASSING = IS_HOT = True
    IS_NUMBERED = False

    sheet: int


def rules_of(context: Context) -> HouseRules:
    return HouseRules.model_validate(context.campaign.rules)
