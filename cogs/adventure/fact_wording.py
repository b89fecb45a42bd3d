"""An episode's facts in the log and the journal. A recap keeps its turning points, and not its prose."""

from cogs.common.sentences import sentence
from cogs.common.story import Line, Style, event, lines_of
from cogs.operation_future.party.fact_wording import roll_line
from games.facts import Fact, facts_in
from games.operation_future.adventure import facts
from games.operation_future.adventure.captions import caption
from games.operation_future.adventure.facts import DaringRewarded, EpisodeStarted, Grew, ToppedUp
from games.operation_future.rules.judgement import Tier

FACTS = facts_in(facts)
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
    facts.Grew: "📈",
}


@lines_of.register(facts.ClueLearned)
@lines_of.register(facts.ChoiceMade)
@lines_of.register(facts.AttitudeChanged)
@lines_of.register(facts.Grew)
def _turning_point(fact: Fact) -> list[Line]:
    return event(_TURNING_POINTS[type(fact)], caption(fact).text)


@lines_of.register
def _started(fact: facts.EpisodeStarted) -> list[Line]:
    return [Line(Style.CHAPTER, fact.title, "📡")]


@lines_of.register(facts.SceneBegan)
@lines_of.register(facts.EpisodeEnded)
def _scene(fact: Fact) -> list[Line]:
    kind, text = caption(fact)
    return [Line(Style.SCENE, text, "🎬")] if kind == "scene" else event("🎬", text)


@lines_of.register
def _returned(fact: facts.Returned) -> list[Line]:
    return [Line(Style.SCENE, fact.place, "📍", is_detail=True)]


@lines_of.register
def _passage(fact: facts.Passage) -> list[Line]:
    if fact.how == "aside":
        return []
    return (
        event("⚡", fact.text)
        if fact.how == "consequence"
        else [Line(Style.PROSE, fact.text, is_detail=True)]
    )


@lines_of.register
def _acted(fact: facts.Acted) -> list[Line]:
    return [Line(Style.SPEECH, fact.words, speaker=fact.hero, is_detail=True)]


@lines_of.register
def _attempted(fact: facts.Attempted) -> list[Line]:
    line = roll_line(fact.hero, fact.attempt, fact.judgement)
    return [line._replace(is_detail=fact.judgement.tier <= Tier.SUCCESS)]


@lines_of.register
def _crew_changed(fact: facts.CrewChanged) -> list[Line]:
    return event("🙋", caption(fact).text, is_detail=True)


@sentence.register
def _daring_rewarded(fact: DaringRewarded) -> str:
    return f"{fact.hero} earned a Hero Point for daring"


@sentence.register(Grew)
@sentence.register(ToppedUp)
def _as_in_its_episode(fact: Grew | ToppedUp) -> str:
    return caption(fact).text.rstrip(".")


@sentence.register
def _episode_started(fact: EpisodeStarted) -> str:
    return f"{fact.by} started the episode {fact.title}"
