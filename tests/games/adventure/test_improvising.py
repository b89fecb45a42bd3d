"""Whatever steps a model sends, in any story, the rules keep the game sound."""

import json
import random
import re
from contextlib import suppress
from pathlib import Path
from typing import get_args

import pytest

from games.adventure.answering import improvised
from games.adventure.game import ADVENTURE
from games.adventure.improvising import audition, reading
from games.adventure.improvising.cast import Cast
from games.adventure.intents import Choose, GameMatter
from games.adventure.pack.entities import Act, VerbName
from games.adventure.pack.packs import bundled_plot
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import Episode
from games.dice.source import Dice
from games.errors import Refusal
from games.narration.consulting import Recollection, Unfit
from tests.support.evenings import EVERY_TITLE, PACK_2, Evening, story_called

MOST_TOKENS = 14_000
WITH_TEA = (
    PACK_2 + '[choices.tea]\nlabel = "Stop for tea"\nat = "jetty"\nmeans = "It is hot."\ntext = "You do."'
)
# Model-written: exchanges from a blind playtest, each with how its episode stood.
EXCHANGES = Path(__file__).parents[2] / "fixtures/improvised.jsonl"


def any_step(cast, chance):
    def tag(*sorts):
        return chance.choice([each for sort in sorts for each in cast.tagged(sort)] or ["nothing"])

    plan = {"deed": "try it", "skills": ["Stealth"], "works": "It does.", "fails": "It doesn't."}
    table = chance.choice(["help", "take over", "hand over", "gather", "wait", "haggle", "leaving"])
    new = {
        "name": f"the oddment {chance.randrange(9)}",
        "sort": chance.choice(["carried", "loose", "person"]),
    }
    handling = {"verb": chance.choice(get_args(VerbName)), "deed": "do it", "words": "It is done."}
    return chance.choice([
        {"do": "tell", "words": "So it is.", "settles": "It is so.", "adds": [new]},
        {"do": "speak", "person": tag("person"), "act": chance.choice(get_args(Act)), "words": "“Well.”"},
        {"do": "topic", "id": tag("topic")},
        {"do": "look", "id": tag("thing", "person")},
        {"do": "handle", "thing": tag("thing"), "other": tag("thing", "person", "hero"), **handling},
        {"do": "borrow", "person": tag("person"), "thing": tag("thing")},
        {"do": "go", "place": tag("exit"), "alone": chance.random() < 0.5},
        {"do": "choose", "ids": [tag("choice"), tag("choice")]},
        {"do": "face", "id": tag("obstacle")},
        {"do": "plan", "aim": tag("obstacle"), "way": chance.choice([None, 0, 3]), "by": tag("hero"), **plan},
        {"do": "plan", "uses": [tag("thing", "clue", "fact")], "leaves": "It is ready.", **plan},
        {"do": "game", "about": chance.choice(get_args(GameMatter)), "subject": tag("hero")},
        {"do": "press", "ids": [tag("button")]},
        {"do": "table", "what": table, "hero": tag("hero")},
    ])  # fmt: skip


def play_with_a_wild_model(title, seed):
    """It gives the number of readings that were carried out."""
    chance, dice, carried_out = random.Random(seed), Dice(seed=seed), 0
    episode = ADVENTURE.sample(3, dice, plot=story_called(title))
    for _ in range(120):
        if episode.outcome:
            break
        player = ADVENTURE.waiting_for(episode)[0]
        ADVENTURE.apply(episode, player, ADVENTURE.sensible_move(episode, player), dice, {})
        hero = chance.choice(episode.crew)
        if episode.outcome or not episode.place:
            continue
        asked = reading.consultation(episode, hero, "what now?", Recollection(), None)
        assert asked.most_tokens < MOST_TOKENS
        secrets = [text for id, text in episode.story.clues.items() if id not in episode.facts]
        assert not any(text[:60] in asked.material for text in secrets)
        points = [each.sheet.hero_points for each in episode.crew]
        reply = json.dumps({"steps": [any_step(Cast(episode, hero), chance) for _ in range(2)]})
        with suppress(Unfit, Refusal):
            events = ADVENTURE.answer(episode, hero.player, "what now?", dice, asked.read(reply)).events
            carried_out += 1
            assert not any(event.kind in ("roll", "great") for event in events)
        assert not episode.outcome and points == [each.sheet.hero_points for each in episode.crew]
        ADVENTURE.check(episode)
    ADVENTURE.check_saved(episode)
    return carried_out


def test_no_model_rolls_spends_or_ends_a_story():
    assert play_with_a_wild_model("The Green Choir", 1) > 10


@pytest.mark.slow
@pytest.mark.parametrize("title", EVERY_TITLE)
def test_nor_in_any_other(title):
    assert play_with_a_wild_model(title, 2) > 2


