"""Turning to an obstacle, making a choice, and getting a ruling on a plan."""

from collections.abc import Sequence

from games.adventure.answering import looking, queries, talking
from games.adventure.intents import Ask, Choose, Face, HandOver, Look, Plan
from games.adventure.pack.scenario import CLOSER, OWN_PLAN, TEND, ways_of
from games.adventure.play import difficulty, effects, flow, gathering, helping, rulings
from games.adventure.play.spotlight import candidates, spotlight
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import entities, surroundings, truths
from games.adventure.world.state import Episode
from games.adventure.world.turns import Turn
from games.operation_future.rules.odds import percent
from games.references import ref


def _lead_up_to(referee: EpisodeReferee, conditions: Sequence[str]) -> bool:
    """A deed that waits only for a look or a question needn't wait: the GM tells those first."""
    steps = surroundings.free_steps_to(referee.state, referee.place, conditions)
    for id in steps or ():
        if id in referee.state.story.things:
            looking.look(referee, Look(at=id))
        else:
            talking.ask(referee, Ask(topic=id))
    return steps is not None


def _is_open(referee: EpisodeReferee, id: str) -> bool:
    episode = referee.state
    obstacle = episode.scenario.obstacles_at[referee.place].get(id)
    is_untried = obstacle is not None and f"tried {id}" not in episode.facts
    if obstacle and is_untried and _lead_up_to(referee, obstacle.when):
        return id in surroundings.obstacles(episode, referee.place)
    return False


def _explain_why_not(referee: EpisodeReferee, id: str) -> None:
    episode = referee.state
    if id in episode.facts:
        referee.say("That has been done already.")
    elif f"tried {id}" in episode.facts:
        referee.say("That has been tried, and the chance has gone.")
    elif urgent := surroundings.urgent_obstacle(episode, referee.place):
        queries.say_what_comes_first(referee, urgent)
    else:
        referee.say(f"Not as things stand. {surroundings.aim(episode)}".strip())


def _is_down(referee: EpisodeReferee) -> bool:
    episode, hero = referee.state, referee.hero
    if episode.is_down(hero):
        rank = episode.rules.rank_name(hero.sheet.damage)
        referee.say(f"{ref(hero.name)} is {rank}, and can only look and talk.")
    return episode.is_down(hero)


def face(referee: EpisodeReferee, intent: Face) -> None:
    """By a button, the GM picks who is best for it. Whoever types it has stepped up."""
    episode, id = referee.state, intent.obstacle
    if not _is_open(referee, id):
        return _explain_why_not(referee, id)
    hero = None if referee.is_sure else referee.hero
    if queries.is_held_up(referee) or (hero and _is_down(referee)):
        return None
    urgent = surroundings.urgent_obstacle(episode, referee.place)
    if not referee.hero.elsewhere and not flow.may_turn_away(episode):
        urgent = episode.facing
    if (urgent and urgent != id) or (not urgent and surroundings.must_choose(episode, referee.place)):
        return queries.say_what_comes_first(referee, urgent)
    gathering.cut_to(referee, referee.place)
    if id != episode.facing:
        return flow.face(referee, id, hero)
    if hero in candidates(episode) and hero is not episode.hero and not episode.turn.helpers:
        return spotlight(episode, Turn(gm_tn=episode.turn.gm_tn), only=hero)
    return episode.ask("choose")


def choose(referee: EpisodeReferee, intent: Choose) -> None:
    episode, id = referee.state, intent.choice
    choice = episode.story.choices[id]
    if id not in surroundings.choices(episode, referee.place) and id not in episode.facts:
        _lead_up_to(referee, choice.when if referee.place in choice.at else ["late"])
    if id not in surroundings.choices(episode, referee.place):
        return _explain_why_not(referee, id)
    if queries.is_held_up(referee):
        return None
    if episode.battle and not flow.may_turn_away(episode):
        return queries.say_what_comes_first(referee, episode.facing)
    if not referee.is_sure:
        return queries.put(referee, queries.meanings(referee, [intent]), {choice.label: intent})
    gathering.cut_to(referee, referee.place)
    referee.report(facts.ChoiceMade(choice=choice.label))
    referee.read(choice.text)
    effects.once(referee, id, _short_of_the_last_step(episode, choice.then))
    return flow.carry_on(referee)


def _short_of_the_last_step(episode: Episode, then: Sequence[str]) -> list[str]:
    """A choice never fills the clock, which would take away the very thing that was chosen."""
    kept = list(then)
    while "delay" in kept and episode.clock + kept.count("delay") >= episode.clock_size:
        kept.remove("delay")
    return kept


def _aimed(referee: EpisodeReferee, plan: Plan) -> tuple[Plan, str]:
    """The plan as the rules will take it, and any obstacle that it would settle ahead of its time."""
    episode, place, id = referee.state, referee.place, plan.obstacle
    if id and _is_open(referee, id):
        ways = ways_of(episode.scenario.obstacle(id))
        is_a_way = plan.way is not None and 0 <= plan.way < len(ways) and episode.holds(ways[plan.way].when)
        aimed = plan.model_copy(update={"way": plan.way if is_a_way else None})
        urgent = surroundings.urgent_obstacle(episode, place)
        if not urgent or urgent == id:
            return aimed, ""
    unaimed = plan.model_copy(update={"way": None})
    if episode.is_late or (episode.battle and not flow.may_turn_away(episode)):
        return unaimed.model_copy(update={"obstacle": episode.facing}), ""
    is_hurt = any(hero.sheet.damage for hero in episode.crew_at(place))
    if plan.skills[:1] == ["Medicine"] and is_hurt and f"tried {TEND}{place}" not in episode.facts:
        return unaimed.model_copy(update={"obstacle": TEND + place, "skills": ["Medicine"]}), ""
    later = episode.story.obstacles.get(id)
    can_be_settled = later and not (later.stage or later.is_fight or f"tried {id}" in episode.facts)
    return unaimed.model_copy(update={"obstacle": OWN_PLAN + place}), id if can_be_settled else ""


