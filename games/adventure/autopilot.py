"""A sensible computer player. It sees only what a player would, and never reads a pack's conditions ahead."""

import zlib
from collections.abc import Iterable

from games.adventure import moves
from games.adventure.play import difficulty, flow, growth
from games.adventure.play.difficulty import Offer
from games.adventure.world import surroundings
from games.adventure.world.state import Episode, Hero

# In steps of the villain's clock.
_GAINS = {"": 0.0, "time": 1.0, "edge": 0.3, "weakness": 0.5}
_RISKS = {"": 0.0, "harm": 0.2, "alarm": 0.3, "trouble": 0.2}
_A_MISS = 2.0
# With this much of the clock left, it stops preparing and goes to the finale.
TIME_TO_GO = 6
# How often it takes up a side roll, or a choice that could be left.
_SIDE_ROLLS, _CHOICES = 0.3, 0.6


def _whim(episode: Episode, key: str) -> float:
    """A number from 0 to 1, the same each time it is asked for in one episode."""
    return zlib.crc32(str(zlib.adler32(key.encode()) * (episode.whim + 1)).encode()) / 2**32


def _by_whim(episode: Episode, keys: Iterable[str]) -> list[str]:
    return sorted(keys, key=lambda key: _whim(episode, key))


def _worth(episode: Episode, offer: Offer) -> float:
    way = offer.means.way
    if episode.battle:
        return offer.odds * (1 + difficulty.STYLE_DAMAGE[offer.means.style] / 4)
    if episode.in_climax or way is None:
        return offer.odds - 1
    return offer.odds * _GAINS[way.gain] - (1 - offer.odds) * (_A_MISS + _RISKS[way.risk])


def _best(episode: Episode) -> tuple[int, Offer]:
    offers = difficulty.offers_to(episode, episode.hero)
    return max(offers.items(), key=lambda each: _worth(episode, each[1]))


def wants_help(episode: Episode) -> bool:
    return not episode.turn.helpers and _best(episode)[1].odds < (0.8 if episode.in_climax else 0.6)


def _deeds_at(episode: Episode, place: str, *, is_fussy: bool) -> list[str]:
    """The rolls and choices there. A fussy player leaves some of the optional ones."""
    keys = [
        f"face.{id}"
        for id in surroundings.obstacles(episode, place)
        if id in episode.story.obstacles or not is_fussy or _whim(episode, id) < _SIDE_ROLLS
    ]
    for id, choice in surroundings.choices(episode, place).items():
        if not choice.rash and (not is_fussy or _whim(episode, id) < _CHOICES):
            keys.append(f"choose.{id}")
    return _by_whim(episode, keys)


def _forced_choice(episode: Episode) -> str | None:
    here = surroundings.choices(episode)
    urgent = _by_whim(episode, [id for id, choice in here.items() if choice.urgent])
    return f"choose.{min(urgent, key=lambda id: here[id].rash)}" if urgent else None


def explore(episode: Episode) -> str:
    """It does all that is free, follows the leads where it stands, and makes for the finale in good time."""
    if free := surroundings.free_leads(episode):
        return free[0]
    if forced := _forced_choice(episode):
        return forced
    routes = surroundings.routes(episode)
    finales = _by_whim(episode, [place for place in routes if surroundings.holds_finale(episode, place)])
    has_time = episode.clock_size - episode.clock > TIME_TO_GO
    for is_fussy in (True, False):
        deeds = _deeds_at(episode, episode.place, is_fussy=is_fussy)
        if finales and not (has_time and deeds):
            return f"go.{finales[0]}"
        if deeds:
            return deeds[0]
        leads = [
            place
            for place in routes
            if place not in episode.facts
            or surroundings.free_leads(episode, place)
            or _deeds_at(episode, place, is_fussy=is_fussy)
        ]
        if leads:
            return f"go.{min(leads, key=lambda place: len(routes[place]) / 2 + _whim(episode, place))}"
    return "wait"


def choose(episode: Episode, hero: Hero, spends: bool = True) -> str:
    if episode.phase == "grow":
        return f"grow.{next(iter(growth.offers_to(episode, hero)))}"
    if episode.paused or episode.phase == "lobby":
        return "resume" if episode.paused else "begin"
    if flow.has_fallen(episode):
        return moves.CARRY_ON
    if episode.query:
        return moves.NEVER_MIND
    if episode.phase == "explore":
        return "gather" if hero.elsewhere else explore(episode)
    if episode.phase == "failed":
        can_spare = hero.sheet.hero_points > 1 or (len(episode.crew) > 2 and not episode.battle)
        is_worth_it = hero.sheet.hero_points and (episode.in_climax or can_spare)
        return moves.RESCUE if spends and is_worth_it else "accept"
    if episode.phase == "benefit":
        offered = flow.benefits_on_offer(episode)
        return "benefit." + next(name for name in ("time", "weakness", "tidy", "edge") if name in offered)
    if episode.phase == "hit":
        assert episode.struck is not None
        in_peril = episode.sheet_of(episode.struck).damage >= episode.rules.down and len(episode.standing) < 2
        return "dodge" if spends and in_peril and "dodge" in _legal(episode, hero) else "take"
    if hero is not episode.hero:
        return "assist"
    if spends and wants_help(episode):
        legal = _legal(episode, hero)
        if extras := [key for key in ("feature", "edge", "assist", "gear") if key in legal]:
            return extras[0]
    return f"try{_best(episode)[0]}"


def _legal(episode: Episode, hero: Hero) -> set[str]:
    return {option.move.key for option in moves.options(episode, hero.player)}


def next_to_move(episode: Episode, waiting: list[int]) -> int:
    """A friend assists first, if the roll could do with it."""
    if (
        episode.phase == "choose"
        and not episode.paused
        and not flow.has_fallen(episode)
        and wants_help(episode)
    ):
        for hero in episode.standing:
            if "assist" in _legal(episode, hero):
                return hero.player
    return waiting[0]
