"""What each player may do now. Each move is listed once, with the deed that it stands for."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from games.adventure import free_moves
from games.adventure.pack.story import Story
from games.adventure.play import attempts, company, difficulty, flow, growth, rulings
from games.adventure.play.spotlight import candidates
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import EDGE, MAX_HEROES, SHIP, SIDEKICK, Episode, Hero, Idea
from games.operation_future.listening import MAX_TYPED
from games.operation_future.sheets import hero_points
from games.references import quoting
from games.text import shorten
from games.turns import Move, Option, Question

JOIN, LEAVE, PAUSE, RESCUE, CARRY_ON = "join", "leave", "pause", "rescue", "carry"
# Typed text, and taking back what the GM made of it.
DO, NEVER_MIND = "idea", "cancel"
WAYS_SHOWN = 3
BENEFITS = {
    "time": ("Buy time", "the villain's clock goes back 1"),
    "edge": ("Gain an edge", "an extra die for a later roll"),
    "weakness": ("Find a weakness", "TNs in the climax are 1 lower"),
    "mend": ("Catch your breath", "everyone recovers a Damage Rank"),
    "tidy": ("Tie up a loose end", "one Consequence won't come back"),
}
GROWTH = {growth.ADVANCE: ("Advance", "📈"), growth.KEEPSAKE: ("Keepsake", "🎁"), growth.SCAR: ("Scar", "🩹")}


def options(episode: Episode, player: int) -> Iterator[Option]:
    if episode.phase == "over":
        return
    hero = episode.heroes.get(player)
    if hero is None or not hero.present:
        if len(episode.crew) < MAX_HEROES and not episode.outcome:
            lobby = episode.phase == "lobby"
            move = Move(JOIN, "Join", "🙋", row=0 if lobby else free_moves.LAST_ROW, suggested=lobby)
            yield Option(move, lambda referee: company.join(referee, episode.heroes[player]))
        return
    yield Option(Move(LEAVE, "Leave", by_command=True), partial(company.leave, hero=hero))
    if episode.phase == "grow":
        yield from _growing(episode, hero)
    elif episode.paused:
        yield Option(Move("resume", "Resume", "▶️", suggested=True), partial(company.set_paused, paused=False))
    else:
        yield Option(Move(PAUSE, "Pause", by_command=True), partial(company.set_paused, paused=True))
        yield from _playing(episode, hero)


def _playing(episode: Episode, hero: Hero) -> Iterator[Option]:
    if episode.phase == "lobby":
        yield Option(Move("begin", "Begin", "🚀", suggested=True), flow.begin)
    elif episode.phase == "hit":
        yield from _answering_hit(episode, hero)
    elif flow.has_fallen(episode):
        yield Option(Move(CARRY_ON, "Carry on", suggested=True), company.pass_over_fallen)
    elif episode.phase in ("explore", "choose"):
        yield from _answering_query(episode, hero) if episode.query else _acting(episode, hero)
        question = Question("action", f"What does {shorten(hero.name, 25)} do or say?", limit=MAX_TYPED)
        yield Option(
            Move(DO, "Do something else", "💡", row=free_moves.LAST_ROW, questions=(question,)), None
        )
    elif hero is episode.hero and episode.phase == "failed":
        if hero.sheet.hero_points:
            yield Option(Move(RESCUE, "Spend a Hero Point", "⭐", suggested=True), attempts.rescue)
        yield Option(Move("accept", "Accept the failure"), attempts.settle)
    elif hero is episode.hero:
        for name in flow.benefits_on_offer(episode):
            yield Option(
                Move(f"benefit.{name}", BENEFITS[name][0]), partial(attempts.take_benefit, what=name)
            )


def _acting(episode: Episode, hero: Hero) -> Iterator[Option]:
    if episode.phase == "explore":
        yield from free_moves.options(episode)
        return
    if hero is episode.hero:
        yield from _ruled(episode, hero) if episode.turn.idea else _choosing(episode, hero)
    yield from _helping(episode, hero)
    yield from (option.unlisted() for option in free_moves.options(episode))


def _answering_query(episode: Episode, hero: Hero) -> Iterator[Option]:
    """Its answers are the only buttons, but anything else can still be typed."""
    assert episode.query
    by_key = {option.move.key: option for option in _acting(episode, hero) if option.move.key != NEVER_MIND}
    for option in filter(None, (by_key.pop(key, None) for key in episode.query.keys)):
        yield option._replace(move=replace(option.move, by_command=False, menu="", row=0, suggested=True))
    yield from (option.unlisted() for option in by_key.values())
    yield Option(Move(NEVER_MIND, "Never mind", row=free_moves.LAST_ROW), rulings.withdraw)


def percent(odds: float) -> str:
    """Only a certainty is 100%."""
    return f"{min(odds, 0.99) if odds < 1 else 1:.0%}"


def best_first(episode: Episode, offers: Mapping[int, difficulty.Offer]) -> list[int]:
    """The likeliest first, and the story's own before general ones. In a fight, a way out comes early."""
    own = len(episode.obstacle.ways)
    order = sorted(offers, key=lambda index: (-offers[index].odds, index >= own))
    if episode.battle:
        other_kind = [at for at in order if offers[at].plan.is_attack != offers[order[0]].plan.is_attack]
        # A hero with no stomach for it isn't urged to attack.
        if other_kind and (offers[other_kind[0]].odds >= 0.5 or offers[order[0]].plan.is_attack):
            order.remove(other_kind[0])
            order.insert(1, other_kind[0])
    return order


