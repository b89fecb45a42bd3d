"""The solo oracle, and foes as people write them."""

import re
from typing import get_args

import pytest

from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future.combat.foes import Foe, read_foes
from games.oracle import answers
from games.oracle.answers import Known
from games.oracle.facts import SceneTested


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("Is the door locked?", "yes or no"),
        ("Does she know what I did?", "yes or no"),
        ("whoever it is, are they armed", "yes or no"),
        ("What's in the crate?", "what happens"),
        ("So why did he run", "what happens"),
        ("What do I find?", "what happens"),
        ("WHO sent it?", "who"),
        ("What does the captain do?", "what they do"),
        ("How does she react?", "what they do"),
        ("What does the station look like?", "description"),
        ("What's the dressing room like?", "description"),
        ("What do I see?", "description"),
        ("What is Kessamy doing?", "what they do"),
        ("The guard turns. What does he do?", "what they do"),
        ("What's his name?", "a name"),
        ("How many guards?", "how many"),
        ("Where is the body?", "where"),
        ("How long until dawn?", "when"),
        ("What does she want?", "what they want"),
        ("Is he a friend or an enemy?", "one or the other"),
        ("Is it locked or not?", "yes or no"),
        ("Describe the wreck", "description"),
    ],
)
def test_a_questions_first_words_say_what_it_asks(question, kind):
    assert answers.kind_of(question) == kind


def test_the_tables_are_full():
    for name, rows in answers.TABLES:
        assert (
            len(set(rows))
            == len(rows)
            == {"openings": 50, "amounts": 12, "whereabouts": 20, "times": 12}.get(name, 100)
        ), name
    assert all(0 < len(answers.opening(number).thread) <= 100 for number in range(50))


@pytest.mark.parametrize(
    ("face", "how"), [(3, "altered"), (4, "interrupted"), (5, "expected"), (10, "expected")]
)
def test_a_scene_goes_as_expected_over_the_tension(face, how):
    test = answers.try_scene(4, Known(), Dice([face], seed=1))
    assert test.how == how and bool(test.turn) == (how != "expected")
    assert SceneTested(title="t", tension=4, **test._asdict()).is_sound
    assert (answers.shifted(9, 1), answers.shifted(1, -1), answers.shifted(4, 1)) == (9, 1, 5)


@pytest.mark.parametrize("known", [Known(), Known(["{Bo}"]), Known([], ["Who?"]), Known(["{Bo}"], ["Who?"])])
def test_twists_draw_on_what_is_known_and_leave_no_blank(known):
    dice = Dice(seed=1)
    dice.script.extend([11] * 100 + [2] * 100)
    told = [answers.yes_or_no("even", known, dice).twist for _ in range(100)]
    text = " ".join(told + [answers.try_scene(9, known, dice).turn for _ in range(100)])
    assert not re.search(r"{person|{thread|\?”\.", text)
    assert ("{Bo}" in text, "“Who?”" in text) == (bool(known.people), bool(known.threads))


def test_who_is_a_stranger_until_the_story_has_people():
    def strangers(known):
        dice = Dice(seed=1)
        return sum(answers.open_answer("who", known, dice).stranger is not None for _ in range(60))

    assert strangers(Known()) == 60 and 10 < strangers(Known(list("abcdef"))) < 30
    for kind in get_args(answers.Question)[1:]:
        assert re.fullmatch(r"[A-Z].*\.", answers.open_answer(kind, Known(), Dice(seed=1)).text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("2 raiders and a trooper", "Raider, Raider, Trooper"),
        ("Two Raiders, a war robot, and an interceptor", "Raider, Raider, War Robot, Interceptor"),
        ("a pair of drones & the star tyrant", "Security Drone, Security Drone, Star Tyrant"),
        ("two mind leeches", "Mind Leech, Mind Leech"),
        ("Boss tn:10 and 2 raiders", "Boss, Raider, Raider"),
        ("a raider and Boss tn:10 and ranks:4", "Raider, Boss"),
        ("two guards tn:9", "guards, guards"),
        ("Pain and Panic tn:8", "Pain and Panic"),
        ("Two Face tn:9", "Two Face"),
        ("The Baron tn:9", "The Baron"),
        ("zarn with a trooper", "Zarn, Trooper"),
        ("two dock thugs with stun batons and a sniper", "Dock thug, Dock thug, Sniper"),
        ("Salt and Pepper", "Salt and Pepper"),
    ],
)
def test_foes_as_people_write_them(text, names):
    sheets = [Foe(name="Zarn", sheet=1), Foe(name="Salt and Pepper", sheet=2)]
    assert ", ".join(foe.name for foe in read_foes(text, sheets)) == names


def test_several_of_one_sheet_leave_it_alone():
    assert [foe.sheet for foe in read_foes("2 Zarns, Zarn", [Foe(name="Zarn", sheet=1)])] == [None, None, 1]
    with pytest.raises(Refusal, match="Did you mean Zarn"):
        read_foes("Zarm", [Foe(name="Zarn", sheet=1)])


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("Are there two or more guards?", "yes or no"),
        ("Does she have three or fewer shots left?", "yes or no"),
        ("Will it blow sooner or later?", "yes or no"),
        ("Is there any food or water?", "yes or no"),
        ("Is the count 5 or higher?", "yes or no"),
        ("Is it locked or not?", "yes or no"),
        ("Is she a friend or a foe?", "one or the other"),
        ("Is it better or worse?", "one or the other"),
        ("Left or right?", "one or the other"),
    ],
)
def test_an_or_that_offers_no_second_answer_asks_yes_or_no(question, kind):
    assert answers.kind_of(question) == kind
