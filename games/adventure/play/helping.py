"""Extra dice, which are declared before a roll, and given back if it is never made."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from games.adventure.play import difficulty
from games.adventure.world import truths
from games.adventure.world.changes import Truth
from games.adventure.world.state import Episode, Hero
from games.adventure.world.turns import EDGE, SIDEKICK, Turn
from games.references import quoting
from games.text import shorten

TRUTHS_OFFERED = 2
SITUATION = "the situation"


class Extra(NamedTuple):
    key: str
    label: str
    icon: str | None
    add: Callable[[], None]


def extras(episode: Episode, hero: Hero, turn: Turn) -> Iterator[Extra]:
    """What this hero can add to a roll, which may be a friend's."""
    roller = episode.heroes[turn.player]
    is_beside = episode.place_of(hero) == episode.place_of(roller)
    if not is_beside or episode.is_down(hero) or not has_room(episode, turn):
        return
    is_alone = sum(not episode.is_down(each) for each in episode.crew) == 1
    if hero.assisted_in != episode.stage and (is_alone or hero is not roller):
        label, name = ("Robot, assist", SIDEKICK) if is_alone else ("Assist", hero.name)
        yield Extra("assist", label, "🤝", partial(_assist, episode, hero, turn, name))
    if hero is not roller:
        return
    if episode.edges:
        yield Extra("edge", f"Use an edge ({episode.edges})", None, partial(_use_edge, episode, turn))
    for truth in truths.with_dice(episode, hero)[:TRUTHS_OFFERED]:
        yield Extra(f"truth{truth.number}", shorten(truth.text, 40), "📌", partial(use_truth, turn, truth))
    for number, name in enumerate(_kit_left(episode, hero)):
        yield Extra(f"gear{number or ''}", f"Use {name}", None, partial(_use_kit, hero, turn, name))
    if feature := _feature_to_use(episode, turn):
        yield Extra("feature", f"Use {feature}", "🚀", partial(_use_feature, episode, turn, feature))


def has_room(episode: Episode, turn: Turn) -> bool:
    """An extra die shows 6 at most, so it is wasted on a ruling that needs more, or that can't fail."""
    if len(turn.helpers) >= difficulty.MAX_HELPERS:
        return False
    if turn.idea is None:
        return True
    offer = difficulty.offer_for_idea(episode, turn)
    return 1 < offer.tn - offer.means.bonus <= 6


def _assist(episode: Episode, hero: Hero, turn: Turn, name: str) -> None:
    hero.assisted_in = episode.stage
    turn.helpers.append(name)


def _use_edge(episode: Episode, turn: Turn) -> None:
    episode.edges -= 1
    turn.helpers.append(EDGE)


def use_truth(turn: Turn, truth: Truth) -> None:
    truth.has_die = False
    turn.truths.append(truth.number)
    turn.helpers.append(SITUATION)


def _use_kit(hero: Hero, turn: Turn, name: str) -> None:
    hero.gear_used = True
    hero.kit_used.append(name)
    turn.helpers.append(quoting(hero.player, name))


def _use_feature(episode: Episode, turn: Turn, name: str) -> None:
    episode.features_used.append(name)
    turn.helpers.append(name)


def _feature_to_use(episode: Episode, turn: Turn) -> str | None:
    """Each of the ship's helps once in an episode, when the crew are flying or fighting her."""
    is_aboard = episode.scenario.obstacle(episode.facing_in(turn)).kind in ("flight", "space battle")
    return next(
        (name for name in episode.ship.abilities if is_aboard and name not in episode.features_used), None
    )


def _kit_left(episode: Episode, hero: Hero) -> list[str]:
    """Each of their newest abilities and pieces of gear helps once in an episode, if they have it on them."""
    parted_with = {
        prop.name
        for id, prop in episode.world.props.items()
        if prop.gear_of == hero.player and episode.world.things[id].holder != hero.player
    }
    gear = [item.name for item in hero.sheet.gear if not item.one_use and item.name not in parted_with]
    kit = list(dict.fromkeys([*hero.sheet.abilities[-1:], *gear[-2:]]))
    # An episode that was saved before kit was counted knows only that some was used.
    return [] if hero.gear_used and not hero.kit_used else [name for name in kit if name not in hero.kit_used]


def give_back(episode: Episode, turn: Turn) -> None:
    helpers = turn.helpers
    episode.edges += helpers.count(EDGE)
    episode.features_used = [name for name in episode.features_used if name not in helpers]
    for truth in filter(None, map(episode.world.truth, turn.truths)):
        truth.has_die = True
    for hero in episode.crew:
        if hero.name in helpers or SIDEKICK in helpers:
            hero.assisted_in = -1
        if hero.player == turn.player and not {*helpers}.isdisjoint(hero.kit_used):
            hero.kit_used = [name for name in hero.kit_used if name not in helpers]
            hero.gear_used = bool(hero.kit_used)
    turn.helpers, turn.truths = [], []


def give_back_on_board(episode: Episode) -> None:
    if episode.phase == "choose" and not episode.turn.judgement:
        give_back(episode, episode.turn)
