"""A roll, as the data of its log entry."""

from pydantic import BaseModel

from db.log import Entry
from games.operation_future.judgement import Judgement

ROLL = "roll"


class Roll(BaseModel):
    # As typed, for Roll again.
    text: str
    roller: str
    label: str = ""
    has_hero_points: bool = False
    used_up: list[str] = []
    judgement: Judgement | None = None
    # False for a roll that only the GM can call for again.
    repeatable: bool = True
    # In a conflict: its id, the foes that this roll could hit, and what came of applying it.
    conflict: int | None = None
    round: int = 0
    targets: dict[int, str] = {}
    applied: str = ""
    # Plain dice: each repeat's total, and its working in Markdown.
    totals: list[int] = []
    workings: list[str] = []


def roll_of(entry: Entry) -> Roll:
    return Roll.model_validate_json(entry.data)


def about_roll(entry: Entry) -> str:
    """The data of an entry that shares a roll's secrecy, and is revealed with it."""
    return f'{{"roll": {entry.id}}}'
