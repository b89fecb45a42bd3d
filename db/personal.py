"""One user's data, across every scope in the file: finding it, exporting it and erasing it."""

import json
import re
import secrets
from collections.abc import Callable
from typing import Any

from db.games import MOVE
from db.log import Audience, Undoer
from db.rolls import ROLL, Roll
from db.transaction import Transaction
from db.upkeep import delete_scope

NOBODY = "Someone"
# What is wholly a user's own work goes. Any other record only loses their name.
_OWN_KINDS = (
    "sheet",
    "portrait",
    "player",
    "macro",
    "draft",
    "honour",
    "table",
    "pack",
    "call",
    "crew",
    "unit",
)
_WORDING_KEYS = {
    "name",
    "owner_name",
    "text",
    "label",
    "roller",
    "helpers",
    "deed",
    "comeback",
    "consequence",
    "notes",
}
_AUTHORED_KEYS = {"plot", "stages", "thread", "ally", "parts"}

# Given a game's name, its state as JSON and a player: that state without them, and who still plays.
Withdraw = Callable[[str, Any, int], tuple[Any, list[int], bool]]


async def scopes_of(transaction: Transaction, user: int) -> list[int]:
    rows = await transaction.run(
        "SELECT scope FROM records WHERE owner = ?1 OR instr(body, "
        "?1) UNION SELECT scope FROM log WHERE actor = ?1",
        (user,),
    )
    return [scope for (scope,) in rows]


async def collect(transaction: Transaction, user: int, scopes: list[int]) -> dict[str, list[dict[str, Any]]]:
    """What a user made and did, less their blind rolls, which they may not see."""
    found: dict[str, list[dict[str, Any]]] = {"records": [], "log": []}
    for scope in scopes:
        sql = "SELECT campaign, kind, body FROM records WHERE scope = ? AND owner = ?"
        for campaign, kind, body in await transaction.run(sql, (scope, user)):
            if kind in _OWN_KINDS:
                found["records"].append(
                    {"scope": str(scope), "campaign": campaign, "kind": kind, "body": json.loads(body)}
                )
        sql = (
            "SELECT campaign, at, kind, "
            "summary FROM log WHERE scope = ? AND actor = ? AND (audience != ? OR scope = actor)"
        )
        for campaign, at, kind, summary in await transaction.run(sql, (scope, user, Audience.BLIND)):
            found["log"].append(
                {"scope": str(scope), "campaign": campaign, "at": at, "kind": kind, "summary": summary}
            )
    return found


