"""A season's rules: the port, the way, the news and the finale."""

import pytest

from games.adventure.world.state import WALKED_AWAY
from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future.sheets.sheet import Sheet
from games.season import aftermath, chronicle, episodes, odds, port
from games.season.balance import simulation
from games.season.game import SEASON
from games.season.world import sector
from games.season.world.state import CLOCK_SIZE, Crewmate, Scene
from games.season.writing import content
from games.season.writing.storylets import Choice, Outcome
from games.simulation import Run
from games.turns import BrokenGame
from tests.support.seasons import Voyage

WON, ESCAPED, MIXED, LOST = range(4)


def with_own_hero(voyage, player=2):
    voyage.season.crew[player] = Crewmate(player=player, sheet=Sheet(name=f"Rex {player}"))
    voyage("join", player=player)
    return voyage.season.crew[player]


def at_a_roll(voyage):
    """A storylet whose first choice is a roll, for player 1."""
    voyage("job.0")
    id = next(
        id
        for id, each in content.storylets().items()
        if each.choices[0].skills and each.roles <= {"hero", "ship", "place"}
    )
    voyage.season.scene = Scene(id=id, player=1, cast={})
    return voyage.season.scene


def test_the_crew_name_the_ship_and_may_change_their_minds():
    voyage, (first, second, *_) = Voyage(is_begun=False), port.features_to_pick().items()
    voyage("ship", name="Magpie", feature=first[0])
    voyage("ship", name="{hero}", feature=second[0])
    assert (voyage.season.ship.name, voyage.season.ship.abilities) == ("(hero)", [second[1]])
    with pytest.raises(Refusal):
        voyage("ship", name=" ")


def test_a_bond_is_a_quirk_or_picked_or_written_or_dealt():
    voyage = Voyage(is_begun=False)
    picker, writer, idler = (with_own_hero(voyage, player) for player in (2, 3, 4))
    assert content.arcs()[voyage.season.crew[1].bond.arc].quirk and "bond.debt" not in voyage.moves()
    voyage("bond.debt", player=2)
    for tie, why in (("my captain", "a name"), ("rex 2", "isn't aboard")):
        with pytest.raises(Refusal, match=why):
            voyage("bond.own", player=3, text="I deserted", tie=tie)
    voyage("bond.own", player=3, text="I deserted", tie="my old Captain Vey")
    assert content.arcs()[picker.bond.arc].kind == "debt" and picker.bond.tie in picker.bond.text
    assert (writer.bond.text, writer.bond.tie, idler.bond) == ("I deserted.", "Captain Vey", None)
    voyage("begin")
    assert idler.bond


def test_more_than_half_the_crew_choose_the_job():
    voyage = Voyage(4, has_gm=False)
    first = voyage.season.jobs[0]
    voyage("job.0")
    voyage("job.0", player=2)
    assert voyage.season.phase == "port" and SEASON.waiting_for(voyage.season) == [3, 4]
    voyage("job.0", player=3)
    assert voyage.season.journey.job is first


def test_someone_who_is_away_neither_holds_up_the_vote_nor_the_job():
    voyage = Voyage(3, has_gm=False)
    assert SEASON.default_move(voyage.season, 2) is None
    voyage("job.1")
    voyage(SEASON.default_move(voyage.season, 2), player=2)
    voyage("leave", player=3)
    assert voyage.season.journey and "join" not in voyage.moves(3)
    heroes = episodes.launch(voyage.season).heroes
    assert {player: hero.present for player, hero in heroes.items()} == {1: True, 2: False}


def test_credits_buy_repairs_edges_goodwill_and_features():
    voyage = Voyage()
    season = voyage.season
    season.credits, season.ship.damage, season.stars[season.at].holder = 15, 2, None
    fitting = next(key for key in voyage.moves() if key.startswith("fit."))
    for key in ("repair", "edge", "gift.0", fitting):
        voyage(key)
    assert (season.credits, season.ship.damage, season.factions[0].standing, len(season.ship.abilities)) == (
        0,
        0,
        1,
        2,
    )
    assert not any(move.menu for move in voyage.moves().values())
    voyage.arrive()
    assert season.journey.edges == 1


