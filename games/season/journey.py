"""The way to a job: its storylets, one after another."""

from games.operation_future import hero_points
from games.operation_future.adventure.facts import Attempted
from games.operation_future.adventure.general import general
from games.operation_future.adventure.state import Comeback
from games.operation_future.judgement import judge
from games.references import ref
from games.season import bonds, casting, content, finale, odds, outcomes, roles, sector
from games.season.host import Host
from games.season.state import Job, Journey, Scene, Season
from games.season.storylets import Choice, Storylet
from games.text import capitalised

# A journey of this many jumps has a second storylet.
FAR = 3


def storylet_of(season: Season) -> Storylet:
    scene = season.scene
    assert scene
    bond = season.crew[scene.player].bond
    return bonds.next_scene(bond) if bond and not scene.id else content.storylets()[scene.id]


def choices_of(season: Season) -> dict[int, Choice]:
    """Those that the crew can pay for, by their places in the storylet."""
    return {at: each for at, each in enumerate(storylet_of(season).choices) if each.cost <= season.credits}


def _recall_its_people(host: Host, job: Job) -> None:
    for name, words in (
        (job.patron, "remembers"),
        (job.rival, "is behind the trouble, and has not forgotten"),
    ):
        if person := host.season.person(name):
            person.seen = host.season.episodes
            host.tell("story", f"{capitalised(name)} {words} that {person.text}.")


def set_out(host: Host, job: Job) -> None:
    season = host.season
    is_finale, jumps = job.source == "finale", len(sector.route(season.at, job.cell))
    title = "Finale" if is_finale else f"Episode {season.episodes + 1}"
    host.tell("chapter", f"{title}: {job.title}")
    host.tell("story", job.text)
    _recall_its_people(host, job)
    for mate in season.aboard:
        bonds.deal_if_lacking(host, mate)
        # Here and not as the episode begins, so that a point spent on the way is missed.
        hero_points.start_session(mate.sheet, season.rules)
    owed = bonds.owed_a_scene(season, is_last_journey=is_finale)
    others = [0] * (1 + (jumps >= FAR and len(owed) < 3))
    passed_over = [each for each in season.jobs if each is not job]
    season.journey = Journey(job=job, passed_over=passed_over, to_come=[*others, *owed], edges=season.edges)
    season.passed_over += [each.story for each in passed_over]
    season.jobs, season.edges = [], 0
    go_on(host)


def _next_scene(host: Host, player: int, cells: list[str]) -> Scene | None:
    season = host.season
    if not player:
        return casting.choose_scene(host, cells) if season.aboard else None
    mate = season.crew[player]
    if not (mate.present and mate.bond) or mate.bond.settled:
        return None
    return Scene(id="", player=player, cast={"place": season.stars[host.dice.pick(cells)].name})


def go_on(host: Host) -> None:
    season, journey = host.season, host.season.journey
    assert journey
    cells = sector.route(season.at, journey.job.cell) or [season.at]
    season.scene = None
    while journey.to_come and season.scene is None:
        season.scene = _next_scene(host, journey.to_come.pop(0), cells[:-1] or cells)
    if season.scene:
        return _open(host, season.scene)
    season.at = journey.job.cell
    host.mention("scene", f"Arrival at {season.stars[season.at].name}")
    if journey.job.source == "finale":
        finale.gather(host)
    return season.ask("arrived")


def _open(host: Host, scene: Scene) -> None:
    season, storylet, hero = host.season, storylet_of(host.season), host.season.crew[scene.player]
    id = scene.id or (hero.bond.arc if hero.bond else "")
    season.met += [id] * (id not in season.met)
    hero.scenes += bool(scene.id)
    recalled = [recall.text for recall in storylet.recalls if recall.after in season.flags]
    host.tell("scene", storylet.title)
    host.tell("story", casting.filled(season, " ".join([storylet.text, *recalled])))
    season.ask("scene")


def choose(host: Host, at: int) -> None:
    season, scene = host.season, host.season.scene
    assert scene
    choice, hero = storylet_of(season).choices[at], season.crew[scene.player]
    scene.chosen, label = at, casting.filled(season, choice.label)
    if not choice.skills:
        host.tell("pressed", f"{ref(hero.name)}: {ref(label)}")
        return settle(host)
    scene.judgement = judge(odds.check_for(season, choice), host.dice)
    host.report(Attempted(hero=hero.name, attempt=label, judgement=scene.judgement), hero.player)
    return season.ask("failed") if scene.judgement.failed and hero.sheet.hero_points else settle(host)


def rescue(host: Host) -> None:
    """Its Consequence comes back in the job ahead."""
    season, scene, journey = host.season, host.season.scene, host.season.journey
    assert scene and scene.judgement and journey
    hero, nuisance = season.crew[scene.player], host.dice.pick(general().consequences)
    label, consequence = (
        casting.filled(season, text)
        for text in (storylet_of(season).choices[scene.chosen].label, nuisance.consequence)
    )
    host.report(hero_points.rescue(hero.sheet, scene.judgement, label, host.dice, consequence), hero.player)
    comeback = roles.castable(casting.filled(season, nuisance.comeback))
    journey.comebacks.append(Comeback(text=comeback, planted_in=-1, player=hero.player))
    settle(host, consequence)


def settle(host: Host, consequence: str = "") -> None:
    scene, storylet = host.season.scene, storylet_of(host.season)
    assert scene
    choice = storylet.choices[scene.chosen]
    has_failed = scene.judgement is not None and scene.judgement.failed
    outcomes.apply(host, storylet, choice.failure if has_failed and choice.failure else choice.success)
    host.mention("story", consequence)
    go_on(host)


def skip(host: Host) -> None:
    assert host.season.journey
    host.season.journey.to_come = []
    go_on(host)