@pytest.mark.parametrize(
    "exchange",
    map(json.loads, EXCHANGES.read_text(encoding="utf-8").splitlines()),
    ids=lambda each: each["typed"][:30],
)
def test_a_large_models_answers_are_still_taken_and_told(exchange):
    episode = Episode.model_validate(exchange["episode"] | {"plot": bundled_plot(exchange["story"])})
    hero, typed, steps = episode.heroes[exchange["player"]], exchange["typed"], exchange["reply"]["steps"]
    read = reading.consultation(episode, hero, typed, Recollection(), None).read(
        json.dumps(exchange["reply"])
    )
    prompts, events = hero.prompts, ADVENTURE.answer(episode, hero.player, typed, Dice(seed=1), read).events
    told = " ".join(event.text for event in events)
    assert all(step["words"][:30] in told for step in steps if step["do"] in ("tell", "speak"))
    if steps[-1]["do"] == "plan":
        assert any(each.ruling and each.ruling.idea.plan.framing for each in episode.crew)
    assert len(events) > 1 or hero.prompts > prompts
    ADVENTURE.check_saved(episode)


def told_by_a_model(evening, *steps, player=1):
    hero = evening.episode.heroes[player]
    read = reading.consultation(evening.episode, hero, "so", Recollection(), None).read(
        json.dumps({"steps": steps})
    )
    return " ".join(
        each.text for each in ADVENTURE.answer(evening.episode, player, "so", Dice(seed=1), read).events
    )


def take_back(evening):
    improvised.take_back(EpisodeReferee(evening.episode, Dice(seed=1), actor=evening.hero))


def test_an_insult_that_is_taken_back_is_forgotten_with_the_grudge_that_it_made():
    evening, insult = Evening(), {"do": "speak", "person": "person1", "act": "insult", "words": "“Well!”"}
    told_by_a_model(evening, insult)
    told_by_a_model(evening, insult)
    assert "wary abney" in evening.episode.facts
    take_back(evening)
    assert "friendly abney" in evening.episode.facts and len(evening.episode.world.memories["abney"]) == 1


def test_a_thing_goes_back_to_where_it_was_unless_a_friend_has_it_by_now():
    evening, chart = Evening(players=2).at("barge"), {"do": "handle", "thing": "thing1", "deed": "move it"}
    told_by_a_model(evening, chart | {"verb": "take"})
    told_by_a_model(evening, chart | {"verb": "drop"})
    take_back(evening)
    assert evening.episode.world.things["chart"].holder == 1
    told_by_a_model(evening, chart | {"verb": "drop"})
    evening.do("take the chart", player=2)
    take_back(evening)
    assert evening.episode.world.things["chart"].holder == 2


def test_to_name_a_walk_again_is_a_yes_but_to_name_a_choice_again_is_not():
    evening = Evening(WITH_TEA)
    for _ in range(2):
        told_by_a_model(evening, {"do": "choose", "ids": ["choice1"]})
    assert evening.hero.query and "tea" not in evening.episode.facts
    told_by_a_model(evening, {"do": "go", "place": "exit1", "is_only_asked": True})
    assert evening.episode.place == "jetty"
    told_by_a_model(evening, {"do": "go", "place": "exit1"})
    assert evening.episode.place == "barge"


@pytest.mark.parametrize(
    ("typed", "heard", "is_made"),
    [("Tea it is.", ["tea"], True), ("Tea it is.", [], False), ("Tea, then?", ["tea"], False)],
)
def test_a_choice_needs_no_question_if_the_listener_agrees(typed, heard, is_made):
    evening, heard = Evening(WITH_TEA), [Choose(choice=each) for each in heard]
    asked = reading.consultation(evening.episode, evening.hero, typed, Recollection(), None, heard)
    read = asked.read(json.dumps({"steps": [{"do": "choose", "ids": ["choice1"]}]}))
    ADVENTURE.answer(evening.episode, 1, typed, Dice(seed=1), read)
    assert ("tea" in evening.episode.facts) == is_made


@pytest.mark.parametrize(
    ("typed", "may_roll"),
    [
        ("ok now roll for the door", True),
        ("I roll the barrel", False),
        ("don't roll", False),
        ("roll?", False),
    ],
)
def test_it_has_a_roll_button_only_when_the_player_asks_for_the_dice(typed, may_roll):
    evening = Evening()
    evening.do("I cut the door open")
    brief = reading.consultation(evening.episode, evening.hero, typed, Recollection(), None).material
    assert bool(re.search(r'button\d "Roll"', brief)) == may_roll


def test_a_model_that_only_chats_fails_the_audition():
    chat = json.dumps({"steps": [{"do": "tell", "words": "How nice."}]})
    misses = [trial.line for trial in audition.trials() if not trial.is_right(trial.consultation.read(chat))]
    assert len(misses) == 4 > audition.MOST_MISSES
