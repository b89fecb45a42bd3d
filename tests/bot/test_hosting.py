"""The host's commands and chores, on the real process."""

import asyncio
import os
import re
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing

import aiohttp
import psutil
import pytest

from bot.listener import files as listener_files
from db.backups import back_up, backups_of
from harness.crawler import free_port
from harness.loopback.payloads import GUILD, USER, command, guild_of
from harness.loopback.server import Loopback
from tests.support.evenings import ROOT
from tests.support.stored import rows
from tests.support.waiting import until

# One guild on each of two shards.
EVEN, ODD = 2 << 40, (2 << 40) + (1 << 22)


@pytest.mark.slow
async def test_backup_while_running_and_restore(discord, tmp_path):
    async with discord.bot(tmp_path):
        await discord.ask(command("sheet create", name="Kept"))
        assert (await discord.run(tmp_path, "backup", "copy.db"))[0] == 0
        await discord.ask(command("sheet create", name="Later"))
        code, said = await discord.run(tmp_path, "restore", "copy.db")
        assert code == 1 and "another process has it open" in said
    (tmp_path / "junk.db").write_bytes(b"junk" * 500)
    assert (await discord.run(tmp_path, "restore", "junk.db"))[0] == 1
    assert (await discord.run(tmp_path, "restore", "copy.db"))[0] == 0
    assert "Later" in str(rows(backups_of(tmp_path / "live.db")[-1], "records"))
    async with discord.bot(tmp_path):
        sheets = await discord.ask(command("sheet list"))
    assert "Kept" in sheets and "Later" not in sheets


@pytest.mark.slow
async def test_doctor(discord, tmp_path):
    code, said = await discord.run(tmp_path, "doctor")
    assert (code, said.count("ok  ")) == (0, 6)
    discord.permissions = 1024
    (tmp_path / "live.db").write_bytes(b"junk" * 500)
    code, said = await discord.run(tmp_path, "doctor", SPACE_OPERA_BACKUP_DAY=3)
    assert (
        code == 1 and said.count("FAIL") == 3 and "attach_files" in said and "SPACE_OPERA_BACKUP_DAY" in said
    )


@pytest.mark.slow
async def test_housekeeping_backs_up_expires_purges_and_erases(discord, tmp_path):
    database, discord.guilds = tmp_path / "live.db", [EVEN, ODD, GUILD]
    old = tmp_path / "backups/live@old.db"
    old.parent.mkdir()
    old.touch()
    os.utime(old, (1, 1))
    async with discord.bot(tmp_path):
        for guild, user in ((EVEN, USER), (ODD, USER), (GUILD, USER), (GUILD, USER + 1), (None, USER)):
            await discord.ask(command("sheet create", name=f"Hero{user % 10}"), guild=guild, user=user)
        await until(lambda: not old.exists())
        for guild in (EVEN, GUILD):
            await discord.dispatch("GUILD_DELETE", {"id": str(guild)})
        await until(lambda: len(rows(database, "departures")) == 2)
        await discord.dispatch("GUILD_CREATE", guild_of(GUILD))
        await until(lambda: len(rows(database, "departures")) == 1)
        assert (await discord.run(tmp_path, "erase", USER + 1))[0] == 0
    assert len(backups_of(database)) == 1
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE departures SET at = at - 31 * 86400")
    discord.guilds = [GUILD]
    async with discord.bot(tmp_path):
        await until(lambda: not rows(database, "erasures"))
    assert {row[0] for row in rows(database, "records")} == {ODD, GUILD, USER}
    assert [row[0] for row in rows(database, "departures")] == [ODD]
    assert "Hero2" not in str(rows(database, "records") + rows(database, "log"))


@pytest.mark.slow
async def test_one_process_becomes_two(discord, tmp_path):
    places = {"Even": EVEN, "Odd": ODD, "Private": None}
    async with discord.bot(tmp_path):
        for name, guild in places.items():
            for what in (
                command("sheet random", name=name),
                command("hex start"),
                command("roll", what="1d6"),
            ):
                await discord.ask(what, guild=guild)
    code, said = await discord.run(tmp_path, "run", "--shards", 2, "--shard-ids", 0)
    assert code == 1 and "made for all shards" in said
    assert (await discord.run(tmp_path, "reshard", "live.db", "--shards", 2, "--into", "."))[0] == 0
    files = [tmp_path / f"shards-{id}-of-2.db" for id in (0, 1)]
    assert (await discord.run(tmp_path, "reshard", files[0], "--shards", 1, "--into", "."))[0] == 1
    assert (await discord.run(tmp_path, "reshard", *files, "--shards", 1, "--into", "."))[0] == 0
    for table in ("records", "log"):
        whole = rows(tmp_path / "live.db", table)
        assert (
            sorted(rows(files[0], table) + rows(files[1], table))
            == whole
            == rows(tmp_path / "shards-0-of-1.db", table)
        )
    async with Loopback() as server:
        first, second = (
            server.bot(tmp_path, "run", "--shards", 2, "--shard-ids", id, SPACE_OPERA_DB=files[id])
            for id in (0, 1)
        )
        server.ids = discord.ids
        async with first, second:
            for name, guild in places.items():
                assert name in await server.ask(command("sheet show"), guild=guild)
                assert "Report for duty" in await server.ask(command("hex status"), guild=guild)
            assert "in a DM" in await server.ask(command("sheet show"), guild=ODD, user_install=True)
            assert f"space-opera erase {USER}" in await server.ask(command("privacy show"), guild=ODD)


