"""A campaign's copy is whole, and a campaign can be deleted."""

import base64
import io
import json
import random
import time
import typing

import pytest
from PIL import Image

from cogs.adventure.records import SavedChronicle
from cogs.games import CATALOGUE
from db.campaigns import MAX_CAMPAIGNS
from db.games import Moved
from db.log import Entry, Log, Undoer
from db.records import Records
from db.transfer import campaign_parts
from db.transfer.campaign_file import unposted
from games.facts import Fact
from games.operation_future.rules.judgement import Check, Judgement, Part
from games.references import naming
from games.turns import Event
from harness.loopback.payloads import USER, command, upload
from tests.support.evenings import ROOT
from tests.support.stored import dump, rows, story_lines
from tests.support.waiting import until

JUDGEMENT = Judgement(check=Check(parts=[Part(name="Intellect", value=3)], tn=4), base=[5])


def an_example_of(annotation):
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Literal:
        return arguments[0]
    if origin is list:
        return [an_example_of(arguments[0])]
    if origin is tuple:
        return tuple(map(an_example_of, arguments))
    if origin:  # A union, or an annotated type.
        return an_example_of(arguments[0])
    if issubclass(annotation, Fact):
        fields = annotation.model_fields.items()
        return annotation(
            **{name: an_example_of(each.annotation) for name, each in fields if each.is_required()}
        )
    return {str: naming(7, "Zarn"), int: 1, bool: True, Judgement: JUDGEMENT}[annotation]


async def log_one_of_each_fact_that_is_missing(play):
    """Play would take hours to come upon them all."""
    store, teller = play.world.services.store, CATALOGUE.teller
    async with store.transaction(play.world.guild.id) as transaction:
        log = Log(Records(transaction, play.world.guild.id, 1))
        for tag in sorted(CATALOGUE.kinds.facts.keys() - tags_in(rows(store.path, "log"))):
            fact = an_example_of(CATALOGUE.kinds.facts[tag])
            for each in (fact, Moved(events=[Event(kind="note", text="A move", fact=fact.as_data())])):
                kind, summary, data = each.log_kind, teller.summary_of(each), json.dumps(each.as_data())
                entry = Entry(0, play.clock(), 7, "Zarn", kind, None, "public", summary, data, Undoer.NOBODY)
                await log.append(entry, {}, teller.words_of(kind, summary, data))


def tags_in(log):
    return {json.loads(data).get("fact", kind) for _, _, _, _, _, _, kind, _, _, _, data, *_ in log}


async def stored(play, campaign):
    query, place = play.world.services.store.query, "WHERE scope = ? AND campaign = ?"
    key = (play.world.guild.id, campaign)
    columns = "id, at, actor, actor_name, kind, subject, audience, summary, undone, story"
    log = await query(f"SELECT {columns}, data, faces FROM log {place} ORDER BY id", key)
    records = {}
    for kind, id, body in await query(f"SELECT kind, id, body FROM records {place}", key):
        model = CATALOGUE.kinds.records.get(kind)
        if model and model.TRAVELS:
            records[kind, id] = unposted(json.loads(body))
    return records, [(*row[:-2], *map(json.loads, row[-2:])) for row in log]


async def test_every_declared_kind_of_record_and_fact_goes_out_and_comes_in_again(play, tmp_path):
    play.restarts_before_presses = False
    Image.new("RGB", (99, 99)).save(picture := tmp_path / "a.png")
    (tmp_path / "own.csv").write_bytes((ROOT / "games/starguard/data/practice.csv").read_bytes())
    (tmp_path / "loot.txt").write_text("Jam\nGold\n")
    gms_lines = f"""
        /sheet random Rex
        /sheet portrait picture:{picture}
        /macro save name:scan roll:1d6
        /roll intellect sensors
        /clock add Reactor
        /undo
        /clock add Reactor
        /check intellect sensors
        /table add Loot file:{tmp_path}/loot.txt
        /codex add Map text:X secret:Y picture:{picture}
        /campaign pace post
        /status
        click Turn my reminders off
        /solo
        click Begin here
        /adventure pack file:{ROOT}/tests/fixtures/pack-v2.toml
        /adventure start
        click Begin
        /do look around
        /conflict start Zarn tn:9
        /hex start
        /race start
        /strider start
        /strider crew Wasps
        /season start
        /starguard load file:{tmp_path}/own.csv
        /starguard start
        /starguard add Marines figures:10 armor:C
    """
    await play(*(f"@gm {line}" for line in gms_lines.strip().splitlines()))
    await play.put(SavedChronicle(played=["The Lighthouse Thief"]))
    await log_one_of_each_fact_that_is_missing(play)
    records, log = await stored(play, 1)
    travelling = {kind for kind, model in CATALOGUE.kinds.records.items() if model.TRAVELS}
    assert {kind for kind, _ in records} == travelling
    assert tags_in(rows(play.world.services.store.path, "log")) >= CATALOGUE.kinds.facts.keys()

    (tmp_path / "c.json").write_bytes((await play("@gm /campaign export")).files["main-campaign.json"])
    assert "is imported" in await play(f"@gm /campaign import file:{tmp_path}/c.json name:Copy")
    copied_records, copied_log = await stored(play, 2)
    assert copied_records == records and copied_log[:-1] == log
    assert len(lines := await story_lines(play)) > 50 and await story_lines(play, 2) == lines


