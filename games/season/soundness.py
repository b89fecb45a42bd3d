"""Whether a season could have come from play. An import asks, as a file can be edited."""

from games.adventure.world.state import MAX_HEROES
from games.operation_future.soundness import is_sound_judgement, is_sound_rules, is_sound_sheet
from games.season.casting import cast_of_scene
from games.season.journey import every_choice, storylet_of
from games.season.world import sector
from games.season.world.state import (
    CLOCK_SIZE,
    MAX_AIM,
    MAX_CREDITS,
    MAX_JOBS,
    MAX_PEOPLE,
    MAX_PITCH,
    MAX_PRICE,
    MAX_TITLE,
    MOST_STANDING,
    Job,
    Scene,
    Season,
)
from games.season.writing import content
from games.season.writing.roles import MAX_FACTION, MAX_PERSON, MAX_PLACE, castable
from games.text import is_name
from games.turns import require


def _can_be_cast(name: str, limit: int) -> bool:
    return is_name(name, limit) and castable(name) == name


def _check_job(season: Season, job: Job) -> None:
    stories = {
        "plot": [*content.setting().plots],
        "side": [*content.side_jobs()],
        "finale": [*content.finales()],
    }
    factions = range(len(season.factions))
    require(job.source == "own" or job.story in stories[job.source], "a job has a story")
    require(
        job.cell in season.stars and job.against in factions and job.backer in (None, *factions),
        "a job is somewhere",
    )
    require(
        _can_be_cast(job.rival, MAX_PERSON) and (not job.patron or _can_be_cast(job.patron, MAX_PERSON)),
        "a job has people",
    )
    require(
        is_name(job.title, MAX_TITLE) and len(job.text) <= MAX_PITCH and 0 <= job.price <= MAX_PRICE,
        "a job is small",
    )


def _check_sector(season: Season) -> None:
    factions = range(len(season.factions))
    require(list(season.stars) == sector.CELLS and season.at in season.stars, "the map is whole")
    require(len(factions) in (3, 4) and season.enemy in (None, *factions), "there are three or four factions")
    require(_can_be_cast(season.sector, MAX_FACTION), "the sector has a name")
    for star in season.stars.values():
        is_rolled = all(1 <= row <= 6 for row in (star.row, *star.worlds)) and len(star.worlds) <= 4
        require(
            is_rolled and star.holder in (None, *factions) and _can_be_cast(star.name, MAX_PLACE),
            "hexes are rolled",
        )
    for at, faction in enumerate(season.factions):
        require(
            faction.key in content.setting().factions and faction.home in season.stars, "factions are known"
        )
        require(season.outcome or season.stars[faction.home].holder == at, "a faction holds its home")
        require(
            _can_be_cast(faction.name, MAX_FACTION) and is_name(faction.aim, MAX_AIM), "factions have names"
        )
        is_in_range = 0 <= faction.clock <= CLOCK_SIZE and abs(faction.standing) <= MOST_STANDING
        require(
            is_in_range and min(faction.omens_told, faction.moves_told) >= 0,
            "clocks and standings are in range",
        )
    require(len(season.people) <= MAX_PEOPLE, "people are few")
    require(all(_can_be_cast(each.name, MAX_PERSON) for each in season.people), "people have names")


def _check_crew(season: Season) -> None:
    sheets = [season.ship, *(mate.sheet for mate in season.crew.values())]
    require(all(map(is_sound_sheet, sheets)) and is_sound_rules(season.rules), "sheets are in range")
    require(len(season.aboard) <= MAX_HEROES and 0 <= season.credits <= MAX_CREDITS, "counts are in range")
    for player, mate in season.crew.items():
        bond = mate.bond
        require(player == mate.player, "heroes have players")
        require(season.phase != "port" or -1 <= (mate.vote or 0) < len(season.jobs), "a vote is for a job")
        if bond:
            require(bond.arc in content.arcs() and _can_be_cast(bond.tie, MAX_PERSON), "a bond has a story")
            require(
                0 <= bond.step <= 3 and (bond.step == 3) == bool(bond.settled),
                "a bond's third scene settles it",
            )


def _check_scene(season: Season, scene: Scene) -> None:
    require({scene.player, scene.mate or scene.player} <= {*season.crew}, "a scene has a hero")
    bond = season.crew[scene.player].bond
    require(
        scene.id in content.storylets() if scene.id else bond and not bond.settled, "a scene has a storylet"
    )
    storylet = storylet_of(season)
    require(0 <= scene.chosen < len(every_choice(season)), "a choice is one of its storylet's")
    require(not scene.plan or all(map(is_name, scene.plan.skills or [""])), "a plan has skills")
    require(storylet.roles <= {*cast_of_scene(season)}, "a scene is cast")
    require(scene.faction in (None, *range(len(season.factions))), "a scene's faction is known")
    require(
        is_sound_judgement(scene.judgement) if scene.judgement else season.phase != "failed", "rolls are fair"
    )


def check(season: Season) -> None:
    _check_sector(season)
    _check_crew(season)
    journey, scene = season.journey, season.scene
    require(len(season.jobs) <= MAX_JOBS and min(season.episodes, season.edges) >= 0, "jobs are few")
    for job in (*season.jobs, *((journey.job, *journey.passed_over) if journey else ())):
        _check_job(season, job)
    require(bool(journey) == (season.phase in ("scene", "failed", "arrived", "away")), "a journey has a job")
    require(bool(scene) == (season.phase in ("scene", "failed")), "a scene is being played")
    if journey:
        require(
            {*journey.to_come} <= {0, *season.crew} and 0 <= journey.edges <= MAX_CREDITS,
            "a journey is the crew's",
        )
    if scene:
        _check_scene(season, scene)
