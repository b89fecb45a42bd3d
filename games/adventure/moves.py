"""What each player may do now. Each move is listed once, with the deed that it stands for."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from games.adventure import free_moves, own_moves
from games.adventure.pack.story import Story
from games.adventure.play import attempts, company, difficulty, flow, growth, helping, rulings
from games.adventure.play.spotlight import candidates
from games.adventure.world.state import MAX_HEROES, SHIP, Episode, Hero
from games.operation_future.listening import MAX_TYPED
from games.operation_future.rules.odds import percent
from games.operation_future.sheets import hero_points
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
        return
    for owner in episode.crew:
        yield from (option.unlisted() for option in own_moves.options(episode, hero, owner))
    if episode.phase == "hit":
        yield from _answering_hit(episode, hero)
    elif flow.has_fallen(episode):
        yield Option(Move(CARRY_ON, "Carry on", suggested=True), company.pass_over_fallen)
    elif episode.is_between_rolls:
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
        yield from free_moves.options(episode, hero)
        return
    if hero is episode.hero:
        yield from _choosing(episode, hero)
    for extra in helping.extras(episode, hero, episode.turn):
        row = 2 if extra.key == "feature" or extra.key.startswith("truth") else 1
        yield Option(Move(extra.key, extra.label, extra.icon, row=row), partial(own_moves.add, extra=extra))
    yield from (option.unlisted() for option in free_moves.options(episode, hero))


def _answering_query(episode: Episode, hero: Hero) -> Iterator[Option]:
    """Its answers are the only buttons, but anything else can still be typed."""
    assert episode.query
    by_key = {option.move.key: option for option in _acting(episode, hero) if option.move.key != NEVER_MIND}
    for option in filter(None, (by_key.pop(key, None) for key in episode.query.keys)):
        yield option._replace(move=replace(option.move, by_command=False, menu="", row=0, suggested=True))
    yield from (option.unlisted() for option in by_key.values())
    yield Option(Move(NEVER_MIND, "Never mind", row=free_moves.LAST_ROW), rulings.withdraw_from_board)


def best_first(episode: Episode, offers: Mapping[int, difficulty.Offer]) -> list[int]:
    """The likeliest first, and the story's own before general ones. In a fight, a way out comes early."""
    own = len(episode.obstacle.ways)
    order = sorted(offers, key=lambda index: (-offers[index].odds, index >= own))
    if episode.battle:
        other_kind = [at for at in order if offers[at].means.is_attack != offers[order[0]].means.is_attack]
        # A hero with no stomach for it isn't urged to attack.
        if other_kind and (offers[other_kind[0]].odds >= 0.5 or offers[order[0]].means.is_attack):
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
        means, tn, odds = offers[index]
        move = Move(f"try{index}", f"{means.label} · {percent(odds)}", suggested=True)
        if index not in shown:
            move = replace(move, menu="Another way…", detail=f"{means.stat} + {means.skill}, TN {tn}")
        yield Option(move, partial(attempts.attempt, chosen=index))
    row = free_moves.LAST_ROW
    if episode.turn.idea:  # A game that was saved when rulings were given on the board.
        yield from own_moves.other_skills(hero, episode.turn, "")
        yield Option(Move(NEVER_MIND, "Never mind", row=row), rulings.withdraw_from_board)
    elif not episode.turn.passed and not episode.turn.helpers and len(candidates(episode)) > 1:
        yield Option(Move("pass", "Pass", row=row), company.pass_spotlight)
    if flow.may_turn_away(episode):
        yield Option(Move("later", "Not now", row=row), flow.turn_away)
    elif episode.battle:
        yield Option(Move("retreat", "Retreat", row=row), attempts.retreat)


def _growing(episode: Episode, hero: Hero) -> Iterator[Option]:
    for how in () if hero.has_grown else growth.offers_to(episode, hero):
        move = Move(f"grow.{how}", *GROWTH[how], suggested=True)
        yield Option(move, partial(growth.grow, hero=hero, how=how))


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