def noise():
    output = io.BytesIO()
    Image.frombytes("RGB", (300, 300), random.randbytes(3 * 300 * 300)).save(output, "PNG")
    return output.getvalue()


@pytest.mark.slow
async def test_a_campaign_past_the_upload_limit_comes_in_parts_and_import_takes_them(discord, tmp_path):
    async def send_part(name, content, **who):
        return await discord.ask(
            upload("campaign import", "file", discord.attachment(name, content), name="Copy"), **who
        )

    async with discord.bot(tmp_path):
        await discord.ask(command("campaign gm"))
        await discord.ask(command("journal add", text="The oldest entry"))
        for number in range(4):
            picture = discord.attachment("a.png", noise())
            await discord.ask(upload("codex add", "picture", picture, name=f"Map {number}", kind="handout"))
        discord.upload_limit = 100_000
        export = await discord.send(command("campaign export"))
        assert "It comes in 3 parts" in await export.seen()
        await until(lambda: len(export.files) == 3)
        assert max(map(len, export.files.values())) <= 100_000 and all(
            body["flags"] & 64 for body in export.bodies
        )
        first, second, third = export.files.items()
        assert "Still to come: 1 and 2" in await send_part(*third)
        assert "Still to come: 2 and 3" in await send_part(*first, user=USER + 1)
    async with discord.bot(tmp_path):
        assert "Still to come: 2." in await send_part(*first)
        assert "is damaged" in await send_part(second[0], second[1][:-1])
        assert "Copy is imported" in await send_part(*second)
        await discord.use("Play it")
        assert "The oldest entry" in await discord.ask(command("journal show"))
    pictures = [
        row[1:2] + row[5:] for row in rows(tmp_path / "live.db", "records") if row[2] == "codex picture"
    ]
    copies = [
        [base64.b64decode(json.loads(body)["base64"]) for at, body in pictures if at == id] for id in (1, 2)
    ]
    assert len(copies[0]) == 4 and copies[0] == copies[1]
    assert [folder.name for folder in (tmp_path / "live.db-imports").iterdir()] == [str(USER + 1)]
    campaign_parts.forget_old_parts(tmp_path / "live.db", now=time.time() + 3_601)
    assert not list((tmp_path / "live.db-imports").iterdir())


@pytest.mark.parametrize("deleter", ["player2", "gm"])  # Its GM, and a server manager.
async def test_a_server_at_its_limit_of_campaigns_gets_back_under_it(play, deleter):
    await play(*(f"@player2 /campaign create Spam {number}" for number in range(2, MAX_CAMPAIGNS + 1)))
    await play("@gm #rim /campaign link Spam 25", "@player2 #rim /sheet create Zqhero")
    old_roll = await play("@player2 #rim /roll 1d6")
    assert "/campaign delete" in await play("/campaign create Mine")
    assert "Only a GM of Spam 25" in await play("/campaign delete Spam 25")
    assert "can't be deleted" in await play("@gm /campaign delete Main")
    assert "Nothing was deleted" in await play(
        f"@{deleter} /campaign delete Spam 25", f"@{deleter} click Keep it"
    )
    await play(f"@{deleter} /campaign delete Spam 25", f"@{deleter} click Delete it")
    assert "Zqhero" not in await dump(play) and "Main Campaign" in await play("#rim /campaign show")
    assert "created Mine" in await play("/campaign create Mine") and await play.sheet("Gidget")
    assert "Roll again" in old_roll.buttons and "no longer exists" in await play(
        "@player2 #rim click Roll again"
    )
