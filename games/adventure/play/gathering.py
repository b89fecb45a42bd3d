"""A crew that is split: which part the board shows, and bringing them together."""

from games.adventure.play import helping
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import Episode


def cut_to(referee: EpisodeReferee, place: str, *, quietly: bool = False) -> None:
    """Show another part of the crew. Whatever the last part were facing waits for them."""
    episode = referee.state
    if place == episode.place:
        return
    helping.give_back_on_board(episode)
    for hero in episode.heroes.values():
        hero.elsewhere = episode.place_of(hero) if hero.present else ""
    episode.place, episode.facing, episode.talking_to, episode.battle = place, "", "", None
    meet(episode)
    if not quietly:
        referee.report(facts.Returned(place=episode.scenario.places[place].name))


def meet(episode: Episode) -> None:
    """After the board has moved: whoever was waiting there is no longer elsewhere."""
    for hero in episode.heroes.values():
        if hero.elsewhere == episode.place:
            hero.elsewhere = ""


def gather(referee: EpisodeReferee) -> None:
    """For a fight, a finale, or a door with no way back."""
    if apart := [hero for hero in referee.state.crew if hero.elsewhere]:
        referee.report(facts.CrewParted(how="gathered", heroes=[hero.name for hero in apart]))
    for hero in apart:
        hero.elsewhere = ""
