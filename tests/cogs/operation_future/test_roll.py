import json

import pytest

from cogs.operation_future.party.records import SavedSheet
from cogs.operation_future.roll.facts import Roll
from cogs.operation_future.roll.records import Macro
from cogs.operation_future.roll.repeating import repeat_of
from db.log import Entry
from games.dice import notation
from games.operation_future.rules.house_rules import HouseRules


@pytest.mark.parametrize(
    ("words", "dice", "total", "tier"),
    [
        ("", [1], 6, "Failure"),
        ("assist", [6, 6, 1, 5], 18, "Critical Success"),
        ("assist", [2, 5], 10, "✅ Success"),
        ("assist", [2, 6], 11, "✅ Success"),
        ("assist:2", [2, 4, 5], 10, "✅ Success"),
    ],
)
async def test_the_authors_examples_and_assists(play, words, dice, total, tier):
    seen = await play(f"/roll intellect sensors tn:7 {words}", dice=dice)
    assert f"{total} against TN 7" in seen and tier in seen
    assert not play.dice.script


async def test_the_reply_shows_each_die_and_the_exchange(play):
    seen = await play("/roll intellect sensors tn:7 assist:GUS # Scan", dice=[6, 6, 1, 5])
    for words in (
        "Gidget · Scan",
        "Base die: 6💥 + 6💥 + 1 = 13 ← counts",
        "GUS: 5",
        "+11",
        "+2 Damage · 2 Benefits",
    ):
        assert words in seen
    assert (await play("@player2 click Benefit → Damage")).private
    assert "+3 Damage · 1 Benefit" in await play("click Benefit → Damage")
    assert "+2 Damage · 2 Benefits" in await play("click Damage → Benefit")
    assert "+1 Damage · 3 Benefits" in await play("click Damage → Benefit")


async def test_without_a_sheet(bare):
    assert "9 against TN 7" in await bare("/roll 3 2 tn:7", dice=[4])
    assert (await bare("/roll intellect sensors")).buttons == ["Guide me", "Random hero"]
    assert "is ready" in await bare("click Random hero")


async def test_a_slip_rolls_nothing_until_it_is_corrected(play):
    seen = await play("/roll intellect sensors tn:7 asist", dice=[2, 5])
    assert "Did you mean assist?" in seen and seen.private and len(play.dice.script) == 2
    assert "10 against TN 7" in await play("click assist")
    await play("/roll intellect juggling")
    assert "Untrained in juggling" in await play("click Roll juggling untrained")


async def test_roll_again_a_week_later_is_the_rollers_and_keeps_its_sheet(play):
    await play("/roll intellect sensors tn:7", "/sheet create Other")
    play.clock.now += 7 * 86_400
    assert "player1's roll" in await play("@player2 click Roll again")
    assert "✅ Success\n│ Gidget\n│ 8 against TN 7" in await play("click Roll again", dice=[3])


async def test_the_panel_rolls_by_taps(play):
    assert (await play("/sheet show", "click Roll…")).private
    assert "9 against TN 8" in await play("click Sensors", dice=[4])
    await play("choose TN 10", "choose 1 assist die", "choose Stat: Agility")
    assert "Agility 0 + Sensors 2 + die 5" in await play("click Sensors", dice=[1, 5])
    assert "5 against TN 10" in await play("choose Piloting", dice=[1, 5])


@pytest.mark.parametrize(("privacy", "roller_may_look"), [("secret", True), ("blind", False)])
async def test_hidden_rolls_leak_nowhere(play, privacy, roller_may_look):
    stub = await play(f"/roll intellect sensors tn:30 {privacy} # Spying", dice=[4])
    assert stub.buttons == ["Look", "Reveal"] and not stub.private and stub.result.ephemeral
    assert not any(word in json.dumps(stub.messages) for word in ("Spying", "Sensors", "Failure", "against"))
    for who, may in (("player1", roller_may_look), ("player2", False), ("gm", True)):
        for line in ("click Look", "/log"):
            seen = await play(f"@{who} {line}")
            assert ("Spying" in seen) == may and seen.private
    assert "No d6 has been rolled" in await play("/luck")
    assert ("Succeed" in (await play("/hero spend")).buttons) == roller_may_look
    assert b"Spying" not in (await play("/sheet export")).files["gidget.json"]
    assert "Only a GM" in await play("click Reveal")
    assert "9 against TN 30" in await play("@gm click Reveal")
    assert "Spying" in await play("@player2 /log")


