"""A hero's attempt: the roll, a Hero Point, and what follows."""

from games.adventure.pack.general import general
from games.adventure.pack.scenario import TEND
from games.adventure.play import (
    changing,
    difficulty,
    effects,
    fighting,
    flow,
    gathering,
    helping,
    outcomes,
    rulings,
)
from games.adventure.play.difficulty import Means
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee, fill
from games.adventure.world import entities
from games.adventure.world.state import Comeback, Episode, Hero
from games.adventure.world.turns import Idea
from games.operation_future.combat.fight import Fight
from games.operation_future.rules.judgement import Judgement, Tier, judge
from games.operation_future.sheets import hero_points
from games.operation_future.sheets.hero_points import Use
from games.references import ref, worded


def chosen_means(episode: Episode) -> Means:
    return difficulty.means_for(episode, episode.hero, episode.ways[episode.turn.chosen])


def roll_ruling(referee: EpisodeReferee) -> None:
    """The hero's own ruling takes the board."""
    episode, hero, turn = referee.state, referee.hero, referee.hero.ruling
    assert turn
    gathering.cut_to(referee, referee.place)
    id, hero.ruling, hero.query = episode.facing_in(turn), None, None
    if id == episode.facing:
        if episode.phase == "choose":
            rulings.take_over_help(episode, turn)
        helping.give_back_on_board(episode)
    else:
        flow.step_up_to(referee, id)
    episode.turn = turn
    attempt(referee, difficulty.place_of_idea(episode, turn))


def attempt(referee: EpisodeReferee, chosen: int) -> None:
    episode, hero, turn = referee.state, referee.state.hero, referee.state.turn
    offer = difficulty.offers_to(episode, hero)[chosen]
    means, check = offer.means, difficulty.check_for(episode, turn, offer)
    turn.chosen, turn.judgement = chosen, judge(check, referee.dice)
    hero.turns += 1
    for each in (each.retraction for each in episode.heroes.values()):
        if each:  # Once dice have fallen, what led up to them stands.
            each.is_open = False
    if means.skill not in hero.rolled:
        hero.rolled.append(means.skill)
    if means.way is None:
        hero.improvised.append(means.skill)
    if turn.comeback:
        referee.read(turn.comeback, hero, "consequence")
        episode.comebacks = [each for each in episode.comebacks if each.text != turn.comeback]
        if hero.ruling:
            hero.ruling.comeback = ""
    hero.sheet.close_hits()
    referee.report(facts.Attempted(hero=hero.name, attempt=means.label, judgement=turn.judgement), hero)
    if turn.judgement.failed and hero.sheet.hero_points:
        episode.ask("failed")
    else:
        settle(referee)


def rescue(referee: EpisodeReferee) -> None:
    episode, hero = referee.state, referee.state.hero
    obstacle, judgement = episode.obstacle, episode.turn.judgement
    assert judgement
    consequence, comeback = obstacle.consequence, obstacle.comeback
    if consequence is None:
        nuisance = referee.dice.pick(general().consequences)
        consequence, comeback = nuisance.consequence, nuisance.comeback
    label = chosen_means(episode).label
    referee.report(
        hero_points.rescue(hero.sheet, judgement, label, referee.dice, fill(episode, consequence, hero)),
        hero,
    )
    episode.rescues += 1
    settle(referee, (consequence, comeback))


def settle(referee: EpisodeReferee, nuisance: tuple[str, str | None] | None = None) -> None:
    """`nuisance` is the Consequence of a Hero Point, and how it comes back."""
    episode, hero, judgement = referee.state, referee.state.hero, referee.state.turn.judgement
    assert judgement
    referee.actor, means = hero, chosen_means(episode)
    idea = episode.ways[episode.turn.chosen]
    if isinstance(idea, Idea):
        _tell_own_deed(referee, idea, judgement)
    _tell_outcome(referee, means, judgement)
    if isinstance(idea, Idea) and not judgement.failed:
        _make_it_stay(referee, idea)
    if judgement.failed or judgement.consequence:
        outcomes.leave_scar(referee)
    if not judgement.failed:
        _note_deed(episode, hero, means, judgement.tier)
    _reward_daring(referee, means, judgement)
    episode.turn.benefits = judgement.benefits
    if fight := episode.fight:
        _settle_exchange(referee, fight, means, judgement, nuisance)
    else:
        _settle_obstacle(referee, means, judgement, nuisance)
    flow.proceed(referee)


