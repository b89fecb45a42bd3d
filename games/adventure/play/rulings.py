"""The GM's ruling on a plan. Each hero has their own, which waits until they roll it or take it back."""

from collections.abc import Sequence

from games.adventure.intents import Choose, Deed, Go, Plan
from games.adventure.pack.scenario import OWN_PLAN, TEND, ways_of
from games.adventure.play import difficulty, flow, helping
from games.adventure.play.spotlight import candidates, comeback_due
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import entities, surroundings
from games.adventure.world.state import Episode, Hero
from games.adventure.world.truths import TRUTH
from games.adventure.world.turns import Idea, Turn
from games.operation_future.rules.judgement import difficulty_name
from games.operation_future.rules.skills import STARTER_SKILLS, usual_stat
from games.references import quoting, ref, worded
from games.text import find_exact, listed, shorten

MAX_IDEA = 100


def skills_to_offer(hero: Hero) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*hero.sheet.best_skills(), *STARTER_SKILLS]))[:25]


def label_of(words: str) -> str:
    return shorten(words, MAX_IDEA).rstrip(".") or words[:MAX_IDEA]


def _advantages(episode: Episode, hero: Hero, uses: Sequence[str]) -> list[str]:
    """What the hero really has to hand, each as a reason."""
    reasons = []
    for id in dict.fromkeys(uses):
        if id in episode.story.clues and id in episode.facts:
            reasons.append("what you have learned")
        elif id.startswith(TRUTH):
            reasons.append("what you have already done")
        elif (thing := entities.find(episode, hero, id)) and thing.sort in ("thing", "ship"):
            reasons.append(ref(thing.name))
    return list(dict.fromkeys(reasons))[: difficulty.MOST_EASE]


def _best_that_fits(episode: Episode, hero: Hero, plan: Plan) -> str:
    def bonus(skill: str) -> int:
        stat = difficulty.stat_for(episode, hero, skill, None if usual_stat(skill) else plan.stat)
        return hero.sheet.stat(stat) + difficulty.rank_in(hero, skill)

    return plan.skills[0] if plan.is_a_guess else max(plan.skills, key=bonus)


def idea_for(episode: Episode, hero: Hero, plan: Plan, skill: str = "", stat: str = "") -> Idea:
    """With the hero's best skill that surely fits, or else the likeliest, unless one is named."""
    ways = ways_of(episode.scenario.obstacle(plan.obstacle))
    way, written = plan.way, None if plan.way is None else ways[plan.way]
    fitting = [*plan.skills, *(written.skills if written else ())]
    is_named = bool(skill)
    if not skill:
        skill = difficulty.means_for(episode, hero, written).skill if written else ""
        skill = skill or _best_that_fits(episode, hero, plan)
    if written and find_exact(skill, written.skills):
        stat = difficulty.stat_for(episode, hero, skill, written.stat)
        tn, why = written.tn or difficulty.STYLE_TNS[written.style], ""
    elif plan.framing and find_exact(skill, plan.skills):
        way, tn, why = None, plan.framing.tn, difficulty_name(plan.framing.tn) or ""
        stat = stat or plan.framing.stat or difficulty.stat_for(episode, hero, skill)
    else:
        way = None
        stat = stat or difficulty.stat_for(episode, hero, skill, None if usual_stat(skill) else plan.stat)
        by_the_obstacle = [each for other in ways for each in other.skills]
        own = [each for other in episode.scenario.obstacle(plan.obstacle).ways for each in other.skills]
        tn, why = difficulty.fair_tn(episode, hero, stat, skill, fitting or by_the_obstacle, near=own)
    advantages = _advantages(episode, hero, plan.uses)
    is_framed = plan.framing is not None and way is None
    is_a_stretch = tn > difficulty.FITTING_TN if is_framed else bool(why) or not fitting
    guess = "The skill is my guess, so name another if it fits better" * (plan.is_a_guess and not is_named)
    reasons = [why, guess, f"Easier, with {listed(advantages)}" if advantages else ""]
    others = [each for each in dict.fromkeys(fitting or skills_to_offer(hero)) if each != skill][:2]
    return Idea(
        label=quoting(hero.player, label_of(plan.words)),
        stat=stat,
        skill=hero.own_skill(skill),
        tn=max(1, tn - len(advantages)),
        why=worded(" · ".join(filter(None, reasons))),
        way=way,
        others=[hero.own_skill(each) for each in others],
        obstacle=plan.obstacle,
        plan=plan,
        most_needed=0 if is_a_stretch else _most_needed(bool(advantages), is_written=way is not None),
    )


