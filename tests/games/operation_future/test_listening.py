"""Typed text, heard by the real model."""

import json
from contextlib import suppress

import pytest

from benchmarks.listener import LINES, episode_at
from bot.listener.classifier import load_classifier
from games.adventure.game import ADVENTURE
from games.adventure.play import endings, exploring
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import surroundings
from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future.listening import propose, utterance_of
from games.operation_future.sheets import damage
from games.operation_future.sheets.sheet import Item, Sheet
from tests.support.evenings import PACK_2, Evening

COOK = Sheet(name="Gidget Vane", skills={"Cooking": 2, "Telepathy": 1, "sensors": 2})


@pytest.mark.parametrize(
    ("text", "skill"),
    [
        ("I hack the door panel's network", "Computers"),
        ("Gidget sweeps the wreck for life signs", "sensors"),
        ("sneek past the gaurds", "Stealth"),
        ("I cook the ambassador a feast", "Cooking"),
        ("I use telepathy on the guard", "Telepathy"),
        ("roll survival", "Survival"),
    ],
)
def test_the_likeliest_skill_comes_first_whether_or_not_the_hero_has_it(text, skill):
    proposal = propose(load_classifier().hear(*utterance_of(text, COOK)), COOK)
    assert proposal.needs_roll and proposal.skills[0] == skill and len({*proposal.skills}) == 3


@pytest.mark.parametrize("text", ["I sit down", "what time is it?", "asdf qwer", "🙂"])
def test_some_things_need_no_roll(text):
    assert not propose(load_classifier().hear(*utterance_of(text, COOK)), COOK).needs_roll


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("ask the keeper what happened here", "Moll has hidden my lens"),
        ("what does the chalk say?", "stickier hand"),
        ("H1 strolls over to the boat", "stacked with crates"),
        ("Abney, what do you want?", "My light lit"),
        ("ask her about the price of fish", "I only do the light"),
        ("ask Tib where the lens is", "Tib, who isn't here"),
        ("is it cold in here?", "Nothing in the story turns on that"),
        ("look around", "hangs black"),
        ("what are we supposed to be doing?", "Your aim"),
        ("go to the kitchen", "welded shut"),
    ],
)
def test_what_is_free_is_answered_at_once(text, answer):
    evening = Evening()
    assert answer in evening.do(text) and evening.episode.clock == 0


@pytest.mark.parametrize("text", ["I eat a sandwich", "I hum a little tune", "I polish my boots"])
def test_colour_changes_nothing(text):
    evening = Evening()
    evening("face.airlock")
    before = evening.episode.model_dump()
    assert text in evening.do(text) and evening.episode.model_dump() == before


def test_nonsense_is_owned_up_to():
    with pytest.raises(Refusal, match="didn't follow"):
        Evening().do("lol brb")


def test_a_risky_deed_gets_its_ruling_before_any_die():
    evening = Evening()
    evening.do("I burn through the weld with my torch")
    assert evening.episode.turn.idea.skill == "Engineering" and evening.episode.clock == 0
    assert [*evening.moves()][:3] == ["try2", "other0", "other1"]
    evening.do("never mind")
    assert evening.episode.turn.idea is None
    evening.do("I burn through the weld with my torch")
    assert "like a hem" in evening.do("yes", 5) and "airlock" in evening.episode.facts


def test_another_skill_can_be_named_for_the_same_words():
    evening = Evening()
    evening.do("I burn through the weld with my torch")
    evening("skill0")
    assert evening.episode.turn.idea.skill == "Sensors"
    told = evening("try2", 3)
    assert "The way to the kitchen is open" in told and "like a hem" not in told


def test_whoever_speaks_up_takes_the_spotlight_but_not_a_friends_decision():
    evening = Evening(players=2)
    evening("face.airlock")
    evening("assist", player=2)
    evening.do("I cut the door open", player=2)
    assert (evening.episode.turn.player, evening.episode.turn.helpers) == (2, [])
    evening.do("roll", 1, player=2)
    with pytest.raises(Refusal, match="Someone else has a decision"):
        evening.do("I go to the barge")
    with pytest.raises(Refusal, match="Spend a Hero Point"):
        evening.do("I go to the barge", player=2)
    assert "air gauge" in evening.do("I spend a point", player=2)


@pytest.mark.parametrize(("text", "key"), [("I refuse this job", "quit"), ("we wait a while", "wait")])
def test_what_cannot_be_taken_back_is_confirmed_first(text, key):
    evening = Evening()
    evening.do(text)
    assert evening.episode.query.keys == [key] and (evening.episode.clock, evening.episode.ending) == (0, "")
    evening.do("yes")
    assert evening.episode.clock or evening.episode.ending


