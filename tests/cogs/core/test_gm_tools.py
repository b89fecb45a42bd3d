import json

import pytest

from cogs.core.help.commands import commands_of
from cogs.core.help.topics import topics_of
from cogs.games import CATALOGUE
from cogs.operation_future.party.fights import SavedConflict
from games.errors import Refusal
from games.operation_future.combat.foes import read_foes
from tests.support.workbooks import xlsx


async def test_a_called_check_takes_assists_before_the_dice_fall(play):
    await play("@player2 /sheet create Rex")
    assert "Only a GM" in await play("/check intellect sensors")
    called = await play("@gm /check intellect sensors tn:9 # Scan heroes:Gidget")
    assert called.messages[0]["allowed_mentions"]["users"] == [str(play.world.member("player1").id)]
    assert "A check of Intellect + Sensors" in await play("/status")
    assert "isn't yours" in await play("@player2 click Roll for Gidget")
    assert "other heroes" in await play("click Assist Gidget")
    await play("@player2 click Assist Gidget")
    seen = await play("click Roll for Gidget", dice=[1, 5])
    assert "10 against TN 9" in seen and "Rex: 5 ← counts" in seen and seen.buttons == []


async def test_a_hidden_tn_stays_hidden(play):
    await play("@gm /session start")
    called = await play("@gm /check intellect sensors tn:23 hidden:true")
    shown = [called.messages[1], *(await play("click Roll for Gidget", dice=[2])).messages]
    for line in ("/hero spend succeed", "/log", "/hero show", "@gm /session end"):
        shown += (await play(line)).messages
    text = json.dumps(shown)
    assert "hidden TN" in text and "TN 23" not in text and "margin" not in text


async def test_anyone_rolls_for_an_absent_hero_after_the_deadline(play):
    called = await play("@gm /check intellect sensors")
    play.clock.now += 301
    assert "Gidget" in await play("@player2 /status", "@player2 click Roll for Gidget", dice=[3])
    assert "rolled 8" in called.markdown_now


async def test_a_conflict_on_foot(play):
    await play("@player2 /sheet create Rex", "/sheet set agility 3 blasters 2")
    board = await play("@gm /conflict start 2 raiders, Zarn tn:9 avoid:10 damage:2 ranks:4")
    await play("choose Zarn", dice=[6, 3])
    assert "Zarn takes 3 Damage" in await play("click Benefit → Damage", "choose Zarn")
    assert "**Zarn** ▰▱▱▱" in board.markdown_now and "✔️ **Gidget**" in board.markdown_now
    assert "had their turn" in await play("choose Raider 1")
    assert "second attack" in await play("/roll 9 tn:7", "choose Raider 1")
    assert "Rex has still to act" in await play("click Skip to the foes")
    await play("@player2 /roll 3 2 tn:3 damage:2", dice=[2])
    assert "Raider 1 takes 2 Damage, and is down" in await play("@player2 choose Raider 1")
    assert "Only a GM" in await play("click Foes attack")
    assert "it misses" in await play("@gm choose Gidget", dice=[2])
    hit = await play("@gm choose Gidget", dice=[4])
    assert hit.buttons[:3] == ["Dodge", "Reduce", "Protect Gidget"] and "Round 2" in board.markdown_now
    await play("@player2 click Protect")
    assert "**Rex** ▰▰▱▱ Hurt" in board.markdown_now and "**Gidget** ▰▰▰▰" in board.markdown_now
    await play("@gm /conflict add trooper", "@gm /conflict damage Zarn", "@gm /conflict end")
    assert "over" in board.markdown_now and await play.records(SavedConflict) == []


