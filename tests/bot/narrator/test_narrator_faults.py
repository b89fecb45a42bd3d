"""A narrator that is slow, down, limited or talks rubbish, and what it may cost."""

import asyncio
import socket
import time
from email.utils import formatdate

import aiohttp
import pytest
from aiohttp import web

from bot.narrator.service import FIRST_REST, MOST_FOR_ONE
from bot.settings import HostError, load_settings
from harness.loopback.narrator import MODEL, USUAL, completion, error
from harness.loopback.payloads import command
from tests.support.narrated import ON
from tests.support.play import Clock
from tests.support.waiting import until

KEY = "sk-a-key-to-keep"
SOLO = "#dm /campaign narrator on:true"


async def ask(play, who="player1"):
    """Whether a new question got a narration. The written answer must come regardless."""
    play.clock.now += 0.001
    seen = await play(f"@{who} #dm /oracle Is it {play.clock.now % 1e6:.3f} yet?")
    assert "on a d100" in seen
    return "🤖" in seen


async def test_the_written_text_stands_whatever_comes_back(narrated, model):
    faults = [
        error(500),
        error(401, code="invalid_api_key"),
        error(400, code="context_length_exceeded"),
        web.Response(status=502, text="<html>Bad gateway</html>", content_type="text/html"),
        web.Response(text="<html>Sign in to the wifi</html>", content_type="text/html"),
        web.Response(text='{"choices": [{"mess', content_type="application/json"),
        web.Response(status=307, headers={"Location": "/v1/chat/completions"}),
        web.json_response({"choices": []}),
        web.json_response({"error": {"message": "The provider failed", "code": 502}}),
        web.json_response({"choices": [{"message": {"content": 7}}]}),
        completion(None, "tool_calls"),
        completion("Half of a", "content_filter"),
        completion(None, refusal="I would rather not"),
        completion("The door swings", "length"),
        completion("<think>The user wants", "length"),
        completion(" \n"),
        completion("the " * 90),
    ]
    async with narrated() as play:
        await play(SOLO)
        for count, fault in enumerate(faults, 1):
            model.script.append(fault)
            play.clock.now += 3_601
            assert not await ask(play) and len(model.requests) == count
        play.clock.now += 3_601
        assert await ask(play)
        await model.stop()
        assert not await ask(play)


async def test_one_that_is_too_slow_is_given_up_and_counted(narrated, model):
    model.answering.clear()
    async with narrated(seconds=0.2) as play:
        await play(SOLO)
        assert not await ask(play) and "\n│ 0 of" not in await play("#dm /campaign narrator")


async def test_it_rests_after_three_failures_and_longer_after_a_fourth(narrated, model):
    model.script.extend(
        [
            error(400, code="content_filter"),
            error(403, "Your input was flagged"),
            error(403, "It requires moderation"),
        ]
        + [error(503) for _ in range(4)]
    )
    async with narrated() as play:
        await play(SOLO)
        assert not any([await ask(play) for _ in range(8)]) and len(model.requests) == 6
        assert "resting" in await play("#dm /campaign narrator")
        for requests in (7, 7, 8):
            play.clock.now += FIRST_REST
            assert (await ask(play), len(model.requests)) == (requests == 8, requests)


async def test_it_waits_as_long_as_it_is_told_to(narrated, model):
    async with narrated() as play:
        await play(SOLO)
        for limit, seconds in (
            (error(429, headers={"Retry-After": "300"}), 300),
            (error(503, headers={"Retry-After": formatdate(time.time() + 900, usegmt=True)}), 900),
            (error(429, headers={"Retry-After": "soon"}), 20),
            (error(429, type="insufficient_quota", code="credit_balance_exhausted"), 3_600),
            (error(402, "Insufficient credits", code=402), 3_600),
            (web.json_response({"error": {"message": "Slow down", "code": 429}}), 20),
        ):
            model.script.append(limit)
            assert not await ask(play)
            play.clock.now += seconds * 0.8
            assert not await ask(play)
            play.clock.now += seconds * 0.2
            assert await ask(play)


