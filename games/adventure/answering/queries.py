"""Asking one hero whether they are sure, or which they meant. Nobody else has to wait for the answer."""

from collections.abc import Mapping

from games.adventure.intents import Choose, Deed
from games.adventure.telling.referee import EpisodeReferee, fill
from games.adventure.world import surroundings
from games.adventure.world.turns import Query
from games.references import ref, worded
from games.text import capitalised, shorten

MOST_ANSWERS = 5


def put(referee: EpisodeReferee, question: str, answers: Mapping[str, Deed]) -> None:
    """`answers` are by their labels. These and the question have `ref`'s marks."""
    labels = list(answers)[:MOST_ANSWERS]
    referee.hero.query = Query(
        question=worded(question),
        keys=[],
        is_open=len(labels) > 1,
        labels=[
            worded(capitalised(label)) if len(label) < 80 else shorten(worded(label), 80) for label in labels
        ],
        deeds=[answers[label] for label in labels],
    )
    referee.hero.prompts += 1


def is_held_up(referee: EpisodeReferee) -> bool:
    """Whether the story can't move on yet, because dice are waiting to be answered. If so, it says why."""
    episode = referee.state
    if not episode.is_between_rolls:
        referee.say(
            "In a moment: the last roll has still to be answered. You can look, ask and talk meanwhile."
        )
    return not episode.is_between_rolls


def say_what_comes_first(referee: EpisodeReferee, obstacle: str | None) -> None:
    episode = referee.state
    if obstacle:
        first = episode.scenario.obstacle(obstacle)
        referee.say(f"Not yet, as one thing comes first. {ref(fill(episode, first.prompt, referee.hero))}")
        return
    choices = surroundings.choices(episode, referee.place)
    urgent = {choice.label: Choose(choice=id) for id, choice in choices.items() if choice.urgent}
    put(referee, "First there is a choice to make.\n" + meanings(referee, list(urgent.values())), urgent)


def meanings(referee: EpisodeReferee, deeds: list[Choose]) -> str:
    episode = referee.state
    choices = [episode.story.choices[deed.choice] for deed in deeds]
    return "\n".join(f"{each.label}? {ref(fill(episode, each.means))}" for each in choices)
