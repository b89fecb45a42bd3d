"""The answers to what waits for one hero alone: their ruling, or the GM's question to them.

These are shown on that hero's own message, so that the board stays as it is for everyone else.
"""

from collections.abc import Iterator
from functools import partial

from games.adventure.answering import dispatch, plans
from games.adventure.intents import Choose, Deed, Go, Plan
from games.adventure.pack.scenario import OWN_PLAN, ways_of
from games.adventure.play import attempts, difficulty, helping, rulings
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import surroundings
from games.adventure.world.state import Episode, Hero
from games.adventure.world.turns import Turn
from games.operation_future.rules.odds import percent
from games.turns import Move, Option

OWN = "own."
ROLL, DROP, EDGE = f"{OWN}roll", f"{OWN}cancel", f"{OWN}edge"


def seat_of(episode: Episode, hero: Hero) -> int:
    """What a key has for a hero. A player's id would outlive their erasure, in old buttons."""
    return list(episode.heroes).index(hero.player)


def options(episode: Episode, hero: Hero, owner: Hero) -> Iterator[Option]:
    """What `hero` may do about whatever waits for `owner`."""
    if owner.query:
        for number, (label, deed) in enumerate(zip(owner.query.labels, owner.query.deeds, strict=True)):
            is_for_all = isinstance(deed, Go | Choose) and episode.place_of(hero) == episode.place_of(owner)
            if hero is owner or is_for_all:
                move = Move(f"yes{seat_of(episode, owner)}.{number}", label, suggested=True)
                yield Option(move, partial(_confirm, owner=owner, deed=deed))
    if owner.ruling and hero is owner:
        odds = percent(difficulty.offer_for_idea(episode, owner.ruling).odds)
        yield Option(Move(ROLL, f"Roll · {odds}", "🎲", suggested=True), _roll)
        yield from _near_ways(episode, hero, owner.ruling)
        yield from other_skills(hero, owner.ruling, OWN)
        yield from _other_aims(episode, hero, owner.ruling)
    for extra in helping.extras(episode, hero, owner.ruling) if owner.ruling else ():
        key = OWN + extra.key if hero is owner else f"assist{seat_of(episode, owner)}"
        yield Option(Move(key, extra.label, extra.icon, row=1), partial(add, extra=extra))
    if hero is owner and (owner.query or owner.ruling):
        yield Option(Move(DROP, "Never mind", row=2), _drop)


def other_skills(hero: Hero, turn: Turn, prefix: str) -> Iterator[Option]:
    assert turn.idea
    for index, skill in enumerate(turn.idea.others):
        move = Move(f"{prefix}other{index}", f"Use {skill} instead")
        yield Option(move, partial(rulings.use_skill, turn=turn, skill=skill))
    for index, skill in enumerate(rulings.skills_to_offer(hero)):
        move = Move(
            f"{prefix}skill{index}", f"{skill} {difficulty.rank_in(hero, skill)}", menu="Another skill…"
        )
        yield Option(move, partial(rulings.use_skill, turn=turn, skill=skill))


def near_offers(episode: Episode, turn: Turn) -> dict[int, difficulty.Offer]:
    """The nearest written way that the words may have meant, if the hero would be better off with it."""
    plan = turn.idea.plan if turn.idea else None
    if plan is None or plan.obstacle in episode.scenario.improvised:
        return {}
    hero, ways, offers = episode.heroes[turn.player], ways_of(episode.scenario.obstacle(plan.obstacle)), {}
    for at in (at for at in plan.near if 0 <= at < len(ways) and episode.holds(ways[at].when)):
        idea = rulings.idea_for(episode, hero, _as_the_way(plan, at, ways[at].label))
        offers[at] = difficulty.offer_for_idea(episode, turn.model_copy(update={"idea": idea}))
    odds = difficulty.offer_for_idea(episode, turn).odds
    return dict([(at, offer) for at, offer in offers.items() if offer.odds > odds][:1])


def _as_the_way(plan: Plan, at: int, label: str) -> Plan:
    return plan.model_copy(update={"way": at, "near": [], "words": label, "skills": []})


def _near_ways(episode: Episode, hero: Hero, turn: Turn) -> Iterator[Option]:
    for at, offer in near_offers(episode, turn).items():
        assert turn.idea and turn.idea.plan
        move = Move(f"{OWN}way{at}", f"{offer.means.label} · {percent(offer.odds)}", row=2)
        yield Option(move, partial(plans.rule, plan=_as_the_way(turn.idea.plan, at, offer.means.label)))


def _other_aims(episode: Episode, hero: Hero, turn: Turn) -> Iterator[Option]:
    """The GM may have mistaken what a plan is for."""
    plan, place = turn.idea.plan if turn.idea else None, episode.place_of(hero)
    if plan and plan.obstacle.startswith(OWN_PLAN):
        urgent = surroundings.urgent_obstacle(episode, place)
        written = [id for id in surroundings.obstacles(episode, place) if id in episode.story.obstacles]
        for id in [urgent] if urgent else written[:2]:
            move = Move(f"{OWN}aim.{id}", episode.scenario.obstacle(id).name, "🎯", row=2)
            yield Option(move, partial(plans.rule, plan=plan.model_copy(update={"obstacle": id})))


def shown_for(episode: Episode, owner: Hero) -> list[Move]:
    """The buttons of their message. A question is newer than any ruling, so it has the message to itself."""
    moves = {
        option.move.key: option.move
        for hero in (owner, *episode.crew)
        for option in options(episode, hero, owner)
    }
    return [move for key, move in moves.items() if not owner.query or key.startswith(("yes", DROP))]


def _confirm(referee: EpisodeReferee, owner: Hero, deed: Deed) -> None:
    owner.query, referee.is_sure = None, True
    dispatch.carry_out(referee, deed)


def _roll(referee: EpisodeReferee) -> None:
    if reason := rulings.why_it_waits(referee.state, referee.hero):
        referee.say(f"{reason} Your ruling stands.")
    else:
        attempts.roll_ruling(referee)


def add(referee: EpisodeReferee, extra: helping.Extra) -> None:
    extra.add()


def _drop(referee: EpisodeReferee) -> None:
    hero = referee.hero
    if hero.query:
        hero.query = None
    else:
        rulings.withdraw(referee.state, hero)
    referee.say("Taken back, at no cost.", "aside")