@pytest.mark.parametrize(
    ("standing", "label"), [(2, "Repair the ship · free"), (0, "Repair the ship · 1 credit"), (-2, None)]
)
def test_standing_opens_a_yard_or_closes_it(standing, label):
    voyage = Voyage()
    season = voyage.season
    season.ship.damage, season.stars[season.at].holder, season.factions[0].standing = 1, 0, standing
    assert getattr(voyage.moves().get("repair"), "label", None) == label


def test_a_feature_gives_its_die_until_the_ship_is_badly_hurt():
    voyage, feature = Voyage(2), content.setting().features[0]
    season, scene = voyage.season, at_a_roll(voyage)
    season.ship.abilities = [feature.name]
    voyage("assist", player=2)
    choice = Choice(
        label="Try", skills=feature.skills[:1], success=Outcome(text="Yes"), failure=Outcome(text="No")
    )
    assert odds.check_for(season, choice, [choice]).helpers == [season.crew[2].name, feature.name]
    season.ship.damage = season.rules.down - 1
    assert odds.check_for(season, choice, [choice]).helpers == scene.helpers


def test_a_hero_point_on_the_way_has_its_consequence_in_the_job():
    voyage = Voyage()
    at_a_roll(voyage)
    sheet = voyage.season.crew[1].sheet
    sheet.stats, sheet.skills, voyage.season.ship.abilities = dict.fromkeys(sheet.stats, 1), {}, []
    points = sheet.hero_points
    voyage("pick.0", 1)
    assert voyage.season.phase == "failed" and SEASON.default_move(voyage.season, 1) == "accept"
    voyage("rescue")
    episode = episodes.launch(voyage.season)
    assert len(episode.comebacks) == 1 and episode.heroes[1].sheet.hero_points == points - 1


def test_a_job_that_is_passed_over_goes_on_without_them():
    voyage = Voyage()
    season, (taken, passed, *_) = voyage.season, voyage.season.jobs
    clock, credits = season.factions[passed.against].clock, season.credits
    news = voyage.do_job(WON)
    assert season.stars[passed.cell].holder == passed.against and season.stars[passed.cell].name in news
    assert season.factions[passed.against].clock == clock + 2 and season.credits == credits + taken.price
    assert (season.factions[taken.backer].standing, season.factions[taken.against].standing) == (1, -1)
    assert not {taken.story, passed.story} & {job.story for job in season.jobs}


def test_a_job_that_is_lost_pays_nothing_and_gives_up_its_hex():
    voyage = Voyage()
    season, job = voyage.season, voyage.season.jobs[1]
    voyage.do_job(LOST, job=1)
    assert (season.credits, season.stars[job.cell].holder) == (3, job.against)
    assert season.person(job.rival).status == "villain"


def test_an_episode_that_is_stopped_can_be_started_again_and_walking_away_is_remembered():
    voyage = Voyage()
    voyage.arrive()
    season, job = voyage.season, voyage.season.journey.job
    season.referee = None
    voyage("launch")
    aftermath.come_back(voyage.referee, episode := episodes.launch(season))
    assert "launch" in voyage.moves() and season.episodes == 0
    episode.ending = WALKED_AWAY
    episode.heroes[2] = episode.heroes[1].model_copy(update={"player": 2, "sheet": Sheet(name="Late")})
    aftermath.come_back(voyage.referee, episode)
    assert season.person(job.patron).status == "foe" and season.factions[job.backer].standing == -1
    assert season.crew[2].present


@pytest.mark.parametrize("report", [WON, ESCAPED, MIXED, LOST])
def test_the_finale_comes_after_five_to_eight_jobs_against_the_furthest_faction(report):
    voyage = Voyage(seed=report)
    voyage.reach_finale(report)
    season = voyage.season
    assert 5 <= season.episodes <= 8 and len(season.jobs) == 1
    assert season.factions[season.jobs[0].against].clock == max(each.clock for each in season.factions)


