"""Text that knows whose names and words stand in it."""

import copy
import pickle

import pytest
from pydantic import BaseModel, ValidationError

from games.adventure.pack.distinctive import is_distinctive
from games.references import (
    Name,
    Prose,
    Reference,
    as_plain,
    has_others_words,
    marked_in,
    naming,
    quoting,
    ref,
    references_in,
    rewritten,
    with_marks,
    without_user,
    worded,
)
from games.text import clean, shorten


class Note(BaseModel):
    who: list[Name] = []
    text: Prose = ""


def erased(note, user):
    return Note.model_validate(without_user(note.model_dump(mode="json"), user))


def test_a_name_reads_as_plain_text_and_is_stored_with_its_id():
    note = Note(who=[naming(7, "the"), "Zarn"], text=f"{ref(naming(7, 'the'))} opens the door.")
    assert (note.who, note.text) == (["the", "Zarn"], "the opens the door.")
    stored = note.model_dump(mode="json")
    assert stored["who"] == [{"user": "7", "name": "the"}, "Zarn"] and as_plain(stored) == vars(note)
    for again in (Note.model_validate(stored), copy.deepcopy(note), pickle.loads(pickle.dumps(note))):
        assert vars(erased(again, 7)) == {"who": ["Someone", "Zarn"], "text": "Someone opens the door."}
        assert erased(again, 8).model_dump(mode="json") == stored


def test_wording_a_copy_with_marks_keeps_its_references():
    marked = with_marks(Note(who=[naming(7, "Rex")], text=quoting(8, "hello")))
    assert erased(Note(text=f"{marked.who[0]}: {marked.text}"), 8).text == "Rex: …"


def test_nobody_can_type_a_mark_and_one_that_is_cut_short_is_dropped():
    marked = f"Hail, {ref(naming(7, 'Rex'))}"
    assert not references_in(worded(clean(marked)))
    assert worded(shorten(marked, len(marked) - 3)) == "Hail, Rex…"


@pytest.mark.parametrize(
    "stored", [5, None, {"user": 7, "name": "Rex"}, {"parts": [5]}, {"user": "x", "name": ""}]
)
def test_anything_else_is_no_text(stored):
    with pytest.raises(ValidationError):
        Note.model_validate({"text": stored})


def test_each_line_belongs_to_whoever_wrote_it():
    text = rewritten(rewritten("By the bot", "By the bot\nMine", 7), "Theirs\n\nMine", 8)
    assert references_in(text) == [Reference(8, "words", "Theirs"), Reference(7, "words", "Mine")]
    assert has_others_words(text, 7) and not has_others_words(erased(Note(text=text), 8).text, 7)
    assert references_in(quoting(9, text)) == references_in(text)


def test_old_prose_is_marked_by_whole_words_and_the_longest_first():
    names = [Reference(7, "name", "Rex"), Reference(8, "name", "Rex Vane"), Reference(9, "name", "Jo")]
    assert references_in(marked_in("Rex Vane, Rexford and Rex.", names)) == [names[1], names[0]]
    assert marked_in("Nobody.", names) == "Nobody."


def test_an_ordinary_word_is_no_name_to_look_for():
    names = ["Zorblax", "player1", "Iron Hope", "the", "The", "Hope", "The Gate", "open the", "42"]
    assert list(filter(is_distinctive, names)) == names[:3]
