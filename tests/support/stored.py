"""Looking at what was stored."""

import json
import sqlite3
from contextlib import closing

from cogs.core.campaigns.inspection import inspect_file
from cogs.games import CATALOGUE
from db import journal
from db.log import ANY_GM
from db.records import Records


async def dump(play):
    async with play.world.services.store.transaction(writes=False) as transaction:
        return str([await transaction.run(f"SELECT * FROM {table}") for table in ("records", "log")])


def inspect(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return inspect_file(data, CATALOGUE)


def rows(database, table):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT * FROM {table}").fetchall()


async def story_lines(play, campaign=1):
    """The journal as the bot's own process words it, for a GM."""
    async with play.world.services.store.transaction(writes=False) as transaction:
        records = Records(transaction, play.world.guild.id, campaign)
        entries = await journal.read(records, journal.Stretch(records.scope, campaign, ANY_GM), 10_000)
    return [line for entry in entries for line in CATALOGUE.teller.lines(entry)]