async def test_a_space_battle_hits_the_ship_and_the_crew_spend_for_it(play):
    assert "needs a starship" in await play("@gm /conflict start dreadnought")
    await play(
        "@gm /sheet create Comet kind:ship",
        "/sheet set agility 2 piloting 2",
        "@gm /conflict start dreadnought",
    )
    play.clock.now += 301
    await play("@player2 /status", "@player2 click Gidget holds")
    assert "Foes attack" not in (await play("@player2 /status")).buttons  # The GM gets a wait of their own.
    play.clock.now += 301
    assert "Piloting 2 + die 1" in await play("@player2 /status", "@player2 click Foes attack", dice=[1])
    await play("click Reduce")
    assert ((await play.sheet("Comet")).damage, (await play.sheet("Gidget")).hero_points) == (2, 2)
    assert "Void Kraken" in await play("/conflict bestiary")


@pytest.mark.parametrize("text", ["", "raidr", "99 raiders", "Zarn tn:99", "Zarn hp:3", "Zarn"])
def test_a_bad_foe_is_refused(text):
    with pytest.raises(Refusal):
        read_foes(text)


async def test_clocks(play):
    await play(
        "@gm /clock add Reactor size:2", "@gm /clock add Traitor secret:true", "@gm /clock tick traitor"
    )
    assert "Only a GM" in await play("click Tick")
    await play("@gm /clock tick reactor")
    assert "2/2 It strikes!" in await play("@gm click Tick")
    assert "Traitor" not in await play("/clock list") and "Traitor" not in await play("/log")
    assert (await play("@gm /clock list")).private
    assert "Removed" in await play("@gm /clock delete reactor")


async def test_the_oracle_and_generators(play):
    assert "Yes, with a twist" in await play("/oracle Is it locked? odds:likely", dice=[66])
    for what in ("npc", "ship", "world", "alien", "complication", "benefit"):
        idea = await play(f"/generate {what}", "click Another")
        shared = await play("click Show the table")
        assert idea.title == shared.title
        assert "Secret:" not in shared and not shared.private


async def test_a_campaigns_own_tables(play, tmp_path):
    (tmp_path / "loot.csv").write_bytes("Weight;Result\r\n1;Café\r\n2;@everyone\r\n".encode("utf-8-sig"))
    await play(f"@gm /table add Loot file:{tmp_path}/loot.csv")
    assert "Line 2" in await play("@gm /table add Hold", r"@gm submit text:1-2 [Loot]\n4 Dust")
    await play("@gm /table add Hold", r"@gm submit text:1-3 [2d6] crates of [Loot]\n4 Dust")
    assert "7 crates of Café" in await play("/table roll hold", dice=[2, 3, 4, 1])
    assert "loop" in await play("@gm /table add Loot", "@gm submit text:[Hold]")
    assert "calls that table" in await play("@gm /table delete Loot")
    assert "2-3 @everyone" in await play("@gm /table show Loot")
    assert "Deleted" in await play("@gm /table delete Hold")


async def test_the_recap_tells_the_session_and_keeps_its_secrets(play):
    await play("@gm /session start", "/hero damage 2", "@gm /session scene The *Derelict*")
    await play(
        "/roll intellect sensors tn:7 # Scan",
        "/roll int sens tn:30",
        "/hero spend succeed",
        dice=[6, 6, 1, 1],
    )
    await play("/roll int sens tn:3 secret # Hush", "/roll int sens tn:3 blind # Hush", dice=[5, 5])
    recap = await play("@gm /session end")
    file = recap.files["session-1.md"].decode()
    for text in (recap.text, file, (await play("@gm /session start")).text):
        assert "Derelict" in text and "Critical Success" in text and "Hush" not in text
    assert r"### The \*Derelict\*" in file and "spent a Hero Point" in file and "The Consequence" in file
    assert (await play.sheet("Gidget")).damage == 1


async def test_damage_suggests_the_foes_that_are_present(play):
    assert await play.suggestions("conflict damage", "foe", "", "gm") == []
    await play("@gm /conflict start 2 raiders, Zarn tn:9 avoid:10 damage:2 ranks:4")
    assert await play.suggestions("conflict damage", "foe", "za", "gm") == ["Zarn"]


