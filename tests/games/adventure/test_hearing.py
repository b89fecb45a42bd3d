"""Typed lines in an episode, heard by the real model."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.listener import LINES, episode_at
from bot.listener.ear import load_listening
from games.adventure.game import ADVENTURE
from games.adventure.world import surroundings
from games.dice.source import Dice
from games.errors import Refusal
from tests.support.evenings import PACK_2, Evening


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("ask the keeper what happened here", "Moll has hidden my lens"),
        ("what does the chalk say?", "stickier hand"),
        ("H1 strolls over to the boat", "stacked with crates"),
        ("Abney, what do you want?", "My light lit"),
        ("ask her about the price of fish", "I only do the light"),
        ("ask Tib where the lens is", "Tib, who isn't here"),
        ("look around", "hangs black"),
        ("what are we supposed to be doing?", "Get into the beacon"),
        ("go to the kitchen", "welded shut"),
        ("what am I carrying?", "a comm, a torch"),
        ("who is here", "Keeper Abney"),
        ("where can we go", "Kitchen (shut for now)"),
        ("how many points do i have", "3 Hero Points"),
        ("what is an edge?", "extra die"),
        ("whats my sensors", "H1 3"),
        ("am i hurt", "unhurt"),
        ("how much time do we have", "0 of 8"),
        ("whose turn is it", "no turns"),
        ("what now", "Still to try here"),
        ("what do we know", "no clues yet"),
        ("look at our ship", "in good order"),
        ("is abney friendly?", "on your side"),
        ("where is abney", "here with you"),
        ("where is tib", "can't tell where"),
        ("lok at teh chalk", "stickier hand"),
        ("I don't cut the door open", "Understood"),
        ("I use physics on it", "How?"),
    ],
)
def test_what_is_free_is_answered_at_once(text, answer):
    evening = Evening()
    assert answer in evening.do(text) and evening.episode.clock == 0 and not evening.hero.ruling


@pytest.mark.parametrize("text", ["I scratch my head", "I hum a little tune", "I whistle to myself"])
def test_colour_is_told_back_and_leaves_the_roll_in_hand(text):
    evening = Evening()
    evening("face.airlock")
    before = evening.episode.model_dump(exclude={"world"})
    assert f"You {text.split()[1]}" in evening.do(text)
    assert evening.episode.model_dump(exclude={"world"}) == before


def test_table_talk_and_nonsense_are_owned_up_to():
    with pytest.raises(Refusal, match="table talk"):
        Evening().do("lol brb")
    assert "didn't follow" in Evening().do("abney stove maybe")


def test_a_risky_deed_gets_its_ruling_before_any_die():
    evening = Evening()
    evening.do("I burn through the weld with my torch")
    assert evening.hero.ruling.idea.skill == "Engineering" and evening.episode.clock == 0
    evening.do("never mind")
    assert evening.hero.ruling is None
    evening.do("Can I burn through the weld?")
    assert "like a hem" in evening.do("yes", 5) and "airlock" in evening.episode.facts


def test_another_skill_can_be_named_for_the_same_words():
    evening = Evening()
    evening.do("I burn through the weld with my torch")
    evening("own.skill0")
    assert evening.hero.ruling.idea.skill == "Sensors"
    told = evening("own.roll", 4)
    assert "The way to the kitchen is open" in told and "like a hem" not in told


def test_a_buttons_own_words_get_its_odds():
    pressed = Evening()
    pressed("face.airlock")
    for label in [label for key, label in pressed.moves().items() if key.startswith("try")]:
        words, _, odds = label.partition(" · ")
        pressed.do(words.lower())
        assert f"{pressed.odds:.0%}" == odds, words


def test_each_hero_has_a_ruling_of_their_own():
    evening = Evening(players=2)
    evening.do("I cut the door open")
    evening.do("I climb in through the flue", player=2)
    evening.do("look at the chalk", player=2)
    assert [hero.ruling.idea.way for hero in evening.episode.crew] == [0, 1]
    evening.do("roll", 1, player=2)
    assert "must be answered first" in evening.do("roll") and evening.hero.ruling
    assert "In a moment" in evening.do("I go to the barge") and "stickier" in evening.do("read the chalk")
    told = evening.do("I spend a point", player=2)
    assert "air gauge" in told and "The moment for H1's plan has passed" in told


def test_the_crew_can_split_and_gather_for_a_door_with_no_way_back():
    evening = Evening(players=2).at("jetty", "tried airlock", "lens_found")
    episode = evening.episode
    assert "H2 goes on alone" in evening.do("I go to the barge", player=2)
    assert [episode.place_of(hero) for hero in episode.crew] == ["jetty", "barge"]
    assert "liner's course" in evening.do("look at the chart", player=2)
    assert "stickier" in evening.do("look at the chalk")
    assert "Moll's Barge: H2" in evening.do("where is everyone")
    evening.do("I go to the kitchen")
    evening.do("I go up to the lamp room")
    assert "finale" in evening.hero.query.question and episode.place == "kitchen"
    assert "H2 catches up" in evening.do("yes") and not episode.is_split and episode.place == "lamp_room"


def test_the_crew_can_be_called_together_and_a_roll_keeps_a_hero_back():
    evening = Evening(players=2)
    evening.do("I cut the door open")
    assert "H1 stays behind" in evening.do("let's go to the barge", player=2) and evening.hero.ruling
    evening.do("call the others")
    assert not evening.episode.is_split and evening.episode.place == "jetty"


@pytest.mark.parametrize("text", ["I refuse this job", "we wait a while"])
def test_what_cannot_be_taken_back_is_confirmed_first(text):
    evening = Evening()
    evening.do(text)
    assert (evening.episode.clock, evening.episode.ending) == (0, "")
    evening.do("yes")
    assert evening.episode.clock or evening.episode.ending


def test_nobody_walks_out_of_a_finale_but_they_may_bargain():
    evening = Evening().at("kitchen", "tried airlock", "lens_found")
    evening.do("climb the stairs to the lamp room")
    assert evening.episode.place == "kitchen"
    evening.do("yes")
    assert "one thing comes first" in evening.do("I wait")
    evening.do("offer Moll a deal and let her go")
    assert "keep the spoons" in evening.do("do it") and evening.episode.facing == "lamp"


def test_a_search_finds_things():
    assert "the liner's course" in Evening().at("barge").do("I search the place for clues")


def test_haggling_is_answered_once():
    pack = PACK_2.replace("start =", 'haggle = "She adds a jar of jam."\non_haggle = "edge"\nstart =', 1)
    evening = Evening(pack)
    evening.do("how much will you pay us?")
    assert evening.episode.edges == 0 and "jar of jam" in evening.do("yes")
    assert "terms are what they are" in evening.do('"We want more money."') and evening.episode.edges == 1


def test_the_crew_can_go_to_see_someone():
    assert "guarding the stove" in Evening().at("jetty", "tried airlock").do("let's go to Tib")


def test_people_remember_a_blow_and_never_repeat_a_speech():
    evening = Evening().at("jetty", "tried airlock")
    assert "He looks underpaid" in evening.do("Abney, what happened?")
    again = evening.do("Abney, what happened?")
    assert "reminds you" in again and "means to loot" not in again
    evening.do("can I punch Abney?")
    assert "friendly abney" in evening.episode.facts
    assert "Keeper Abney is now hostile" in evening.do("yes") and evening.episode.clock == 0
    assert "H1 struck first" in evening.do("look at abney")


def test_kindness_makes_someone_easier_to_win_over():
    odds = []
    for lines in ([], ["I thank Tib", "I comfort Tib"]):
        evening = Evening().at("kitchen")
        for line in (*lines, "I try to win Tib over"):
            evening.do(line)
        assert evening.hero.ruling.idea.obstacle == "_sway_tib"
        odds.append(evening.odds)
    assert odds[1] > odds[0]


def test_to_keep_on_at_someone_who_has_refused_is_to_try_to_win_them_over():
    evening = Evening().at("kitchen")
    assert "only tell friends" in evening.do("Tib, where is the lens?")
    evening.do('"You deserve better than Moll, and we will see that you get it."')
    assert "Tib is now friendly" in evening.do("roll", 5)


def test_a_walk_to_a_place_out_of_reach_leads_nowhere_else():
    scenes = json.loads((LINES / "scenes.json").read_text(encoding="utf-8")).values()
    for scene in [scene for scene in scenes if "Leviathan" in scene["story"]]:
        there = episode_at(scene)
        for id in there.story.places.keys() - surroundings.routes(there).keys():
            episode, text = episode_at(scene), f"go to {there.story.places[id].name}"
            with suppress(Refusal):
                ADVENTURE.hear(episode, 1, text, Dice(seed=1), load_listening().ear())
            assert episode.place == there.place, id


def test_questions_are_answered_while_paused_and_deeds_are_not():
    evening = Evening()
    evening("pause")
    assert "3 Hero Points" in evening.do("how many points do I have?")
    with pytest.raises(Refusal, match="is paused"):
        evening.do("I cut the door open")


WORDS = """I we you it her the a my and then so to with on in over can not don't yes no roll use go back take
    give burn ask tell say look help edge Abney Tib H2 chalk chart airlock barge kitchen lens
    what is there where , . ? ! " * … {hero} _ship <@1> é 🙂"""


