"""No question, in any scene of any story, changes anything but what is known."""

from contextlib import suppress
from copy import deepcopy
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.listener.ear import load_listening
from games.adventure.balance.simulation import SENSIBLE, next_move
from games.adventure.game import ADVENTURE
from games.adventure.pack.logic import read_effect
from games.adventure.pack.packs import bundled_plot, bundled_titles
from games.adventure.world import entities, surroundings
from games.dice.source import Dice
from games.errors import Refusal
from tests.support.evenings import EVERY_TITLE, story_called

OF_A_NAME = (
    "where is {}?", "is {} open?", "what is in {}?", "can I take {}?", "could we burn {}?",
    "should I hit {}?",
    "is there another {}?", "what if I broke {}?", "{}?", "can we go to {}?", "am I at {} or here?",
    "who has {}", "can I give {} my gear?", "what does {} want?", "can I search {}?",
)  # fmt: skip
OF_A_DEED = (
    "can I {}?",
    "should we {}?",
    "what if we {}?",
    "why don't we {}",
    "{}?",
    "what happens if I {}?",
)


def questions_in(episode):
    names = [each.name for each in entities.within_reach(episode, episode.heroes[1])]
    names += [episode.scenario.places[to].name for to in surroundings.exits(episode)]
    deeds = [move.label.partition(" · ")[0].lower() for move in ADVENTURE.moves(episode, 1)]
    asks = [topic.label for each in surroundings.people(episode).values() for topic in each.topics.values()]
    return [
        *(form.format(name) for name in names for form in OF_A_NAME),
        *(form.format(deed.rstrip("?…")) for deed in [*deeds, "wait", "give up"] for form in OF_A_DEED),
        *(f"{ask.rstrip('?')}?" for ask in asks),
    ]


def what_is_so(episode):
    """All but knowledge: what has been seen, heard and learned, and what the GM is waiting to be told."""
    story = episode.story
    sources = [*story.things.values(), *(topic for _, topic in episode.scenario.topics.values())]
    learned = {read_effect(effect).id for source in sources for effect in source.then}
    known = {*story.things, *story.people, *story.clues, *episode.scenario.topics, *learned}
    deeds = {fact for fact in episode.facts - known if not fact.startswith(("refused", "barred"))}
    moved = {
        id: each for id, each in episode.world.things.items() if each.holder or each.states or each.is_gone
    }
    heroes = [
        (hero.sheet.model_dump(), episode.place_of(hero), hero.present) for hero in episode.heroes.values()
    ]
    counts = episode.model_dump(
        include={"clock", "edges", "ending", "outcome", "paused", "comebacks", "ship"}
    )
    return deeds, moved, heroes, counts


def ask(episode, question):
    asked = episode.model_copy()
    for name in ("heroes", "facts", "world", "turn", "battle", "ship", "comebacks"):
        setattr(asked, name, deepcopy(getattr(episode, name)))
    dice = Dice([99], seed=1)
    with suppress(Refusal):
        ADVENTURE.hear(asked, 1, question, dice, load_listening().ear())
    assert what_is_so(asked) == what_is_so(episode) and list(dice.script) == [99], question


def moments(story, seed):
    dice = Dice(seed=seed)
    episode = ADVENTURE.sample(2, dice, plot=story)
    while not episode.outcome:
        ADVENTURE.apply(episode, *next_move(episode, SENSIBLE, dice), dice, {})
        if not episode.outcome:
            yield episode


@given(st.sampled_from(bundled_titles()), st.integers(0, 999), st.integers(1, 120), st.randoms())
def test_a_question_changes_nothing_but_what_is_known(title, seed, moves, random):
    *_, episode = islice(moments(bundled_plot(title), seed), moves)
    if not episode.outcome:
        ask(episode, random.choice(questions_in(episode)))


@pytest.mark.slow
@pytest.mark.parametrize("title", EVERY_TITLE)
def test_in_every_place_of_every_story(title):
    story = story_called(title)
    dice, episode = Dice(seed=1), next(moments(story, 1))
    for place in story.places:
        episode.place, episode.facing, episode.phase, episode.battle = place, "", "explore", None
        episode.facts.add(place)
        for question in dice.shuffled(questions_in(episode))[:25]:
            ask(episode, question)
