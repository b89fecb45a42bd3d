"""The loader refuses an unsound story, and names the line."""

import pytest

from games.adventure.pack.logic import hold
from games.adventure.pack.packs import examine, read_pack
from games.errors import Refusal
from tests.support.evenings import PACK_2


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        *(("key", True), ("not key", False), ("map or key", True), ("failed door or map", True)),
        *(("2 of key, map, failed door", True), ("2 of key, map, door", False), ("2 of key, not map", True)),
    ],
)
def test_conditions(condition, holds):
    assert hold([condition], {"key", "failed door"}) == holds


@pytest.mark.parametrize(
    ("old", "new", "blamed", "problem"),
    [
        (
            'when = "not lens_found"',
            'when = "not lens_fund"',
            "",
            "no fact that is ever set called “lens_fund”. Did you mean lens_found",
        ),
        ('when = "not tried lamp"', 'when = "not tried tib"', "", "no obstacle called “tib”"),
        ('when = "not tried lamp"', 'when = "lamp and reef"', "", "isn't a condition"),
        ('when = "not tried lamp"', 'when = "3 of lamp, reef"', "", "isn't a condition"),
        ('then = "mend"', 'then = "explode"', "", "isn't an effect"),
        ('then = "mend"', 'then = "warm"', "", "followed by the id of a person"),
        ('then = "mend"', 'then = "go moon"', "", "no place called “moon”"),
        ('then = "mend"', 'then = "set stove"', "[things.stove]", "also used for a flag"),
        ('then = "mend"', 'then = "set late"', "front = [", "set by the clock alone"),
        ('start = "jetty"', 'start = "quay"', "", "no place called “quay”"),
        ('exits = ["jetty"]', 'exits = ["jety"]', "", "Did you mean jetty"),
        ("[things.stove]", "[things.tib]", "", "also used for one of the people"),
        ("[things.stove]", '[things."the stove"]', None, "an id is up to 24"),
        ('"jetty", { to = "lamp_room"', '"jetty", { to = "barge"', "[places.lamp_room]", "never reach this"),
        (
            'when = "tried crates"',
            'when = "ask_table"',
            "[people.abney.topics.ask_table]",
            "never reach this",
        ),
        ('then = "learn lens_found"\n\n[people.tib]', "\n[people.tib]", "lens_found =", "found in 2 places"),
        ("[clues]", '[clues]\nspare = "Nobody learns this."', "spare =", "never learned"),
        ('kind = "bad"', 'kind = "bad"\nwhen = "late"', "[endings.aground]", "must have no `when`"),
        ('when = "reef or lamp"', "", "[endings.scraped]", "the endings after it"),
        ('kind = "good"', 'kind = "mixed"', None, "no good ending"),
        ("{ at = 6,", "{ at = 2,", "front = [", "later count"),
        ('kind = "barrier"', 'kind = "fight"', "[obstacles.airlock]", "needs a foe"),
        (
            'consequence = "{hero}\'s air gauge has cracked."',
            "",
            "[obstacles.airlock]",
            "needs the consequence",
        ),
        ('style = "daring"', 'style = "rash"', "", "careful"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, blamed, problem):
    text = PACK_2.replace(old, new)
    pack, faults = examine(text)
    fault = next(fault for fault in faults if problem in fault)
    assert pack is None
    if blamed is not None:
        line = text.count("\n", 0, text.index(blamed or new)) + 1
        assert fault.startswith(f"Line {line} ")


def test_a_scene_that_returns_cannot_lean_on_its_own_story():
    returns = """
[villain.returns]
title = "Back"
setup = "Moll again."
obstacles = [{ name = "Run", kind = "chase", prompt = "Go", success = "Got", failure = "No", when = "alarm" }]
"""
    with pytest.raises(Refusal, match="opens another story"):
        read_pack(PACK_2 + returns)
    assert read_pack(PACK_2 + returns.replace(', when = "alarm"', "")).villain.returns.title == "Back"


def test_letter_case_and_spacing_in_keywords_make_no_difference():
    untidy = PACK_2.replace('"tried airlock"', '" Tried  Airlock"').replace('"barrier"', '"Barrier"')
    assert read_pack(untidy.replace('"Engineering"', '"engineering"').replace("\n", "\r\n")) == read_pack(
        PACK_2
    )
