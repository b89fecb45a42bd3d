"""A job as an episode, and what the season makes of how it went."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from games.adventure.pack.packs import bundled_plot
from games.adventure.pack.story import Story
from games.adventure.play import endings
from games.adventure.world.state import WALKED_AWAY, Episode, Hero
from games.season import finale, odds, offers
from games.season.world.state import ABSTAINED, Job, Season
from games.season.writing import content


class Report(NamedTuple):
    how: Literal["won", "mixed", "lost", "walked"]
    villain: Literal["", "caught", "escapes"] = ""
    # By player: "unpicked a welded airlock".
    deeds: Mapping[int, str] = {}
    # In a finale, the roles of the returning villains who were beaten.
    beaten: Sequence[str] = ()


def _flags_of(season: Season, job: Job) -> dict[str, bool]:
    holder = season.holder_of(job.cell)
    patron, rival = season.person(job.patron), season.person(job.rival)
    return {
        "old_friend": patron is not None and patron.status == "friend",
        "old_foe": rival is not None,
        "welcome": holder is not None and holder.is_friendly,
        "unwelcome": holder is not None and holder.is_hostile,
    }


def story_of(season: Season, job: Job) -> tuple[Story, dict[str, bool]]:
    """With the flags that it reads of the campaign."""
    if job.source == "finale":
        return finale.story_of(season, job)
    if job.source == "plot":
        return bundled_plot(job.story), {}
    cast = offers.cast_of(season, job)
    del cast["ship"]  # The episode fills that in.
    return content.side_jobs()[job.story][1].cast(cast), _flags_of(season, job)


def launch(season: Season) -> Episode:
    """In its lobby, with the crew aboard, less any who were away for the vote."""
    journey = season.journey
    assert journey
    story, flags = story_of(season, journey.job)
    holder = season.holder_of(journey.job.cell) if journey.job.source != "finale" else None
    episode = Episode(
        plot=story,
        stages=[],
        rules=season.rules,
        ship=season.ship,
        ship_id=season.ship_id,
        facts={flag if is_so else f"no_{flag}" for flag, is_so in flags.items()},
        edges=journey.edges + bool(holder and holder.is_friendly),
        clock=odds.head_start(season),
        comebacks=journey.comebacks,
        in_season=True,
        pressure=odds.pressure(season),
        features_used=[] if odds.are_features_working(season) else season.ship.abilities,
    )
    for mate in season.aboard:
        hero = Hero(player=mate.player, sheet=mate.sheet, sheet_id=mate.sheet_id, was_topped_up=True)
        hero.present = mate.vote != ABSTAINED
        episode.heroes[mate.player] = hero
    return episode


def report_on(episode: Episode) -> Report:
    ending = endings.ending_of(episode)
    if ending is None or episode.ending == WALKED_AWAY:
        return Report("walked")
    verdicts: dict[str, Literal["won", "mixed", "lost"]] = {"good": "won", "mixed": "mixed"}
    how = verdicts.get(ending.kind, "lost")
    return Report(
        how,
        "escapes" if episode.villain_escaped else ending.villain,
        {
            player: hero.deed
            for player, hero in episode.heroes.items()
            if hero.deed and not hero.is_deed_plain
        },
        [role for role in finale.VILLAINS if f"face_{role}" in episode.facts],
    )