def ways_shown(episode: Episode, offers: Mapping[int, difficulty.Offer]) -> list[int]:
    """Those that get buttons. A format 1 beat has few of its own, so it keeps them all."""
    order = best_first(episode, offers)
    if isinstance(episode.plot, Story):
        return order[:WAYS_SHOWN]
    return [index for index in order if index == order[0] or index < len(episode.obstacle.ways)]


def _choosing(episode: Episode, hero: Hero) -> Iterator[Option]:
    offers = difficulty.offers_to(episode, hero)
    shown = ways_shown(episode, offers)
    for index in best_first(episode, offers):
        plan, tn, odds = offers[index]
        move = Move(f"try{index}", f"{plan.label} · {percent(odds)}", suggested=True)
        if index not in shown:
            move = replace(move, menu="Another way…", detail=f"{plan.stat} + {plan.skill}, TN {tn}")
        yield Option(move, partial(attempts.attempt, chosen=index))
    row = free_moves.LAST_ROW
    if not episode.turn.passed and not episode.turn.helpers and len(candidates(episode)) > 1:
        yield Option(Move("pass", "Pass", row=row), company.pass_spotlight)
    if flow.may_turn_away(episode):
        yield Option(Move("later", "Not now", row=row), flow.turn_away)
    elif episode.battle:
        yield Option(Move("retreat", "Retreat", row=row), attempts.retreat)


def _ruled(episode: Episode, hero: Hero) -> Iterator[Option]:
    idea = episode.turn.idea
    assert idea
    for index, offer in difficulty.offers_to(episode, hero).items():
        move = Move(f"try{index}", f"Roll · {percent(offer.odds)}", "🎲", suggested=True)
        is_idea = isinstance(episode.ways[index], Idea)
        option = Option(move, partial(attempts.attempt, chosen=index))
        yield option if is_idea else option._replace(move=replace(move, label=offer.plan.label)).unlisted()
    if (
        not episode.turn.helpers
        and len(candidates(episode)) > 1
        and episode.facing in episode.scenario.obstacles
    ):
        yield Option(Move("pass", "Pass", by_command=True), company.pass_spotlight)
    for index, skill in enumerate(idea.others):
        yield Option(Move(f"other{index}", f"Use {skill} instead"), partial(rulings.use_skill, skill=skill))
    for index, skill in enumerate(rulings.skills_to_offer(hero)):
        move = Move(f"skill{index}", f"{skill} {difficulty.rank_in(hero, skill)}", menu="Another skill…")
        yield Option(move, partial(rulings.use_skill, skill=skill))
    yield Option(Move(NEVER_MIND, "Never mind", row=free_moves.LAST_ROW), rulings.withdraw)


