"""The oracle's facts, for the log and in the story."""

from cogs.common.sentences import sentence
from cogs.common.story import Line, Style, event, lines_of
from games.facts import facts_in
from games.oracle import facts
from games.oracle.facts import (
    OracleAnswered,
    OraclePrompted,
    SceneTested,
    StoryEnded,
    StoryOpened,
    ThreadChanged,
)

FACTS = facts_in(facts)
TURNS = {
    "expected": "As you expected.",
    "altered": "With one difference:",
    "interrupted": "Before that can happen:",
}


def verdict_of(fact: OracleAnswered) -> str:
    verdict = "Yes" if fact.is_yes else "No"
    return f"{verdict}, with a twist" if fact.twist else verdict


def _asked(question: str) -> str:
    return question if question[-1:] in "?.!…" else f"{question}:"


@sentence.register
def _answered(fact: OracleAnswered) -> str:
    return f"{fact.question} {verdict_of(fact)}. {fact.twist}".strip(". ")


@sentence.register
def _prompted(fact: OraclePrompted) -> str:
    return f"{_asked(fact.question)} {fact.answer}"


@sentence.register
def _scene_tested(fact: SceneTested) -> str:
    return f"{fact.title} ({fact.how}) {fact.turn}".strip()


@sentence.register
def _story_opened(fact: StoryOpened) -> str:
    return fact.scene


@sentence.register
def _thread_changed(fact: ThreadChanged) -> str:
    return f"{'A new thread' if fact.how == 'opened' else 'Settled'}: {fact.text}"


@lines_of.register
def _answer_in_story(fact: OracleAnswered) -> list[Line]:
    return event("🔮", f"{_asked(fact.question)} {verdict_of(fact)}. {fact.twist}".strip())


@lines_of.register
def _prompt_in_story(fact: OraclePrompted) -> list[Line]:
    return event("🔮", sentence(fact))


@lines_of.register
def _scene_in_story(fact: SceneTested) -> list[Line]:
    turn = event("⚡", fact.turn) if fact.turn else []
    return [Line(Style.SCENE, fact.title, "🎬"), *turn]


@lines_of.register
def _opening_in_story(fact: StoryOpened) -> list[Line]:
    return [
        Line(Style.SCENE, "It begins", "🎬"),
        Line(Style.PROSE, fact.scene),
        *_thread_in_story(ThreadChanged(how="opened", text=fact.thread)),
    ]


@lines_of.register
def _thread_in_story(fact: ThreadChanged) -> list[Line]:
    return event("🧵", sentence(fact))


@sentence.register
def _story_ended(fact: StoryEnded) -> str:
    return f"The end of {fact.title}"


@lines_of.register
def _end_in_story(fact: StoryEnded) -> list[Line]:
    return [Line(Style.SCENE, sentence(fact), "🌠"), Line(Style.PROSE, fact.epilogue)]
