"""A GM's changes to a season."""

import pytest

from games.errors import Refusal
from games.season import editing, episodes
from games.season.game import SEASON
from games.season.world import sector
from tests.support.seasons import Voyage


def test_a_faction_and_its_hexes():
    season = Voyage().season
    editing.change_faction(season, 0, "the {Cooks}", "Feed everyone.", 7, -3)
    faction, home = season.factions[editing.faction_called(season, "(cooks)")], season.factions[0].home
    assert (faction.name, faction.aim, faction.clock, faction.standing) == (
        "the (Cooks)",
        "Feed everyone",
        7,
        -3,
    )
    editing.change_hex(season, editing.hex_called(season, home.lower()), "Pantry", "nobody", "nebula")
    star = season.stars[editing.hex_called(season, "pantry")]
    assert (star.holder, sector.site_of(star)) == (None, "nebula") and faction.home != home
    SEASON.check(season)
    with pytest.raises(Refusal, match="Another faction has that name"):
        editing.change_faction(season, 1, "The (cooks)", None, None, None)
    with pytest.raises(Refusal, match=r"all that the .Cooks. holds"):
        for cell in season.held_by(0):
            editing.change_hex(season, cell, None, "Nobody", None)


def test_a_jobs_new_people_are_cast_in_its_offer_and_its_episode():
    voyage = Voyage()
    season, job = voyage.season, editing.job_called(voyage.season, "2")
    editing.change_job(season, job, patron="Aunt Vey", rival="Zarn", cell="B2", price=9)
    assert "Aunt Vey" in job.text and (job.cell, job.price) == ("B2", 9)
    editing.change_job(season, job, text="My own words", against=season.factions[job.backer].name)
    editing.change_job(season, job, patron="Uncle Vey")
    assert job.text == "My own words" and job.backer is None
    voyage.arrive(1)
    assert {"Uncle Vey", "Zarn"} <= {person.name for person in episodes.launch(season).story.people.values()}


def test_a_job_of_the_gms_own_is_played_at_the_table():
    voyage = Voyage()
    season, job = voyage.season, editing.add_job(voyage.referee, "Fetch the cat")
    while len(season.jobs) > 1:
        editing.remove_job(season, season.jobs[0])
    with pytest.raises(Refusal, match="only job"):
        editing.remove_job(season, job)
    voyage.arrive()
    with pytest.raises(Refusal, match="while they are on offer"):
        editing.add_job(voyage.referee, "Another")
    season.referee = None
    assert "launch" not in voyage.moves() and job.patron in voyage("report", result="Won")


def test_changes_that_would_spoil_a_job_are_refused():
    voyage = Voyage()
    season, job = voyage.season, voyage.season.jobs[0]
    with pytest.raises(Refusal, match="two people"):
        editing.change_job(season, job.model_copy(), patron=job.rival.upper())
    with pytest.raises(Refusal, match="against itself"):
        editing.change_job(season, job.model_copy(), backer=season.factions[job.against].name)
    with pytest.raises(Refusal, match="5 jobs at most"):
        for _ in range(3):
            editing.add_job(voyage.referee, "More")
    voyage.reach_finale()
    with pytest.raises(Refusal, match="Only the finale"):
        editing.add_job(voyage.referee, "More")
    with pytest.raises(Refusal, match="got furthest"):
        editing.change_job(season, season.jobs[0], cell="B2")