def _growing(episode: Episode, hero: Hero) -> Iterator[Option]:
    for how in () if hero.has_grown else growth.offers_to(episode, hero):
        move = Move(f"grow.{how}", *GROWTH[how], suggested=True)
        yield Option(move, partial(growth.grow, hero=hero, how=how))


def _helping(episode: Episode, hero: Hero) -> Iterator[Option]:
    """Extra dice, which are declared before the roll."""
    helpers, alone = episode.turn.helpers, len(episode.standing) == 1

    def assist(referee: EpisodeReferee) -> None:
        hero.assisted_in = episode.stage
        helpers.append(SIDEKICK if alone else hero.name)

    def use_edge(referee: EpisodeReferee) -> None:
        episode.edges -= 1
        helpers.append(EDGE)

    def use_feature(referee: EpisodeReferee, name: str) -> None:
        episode.features_used.append(name)
        helpers.append(name)

    def use_gear(referee: EpisodeReferee, name: str) -> None:
        hero.gear_used = True
        hero.kit_used.append(name)
        helpers.append(quoting(hero.player, name))

    if (
        len(helpers) >= difficulty.MAX_HELPERS
        or hero not in episode.standing
        or not _a_die_could_help(episode)
    ):
        return
    if hero.assisted_in != episode.stage and (alone or hero is not episode.hero):
        yield Option(Move("assist", "Robot, assist" if alone else "Assist", "🤝", row=1), assist)
    if hero is episode.hero:
        if episode.edges:
            yield Option(Move("edge", f"Use an edge ({episode.edges})", row=1), use_edge)
        for number, name in enumerate(_kit_left(hero)):
            yield Option(Move(f"gear{number or ''}", f"Use {name}", row=1), partial(use_gear, name=name))
        if feature := _feature_to_use(episode):
            yield Option(Move("feature", f"Use {feature}", "🚀", row=2), partial(use_feature, name=feature))


def _feature_to_use(episode: Episode) -> str | None:
    """Each of the ship's helps once in an episode, when the crew are flying or fighting her."""
    is_aboard = episode.obstacle.kind in ("flight", "space battle")
    return next(
        (name for name in episode.ship.abilities if is_aboard and name not in episode.features_used), None
    )


def _kit_left(hero: Hero) -> list[str]:
    """Each of their newest abilities and pieces of gear helps once in an episode."""
    gear = [item.name for item in hero.sheet.gear if not item.one_use]
    kit = list(dict.fromkeys([*hero.sheet.abilities[-1:], *gear[-2:]]))
    # An episode that was saved before kit was counted knows only that some was used.
    return [] if hero.gear_used and not hero.kit_used else [name for name in kit if name not in hero.kit_used]


def _a_die_could_help(episode: Episode) -> bool:
    """An extra die shows 6 at most, so it is wasted on a ruling that needs more, or that can't fail."""
    if episode.turn.idea is None:
        return True
    offer = difficulty.offer_for_idea(episode)
    return 1 < offer.tn - offer.plan.bonus <= 6


def answerer(episode: Episode) -> Hero:
    """Who may let a hit stand: its victim or, for the ship, whoever acted last."""
    if episode.struck is not None and episode.struck != SHIP:
        return episode.heroes[episode.struck]
    return episode.hero if episode.hero.present else episode.crew[0]


def _answering_hit(episode: Episode, hero: Hero) -> Iterator[Option]:
    assert episode.struck is not None
    struck = episode.sheet_of(episode.struck)
    if struck.last_hit and hero.sheet.hero_points:
        for use in map(str, hero_points.answers_to(struck.last_hit, hero.sheet, struck, episode.rules)):
            yield Option(
                Move(use, use.title(), "⭐", suggested=True), partial(attempts.answer_hit, hero=hero, use=use)
            )
    if hero is answerer(episode):
        yield Option(Move("take", "Take the hit", row=1), attempts.take_hit)
