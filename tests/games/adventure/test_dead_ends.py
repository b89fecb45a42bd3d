"""The search for positions in which the crew can only wait."""

import pytest

from bot.cli import main
from games.adventure.balance import dead_ends
from games.adventure.pack.packs import read_pack
from tests.support.evenings import EVERY_TITLE, PACK_2, story_called

# Two of the three routes to the lens are rolls, and Abney's now waits for a success too.
LOST_LENS = PACK_2.replace('when = "tried crates"', 'when = "crates"')


def test_the_example_is_searched_whole():
    found = dead_ends.search(read_pack(PACK_2))
    assert (found.dead_end, found.is_whole) == ("", True) and found.positions > 50


def test_check_pack_names_the_rolls_that_lead_to_a_dead_end(tmp_path, capsys):
    (path := tmp_path / "pack.toml").write_text(LOST_LENS, encoding="utf-8")
    assert main(["check-pack", str(path), "--games", "1"]) == 1
    said = capsys.readouterr()
    assert "is sound" not in said.out and "fail crates" in said.err and "fail _sway_tib" in said.err


@pytest.mark.slow
@pytest.mark.parametrize("title", EVERY_TITLE)
def test_no_dead_end_is_found_in_what_we_have_written(title):
    assert dead_ends.search(story_called(title)).dead_end == ""
