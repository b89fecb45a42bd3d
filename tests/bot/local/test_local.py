import asyncio
import json
import os
import re
import subprocess

import aiohttp
import pytest

from bot.local import page_fixes, table
from bot.settings import HostError, load_settings
from harness.loopback.narrator import USUAL
from harness.loopback.server import SPACE_OPERA
from tests.support.waiting import until


def console(lines, *arguments):
    done = subprocess.run(
        [SPACE_OPERA, "console", *arguments], input="\n".join(lines), capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_console_keeps_its_game_and_its_buttons(tmp_path):
    lines = [
        "/sheet create name:Gidget",
        "/sheet set intellect 3 sensors 2",
        "/roll intellect sensors tn:7",
        "/nope",
    ]
    reports = list(
        map(json.loads, console(lines, "--db", tmp_path / "c.db", "--dice", "1", "--json").splitlines())
    )
    assert [report["input"] for report in reports] == lines
    assert reports[2]["messages"][0]["embeds"][0]["title"] == "❌ Failure"
    assert "no command called" in reports[3]["error"]
    assert "2 Hero Points left" in console(["click Spend a Hero Point"], "--db", tmp_path / "c.db")


@pytest.mark.slow
def test_a_seed_repeats_a_script():
    lines = ["/sheet random", "/roll 20d20"]
    assert console(lines, "--seed", "4") == console(lines, "--seed", "4") != console(lines, "--seed", "5")


@pytest.mark.slow
async def test_a_bare_command_opens_the_table_with_a_hero_who_stays(tmp_path):
    environment = os.environ | {
        "XDG_DATA_HOME": str(tmp_path),
        "HOME": str(tmp_path),
        "DISCORD_TOKEN": "",
        "BROWSER": "true",
    }
    for _ in range(2):
        process = await asyncio.create_subprocess_exec(
            SPACE_OPERA, cwd=tmp_path, env=environment, stdout=subprocess.PIPE
        )
        try:
            said = (await asyncio.wait_for(process.stdout.readuntil(b"closes the table."), 30)).decode()
            assert "To go live" in said
            async with (
                aiohttp.ClientSession() as web,
                web.get(re.search(r"http://127.0.0.1:\d+/", said)[0]) as page,
            ):
                assert page.status == 200
                for path, (_, addition) in page_fixes.ADDITIONS.items():
                    assert addition in await (await web.get(page.url.with_path(path))).read()
        finally:
            process.terminate()
        assert await process.wait() == 0
    log = console(["/roll intellect sensors", "/log"], "--db", next(tmp_path.rglob("table.db")))
    assert "Intellect 3 + Sensors 2" in log and log.count("imported Gidget") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dotenv_file_as_windows_saves_it(tmp_path, monkeypatch, encoding):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("SPACE_OPERA_DB", "from-environment.db")
    (tmp_path / ".env").write_bytes('DISCORD_TOKEN="abc" # é\r\nSPACE_OPERA_DB=a.db\r\n'.encode(encoding))
    settings = load_settings(tmp_path / ".env")
    assert (settings.token, settings.database.name) == ("abc", "from-environment.db")


def test_a_double_quoted_windows_path_is_refused_with_the_cause(tmp_path, monkeypatch):
    monkeypatch.delenv("SPACE_OPERA_DB", raising=False)
    (tmp_path / ".env").write_text(r'SPACE_OPERA_DB="C:\new\bot\table.db"')
    with pytest.raises(HostError, match=r"SPACE_OPERA_DB .* in double quotes .* single quotes"):
        load_settings(tmp_path / ".env")
    (tmp_path / ".env").write_text(r"SPACE_OPERA_DB='C:\new\bot\table.db'")
    assert str(load_settings(tmp_path / ".env").database) == r"C:\new\bot\table.db"


class Page:
    """The requests that simcord's page makes, as one viewer."""

    def __init__(self, web, preview):
        self.web, self.origin, self.sequence = web, preview.url.partition("/#")[0], 0
        self.headers = {"X-Simcord-Capability": preview.url.rpartition("#")[2], "Origin": self.origin}

    async def ask(self, method, path, body=None):
        async with self.web.request(
            method, f"{self.origin}/api/{path}", json=body, headers=self.headers
        ) as answer:
            assert answer.status == 200
            return await answer.json()

    async def open(self):
        self.headers["X-Simcord-Context"] = (await self.ask("POST", "pages", {}))["context"]["id"]
        return self

    async def act(self, kind, **details):
        state, self.sequence = await self.ask("GET", "state"), self.sequence + 1
        envelope = {
            "protocol_version": 3,
            "sequence": self.sequence,
            "request_id": f"r{self.sequence}",
            "kind": kind,
        }
        envelope |= {"generation": state["context"]["generation"], "bot_generation": state["botGeneration"]}
        receipt = await self.ask(
            "POST", "action", envelope | {"published_revision": state["publishedRevision"]} | details
        )
        assert receipt["settlement"] == "settled", receipt
        return await self.ask("GET", "state")

    async def type(self, line):
        return await self.act("send_message", content=line)


@pytest.fixture
async def pages(play):
    """Two tabs of the table, each player1's to begin with."""
    async with table.preview_of(play.world) as preview, aiohttp.ClientSession() as web:
        yield [await Page(web, preview).open() for _ in range(2)]


async def test_a_command_typed_into_the_tables_chat_is_run(play, pages):
    play.dice.script.append(4)
    await pages[0].type("/roll intellect sensors tn:7")
    assert "**9** against TN 7" in play.channel_markdown()[-1]
    assert (await pages[0].type("/sheet guide"))["modal"]


async def test_the_table_doesnt_wait_for_a_narrator_and_shows_its_line_later(narrated, model):
    async with narrated() as play, table.preview_of(play.world) as preview, aiohttp.ClientSession() as web:
        await play("@gm /campaign narrator on:true", "/do I scan the wreck")
        model.answering.clear()
        play.typist.waits_for_sequels = False
        await play("click Roll Sensors")
        await until(lambda: model.held)
        page = await Page(web, preview).open()
        assert "1d6" in str(await page.type("/roll 1d6"))
        model.answering.set()
        await until(lambda: all(USUAL in str(each.snapshot) for each in preview._pages.values()))


async def test_a_typed_line_is_never_public_chat(play, pages):
    created = []
    play.world.env.backend.subscribers.append(lambda event, data: created.append((event, data)))
    await pages[0].act("viewer", viewer_id=str(play.world.member("gm").id))
    await pages[0].type("/roll 1d6 secret # Hush")
    assert "from 2 to 20, not 30" in str(await pages[0].type("/clock add Hush size:30 secret:true"))
    assert "The hidden TN is 77" in str(await pages[0].type("/check intellect tn:77 hidden:true # Look out"))
    seen_by_a_player = json.dumps((await pages[1].act("refresh"))["messages"])
    assert "Look out" in seen_by_a_player
    chat = [data for event, data in created if event == "MESSAGE_CREATE" and not data["author"].get("bot")]
    assert not chat and not re.search(r"Hush|tn:77|TN (is )?77", seen_by_a_player)


async def test_requests_that_overlap_take_turns(play, pages):
    second = str(play.world.member("player2").id)
    _, switched = await asyncio.gather(pages[0].type("/roll 1d6"), pages[1].act("viewer", viewer_id=second))
    assert switched["viewerId"] == second


def test_a_simulation_reports_its_figures():
    done = subprocess.run([SPACE_OPERA, "simulate", "hex", "--games", "5"], capture_output=True, text=True)
    assert done.returncode == 0 and re.search(
        r"Survival: \d.*Presses in a finished tour: median \d", done.stdout, re.S
    )


@pytest.mark.slow
@pytest.mark.parametrize("players", ["1", "6"])
def test_simulated_races_end_with_the_fewest_and_most_captains(players):
    arguments = ["simulate", "race", "--games", "3", "--players", players]
    done = subprocess.run([SPACE_OPERA, *arguments], capture_output=True, text=True)
    assert done.returncode == 0 and "Rounds: median" in done.stdout
