"""A GM's changes to the sector, its factions and its jobs. None leaves a value as it is."""

from games.errors import Refusal
from games.season import offers
from games.season.world import sector
from games.season.world.referee import SeasonReferee
from games.season.world.state import MAX_AIM, MAX_JOBS, MAX_PITCH, MAX_TITLE, Job, Season
from games.season.writing import roles
from games.season.writing.roles import MAX_FACTION, MAX_PERSON, MAX_PLACE
from games.text import checked_name, find_exact, fold, pick_name

NOBODY = "Nobody"


def _name(typed: str | None, old: str, limit: int, what: str = "name") -> str:
    return old if typed is None else roles.castable(checked_name(typed, what, limit))


def faction_called(season: Season, typed: str) -> int:
    names = [faction.name for faction in season.factions]
    return names.index(pick_name(typed, names, "faction"))


def _faction_or_nobody(season: Season, typed: str) -> int | None:
    return None if fold(typed) in (fold(NOBODY), "none", "no one") else faction_called(season, typed)


def hex_names(season: Season) -> dict[str, str]:
    return {f"{cell} {star.name}": cell for cell, star in season.stars.items()}


def hex_called(season: Season, typed: str) -> str:
    names = hex_names(season)
    return names[pick_name(typed, list(names), "hex", "Give one from the map, such as ⟦C3⟧, or its name.")]


def job_names(season: Season) -> list[str]:
    return [f"{at + 1} {job.title}" for at, job in enumerate(season.jobs)]


def _require_jobs(season: Season) -> None:
    if season.phase != "port":
        raise Refusal("Jobs can be changed while they are on offer, between one and the next.")


def job_called(season: Season, typed: str) -> Job:
    _require_jobs(season)
    names = job_names(season)
    return season.jobs[names.index(pick_name(typed, names, "job"))]


def change_faction(
    season: Season, at: int, name: str | None, aim: str | None, clock: int | None, standing: int | None
) -> None:
    faction = season.factions[at]
    if name and find_exact(name, [each.name for each in season.factions if each is not faction]):
        raise Refusal("Another faction has that name. Choose another.")
    faction.name, faction.aim = (
        _name(name, faction.name, MAX_FACTION),
        _name(aim, faction.aim, MAX_AIM, "aim").rstrip("."),
    )
    faction.clock = faction.clock if clock is None else clock
    faction.standing = faction.standing if standing is None else standing


def change_hex(season: Season, cell: str, name: str | None, holder: str | None, site: str | None) -> None:
    star = season.stars[cell]
    star.name = _name(name, star.name, MAX_PLACE)
    if site is not None and site != sector.site_of(star):
        star.row, star.worlds = sector.row_of(site), []
    if holder is None:
        return
    old, star.holder = star.holder, _faction_or_nobody(season, holder)
    if old is not None and old != star.holder and season.factions[old].home == cell:
        if not season.held_by(old):
            raise Refusal(f"That is all that {season.factions[old].name} holds. Give it another hex first.")
        season.factions[old].home = season.held_by(old)[0]


def add_job(referee: SeasonReferee, title: str) -> Job:
    season = referee.state
    _require_jobs(season)
    if season.jobs[0].source == "finale":
        raise Refusal("Only the finale is left. Its title and its text can be changed.")
    if len(season.jobs) >= MAX_JOBS:
        raise Refusal(f"{MAX_JOBS} jobs at most are on offer. ⟦/season edit job remove:True⟧ makes room.")
    season.jobs.append(offers.own_job(referee, _name(title, "", MAX_TITLE, "title")))
    return season.jobs[-1]


def remove_job(season: Season, job: Job) -> None:
    if len(season.jobs) == 1:
        raise Refusal("That is the only job. Add another first, or change it.")
    season.jobs = [each for each in season.jobs if each is not job]
    for mate in season.crew.values():
        mate.vote = None
    season.ask("port")  # The others have new numbers.


def change_job(
    season: Season,
    job: Job,
    *,
    title: str | None = None,
    text: str | None = None,
    price: int | None = None,
    patron: str | None = None,
    rival: str | None = None,
    cell: str | None = None,
    backer: str | None = None,
    against: str | None = None,
) -> None:
    if job.source == "finale" and any((patron, rival, cell, backer, against)):
        raise Refusal(
            "The finale is against the faction that got furthest. Its title and its text can be changed."
        )
    has_usual_text = job.source != "finale" and job.text == offers.pitch_of(season, job)
    job.title, job.price = _name(title, job.title, MAX_TITLE, "title"), job.price if price is None else price
    job.patron, job.rival = _name(patron, job.patron, MAX_PERSON), _name(rival, job.rival, MAX_PERSON)
    job.cell = job.cell if cell is None else hex_called(season, cell)
    job.against = job.against if against is None else faction_called(season, against)
    job.backer = job.backer if backer is None else _faction_or_nobody(season, backer)
    if fold(job.patron) == fold(job.rival):
        raise Refusal("A job's patron and its rival are two people. Give one of them another name.")
    if job.backer == job.against:
        if backer is not None:
            raise Refusal(
                "A faction can't back a job against itself. Change the backer, or whom it is against."
            )
        job.backer = None
    if text is not None:
        job.text = checked_name(text, "text", MAX_PITCH)
    elif has_usual_text:
        job.text = offers.pitch_of(season, job)
