"""House: the practice set. The author's own matrices are missing from our copy of the rules."""

from functools import cache
from importlib import resources

from games.starguard.matrices import Rulebook
from games.starguard.reading import read_rulebook

NOTICE = "Practice numbers: ours, not the author's, apart from three for the laser rifle."
# The special damage of a vehicle for which none is named.
USUAL_SPECIALS = {"small": "Light vehicle", "medium": "Tank", "large": "Landing craft"}


@cache
def practice_set() -> Rulebook:
    return read_rulebook(resources.files(__package__).joinpath("data", "practice.csv").read_bytes())


def is_practice(part: object) -> bool:
    """By its numbers, so that a template which is loaded back unchanged is still labelled as ours."""
    ours = practice_set()
    return part in (*ours.weapons, ours.chart, *ours.specials)
