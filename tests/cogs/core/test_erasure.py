"""/privacy delete takes all that is one user's, and nothing that is anyone else's."""

from itertools import islice

import pytest

from cogs.core.codex.records import Page
from cogs.games import CATALOGUE
from cogs.operation_future.party.records import SavedSheet
from db.privacy.erasure import named_things
from games.adventure.game import ADVENTURE
from games.dice.source import Dice
from games.playout import play_out
from games.references import as_plain, without_user
from tests.support.games import erratically
from tests.support.seasons import newest, play_until
from tests.support.stored import dump, story_lines

ERASE = ("/privacy delete", "click Delete my data")


async def assert_no_trace(play, *traces):
    left = await dump(play)
    for trace in (*traces, "zq", "Zq", "player1", str(play.world.member("player1").id)):
        assert trace not in left, left[max(0, left.index(trace) - 300) :][:400]


async def test_a_hero_named_the_takes_that_word_from_nobody(play, tmp_path):
    words = "Behind the door is the Admiral, and <@{}> knows it.".format(play.world.member("player1").id)
    await play("/sheet rename the", "@player2 /sheet create Rex", "/adventure start", "click Begin")
    await play(f"@gm /journal add {words}", f"@gm /codex add the Vault text:{words} secret:{words}")
    await play(f"@player2 /say {words}", "@player2 click Join", "@player2 /do look around the place")
    await play(f"@player2 /roll 1d6 assist:the # {words}".replace("1d6", "intellect sensors"))
    before, pages = [line.text for line in await story_lines(play)], await play.records(Page)
    await play(*ERASE)
    after = [line.text for line in await story_lines(play)]
    changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    assert changed == [("the joins the crew.", "Someone joins the crew.")]
    assert after.count(words) == 2 and await play.records(Page) == pages
    (tmp_path / "c.json").write_bytes((await play("@gm /campaign export")).files["main-campaign.json"])
    assert "is imported" in await play(f"@gm /campaign import file:{tmp_path}/c.json name:Copy")


async def test_the_crew_keep_their_ship_and_their_story(play):
    play.restarts_before_presses = False
    await play("/sheet rename Zqhero", "@player2 /sheet create Rex", "/season start", "@player2 click Join")
    await play("click Begin")
    await play_until(play, "away")
    await play_until(play, "port")
    ship = (await play.records(SavedSheet))[-1].name
    await play(f"/sheet add gear:Spare coil note:zqlogbook name:{ship}")
    await play(f"@gm /sheet add note:She pulls to port. name:{ship}")
    met = (await play.records(Page))[-1].name
    await play(f"/codex add {met} text:zqrumour", f"@gm /codex add {met} text:Owes the Guild.")
    before, hold = await story_lines(play), (await play.sheet(ship)).gear
    await play(*ERASE)
    await assert_no_trace(play)
    assert [line.text for line in await story_lines(play)] == [
        line.text.replace("Zqhero", "Someone") for line in before
    ]
    assert (await play.sheet(ship)).gear == hold and "Owes the Guild." in await play(f"/codex show {met}")
    assert "She pulls to port." in await play(
        f"@player2 /sheet add gear:Rope name:{ship}", f"/sheet show {ship}"
    )
    assert "Rope" in str((await play.sheet(ship)).gear) and ship in await play("@player2 /season status")


async def test_typed_words_go_from_an_episode_and_its_passages_stay(play):
    await play("/sheet rename Zqhero", "/sheet set zqskill 3", "/adventure start", "click Begin")
    await play("@player2 click Join", "/do I plot a zqcourse through the nebula for later")
    await play("click Roll ·", dice=[6, 4])
    assert any(hero.deed for hero in (await newest(play, ADVENTURE)).heroes.values())
    before = await story_lines(play)
    await play(*ERASE)
    await assert_no_trace(play)
    assert len(await story_lines(play)) == len(before)


async def test_what_a_hero_did_to_the_world_stays_and_their_words_go(play):
    await play("/sheet rename Zqhero", "/gear take Zqspanner", "/adventure start plot:Green", "click Begin")
    lines = (
        "take the map", "drop my zqspanner", "is there a zqred ladder?", "I insult Braddock",
        "I hum a zqtune", "what colour are the zqbirds?", "all of them are zqblue today",
        "I plot a zqcourse through the nebula", "use the zqgrappling hook", "look at the zqmoss",
    )  # fmt: skip
    await play("@player2 click Join", *(f"/do {line}" for line in lines), "@player2 /do look around")
    await play(*ERASE)
    await assert_no_trace(play)
    await play("@player2 /do take the map")
    assert "has Braddock's map" in await play("@player2 /do where is the map?")


async def test_what_others_did_to_a_hero_loses_only_the_heros_name(play):
    await play(
        "/sheet rename Zqhero",
        "@player2 /sheet create Rex",
        "/sheet add gear:Rope",
        "@player2 /sheet add gear:Flare",
        "@player2 /gear give Flare to:Zqhero",
    )
    await play("@gm /campaign gm user:player1", "@gm /campaign gm user:player1 remove:true")
    await play("@gm /hero award all reason:for the rescue", "@gm /hero damage 2 hero:Zqhero", "@gm /undo")
    await play("@gm /hero damage 2 hero:Zqhero", "@player2 /hero spend use:protect Zqhero")
    await play("@gm /conflict start Zarn tn:30", "click Hold my action", "@player2 click Hold my action")
    await play(
        "@gm /say Halt as:Zqhero", "@gm /codex add Map", "@gm choose player1", "@gm /hero heal hero:all"
    )
    await play("/solo", "@gm /solo", "@gm click Begin here", "/solo", "click New thread", "submit zqthread")
    await play(*["@gm /oracle Is it?"] * 6, dice=[11] * 6)
    await play("@gm /check intellect sensors # Look out", "click Assist Rex", "@player2 click Roll for Rex")
    await play(*ERASE)
    await assert_no_trace(play)
    journal = " ".join(line.text for line in await story_lines(play))
    assert "for the rescue" in journal and "Rex spent a Hero Point to protect Someone" in journal


async def test_a_page_stays_only_if_someone_else_has_written_in_it(play):
    await play("/codex add Zqalone text:zqmine", "/codex add Oriel text:zqrumour")
    await play("@gm /codex add Oriel secret:She is the traitor.")
    await play(*ERASE)
    await assert_no_trace(play)
    assert "She is the traitor." in await play("@gm /codex show Oriel")


@pytest.mark.parametrize("name", ["adventure", "season", "hex", "race", "strider"])
@pytest.mark.parametrize("seed", [1, 2])
def test_every_event_names_a_player_only_by_reference(name, seed):
    game, dice = CATALOGUE.presenters[name].game, Dice(seed=seed)
    stored = game.sample(2, dice).model_dump(mode="json")
    for player, thing in named_things(stored):
        thing["name"] = f"Zq{player}" if player == 1 else thing["name"]
    state = game.state_type.model_validate(stored)
    for step in islice(play_out(game, state, erratically, dice, 10**6), 400):
        for event in step.events:
            assert "Zq1" not in str(as_plain(without_user(event.model_dump(mode="json"), 1))), event.text
