"""What is done stays done, what is asked is answered, and ideas pay."""

import pytest

from games.adventure.pack.packs import bundled_plot
from games.adventure.world import surroundings
from games.adventure.world.state import Episode
from games.operation_future.sheets.sheet import Item
from tests.support.evenings import PACK_2, Evening


def on_canticle(place="", *facts, players=1):
    evening = Evening(bundled_plot("The Green Choir"), players)
    evening.sheet.name = "Mirrin"
    return evening.at(place, *facts) if place else evening


def restarted(evening):
    evening.episode = Episode.model_validate_json(evening.episode.model_dump_json())
    evening.hero = evening.episode.heroes[1]
    return evening


def test_what_is_taken_is_carried_and_what_is_dropped_lies_there():
    evening = Evening(players=2).at("barge", "jetty")
    assert "You take the chart" in evening.do("grab the map")
    assert "H1 has the chart" in restarted(evening).do("what am I carrying?")
    assert "H1 has the chart" in evening.do("look around")
    assert "ask for it" in evening.do("take the chart", player=2)
    evening.do("give it to H2")
    evening.do("let's go to the jetty")
    evening.do("drop the chart", player=2)
    assert "The chart is here" in restarted(evening).do("look around")
    assert "for the taking" in evening.do("where is the chart?")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("take the stove", "the stove"),
        ("wear the stove", "no way to wear"),
        ("eat the stove", "not for eating"),
        ("take the jam", "You take the jam"),
        ("use the grappling hook", "For a Hero Point"),
    ],
)
def test_a_pack_that_says_nothing_has_sensible_defaults(text, told):
    evening = Evening().at("kitchen")
    assert told in evening.do(text) + (evening.hero.query.question if evening.hero.query else "")
    assert "stove" not in evening.do("inventory") and evening.sheet.hero_points == 3


def test_a_hero_point_buys_a_thing_that_isnt_there():
    evening = Evening()
    evening.do("use the grappling hook")
    evening.do("yes")
    assert ([item.name for item in evening.sheet.gear], evening.sheet.hero_points) == (["Grappling hook"], 2)


def test_gear_leaves_the_sheet_only_when_that_is_confirmed():
    evening = Evening(players=2)
    evening.sheet.gear = [Item(name="Plasma Spanner"), Item(name="Lucky Coin")]
    evening.do("I give H2 my spanner")
    assert [item.name for item in evening.episode.heroes[2].sheet.gear] == ["Plasma Spanner"]
    evening.do("give Abney my coin")
    assert len(evening.sheet.gear) == 1
    evening.do("yes")
    assert evening.sheet.gear == [] and "Keeper Abney has" in evening.do("where is the coin?")


def test_a_fire_stays_lit_and_gives_a_die():
    evening = on_canticle("camp")
    assert "not on fire" in evening.do("is the seed store burning?")
    evening.do("I set fire to the seed store")
    assert "The seed store is on fire" in evening.do("roll", 5)
    assert "Mirrin set it alight" in restarted(evening).do("is the seed store burning now?")
    assert "on fire" in evening.do("is it still burning?") and "on fire" in evening.do("look around")
    evening.do("I slip through the gate while the seed store is on fire")
    assert evening.hero.ruling.helpers == ["the situation"]
    evening.do("never mind")
    assert evening.episode.world.truths[-1].has_die


def test_a_plan_with_a_thing_is_easier_than_one_without():
    odds = []
    for text in (
        "I lever at the airlock until it opens",
        "I lever at the airlock with my clamp until it opens",
    ):
        evening = Evening()
        evening.sheet.gear = [Item(name="Magnetic Clamp")]
        evening.do(text)
        assert evening.hero.ruling.idea.obstacle == "airlock"
        odds.append(evening.odds)
    assert odds[1] > odds[0] and odds[1] >= 0.5


