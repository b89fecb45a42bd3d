"""A season, played in a channel."""

from cogs.core.codex.records import Page
from games.season.game import SEASON
from tests.cogs.core.test_waiting import after, pinged
from tests.support.seasons import play_until, season_of


async def run_by_gm(play):
    await play("@gm /season start run_by_gm:true", "click Join", "click A debt", "@gm click Begin")
    play.restarts_before_presses = False


async def do_job(play, how="Won"):
    return await play("@gm click 1.", "@gm click GM: skip", "@gm click Say how", f"@gm submit result:{how}")


async def test_from_the_lobby_through_a_job_and_back_to_port(play):
    lobby = await play("/season start")
    assert {"Name the ship", "A debt", "Write my own", "Begin the season"} <= {*lobby.buttons} and lobby.files
    await play("click Name the ship", "submit name:Magpie feature:Survey Mast")
    await play(
        "click Write my own", "submit text:I deserted *@everyone* tie:Captain Vey", "@player2 click Join"
    )
    assert (await play.sheet("Magpie")).abilities == ["Survey Mast"]
    assert "Where next?" in await play("click Begin")
    assert "is for" in await play("click 2.") and "Episode 1" in await play("@player2 click 2.")
    job = (await season_of(play)).journey.job
    play.restarts_before_presses = False
    told, back = await play_until(play, "port")
    assert job.source == "side" and "Captain Vey" in told and "{" not in told
    assert f"After {job.title}" in back and "News from" in back and "1 episode played" in back
    assert job.title in await play("/journal search " + job.title)
    assert {"faction", "person"} <= {page.kind for page in await play.records(Page)}
    assert "goes ashore" in await play("@player2 /season leave") and "comes aboard" in await play(
        "@third click Join"
    )


async def test_a_gm_runs_a_season_to_its_chronicle_and_starts_another(play):
    assert "GM" in await play("/season start run_by_gm:true")
    await run_by_gm(play)
    while (await season_of(play)).jobs[0].source != "finale":
        await do_job(play, "Won, but")
    end, first = await do_job(play), await season_of(play)
    [chronicle] = [text.decode() for name, text in end.files.items() if name.endswith(".md")]
    assert "The sector is saved" in end and "Epilogues" in end
    assert "Gidget flew the" in chronicle and chronicle.count("\n## ") == first.episodes + 3
    exported = (await play("/journal export")).files
    page = next(text.decode() for name, text in exported.items() if name.endswith(".html"))
    assert "What became of them" in page and "after season 1" in page and "data:image" in page
    lobby = await play("@gm /season start")
    assert "Season 2" in lobby and "Gidget" in lobby and "runs the jobs" in lobby
    assert (await season_of(play)).sector == first.sector


async def test_a_gm_changes_the_sector_and_takes_it_back(play):
    await run_by_gm(play)
    name = (await play.suggestions("season edit faction", "which", "", "gm"))[0]
    assert "GM" in (refused := await play(f"/season edit faction which:{name} clock:7")) and refused.private
    assert "The Cooks 7/8" in await play(f"@gm /season edit faction which:{name} name:the Cooks clock:7")
    assert "Cooks" not in await play("@gm /undo", "/season status")
    assert "Nothing was changed" in await play("@gm /season edit hex which:C3")
    assert "At Pantry" in await play(
        "@gm /season edit hex which:B2 name:Pantry", "@gm /season edit crew at:B2"
    )
    assert "4. Fetch the cat · Go" in (await play("@gm /season edit job title:Fetch the cat")).buttons
    assert "3. Fetch the cat · Go" in (await play("@gm /season edit job which:1 remove:true")).buttons
    await play("@gm /season edit crew run_by_gm:false", "click 1.")
    assert "Start the job" in (await play_until(play, "arrived"))[1].buttons


async def test_typed_words_on_the_way_offer_the_nearest_choice(play):
    await play("/season start", "click Begin")
    scene = await play("click 1.")
    label = scene.buttons[0]
    offer = await play(f"/do {label.split(' · ')[0]}")
    assert offer.buttons[0] == label and "Go ahead?" in offer
    decision = (await season_of(play)).decision
    await play(f"click {label}")
    assert (await season_of(play)).decision > decision


async def test_by_post_the_crew_go_on_without_someone_who_is_away(play):
    await play("@gm /campaign pace post", "/season start", "@player2 click Join", "click Begin")
    assert pinged(play, await play("click 1.")) == ["player2"]
    assert pinged(play, await after(play, 21)) == ["player2"]
    await after(play, 4)
    await play("/status", "click For player2")
    assert (await season_of(play)).journey


async def test_a_job_that_is_stopped_is_still_to_be_done(play):
    await play("/season start", "click Begin")
    await play_until(play, "away")
    assert "under way" in await play("/season start") and "/adventure leave" in await play("/season leave")
    assert "Start the job" in (await play("/adventure end", "click End it")).buttons
    assert "Unfinished" in await play("/season end", "click End it")
    assert "Season 1" in await play("/season start")


async def test_a_season_travels_in_an_export_in_the_middle_of_a_job(play, tmp_path):
    await play("/season start", "click Begin")
    await play_until(play, "away")
    await play("click Begin")
    [(name, content)] = (await play("@gm /campaign export")).files.items()
    (tmp_path / name).write_bytes(content)
    await play(f"@gm /campaign import file:{tmp_path / name} name:Copy", "@gm click Play it")
    assert "on the job" in await play("/season status")
    await play("/adventure end", "click End it")
    assert [(await season_of(play, campaign)).phase for campaign in (1, 2)] == ["away", "arrived"]


async def test_erasure_takes_a_written_bond(play):
    await play("/season start", "click Write my own", "submit text:Zqsecret tie:Oriel", "@player2 click Join")
    await play("@player2 click Begin", "/privacy delete", "click Delete")
    assert "Zq" not in (await season_of(play)).model_dump_json()
    assert "Zq" not in await play("@gm /journal show") and "Zq" not in await play("@gm /season status")
    assert len(SEASON.playing(await season_of(play))) == 1


async def test_a_hero_may_be_hex_rangers_ranger(play):
    await play("/hex start")
    assert "another player's" in await play("@player2 click Play as Gidget")
    assert "Gidget" in await play("click Play as Gidget")


async def test_typed_lines_are_answered_in_the_lobby_and_in_port(play):
    await play("/season start")
    assert "once the season has begun" in await play("/do what jobs are there?")
    await play("/do begin")
    season = await season_of(play)
    listing = await play("/do what jobs are there?")
    assert all(job.title in listing for job in season.jobs) and "Streetwise" not in listing
    assert "3 credits" in await play("/do how much money do we have?")
    assert season.ship.name in await play("/do who is here") and season.sector in await play(
        "/do where are we"
    )
    assert "Clock:" in await play(f"/do who are {season.factions[0].name}?")
    assert "Roll" in str((await play("/do I sneak into the customs shed")).buttons)
    assert "Nothing is waiting" in await play("/do yes")
    assert "Go ahead?" in await play(f"/do I think we should work for {season.jobs[1].patron}")
    await play("/do the second one")
    assert (await season_of(play)).journey.job.title == season.jobs[1].title


async def test_a_plan_of_ones_own_can_settle_a_scene_on_the_way(play):
    await play("/season start", "click Begin", "click 1.")
    assert "to choose" in await play("/do what are my options?")
    offer = await play("/do I reprogram the coffee machine to broadcast a virus")
    assert "Go ahead?" in offer and "%" in offer.buttons[0]
    assert "reprogram the coffee machine" in await play("/do roll", dice=[6, 5])
