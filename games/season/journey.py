"""The way to a job: its storylets, one after another."""

from games.adventure.pack.general import general
from games.adventure.pack.logic import hold
from games.adventure.play import difficulty, rulings
from games.adventure.telling.facts import Attempted
from games.adventure.world.state import Comeback
from games.narration.replies import MARK
from games.operation_future.rules.judgement import Check, judge
from games.operation_future.sheets import hero_points
from games.references import ref, worded
from games.season import bonds, casting, finale, odds, outcomes
from games.season.world import sector
from games.season.world.referee import SeasonReferee
from games.season.world.state import Job, Journey, Scene, Season
from games.season.writing import content, roles
from games.season.writing.storylets import Choice, Outcome, Storylet
from games.text import capitalised

# A journey of this many jumps has a second storylet.
FAR = 3


def storylet_of(season: Season) -> Storylet:
    scene = season.scene
    assert scene
    bond = season.crew[scene.player].bond
    return bonds.next_scene(bond) if bond and not scene.id else content.storylets()[scene.id]


def every_choice(season: Season) -> list[Choice]:
    """The storylet's, and then any plan that its hero has typed."""
    plan = season.scene.plan if season.scene else None
    if plan is None:
        return storylet_of(season).choices
    deed, framing = roles.castable(plan.deed), plan.framing
    works = worded(f"It works: you {ref(deed)}. Soon you are on your way.")
    fails = worded(f"You try to {ref(deed)}, and it goes wrong. It is hours before you get clear.")
    if framing:
        works, fails = (
            roles.castable(worded(f"{MARK} {ref(each)}")) for each in (framing.works, framing.fails)
        )
    own = Choice.model_construct(
        label=roles.castable(rulings.label_of(plan.deed)),
        skills=plan.skills,
        tn=framing.tn if framing else difficulty.FITTING_TN,
        success=Outcome.model_construct(text=works, then=["edge"]),
        failure=Outcome.model_construct(
            text=fails,
            then=["delay"],
        ),
    )
    return [*storylet_of(season).choices, own]


def choices_of(season: Season) -> dict[int, Choice]:
    """Those that the crew can pay for, by their places in the storylet."""
    return {at: each for at, each in enumerate(every_choice(season)) if each.cost <= season.credits}


def check_for(season: Season, choice: Choice) -> Check:
    return odds.check_for(season, choice, storylet_of(season).choices)


def _recall_its_people(referee: SeasonReferee, job: Job) -> None:
    for name, words in (
        (job.patron, "remembers"),
        (job.rival, "is behind the trouble, and has not forgotten"),
    ):
        if person := referee.state.person(name):
            referee.state.bring_back(person)
            referee.narrate("story", f"{capitalised(name)} {words} that {person.text}.")


def set_out(referee: SeasonReferee, job: Job) -> None:
    season = referee.state
    is_finale, jumps = job.source == "finale", len(sector.route(season.at, job.cell))
    title = "Finale" if is_finale else f"Episode {season.episodes + 1}"
    referee.narrate("chapter", f"{title}: {job.title}")
    referee.narrate("story", job.text)
    _recall_its_people(referee, job)
    for mate in season.aboard:
        bonds.deal_if_lacking(referee, mate)
        # Here and not as the episode begins, so that a point spent on the way is missed.
        hero_points.start_session(mate.sheet, season.rules)
    owed = bonds.owed_a_scene(season, is_last_journey=is_finale)
    others = [0] * (1 + (jumps >= FAR and len(owed) < 3))
    passed_over = [each for each in season.jobs if each is not job]
    season.journey = Journey(job=job, passed_over=passed_over, to_come=[*others, *owed], edges=season.edges)
    season.passed_over += [each.story for each in passed_over]
    season.jobs, season.edges = [], 0
    go_on(referee)


def _next_scene(referee: SeasonReferee, player: int, cells: list[str]) -> Scene | None:
    season = referee.state
    if not player:
        return casting.choose_scene(referee, cells) if season.aboard else None
    mate = season.crew[player]
    if not (mate.present and mate.bond) or mate.bond.settled:
        return None
    return Scene(id="", player=player, cast={"place": season.stars[referee.dice.pick(cells)].name})


def go_on(referee: SeasonReferee) -> None:
    season, journey = referee.state, referee.state.journey
    assert journey
    cells = sector.route(season.at, journey.job.cell) or [season.at]
    season.scene = None
    while journey.to_come and season.scene is None:
        season.scene = _next_scene(referee, journey.to_come.pop(0), cells[:-1] or cells)
    if season.scene:
        return _open(referee, season.scene)
    season.at = journey.job.cell
    referee.mention("scene", f"Arrival at {season.stars[season.at].name}")
    if journey.job.source == "finale":
        finale.gather(referee)
    return season.ask("arrived")


def _open(referee: SeasonReferee, scene: Scene) -> None:
    season, storylet, hero = referee.state, storylet_of(referee.state), referee.state.crew[scene.player]
    id = scene.id or (hero.bond.arc if hero.bond else "")
    season.met += [id] * (id not in season.met)
    hero.scenes += bool(scene.id)
    recalled = [recall.text for recall in storylet.recalls if hold(recall.when, season.flags)]
    referee.narrate("scene", storylet.title)
    referee.narrate("story", casting.filled(season, " ".join([storylet.text, *recalled])))
    season.ask("scene")


def choose(referee: SeasonReferee, at: int) -> None:
    season, scene = referee.state, referee.state.scene
    assert scene
    choice, hero = every_choice(season)[at], season.crew[scene.player]
    scene.chosen, label = at, casting.filled(season, choice.label)
    if not choice.skills:
        referee.narrate("pressed", f"{ref(hero.name)}: {ref(label)}")
        return settle(referee)
    scene.judgement = judge(check_for(season, choice), referee.dice)
    referee.report(Attempted(hero=hero.name, attempt=label, judgement=scene.judgement), hero.player)
    return season.ask("failed") if scene.judgement.failed and hero.sheet.hero_points else settle(referee)


def rescue(referee: SeasonReferee) -> None:
    """Its Consequence comes back in the job ahead."""
    season, scene, journey = referee.state, referee.state.scene, referee.state.journey
    assert scene and scene.judgement and journey
    hero, nuisance = season.crew[scene.player], referee.dice.pick(general().consequences)
    label, consequence = (
        casting.filled(season, text)
        for text in (every_choice(season)[scene.chosen].label, nuisance.consequence)
    )
    referee.report(
        hero_points.rescue(hero.sheet, scene.judgement, label, referee.dice, consequence), hero.player
    )
    comeback = roles.castable(casting.filled(season, nuisance.comeback))
    journey.comebacks.append(Comeback(text=comeback, planted_in=-1, player=hero.player))
    settle(referee, consequence)


def settle(referee: SeasonReferee, consequence: str = "") -> None:
    scene, storylet = referee.state.scene, storylet_of(referee.state)
    assert scene
    choice = every_choice(referee.state)[scene.chosen]
    has_failed = scene.judgement is not None and scene.judgement.failed
    outcomes.apply(referee, storylet, choice.failure if has_failed and choice.failure else choice.success)
    referee.mention("story", consequence)
    go_on(referee)


def skip(referee: SeasonReferee) -> None:
    assert referee.state.journey
    referee.state.journey.to_come = []
    go_on(referee)