async def test_a_server_that_wants_the_newer_parameter_gets_it(narrated, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another")
    monkeypatch.setenv("OPENAI_ORG_ID", "meant-for-another")
    model.script.append(error(400, param="max_tokens", code="unsupported_parameter"))
    async with narrated() as play:
        await play(SOLO)
        assert await ask(play) and await ask(play)
    parameters = [sorted(request.keys() - {"model", "messages"}) for request in model.requests]
    assert parameters == [["max_tokens"], ["max_completion_tokens"], ["max_completion_tokens"]]
    assert "meant-for-another" not in str(model.headers)


async def test_budgets_outlast_a_restart_and_end_with_the_day(narrated, model):
    clock, budgets = Clock(), {"campaign_tokens": 1_000, "host_tokens": 1_300}
    clock.now -= clock.now % 86_400
    async with narrated(clock=clock, **budgets) as play:
        await play(SOLO, f"@player2 {SOLO}")
        assert await ask(play) and await ask(play)
        assert "budget for today" in await play("#dm /oracle Once more?")
    async with narrated(clock=clock, **budgets) as play:
        await play("#dm /campaign narrator on:false", SOLO)
        assert not await ask(play) and "640 of 1,000 tokens" in await play("#dm /campaign narrator")
        assert await ask(play, "player2") and not await ask(play, "player2") and len(model.requests) == 3
        assert "host's own budget" in await play("@player2 #dm /campaign narrator")
        clock.now += 86_400
        assert await ask(play)


async def test_few_are_asked_at_once_and_a_flood_is_dropped(narrated, model):
    model.answering.clear()
    async with narrated(waits=False) as play:
        for who, times in (("player1", MOST_FOR_ONE + 1), ("player2", 1), ("gm", 1)):
            await play(f"@{who} {SOLO}")
            assert not any([await ask(play, who) for _ in range(times)])
        queue = play.world.services.sequels
        sequels = asyncio.gather(*(queue.get_nowait()() for _ in range(queue.qsize())))
        await until(lambda: model.held == 2)
        await play(ON)
        assert len(model.requests) == 2
        model.answering.set()
        await sequels
        assert len(model.requests) == MOST_FOR_ONE + 2


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("URL=localhost:11434\nMODEL=m", "NARRATOR_URL is wrong: give the API's base"),
        (f"URL=https://me:{KEY}@narrator.test/v1\nMODEL=m", "A key goes in"),
        ("URL=http://127.0.0.1:1/v1", "NARRATOR_MODEL is wrong: name the model"),
        (f"KEY=“{KEY}”", "Copy it again"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, lines, advice):
    (tmp_path / ".env").write_text("".join(f"SPACE_OPERA_NARRATOR_{line}\n" for line in lines.split("\n")))
    with pytest.raises(HostError, match=advice) as raised:
        load_settings(tmp_path / ".env")
    assert KEY not in str(raised.value)


@pytest.mark.slow
async def test_doctor_tries_it(discord, model, tmp_path):
    model.script.extend([*[USUAL] * 5, error(401, f"Incorrect API key provided: {KEY}")])
    settings = model.settings | {"SPACE_OPERA_NARRATOR_KEY": KEY, "SPACE_OPERA_GAMES": "hex"}
    code, said = await discord.run(tmp_path, "doctor", **settings)
    assert code == 0 and f"ok   Narrator: {MODEL} at {model.host}" in said and USUAL in said
    assert "ok   Audition: it isn't fit to rule" in said
    code, said = await discord.run(tmp_path, "doctor", **settings)
    assert code == 1 and "Check SPACE_OPERA_NARRATOR_KEY" in said and KEY not in said


async def test_live_it_is_measured_keeps_its_key_and_delays_no_stop(discord, model, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = model.settings | {"SPACE_OPERA_NARRATOR_KEY": KEY, "SPACE_OPERA_HEALTH_PORT": port}
    settings["SPACE_OPERA_NARRATOR_ROLE"] = "colour"
    model.script.extend([error(500, f"No luck with {KEY}"), USUAL])
    async with discord.bot(tmp_path, **settings) as process, aiohttp.ClientSession() as session:
        await discord.ask(command("campaign narrator", on=True))
        for question in ("Is it dark?", "Is it cold?"):
            await discord.ask(command("oracle", question=question))
        await until(lambda: USUAL in str(discord.channel.messages))
        metrics = await (await session.get(f"http://127.0.0.1:{port}/metrics")).text()
        model.answering.clear()
        await discord.ask(command("oracle", question="Is it late?"))
        await until(lambda: model.held)
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 15) == 0
    assert model.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert "No luck with [key]" in process.output and KEY not in process.output
    assert 'narrator_tokens_total{kind="prompt"} 300' in metrics and "narrator_seconds_count 2" in metrics
    assert 'narrations_total{outcome="down"} 1' in metrics
