"""The real process under faults: the state stays right, and the bot recovers by itself."""

import asyncio
import logging
import sys

import aiohttp
import psutil
import pytest

from bot.listener.ear import load_listening
from bot.live import TokenlessFormatter
from harness.crawler import crawl, free_port
from harness.kills import kill_repeatedly
from harness.loopback.payloads import GUILD, TOKEN, USER, command, press
from harness.seen import Seen
from tests.support.tiers import by_tier
from tests.support.waiting import until


async def failed_roll(discord):
    await discord.ask(command("sheet create", name="Gidget"))
    return await discord.ask(command("roll", what="intellect sensors tn:99"))


@by_tier("kills", quick=2, slow=25)
async def test_kills_lose_nothing(discord, tmp_path, kills):
    discord.on_request = None
    assert await kill_repeatedly(discord, tmp_path, kills) > 0


# Beside other tests, a busy machine may miss Discord's deadline. The slow tier runs alone, and holds it.
@by_tier("steps, deadline, least_reached", quick=(600, 30, 0.25), slow=(3_000, 3, 0.7))
async def test_the_crawler_finds_no_fault(tmp_path, steps, deadline, least_reached):
    load_listening()  # Fetched and fitted here, as the process under test can reach no hub.
    successes = await crawl(tmp_path, steps, patience=deadline)
    assert sum(map(bool, successes.values())) > least_reached * len(successes)


async def test_sigterm_finishes_what_is_in_flight(discord, tmp_path):
    async with discord.bot(tmp_path) as process:
        discord.faults.append(("/callback", 500, {}))  # Its retry comes a second later.
        slow = await discord.send(command("roll", what="2d6"))
        await until(lambda: not discord.faults)
        process.terminate()
        assert "2d6 (" in await slow.seen()
        assert await process.wait() == 0


async def test_fifty_presses_spend_one_point_and_a_repeated_interaction_acts_once(discord, tmp_path):
    async with discord.bot(tmp_path):
        button = (await failed_roll(discord)).id_of("Spend")
        presses = await asyncio.gather(*(discord.ask(press(button)) for _ in range(50)))
        assert sum("2 Hero Points left" in seen for seen in presses) == 1
        spend = await discord.send(command("hero spend", use="item Rope"))
        await discord.deliver(spend)
        await spend.seen()
    async with discord.bot(tmp_path):
        await discord.deliver(spend)
        assert "⭐ 1" in await discord.ask(command("hero show"))
    assert len(spend.bodies) == 1


async def test_discords_own_faults(discord, tmp_path):
    def posted():
        return Seen(
            [body for method, path, body in discord.requests if method == "POST" and "/channels/" in path]
        )

    async with discord.bot(tmp_path):
        rolled = await failed_roll(discord)
        discord.faults += [("/callback", 429, {"retry_after": 0.05}), ("/callback", 502, {})]
        assert "Retried" in await discord.ask(command("roll", what="1d6 # Retried"))

        discord.faults.append(("/callback", 404, {"code": 10062, "message": "Unknown interaction"}))
        await discord.send(command("roll", what="1d6 # Expired"))
        await until(lambda: "Expired" in posted())

        discord.faults += [("/callback", 404, {"code": 10062}), ("/channels/", 403, {"code": 50013})]
        await discord.send(command("roll", what="1d6 # Lost"))
        await until(lambda: not discord.faults)
        log = await discord.ask(command("log"))
        assert "Lost" in await discord.ask(
            press(log.controls[-1]["custom_id"], [log.controls[-1]["options"][0]["value"]])
        )

        discord.faults.append(("/callback", 404, {"code": 10008, "message": "Unknown Message"}))
        await discord.send(press(rolled.id_of("Spend")))
        await until(lambda: "Success with a Consequence" in posted())

        await discord.sockets[0].close(code=4000)
        await until(lambda: discord.resumes)
        assert "⭐⭐ 2" in await discord.ask(command("hero show"))


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size")
async def test_a_full_disk(discord, tmp_path):
    async with discord.bot(tmp_path) as process:
        await failed_roll(discord)
        bot = psutil.Process(process.pid)
        bot.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
        for what in (
            command("hero spend", use="item Rope"),
            command("hero spend", use="succeed"),
            command("roll", what="1d6"),
        ):
            assert "couldn't save that" in await discord.ask(what)
        bot.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
        assert "2 Hero Points left" in await discord.ask(command("hero spend", use="item Net"))
        assert "Rope" not in await discord.ask(command("sheet show"))


async def test_the_rate_limit_and_the_health_endpoint(discord, tmp_path):
    port = free_port()
    async with (
        discord.bot(tmp_path, SPACE_OPERA_ACTIONS_A_MINUTE=3, SPACE_OPERA_HEALTH_PORT=port),
        aiohttp.ClientSession() as web,
    ):
        refused = ["limit of 3" in await discord.ask(command("roll", what="1d6")) for _ in range(4)]
        assert refused == [False, False, False, True]
        assert "1d6 (" in await discord.ask(command("roll", what="1d6"), user=USER + 1)
        async with asyncio.timeout(20):
            while (await web.get(f"http://127.0.0.1:{port}/health")).status != 200:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        metrics = await (await web.get(f"http://127.0.0.1:{port}/metrics")).text()
    assert 'space_opera_interactions_total{handler="/roll",outcome="ok"} 4' in metrics


def test_logs_never_hold_a_token():
    failure = ValueError(f"Bot {TOKEN} at /webhooks/1/aW50ZXJhY3Rpb24")
    line = TokenlessFormatter(TOKEN).format(
        logging.makeLogRecord({"msg": TOKEN, "exc_info": (ValueError, failure, None)})
    )
    assert line.count("[token]") == 3 and TOKEN not in line and "aW50" not in line


@pytest.mark.slow
async def test_odds_that_are_slow_to_work_out_hold_up_no_roll(discord, tmp_path):
    async with discord.bot(tmp_path):
        odds = await discord.send(command("odds", what=f"max({'1/3+' * 40}1,9d1000)"))
        assert "1d6 (" in await discord.ask(command("roll", what="1d6"), user=USER + 1, guild=GUILD + 1)
        assert not odds.answered.is_set() and "on average" in await odds.seen()