def test_villains_and_friends_come_to_the_finale():
    voyage = Voyage()
    voyage.reach_finale(ESCAPED)
    season = voyage.season
    season.factions[season.rising].clock = CLOCK_SIZE
    voyage("job.0")
    arrival, episode = voyage("skip"), episodes.launch(season)
    for status in ("villain", "friend"):
        name = season.people_who_are(status)[-1].name
        assert name in arrival and name in episode.story.model_dump_json()
    assert {"villain_1", "ally_1"} <= episode.facts and episode.clock == 1


@pytest.mark.parametrize("report", [WON, LOST])
def test_a_second_season_starts_from_the_firsts_world(report):
    voyage = Voyage()
    voyage.reach_finale()
    voyage.do_job(report)
    first = voyage.season
    voyage.season = second = sector.sequel_to(first, voyage.dice)
    assert second.aboard and second.referee
    voyage("begin")
    assert (second.number, second.sector, second.ship) == (2, first.sector, first.ship)
    assert [each.name for each in second.people] == [each.name for each in first.people]
    assert (second.factions[first.enemy].key == first.factions[first.enemy].key) == (report == LOST)
    assert second.crew[1].bond == first.crew[1].bond
    assert not {job.story for job in second.jobs} & ({*first.met} - {*first.passed_over}) - {
        *content.setting().plots
    }


def test_a_whole_season_is_a_story_about_its_heroes():
    voyage, result = Voyage(2, has_gm=False, is_begun=False), simulation.Result(2)
    told = " ".join(
        event.text for events in simulation.play(voyage.season, voyage.dice, result) for event in events
    )
    season = voyage.season
    crew, *chapters, epilogues = chronicle.parts(season)
    assert len(chapters) == season.episodes + 1 == len(result.episodes)
    for mate, epilogue in zip(season.aboard, epilogues.paragraphs[1:], strict=True):
        assert mate.bond.settled and mate.bond.text in " ".join(crew.paragraphs) and epilogue in told
        assert sum(mate.name in " ".join(chapter.paragraphs) for chapter in chapters) >= 3


def test_the_simulation_prints_its_measures():
    lines = simulation.report(Run(2, 1, None))
    assert (
        lines[0] == "Seasons that reach a finale: 2 of 2."
        and "Storylets or jobs repeated within a season: 0." in lines
    )


def test_the_simulation_stops_at_a_dead_end():
    voyage = Voyage(has_gm=False)
    voyage("leave")
    with pytest.raises(BrokenGame, match="nobody's move"):
        list(simulation.play(voyage.season, voyage.dice, simulation.Result(1)))


def test_someone_who_is_erased_leaves_no_bond_or_deed_behind():
    voyage = Voyage(is_begun=False)
    with_own_hero(voyage)
    voyage("bond.own", player=2, text="Zqsecret", tie="Oriel")
    voyage("begin")
    voyage.referee.record("Zqdeed", player=2)
    SEASON.withdraw(voyage.season, 2, Dice(seed=1))
    assert "Zq" not in voyage.season.model_dump_json() and SEASON.playing(voyage.season) == [1]


@pytest.mark.parametrize(
    ("part", "fields", "why"),
    [
        ("season", {"at": "Z9"}, "map"),
        ("season", {"credits": 10**9}, "range"),
        ("season", {"phase": "lobby"}, "journey"),
        ("faction", {"key": "cooks"}, "known"),
        ("faction", {"name": "{hero}"}, "names"),
        ("job", {"story": "Nothing"}, "story"),
        ("job", {"against": 7}, "somewhere"),
        ("bond", {"arc": "nothing"}, "bond"),
        ("bond", {"step": 3}, "third scene"),
        ("scene", {"player": 9}, "hero"),
        ("scene", {"id": "nothing"}, "storylet"),
        ("scene", {"chosen": 9}, "storylet"),
    ],
)
def test_a_season_from_an_edited_file_is_refused(part, fields, why):
    voyage = Voyage()
    voyage("job.0")
    season = voyage.season
    parts = {
        "season": season,
        "faction": season.factions[0],
        "job": season.journey.job,
        "scene": season.scene,
    }
    vars((parts | {"bond": season.crew[1].bond})[part]).update(fields)
    with pytest.raises(BrokenGame, match=why):
        SEASON.check_saved(season)
