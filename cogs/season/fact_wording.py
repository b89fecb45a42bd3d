"""What a season adds to its campaign's story."""

from cogs.common.sentences import sentence
from cogs.common.story import Line, Style, lines_of
from games.facts import facts_in
from games.references import ref, worded
from games.season.world import facts
from games.season.world.facts import Remembers, SeasonEdited, Telling, Told

FACTS = facts_in(facts)
_FRAMES: dict[Telling, Line] = {
    "chapter": Line(Style.CHAPTER, "", "🌌"),
    "scene": Line(Style.SCENE, "", "🎬"),
    "story": Line(Style.PROSE, "", is_detail=True),
    "pressed": Line(Style.EVENT, "", "⚖️"),
    "news": Line(Style.EVENT, "", "📰"),
    "faction": Line(Style.EVENT, "", "🚩", is_detail=True),
    "gain": Line(Style.EVENT, "", "🎁", is_detail=True),
    "note": Line(Style.EVENT, "", "▫️", is_detail=True),
    "chronicle": Line(Style.PROSE, ""),
    "chronicle heading": Line(Style.SCENE, "", "📜"),
}


def memory_of(fact: Remembers) -> str:
    """For that person's page."""
    verb = {"friend": "Remembers", "caught": "Caught, and remembers"}.get(fact.how, "Has not forgotten")
    return worded(f"{verb} that {ref(fact.why)}.")


@lines_of.register
def _told(fact: Told) -> list[Line]:
    return [] if fact.is_aside else [_FRAMES[fact.how]._replace(text=fact.text)]


@lines_of.register
def _remembers(fact: Remembers) -> list[Line]:
    return [Line(Style.EVENT, f"{fact.name}: {memory_of(fact)}", "🎭")]


@sentence.register
def _edited(fact: SeasonEdited) -> str:
    return f"{fact.by} changed {fact.what} in the season"
