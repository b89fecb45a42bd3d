"""Every kind of record and fact that may be stored. Export, import and erasure work from this."""

from collections.abc import Iterable, Mapping
from typing import Any

from db.campaigns import Campaign, Link, Reservation
from db.games import Moved, SavedGame, SavedSetting, SavedState
from db.records import Record
from db.undo import Undone
from games.facts import Fact, Sentence

_OUR_RECORDS = (Campaign, Link, SavedGame, SavedState, SavedSetting, Reservation)
_OUR_FACTS = (Moved, Undone, Sentence)


class Kinds:
    def __init__(self, records: Iterable[type[Record]] = (), facts: Iterable[type[Fact]] = ()) -> None:
        records, facts = [*_OUR_RECORDS, *records], [*_OUR_FACTS, *facts]
        self.records = {model.KIND: model for model in records}
        self.facts = {model.TAG: model for model in facts}
        if len(self.records) < len(records) or len(self.facts) < len(facts):
            raise ValueError("Two records have the same kind, or two facts the same tag")

    @property
    def hot(self) -> list[str]:
        return [kind for kind, model in self.records.items() if model.IS_HOT]

    @property
    def listed(self) -> list[str]:
        return [kind for kind, model in self.records.items() if model.IS_LISTED]

    @property
    def personal(self) -> list[str]:
        return [kind for kind, model in self.records.items() if model.IS_PERSONAL]

    def fact_of(self, kind: str, data: Mapping[str, Any]) -> Fact | None:
        """The fact in a log entry. None for an entry that has only its sentence."""
        model = self.facts.get(str(data.get("fact", kind)))
        return model.model_validate(data) if model else None
