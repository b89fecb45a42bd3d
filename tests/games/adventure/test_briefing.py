"""What a narrator may be told of an episode."""

import pytest

from games.adventure import briefing
from games.adventure.balance.simulation import SENSIBLE, next_move
from games.adventure.game import ADVENTURE
from games.adventure.pack.packs import bundled_plot, bundled_titles
from games.adventure.telling.referee import fill
from games.adventure.world import surroundings
from games.dice.source import Dice
from games.narration.prompts import quoted


def secrets_of(episode):
    story, known = episode.story, episode.facts
    texts = [text for id, text in story.clues.items() if id not in known]
    texts += [topic.answer for id, (_, topic) in episode.scenario.topics.items() if id not in known]
    texts += [thing.look for id, thing in story.things.items() if id not in known]
    texts += [place.first for id, place in story.places.items() if id not in known]
    texts += [each.text for each in (*story.endings.values(), *story.front[episode.omens_told :])]
    return [quoted(fill(episode, text))[1:80] for text in texts]


@pytest.mark.parametrize("title", bundled_titles())
def test_no_prompt_holds_what_the_crew_have_yet_to_find(title):
    dice, checked = Dice(seed=2), 0
    episode = ADVENTURE.sample(1, dice, plot=bundled_plot(title))
    hero = episode.heroes[1]
    while not episode.outcome:
        ADVENTURE.apply(episode, *next_move(episode, SENSIBLE, dice), dice, {})
        asked = [briefing.description(episode, hero, "I hum")]
        asked += [briefing.answer(episode, id, hero, "Well?", []) for id in surroundings.people(episode)]
        sent, secrets = "".join(prompt.material for prompt in asked), secrets_of(episode)
        assert [secret for secret in secrets if secret in sent] == []
        assert all(prompt.most_tokens < 1_700 for prompt in asked)
        checked += len(secrets)
    assert checked > 100


@pytest.mark.parametrize(
    ("faces", "then", "outcome"),
    [([1], "accept", "it fails"), ([1], "rescue", "at a cost"), ([6, 6, 6, 1], None, "splendidly")],
)
def test_an_idea_is_told_as_it_finally_fell(faces, then, outcome):
    dice = Dice(seed=2)
    episode = ADVENTURE.sample(1, dice, plot=bundled_plot(bundled_titles()[0]))
    while episode.phase != "choose":
        assert briefing.TypedRoll.awaiting(episode, 1) is None
        ADVENTURE.apply(episode, *next_move(episode, SENSIBLE, dice), dice, {})
    ADVENTURE.apply(episode, 1, "idea", dice, {"action": "I juggle", "skill": "Juggling"})
    episode.heroes[1].ruling.idea.tn, told = 12, []
    dice.script.extend(faces)
    for key in filter(None, ("own.roll", then)):
        roll = briefing.TypedRoll.awaiting(episode, 1)
        told.append(roll.result(ADVENTURE.apply(episode, 1, key, dice, {})))
    assert told[:-1] in ([], [None])
    assert '"I juggle"' in told[-1].material and told[-1].material.endswith(outcome)