def rule(referee: EpisodeReferee, plan: Plan, skill: str = "", stat: str = "") -> None:
    episode = referee.state
    if _is_down(referee):
        return None
    if plan.obstacle and truths.that_beats(episode, plan.obstacle):
        if _is_open(referee, plan.obstacle):
            return face(referee, Face(obstacle=plan.obstacle))
        plan = plan.model_copy(update={"obstacle": ""})
    if plan.is_too_soon and not plan.obstacle:
        return referee.say("This isn't the place or the moment for that, but keep it in mind: one may come.")
    if plan.obstacle.startswith(CLOSER):
        referee.hero.minding = plan.obstacle.removeprefix(CLOSER)
    aimed, beats = _aimed(referee, _with_its_advantages(referee, plan))
    idea = rulings.idea_for(episode, referee.hero, aimed, skill or plan.named, stat)
    return rulings.give(referee, idea.model_copy(update={"beats": beats}))


def _with_its_advantages(referee: EpisodeReferee, plan: Plan) -> Plan:
    """To name the way that a ruling offered instead is to get the odds that it showed."""
    ruling = referee.hero.ruling
    last = ruling.idea.plan if ruling and ruling.idea else None
    is_its_offer = last and last.obstacle == plan.obstacle and plan.way in last.near
    return plan.model_copy(update={"uses": [*last.uses, *plan.uses]}) if last and is_its_offer else plan


def ask_how(referee: EpisodeReferee) -> None:
    referee.say(
        "How? Tell me what you do, and I will name the roll. Using a thing or a clue makes it easier."
    )


def take_over(referee: EpisodeReferee) -> None:
    """The same plan, with the hero's own odds. The friend's ruling stands until one of them is rolled."""
    episode = referee.state
    ideas = [
        each.ruling.idea
        for each in episode.crew_at(referee.place)
        if each.ruling and each is not referee.hero
    ]
    if plan := next((idea.plan for idea in ideas if idea and idea.plan), None):
        return rule(referee, plan.model_copy(update={"is_a_guess": False, "named": ""}))
    return face(referee, Face(obstacle=episode.facing)) if episode.facing else ask_how(referee)


def hand_over(referee: EpisodeReferee, intent: HandOver) -> None:
    """The friend gets a ruling of their own, which they are as free to turn down."""
    episode, hero = referee.state, referee.hero
    friend, idea = entities.hero_called(episode, intent.to), hero.ruling.idea if hero.ruling else None
    if friend is None or friend not in episode.crew_at(referee.place) or friend is hero:
        return referee.say("They aren't here to take it on.")
    referee.say(f"Over to {ref(friend.name)}.")
    hero.query, referee.actor = None, friend
    if idea and idea.plan and not friend.ruling:
        rulings.withdraw(episode, hero)
        rule(referee, idea.plan.model_copy(update={"is_a_guess": False}))
    elif episode.facing and episode.hero is hero:
        face(referee, Face(obstacle=episode.facing))
    referee.actor = hero
    return None


def refuse_a_die(referee: EpisodeReferee) -> None:
    episode, hero = referee.state, referee.hero
    if hero.ruling and not helping.has_room(episode, hero.ruling):
        reason = "That roll has all the extra dice that can help it"
    else:
        reason = (
            "That has no die left to give" if episode.edges else "You have no edge, or other die of that name"
        )
    referee.say(f"{reason}, so nothing is spent. Say “roll” when you are ready.")


def assist(referee: EpisodeReferee, friend: str = "") -> None:
    """A friend's ruling comes before the roll on the board."""
    episode, hero = referee.state, referee.hero
    turns = [each.ruling for each in episode.crew_at(referee.place) if each.ruling and each is not hero]
    turns.sort(key=lambda turn: -turn.recency)
    meant = entities.hero_called(episode, friend)
    turns = [turn for turn in turns if meant and turn is meant.ruling] or turns
    is_on_board = episode.phase == "choose" and not hero.elsewhere and episode.hero is not hero
    turns = turns or [episode.turn] * is_on_board
    for turn in turns:
        for extra in helping.extras(episode, hero, turn):
            extra.add()
            return _say_what_help_does(referee, turn)
    if not turns:
        return referee.say(f"{ref(hero.name)} stands ready. When a friend is about to roll, that adds a die.")
    if hero.assisted_in == episode.stage:
        return referee.say(
            "You have lent a hand once in this place, so another die must come from someone else."
        )
    roller = ref(episode.heroes[turns[0].player].name)
    return referee.say(f"{roller} is glad of it. Another die wouldn't change the odds, so you keep yours.")


def _say_what_help_does(referee: EpisodeReferee, turn: Turn) -> None:
    episode = referee.state
    roller = episode.heroes[turn.player]
    odds = f", which makes it {percent(difficulty.offer_for_idea(episode, turn).odds)}" if turn.idea else ""
    referee.say(f"{ref(referee.hero.name)} lends a hand. {ref(roller.name)} has an extra die{odds}.")
