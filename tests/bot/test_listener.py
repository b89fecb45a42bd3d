"""The listener's weights, and the lines that they are fitted to."""

import json

import pytest

from bot.listener.ear import NOTES, load_listening
from games.adventure.understanding.language.parts import Heard
from harness.training import examples


def test_the_weights_were_fitted_to_the_lines_as_they_are():
    assert json.loads(NOTES.read_bytes())["lines"] == examples.fingerprint(), "Run python -m harness.training"


@pytest.mark.parametrize("row", ["{dance} I dance", "{try} I jump", "{try Jumping} I jump", "I jump", "{go}"])
def test_a_line_that_is_wrongly_tagged_is_named(row):
    with pytest.raises(ValueError, match=r"in: "):
        examples.parse(row)


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        (
            'I tip my hat and say "Thank you kindly. Who keeps the ledger?"',
            {
                "I tip my hat and say": "gesture",
                '"Thank you kindly.': "thanks",
                'Who keeps the ledger?"': "ask",
            },
        ),
        ("never mind, what's in my pockets?", {"never mind,": "withdraw", "what's in my pockets?": "gear"}),
        ('I press the "on" button', {'I press the "on" button': "handle"}),
        ("I give Vex a leg up", {"I give Vex a leg up": "help"}),
    ],
)
def test_a_line_is_cut_where_its_purpose_changes(line, parts):
    heard = Heard(load_listening().ear(), line, ["Vex Okoro"])
    assert {part.text: part.purpose for part in heard.parts} == parts


@pytest.mark.parametrize("line", ['"', '""', "…", "* *", '. " .', "a,", ", and", "?" * 400])
def test_a_line_with_no_words_still_has_a_part(line):
    heard = Heard(load_listening().ear(), line)
    assert heard.parts and sum(heard.of(line).chances.values()) == pytest.approx(1)
