import io

import pytest
from PIL import Image

from cogs.operation_future.party.records import SavedSheet
from games.operation_future.sheets.sheet import Sheet


async def test_the_card_shows_everything_to_anyone(play):
    await play(
        "/sheet add gear:Rope, Net ability:Telepathy note:From Ceres",
        "/sheet portrait link:https://example.com/g.png",
    )
    seen = await play("@player2 /sheet show gid")
    for words in ("3 Intellect", "2 Sensors", "⭐⭐⭐", "Unhurt", "Rope · Net", "Telepathy", "From Ceres"):
        assert words in seen
    assert '{"url": "https://example.com/g.png"' in seen.markdown_now


async def test_three_ways_to_a_hero(bare):
    await bare("/sheet guide", "submit name:Rex role:Pilot stat:Presence skill:Gambling")
    rex = await bare.sheet("Rex")
    assert (rex.stats["Presence"], rex.skills["Gambling"], sorted(rex.stats.values())) == (
        4,
        3,
        [2, 2, 3, 3, 4],
    )
    await bare("/sheet create Doc", "choose Doctor", "/sheet random Lucky")
    assert (await bare.sheet("Doc")).skills["Medicine"] == 3
    assert sum((await bare.sheet("Lucky")).skills.values()) == 11


@pytest.mark.parametrize(
    "line",
    [
        *(
            "/sheet set intellect 9",
            "/sheet add gear:x",
            "/sheet remove sensors",
            "/sheet rename X",
            "/sheet edit",
        ),
        *(
            "/sheet delete",
            "/sheet give to:player2",
            "/sheet panel",
            "/sheet use",
            "/sheet portrait link:none",
        ),
    ],
)
async def test_only_the_owner_or_a_gm_changes_a_sheet(play, line):
    before = await play.sheet("Gidget")
    assert "isn't yours" in await play(f"@player2 {line} name:Gidget")
    assert await play.sheet("Gidget") == before
    assert "isn't yours" not in await play(f"@gm {line} name:Gidget")


async def test_the_form_changes_only_what_was_edited(play):
    await play("/sheet edit", "/hero spend skill Medicine")
    await play(r"submit gear:Rope, long\nNet")
    sheet = await play.sheet("Gidget")
    assert [item.name for item in sheet.gear] == ["Rope, long", "Net"] and "Medicine" in sheet.skills
    seen = await play(
        "/sheet show", "click Edit", r"submit skills:Sensors: 2\nBiology: lots notes:My life story"
    )
    assert "Skills, line 2" in seen and "My life story" in seen
    assert await play.sheet("Gidget") == sheet


async def test_a_sheet_with_200_items_is_paged_and_can_still_be_edited(play):
    names = [f"Crate {number:03} of remarkably_heavy_*spare* parts" for number in range(200)]
    for start in range(0, 200, 50):
        await play("/sheet add gear:" + ", ".join(names[start : start + 50]))
    seen = await play("/sheet show")
    text = seen.text
    while "Next" in seen.buttons:
        text += (seen := await play("click Next")).text
    assert all(name in text for name in names)
    await play("/sheet edit", "submit notes:Hoarder", "/sheet remove crate 007")
    sheet = await play.sheet("Gidget")
    assert (len(sheet.gear), sheet.notes) == (199, "Hoarder")


async def test_several_sheets_and_the_ships_features(play):
    await play(
        "/sheet create GUS kind:companion", "/sheet set intellect 5 name:GUS", "/sheet create Comet kind:ship"
    )
    await play("/sheet add feature:Deep Array", "/sheet create Rex")
    assert "Rex · player1 · ⭐⭐⭐ 3 · ▰▰▰▰ Unhurt ← playing" in await play("/sheet list")
    await play("/sheet use Gidget")
    assert "Deep Array: 5 ← counts" in await play("/roll intellect sensors deep array", dice=[1, 5])
    assert "Intellect 5" in await play("/roll intellect as:GUS")
    assert "taken" in await play("@player2 /sheet create gidget")


