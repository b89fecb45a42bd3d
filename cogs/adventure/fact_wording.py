"""An episode's facts in the log and the journal. A recap keeps its turning points, and not its prose."""

from cogs.common.story import Line, Style, event, worded_by
from cogs.operation_future.party.fact_wording import roll_line
from games.adventure.telling import facts
from games.adventure.telling.captions import caption
from games.facts import Fact, facts_in
from games.narration.replies import MARK
from games.operation_future.rules.judgement import Tier

FRAMES = {
    # Each of these has a log entry of its own.
    "move spend": None,
    "move award": None,
    "move growth": None,
    # For episodes from before there were facts.
    "move scene": Line(Style.SCENE, "", "🎬"),
    "move story": Line(Style.PROSE, "", is_detail=True),
    "move omen": Line(Style.PROSE, "", is_detail=True),
    "move great": Line(Style.EVENT, "", "🌟"),
    "move consequence": Line(Style.EVENT, "", "⚡"),
}
_TURNING_POINTS: dict[type[Fact], str] = {
    facts.ClueLearned: "🔎",
    facts.ChoiceMade: "⚖️",
    facts.AttitudeChanged: "🎭",
    facts.TruthSettled: "📌",
    facts.Grew: "📈",
}


def _in_the_log(fact: Fact) -> str:
    match fact:
        case facts.EpisodeStarted():
            return f"{fact.by} started the episode {fact.title}"
        case facts.DaringRewarded():
            return f"{fact.hero} earned a Hero Point for daring"
    return caption(fact).text.rstrip(".")


def _in_the_journal(fact: Fact) -> list[Line]:
    match fact:
        case facts.EpisodeStarted():
            return [Line(Style.CHAPTER, fact.title, "📡")]
        case facts.SceneBegan() | facts.EpisodeEnded():
            kind, text = caption(fact)
            return [Line(Style.SCENE, text, "🎬")] if kind == "scene" else event("🎬", text)
        case facts.Returned():
            return [Line(Style.SCENE, fact.place, "📍", is_detail=True)]
        case facts.Passage(how="consequence"):
            return event("⚡", fact.text)
        case facts.Passage(how="improvised"):
            return [Line(Style.PROSE, fact.text, MARK, "the AI narrator", is_detail=True)]
        case facts.Passage() if fact.how not in ("aside", "answer"):
            return [Line(Style.PROSE, fact.text, is_detail=True)]
        case facts.Acted():
            return [Line(Style.SPEECH, fact.words, speaker=fact.hero, is_detail=True)]
        case facts.Attempted():
            line = roll_line(fact.hero, fact.attempt, fact.judgement)
            return [line._replace(is_detail=fact.judgement.tier <= Tier.SUCCESS)]
        case facts.CrewChanged():
            return event("🙋", caption(fact).text, is_detail=True)
    icon = _TURNING_POINTS.get(type(fact))
    return event(icon, caption(fact).text) if icon else []


FACTS = worded_by(facts_in(facts), _in_the_log, _in_the_journal)