def test_a_plan_of_ones_own_leaves_a_truth_in_ones_own_words():
    evening = Evening().at("barge", "lens_found")
    evening.do("I hack the barge's computer to lock its engines")
    assert "H1 managed to hack the barge's computer to lock its engines" in evening.do("roll", 5)
    assert evening.episode.clock == 0 and evening.episode.world.truths[0].has_die


def test_a_success_can_settle_an_obstacle_before_it_comes_up():
    evening = on_canticle("gorge")
    evening.do("I splice the bridge with creeper")
    assert evening.hero.ruling.idea.beats == "fraying"
    evening.do("roll", 5)
    evening.episode.facts |= {"lids", "tried lids"}
    assert "seen to that already" in evening("face.fraying") and "fraying" in evening.episode.facts


def test_the_oracles_answer_is_remembered():
    evening = Evening().at("barge")
    first = evening.do("is there a ladder?").partition("” ")[2]
    assert first.startswith(("Yes", "No"))
    assert all(first in restarted(evening).do("is there a ladder?") for _ in range(4))


@pytest.mark.parametrize(
    "text", ["is the lens under the tablecloth?", "is there a lens here?", "is Tib lying?"]
)
def test_the_oracle_never_settles_a_secret(text):
    evening = Evening().at("kitchen")
    evening.do(text)
    assert not evening.episode.world.truths and "lens_found" not in evening.episode.facts


def test_an_open_question_is_handed_back_and_the_answer_is_kept():
    evening = Evening().at("barge")
    assert "you tell me" in evening.do("what colour are the walls?")
    evening.do("a sickly green, with rust at the seams")
    assert "sickly green" in restarted(evening).do("what colour are the walls?")


@pytest.mark.parametrize(
    ("place", "text", "told"),
    [
        ("", "why can't we just fly the Far Horizon straight to the pyramid?", "cruiser"),
        ("camp", "am I at the banquet or here?", "You are at"),
        (
            "camp",
            'I sit down next to the Marshal and whisper "Blink twice if you\'re still in there."',
            "Marshal",
        ),
        ("shed", "I throw the cardigan over the bell jar so the lily can't see", "jar"),
    ],
)
def test_a_line_is_answered_as_the_kind_that_it_is(place, text, told):
    evening = on_canticle(place)
    place = evening.episode.place
    assert told in evening.do(text).partition("” ")[2] and evening.episode.place == place
    assert not evening.hero.ruling or evening.hero.ruling.idea.skill != "Brawling"


def test_a_crew_cannot_split_where_there_is_no_way_back_and_is_told_so():
    evening = on_canticle(players=3)
    evening.do("Mirrin takes the river alone while the other two go through base camp")
    assert "must keep together" in evening.hero.query.question and len(evening.hero.query.labels) == 2


def test_to_pull_someone_out_is_not_to_take_out_ones_earplugs():
    evening = on_canticle("avenue")
    evening.do("pull nell out of hole")
    assert evening.hero.query.labels == ["Dig Nell out"]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["is there anything that burns?"], "seed store"),
        (["is the gate open yet?"], "Not yet"),
        (["who has the key?"], "Boon"),
        (["where is Nell?"], "isn't here"),
        (["would a distraction help?"], "might well work"),
        (["what can I do?"], "Get through tea"),
        (["what are the odds?"], "Say what you try"),
        (["what am I good at?"], "Sensors 3"),
        (["how much money do I have?"], "enough in your pockets"),
        (["I set fire to the seed store", "what are the odds?"], "against TN"),
        (["I hug the Marshal"], "Boon"),
        (["I take off my earplugs", "where are my earplugs?"], "earplugs"),
        (["open the seed store", "is the seed store open?"], "Mirrin opened it"),
        (["open the seed store", "open the seed store"], "is open"),
        (["open the seed store", "close the seed store", "look at the seed store"], "is shut"),
    ],
)
def test_the_camp_answers_from_how_things_stand(lines, told):
    evening = on_canticle("camp")
    assert told in [evening.do(line) for line in lines][-1].partition("” ")[2]


