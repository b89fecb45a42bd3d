"""Choosing a storylet by what is true of this crew, and casting it."""

from games.adventure.pack.logic import hold
from games.references import ref, worded
from games.season import factions, finale, offers
from games.season.world import sector
from games.season.world.referee import SeasonReferee
from games.season.world.state import FEWEST_EPISODES, Crewmate, Person, Scene, Season
from games.season.writing import content, roles
from games.season.writing.storylets import Storylet
from games.text import without_article

POOR, RICH, EXPERT = 2, 6, 2
# How much likelier each thing that a storylet asks for makes it.
_FOR_A_CONDITION = 3
_FOR_A_ROLE = {"friend": 5, "foe": 5, "villain": 6, "friends": 5, "enemies": 5, "mate": 2, "cargo": 2}
_FOR_A_SEQUEL, _IF_MET_BEFORE = 25, 0.05


def facts_of(season: Season, hero: Crewmate, cell: str) -> set[str]:
    so = {
        "damaged": season.ship.damage > 0,
        "hurt": hero.sheet.damage > 0,
        "poor": season.credits < POOR,
        "rich": season.credits >= RICH,
        "early": season.episodes < 2,
        "late": season.episodes >= FEWEST_EPISODES - 1,
        "alone": len(season.aboard) == 1,
    }
    return {
        season.last_result,
        *season.flags,
        *(name for name, is_so in so.items() if is_so),
        *sector.traits_of(season.stars[cell]),
    }


def _faction_for(season: Season, role: str, cell: str) -> int | None:
    if role in ("holder", "rising"):
        return season.stars[cell].holder if role == "holder" else season.rising
    fitting = [
        at
        for at, each in enumerate(season.factions)
        if (each.is_friendly if role == "friends" else each.is_hostile)
    ]
    return season.stars[cell].holder if season.stars[cell].holder in fitting else next(iter(fitting), None)


def _occupied(season: Season) -> set[str]:
    """Those who are in a bond that is still open, or at any job that the crew took or passed over."""
    journey = season.journey
    busy = {mate.bond.tie for mate in season.crew.values() if mate.bond and not mate.bond.settled}
    for job in (journey.job, *journey.passed_over) if journey else ():
        busy |= {*offers.people_in(job)}
        busy |= {each.name for each in finale.returning(season).values()} if job.source == "finale" else set()
    return busy


def _people_for(season: Season, storylet: Storylet) -> dict[str, Person | None]:
    """Nobody turns up twice on one journey, or while they are somewhere else."""
    wanted = [role for role in ("friend", "foe", "villain") if role in storylet.roles]
    if not wanted:
        return {}
    busy = _occupied(season) | ({season.flags[storylet.follows].stranger} if storylet.follows else set())
    free = [each for each in season.people_who_are("friend", "foe", "villain") if each.name not in busy]
    rested = sorted(
        (each for each in free if each.seen < season.episodes), key=lambda each: each.name not in season.owed
    )
    return {role: next((each for each in rested if each.status == role), None) for role in wanted}


def _has_its_regulars(season: Season, storylet: Storylet, cell: str) -> bool:
    """Of its faction's agent, and the stranger of the scene that it follows."""
    names = (
        [season.flags[storylet.follows].stranger] if storylet.follows and "stranger" in storylet.roles else []
    )
    if "agent" in storylet.roles and (at := _faction_for(season, storylet.faction or "", cell)) is not None:
        names.append(factions.power_of(season.factions[at]).agent)
    caught = [each.name for each in season.people_who_are("caught")]
    return not names or {*names}.isdisjoint({*_occupied(season), *season.lost, *caught})


