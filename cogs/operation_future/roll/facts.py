"""A roll, as the data of its log entry."""

import re
from collections.abc import Mapping, Sequence

from pydantic import Field

from cogs.core.dice.wording import Remark
from db.log import Entry
from games.dice.arithmetic import FUNCTIONS, MAX_TOTAL
from games.dice.notation import MAX_REPEATS
from games.dice.rolling import MAX_THROWS
from games.facts import Fact
from games.operation_future.rules.judgement import Judgement
from games.operation_future.rules.roll_words import PRIVACY_WORDS
from games.operation_future.soundness import is_sound_judgement
from games.references import NOBODY, Name, Words
from games.text import MAX_TYPED

ROLL = "roll"
# Only dice, and nothing that Markdown would make a link, a mention or a heading of.
_WORKING = re.compile(
    rf"(?:[0-9]|\.[0-9]|~~[0-9+−▢💥→]+~~|{'|'.join(FUNCTIONS)}|dropped|[dFkhlrieoapmnxtfusc]"
    r"|[ (){}+−×÷%^,!💥<>=≥≤≠✓✗▢→-])++"
)


class Roll(Fact):
    TAG = KIND = ROLL

    # As typed, so perhaps a macro's name.
    text: str
    roller: Name
    label: Words = ""
    has_hero_points: bool = False
    used_up: list[str] = Field(default_factory=list)
    judgement: Judgement | None = None
    # False for a roll that only the GM can call for again.
    repeatable: bool = True
    # In a conflict: its id, the foes that this roll could hit, and what came of applying it.
    conflict: int | None = None
    round: int = 0
    targets: dict[int, str] = Field(default_factory=dict)
    applied: str = ""
    # The foe that was chosen from the Attack menu.
    aimed_at: int | None = None
    # What an undo must give back.
    took_turn: bool = True
    foe_hit: int | None = None
    ranks_lost: int = 0
    # As it was asked for, even once it has been revealed.
    privacy: str = ""
    # Plain dice: their notation, each repeat's total, and its working in Markdown.
    dice: str = ""
    totals: list[int] = Field(default_factory=list)
    workings: list[str] = Field(default_factory=list)
    # One for each total, if any has something to be said of it.
    remarks: list[Remark] = Field(default_factory=list, exclude_if=lambda remarks: not remarks)
    # How notation was read that other bots read differently.
    notes: list[str] = Field(default_factory=list, exclude_if=lambda notes: not notes)
    # The check that it answers, and whether someone else pressed the button for its player.
    call: int | None = Field(None, ge=0, lt=2**40, exclude_if=lambda call: call is None)
    by_proxy: bool = Field(False, exclude_if=lambda by_proxy: not by_proxy)

    @property
    def is_sound(self) -> bool:
        """Whether it could have been rolled. A working is shown as Markdown, so it may hold only dice."""
        texts = [
            self.text,
            self.roller,
            self.label,
            self.applied,
            self.dice,
            *self.used_up,
            *self.targets.values(),
            *self.notes,
            *(remark.label for remark in self.remarks),
        ]
        is_small = len(texts) < 200 and all(len(text) <= MAX_TYPED for text in texts)
        has_real_ids = all(
            0 <= number < 2**40
            for number in (self.conflict or 0, self.round, self.foe_hit or 0, self.ranks_lost, *self.targets)
        )
        if not (is_small and has_real_ids and self.privacy in ("", *PRIVACY_WORDS)):
            return False
        if self.judgement:
            return is_sound_judgement(self.judgement) and not self.totals and not self.workings
        return (
            0 < len(self.totals) == len(self.workings) <= MAX_REPEATS
            and all(abs(total) <= MAX_TOTAL for total in self.totals)
            and len(self.remarks) in (0, len(self.totals))
            and sum(map(len, self._all_workings)) <= 20 * MAX_THROWS
            and all(map(_WORKING.fullmatch, self._all_workings))
        )

    @property
    def _all_workings(self) -> list[str]:
        return [*self.workings, *(remark.against for remark in self.remarks if remark.against)]

    def could_have_rolled(self, faces: Mapping[int, Sequence[int]]) -> bool:
        if self.judgement:
            shown = len(self.judgement.base) + len(self.judgement.extra)
        else:
            shown = sum(working.count(mark) for working in self._all_workings for mark in ",(💥")
        return sum(map(len, faces.values())) <= shown

    def without_words(self) -> tuple[str, Fact]:
        """Its numbers stay."""
        left = Roll(text="", roller=NOBODY, repeatable=False, totals=self.totals, workings=self.workings)
        if self.judgement is None:
            left.remarks = [remark.model_copy(update={"label": ""}) for remark in self.remarks]
            return f"{NOBODY} rolled dice", left
        left.judgement = judgement = self.judgement.model_copy(deep=True)
        judgement.check.helpers, judgement.check.notes = ["assist"] * len(judgement.extra), []
        for part in judgement.check.parts:
            part.name = ""
        return f"{NOBODY} rolled {judgement.total}: {judgement.outcome}", left


def roll_of(entry: Entry) -> Roll:
    return Roll.model_validate_json(entry.data)
