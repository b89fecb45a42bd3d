"""Giving references to what was stored before facts had them: database 4 and older, and version 1 exports.

Only the bot's own sentences are searched for names, and only for names that are no ordinary words. What
people typed is given to its author.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel

from cogs.common.catalogue import Catalogue
from cogs.common.declaration import Declaration
from cogs.core.codex.records import Page, PageChanged, Secret
from cogs.operation_future.checks.records import Call
from cogs.operation_future.party.records import SavedSheet
from db.games import Moved, SavedGame, SavedState, fixed_parts_of, load_state, save_state
from db.privacy.erasure import NOBODYS_ID, named_things
from db.privacy.rewriting import StoredEntry
from db.records import Records
from games.adventure.pack.distinctive import is_distinctive
from games.adventure.play.rulings import label_of
from games.adventure.telling.facts import Acted
from games.facts import Fact, Sentence
from games.operation_future.facts import Rescued, SheetChanged
from games.operation_future.sheets.sheet import Kind
from games.references import (
    Reference,
    Sort,
    marked_in,
    naming,
    quoting,
    ref,
    references_in,
    stored_references,
)
from games.season.world.state import Season
from games.season.writing.content import arcs
from games.turns import Event

Model = TypeVar("Model", bound=BaseModel)

# Kinds of entry whose sentence, where it is all that they have, holds nothing typed but names.
_WORDED_BY_THE_BOT = ("sheet", "spend", "damage", "conflict", "campaign", "game")
# Of the fields that hold `Words`, those that one person typed whole.
_TYPED_FIELDS = ("words", "attempt", "label", "reason")
# Of each kind of record that several people write in, the field that they write in.
_SHARED_TEXTS = {Page.KIND: "text", Secret.KIND: "text", SavedSheet.KIND: "notes"}


class OldCampaign:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._kinds = catalogue, catalogue.kinds
        # Everyone who has gone by a name, or had a hero of that name.
        self._bearers: dict[str, set[int]] = defaultdict(set)
        self._sheet_owners: dict[int | None, int] = {}
        self._seats: dict[int | None, Collection[int]] = {}
        # Everyone who typed a line in an episode, or a bond in a season.
        self._typists: dict[str, set[int]] = defaultdict(set)
        self._bonds: list[Reference] = []
        # By a record's kind and id and one line of it: who wrote that line, or 0 for the bot.
        self._writers: dict[tuple[str, int, str], int] = {}
        # By a page's id or, where an import has lost that, its name: the GM who hid it.
        self._hiders: dict[int | str, int] = {}

    async def study_records(self, records: Records) -> None:
        for sheet in await records.all(SavedSheet):
            self._study_sheet(sheet)
        for saved in await records.all(SavedGame):
            self._seats[saved.id] = list(saved.seats)
            stored = await records.get(SavedState, saved.id)
            for player, thing in named_things([saved.model_dump(mode="json"), stored and stored.state]):
                if player in saved.seats:
                    self._bearers[thing["name"]].add(player)
            if isinstance(season := await self._state_of(records, saved), Season):
                self._bonds += _own_bonds_in(season)

    def _study_sheet(self, sheet: SavedSheet) -> None:
        if references_in(sheet.name):
            self._bearers[sheet.name].add(sheet.owner)
            self._sheet_owners.setdefault(sheet.id, sheet.owner)
        self._bearers[sheet.owner_name].add(sheet.owner)

    def study(self, entry: StoredEntry) -> None:
        if entry.actor == NOBODYS_ID:
            return
        self._bearers[entry.actor_name].add(entry.actor)
        fact, changes = self._kinds.fact_of(entry.kind, json.loads(entry.data)), json.loads(entry.changes)
        for kind, id, before, after in changes:
            if kind == SavedSheet.KIND:
                self._study_sheet(SavedSheet.model_validate_json(after or before))
            for author, snapshot in ((None, before), (entry.actor, after)):
                self._study_lines(kind, id, json.loads(snapshot or "{}"), author)
        if isinstance(fact, SheetChanged) and (owner := self._sheet_owners.get(entry.subject)):
            for name in (fact.name, *(fact.details if fact.how == "renamed" else ())):
                self._bearers[name].add(owner)
        elif isinstance(fact, PageChanged) and fact.how == "hid":
            page = next((id for kind, id, *_ in changes if kind == Page.KIND), fact.name)
            self._hiders[page] = entry.actor
        elif isinstance(fact, Moved):
            self._study_move(fact)

    def _study_lines(self, kind: str, id: int, content: dict[str, Any], author: int | None) -> None:
        """With no author, any line that hasn't been seen yet is its owner's."""
        text = content.get(_SHARED_TEXTS.get(kind, ""))
        for line in text.split("\n") if isinstance(text, str) else ():
            self._writers.setdefault((kind, id, line), content["owner"] if author is None else author)

    def _study_move(self, move: Moved) -> None:
        for event in move.events:
            fact = self._kinds.fact_of("", event.fact) if event.fact else None
            if isinstance(fact, Acted) and event.players:
                self._bearers[fact.hero].add(event.players[0])
                for words in (fact.words, label_of(fact.words)) if fact.how == "typed" else ():
                    self._typists[words].add(event.players[0])

    def revised(self, entry: StoredEntry) -> StoredEntry:
        fact, data = self._kinds.fact_of(entry.kind, json.loads(entry.data)), entry.data
        revised = self._revised_fact(entry, fact)
        if revised and any(stored_references(revised.as_data())):
            data = revised.as_json()
        changes = [
            [kind, id, *(self._with_writers(kind, snapshot) for snapshot in snapshots)]
            for kind, id, *snapshots in json.loads(entry.changes)
        ]
        story = self._catalogue.teller.words_of(entry.kind, entry.summary, data)
        return entry._replace(data=data, changes=json.dumps(changes), story=story)

    def _revised_fact(self, entry: StoredEntry, fact: Fact | None) -> Fact | None:
        if isinstance(fact, Moved):
            players = self._seats.get(entry.subject)
            return Moved(events=[self._revised_event(event, entry.actor, players) for event in fact.events])
        if fact:
            likeliest = [self._sheet_owners.get(entry.subject, 0), entry.actor]
            # A rescue in an episode has no roll of its own, and mostly quotes the story's words.
            is_from_an_episode = isinstance(fact, Rescued) and fact.roll is None
            return self._with_references(fact, likeliest, None, 0 if is_from_an_episode else entry.actor)
        if entry.kind in _WORDED_BY_THE_BOT and entry.data == "{}":
            return Sentence(text=self._found_in_prose(entry.summary, [entry.actor], None))
        return None

    def _revised_event(self, event: Event, mover: int, players: Collection[int] | None) -> Event:
        likeliest = [*event.players, mover]
        fact = self._kinds.fact_of("", event.fact) if event.fact else None
        if fact is None:
            return event.model_copy(update={"text": self._found_in_prose(event.text, likeliest, players)})
        data = self._with_references(fact, likeliest, players).as_data()
        return event.model_copy(update={"text": marked_in(event.text, stored_references(data)), "fact": data})

    def _with_references(
        self, model: Model, likeliest: list[int], players: Collection[int] | None, author: int = 0
    ) -> Model:
        """`likeliest` settles whose a name is that several have had. Prose can name only `players`."""
        find = partial(self._found, likeliest, players, author)
        return type(model).model_validate(model.model_dump(mode="json"), context=find)

    def _found(
        self,
        likeliest: list[int],
        players: Collection[int] | None,
        author: int,
        sort: Sort,
        field: str,
        text: str,
    ) -> str:
        if sort == "name":
            return naming(_one_of(self._bearers.get(text, ()), likeliest), text)
        if sort == "prose":
            return self._found_in_prose(text, likeliest, players)
        if field not in _TYPED_FIELDS:
            return text
        typists = [player for player in likeliest if player in self._typists.get(text, ())]
        return quoting(author or next(iter(typists), 0), text)

    def _found_in_prose(self, text: str, likeliest: list[int], players: Collection[int] | None) -> str:
        references = list(self._bonds)
        for name, bearers in self._bearers.items():
            here = bearers if players is None else bearers & set(players)
            if here and name in text and is_distinctive(name):
                references.append(Reference(_one_of(here, likeliest), "name", str(name)))
        for quoted in re.findall("said “(.+?)”, and made it work", text):
            if quoted in self._typists:
                references.append(Reference(_one_of(self._typists[quoted], likeliest), "words", quoted))
        return marked_in(text, references)

    def _with_writers(self, kind: str, body: str | None) -> str | None:
        """A record that several people write in, with each line given to its writer."""
        if body is None or kind not in _SHARED_TEXTS:
            return body
        content, field = json.loads(body), _SHARED_TEXTS[kind]
        is_shared = kind != SavedSheet.KIND or content["kind"] == Kind.SHIP
        if not is_shared or not isinstance(content[field], str):
            return body
        content[field] = "\n".join(
            ref(quoting(self._writers.get((kind, content["id"], line), content["owner"]), line))
            for line in content[field].split("\n")
        )
        return self._kinds.records[kind].model_validate(content).model_dump_json()

    async def revise_records(self, records: Records) -> None:
        for kind in _SHARED_TEXTS:
            for record in await records.all(self._kinds.records[kind]):
                body = self._with_writers(kind, await records.read(kind, record.id))
                await records.replace(kind, record.id, body, record.owner)
        for page in await records.all(Page):
            hider = self._hiders.get(page.id) or self._hiders.get(page.name)
            if hider and not page.is_open:
                await records.put(page.model_copy(update={"owner": hider}))
        for call in await records.all(Call):
            await records.put(self._with_references(call, [], None, author=call.owner))
        for saved in await records.all(SavedGame):
            if state := await self._state_of(records, saved):
                await save_state(records, saved.id, self._revised_state(state, list(saved.seats)))

    async def _state_of(self, records: Records, saved: SavedGame) -> BaseModel | None:
        presenter = self._catalogue.presenters.get(saved.game)
        return await load_state(records, saved, presenter.game) if presenter else None

    def _revised_state(self, state: BaseModel, players: list[int]) -> BaseModel:
        fixed = {name: getattr(state, name) for name in fixed_parts_of(state)}
        changing = state.model_dump(mode="json", exclude=set(fixed))
        return type(state).model_validate(fixed | changing, context=partial(self._found, players, players, 0))


def _one_of(bearers: Collection[int], likeliest: list[int]) -> int:
    return next((user for user in likeliest if user in bearers), min(bearers, default=0))


def _own_bonds_in(season: Season) -> Iterator[Reference]:
    for mate in season.crew.values():
        if mate.bond and mate.name not in mate.bond.text and not arcs()[mate.bond.arc].premise:
            yield Reference(mate.player, "words", str(mate.bond.text))


REVISION = Declaration(key="core", reviser=OldCampaign)