async def test_rescuing_a_secret_roll_keeps_it_secret(play):
    await play("/roll intellect sensors tn:30 secret # Spying", dice=[4])
    await play("/hero spend succeed")
    assert "Spying" not in await play("@player2 /hero show Gidget")
    assert "Spying" in await play("/hero show")
    assert "Spying" not in str(play.channel_markdown())


async def test_revealing_a_roll_reveals_its_rescue(play):
    await play(
        "/roll intellect sensors tn:30 secret # Spying", "/hero spend succeed", "@gm click Reveal", dice=[4]
    )
    assert "Spying" in await play("@player2 /hero show Gidget")


async def test_plain_dice(bare):
    assert "2d6 (4, 5) + 3 = 12" in await bare("/roll 2d6+3 # damage", dice=[4, 5])
    assert "limit is 1,000" in await bare("/roll 100000d6")
    seen = await bare("/roll 1000d6", dice=[2] * 1000)
    assert "🎲 2,000" in seen and seen.files["dice.txt"].count(b"2") == 1001
    assert "20 rolls" in await bare("/roll 20x 50d10000*1000000*1000")


async def test_odds(play):
    seen = await play("/odds intellect sensors tn:8")
    assert "66.7% to succeed" in seen and "adds 22.2%, for 88.9%" in seen and "33.3% Failure" in seen
    assert "adds nothing" in await play("/odds intellect sensors tn:15")
    plain = await play("/odds 2d6+1 vs 8")
    assert "58.3% to succeed" in plain and " 8  16.7% ████████████\n" in plain and plain.private
    assert "350 on average" in await play("/odds 100d6") and "≤305" in await play("/odds 100d6")
    assert "one roll at a time" in await play("/odds d6; d8")


async def test_other_bots_notation_is_shown_repeated_and_exported(play, tmp_path):
    for typed, faces, shown in (
        ("d66", [3, 1], "d66 (3, 1) = 31"),
        ("4dF+1", [1, 2, 3, 3], "4dF (−, ▢, +, +) + 1 = 2"),
        (
            "6d10>=8f1",
            [8, 9, 1, 3, 10, 7],
            "🎲 2 successes\n│ 6d10>=8f1 (8✓, 9✓, 1✗, 3, 10✓, 7) = 2",
        ),
        ("2d6+1 vs 8", [3, 4], "✅ 8, Success\n│ 2d6 (3, 4) + 1 = 8 against 8"),
        (
            "d20+4 [*hit*]; 2d6!!mi2 damage",
            [9, 6, 1, 1],
            "*hit*: d20 (9) + 4 = 13\n│ damage: 2d6!!mi2 (6💥+1→7, 1→2)",
        ),
        (
            "{d4, ceil(d6/2.5)}kh1 > d4",
            [1, 6, 3],
            "{d4 (1) dropped, ceil(d6 (6) ÷ 2.5)}kh1 = 3 against > d4 (3) ❌",
        ),
        ("3d6!>4", [4, 5, 1, 1], "!>4 adds a die for each that is over 4"),
    ):
        for line in (f"/roll {typed}", "click Roll again"):
            assert shown in (await play(line, dice=faces)).text.replace("│ player1\n", "")
    assert "2d6+1 vs 8: 8, Success" in await play("/log")
    (file := tmp_path / "campaign.json").write_bytes(*(await play("@gm /campaign export")).files.values())
    assert "Copy" in await play(f"@gm /campaign import file:{file} name:Copy")
    assert len(await play.records(SavedSheet, campaign=2)) == 1


async def test_each_player_has_their_own_macros(play):
    await play(
        "/macro save name:scan roll:intellect sensors tn:7", "@player2 /macro save name:scan roll:1d6+10"
    )
    assert "7 against TN 7" in await play("/roll scan", dice=[2])
    assert "🎲 12" in await play("@player2 /roll scan", dice=[2])
    assert "Did you mean" in await play("/macro save name:bad roll:intelect")
    assert "another name" in await play("/macro save name:2d6 roll:1d4")
    await play("/macro delete scan")
    assert "no macros" in await play("/macro list")
    assert "scan · 1d6+10" in await play("@player2 /macro list")


