from pathlib import Path

from cogs.adventure.records import SavedChronicle
from db.games import SavedGame, load_state
from db.records import Records
from games.adventure.balance.simulation import next_move
from games.adventure.game import ADVENTURE

PACK = Path(__file__).parents[2] / "fixtures/pack-v1.toml"


async def episode_of(play):
    async with play.world.services.store.transaction(writes=False) as transaction:
        records = Records(transaction, play.world.guild.id, 1)
        return await load_state(records, (await records.all(SavedGame))[-1], ADVENTURE)


async def lighthouse(play, *joining):
    await play(f"@gm /adventure pack file:{PACK}", "/adventure start")
    return await play(*(f"@{name} click Join" for name in joining), "click Begin")


async def test_three_players_play_an_episode_with_a_restart_in_the_middle(play):
    play.restarts_before_presses = False
    await play("@gm /session start", "/adventure start plot:Clockwork", "@player2 click Join")
    await play("@third click Join")
    names = {member.id: name for name, member in play.world.members.items()}
    presses, pinged, told = 0, set(), ""
    while (episode := await episode_of(play)).phase != "over":
        presses += 1
        if presses == 15:
            await play.restart()
        player, key = next_move(episode, "sensible", play.dice)
        moves = {move.key: move for move in ADVENTURE.moves(episode, player)}
        move = moves[key]
        if move.by_command:  # A question for someone who isn't being spoken to.
            move = moves.get(f"talk.{episode.scenario.topics.get(key[4:], '?')[0]}", move)
        seen = await play(f"@{names[player]} {'choose' if move.menu else 'click'} {move.label}")
        told += seen.text
        for message in seen.messages:
            users = message.get("allowed_mentions", {}).get("users", [])
            assert set(map(int, users)) <= set(ADVENTURE.waiting_for(await episode_of(play))) - {player}
            pinged |= set(users)
    assert presses > 15 and len(pinged) == 3 and "Epilogue" in told
    turns = [hero.turns for hero in episode.crew]
    assert max(turns) - min(turns) <= 2 and min(turns) > 0
    for hero in episode.crew:
        sheet = await play.sheet(hero.name)
        assert (sheet.hero_points, sheet.skills) == (
            hero.sheet.hero_points,
            hero.sheet.skills,
        ) and hero.has_grown
        assert not hero.deed or hero.deed in seen
    assert not any("custom_id" in message for message in play.channel_markdown()[2:])
    assert (await play.records(SavedChronicle))[0].played == [episode.plot.title]
    assert "Climax" in (await play("@gm /session end")).files["session-1.md"].decode()
    assert episode.plot.title not in await play("/adventure start")


async def test_a_button_is_its_heros_and_friends_may_assist(play):
    seen = await lighthouse(play, "player2")
    hero = (await episode_of(play)).hero
    actor, friend = ("player1", "player2") if hero.name == "Gidget" else ("player2", "player1")
    assert "You can press Assist" in await play(f"@{friend} click Cut the weld")
    assert "Extra dice from" in await play(f"@{friend} click Assist")
    await play(
        f"@{actor} click Do something else",
        f"@{actor} submit action:I *order* @everyone to force the airlock open",
        f"@{actor} choose Command",
    )
    told = await play(f"@{actor} click Roll", dice=[6, 5, 1])
    assert "“I *order* @everyone to force the airlock open”" in told and "without a sound" in told
    assert "custom_id" not in str(seen.result.followups[0].components)


async def test_hero_spend_answers_the_episode_on_the_real_sheet(play):
    await lighthouse(play)
    assert "is about to fail" in await play("click Cut the weld", dice=[1])
    assert "air gauge has cracked" in await play("/hero spend succeed")
    assert (await play.sheet("Gidget")).hero_points == 2
    assert "spends a Hero Point to succeed" in await play("/hero show")


async def test_a_gm_steps_in_and_players_pause_and_leave(play):
    await lighthouse(play)
    assert "Only a GM" in await play("/adventure tn 3")
    assert "Cut the weld · 100%" in (await play("@gm /adventure tn 3")).buttons
    assert "The Lamp Room" in await play("@gm /adventure skip")
    assert (await play("/adventure pause")).buttons == ["Resume", "Join"]
    await play("click Resume", "/adventure leave", "@player2 /adventure status", "@player2 click Join")
    assert [hero.player for hero in (await episode_of(play)).crew] == [play.world.member("player2").id]
    assert "Only a GM" in await play("@third /adventure end")
    assert "Unfinished" in await play("/adventure end", "click End it")
    assert "Removed" in await play("@gm /adventure pack remove:Lighthouse")


async def test_abandoning_episodes_farms_neither_points_nor_healing(play):
    await play(f"@gm /adventure pack file:{PACK}", "/hero damage")
    for _ in range(3):
        await play("/adventure start", "/adventure end", "click End it")
    assert (await play.sheet("Gidget")).damage == 1
    for _ in range(3):
        await play(
            "/adventure start",
            "click Begin",
            "click Dive down",
            "/adventure end",
            "click End it",
            dice=[6, 5],
        )
    assert (await play.sheet("Gidget")).hero_points == 5


async def test_anyone_plays_the_default_once_the_deadline_has_passed(play):
    await play("@gm /campaign pace post")
    await lighthouse(play, "player2")
    absent = "player1" if (await episode_of(play)).hero.name == "Gidget" else "player2"
    assert "A move in the episode" in await play(f"@{absent} /status")
    play.clock.now += 23 * 3600
    assert f"For {absent}" not in str((await play("@third /status")).buttons)
    play.clock.now += 2 * 3600
    await play("@third /status")
    assert "is away" in await play(f"@third click For {absent}", dice=[1])
    assert "has been made" in await play(f"@third click For {absent}")
    assert (await episode_of(play)).phase == "failed"


async def test_the_default_works_in_hex_ranger_too(bare):
    await bare(
        "/hex start",
        "click Launch",
        "@player2 /hex join",
        "@player2 click Launch",
        dice=[5, 4, 3, 5, 4, 3, 1, 2],
    )
    await bare("click Fight it out", dice=[1])
    bare.clock.now += 301
    await bare("@player2 /status")
    assert "goes to" in await bare("@player2 click For player1: Keep it")