def test_nobody_walks_out_of_a_finale_but_they_may_bargain():
    evening = Evening()
    evening.episode.facts |= {"tried airlock", "lens_found"}
    evening("go.kitchen")
    evening.do("climb the stairs to the lamp room")
    assert evening.episode.query.keys == ["go.lamp_room"]
    evening.do("yes")
    evening.do("offer Moll a deal and let her go")
    assert "keep the spoons" in evening.do("do it") and evening.episode.facing == "lamp"


def test_a_deed_with_nothing_in_its_way_prepares_once_and_a_search_finds_things():
    evening = Evening()
    evening.episode.facts |= {"tried airlock", "lens_found"}
    evening("go.barge")
    assert "the liner's course" in evening.do("I search the place for clues")
    evening.do("I plot a course through the nebula for later")
    evening.do("roll", 5)
    assert (evening.episode.edges, evening.episode.clock) == (1, 0)
    assert "all that can be done" in evening.do("I plot a course through the nebula for later")


def test_haggling_is_answered_once():
    evening = Evening(
        PACK_2.replace("start =", 'haggle = "She adds a jar of jam."\non_haggle = "edge"\nstart =', 1)
    )
    assert "jar of jam" in evening.do("how much will you pay us?")
    assert "terms are what they are" in evening.do("we want more money") and evening.episode.edges == 1


def with_a_ruling(players=1):
    evening = Evening(players=players)
    evening.sheet.gear = [Item(name="Plasma Spanner")]
    evening.episode.edges = 1
    evening.do("I cut the door open")
    return evening


@pytest.mark.parametrize(
    ("text", "skill", "helpers"),
    [
        ("that isn't engineering, it's demolitions surely", "Demolitions", []),
        ("can I use Sensors for that instead?", "Sensors", []),
        ("have the robot help me", "Engineering", ["the ship's robot"]),
        ("I get out my spanner for this", "Engineering", ["Plasma Spanner"]),
        ("use my edge", "Engineering", ["an edge"]),
        ("that's Command, with the robot assisting, and roll", "Command", ["the ship's robot"]),
        ("keep the edge, we don't need it", "Engineering", []),
    ],
)
def test_a_waiting_roll_is_adjusted_and_not_thrown_away(text, skill, helpers):
    evening = with_a_ruling()
    with suppress(Refusal):
        evening.do(text)
    idea = evening.episode.turn.idea
    assert (idea.label, idea.skill, evening.episode.turn.helpers) == ("I cut the door open", skill, helpers)
    assert "quit" not in evening.moves()


def test_one_line_can_add_a_die_and_roll():
    assert "extra 5" in with_a_ruling().do("use my edge and roll", 1, 5)


@pytest.mark.parametrize(
    "text",
    [
        "I help H1 by holding the lamp",
        "I give H1 a hand",
        "I'll back her up",
        "I grab a crowbar and heave too",
    ],
)
def test_a_friend_who_helps_assists(text):
    evening = with_a_ruling(players=2)
    assert text in evening.do(text, player=2)
    assert (evening.episode.turn.player, evening.episode.turn.helpers) == (1, ["H2"])
    with pytest.raises(Refusal, match="can't add a die"):
        evening.do(text, player=2)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        *(("no way am I failing this, burn a hero point", 2), ("yes", 2), ("don't spend the point", 3)),
        *(
            ("I'll save my points", 3),
            ("ugh, no", 3),
            ("let it fail", 3),
            ("there's no point, let it fail", 3),
            ("I don't want to waste a hero point on this", 3),
            ("Not tonight, Admiral. I spend a point.", 2),
        ),
    ],
)
def test_a_failure_is_answered_as_it_was_meant(text, points):
    evening = with_a_ruling()
    evening.do("let's roll", 1)
    evening.do(text)
    assert (evening.episode.phase, evening.sheet.hero_points) == ("explore", points)


def test_roll_is_no_yes_to_walking_away_and_it_takes_two():
    evening = with_a_ruling(players=2)
    evening("leaving")
    assert "against TN" in evening.do("roll", 5) and not evening.episode.ending
    evening("leaving")
    for _ in range(2):
        evening.do("yes")
    assert not evening.episode.ending
    assert "You Walk Away" in evening.do("yes exactly", player=2)


@pytest.mark.parametrize("text", ["the second one", "the last one", "barge"])
def test_a_question_is_answered_by_number_or_by_name(text):
    evening = Evening()
    exploring.put_query(EpisodeReferee(evening.episode, None), "Where to?", "go.kitchen", "go.barge")
    assert "stacked with crates" in evening.do(text)


def test_the_crew_can_go_to_see_someone():
    evening = Evening()
    evening.episode.facts.add("tried airlock")
    assert "guarding the stove" in evening.do("let's go to Tib")


def test_help_is_given_back_if_the_roll_is_never_made():
    evening = with_a_ruling()
    evening.do("use my edge and my spanner")
    assert len(evening.episode.turn.helpers) == 2
    evening.do("go to the barge")
    evening("face.crates")
    assert {"edge", "gear"} <= set(evening.moves())


