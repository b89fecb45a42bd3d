"""Whom the GM turns to."""

from games.adventure.play import difficulty
from games.adventure.world.state import Comeback, Episode, Hero
from games.adventure.world.turns import Turn

# A turn that a hero has had more than another counts as this much worse odds.
WORTH_OF_A_TURN = 0.3


def candidates(episode: Episode) -> list[Hero]:
    fight = episode.fight
    return [episode.heroes[player] for player in fight.yet_to_act] if fight else episode.standing


def comeback_due(episode: Episode, hero: Hero) -> Comeback | None:
    """A Consequence from an earlier scene, which waits for the hero who earned it."""
    return next(
        (
            each
            for each in episode.comebacks
            if each.planted_in < episode.stage and each.player in (0, hero.player)
        ),
        None,
    )


def spotlight(episode: Episode, turn: Turn, *, but: Hero | None = None, only: Hero | None = None) -> None:
    """It goes to someone with a fair chance, weighing how good they are against how long they have waited."""
    episode.turn = turn

    def claim(hero: Hero) -> tuple[bool, float]:
        odds = max(offer.odds for offer in difficulty.offers_to(episode, hero).values())
        return odds >= 0.5, odds - WORTH_OF_A_TURN * hero.turns

    turn.comeback = ""
    hero = only or max((hero for hero in candidates(episode) if hero is not but), key=claim)
    due = comeback_due(episode, hero)
    turn.player, turn.comeback = hero.player, due.text if due else ""
    episode.ask("choose")