@given(
    st.lists(st.tuples(st.integers(1, 2), st.lists(st.sampled_from(WORDS.split()), min_size=1)), max_size=6)
)
def test_no_jumble_of_words_breaks_an_episode(lines):
    evening = Evening(players=2)
    for player, words in lines:
        with suppress(Refusal):
            ADVENTURE.hear(evening.episode, player, " ".join(words), Dice(seed=1), load_listening().ear())
        ADVENTURE.check(evening.episode)
        ADVENTURE.check_saved(evening.episode)


@pytest.mark.parametrize(
    "text",
    [
        '"Stand back, Abney." I cut the weld.',
        "*cuts the door open* Mind your eyes.",
        "no, I meant cut the weld",
        "I'm not waiting, I'm burning through the weld",
    ],
)
def test_a_deed_is_heard_through_the_words_around_it(text):
    evening = Evening()
    evening.do(text)
    assert (evening.hero.ruling.idea.obstacle, evening.hero.ruling.idea.way) == ("airlock", 0)


@pytest.mark.parametrize(
    "text",
    [
        "I read the chalk so I know what we face, and then we go to the barge",
        '"Thank you, Keeper." Off to the barge!',
        "go barge. i wanna smash crates",
    ],
)
def test_a_walk_is_heard_among_other_things(text):
    evening = Evening(players=2)
    evening.do(text)
    assert evening.episode.place == "barge" and not evening.episode.is_split


@pytest.mark.parametrize(
    "text", ["I grab Moll's chalk", "I wander over to Abney", "I go back and read the chalk"]
)
def test_a_name_alone_takes_nobody_anywhere(text):
    evening = Evening()
    evening.do(text)
    assert evening.episode.place == "jetty"


def test_to_forbid_a_choice_is_not_to_make_it():
    evening = Evening().at("kitchen", "tried airlock", "lens_found")
    evening("go.lamp_room")
    assert "Understood" in evening.do("don't make a deal with moll") and not evening.hero.query
