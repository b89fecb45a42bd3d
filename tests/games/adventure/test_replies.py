"""Typed answers to a ruling, a question or dice that are waiting."""

from contextlib import suppress

import pytest

from games.adventure.game import ADVENTURE
from games.adventure.play import endings
from games.adventure.world.turns import Idea
from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future.sheets import damage
from games.operation_future.sheets.sheet import Item
from tests.support.evenings import Evening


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
        ("that's Demolitions, with the robot assisting, and roll", "Demolitions", ["the ship's robot"]),
        ("keep the edge, we don't need it", "Engineering", []),
    ],
)
def test_a_waiting_roll_is_adjusted_and_not_thrown_away(text, skill, helpers):
    evening = with_a_ruling()
    with suppress(Refusal):
        evening.do(text)
    ruling = evening.hero.ruling
    assert (ruling.idea.label, ruling.idea.skill, ruling.helpers) == ("I cut the door open", skill, helpers)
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
    assert evening.hero.ruling.helpers == ["H2"]
    assert "lent a hand once" in evening.do(text, player=2) and evening.hero.ruling.helpers == ["H2"]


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


@pytest.mark.parametrize("text", ["the second one", "the last one", "kitchen"])
def test_a_question_is_answered_by_number_or_by_name(text):
    evening = Evening()
    evening.episode.facts |= {"tried airlock", "kitchen", "barge"}
    evening.do("leave")
    assert evening.hero.query.labels == ["Go to Moll's Barge", "Go to the Keeper's Kitchen"]
    evening.do(text)
    assert evening.episode.place == "kitchen"


def test_help_is_given_back_if_the_roll_is_never_made():
    evening = with_a_ruling()
    evening.do("use my edge and my spanner")
    assert len(evening.hero.ruling.helpers) == 2
    assert "has passed" in evening.do("go to the barge")
    evening("face.crates")
    assert {"edge", "gear"} <= set(evening.moves())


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
    assert (evening.hero.ruling, evening.hero.query, evening.episode.clock) == (None, None, 0)


@pytest.mark.parametrize(
    ("text", "player"), [("you take this one, H2", 1), ("let me burn through the weld", 2)]
)
def test_a_waiting_roll_can_change_hands(text, player):
    evening = Evening(players=2)
    evening("face.airlock")
    assert evening.episode.turn.player == 1
    evening.do(text, player=player)
    assert (evening.episode.heroes[2].ruling or evening.episode.turn).player == 2


def test_a_question_typed_as_its_button_has_it_is_asked_even_before_a_greeting():
    evening = Evening()
    assert "ask.ask_theft" not in evening.moves()
    ADVENTURE.hear(evening.episode, 1, "Ask about Moll and the lens", Dice(seed=1), None)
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
    assert phase in (episode.phase, "a ruling", "a friend", "a query")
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
        ("a ruling", "what is an edge?"),
        ("a ruling", "I'm on the edge"),
        ("a ruling", "roll?"),
        ("a ruling", "don't have the robot help"),
        ("a ruling", "what does the spanner add"),
        ("a friend", "can I help?"),
        ("a friend", "I won't help"),
        ("a query", "sure?"),
    ],
)
def test_only_a_plain_answer_answers_what_is_waiting(phase, text):
    evening = waiting_for(phase)
    episode = evening.episode
    hero = {"sheet": True, "has_grown": True, "turns": True, "ruling": {"helpers"}}
    at_stake = {"heroes": {1: hero}} | dict.fromkeys(("turn", "edges", "clock", "phase", "ending"), True)
    before = episode.model_dump(include=at_stake)
    with suppress(Refusal):
        evening.do(text, player=len(episode.heroes))
    assert episode.model_dump(include=at_stake) == before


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


def test_a_ruling_that_was_saved_on_the_board_can_still_be_changed_and_rolled():
    evening = Evening()
    evening("face.airlock")
    evening.episode.turn.idea = Idea(label="I kick it", stat="Strength", skill="Brawling", tn=8, why="")
    assert evening.moves()["try2"].startswith("I kick it")
    evening("skill0")
    assert "Sensors 3" in evening("try2", 5) and "airlock" in evening.episode.facts


def test_an_edge_that_cannot_be_added_stops_the_roll():
    evening = with_a_ruling()
    evening.episode.edges = 0
    assert "no edge" in evening.do("use the edge and roll") and evening.hero.ruling


def test_a_deed_and_its_edge_can_come_in_one_line():
    evening = Evening()
    evening.episode.edges = 1
    evening.do("I cut the door open, and use our edge")
    assert evening.hero.ruling.helpers == ["an edge"]


@pytest.mark.parametrize(
    "text", ["roll, and I hum as I work", "roll, with the spanner", "what weld? ok roll"]
)
def test_a_roll_is_made_whatever_goes_with_it(text):
    assert "against TN" in with_a_ruling().do(text, *[5] * (1 + ("spanner" in text)))


def test_a_friend_can_take_over_a_plan():
    evening = with_a_ruling(players=2)
    evening.do("I'll take that roll", player=2)
    assert [hero.ruling.idea.way for hero in evening.episode.crew] == [0, 0]


def test_two_benefits_can_be_taken_in_a_line():
    evening = waiting_for("benefit")
    evening.episode.turn.benefits = 2
    evening.do("an edge and a weakness please")
    assert (evening.episode.edges, evening.episode.weaknesses) == (2, 1)


def test_a_ruling_offers_the_written_way_that_may_have_been_meant():
    evening = Evening()
    evening.do("I lever at the airlock door until it opens")
    assert evening.hero.ruling.idea.way is None
    evening.sheet.skills["Demolitions"] = 3
    evening("own.way0")
    assert "like a hem" in evening.do("roll", 5)


@pytest.mark.parametrize(
    "text", ["nah, not with those odds", "too risky for me", "I was only thinking aloud"]
)
def test_a_ruling_is_withdrawn_in_words_that_have_no_set_form(text):
    evening = with_a_ruling()
    assert "Taken back" in evening.do(text) and evening.hero.ruling is None


def test_help_goes_to_the_newest_ruling_and_is_not_lost_on_the_board():
    evening = Evening(players=3)
    evening("face.airlock")
    evening.do("I cut the door open")
    evening.do("I climb in through the flue", player=2)
    evening.episode.heroes[2].ruling.idea.tn -= 2
    evening.do("I hang on to H2's belt", player=3)
    assert [hero.ruling.helpers for hero in evening.episode.crew[:2]] == [[], ["H3"]]
    evening("assist", player=2)
    assert "extra 4" in evening.do("roll", 5, 4)


@pytest.mark.parametrize("text", ["cut the weld, use edge", "I cut the weld and use the edge"])
def test_a_way_that_is_named_beside_an_edge_is_not_lost(text):
    evening = Evening()
    evening.episode.edges = 1
    evening("face.airlock")
    evening.do(text)
    assert (evening.hero.ruling.idea.way, evening.hero.ruling.helpers) == (0, ["an edge"])


@pytest.mark.parametrize("text", ["can I spend a point on this?", "spend a point", "what do stars do"])
def test_a_point_that_is_offered_too_soon_is_explained_and_kept(text):
    evening = with_a_ruling()
    assert "after the dice fall" in evening.do(text)
    assert evening.hero.ruling and evening.sheet.hero_points == 3


def test_a_skill_can_be_asked_for_among_other_words():
    evening = with_a_ruling()
    evening.do("Engineering? It's a blast, can I use demolitions?")
    assert evening.hero.ruling.idea.skill == "Demolitions"
