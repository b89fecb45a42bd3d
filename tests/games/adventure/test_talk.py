"""Talk at the table: borrowing, sharing out a roll, and putting the GM right."""

import pytest

from games.adventure.play import difficulty
from games.operation_future.rules.skills import STARTER_SKILLS
from games.operation_future.sheets.sheet import Item
from tests.support.evenings import PACK_2, Evening


def test_a_commonplace_thing_is_lent_and_then_carried():
    evening = Evening()
    assert "Keeper Abney lets you have" in evening.do('"Abney, could I borrow a duster?"')
    assert "duster" in evening.do("what am I carrying?").partition("” ")[2]


def test_a_question_about_a_loan_moves_nothing_until_it_is_confirmed():
    evening = Evening()
    evening.do("Abney, could you lend me a duster?")
    assert not evening.episode.world.things and "lets you have" in evening.do("yes")


def test_nobody_lends_what_they_would_not_have():
    evening = Evening()
    assert "has no" in evening.do('"Abney, could I borrow a tiger?"')
    assert "tiger" not in evening.do("what am I carrying?")


def test_a_protest_takes_back_the_ruling_at_no_cost():
    evening = Evening()
    evening.do("I cut the door open")
    assert evening.hero.ruling
    evening.do("that's not what I meant at all")
    assert not evening.hero.ruling and evening.episode.clock == 0


def test_a_reason_for_another_skill_is_no_new_plan():
    evening = Evening()
    evening.do("I cut the door open")
    evening.do("Can't I use Sensors? I'm scanning for the weak spot")
    idea = evening.hero.ruling.idea
    assert (idea.skill, idea.obstacle, idea.label) == ("Sensors", "airlock", "I cut the door open")


def test_a_roll_is_named_for_the_deed_and_not_for_the_musing_before_it():
    evening = Evening()
    evening.do("Ha, I knew she was up to something. I cut through the weld with a torch.")
    assert evening.hero.ruling.idea.label == "I cut through the weld with a torch"


@pytest.mark.parametrize("text", ["nah h2 u do it", "never mind, let H2 roll it", "pass to h2"])
def test_a_roll_can_be_left_to_a_friend(text):
    evening = Evening(players=2)
    evening.do("I cut the door open")
    evening.do(text)
    assert not evening.hero.ruling and evening.episode.heroes[2].ruling.idea.obstacle == "airlock"


@pytest.mark.parametrize("text", ["yeah i can do that", "let me take this one"])
def test_a_friend_can_offer_to_make_the_roll(text):
    evening = Evening(players=2)
    evening.do("I cut the door open")
    evening.do(text, player=2)
    assert evening.episode.heroes[2].ruling.idea.obstacle == "airlock"


def test_a_deed_that_is_for_a_friend_is_help_with_their_roll():
    evening = Evening(players=2)
    evening.do("I cut the door open")
    evening.do("I find the thinnest part of the weld and mark it for H1", player=2)
    assert evening.hero.ruling.helpers == ["H2"] and not evening.episode.heroes[2].ruling


def test_a_skill_that_is_named_with_the_deed_is_the_one_rolled():
    evening = Evening()
    evening.do("i burn through the weld, physics")
    assert evening.hero.ruling.idea.skill == "Physics"


def test_a_closer_look_that_was_offered_can_be_taken_up_in_other_words():
    evening = Evening().at("barge")
    evening.do("look at the chart")
    evening.do("let me squint at that margin")
    assert evening.hero.ruling.idea.obstacle == "_closer_chart"


def test_a_scan_is_not_rolled_for_when_the_story_has_no_result_to_give():
    evening = Evening().at("kitchen", "tried airlock")
    told = evening.do("I scan the air for any trace of fever")
    assert not evening.hero.ruling and "nothing that you could swear to" in told


def test_a_preparation_keeps_its_die_in_another_place():
    evening = Evening().at("barge")
    evening.do("I rig a smoke bomb out of engine grease, ready for later")
    evening.do("roll", 5)
    evening.at("jetty").do("I cut the door open under cover of the smoke bomb")
    assert evening.hero.ruling.helpers == ["the situation"]


def test_a_lead_in_gets_no_answer_of_its_own():
    told = Evening().do('"Keeper Abney, is it? One more thing. What happened here?"')
    assert "Moll has hidden my lens" in told and "I only do the light" not in told


def test_a_finale_is_never_a_sure_thing():
    evening = Evening().at("kitchen", "tried airlock", "lens_found")
    evening.sheet.stats, evening.episode.weaknesses = dict.fromkeys(evening.sheet.stats, 6), 2
    evening.sheet.skills = dict.fromkeys(STARTER_SKILLS[:10], 3)
    evening("go.lamp_room")
    offers = difficulty.offers_to(evening.episode, evening.hero).values()
    assert evening.episode.in_climax and max(offer.odds for offer in offers) == pytest.approx(5 / 6)


def test_a_choice_never_fills_the_clock():
    choice = (
        '[choices.tea]\nlabel = "Stop for tea"\nat = "jetty"\nmeans = "It takes time."\ntext = "You do."\n'
    )
    evening = Evening(f'{PACK_2}\n{choice}then = ["delay", "delay"]\n')
    evening.episode.clock, evening.episode.omens_told = 6, 2
    evening("choose.tea")
    assert evening.episode.clock == 7 and not evening.episode.is_late


def test_the_dice_wait_if_a_die_that_was_asked_for_cannot_be_had():
    evening = Evening()
    evening.do("I cut the door open")
    assert "nothing is spent" in evening.do("use the gauntlets, and roll") and evening.hero.ruling


def test_gear_and_a_roll_can_be_asked_for_in_a_breath():
    evening = Evening()
    evening.sheet.gear = [Item(name="Powered Gauntlets")]
    evening.do("I cut the door open")
    assert "extra 5" in evening.do("I'll use the gauntlets to steady my hand, and roll", 1, 5)


def test_what_follows_a_benefit_is_not_dropped_in_silence():
    evening = Evening()
    evening.do("I cut the door open")
    evening.do("roll", 6, 5)
    told = evening.do("I'll take a weakness. Then we go to the kitchen")
    assert evening.episode.weaknesses == 1 and "say the rest again" in told
