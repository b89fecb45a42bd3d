"""After a job: pay, grudges, the news, and what is on offer next."""

from games.adventure.world.state import MAX_HEROES, Episode
from games.references import ref
from games.season import bonds, chronicle, factions, finale, offers, outcomes
from games.season.episodes import Report, report_on
from games.season.world.referee import SeasonReferee
from games.season.world.state import Crewmate, Job
from games.season.writing import roles
from games.season.writing.content import PlotBrief

# What each result does to the clock of the faction behind the job.
_CLOCK = {"won": -1, "mixed": 1, "lost": 2, "walked": 2}
_FOR_PASSING_OVER = 2


def come_back(referee: SeasonReferee, episode: Episode | None) -> None:
    """From an episode that is over. One that was stopped unfinished can be started again."""
    season = referee.state
    if episode is None or not episode.ending:
        referee.narrate("note", "The job is still to be done.")
        return season.ask("arrived")
    for hero in episode.crew:
        mate = season.crew.get(hero.player)
        if mate is None or mate.sheet_id != hero.sheet_id:  # They joined in the middle of it.
            is_present = bool(mate and mate.present) or len(season.aboard) < MAX_HEROES
            season.crew[hero.player] = Crewmate(
                player=hero.player, sheet=hero.sheet, sheet_id=hero.sheet_id, present=is_present
            )
            bonds.take_from_quirk(referee, season.crew[hero.player])
    return conclude(referee, report_on(episode))


def abandon(referee: SeasonReferee) -> None:
    season = referee.state
    season.outcome, season.journey, season.scene, season.jobs = "abandoned", None, None, []
    referee.narrate("note", "The season ends here, unfinished.")
    season.ask("over")


def conclude(referee: SeasonReferee, report: Report) -> None:
    season, journey = referee.state, referee.state.journey
    assert journey
    job, season.journey = journey.job, None
    for mate in season.crew.values():
        mate.vote = None
    if job.source == "finale":
        finale.settle(referee, job, report.how == "won", report.beaten)
        _record_deeds(referee, report)
        chronicle.close(referee)
        return
    _settle_up(referee, job, report)
    _record_deeds(referee, report)
    if not season.episodes:
        _owe_a_return(referee, job)
    season.episodes += 1
    season.last_result = "won" if report.how == "won" else "lost"
    _tell_the_news(referee, job, report, journey.passed_over)
    open_port(referee)


def _owe_a_return(referee: SeasonReferee, job: Job) -> None:
    """If the job has left nobody else to remember the crew, its patron does."""
    season = referee.state
    free = {each.name for each in season.people_who_are("friend", "foe", "villain")}
    if free.isdisjoint(offers.people_in(job)):
        referee.remember(
            job.patron,
            "foe",
            roles.fill("you left the job half done at {place}", offers.cast_of(season, job)),
        )
        free.add(job.patron)
    season.owed = [name for name in offers.people_in(job) if name in free]


def open_port(referee: SeasonReferee) -> None:
    if factions.is_finale_due(referee.state):
        finale.post(referee)
    else:
        offers.post_jobs(referee)
    referee.state.ask("port")


def _record_deeds(referee: SeasonReferee, report: Report) -> None:
    for player, deed in report.deeds.items():
        if player in referee.state.crew:
            referee.record(f"{ref(referee.state.crew[player].name)} {ref(deed)}.", player)


def _settle_up(referee: SeasonReferee, job: Job, report: Report) -> None:
    season, brief, cast = referee.state, offers.brief_of(job), offers.cast_of(referee.state, job)
    told = {"won": brief.won, "mixed": brief.mixed, "lost": brief.lost}
    summary = roles.fill(
        told.get(report.how, "The crew took the job from {patron}, and walked away from it."), cast
    )
    referee.narrate("scene", f"After {job.title}")
    referee.narrate("story", summary)
    referee.record(summary, title=job.title)
    referee.pay({"won": job.price, "mixed": (job.price + 1) // 2}.get(report.how, 0))
    if report.how == "won":
        outcomes.stow(referee, season.ship, brief.prize)
    if job.backer is not None:
        referee.shift_standing(season.factions[job.backer], {"won": 1, "walked": -1}.get(report.how, 0))
    if report.how == "walked":
        referee.remember(job.patron, "foe", roles.fill("you walked away at {place}", cast))
        return
    referee.shift_standing(season.factions[job.against], -1 if report.how == "won" else 0)
    _remember_people(referee, job, report)


def _remember_people(referee: SeasonReferee, job: Job, report: Report) -> None:
    season, brief = referee.state, offers.brief_of(job)
    kindness, grudge = (
        roles.fill(text, offers.cast_of(season, job)) for text in (brief.kindness, brief.grudge)
    )
    is_agent = job.patron in [factions.power_of(faction).agent for faction in season.factions]
    villain = job.rival
    if report.how == "won" and not is_agent:  # An agent's feelings are their faction's.
        referee.remember(job.patron, "friend", kindness)
    if isinstance(brief, PlotBrief):  # Its rival stayed offstage, behind the plot's own villain.
        villain, rival = brief.villain, season.person(job.rival)
        referee.remember(job.rival, rival.status if rival else "foe", grudge)
        if report.how == "won":
            referee.remember(brief.ally, "friend", kindness)
    if report.villain:
        referee.remember(villain, "caught" if report.villain == "caught" else "villain", grudge)
    else:  # The ending has said what became of them.
        season.lose(villain)


def _tell_the_news(referee: SeasonReferee, job: Job, report: Report, passed_over: list[Job]) -> None:
    season, star = referee.state, referee.state.stars[job.cell]
    referee.narrate("scene", f"News from {season.sector}")
    against = season.factions[job.against]
    if report.how in ("lost", "walked") and star.holder != job.against:
        factions.take(season, job.against, job.cell)
        referee.narrate("news", f"With you out of the way, {against.name} takes {star.name}.")
    elif report.how == "won" and star.holder == job.against and job.cell != against.home:
        star.holder = None
        referee.narrate("news", f"Thanks to you, {star.name} is free of {against.name}.")
    factions.advance(referee, against, _CLOCK[report.how])
    for other in passed_over:
        factions.take(season, other.against, other.cell)
        referee.narrate("news", roles.fill(offers.brief_of(other).ignored, offers.cast_of(season, other)))
        factions.advance(referee, season.factions[other.against], _FOR_PASSING_OVER)
    for at in sorted({*range(len(season.factions))} - {each.against for each in (job, *passed_over)}):
        factions.make_a_move(referee, at)
