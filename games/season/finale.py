"""The finale: the faction that got furthest, the villains who escaped, and the allies who were made."""

from collections.abc import Sequence

from games.adventure.pack.story import Story
from games.season import factions
from games.season.world.referee import SeasonReferee
from games.season.world.state import CLOCK_SIZE, FIRMLY, Faction, Job, Person, Season
from games.season.writing import content, roles
from games.text import capitalised, listed

VILLAINS, ALLIES = ("villain_1", "villain_2"), ("ally_1", "ally_2", "ally_3")
# Stands in a role that nobody fills. The story never shows it.
_NOBODY = "Nobody"
_SUMMONS = (
    "{faction} has got further than anyone, and {scheme} is ready at {place}. "
    "Only you can reach {leader} in time."
)
_RISE = "While they worked, {faction} had been spreading across the sector."
_OF_FRIENDS = " They think of you as friends, and some of what they have, they owe to you."


def post(referee: SeasonReferee) -> None:
    season = referee.state
    season.enemy = at = season.rising
    faction, power = season.factions[at], factions.power_of(season.factions[at])
    cast = factions.cast_for(faction, season.stars[faction.home].name)
    title = content.finales()[power.finale].title
    job = Job(
        source="finale",
        story=power.finale,
        title=title,
        text=roles.fill(_SUMMONS + _OF_FRIENDS * (faction.standing > 0), cast),
        patron="",
        rival=power.leader,
        backer=None,
        against=at,
        cell=faction.home,
        price=0,
    )
    season.jobs = [job]


def returning(season: Season) -> dict[str, Person]:
    """By role. Those who came up last are the ones that the players will remember."""
    villains, friends = season.people_who_are("villain")[::-1], season.people_who_are("friend")[::-1]
    return dict(zip(VILLAINS, villains, strict=False)) | dict(zip(ALLIES, friends, strict=False))


def _fleet(season: Season, job: Job) -> Faction | None:
    """One whose own clock is full has other things on its mind."""
    others = [each for at, each in enumerate(season.factions) if at != job.against]
    friendly = [each for each in others if each.is_friendly and each.clock < CLOCK_SIZE]
    return max(friendly, key=lambda each: each.standing, default=None)


def gather(referee: SeasonReferee) -> None:
    """Say who has come, and why."""
    season, journey = referee.state, referee.state.journey
    assert journey
    allies_by_reason: dict[str, list[str]] = {}
    for role, person in returning(season).items():
        season.owed = [] if person.name in season.owed else season.owed
        if role in VILLAINS:
            referee.narrate("story", f"{person.name} is here, and has not forgotten that {person.text}.")
        else:
            allies_by_reason.setdefault(person.text, []).append(person.name)
    for reason, names in allies_by_reason.items():
        referee.narrate("story", f"{listed(names)} will come, because {reason}.")
    if fleet := _fleet(season, journey.job):
        referee.narrate("story", f"{capitalised(fleet.name)} will fight beside you.")


def story_of(season: Season, job: Job) -> tuple[Story, dict[str, bool]]:
    enemy, fleet, people = season.factions[job.against], _fleet(season, job), returning(season)
    cast = dict.fromkeys((*VILLAINS, *ALLIES), _NOBODY) | {role: each.name for role, each in people.items()}
    cast |= factions.cast_for(enemy, season.stars[job.cell].name)
    cast |= {"leader": job.rival, "sector": season.sector, "friends": fleet.name if fleet else _NOBODY}
    flags = {role: role in people for role in (*VILLAINS, *ALLIES)}
    return content.finales()[job.story].cast(cast), flags | {
        "fleet": bool(fleet),
        "betrayal": enemy.standing > 0,
    }


def fate_of(season: Season) -> str:
    """What became of the sector."""
    assert season.enemy is not None
    enemy = season.factions[season.enemy]
    power, cast = factions.power_of(enemy), factions.cast_for(enemy, season.stars[enemy.home].name)
    return roles.fill(power.downfall if season.outcome == "won" else power.triumph, cast)


def settle(referee: SeasonReferee, job: Job, is_won: bool, beaten: Sequence[str]) -> None:
    season, enemy = referee.state, referee.state.factions[job.against]
    cast = factions.cast_for(enemy, season.stars[job.cell].name)
    season.outcome, season.enemy = "won" if is_won else "lost", job.against
    deed = "stopped {leader} and {scheme}" if is_won else "fought {leader}, and could not stop {scheme}"
    referee.narrate("scene", f"After {job.title}")
    referee.narrate("story", fate_of(season))
    referee.record(roles.fill(f"{_RISE} At {{place}}, the crew {deed}.", cast), title=job.title)
    for role, person in returning(season).items():
        if role in beaten:
            referee.remember(person.name, "caught", person.text)
    if is_won:
        for cell in season.held_by(job.against):
            season.stars[cell].holder = None
    else:
        enemy.standing = min(enemy.standing, -FIRMLY)
        for star in season.stars.values():
            star.holder = job.against if star.holder is None else star.holder
