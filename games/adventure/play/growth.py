"""House: what each hero takes from a finished episode. It goes on their real sheet."""

from games.adventure.play.difficulty import rank_in
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import WALKED_AWAY, Episode, Hero
from games.operation_future.sheets.sheet import MAX_ITEMS, MAX_SKILLS, add_ability, add_gear, set_skill
from games.references import ref
from games.text import find_exact, shorten

ADVANCE, KEEPSAKE, SCAR = "advance", "keepsake", "scar"
# Beyond this, only a GM's advances raise a skill.
HIGHEST_RANK = 4


def offers_to(episode: Episode, hero: Hero) -> dict[str, str]:
    """An advance is in the weakest skill that they rolled, as that is where they learned most."""
    sheet = hero.sheet
    offers: dict[str, str] = {}
    practised = sorted(hero.rolled, key=lambda skill: rank_in(hero, skill)) + sheet.best_skills()[::-1]
    for skill in practised:
        has_room = rank_in(hero, skill) or len(sheet.skills) < MAX_SKILLS
        if has_room and rank_in(hero, skill) < HIGHEST_RANK:
            offers.setdefault(ADVANCE, skill)
    won = [
        each.keepsake for id, each in episode.story.obstacles.items() if id in episode.facts and each.keepsake
    ]
    keepsake = hero.keepsake or episode.story.keepsake or (won[hero.player % len(won)] if won else "")
    keepsake = keepsake or shorten(f"Souvenir of {episode.story.place}", 60)
    if len(sheet.gear) < MAX_ITEMS and not find_exact(keepsake, [item.name for item in sheet.gear]):
        offers[KEEPSAKE] = keepsake
    if hero.scar and len(sheet.abilities) < MAX_SKILLS and not find_exact(hero.scar, sheet.abilities):
        offers[SCAR] = hero.scar
    return offers


def still_to_choose(episode: Episode) -> list[Hero]:
    if episode.ending in ("", WALKED_AWAY) or not any(hero.turns for hero in episode.heroes.values()):
        return []
    return [hero for hero in episode.crew if not hero.has_grown and offers_to(episode, hero)]


def grow(referee: EpisodeReferee, hero: Hero, how: str) -> None:
    episode = referee.state
    what = offers_to(episode, hero)[how]
    if how == ADVANCE:
        set_skill(hero.sheet, what, rank := rank_in(hero, what) + 1)
        what = f"{ref(hero.own_skill(what))} {rank}"
    else:
        (add_gear if how == KEEPSAKE else add_ability)(hero.sheet, what)
    hero.has_grown = True
    referee.report(facts.Grew.model_validate({"how": how, "hero": hero.name, "what": what}), hero)
    close_if_all_have_chosen(episode)


def close_if_all_have_chosen(episode: Episode) -> None:
    if not still_to_choose(episode):
        episode.ask("over")


def settle_for_all(referee: EpisodeReferee) -> None:
    """When the next episode starts, nobody loses what they hadn't yet chosen."""
    for hero in still_to_choose(referee.state):
        grow(referee, hero, next(iter(offers_to(referee.state, hero))))
    close_if_all_have_chosen(referee.state)