def _tell_own_deed(referee: EpisodeReferee, idea: Idea, judgement: Judgement) -> None:
    """The roll has quoted the player's words, so they aren't told back again."""
    episode, plan = referee.state, idea.plan
    framing = plan.framing if plan and idea.way is None else None
    if framing and referee.improvise(framing.fails if judgement.failed else framing.works):
        return
    if judgement.failed:
        if episode.facing in episode.scenario.improvised:
            referee.read(referee.dice.pick(general().fumbles))
        elif episode.battle and idea.way is None:
            referee.read("It very nearly comes off, and changes nothing.")
        return
    handle = plan.handling if plan else None
    thing = entities.find(episode, referee.hero, handle.thing) if handle else None
    if thing and thing.written and thing.written.then:
        changing.notice(referee, thing)
    if handle and thing and thing.written and handle.verb in thing.written.does and idea.way is None:
        referee.read(thing.written.does[handle.verb].text)
    elif (
        episode.battle and plan and plan.deed and (idea.way is None or (plan.uses and not plan.framing))
    ):  # An exchange has no words of its own.
        referee.say(f"You {ref(plan.deed)}.", "story")


def _make_it_stay(referee: EpisodeReferee, idea: Idea) -> None:
    episode = referee.state
    is_the_end = "end" in episode.obstacle.on_success and not episode.battle
    handle = idea.plan.handling if idea.plan else None
    if (idea.way is None or handle) and not is_the_end and not episode.facing.startswith(TEND):
        # To beat an obstacle is its own reward. It is remembered, and a later plan may build on it.
        is_a_preparation = episode.facing in episode.scenario.improvised or handle is not None
        changing.leave_truth(referee, idea, has_die=is_a_preparation and not idea.beats)


def _tell_outcome(referee: EpisodeReferee, means: Means, judgement: Judgement) -> None:
    episode, way = referee.state, means.way
    obstacle, battle = episode.obstacle, episode.battle
    how, idea = None, episode.ways[episode.turn.chosen]
    plan = idea.plan if isinstance(idea, Idea) else None
    has_own_means = plan and plan.deed and plan.uses and not plan.framing
    if way and (
        way.tells_all or judgement.failed or not has_own_means
    ):  # Or its words would swap their spanner for a fork.
        how = way.failure if judgement.failed else way.success
    if battle:  # A fight repeats its exchanges, but not their prose.
        if how and how not in battle.told:
            battle.told.append(how)
            referee.read(how)
        return
    passages = [how]
    if not (way and way.tells_all):
        passages.append(obstacle.failure if judgement.failed else obstacle.success)
    if judgement.tier > Tier.SUCCESS:
        passages.append(obstacle.great)
    referee.read(" ".join(filter(None, passages)))


def _reward_daring(referee: EpisodeReferee, means: Means, judgement: Judgement) -> None:
    hero = referee.state.hero
    if (
        means.style == "daring"
        and not judgement.consequence
        and hero.sheet.daring_awards < difficulty.MAX_AWARDS
    ):
        hero.sheet.daring_awards += 1
        hero_points.award(hero.sheet, 1)
        referee.report(facts.DaringRewarded(hero=hero.name), hero)


def time_for_a_miss(episode: Episode, means: Means) -> int:
    """If no Hero Point is spent on it."""
    return outcomes.time_taken(episode.obstacle, missed=True) + bool(means.way and means.way.risk == "alarm")