async def test_a_hundred_macros_are_paged(play):
    for number in range(1, 101):
        await play.put(
            Macro(
                id=number,
                owner=play.world.member("player1").id,
                name=f"m{number:03}",
                text="1d6 # " + "*" * 190,
            )
        )
    assert "m001" in await play("/macro list")
    assert "Page 2" in await play("click Next")


async def test_autocomplete_starts_with_what_was_typed_and_offers_the_best_25(play):
    await play("/sheet set " + " ".join(f'"lore {n}x" {n % 5 + 1}' for n in range(60)) + ' "lore best" 9')
    offered = await play.suggestions("roll", "what", "intellect lo")
    assert len(offered) == 25 and offered[:2] == ["intellect lo", "intellect lore best"]
    assert "5 + die" in await play(f"/roll {offered[2]}")


@pytest.mark.parametrize(
    "text", ["`a", "@everyone", "<@&1>", "[x](https://example.com)", "# big", "**b** _i_ ||s||"]
)
async def test_text_stays_text(play, text):
    sent = [
        await play(line) for line in (f"/sheet rename {text}", f"/roll 1d6 # {text}", "/sheet show", "/log")
    ]
    assert all(text in seen for seen in sent)
    markdown = sent[0].messages[0]["content"]
    assert f" {text}" not in markdown or text == "# big"
    assert f"### {text}\\n" not in sent[2].markdown_now
    assert not any(
        m.ping_user_ids or m.ping_role_ids
        for m in play.world.env.backend.messages[play.world.channel("bridge").id].values()
    )


async def test_a_misspelt_macro_stays_blind(play):
    await play("/macro save name:investigate roll:awareness investigation tn:7")
    assert "made a blind roll" in await play("/roll investgate blind # Hush", "click Macro investigate")
    assert "Hush" not in await play("/log") and "Hush" in await play("@gm /log")


@pytest.mark.parametrize(
    ("roll", "shown"),
    [("intellect sensors tn:7 +1", "Intellect 4 + Sensors 2 + 1"), ("2x (2d6kh1+1)*2", "2d6kh1 (")],
)
async def test_roll_again_repeats_the_roll_that_was_made(play, roll, shown):
    await play(f"/macro save name:spy roll:{roll} secret # Hush", "/roll spy")
    await play("/macro save name:spy roll:1d4", "/sheet set intellect 4", "click Look")
    assert "made a secret roll" in await play("click Roll again")
    again = await play("click Look")
    assert shown in again and "Hush" in again
    assert "made a secret roll" in await play("@gm click Reveal", "click Roll again")


def test_a_roll_stored_without_its_notation_is_repeated_from_its_working():
    stored = Roll(
        text="spy", roller="A", totals=[7, 7], workings=["(2d6!kh1 (6💥, ~~2~~) − 1) × (1 + 2)"] * 2
    )
    entry = Entry(1, 0, 1, "A", "roll", None, "blind", "", stored.model_dump_json(), "gm")
    request = repeat_of(entry, None, HouseRules())
    assert (request.what, request.privacy) == (notation.parse("2x (2d6!kh1-1)*(1+2)"), "blind")


@pytest.mark.parametrize("blind_face", [1, 5])
async def test_a_point_never_goes_on_an_older_roll_unasked(play, blind_face):
    await play("/roll intellect sensors tn:9", "/roll intellect sensors tn:9 blind", dice=[1, blind_face])
    seen = await play("/hero spend use:succeed")
    assert "no point has been spent" in seen and "Succeed" in seen.buttons
    assert (await play.sheet("Gidget")).hero_points == 3


async def test_the_log_follows_a_rescue_and_its_undoing(play):
    await play("/roll intellect sensors tn:7", "click Spend a Hero Point", dice=[1])
    assert "6 against TN 7, Success with a Consequence" in await play("/log")
    assert "6 against TN 7, Failure" in await play("@gm /undo", "/log")


@pytest.mark.parametrize("what", ["intellect sensors tn:7", "1d6"])
async def test_any_undone_roll_says_so(play, what):
    rolled = await play(f"/roll {what}", dice=[4])
    await play("@gm /undo")
    assert rolled.now.startswith("│ Undone")
