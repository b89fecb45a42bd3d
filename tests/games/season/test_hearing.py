"""Lines that are typed between jobs."""

import pytest

from bot.listener.ear import load_listening
from games.adventure.intents import Answer, Plan
from games.season import answers, casting, hearing, journey
from games.season.hearing import Suggest
from tests.support.seasons import Voyage


def read(voyage, text):
    return hearing.read(voyage.season, 1, text, load_listening().ear())


def answer_to(voyage, text):
    return answers.answer(voyage.season, 1, read(voyage, text))


def test_questions_in_port_are_answered_from_the_season():
    voyage = Voyage()
    season = voyage.season
    job, faction = season.jobs[0], season.factions[0]
    expected = {
        "what jobs are there?": season.jobs[1].title,
        "how much money do we have?": "3 credits",
        "where are we": season.stars[season.at].name,
        "who is here": season.ship.name,
        "how much time do we have": faction.name[4:],
        "how many points do i have": "Hero Points",
        f"what does {job.title} pay?": f"{job.price} credit",
        f"who are {faction.name}?": "Standing",
        "why is the zebra purple?": "can't tell",
    }
    for question, part in expected.items():
        assert part in answer_to(voyage, question), question


@pytest.mark.parametrize(("text", "keys"), [("the second one", ["job.1"]), ("yes", []), ("no", [])])
def test_a_plain_answer_in_port(text, keys):
    assert read(Voyage(), text) == Answer(keys=keys)


def test_a_job_that_is_only_described_is_offered_and_any_other_deed_is_left():
    voyage = Voyage()
    assert read(voyage, f"I think we should work for {voyage.season.jobs[1].patron}") == Suggest(
        keys=["job.1"]
    )
    assert read(voyage, "I juggle three spanners") is None


def test_on_the_way_words_are_a_choice_or_a_plan_of_ones_own():
    voyage = Voyage()
    voyage("job.0")
    at, choice = next(iter(journey.choices_of(voyage.season).items()))
    label = casting.filled(voyage.season, choice.label)
    assert read(voyage, f"I think I will {label.lower()} now").keys == [f"pick.{at}"]
    assert label in answer_to(voyage, "what are my options?")
    assert "on the way" in answer_to(voyage, "where are we?")
    assert voyage.season.journey.job.title in answer_to(voyage, "what is the mission?")
    plan = read(voyage, "I reprogram the coffee machine to broadcast a virus")
    assert isinstance(plan, Plan) and plan.skills == ["Computers"]
