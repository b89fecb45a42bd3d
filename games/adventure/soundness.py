"""Whether an episode could have come from play. An import asks, as a file can be edited."""

import re

from games.adventure.answering.queries import MOST_ANSWERS
from games.adventure.intents import Ask, Borrow, Choose, Deed, Face, Go, Say
from games.adventure.pack.plot import Plot
from games.adventure.pack.proving import faults_of
from games.adventure.pack.scenario import ways_of
from games.adventure.pack.verbs import verbs
from games.adventure.world.changes import MOST_MEMORIES, MOST_PROPS, MOST_TRUTHS, Standing
from games.adventure.world.entities import PROP
from games.adventure.world.state import MAX_HEROES, WALKED_AWAY, Episode, Hero
from games.adventure.world.surroundings import ATTITUDES
from games.adventure.world.turns import Turn
from games.operation_future.roll_syntax.check_reader import MAX_EXTRA_DICE, MAX_TN
from games.operation_future.sheets.sheet import MAX_POINTS
from games.operation_future.soundness import (
    is_sound_conflict,
    is_sound_judgement,
    is_sound_rules,
    is_sound_sheet,
)
from games.text import is_name
from games.turns import require

MAX_FACTS = 2_000
MOST_TOLD = 20_000


def check(state: Episode) -> None:
    """Looser than `check`, as sheets and house rules can change under an episode."""
    sheets = [state.ship, *(hero.sheet for hero in state.heroes.values())]
    turn, battle = state.turn, state.battle
    counts = [state.crew_size, state.clock_size, state.edges, state.weaknesses, turn.benefits]
    counts += [state.omens_told, state.pressure]
    require(0 <= state.clock <= state.clock_size, "the clock stays on its dial")
    require(all(0 <= count <= MAX_POINTS for count in counts), "counts are in range")
    require(len(state.crew) <= MAX_HEROES and len(turn.helpers) <= MAX_EXTRA_DICE, "the crew fits")
    require(all(player == hero.player for player, hero in state.heroes.items()), "heroes have players")
    require(all(map(is_sound_sheet, sheets)) and is_sound_rules(state.rules), "sheets are in range")
    require(not turn.judgement or is_sound_judgement(turn.judgement), "rolls are fair")
    _check_whereabouts(state)
    _check_world(state)
    _check_turn(state, turn)
    for hero in state.heroes.values():
        _check_what_waits(state, hero)
    if battle:
        require(len(battle.foes) == 1 and is_sound_conflict(battle), "the fight is in range")
        require(battle.attacks_made >= 0, "attacks are counted")


def _check_whereabouts(state: Episode) -> None:
    scenario = state.scenario
    require(isinstance(state.plot, Plot) or not faults_of(state.plot), "the story is sound")
    never_began = not state.place and state.phase in ("lobby", "over")
    require(never_began or state.place in scenario.places, "the crew are somewhere")
    require(state.bound_for in ("", *scenario.places), "the crew are bound for somewhere")
    require(state.facing in ("", *scenario.obstacles, *scenario.improvised), "the obstacle is known")
    require(
        state.facing or (state.phase not in ("choose", "failed") and not state.battle),
        "a roll has a cause",
    )
    require(len(state.facts) <= MAX_FACTS and all(len(fact) <= 100 for fact in state.facts), "facts are few")
    require(state.ending in ("", WALKED_AWAY, *state.story.endings), "the ending is known")
    for hero in state.heroes.values():
        names = [*hero.rolled, *filter(None, [hero.keepsake, hero.scar])]
        require(len(names) <= MAX_FACTS and all(map(is_name, names)), "what a hero has earned has a name")


def _check_turn(state: Episode, turn: Turn) -> None:
    idea, scenario = turn.idea, state.scenario
    tns = [tn for tn in (turn.gm_tn, idea.tn if idea else None) if tn is not None]
    require(all(1 <= tn <= MAX_TN for tn in tns) and len(turn.helpers) <= MAX_EXTRA_DICE, "TNs are in range")
    if idea and (id := state.facing_in(turn)):
        require(id in scenario.obstacles or id in scenario.improvised, "an idea's obstacle is known")
        ways = range(len(ways_of(scenario.obstacle(id))))
        plans = [idea.plan] if idea.plan else []
        require(
            all(way is None or way in ways for way in (idea.way, *(each.way for each in plans))),
            "an idea's way is known",
        )
        require(
            all(each.obstacle == id for each in plans) and idea.beats in ("", *scenario.obstacles),
            "a plan has its aim",
        )
        skills = [idea.skill, *idea.others, *(skill for each in plans for skill in each.skills)]
        require(len(idea.others) <= 2 and all(map(is_name, skills)), "skills have names")


def _check_what_waits(state: Episode, hero: Hero) -> None:
    require(hero.elsewhere in ("", *state.scenario.places) and hero.prompts >= 0, "a hero is somewhere")
    if ruling := hero.ruling:
        require(
            ruling.player == hero.player and ruling.idea and ruling.idea.obstacle, "a ruling is on a plan"
        )
        require(state.place and not ruling.judgement, "a ruling has yet to be rolled")
        _check_turn(state, ruling)
    if taken := hero.retraction:
        for standing in (each for pair in taken.things.values() for each in pair if each):
            _check_standing(state, standing)
        moods = [fact.partition(" ") for each in taken.moods for fact in each]
        require(
            all(mood in ATTITUDES and id in state.story.people for mood, _, id in moods), "moods are known"
        )
    if query := hero.query:
        require(
            state.place and 0 < len(query.labels) == len(query.deeds) <= MOST_ANSWERS,
            "a question has answers",
        )
        require(all(_is_of_this_story(state, deed) for deed in query.deeds), "an answer is of this story")


def _is_of_this_story(state: Episode, deed: Deed) -> bool:
    scenario = state.scenario
    match deed:
        case Ask():
            return deed.topic in scenario.topics
        case Say():
            return deed.to in state.story.people
        case Borrow():
            return deed.owner in state.story.people
        case Go():
            return deed.to in ("", *scenario.places)
        case Face():
            return deed.obstacle in scenario.obstacles
        case Choose():
            return deed.choice in state.story.choices
    return True


def _check_standing(state: Episode, standing: Standing) -> None:
    is_somewhere = standing.place in ("", *state.scenario.places)
    require(is_somewhere and standing.keeper in ("", *state.story.people), "a thing is somewhere")
    require(standing.states.keys() <= verbs().states.keys(), "a thing's states are known")


def _check_world(state: Episode) -> None:
    world, story = state.world, state.story
    require(len(world.truths) <= MOST_TRUTHS and len(world.props) <= MOST_PROPS, "the world is small")
    require(len(world.told) <= MOST_TOLD and len(world.things) <= MOST_TOLD, "the world is small")
    require(
        all(re.fullmatch(rf"{PROP}[0-9]{{1,9}}", id) and id in world.things for id in world.props),
        "props are kept",
    )
    for standing in world.things.values():
        _check_standing(state, standing)
    for person, memories in world.memories.items():
        require(person in story.people and len(memories) <= MOST_MEMORIES, "people remember a few things")