async def test_an_undo_leaves_no_call_to_a_missing_table(play):
    await play("@gm /table add Loot", "@gm submit text:Jam", "@gm /table add Cargo", "@gm submit text:[Loot]")
    assert "Cargo calls that table" in await play("@gm /undo 3")
    await play("@gm /table delete Cargo", "@gm /table delete Loot")
    assert "no table called “Loot”" in await play("@gm /undo 5")
    await play("@gm /undo 6", "@gm /undo 5")
    assert "Jam" in await play("@gm /table roll Cargo")


async def test_adding_a_table_shows_what_was_understood_and_asks_if_unsure(play, tmp_path):
    (file := tmp_path / "folk.md").write_text("|d2|Hair|Face|\n|-|-|-|\n|1|Red|Long|\n|2|Bald|Round|")
    seen = await play(f"@gm /table add name:Folk file:{file}")
    assert "Added Folk: Face: 2 results on 1d2" in seen and "2 Bald" in seen and "For example" in seen
    assert seen.buttons == ["A whole row is one result", "Roll it", "Undo"]
    assert "2 Bald · Round" in await play("@gm click A whole row")
    assert "Hair" not in await play("/table show")
    assert "Folk: Hair" in await play("@gm click Undo", "/table show")
    assert "None yet" in await play(
        f"@gm /table add name:Folk file:{file}",
        "@gm /table delete Folk: Hair",
        "@gm /table delete Face",
        "/table show",
    )


async def test_spreadsheets_give_tables_with_notes_and_sheets(play, tmp_path):
    (file := tmp_path / "book.xlsx").write_bytes(
        xlsx(A=[["2d6", "Mood", "Notes"], ["6-", "Rage", "*Run*"], ["7+", "Joy"]])
    )
    await play(f"@gm /table add name:Mood file:{file}")
    seen = await play("/table roll name:Mood modifier:-2", "click Roll again", dice=[6, 6, 4, 4])
    assert "Rage" in seen and "*Run*" in seen and "Rolled 6 on 2d6 with −2" in seen
    assert "undid" in await play("@gm click Undo") and "None yet" in await play("/table show")
    file.write_bytes(xlsx(A=[["Name", "Zoë"], ["Intellect", 4], ["Gear", "Rope", "Jam"]]))
    await play(f"@player2 /sheet import file:{file}")
    sheet = await play.sheet("Zoë")
    assert sheet.stats["Intellect"] == 4 and [item.name for item in sheet.gear] == ["Rope", "Jam"]


async def test_a_roll_made_for_an_absent_player_is_news_to_them(play):
    await play("@gm /journal add The reactor coughs", "@gm /check intellect sensors", "@gm click Roll for")
    assert "The reactor coughs" in await play("/status")
    assert "Nothing new" in await play("/roll 1d6", "/status")


async def test_a_hero_whose_roll_for_a_check_is_undone_rolls_again(play):
    await play("@gm /check intellect sensors tn:7", "click Roll for Gidget", "@gm /undo", dice=[1])
    assert "Gidget: to roll" in "".join(play.channel_texts())
    assert "10 against TN 7" in await play("click Roll for Gidget", dice=[5])


async def test_a_full_clock_strikes_once(play):
    await play("@gm /clock add Reactor size:2", "@gm /clock tick Reactor by:2")
    assert "would change nothing" in await play("@gm /clock tick Reactor")
    assert (await play("/journal show")).text.count("It strikes") == 1


async def test_every_commands_name_is_a_help_topic(play):
    for name, command in commands_of(CATALOGUE).items():
        assert command.description in await play(f"/help {name}") or name.title() in topics_of(CATALOGUE), (
            name
        )
    page = await play("/help topic:/undo")
    assert "/undo" in await play(f"click {page.buttons[0]}")
    assert "/undo" in await play.suggestions("help", "topic", "und")