def test_a_thing_that_is_shown_gets_its_own_answer_and_a_gift_is_kept():
    evening = on_canticle()
    evening.do("take the map")
    evening.at("camp")
    shown = evening.episode.story.people["boon"].shown["map"]
    assert shown in evening.do("show Boon the map")
    evening.do("give the map to Boon")
    assert "Marshal Boon has" in evening.do("who has the map?") and "map" in evening.do("look at Boon")
    assert "get hold of it first" in evening.do("drop the map")


def test_what_is_burnt_in_the_hand_is_gone():
    evening = Evening().at("barge")
    evening.do("can I take the chart?")
    assert not evening.episode.world.things
    evening.do("yes")
    evening.do("burn it")
    assert "gone for good" in evening.do("take the chart") and "chart" not in evening.do("inventory")


def test_a_hero_who_leaves_drops_what_they_carry():
    evening = Evening(players=2).at("barge")
    evening.do("take the chart", player=2)
    evening("leave", player=2)
    assert "You take the chart" in evening.do("take the chart")


def test_a_side_roll_cannot_do_the_finales_work():
    evening = Evening().at("barge", "lens_found")
    assert "isn't the place" in evening.do("I trick Moll by offering her the salvage rights")
    assert not evening.hero.ruling


def test_medicine_tends_the_hurt_and_a_hero_who_is_down_can_only_talk():
    evening = Evening(players=2).at("barge", "lens_found")
    evening.episode.heroes[2].sheet.damage = evening.episode.rules.down
    assert "can only look and talk" in evening.do("I hack the barge's computer", player=2)
    evening.do("I bandage his wounds and stop the bleeding")
    evening.do("roll", 5)
    assert evening.episode.heroes[2].sheet.damage == evening.episode.rules.down - 1


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("can we go to the barge?", "Go to Moll's Barge"),
        ("I vote barge", "Go to Moll's Barge"),
        ('"To the barge, friends, and quickly."', "Go to Moll's Barge"),
        ("could we get into the beacon?", "Get into the beacon"),
        ("should we give up the job?", "Walk away…"),
    ],
)
def test_what_is_only_proposed_waits_for_a_yes(text, label):
    evening = Evening()
    evening.do(text)
    assert evening.hero.query.labels == [label] and evening.episode.place == "jetty"


def test_a_choice_that_must_be_made_comes_first_and_can_be_made_aloud():
    evening = on_canticle("gorge", "lids", "tried lids", "fraying", "tried fraying")
    evening.do("let's go to the old city")
    assert "First there is a choice" in evening.hero.query.question
    evening.do('"You are going home to your mum, Pim, safe aboard our ship."')
    assert evening.hero.query.labels[0] == "See Pim safe aboard the ship"


@pytest.mark.parametrize(
    ("place", "text", "obstacle"),
    [
        (
            "avenue",
            'I stand in front of the door and say "No, we are not agreed, and never shall be."',
            "door",
        ),
        ("camp", "I hand over decoy plugs and tell the porters that we have been converted", "tea"),
    ],
)
def test_words_for_whatever_is_in_the_way_get_a_ruling(place, text, obstacle):
    evening = on_canticle(place)
    evening.do(text)
    assert evening.hero.ruling.idea.obstacle == obstacle


def test_what_a_later_scene_is_about_cannot_be_picked_out_of_the_prose():
    evening = Evening(PACK_2.replace("guarding the stove,", "guarding the stove and the lamp,")).at("kitchen")
    assert "not to be had so easily" in evening.do("take the lamp") and not evening.episode.world.props


def test_a_finales_choice_is_not_offered_once_the_clock_is_full():
    evening = Evening().at("lamp_room")
    assert "bargain" in surroundings.choices(evening.episode)
    evening.episode.facts.add("late")
    assert not surroundings.choices(evening.episode)
