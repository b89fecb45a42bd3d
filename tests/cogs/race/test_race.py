import json

import pytest

from db.games import SavedGame, load_state, save_game
from db.records import Records
from games.galactic_race.events import EVENTS
from games.galactic_race.game import RACE

DAY = 86_400


async def race_of(play, **changes):
    """The race, after any changes to the captain whose turn it is."""
    async with play.world.services.store.transaction() as transaction:
        records = Records(transaction, play.world.guild.id, 1)
        [saved] = await records.all(SavedGame)
        race = await load_state(records, saved, RACE)
        if changes:
            vars(race.mover).update(changes)
            await save_game(records, saved, race)
        return race


async def two_captains(play):
    """Who moves first, and who second."""
    await play("/race start seats:2", "@player2 click Join", "click Start the race")
    is_first = (await race_of(play)).mover.player == play.world.member("player1").id
    return ("@player1", "@player2") if is_first else ("@player2", "@player1")


@pytest.mark.slow
async def test_a_whole_race_against_the_computer(bare):
    await bare("/race start", "choose Spacefleet: Knight", "choose White", "click Change names")
    assert "*Zed*" in await bare("submit captain:*Zed* ship:Tin Can")
    seen = await bare("click Start the race")
    assert {c.funder for c in (await race_of(bare)).captains} == {
        "Government",
        "Academy",
        "CredCorp",
        "Spacefleet",
    }
    player = bare.world.member("player1").id
    bare.restarts_before_presses = False
    while (race := await race_of(bare)).phase != "over":
        key = RACE.sensible_move(race, player)
        move = next(move for move in RACE.moves(race, player) if move.key == key)
        seen = await bare(f"{'choose' if move.menu else 'click'} {move.label}")
        if race.turns_begun % 40 == 0:
            await bare.restart()
    assert "wins, for" in seen
    for line in ("/race status", "@gm /race board"):
        again = await bare(line)
        assert "wins, for" in again and again.buttons == ["Race again"]


async def test_leaving_the_lobby_says_so_and_an_old_board_stops_calling_a_captain(bare):
    await bare("#dm /race start")
    assert "You have left the lobby" in await bare("#dm /race leave")
    first, _ = await two_captains(bare)
    await bare(f"{first} /race status", f"{first} click Pulse", f"{first} click End")
    assert sum("it is your turn" in text for text in bare.channel_texts()) == 1


async def test_a_turn_stays_private_and_the_next_captain_is_pinged(bare):
    first, second = await two_captains(bare)
    await race_of(bare, credits=4_321)
    await bare(f"{first} /race status", f"{first} click Engines", dice=[3])
    seen = await bare(f"{first} click Search here")
    [event] = [event for event in EVENTS if event.title in seen]
    if (race := await race_of(bare)).happening:
        seen = await bare(f"{first} click {race.happening.ways[0].label}")
    assert "it is your turn" in seen
    pinged = [
        r.json["allowed_mentions"].get("users")
        for r in bare.world.env.http_requests[-4:]
        if "allowed_mentions" in (r.json or {})
    ]
    assert [str(bare.world.member(second[1:]).id)] in [[*map(str, users or ())] for users in pinged]

    messages = bare.world.env.backend.messages[bare.world.channel("bridge").id].values()
    history = [message for message in messages if message.visible_to(bare.world.member(second[1:]).id)]
    shown = [json.dumps([message.content, message.components]) for message in history]
    assert "flies to tile 4" in "".join(shown)
    await bare.world.appoint_gm()
    for who in (second, "@gm"):
        for line in ("/race board", "/race status", "/log", "/status", "/privacy export", "/campaign export"):
            seen = await bare(f"{who} {line}")
            shown += [seen.text, *(content.decode(errors="ignore") for content in seen.files.values())]
    for secret in (event.title, "Engines: 3", "4,321", '"credits"'):
        assert not [text for text in shown if secret in text], secret
    own = await bare(f"{first} /privacy export")
    assert b"Engines: 3" in b"".join(own.files.values())


async def test_an_absent_captain_is_skipped_and_then_handed_over(bare):
    first, second = await two_captains(bare)
    assert "Nobody's time is up" in await bare(f"{second} /race handover")
    bare.clock.now += 3 * DAY
    await bare(f"{second} /status")
    assert "is away" in await bare(f"{second} click For player")
    await bare(f"{second} /race status", f"{second} click Pulse 1", f"{second} click End turn")
    bare.clock.now += 3 * DAY
    seen = await bare(f"{second} /race handover")
    assert "The computer takes" in seen and "Stores" not in seen
    await bare(f"{first} /race status", f"{first} click Take the helm back")
    assert not any(captain.computer for captain in (await race_of(bare)).captains)


async def test_the_race_goes_on_when_a_captain_leaves_or_is_erased(bare):
    first, second = await two_captains(bare)
    await bare(f"{first} /privacy delete", f"{first} click Delete")
    race = await race_of(bare)
    assert [captain.computer for captain in race.captains] == [True, False]
    assert str(bare.world.member(first[1:]).id) not in race.model_dump_json()
    await bare(f"{second} /race status", f"{second} click Engines", f"{second} /race leave")
    assert (await race_of(bare)).phase != "over"
    await bare(f"{second} click Leave anyway")
    assert (await race_of(bare)).phase == "over"
    assert "Join" in (await bare("/race start")).buttons


async def test_a_lobby_is_one_to_a_campaign_and_closes_when_empty(bare):
    await bare("/race start")
    assert "already has a race" in await bare("@player2 /race start")
    assert "no seat" in await bare("@player2 click My panel")
    assert "isn't for you" in await bare("@player2 click Start the race")
    assert "Fit out your ship" in await bare("click Join")
    taken = (await race_of(bare)).captains[0].name.upper()
    await bare("@player2 click Join", "@player2 click Change names")
    assert "Pick a different name" in await bare(f"@player2 submit captain:{taken} ship:Echo")
    await bare("/race leave", "@player2 /race leave")
    assert "No race is under way" in await bare("/race board")


async def test_a_gm_hands_a_ship_over_before_the_deadline(bare):
    await bare.world.appoint_gm()
    await two_captains(bare)
    assert "The computer takes" in await bare("@gm /race handover")
    assert [captain.computer for captain in (await race_of(bare)).captains] == [True, False]


async def test_the_host_starts_the_race_or_any_captain_after_a_wait(bare):
    seen = await bare("/race start", "@player2 click Join")
    assert "player1 starts the race" in seen
    assert "In 5 minutes, you can" in await bare("@player2 click Start the race")
    bare.clock.now += 301
    await bare("@player2 click Start the race")
    assert (await race_of(bare)).phase != "lobby"
    assert not any("Join, then set up" in text for text in bare.channel_texts())


async def test_only_the_newest_board_has_a_countdown_and_it_is_the_real_one(bare):
    first, second = await two_captains(bare)
    bare.clock.now += 200
    await bare(f"{first} /race status", f"{first} click Pulse 1")
    [board] = [text for text in bare.channel_markdown() if "it is your turn" in text]
    assert f"<t:{int(bare.clock.now) + 300}:R>" in board
    bare.clock.now += 200
    assert "Nobody's time is up" in await bare(f"{second} /race handover")
    await bare(f"{first} click End turn", "/race board")
    assert sum("Captains" in text for text in bare.channel_texts()) == 1


async def test_a_lobby_that_empties_says_so(bare):
    await bare("/race start", "/race leave")
    [lobby] = bare.channel_texts()
    assert "The lobby has closed" in lobby and "[" not in lobby