def _most_needed(is_prepared: bool, *, is_written: bool) -> int:
    """A prepared plan is never worse than even. Nor is a fitting one hopeless, unless it is a button's."""
    if is_prepared:
        return difficulty.EVEN_ODDS
    return 0 if is_written else difficulty.EVEN_ODDS + 1


def give(referee: EpisodeReferee, idea: Idea) -> None:
    """It takes the place of the hero's last, whose help comes with it."""
    episode, hero = referee.state, referee.hero
    due = comeback_due(episode, hero)
    turn = hero.ruling or Turn(player=hero.player, comeback=due.text if due else "")
    if idea.obstacle == episode.facing and episode.phase == "choose":
        take_over_help(episode, turn)
    turn.idea, hero.ruling, hero.query = idea, turn, None
    turn.recency = sum(each.prompts for each in episode.heroes.values())
    hero.prompts += 1
    for id in idea.plan.uses if idea.plan else ():
        truth = episode.world.truth(int(id.removeprefix(TRUTH))) if id.startswith(TRUTH) else None
        if truth and truth.has_die and helping.has_room(episode, turn):
            helping.use_truth(turn, truth)


def take_over_help(episode: Episode, turn: Turn) -> None:
    on_board = episode.turn
    turn.gm_tn = turn.gm_tn or on_board.gm_tn
    has_room = len(turn.helpers) + len(on_board.helpers) <= difficulty.MAX_HELPERS
    if on_board.player == turn.player and has_room:
        turn.helpers, turn.truths = turn.helpers + on_board.helpers, turn.truths + on_board.truths
        on_board.helpers, on_board.truths = [], []


def use_skill(referee: EpisodeReferee, turn: Turn, skill: str) -> None:
    episode, idea = referee.state, turn.idea
    assert idea
    plan = idea.plan or Plan(words=idea.label, skills=[], obstacle=episode.facing_in(turn), way=idea.way)
    ways = ways_of(episode.scenario.obstacle(plan.obstacle))
    if near := [
        at for at in plan.near if at < len(ways) and skill in ways[at].skills and episode.holds(ways[at].when)
    ]:
        plan = plan.model_copy(update={"way": near[0], "near": []})  # With that skill, it is that way.
    turn.idea = idea_for(episode, referee.hero, plan, skill).model_copy(update={"beats": idea.beats})


def withdraw(episode: Episode, hero: Hero) -> None:
    """It costs nothing."""
    if hero.ruling:
        helping.give_back(episode, hero.ruling)
    hero.ruling = None


def withdraw_from_board(referee: EpisodeReferee) -> None:
    episode = referee.state
    if episode.query:
        return episode.ask(episode.phase)
    episode.turn.idea = None
    if episode.facing in episode.scenario.improvised:
        return flow.turn_away(referee)
    return episode.ask("choose")


def _still_stands(episode: Episode, hero: Hero, id: str) -> bool:
    place = episode.place_of(hero)
    if not hero.present or episode.is_down(hero):
        return False
    if id in episode.scenario.improvised:
        return id in (OWN_PLAN + place, TEND + place) and not episode.is_late
    return id in surroundings.obstacles(episode, place)


def _is_overtaken(episode: Episode, hero: Hero, deed: Deed) -> bool:
    place = episode.place_of(hero)
    if isinstance(deed, Choose):
        return deed.choice not in surroundings.choices(episode, place)
    return isinstance(deed, Go) and deed.to == place


def drop_lapsed(referee: EpisodeReferee) -> None:
    """Those that events have overtaken, as when a friend has got the door open."""
    episode = referee.state
    for hero in episode.heroes.values():
        if hero.query and any(_is_overtaken(episode, hero, deed) for deed in hero.query.deeds):
            hero.query = None
        if hero.ruling and not _still_stands(episode, hero, episode.facing_in(hero.ruling)):
            withdraw(episode, hero)
            referee.report(facts.RulingLapsed(hero=hero.name), hero)


def why_it_waits(episode: Episode, hero: Hero) -> str:
    """Nothing, if the hero's ruling can be rolled now."""
    assert hero.ruling
    id, place = episode.facing_in(hero.ruling), episode.place_of(hero)
    if not episode.is_between_rolls:
        return "The last dice must be answered first."
    if episode.battle and not flow.may_turn_away(episode):
        if id != episode.facing:
            return "The fight comes first."
        return "" if hero in candidates(episode) else "You have acted this round, so it is for the next."
    if id in episode.scenario.improvised:
        return ""
    urgent = surroundings.urgent_obstacle(episode, place)
    if urgent:
        return "" if urgent == id else f"One thing comes first: {episode.scenario.obstacle(urgent).name}."
    return "You have a choice to make first." if surroundings.must_choose(episode, place) else ""
