"""Which picture goes above an episode's message."""

from cogs.art import banners
from cogs.art.banners import Deed, Place
from cogs.common.reply import File
from games.adventure.pack.sights import sight_of
from games.adventure.play import endings
from games.adventure.world.state import Episode
from games.text import capitalised
from games.turns import Event


def place_of(episode: Episode, id: str) -> Place:
    place = episode.scenario.places[id]
    return Place(place.name, sight_of(place), episode.story.title)


def banner_for(episode: Episode, recent: list[Event]) -> File | None:
    story = episode.story
    if episode.phase == "lobby":
        return banners.title_card(story.title, story.place, episode.ship.name)
    if episode.outcome in ("won", "lost") and episode.phase == "over":  # Not above the epilogue, to spoil it.
        return _closing_card(episode)
    has_arrived = any(event.kind in ("place", "scene") for event in recent)
    return (
        banners.place_banner(place_of(episode, episode.place))
        if has_arrived and not episode.outcome
        else None
    )


def _closing_card(episode: Episode) -> File:
    ending, is_won = endings.ending_of(episode), episode.outcome == "won"
    plain_title = "Victory" if is_won else "Defeat"
    title = ending.title if ending else plain_title
    deeds = tuple(
        Deed(hero.name, f"{capitalised(hero.deed or 'was there to the end')}.")
        for hero in episode.heroes.values()
        if hero.deed or hero.present
    )
    return banners.closing_card(place_of(episode, episode.place), title, is_won, deeds[:6])
