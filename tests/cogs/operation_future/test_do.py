"""/do, with a human GM and in an episode."""

import json
from pathlib import Path

from bot.cli import main
from bot.local.world import open_world
from db.games import SavedSetting, SavedState
from games.dice.source import Dice
from tests.support.play import Clock, Play

PACK = Path(__file__).parents[2] / "fixtures/pack-v2.toml"


async def at_the_jetty(play, *joining):
    await play(f"@gm /adventure pack file:{PACK}", "/adventure start")
    return await play(*(f"@{name} click Join" for name in joining), "click Begin")


async def test_it_proposes_a_check_from_the_sheet(play):
    seen = await play("/do I scan the *wreck* for life signs @everyone tn:7")
    assert "Intellect 3 + Sensors 2 against TN 7: 83%" in seen and seen.buttons[0] == "Roll Sensors"
    assert len(seen.buttons) == 3 and all(label.startswith("Use ") for label in seen.buttons[1:])
    assert "someone else's roll" in await play("@player2 click Roll Sensors")
    rolled = await play("click Roll Sensors", dice=[2])
    assert "Success" in rolled and "I scan the *wreck* for life signs @everyone" in rolled
    assert "against TN 7" in await play("click Roll again")


async def test_any_skill_can_be_picked_and_idle_words_get_no_roll(play):
    assert (await play("/do I sit down")).buttons == ["Ask for a check"]
    await play("click Ask for a check")
    assert "Intellect 3 + Biology 2" in await play("choose Biology")
    assert "no hero here" in await play("@player2 /do I shoot")


async def test_an_episode_is_played_by_typing_and_the_hero_grows(play):
    play.restarts_before_presses = False
    await at_the_jetty(play)
    assert "Moll has hidden my lens" in await play("/do what happened?")
    posted = len(play.public_messages())
    colour = await play("/do I eat a sandwich")
    assert "You eat a sandwich" in colour and colour.messages[0]["components"] == []
    assert len(play.public_messages()) == posted + 1
    ruling = await play("/do go to the barge", "/do I scan the crates")
    assert "Intellect 3 + Sensors 2 against TN 9: 50%" in ruling and ruling.buttons[0] == "Roll · 50%"
    assert "Clue" in await play("/do roll", dice=[4])
    await play("/do back to the jetty", "click Do something else", "submit action:cut the door open")
    await play("click Roll", "/do go to the kitchen", "/do go up to the lamp room", "/do yes", dice=[6, 1])
    ending = await play("/do I grab her and heave", "/do yes", dice=[6, 5])
    assert "Soup Unspilt" in ending and "Keepsake: Souvenir of Beacon Nine" in ending
    await play("/do the keepsake")
    assert "Souvenir of Beacon Nine" in await play("/sheet show")
    assert not any("│ What do you do?" in text for text in play.channel_texts())


async def test_a_new_episode_gives_the_undecided_their_advance(play):
    await at_the_jetty(play)
    await play(*["choose Let time pass"] * 8, "click Talk her helmsman", dice=[5])
    assert "Begin" in (await play("/adventure start")).buttons
    assert (await play.sheet("Gidget")).skills["Sensors"] == 3


async def test_a_friends_question_does_not_ping_the_hero_again(play):
    await at_the_jetty(play, "player2")
    await play("@player2 click Get into the beacon")
    await play("/do I cut the door open")
    asked = await play("@player2 /do ask the keeper what happened")
    assert "hidden my lens" in asked
    assert not any(message.get("allowed_mentions", {}).get("users") for message in asked.messages)
    assert "for Gidget to answer" in await play("@player2 click Roll")
    assert "Extra dice from" in await play("@player2 /do I help", "/adventure status")
    assert "like a hem" in await play("click Roll", dice=[6, 5, 1])


async def test_the_plot_is_stored_once_and_travels(play, tmp_path):
    await at_the_jetty(play)
    await play("/do go to the barge", "/do take the chart", "@gm /adventure pack remove:Lighthouse")
    [state], [setting] = await play.records(SavedState), await play.records(SavedSetting)
    assert "plot" in setting.parts and "plot" not in state.state
    exported = json.loads((await play("@gm /campaign export")).files["main-campaign.json"])
    (tmp_path / "c.json").write_text(json.dumps(exported))
    await play(f"@gm #rim /campaign import file:{tmp_path}/c.json name:Copy", "@gm #rim click Play it")
    assert "drawing of a hat" in await play("#rim /do look at the chart")
    assert "Gidget has the chart" in await play("#rim /do where is the chart?")
    exported["records"]["game setting"][0]["parts"]["plot"]["places"]["barge"]["exits"][0]["to"] = "moon"
    (tmp_path / "c.json").write_text(json.dumps(exported))
    assert "damaged" in await play(f"@gm /campaign import file:{tmp_path}/c.json name:Bad")


async def test_with_no_model_it_says_so_once_and_asks_by_menu(tmp_path):
    async with open_world(tmp_path / "t.db", Dice(seed=1), Clock(), listener_folder=tmp_path) as world:
        play = Play(world)
        first = await play("/sheet random", "/do I scan the wreck")
        assert "I will ask by menu" in first and "Which skill" in first
        assert "Roll Sensors" in (await play("choose Sensors")).buttons
        await play(f"/adventure pack file:{PACK}", "/adventure start", "click Begin")
        second = await play("/do talk to the keeper")
        assert "ask by menu" not in second and "Talk to Keeper Abney" in second.buttons
        assert "against TN" in await play("click Get into the beacon", "/do I kick it", "choose Brawling")


def test_check_pack_draws_the_map_or_lists_the_faults(tmp_path, capsys):
    assert main(["check-pack", str(PACK), "--games", "2"]) == 0
    assert "├─ Moll's Barge" in capsys.readouterr().out
    (tmp_path / "bad.toml").write_text(
        PACK.read_text(encoding="utf-8").replace('"barge"', '"brage"'), "utf-16"
    )
    assert main(["check-pack", str(tmp_path / "bad.toml")]) == 1
    assert capsys.readouterr().out.count("Did you mean barge") == 3


async def test_an_episode_that_ended_before_it_began_still_travels(play, tmp_path):
    await play("/adventure start plot:Admiral", "/adventure end", "click End it")
    (tmp_path / "c.json").write_bytes((await play("@gm /campaign export")).files["main-campaign.json"])
    assert (await play(f"@gm #rim /campaign import file:{tmp_path}/c.json name:Copy")).buttons
