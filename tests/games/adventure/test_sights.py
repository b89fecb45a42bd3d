"""What kind of picture a place gets, and what a map may show."""

import pytest

from games.adventure.pack.entities import Place
from games.adventure.pack.packs import read_pack
from games.adventure.pack.sights import sight_of
from games.adventure.world.known_map import chart_of
from games.errors import Refusal
from tests.support.evenings import PACK_2, Evening


@pytest.mark.parametrize(
    ("name", "first", "picture", "sight"),
    [
        ("The Palace Kitchens", "It is hot.", None, "works"),
        ("Nowhere Much", "Snow lies on the town.", None, "ice"),
        ("Nowhere Much", "It is quiet.", None, "room"),
        ("The Bridge", "It is quiet.", "Water", "water"),
    ],
)
def test_a_place_is_pictured_by_its_author_its_name_or_its_description(name, first, picture, sight):
    assert sight_of(Place(name=name, first=first, picture=picture)) == sight


def test_a_picture_that_there_isnt_is_refused_with_those_that_there_are():
    with pytest.raises(Refusal, match=r"picture.*cave"):
        read_pack(PACK_2.replace("\nfirst = ", '\npicture = "volcano"\nfirst = ', 1))


def test_a_chart_grows_as_the_crew_go_on():
    evening = Evening()
    first = chart_of(evening.episode)
    assert first.visited == [evening.episode.story.start]
    onward = next(way.end for way in first.ways if way.is_open)
    assert onward in first.heard_of
    evening(f"go.{onward}")
    later = chart_of(evening.episode)
    assert onward in later.visited and onward not in later.heard_of