def damage(database):
    """A page that no start reads, so that the bot runs and only a backup's check fails."""
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'log_by_kind'")
        [(size,)] = connection.execute("PRAGMA page_size")
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.mark.slow
async def test_the_last_good_backup_outlasts_its_date_and_the_host_is_told(discord, tmp_path):
    database, port = tmp_path / "live.db", free_port()
    async with discord.bot(tmp_path, SPACE_OPERA_BACKUP_HOURS=0):
        await discord.ask(command("sheet create", name="Kept"))
    older, good, bad = copies = [back_up(database) for _ in range(3)]
    for broken in (database, bad):
        damage(broken)
    for age, copy in enumerate(copies, 1):
        os.utime(copy, (age, age))
    async with discord.bot(tmp_path, SPACE_OPERA_HEALTH_PORT=port), aiohttp.ClientSession() as web:
        await until(lambda: not older.exists() and not bad.exists())
        health = await web.get(f"http://127.0.0.1:{port}/health")
        assert health.status == 503 and "backups are failing" in await health.text()
    assert backups_of(database) == [good]
    assert "FAIL Backups: they are failing" in (await discord.run(tmp_path, "doctor"))[1]
    assert [
        (await discord.run(tmp_path, *line))[0] for line in (["restore", good], ["backup"], ["doctor"])
    ] == [0] * 3


async def test_the_bot_rolls_where_the_listener_cannot_be_installed(discord, tmp_path):
    without = {"LOOPBACK_WITHOUT": ",".join(listener_files.LIBRARIES)}
    async with discord.bot(tmp_path, **without):
        await discord.ask(command("sheet random"))
        assert "against TN 7" in await discord.ask(command("roll", what="intellect sensors tn:7"))
        assert "choose: " in await discord.ask(command("do", text="I scan the wreck"))
    code, said = await discord.run(tmp_path, "doctor", **without)
    assert code == 1 and "onnxruntime has no build" in said
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert not re.search("onnxruntime|tokenizers|numpy|huggingface", str(project["dependencies"]))


@pytest.mark.slow
@pytest.mark.parametrize("waits_for_an_answer", [True, False])
async def test_a_hub_that_says_nothing_holds_up_neither_a_line_nor_a_stop(
    discord, tmp_path, waits_for_an_answer
):
    callers = []
    async with await asyncio.start_server(lambda _, caller: callers.append(caller), "127.0.0.1") as hub:
        silent = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.sockets[0].getsockname()[1]}", "HF_HUB_OFFLINE": 0}
        silent |= {"HF_HUB_CACHE": tmp_path / "hub", "HF_HUB_ETAG_TIMEOUT": 9_999, "NO_PROXY": "127.0.0.1"}
        async with discord.bot(tmp_path, **silent) as process:
            await discord.ask(command("sheet random"))
            line = await discord.send(command("do", text="I scan the wreck"))
            await until(lambda: callers)
            children = psutil.Process(process.pid).children()
            if not waits_for_an_answer:
                process.terminate()
            assert "choose: " in await line.seen()
            if waits_for_an_answer:
                process.terminate()
            assert await asyncio.wait_for(process.wait(), 10) == 0
            await until(
                lambda: not any(child.is_running() and child.status() != "zombie" for child in children)
            )
        for caller in callers:
            caller.close()


def test_telemetry_is_off_before_the_runtime_is_imported():
    watch = (
        "import os, sys; sys.addaudithook(lambda event, details: event == 'import' and details[0] == "
        "'onnxruntime' and print(os.environ.get('ORT_DISABLE_TELEMETRY'))); import bot.listener.model"
    )
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    said = subprocess.run(
        [sys.executable, "-c", watch], env=environment, capture_output=True, text=True
    ).stdout
    assert said.split() == ["1"] and listener_files.REVISION in str(listener_files.find(None)[0])


def test_the_hosts_script_runs_as_the_unit_does():
    unit = (ROOT / "docs/space-opera.service").read_text(encoding="utf-8")
    script = (ROOT / "docs/space-opera-host").read_text(encoding="utf-8")
    settings = re.findall(r"^(?:\w*User|\w*Directory|Environment\w*)=.*", unit, re.MULTILINE)
    assert sorted(re.findall(r"--property=(\S+)", script)) == sorted(settings) and "KillMode=mixed" in unit
