"""The roll for a typed deed at a human GM's table, heard by the real model."""

import pytest

from bot.listener.ear import load_listening
from games.operation_future.listening import propose
from games.operation_future.sheets.sheet import Sheet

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
    proposal = propose(load_listening().ear(), text, COOK)
    assert proposal.needs_roll and proposal.skills[0] == skill and len({*proposal.skills}) == 3


@pytest.mark.parametrize("text", ["I sit down", "what time is it?", "asdf qwer", "🙂"])
def test_some_things_need_no_roll(text):
    assert not propose(load_listening().ear(), text, COOK).needs_roll


@pytest.mark.parametrize(
    ("text", "fair"),
    [
        ("I'm going to try and get the lid off", {"Athletics", "Engineering", "Brawling"}),
        ("Can I look around for any tracks?", {"Survival", "Investigation"}),
    ],
)
def test_a_deed_as_it_is_said_aloud_gets_a_fair_roll(text, fair):
    proposal = propose(load_listening().ear(), text, COOK)
    assert proposal.needs_roll and proposal.skills[0] in fair