async def test_an_npc_is_the_gms_secret(play):
    assert (await play("@gm /sheet create Zarn kind:npc")).private
    for line in ("/sheet list", "/log", "/campaign show"):
        assert "Zarn" not in await play(line)
    assert "no sheet called" in await play("/sheet export Zarn")
    assert await play.suggestions("sheet show", "name", "") == ["Gidget"]


async def test_handing_over_and_deleting(play):
    await play("/sheet give to:player2")
    assert "no hero" in await play("/roll intellect sensors")
    await play("@player2 /sheet delete", "@player2 click Keep")
    assert await play.sheet("Gidget")
    await play("@player2 /sheet delete", "@player2 click Delete")
    assert not await play.sheet("Gidget")
    await play("@player2 /undo")
    assert "Gidget" in await play("@player2 /roll intellect sensors")


@pytest.mark.banners
async def test_an_export_comes_back_whole_with_its_portrait(play, tmp_path):
    Image.new("RGB", (900, 600), "red").save(tmp_path / "me.png")
    await play(
        "/sheet add gear:Rope note:Hi",
        "/hero damage",
        "/hero heal",
        f"/sheet portrait picture:{tmp_path}/me.png",
    )
    (tmp_path / "g.json").write_bytes((await play("/sheet export")).files["gidget.json"])
    assert "taken" in await play(f"/sheet import file:{tmp_path}/g.json")
    seen = await play(f"@player2 /sheet import file:{tmp_path}/g.json name:Twin")
    assert Image.open(io.BytesIO(seen.files["card.jpg"])).getpixel((130, 125))[0] > 240
    rolled = await play("@player2 /roll intellect")
    assert Image.open(io.BytesIO(rolled.files["portrait.jpg"])).size == (256, 171)
    fields = set(Sheet.model_fields) - {"name", "hits_taken"}
    assert (await play.sheet("Twin")).model_dump(include=fields) == (await play.sheet("Gidget")).model_dump(
        include=fields
    )


async def test_a_bad_import_changes_nothing_and_a_good_one_awards_no_points(play, tmp_path):
    assert "Line 2" in await play("/sheet import", r"submit text:Name: Rex\nAgility: high")
    assert not await play.sheet("Rex")
    await play("/sheet import", r"submit text:Name: Rex\nAgility: 4\nHero Points: 50")
    assert (await play.sheet("Rex")).hero_points == 3
    (tmp_path / "big.txt").write_bytes(b"x" * 300_000)
    assert "too large" in await play(f"/sheet import file:{tmp_path}/big.txt")
    assert "can't read that picture" in await play(f"/sheet portrait picture:{tmp_path}/big.txt")


@pytest.mark.parametrize("line", ["/sheet create Zarn", "/sheet rename Zarn", "/sheet random Zarn"])
async def test_a_hidden_npcs_name_is_free_to_a_player(play, line):
    await play("@gm /sheet create name:Zarn kind:npc", "@gm /sheet set agility 9 name:Zarn")
    assert "taken" not in await play(line)
    assert "Hero · player1" in await play("@gm /sheet show Zarn")
    assert "Agility 9" in await play("@gm /roll agility as:Zarn NPC")
    assert "taken" in await play("@gm /sheet create Zarn")


async def test_an_undo_gives_no_npc_away(play):
    await play("/sheet delete", "click Delete", "@gm /sheet create name:Gidget kind:npc")
    assert "undid" in await play("/undo")


async def test_a_gift_is_not_the_givers_to_undo(play):
    await play("/sheet give to:player2")
    assert "belongs to player2 now" in await play("/undo")
    assert (await play.sheet("Gidget")).owner_name == "player2"
    await play("@gm /undo 3")
    assert (await play.sheet("Gidget")).owner_name == "player1"


async def test_a_copy_leaves_the_hero_in_play(play):
    await play("@gm #rim /campaign create Rim", "@gm #rim click Play it", "#rim /sheet create Rex")
    await play("/sheet copy Rim")
    assert "│ Rex" in await play("#rim /sheet show")


async def test_a_double_tap_makes_one_random_hero(bare):
    await bare("/roll intellect sensors", "click Random hero")
    assert "You already have" in await bare("click Random hero")
    assert len(await bare.records(SavedSheet)) == 1
