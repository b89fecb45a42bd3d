"""The codex, and speaking in character."""

from PIL import Image

from cogs.core.codex.records import Page
from tests.support.evenings import ROOT


def spoken(play):
    messages = play.world.env.backend.messages[play.world.channel("bridge").id].values()
    return [message.content for message in messages if message.webhook_id]


async def test_a_page_is_revealed_to_one_player_and_then_to_the_table(play, tmp_path):
    Image.new("RGB", (2_000, 1_000)).save(tmp_path / "map.png")
    added = await play(
        f"@gm /codex add Map kind:handout text:X marks it secret:A fake picture:{tmp_path}/map.png"
    )
    assert added.private and "A fake" in added and "picture.jpg" in added.files
    assert "no codex page called" in await play("/codex show Map")
    notice = await play("@gm choose player1")
    assert "Map" not in str(notice.messages[-1]) and notice.messages[-1]["allowed_mentions"]["users"]
    assert "isn't in your codex" in await play("@player2 click Read it")
    page = await play("click Read it")
    assert page.private and "X marks it" in page and "A fake" not in page and page.buttons == []
    assert "shown Map" in await play("/status") and "Map" not in await play("@player2 /status")
    await play("@gm /undo")
    assert "Map" not in await play("/journal show") and "isn't in your codex" in await play("click Read it")
    shown = (await play("@gm /codex reveal Map")).messages[-1]
    assert "X marks it" in str(shown) and "A fake" not in str(shown) and not shown["flags"] & 64
    assert "Only its author or a GM" in await play("/codex add Map text:Mine now")
    await play("@gm click Delete", "@gm /undo")
    assert "A fake" in (restored := await play("@gm /codex show Map")) and restored.files


async def test_a_player_neither_learns_of_nor_harms_what_the_gm_wrote(play):
    await play("@gm /codex add Zarn text:The real one", "/codex add Zarn text:A rumour")
    assert await play.suggestions("codex show", "name", "", "gm") == ["Zarn", "Zarn 2"]
    await play("@gm /codex add Zarn 2 secret:Zqsecret", "/codex add Zarn text:And another")
    assert "GM's part" not in await play("click Edit")
    assert "Zq" not in await play("submit text:Only this")
    assert b"Zq" not in (await play("/privacy export")).files["my-data.json"]
    assert "Zqsecret" in (page := await play("@gm /codex show Zarn 2")) and "Only this" in page
    assert "The real one" in await play("@gm /codex reveal Zarn")


async def test_every_idea_can_be_kept(play):
    for what in ("npc", "ship", "world", "alien", "complication", "benefit"):
        title = (await play(f"@gm /generate {what}")).title
        assert title in await play("@gm click Keep")
    pages = await play.records(Page)
    assert [page.kind for page in pages] == ["person", "ship", "place", "faction"]
    assert not any(page.is_open or "Secret" in page.text for page in pages)
    assert "Complication:" in await play("@gm /journal show") and "Nothing yet" in await play("/journal show")
    kept = await play("@gm /generate npc", "@gm click Show the table", "click Keep")
    assert "Wants:" in kept and "Secret" not in kept and "already" in await play("@player2 click Keep")


async def test_people_met_in_an_episode_are_kept(play):
    await play(f"@gm /adventure pack file:{ROOT}/tests/fixtures/pack-v2.toml")
    title = (await play.suggestions("adventure start", "plot", ""))[-1]
    await play(f"/adventure start {title}", "click Begin")
    assert await play.records(Page) == []
    await play("click Talk")
    [page] = await play.records(Page)
    assert page.is_open and page.text and page.text in await play(f"@player2 /codex show {page.name}")


async def test_a_line_is_said_edited_and_taken_back(play):
    said = await play("/say Stand *back*, @everyone")
    assert said.messages[0]["username"] == "Gidget" and said.messages[0]["allowed_mentions"] == {"parse": []}
    assert spoken(play) == ["Stand \\*back\\*, \\@everyone\n-# player1"]
    asked = await play("@player2 app Who")
    assert "(player1) said that as Gidget" in asked and asked.buttons == []
    await play("app Who", "click Edit", "submit Stand down")
    assert spoken(play) == ["Stand down\n-# player1"]
    await play("click Delete")
    assert spoken(play) == [] and "Stand" not in await play("/journal show")
    await play("/undo")
    assert spoken(play) == ["Stand down\n-# player1"]
    await play("/undo")
    assert spoken(play) == ["Stand \\*back\\*, \\@everyone\n-# player1"]
    undone = await play("/undo")
    assert spoken(play) == [] and undone.private and "Stand" not in undone


async def test_who_may_speak_as_whom(play):
    await play("@gm /codex add Zarn the Unseen", "@gm /sheet create Oriel kind:npc")
    assert "Only a GM speaks as anyone else" in await play("/say Hi as:Oriel")
    assert "Say who is speaking" in await play("@gm /say Hi")
    for typed, name in {
        "oriel": "Oriel",
        "Zarn": "Zarn",
        "Discord Clyde": "Dis\u200acord Cly\u200ade",
    }.items():
        assert (await play(f"@gm /say Hi as:{typed}")).messages[0]["username"] == name
    assert "too many symbols" in await play(f"/say {'*' * 1_200}")
    card = await play("#dm /say Alone at last as:Rex")
    assert "username" not in card.messages[0] and card.buttons == ["Edit", "Delete"]
    await play("#dm click Edit", "#dm submit Not alone")
    assert "Not alone" in card.now and "at last" not in card.now


async def test_a_page_that_the_gm_hides_is_closed_to_the_player_who_added_it(play):
    await play("/codex add Vault text:A door", "@gm /codex show Vault", "@gm click Hide")
    await play("@gm /codex add Vault text:Zqcode")
    for line in ("/codex show Vault", "/codex list", "/journal search Zqcode door", "click Edit"):
        assert "A door" not in (seen := await play(line)) and "Vault:" not in seen
    for line in ("/privacy export", "/journal export"):
        assert b"Zqcode" not in b"".join((await play(line)).files.values())