def test_to_strike_a_bystander_only_makes_an_enemy():
    evening = Evening()
    evening.episode.facts.add("tried airlock")
    evening.do("I punch Abney in the face")
    assert "Keeper Abney is now hostile" in evening.do("yes") and evening.episode.clock == 0


@pytest.mark.parametrize(
    "text", ["go for it", "ok fine, let's do it", "don't use the edge, just roll", "I'm sure"]
)
def test_there_are_many_ways_to_say_roll(text):
    evening = with_a_ruling()
    assert "against TN" in evening.do(text, 5) and evening.episode.edges == 1


@pytest.mark.parametrize(
    "text", ["hang on, not yet", "I'm no doctor. Cancel that", "on second thoughts I won't risk it"]
)
def test_there_are_many_ways_to_take_it_back(text):
    evening = with_a_ruling()
    evening.do(text)
    assert (evening.episode.turn.idea, evening.episode.query, evening.episode.phase) == (None, None, "choose")


@pytest.mark.parametrize(
    ("text", "player"), [("you take this one, H2", 1), ("let me burn through the weld", 2)]
)
def test_a_waiting_roll_can_change_hands(text, player):
    evening = with_a_ruling(players=2)
    evening.do(text, player=player)
    assert evening.episode.turn.player == 2


def test_a_walk_to_a_place_out_of_reach_leads_nowhere_else():
    scenes = json.loads((LINES / "scenes.json").read_text(encoding="utf-8")).values()
    for scene in [scene for scene in scenes if "Leviathan" in scene["story"]]:
        there = episode_at(scene)
        for id in there.story.places.keys() - surroundings.routes(there).keys():
            episode = episode_at(scene)
            with suppress(Refusal):
                ADVENTURE.hear(
                    episode, 1, f"go to {there.story.places[id].name}", Dice(seed=1), load_classifier().hear
                )
            assert episode.place == there.place, id


def test_a_question_typed_as_its_button_has_it_is_asked_even_before_a_greeting():
    evening = Evening()
    assert "ask.ask_theft" not in evening.moves()
    ADVENTURE.hear(evening.episode, 1, "Ask about Moll and the lens", Dice(seed=1), lambda *_: None)
    assert "ask_theft" in evening.episode.facts


def waiting_for(phase):
    evening = with_a_ruling(players=2 if phase == "a friend" else 1)
    episode = evening.episode
    if phase == "failed":
        evening.do("roll", 1)
    elif phase == "hit":
        damage.deal(evening.sheet, 1, episode.rules)
        episode.struck = 1
        episode.ask("hit")
    elif phase == "benefit":
        evening.do("roll", 6, 6, 1)
    elif phase == "grow":
        episode.ending, episode.heroes[1].turns, episode.heroes[1].scar = (
            next(iter(episode.story.endings)),
            1,
            "Limp",
        )
        endings.close(episode)
    elif phase == "a query":
        evening("leaving")
    assert phase in (episode.phase, "a friend", "a query")
    return evening


@pytest.mark.parametrize(
    ("phase", "text"),
    [
        ("failed", "what happens if I spend a point?"),
        ("failed", "spend a point?"),
        ("failed", "should I spend a hero point"),
        ("failed", "how many points do I have"),
        ("failed", "that's not the point"),
        ("failed", "I'd hate to spend a point"),
        ("failed", "spend a point, just kidding"),
        ("failed", "if it matters, spend a point"),
        ("failed", "yes?"),
        ("hit", "can I dodge later instead?"),
        ("hit", "I can't dodge"),
        ("hit", "what does reduce do"),
        ("benefit", "what is an edge?"),
        ("benefit", "I have no time for this"),
        ("grow", "what does the scar do?"),
        ("grow", "not the limp"),
        ("choose", "what is an edge?"),
        ("choose", "I'm on the edge"),
        ("choose", "roll?"),
        ("choose", "don't have the robot help"),
        ("choose", "what does the spanner add"),
        ("a friend", "can I help?"),
        ("a friend", "I won't help"),
        ("a query", "sure?"),
    ],
)
def test_only_a_plain_answer_answers_what_is_waiting(phase, text):
    evening = waiting_for(phase)
    episode = evening.episode
    before = episode.model_dump(include={"heroes", "turn", "edges", "clock", "phase", "ending"})
    with suppress(Refusal):
        evening.do(text, player=len(episode.heroes))
    assert episode.model_dump(include=set(before)) == before


@pytest.mark.parametrize(
    ("phase", "text", "told"),
    [
        ("hit", "I dodge!", "to dodge"),
        ("hit", "ok, reduce the damage", "to reduce"),
        ("benefit", "I'll take an edge", "You gain an edge"),
        ("grow", "the scar please", "bears a scar"),
        ("grow", "limp", "bears a scar"),
    ],
)
def test_a_plain_answer_is_taken(phase, text, told):
    assert told in waiting_for(phase).do(text)
