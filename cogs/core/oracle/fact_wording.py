"""The oracle's facts, for the log and in the story."""

from cogs.common.story import Line, Style, event, worded_by
from games.facts import Fact, facts_in
from games.oracle import facts

TURNS = {
    "expected": "As you expected.",
    "altered": "With one difference:",
    "interrupted": "Before that can happen:",
}


def verdict_of(fact: facts.OracleAnswered) -> str:
    verdict = "Yes" if fact.is_yes else "No"
    return f"{verdict}, with a twist" if fact.twist else verdict


def _asked(question: str) -> str:
    return question if question[-1:] in "?.!…" else f"{question}:"


def _in_the_log(fact: Fact) -> str:
    match fact:
        case facts.OracleAnswered():
            return f"{fact.question} {verdict_of(fact)}. {fact.twist}".strip(". ")
        case facts.OraclePrompted():
            return f"{_asked(fact.question)} {fact.answer}"
        case facts.SceneTested():
            return f"{fact.title} ({fact.how}) {fact.turn}".strip()
        case facts.StoryOpened():
            return fact.scene
        case facts.ThreadChanged():
            return f"{'A new thread' if fact.how == 'opened' else 'Settled'}: {fact.text}"
        case facts.StoryEnded():
            return f"The end of {fact.title}"
    return fact.TAG


def _in_the_journal(fact: Fact) -> list[Line]:
    match fact:
        case facts.OracleAnswered():
            return event("🔮", f"{_asked(fact.question)} {verdict_of(fact)}. {fact.twist}".strip())
        case facts.OraclePrompted():
            return event("🔮", _in_the_log(fact))
        case facts.SceneTested():
            turn = event("⚡", fact.turn) if fact.turn else []
            return [Line(Style.SCENE, fact.title, "🎬"), *turn]
        case facts.StoryOpened():
            thread = _in_the_journal(facts.ThreadChanged(how="opened", text=fact.thread))
            return [Line(Style.SCENE, "It begins", "🎬"), Line(Style.PROSE, fact.scene), *thread]
        case facts.ThreadChanged():
            return event("🧵", _in_the_log(fact))
        case facts.StoryEnded():
            return [Line(Style.SCENE, _in_the_log(fact), "🌠"), Line(Style.PROSE, fact.epilogue)]
    return []


FACTS = worded_by(facts_in(facts), _in_the_log, _in_the_journal)
