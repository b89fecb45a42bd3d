"""The jobs on offer, each cast from the campaign where it can be."""

from collections.abc import Callable

from games.season import factions
from games.season.world import sector
from games.season.world.referee import SeasonReferee
from games.season.world.state import MAX_PITCH, MOST_EPISODES, Job, Season
from games.season.writing import content, roles
from games.season.writing.content import Brief
from games.text import shorten, without_article

BASE_PRICE = 3
# For a job that a GM wrote.
_PLAIN = Brief(
    pitch="{patron} has work for you at {place}.",
    ignored="Nobody answers {patron}, and {rival} delivers {place} to {faction}.",
    won="The crew did what {patron} asked of them at {place}.",
    mixed="The crew did part of what {patron} asked of them at {place}.",
    lost="The crew failed {patron} at {place}.",
    kindness="you came when you were needed at {place}",
    grudge="you interfered at {place}",
    prize="Token of Thanks",
)


def brief_of(job: Job) -> Brief:
    if job.source == "plot":
        return content.setting().plots[job.story]
    return content.side_jobs()[job.story][0] if job.source == "side" else _PLAIN


def cast_of(season: Season, job: Job) -> dict[str, str]:
    cast = {"patron": job.patron, "rival": job.rival, "faction": season.factions[job.against].name}
    return cast | {"place": season.stars[job.cell].name, "ship": without_article(season.ship.name)}


def own_people_of(story: str) -> list[str]:
    """A bundled plot has a villain and an ally of its own."""
    brief = content.setting().plots.get(story)
    return [brief.villain, brief.ally] if brief else []


def people_in(job: Job) -> list[str]:
    return [job.patron, job.rival, *own_people_of(job.story)]


def pitch_of(season: Season, job: Job) -> str:
    return shorten(roles.fill(brief_of(job).pitch, cast_of(season, job)), MAX_PITCH)


def _stories(referee: SeasonReferee) -> list[str]:
    """A long plot and a side job. A friendly faction means a third, while there are enough to last."""
    season = referee.state
    plots, sides = (
        sorted(
            (title for title in referee.dice.shuffled(titles) if title not in season.met),
            key=_staleness(season),
        )
        for titles in (content.setting().plots, content.side_jobs())
    )
    # A plot can't be played again once its villain is behind bars, or its people are dead.
    gone = {*season.lost, *(each.name for each in season.people_who_are("caught"))}
    playable = [title for title in plots if gone.isdisjoint(own_people_of(title))]
    plots = playable if len(playable) + len(sides) >= 2 else plots
    has_enough = len(plots) + len(sides) > 2 * (MOST_EPISODES - season.episodes)
    is_in_demand = not season.episodes or any(faction.is_friendly for faction in season.factions)
    return [*plots[:1], *sides, *plots[1:]][: 3 if has_enough and is_in_demand else 2]


def _staleness(season: Season) -> Callable[[str], int]:
    return lambda title: season.met_before.index(title) if title in season.met_before else -1


def _site(referee: SeasonReferee, brief: Brief, against: int) -> str:
    """On or near the border of the faction that wants it, and of a kind that suits the story."""
    season = referee.state
    taken = {season.at, *(job.cell for job in season.jobs), *(faction.home for faction in season.factions)}
    held = season.held_by(against)

    def unfitness(cell: str) -> tuple[bool, bool, bool]:
        is_near = min(len(sector.route(cell, own)) for own in held) <= 2
        suits = not brief.sites or sector.site_of(season.stars[cell]) in brief.sites
        return cell in held, not suits, not is_near

    return min(referee.dice.shuffled([cell for cell in sector.CELLS if cell not in taken]), key=unfitness)


def _someone(referee: SeasonReferee, known: list[str], busy: set[str]) -> str:
    """Whoever came up longest ago, two times in three."""
    free = [name for name in known if name not in busy]
    is_known = bool(free) and referee.dice.pick(range(3)) > 0
    name = free[0] if is_known else referee.new_name()
    busy.add(name)
    return name


def _cast(referee: SeasonReferee, story: str, against: int, busy: set[str]) -> Job:
    season, is_plot = referee.state, story in content.setting().plots
    brief: Brief = content.setting().plots[story] if is_plot else content.side_jobs()[story][0]
    willing = [at for at, each in enumerate(season.factions) if at != against and not each.is_hostile]
    backer = referee.dice.pick(willing) if willing else None
    friends = [each.name for each in season.people_who_are("friend")]
    # The first job's patron is someone who can come back, as an agent's feelings are their faction's.
    agents = (
        [] if backer is None or not season.episodes else [factions.power_of(season.factions[backer]).agent]
    )
    cell = _site(referee, brief, against)
    is_favoured = backer is not None and season.factions[backer].is_friendly
    job = Job(
        source="plot" if is_plot else "side",
        story=story,
        title=story,
        text="",
        patron=_someone(referee, [*friends, *agents], busy),
        rival=_someone(referee, [each.name for each in season.people_who_are("villain", "foe")], busy),
        backer=backer,
        against=against,
        cell=cell,
        price=BASE_PRICE + len(sector.route(season.at, cell)) // 2 + is_plot + is_favoured,
    )
    job.text = pitch_of(season, job)
    return job


def own_job(referee: SeasonReferee, title: str) -> Job:
    """For a GM to fill in."""
    against = referee.state.rising
    job = Job(
        source="own",
        story="",
        title=title,
        text="",
        patron=referee.new_name(),
        rival=referee.new_name(),
        backer=None,
        against=against,
        cell=_site(referee, _PLAIN, against),
        price=BASE_PRICE,
    )
    job.text = pitch_of(referee.state, job)
    return job


def post_jobs(referee: SeasonReferee) -> None:
    """Each is against a different faction, and one is always against the one that has got furthest."""
    season = referee.state
    others = referee.dice.shuffled([at for at in range(len(season.factions)) if at != season.rising])
    stories = _stories(referee)
    busy = {mate.bond.tie for mate in season.crew.values() if mate.bond and not mate.bond.settled}
    busy |= {factions.power_of(faction).agent for faction in season.factions if faction.is_hostile}
    busy |= {name for story in stories for name in own_people_of(story)}
    season.jobs = []
    for story, against in zip(
        stories, referee.dice.shuffled([season.rising, *others][: len(stories)]), strict=True
    ):
        season.met.append(story)
        season.jobs.append(_cast(referee, story, against, busy))
