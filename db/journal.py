"""The journal: those of the log's entries that tell the story, in order and by their words."""

import re
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from db.files import opened
from db.log import COLUMNS, Entry, Viewer, seen_by
from db.records import Records

# What lies round each word that a search has found. No stored text has control characters.
FOUND_FROM, FOUND_TO = "\x02", "\x03"
MOST_WORDS = 8
LAST = 2**62

_TOKENIZER = "porter unicode61 remove_diacritics 2"
_EXCERPT = f"'{FOUND_FROM}', '{FOUND_TO}', '…', 24"

# Given an entry's kind, summary and data: its words, if it is part of the story.
Storyteller = Callable[[str, str, str], str | None]


class Stretch(NamedTuple):
    """What one reader may see of a campaign's journal, between two of the log's entries."""

    scope: int
    campaign: int
    viewer: Viewer
    after: int = 0
    before: int = LAST

    def as_sql(self, what: str = COLUMNS, order: str = "") -> tuple[str, list[object]]:
        seen, parameters = seen_by(self.viewer)
        sql = (
            f"SELECT {what} FROM journal CROSS JOIN log USING (scope, campaign, id) WHERE scope = ? "
            f"AND campaign = ? AND id > ? AND id < ? AND NOT undone AND {seen} {order}"
        )
        return sql, [self.scope, self.campaign, self.after, self.before, *parameters]


class Found(NamedTuple):
    # Where the search is to go on from.
    number: int
    excerpt: str
    entry: Entry


async def read(records: Records, stretch: Stretch, limit: int, *, backwards: bool = False) -> list[Entry]:
    order = f"ORDER BY journal.id {'DESC' if backwards else 'ASC'} LIMIT {limit:d}"
    return [Entry(*row) for row in await records.transaction.run(*stretch.as_sql(order=order))]


class Reader:
    """A whole stretch, for a thread or a worker that is writing it out."""

    def __init__(self, connection: sqlite3.Connection, stretch: Stretch) -> None:
        self._connection, self._stretch = connection, stretch
        [(self.total,)] = connection.execute(*stretch.as_sql("count(*)"))

    def entries(self, places: range) -> Iterator[Entry]:
        """By their places in the stretch, from 0. They are never all in memory."""
        order = f"ORDER BY journal.id LIMIT {len(places):d} OFFSET {places.start:d}"
        return (Entry(*row) for row in self._connection.execute(*self._stretch.as_sql(order=order)))


@contextmanager
def reading(database: Path, stretch: Stretch) -> Iterator[Reader]:
    with opened(database) as connection:
        connection.execute("BEGIN")  # One snapshot for all that follows.
        yield Reader(connection, stretch)


def words_in(typed: str) -> list[str]:
    """Letters and digits only, so that nothing typed is FTS5's own syntax. "Zarn's" looks for Zarn."""
    return re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", typed))[:MOST_WORDS]


def _all_of(words: list[str]) -> str:
    return " ".join(f'"{word}"' for word in words)


async def search(
    records: Records, viewer: Viewer, words: list[str], limit: int, before: int = LAST
) -> list[Found]:
    """Entries that have all the words, newest first. To rank them would cost more as the journal grew."""
    seen, parameters = seen_by(viewer)
    # The index only narrows the search. It is `seen_by` that decides.
    audiences = ["all", viewer.user, *(["gm"] if viewer.is_gm else [])]
    readers = " OR ".join(f'"{records.scope}x{records.campaign}x{each}"' for each in audiences)
    rows = await records.transaction.run(
        f"SELECT number, snippet(journal_index, 1, {_EXCERPT}), {COLUMNS} FROM journal_index "
        "CROSS JOIN journal ON number = journal_index.rowid CROSS JOIN log USING (scope, campaign, id) "
        "WHERE journal_index MATCH ? AND journal_index.rowid < ? AND scope = ? AND campaign = ? "
        f"AND NOT undone AND {seen} ORDER BY journal_index.rowid DESC LIMIT {limit:d}",
        [
            f"readers : ({readers}) AND story : ({_all_of(words)})",
            *(before, records.scope, records.campaign, *parameters),
        ],
    )
    return [Found(number, excerpt, Entry(*entry)) for number, excerpt, *entry in rows]


def search_texts(texts: Mapping[int, str], words: list[str]) -> dict[int, str]:
    """Search a few texts that are in hand: an excerpt of each that matches, best first."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(f"CREATE VIRTUAL TABLE texts USING fts5(text, tokenize = '{_TOKENIZER}')")
        connection.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", texts.items())
        sql = f"SELECT rowid, snippet(texts, 0, {_EXCERPT}) FROM texts WHERE texts MATCH ? ORDER BY rank"
        return dict(connection.execute(sql, (_all_of(words),)))
