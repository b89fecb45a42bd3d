"""What a model may answer between jobs, and in a story with no script."""

import json

import pytest

from games.adventure.intents import AskGame
from games.dice.source import Dice
from games.narration.consulting import Manners, Recollection, Unfit
from games.operation_future import improvising as solo
from games.operation_future.sheets.sheet import Sheet
from games.season import improvising
from games.season.game import SEASON
from games.season.hearing import Suggest

PLAN = {
    "do": "plan",
    "deed": "sing at it",
    "skills": ["Diplomacy"],
    "works": "It hums.",
    "fails": "It sulks.",
}


def reply(*steps):
    return json.dumps({"steps": steps})


def asked_in(phase_has_come):
    dice = Dice(seed=1)
    season = SEASON.sample(1, dice)
    while not phase_has_come(season):
        SEASON.apply(season, 1, SEASON.sensible_move(season, 1), dice, {})
    return improvising.consultation(season, 1, "well?", Recollection(manners=Manners(["rats"])))


def test_in_port_it_may_talk_or_offer_a_button():
    asked = asked_in(lambda season: season.phase == "port")
    assert asked.read(reply({"do": "tell", "words": "It rains."})) == solo.Told("It rains.")
    assert asked.read(reply({"do": "game", "about": "money"})) == AskGame(about="money")
    assert asked.read(reply({"do": "offer", "ids": ["button1"]})) == Suggest(keys=["job.0"])


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("Gladly!", "no JSON"),
        (reply(PLAN), "no scene"),
        (reply(PLAN, PLAN), "just one step"),
        (reply({"do": "offer", "ids": ["button99"]}), "tags of buttons"),
        (reply({"do": "tell", "words": "A rat waves."}), "keeps out"),
        (reply({"do": "tell", "words": " "}), "no words"),
        (reply({"do": "tell", "words": "Rich!", "credits": 99}), "credits: Extra inputs"),
    ],
)
def test_a_fault_is_named_to_it(answer, fault):
    asked = asked_in(lambda season: season.phase == "port")
    with pytest.raises(Unfit, match=fault) as raised:
        asked.read(answer)
    assert fault in asked.again(answer, raised.value).messages[-1]["content"]


def test_on_a_journey_it_may_frame_a_plan():
    plan = asked_in(lambda season: season.scene and season.scene.id).read(
        reply(PLAN | {"difficulty": "Tricky"})
    )
    assert (plan.skills, plan.framing.tn, plan.framing.fails) == (["Diplomacy"], 9, "It sulks.")


def test_with_no_script_it_frames_a_check_in_the_heros_own_skills():
    asked = solo.consultation(Sheet(name="Gidget", skills={"Cooking": 2}), "I make soup", Recollection())
    check = {"do": "check", "skills": ["cooking"], "stakes": "it curdles"}
    assert asked.read(reply(check)) == solo.Framed(["Cooking"], 8, "it curdles")
    assert asked.read(reply({"do": "tell", "words": "It steams."})) == solo.Told("It steams.")
    with pytest.raises(Unfit, match="from the list"):
        asked.read(reply(check | {"skills": ["Winning"]}))