class _Scrubber:
    """Takes a user's names out of text, and swaps their id for one that is nobody's."""

    def __init__(self, user: int, names: set[str]) -> None:
        self._id = re.compile(rf"(?<!\d){user}(?!\d)")
        self._stand_in = str(2**62 + secrets.randbelow(2**61))
        longest_first = sorted(filter(None, names), key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")

    def text(self, text: str) -> str:
        return self._names.sub(NOBODY, text)

    def mentions(self, text: str) -> bool:
        return bool(self._id.search(text) or self._names.search(text))

    def json(self, body: str) -> str:
        return self._id.sub(self._stand_in, json.dumps(self._walk(json.loads(body), False)))

    def _walk(self, value: Any, is_wording: bool) -> Any:
        if isinstance(value, dict):
            return {
                key: item
                if key in _AUTHORED_KEYS
                else self._walk(item, key in _WORDING_KEYS or (is_wording and key.isdigit()))
                for key, item in value.items()
            }
        if isinstance(value, list):
            return [self._walk(item, is_wording) for item in value]
        return self.text(value) if is_wording and isinstance(value, str) else value


def _names_in(value: Any, user: int) -> set[str]:
    """The names of whatever in a record belongs to the user: a sheet, a seat, a ranger and their ship."""
    if isinstance(value, list):
        return {name for item in value for name in _names_in(item, user)}
    if not isinstance(value, dict):
        return set()
    names = {name for item in value.values() for name in _names_in(item, user)}
    own = [value] if user in (value.get("owner"), value.get("player")) and "text" not in value else []
    own += [value[str(user)]] if isinstance(value.get(str(user)), dict) else []
    for part in own:
        if "rows" not in part:
            inner = [
                item for key, item in part.items() if isinstance(item, dict) and key not in _AUTHORED_KEYS
            ]
            names |= {
                n
                for each in (part, *inner)
                for key in ("name", "owner_name")
                if isinstance(n := each.get(key), str)
            }
    return names


async def erase(transaction: Transaction, user: int, scopes: list[int], withdraw: Withdraw) -> None:
    delete_scope(transaction, user)
    transaction.write("DELETE FROM erasures WHERE user = ?", (user,))
    for scope in set(scopes) - {user}:
        records = await transaction.run(
            "SELECT campaign, kind, id, owner, body FROM records WHERE scope = ?", (scope,)
        )
        sql = (
            "SELECT campaign, id, actor, actor_name, kind, subject, summary, data, "
            "changes FROM log WHERE scope = ?"
        )
        entries = await transaction.run(f"{sql} ORDER BY campaign, id", (scope,))
        snapshots = [
            body for *_, changes in entries for change in json.loads(changes) for body in change[2:] if body
        ]
        bodies = [body for body in (*(record[-1] for record in records), *snapshots) if str(user) in body]
        names = {entry[3] for entry in entries if entry[2] == user} | _names_in(
            list(map(json.loads, bodies)), user
        )
        scrubber = _Scrubber(user, names)
        _erase_records(transaction, user, scope, records, scrubber, withdraw)
        sheets = {
            (campaign, id) for campaign, kind, id, owner, _ in records if (kind, owner) == ("sheet", user)
        }
        _erase_entries(transaction, user, scope, entries, sheets, scrubber)


def _erase_records(
    transaction: Transaction,
    user: int,
    scope: int,
    records: list[Any],
    scrubber: _Scrubber,
    withdraw: Withdraw,
) -> None:
    contents = {(campaign, kind, id): json.loads(body) for campaign, kind, id, _, body in records}
    for (campaign, kind, id), content in contents.items():
        if kind == "campaign":
            content["gm_users"] = [gm for gm in content["gm_users"] if gm != user]
        elif kind == "game" and str(user) in content["seats"]:
            stored = contents[campaign, "game state", id]
            stored["state"], content["playing"], content["over"] = withdraw(
                content["game"], stored["state"], user
            )
            for board in content["boards"].values():
                board["recent"] = []
    where = "WHERE scope = ? AND campaign = ? AND kind = ? AND id = ?"
    for campaign, kind, id, owner, body in records:
        key = (scope, campaign, kind, id)
        if owner == user and kind in _OWN_KINDS:
            transaction.rewrite(f"DELETE FROM records {where}", key)
        elif kind == "campaign" and str(user) not in body:
            continue
        elif kind in ("campaign", "game", "game state", "call") and scrubber.mentions(body):
            changed = json.dumps(contents[key[1:]])
            scrubbed = changed if kind == "campaign" else scrubber.json(changed)
            transaction.rewrite(
                f"UPDATE records SET body = ?, owner = ? {where}",
                (scrubbed, 0 if owner == user else owner, *key),
            )


def _erase_entries(
    transaction: Transaction,
    user: int,
    scope: int,
    entries: list[Any],
    sheets: set[tuple[int, int]],
    scrubber: _Scrubber,
) -> None:
    theirs: set[tuple[int, int]] = set()
    for campaign, id, actor, actor_name, kind, subject, summary, data, changes in entries:
        quotes_theirs = kind == "undo" and (campaign, json.loads(data).get("entry")) in theirs
        if actor == user or quotes_theirs or (kind != MOVE and (campaign, subject) in sheets):
            theirs.add((campaign, id))
            summary, data = _without_words(kind, data)
        elif any(map(scrubber.mentions, (summary, data, changes))):
            summary, data = scrubber.text(summary), scrubber.json(data)
        else:
            continue
        # Its snapshots go too, so that no undo can bring the data back.
        transaction.rewrite(
            "UPDATE log SET actor = ?, actor_name = ?, summary = ?, data = ?, changes = '[]', undoer = ? "
            "WHERE scope = ? AND campaign = ? AND id = ?",
            (
                *((1, NOBODY) if actor == user else (actor, actor_name)),
                summary,
                data,
                Undoer.NOBODY,
                scope,
                campaign,
                id,
            ),
        )


def _without_words(kind: str, data: str) -> tuple[str, str]:
    """What stays of an entry: that it happened and, for a roll, its numbers."""
    if kind != ROLL:
        return f"{NOBODY}'s {kind} entry was erased", '{"events": []}' if kind == MOVE else "{}"
    old = Roll.model_validate_json(data)
    roll = Roll(
        text="",
        roller=NOBODY,
        repeatable=False,
        judgement=old.judgement,
        totals=old.totals,
        workings=old.workings,
    )
    if not roll.judgement:
        return f"{NOBODY} rolled dice", roll.model_dump_json()
    check = roll.judgement.check
    check.helpers, check.notes = ["assist"] * len(check.helpers), []
    for part in check.parts:
        part.name = ""
    return f"{NOBODY} rolled {roll.judgement.total}: {roll.judgement.outcome}", roll.model_dump_json()
