"""The crawler's victim: what they keep, and how to tell that it has leaked or changed."""

import asyncio
import gzip
import io
import json
import sqlite3
import zipfile
from contextlib import closing

from harness.loopback.payloads import GUILD, USER, command, message_command

OWNER, GM, STRANGER, OUTSIDER, VICTIM = range(USER + 1, USER + 6)
# Nobody but strangers and outsiders acts here after it is set up, so nothing in it may change or show.
VAULT = GUILD - 1
SECRET, VAULTED = "zqsecret", "zqvault"


async def stock_the_vault(send):
    who = {"user": VICTIM, "guild": VAULT}
    for what in (
        *(
            command("campaign gm"),
            command("sheet random", name=VAULTED),
            command("sheet edit"),
            command("sheet delete"),
        ),
        *(
            command("sheet panel"),
            command("hero spend"),
            command("privacy delete"),
            command("hex start", solo=True),
        ),
        *(command("roll", what=f"intellect sensors tn:50 {how} # {SECRET}") for how in ("secret", "blind")),
        *(
            command("roll", what="intellect sensors tn:50"),
            command("roll", what=f"intellect {SECRET}"),
            command("log"),
        ),
        *(
            command("sheet create", name=SECRET, kind="npc"),
            command("clock add", name=SECRET, secret=True),
        ),
        command("macro save", name=SECRET, roll="2d6"),
        # Each has a word that the crawler searches for.
        command("journal add", text=f"Rex {VAULTED}"),
        command("journal add", text=f"Rex Comet Loot {SECRET}", secret=True),
        message_command("Clip to journal", 2, f"Gidget {SECRET}", private=True),
        command("codex add", name=SECRET, text="Rex Rope Raider"),
        command("codex add", name="Reactor", text=VAULTED, secret=f"Rim {SECRET}"),
        command("codex reveal", name="Reactor"),
        command("say", text=VAULTED),
        command("journal show"),
    ):
        await send(what, who)
    await asyncio.sleep(0.2)


def readable(name, content):
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    return (gzip.decompress(content) if name.endswith(".gz") else content).decode(errors="replace").lower()


def is_leak(said, reader):
    is_hidden = SECRET in said or (VAULTED in said and reader["guild"] != VAULT)
    return is_hidden and reader["user"] != VICTIM


def victims_records(database):
    with closing(sqlite3.connect(database)) as connection:
        sql = (
            "SELECT * FROM records WHERE scope = ? AND campaign = 1 AND (owner = ? OR kind IN "
            "('campaign', 'clock'))"
        )
        rows = connection.execute(sql, (VAULT, VICTIM)).fetchall()
        entries = "SELECT id, audience, data, undone FROM log WHERE scope = ? AND campaign = 1 AND actor = ?"
        words = connection.execute(f"{entries} AND kind IN ('journal', 'speech')", (VAULT, VICTIM)).fetchall()
    # Anyone may hand a hero gear, so of a sheet that alone may change.
    records = [(*row[:-1], json.loads(row[-1]) | {"gear": None}) for row in rows]
    return [repr(row) for row in (*records, *words)]
