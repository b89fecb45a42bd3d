"""The journal, the recap and catching up."""

import io
import re
import zipfile
from html.parser import HTMLParser

import pytest

from cogs.core.journal import exporting
from cogs.core.journal.book import Article, Book
from cogs.games import CATALOGUE
from db.journal import Stretch
from db.log import EVERYONE
from tests.cogs.adventure.test_adventure import lighthouse
from tests.support.seasons import play_until
from tests.support.stored import dump, story_lines

HOSTILE = '<script>alert(1)</script> <img src=x onerror="a"> [x](https://example.com) @everyone &amp;'


def in_order(text, *pieces):
    places = [text.index(piece) for piece in pieces]
    return places == sorted(places)


async def everything_seen_by(play, who, word):
    exported = await play(f"@{who} /journal export")
    screens = [await play(f"@{who} {line}") for line in ("/journal show", "/status", "/log", "/codex list")]
    found = (await play(f"@{who} /journal search {word}")).text.replace(f"🔍 {word}", "")
    return found + "".join(seen.text for seen in screens) + b"".join(exported.files.values()).decode()


async def test_an_evening_is_told_in_order_and_a_second_start_loses_none_of_it(play):
    await play("@gm /session scene The Derelict", "@gm /session start", "@gm /clock add Reactor size:2")
    await play("/oracle Is it locked?", "@gm /conflict start a raider", dice=[10])
    await play("/roll 9 tn:7", "choose Raider", "@gm /clock tick Reactor by:2", dice=[1])
    await play("/journal add We ran", "@gm /journal add Zqtraitor secret:true")
    recap = await play("@gm /session start")
    story = [
        "The Derelict",
        "A clock starts: Reactor",
        "Is it locked? Yes",
        "A fight with Raider",
        "It strikes!",
    ]
    for text in (recap.text, recap.files["session-1.md"].decode()):
        assert in_order(text, *story, "We ran — player1", "The fight is won") and "Zq" not in text
    assert in_order(recap.text, "Session 1: the recap", "Session 2 begins")
    assert "A quiet evening" in await play("@gm /session end")


async def test_a_long_recap_pages_for_each_reader_and_drops_nothing(play):
    await play("@gm /session start", *(f"@gm /session scene Scene {n:02} {'far ' * 45}" for n in range(30)))
    pages = [await play("@gm /session end")]
    while "Read on" in pages[-1].buttons:
        pages.append(await play("click Read on"))
    assert re.findall(r"Scene (\d\d)", "".join(page.text for page in pages)) == [f"{n:02}" for n in range(30)]
    assert len(pages) == 3 and not pages[0].private and pages[1].private
    assert "Scene 13" in await play("click Back")
    status = await play("/status")
    assert "Scene 29" in status and "Scene 00" not in status
    assert "Scene 00" in await play("click Read all that I missed") and "Scene 13" in await play(
        "click Later"
    )


async def test_status_opens_with_what_was_missed(play):
    await play(
        "@gm /journal add Old news", "/roll 2d6", "@gm /say Halt! as:Guard", "@gm /check intellect sensors"
    )
    status = await play("/status")
    assert in_order(status.text, "Since you last acted", "Guard: Halt!", "Waiting for you", "A check of")
    assert "Old news" not in status
    play.clock.now += 3_600
    await play("@gm /campaign pace post", "/say Sorry, I was away")
    assert "Guard: Halt!" in (status := await play("/status")) and "Old news" not in status


async def test_secrets_stay_out_of_every_reading(play):
    await play("@gm /journal add The zqtraitor is Rex secret:true", "@gm /clock add zqtraitor secret:true")
    await play(
        "/roll 3 2 tn:3 blind # zqtraitor", "@gm /codex add Zqtraitor", "@gm /codex add Bo secret:zqtraitor"
    )
    await play(
        "@gm /codex reveal Bo", "@gm /sheet create Zqtraitor kind:npc", "@gm /hero damage 1 hero:Zqtraitor"
    )
    assert "zq" not in (await everything_seen_by(play, "player1", "zqtraitor")).lower()
    assert await play.suggestions("codex show", "name", "") == ["Bo"]
    assert await play.suggestions("say", "as", "") == ["Gidget"]
    found = await play("@gm /journal search zqtraitors")
    assert found.text.count("🔒") == 5 and "In the codex" in found and "Bo" in found
    assert b"zq" not in b"".join((await play("@gm /journal export open_only:true")).files.values()).lower()
    assert "No journal entry" in await play("#dm /journal search zqtraitor")


async def test_search_pages_and_takes_no_syntax(play):
    await play(*(f"/journal add Zarn paid debt {number}" for number in range(10)), "/journal add Café closed")
    assert "debt 9" in await play("/journal search Zarn's debts") and "debt 0" in await play("click Older")
    assert "debt 2" in await play("choose Zarn paid debt 1")
    assert "Café closed" in await play('/journal search "cafe*')
    assert "No journal entry" in await play("/journal search Zarn OR NEAR(book:")
    assert "Search for a few words" in await play("/journal search ***")


