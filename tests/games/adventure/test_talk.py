"""Asking people for things, and putting the GM right."""

from tests.support.evenings import Evening


def test_a_commonplace_thing_is_lent_and_then_carried():
    evening = Evening()
    assert "Keeper Abney lets you have" in evening.do('"Abney, could I borrow a duster?"')
    assert "duster" in evening.do("what am I carrying?").partition("” ")[2]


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
