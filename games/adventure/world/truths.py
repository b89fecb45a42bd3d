"""Which of the truths that play has settled bear on a roll."""

from games.adventure.world import entities
from games.adventure.world.changes import Truth
from games.adventure.world.state import Episode, Hero

# In a plan's `uses`, this is followed by a truth's number.
TRUTH = "_truth:"


def bearing(episode: Episode, hero: Hero) -> list[Truth]:
    """Those settled where the hero is or about something there, and unspent preparations. Newest first."""
    place = episode.place_of(hero)
    if not episode.world.truths:
        return []
    at_hand = {entity.id for entity in entities.things_at(episode, place)}
    return [
        truth
        for truth in episode.world.truths[::-1]
        if truth.place == place or truth.subject in at_hand or (truth.has_die and not truth.subject)
    ]


def with_dice(episode: Episode, hero: Hero) -> list[Truth]:
    return [truth for truth in bearing(episode, hero) if truth.has_die]


def that_beats(episode: Episode, obstacle: str) -> Truth | None:
    return next((truth for truth in episode.world.truths if truth.beats == obstacle), None)