async def test_an_entry_is_edited_deleted_and_undone(play):
    card = await play("/journal add We met Zarn")
    await play("/journal show", "choose We met Zarn", "click Edit", "submit We met Oriel")
    assert "We met Oriel" in card.now and "Zarn" not in card.now
    assert "We met" not in await play("/journal search Zarn") and "We met" in await play(
        "/journal search Oriel"
    )
    await play("/undo")
    assert "We met Zarn" in await play("/journal search Zarn")
    assert "choose: We met" not in await play("@player2 /journal show")
    await play("@gm /journal show", "@gm choose We met", "@gm click Delete")
    assert "We met" not in await play("/journal show")
    assert "We met" in await play("@gm /undo", "/journal show")
    assert "We met" not in await play("/undo", "/journal show")
    assert "taken back" in card.now and "We met" not in card.now
    assert "limit is 4,000" in await play(f"/journal add {'a' * 4_001}")


async def test_a_clip_quotes_its_author_and_goes_with_their_data(play):
    await play("@player2 post Zqwords of Rex", "/roll 2d6")
    assert "Clipped" in await play("app Clip on:Zqwords") and "already" in await play(
        "@gm app Clip on:Zqwords"
    )
    assert "player2: Zqwords of Rex" in await play("@gm /journal show")
    await play("click Only for the GMs")
    assert "Zqwords" not in await play("@third /journal show")
    await play("@gm /generate npc", "@gm app Clip on:Secret")
    assert "Secret:" not in await play("/journal show") and "Secret:" in await play("@gm /journal show")
    await play(
        "/journal add Zqmine",
        "/say Zqmine",
        "/codex add Zqmine secret:Zqmine",
        "click Edit",
        "submit text:Zqold",
    )
    await play("@player2 /privacy delete", "@player2 click Delete my data")
    assert "Zqwords" not in await dump(play) and "Zqmine" in await dump(play)
    await play("/privacy delete", "click Delete my data")
    store = play.world.services.store
    async with store.transaction() as transaction:
        transaction.write("INSERT INTO journal_index (journal_index, rank) VALUES ('integrity-check', 1)")
    await store.scour()
    assert "Zq" not in await dump(play) and b"zq" not in store.path.read_bytes().lower()


async def test_an_episode_enters_by_itself(play):
    await play("@gm /session start")
    await lighthouse(play)
    await play("/do I cut the weld")
    journal = await play("/journal show")
    assert in_order(journal.text, "Lighthouse", "Gidget joins the crew", "Gidget: I cut the weld")
    recap = await play("@gm /session end")
    assert "Lighthouse" in recap and "I cut the weld" not in recap


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


async def test_peoples_text_stays_text_in_an_export_which_travels(play, tmp_path):
    await play(f"/journal add {HOSTILE}", f"/say {HOSTILE}", f"@gm /session scene {HOSTILE}")
    await play(f"/codex add <script> text:{HOSTILE} secret:{HOSTILE}", f"/oracle {HOSTILE}")
    files = (await play("/journal export")).files
    page = Tags(files["main-campaign.html"].decode())
    assert page.text.count(HOSTILE) == 6 and not page.tags & {"script", "img", "a"}
    assert not re.search(r"(?<!\\)[<\[&]", files["main-campaign.md"].decode())
    (tmp_path / "c.json").write_bytes((await play("@gm /campaign export")).files["main-campaign.json"])
    await play(f"@gm #rim /campaign import file:{tmp_path}/c.json name:Copy", "@gm #rim click Play it")
    assert (await play("#rim /journal search alert")).text == (await play("/journal search alert")).text


@pytest.mark.parametrize(("limit", "is_in_parts"), [(9_000, False), (3_300, True)])
async def test_a_long_story_is_zipped_and_then_comes_in_parts(play, limit, is_in_parts):
    await play(*(f"/journal add Entry {number} {7 ** (200 + number)} {'ho ' * 150}" for number in range(12)))
    stretch = Stretch(play.world.guild.id, 1, EVERYONE)
    source = exporting.Source(play.world.services.store.path, stretch, CATALOGUE.teller)
    page = Article("Places", "Zarnholm", "", "", False, "")
    files = exporting.write_files(source, Book("Story", "", [page]), limit)
    assert max(map(len, files.values())) <= limit and (len(files) > 1) == is_in_parts
    text = "".join(zipfile.ZipFile(io.BytesIO(each)).read("story.md").decode() for each in files.values())
    assert re.findall(r"Entry (\d+)", text) == [str(number) for number in range(12)]
    assert text.count("Zarnholm") == 1


async def test_an_export_holds_the_whole_of_an_episode_and_a_season(play):
    await play("/season start", "click Begin")
    await play_until(play, "away")
    await play("click Begin", "/do look around")
    story = (await play("/journal export")).files["main-campaign.md"].decode().replace("\\", "")
    lines = await story_lines(play)
    assert len(lines) > 10 and all(" ".join(line.text.split()) in " ".join(story.split()) for line in lines)
