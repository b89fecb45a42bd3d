"""Erasing one user from every scope: what they wrote, and what refers to their id.

No text is searched for a name, so nobody else's words can change. See games.references.
"""

import json
import re
import secrets
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, Protocol

from db.campaigns import Campaign
from db.games import MOVE, Moved, SavedGame
from db.kinds import Kinds
from db.log import Audience, Undoer
from db.privacy import rewriting
from db.privacy.personal import scopes_of
from db.privacy.rewriting import StoredEntry
from db.records import Records
from db.store import Store
from db.transaction import Transaction
from db.undo import Undone
from db.upkeep import delete_all
from games.facts import Fact, Sentence
from games.references import NOBODY, without_user
from games.turns import Event

NOBODYS_ID = 1
ERASED = "entry was erased"

# Takes a player out of a game that they have a seat in, and saves it.
Withdraw = Callable[[Records, SavedGame, int], Awaitable[None]]


class Wording(Protocol):
    """What only the games know of their facts."""

    kinds: Kinds

    def summary_of(self, fact: Fact) -> str: ...

    def words_of(self, kind: str, summary: str, data: str) -> str | None: ...

    def is_shared(self, event: Event) -> bool: ...


def request_erasure(transaction: Transaction, user: int) -> None:
    """It stays on file until it is done, so that a restart takes it up again."""
    transaction.write("INSERT OR IGNORE INTO erasures VALUES (?)", (user,))


async def erase(store: Store, user: int, wording: Wording, withdraw: Withdraw) -> None:
    await delete_all(store, user)
    for scope in await scopes_of(store, user):
        await _Eraser(store, scope, user, wording, withdraw).run()
    async with store.transaction() as transaction:
        transaction.write("DELETE FROM erasures WHERE user = ?", (user,))


