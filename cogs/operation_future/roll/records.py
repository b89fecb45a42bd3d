"""A player's saved rolls, and the corrections on offer for rolls that weren't understood."""

from db.records import Record, Records
from games.facts import Filed
from games.operation_future.roll_syntax.request import MAX_MACRO_NAME
from games.text import MAX_TYPED, fold, is_name

MAX_MACROS = 200
DRAFTS_KEPT = 10


class Macro(Record):
    KIND = "macro"
    MOST = MAX_MACROS
    IS_PRIVATE = IS_PERSONAL = IS_HOT = True

    name: str
    text: str

    @property
    def is_sound(self) -> bool:
        return is_name(self.name, MAX_MACRO_NAME) and is_name(self.text, MAX_TYPED)

    @property
    def unique_name(self) -> str:
        return f"{self.owner} {fold(self.name)}"


class Draft(Record):
    """The rolls behind "did you mean" buttons, which are too long for a button's id."""

    KIND = "draft"
    TRAVELS = False
    IS_PERSONAL = IS_PASSING = True

    rolls: list[str]
    # Whether it holds what /do proposed instead: the words, a TN, a stat, and then the skills.
    is_deed: bool = False


async def add_draft(records: Records, owner: int, rolls: list[str], *, is_deed: bool = False) -> Draft:
    for old in (await records.all(Draft, owner))[: 1 - DRAFTS_KEPT]:
        await records.delete(old)
    return await records.add(Draft(owner=owner, rolls=rolls, is_deed=is_deed))


class MacroFiled(Filed):
    TAG, KIND = "macro filed", "macro"
