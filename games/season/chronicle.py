"""A finished season, told as one story."""

from itertools import groupby
from typing import NamedTuple

from games.references import ref, worded
from games.season import bonds, casting, finale
from games.season.world.referee import SeasonReferee
from games.season.world.state import Crewmate, Memory, Season
from games.season.writing import roles
from games.text import listed, shorten, without_article

# Less than a fact may hold.
LONGEST_PARAGRAPH = 4_000


class Part(NamedTuple):
    heading: str
    paragraphs: list[str]


def title_of(season: Season) -> str:
    return f"The chronicle of the {without_article(season.ship.name)}, season {season.number}"


def _heroes(season: Season) -> list[Crewmate]:
    """Those who are aboard, and any who left after their story had begun."""
    return [
        mate
        for mate in season.crew.values()
        if mate.present or any(m.player == mate.player for m in season.annals)
    ]


def epilogue_of(season: Season, mate: Crewmate) -> str:
    bond = mate.bond
    if bond is None or not bond.step:
        return worded(f"{ref(mate.name)} stays with the ship. That story is still to be told.")
    epilogues = bonds.arc_of(bond).epilogues
    text = {"well": epilogues.well, "badly": epilogues.badly}.get(bond.settled, epilogues.unsettled)
    return roles.fill(text, casting.cast_of(season, mate))


def _chapter(memories: list[Memory]) -> Part:
    """A paragraph for each thing that happened on the way, and one for the job with its deeds."""
    job_at = next((at for at, memory in enumerate(memories) if memory.title), len(memories))
    on_the_way, at_the_job = memories[:job_at], memories[job_at:]
    paragraphs = [*(ref(each.text) for each in on_the_way), " ".join(ref(each.text) for each in at_the_job)]
    title = at_the_job[0].title if at_the_job else "The way on"
    return Part(title, [worded(shorten(each, LONGEST_PARAGRAPH)) for each in paragraphs if each])


def parts(season: Season) -> list[Part]:
    heroes = _heroes(season)
    who = listed([ref(mate.name) for mate in heroes]) or "A crew"
    factions = listed([faction.name for faction in season.factions])
    opening = (
        f"{who} flew the {without_article(season.ship.name)} into {season.sector}, in the time of {factions}."
    )
    burdens = [bonds.with_its_hero(mate) for mate in heroes if mate.bond]
    return [
        Part("The crew", [worded(opening), *burdens]),
        *(_chapter(list(some)) for _, some in groupby(season.annals, lambda each: each.episode)),
        Part(
            "What became of them", [finale.fate_of(season), *(epilogue_of(season, mate) for mate in heroes)]
        ),
    ]


def close(referee: SeasonReferee) -> None:
    season = referee.state
    referee.narrate("scene", "Epilogues")
    for mate in _heroes(season):
        referee.narrate("story", epilogue_of(season, mate))
    referee.narrate("chapter", title_of(season))
    for heading, paragraphs in parts(season):
        referee.narrate("chronicle heading", heading)
        for paragraph in paragraphs:
            referee.narrate("chronicle", paragraph)
    season.ask("over")
