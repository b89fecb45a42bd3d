"""Matching what a player typed to a storylet's choices."""

from games.hearing import Heard, Utterance
from games.season import casting, journey
from games.season.state import Season

# How much a choice's skills count beside its words, and the least that counts as a match.
_FOR_A_SKILL, _LEAST = 0.5, 0.45


def utterance_of(season: Season, text: str) -> Utterance:
    return Utterance(
        text, [casting.filled(season, choice.label) for choice in journey.choices_of(season).values()]
    )


def nearest_choice(season: Season, heard: Heard) -> str | None:
    """Its move's key."""
    choices = journey.choices_of(season)
    scores = {
        at: heard.likeness[casting.filled(season, choice.label)]
        + _FOR_A_SKILL * max([0, *(heard.kinds.get(skill, 0) for skill in choice.skills)])
        for at, choice in choices.items()
    }
    best = max(scores, key=lambda at: scores[at])
    return f"pick.{best}" if scores[best] >= _LEAST else None