class _Eraser:
    def __init__(self, store: Store, scope: int, user: int, wording: Wording, withdraw: Withdraw) -> None:
        self.store, self.scope, self.user = store, scope, user
        self.wording, self.kinds, self.withdraw = wording, wording.kinds, withdraw
        # Their seats keep an id, which must be nobody's.
        self.stand_in = 2**62 + secrets.randbelow(2**61)
        self.has_their_id = re.compile(rf"(?<!\d){user}(?!\d)").search
        # By campaign and id: their records that log entries can be about, and the entries reworded so far.
        self.subjects: set[tuple[int, int | None]] = set()
        self.reworded: set[tuple[int, int | None]] = set()

    async def run(self) -> None:
        sql = "SELECT campaign, kind, id FROM records WHERE scope = ? AND owner = ?"
        for campaign, kind, id in await self.store.query(sql, (self.scope, self.user)):
            if kind in self.kinds.records and self.kinds.records[kind].IS_SUBJECT:
                self.subjects.add((campaign, id))
        reached = (0, 0)
        while True:
            async with self.store.transaction(self.scope) as transaction:
                entries = await rewriting.entries_after(transaction, self.scope, *reached)
                for entry in entries:
                    rewriting.rewrite(transaction, self.scope, entry, self._left_of(entry))
                if len(entries) < rewriting.ENTRIES_AT_ONCE:
                    # With the log's end, so that nothing can be added between the two.
                    transaction.goes_round_cache = True
                    await self._erase_records(transaction)
                    await self._erase_outbox(transaction)
                    return
                reached = (entries[-1].campaign, entries[-1].id)

    def _left_of(self, entry: StoredEntry) -> StoredEntry:
        left = self._reworded(entry)
        if left.summary != entry.summary:
            self.reworded.add((entry.campaign, entry.id))
        if entry.actor == self.user:
            left = left._replace(actor=NOBODYS_ID, actor_name=NOBODY)
        if entry.subject == self.user:
            left = left._replace(subject=None)
        if left != entry or self.has_their_id(entry.changes):  # So that no undo can bring the data back.
            left = left._replace(changes="[]", undoer=Undoer.NOBODY)
        return left

    def _reworded(self, entry: StoredEntry) -> StoredEntry:
        # An entry that quotes someone has their id as its subject.
        is_theirs = self.user in (entry.actor, entry.subject)
        is_about_theirs = entry.kind != MOVE and (entry.campaign, entry.subject) in self.subjects
        if not (is_theirs or is_about_theirs or entry.kind == Undone.KIND or self.has_their_id(entry.data)):
            return entry
        fact = self.kinds.fact_of(entry.kind, json.loads(entry.data))
        if is_theirs:
            return self._without_its_author(entry, fact)
        if isinstance(fact, Undone):  # It quotes the entry that it undid.
            is_outdated = (entry.campaign, fact.entry) in self.reworded
            bare = re.sub(r"(entry \d+): .*", r"\1", entry.summary, flags=re.DOTALL)
            return entry._replace(summary=bare) if is_outdated else entry
        if is_about_theirs and (fact is None or isinstance(fact, Sentence)):
            return self._erased(entry)
        return self._without_references(entry, fact) if fact and self.has_their_id(entry.data) else entry

    def _without_its_author(self, entry: StoredEntry, fact: Fact | None) -> StoredEntry:
        """What is part of the table's story stays."""
        is_public = entry.audience == Audience.PUBLIC
        if isinstance(fact, Moved):
            shared = [event for event in fact.events if is_public and self.wording.is_shared(event)]
            return self._without_references(entry, Moved(events=shared))
        if fact and fact.IS_SHARED and is_public:
            return self._without_references(entry, fact)
        if left := fact and fact.without_words():
            data = self._without_them(left[1].as_data())
            return entry._replace(summary=left[0], data=json.dumps(data), story=None)
        return self._erased(entry)

    def _erased(self, entry: StoredEntry) -> StoredEntry:
        return entry._replace(summary=f"{NOBODY}'s {entry.kind} {ERASED}", data="{}", story=None)

    def _without_references(self, entry: StoredEntry, fact: Fact) -> StoredEntry:
        fact = type(fact).model_validate(self._without_them(fact.as_data()))
        summary, data = self.wording.summary_of(fact), fact.as_json()
        return entry._replace(
            summary=summary, data=data, story=self.wording.words_of(entry.kind, summary, data)
        )

    def _without_them(self, stored: Any) -> Any:
        return _with_id_changed(without_user(stored, self.user), self.user, self.stand_in)

    async def _erase_records(self, transaction: Transaction) -> None:
        sql = "SELECT campaign, kind, id FROM records WHERE scope = ?1 AND (owner = ?2 OR instr(body, ?2))"
        found = [
            (Records(transaction, self.scope, campaign), kind, id)
            for campaign, kind, id in await transaction.run(sql, (self.scope, self.user))
        ]
        for records, kind, id in found:
            saved = await records.get(SavedGame, id) if kind == SavedGame.KIND else None
            if saved and self.user in saved.seats:
                await self.withdraw(records, saved, self.user)
        # All are decided before any changes, since whether one stays may depend on another.
        decided = [await self._what_stays(*each) for each in found]
        for (records, kind, id), content in zip(found, decided, strict=True):
            body = None if content is None else json.dumps(content, ensure_ascii=False)
            await records.replace(kind, id, body, content.get("owner", 0) if content else 0)

    async def _what_stays(self, records: Records, kind: str, id: int) -> dict[str, Any] | None:
        content = json.loads(await records.read(kind, id) or "{}")
        model = self.kinds.records.get(kind)
        if content.get("owner") == self.user:
            if model and model.IS_PERSONAL:
                left = await model.model_validate(content).left_by_owner(records)
                if left is None:
                    return None
                content = left.model_dump(mode="json")
            content["owner"] = 0
        if kind == Campaign.KIND:
            content["gm_users"] = [gm for gm in content["gm_users"] if gm != self.user]
        if model and model.NAMES_PEOPLE:
            _take_out_names(content, self.user)
        scrubbed: dict[str, Any] = self._without_them(content)
        return scrubbed

    async def _erase_outbox(self, transaction: Transaction) -> None:
        for key, body in await transaction.run("SELECT key, body FROM outbox WHERE scope = ?", (self.scope,)):
            if self.has_their_id(body):
                transaction.write("DELETE FROM outbox WHERE scope = ? AND key = ?", (self.scope, key))


def _with_id_changed(stored: Any, old: int, new: int) -> Any:
    """Where it is a number or a key. In text, such as a mention, it is its writer's."""
    if isinstance(stored, list):
        return [_with_id_changed(item, old, new) for item in stored]
    if isinstance(stored, dict):
        return {
            str(new) if key == str(old) else key: _with_id_changed(inner, old, new)
            for key, inner in stored.items()
        }
    return new if stored == old else stored


def named_things(stored: Any) -> Iterator[tuple[int, dict[str, Any]]]:
    """Whatever has a name and is a player's by id, with that id: a seat, a hero, a ranger's ship."""
    if isinstance(stored, list):
        for item in stored:
            yield from named_things(item)
    if not isinstance(stored, dict):
        return
    theirs = [
        (int(key), inner) for key, inner in stored.items() if key.isdecimal() and isinstance(inner, dict)
    ]
    if isinstance(stored.get("player"), int):
        theirs.append((stored["player"], stored))
    for player, thing in theirs:
        for part in (thing, *thing.values()):
            if isinstance(part, dict) and isinstance(part.get("name"), str):
                yield player, part
    for inner in stored.values():
        yield from named_things(inner)


def _take_out_names(stored: Any, user: int) -> None:
    for player, thing in named_things(stored):
        if player == user:
            thing["name"] = NOBODY