def _fits(season: Season, storylet: Storylet, hero: Crewmate, cell: str) -> bool:
    lacking = {
        "mate": len(season.aboard) < 2,
        "cargo": not season.ship.gear,
        "feature": not season.ship.abilities,
    }
    flag = season.flags.get(storylet.follows or "")
    return (
        hold(storylet.when, facts_of(season, hero, cell))
        and not any(lacking.get(role) for role in storylet.roles)
        and (
            not storylet.expert or any(hero.sheet.skills.get(skill, 0) >= EXPERT for skill in storylet.expert)
        )
        and (not storylet.follows or (flag is not None and flag.set_on < season.episodes))
        and (not storylet.faction or _faction_for(season, storylet.faction, cell) is not None)
        and all(_people_for(season, storylet).values())
        and _has_its_regulars(season, storylet, cell)
    )


def _weight(season: Season, id: str) -> float:
    storylet = content.storylets()[id]
    asked = _FOR_A_CONDITION * (len(storylet.when) + bool(storylet.expert)) + _FOR_A_SEQUEL * bool(
        storylet.follows
    )
    weight = 1 + asked + sum(_FOR_A_ROLE.get(role, 0) for role in storylet.roles)
    return weight * (_IF_MET_BEFORE if id in season.met_before else 1)


def _brings_back_the_owed(season: Season, id: str) -> bool:
    people = _people_for(season, content.storylets()[id]).values() if season.owed else ()
    return any(person and person.name in season.owed for person in people)


def choose_scene(referee: SeasonReferee, cells: list[str]) -> Scene | None:
    """For whoever has had fewest, somewhere along these hexes. The most particular are the likeliest."""
    season, dice = referee.state, referee.dice
    hero = min(dice.shuffled(season.aboard), key=lambda mate: mate.scenes)
    places = {
        id: fitting
        for id, storylet in content.storylets().items()
        if id not in season.met
        and (fitting := [cell for cell in cells if _fits(season, storylet, hero, cell)])
    }
    if not places:
        return None
    places = {id: cells for id, cells in places.items() if _brings_back_the_owed(season, id)} or places
    id = dice.pick([id for id in places for _ in range(max(1, round(20 * _weight(season, id))))])
    return cast_scene(referee, id, hero, dice.pick(places[id]))


def cast_scene(referee: SeasonReferee, id: str, hero: Crewmate, cell: str) -> Scene:
    season, dice, storylet = referee.state, referee.dice, content.storylets()[id]
    scene = Scene(id=id, player=hero.player, cast={"place": season.stars[cell].name})
    for role, person in _people_for(season, storylet).items():
        assert person
        season.bring_back(person)
        scene.cast |= {role: person.name, "kindness" if role == "friend" else "grudge": person.text}
    if "stranger" in storylet.roles:
        known = season.flags[storylet.follows].stranger if storylet.follows else ""
        scene.cast["stranger"] = known or referee.new_name()
    if storylet.faction and (at := _faction_for(season, storylet.faction, cell)) is not None:
        scene.faction, faction = at, season.factions[at]
        scene.cast |= {storylet.faction: faction.name, "agent": factions.power_of(faction).agent}
    if "mate" in storylet.roles:
        scene.mate = dice.pick([mate.player for mate in season.aboard if mate is not hero])
    if "cargo" in storylet.roles:
        scene.cast["cargo"] = dice.pick(season.ship.gear).name
    if "feature" in storylet.roles:
        scene.cast["feature"] = dice.pick(season.ship.abilities)
    return scene


def cast_of(season: Season, hero: Crewmate) -> dict[str, str]:
    """The roles that any text about a hero may have."""
    cast = {
        "hero": hero.name,
        "ship": without_article(season.ship.name),
        "place": season.stars[season.at].name,
    }
    return cast | ({"tie": hero.bond.tie, "bond": worded(f"“{ref(hero.bond.text)}”")} if hero.bond else {})


def cast_of_scene(season: Season) -> dict[str, str]:
    scene = season.scene
    assert scene
    mate = {"mate": season.crew[scene.mate].name} if scene.mate else {}
    return cast_of(season, season.crew[scene.player]) | mate | scene.cast


def filled(season: Season, text: str) -> str:
    """A text of the scene that is being played."""
    return roles.fill(text, cast_of_scene(season))