def _settle_obstacle(
    referee: EpisodeReferee, means: Means, judgement: Judgement, nuisance: tuple[str, str | None] | None
) -> None:
    episode, way = referee.state, means.way
    obstacle = episode.obstacle
    if judgement.failed:
        risk = way.risk if way else ""
        if risk == "trouble" and obstacle.consequence:
            _plant(referee, obstacle.consequence, obstacle.comeback)
        harm = ["harm"] if risk == "harm" and "harm" not in obstacle.on_failure else []
        return outcomes.conclude(referee, False, time_for_a_miss(episode, means), harm)
    more = list(way.on_success) if way else []
    steps = outcomes.time_taken(episode.obstacle, missed=bool(nuisance))
    if nuisance:
        _plant(referee, *nuisance)
    elif way and way.gain == "time":
        steps -= 1
    elif way and way.gain and "end" not in obstacle.on_success:
        more.append(way.gain)
    if judgement.tier > Tier.SUCCESS:
        more += obstacle.on_great
    return outcomes.conclude(referee, True, steps, more)


def rescue_ends_fight(episode: Episode) -> bool:
    """A rescued attack deals only the weapon's Damage, which may be all that the foe has left."""
    return episode.battle is not None and episode.battle.foe.left <= episode.rules.weapon_damage


def _settle_exchange(
    referee: EpisodeReferee,
    fight: Fight,
    means: Means,
    judgement: Judgement,
    nuisance: tuple[str, str | None] | None,
) -> None:
    """A way out wears down the foe's will as an attack does its body."""
    episode, battle = referee.state, referee.state.battle
    assert battle
    fight.act(episode.turn.player)
    if not judgement.failed:
        for_style = 0 if nuisance else difficulty.STYLE_DAMAGE[means.style]
        hurt = fight.hurt_foe(0, episode.rules.weapon_damage + judgement.damage + for_style)
        battle.was_talked_down = not means.is_attack
        referee.report(
            hurt if means.is_attack else facts.FoeSwayed(foe=hurt.foe, left=hurt.left, ranks=hurt.ranks)
        )
        effects.apply(referee, means.way.on_success if means.way else ())
        if means.way and means.way.gain and not nuisance and not battle.has_gained:
            battle.has_gained = True
            effects.gain(referee, means.way.gain)
    leaves_opening = nuisance or (judgement.failed and means.style != "careful")
    if nuisance and not battle.planted:
        battle.planted = True
        _plant(referee, *nuisance)
    elif leaves_opening and fight.leave_opening():
        referee.report(facts.Setback(how="opening"))


def _plant(referee: EpisodeReferee, consequence: str, comeback: str | None) -> None:
    episode, hero = referee.state, referee.state.hero
    referee.read(consequence, hero, "consequence")
    if comeback and not episode.in_climax:
        text = fill(episode, comeback, hero)
        episode.comebacks.append(Comeback(text=text, planted_in=episode.stage, player=hero.player))


def _note_deed(episode: Episode, hero: Hero, means: Means, tier: int) -> None:
    """Keep each hero's finest moment for the epilogue. A player's own words rank high."""
    idea = episode.ways[episode.turn.chosen]
    is_own = isinstance(idea, Idea) and means.way is None
    own_deed = idea.plan.deed if isinstance(idea, Idea) and idea.plan else ""
    written = means.way.deed if means.way else None
    worth = tier + difficulty.STYLE_DAMAGE[means.style] + 2 * (is_own + episode.in_climax) + 3 * bool(written)
    if worth >= hero.deed_worth:
        hero.deed_worth, hero.is_deed_plain = worth, not (written or is_own)
        quoted = f"said “{ref(means.label)}”, and made it work"
        own = changing.as_an_achievement(hero, own_deed) if own_deed else quoted
        hero.deed = fill(episode, written) if written else worded(own)


def retreat(referee: EpisodeReferee) -> None:
    fighting.end(referee, won=False)
    flow.proceed(referee)


def take_benefit(referee: EpisodeReferee, what: str) -> None:
    referee.state.turn.benefits -= 1
    effects.gain(referee, what)
    flow.proceed(referee)


def answer_hit(referee: EpisodeReferee, hero: Hero, use: str) -> None:
    episode = referee.state
    assert episode.struck is not None
    struck = episode.sheet_of(episode.struck)
    referee.report(hero_points.answer_hit(hero.sheet, Use(use), struck, episode.rules), hero)
    if use == Use.PROTECT:
        episode.struck = hero.player
    flow.proceed(referee)


def take_hit(referee: EpisodeReferee) -> None:
    episode = referee.state
    if episode.struck is not None:
        episode.sheet_of(episode.struck).close_hits()
    flow.proceed(referee)
