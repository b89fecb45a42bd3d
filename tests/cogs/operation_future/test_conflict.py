"""The fight engine, through /conflict and an episode."""

import json

from cogs.games import CATALOGUE
from cogs.operation_future.party.fights import SavedConflict
from games.adventure.game import ADVENTURE
from games.adventure.world.turns import Battle
from games.operation_future.combat.foes import Foe
from tests.cogs.adventure.test_adventure import episode_of, lighthouse

SURE_SHOTS = "@gm /conflict start Guard tn:2 avoid:30 ranks:6, Sniper tn:2 avoid:30 ranks:1"


async def test_a_foe_who_falls_before_its_turn_ends_the_round(play):
    board = await play(SURE_SHOTS)
    await play("click Hold", "@gm click Foes attack", "@gm /conflict damage Sniper", dice=[1])
    assert "Round 2: heroes act" in board.markdown_now


async def test_both_of_two_hits_can_be_answered_from_status(play):
    await play(SURE_SHOTS, "click Hold", "@gm click Foes attack", "@gm click Foes attack", dice=[1, 1])
    status = await play("/status")
    assert status.text.count("A hit of 1 Damage on Gidget") == 2
    await play("click Dodge (the earlier", "/hero spend dodge")
    sheet = await play.sheet("Gidget")
    assert (sheet.damage, sheet.hero_points) == (0, 1) and "A hit" not in await play("/status")


async def test_acting_lets_open_hits_stand(play):
    await play(SURE_SHOTS, "click Hold", "@gm click Foes attack", "@gm click Foes attack", dice=[1, 1])
    assert "has been dealt with" in await play("/roll intellect sensors", "click Dodge")


async def test_undoing_an_attack_returns_its_damage_and_its_turn(play):
    board = await play("@player2 /sheet create Rex", SURE_SHOTS)
    await play("choose Guard", "choose Guard", "@player2 click Hold", dice=[2])
    assert "**Guard** ▰▰▰▰▰▱" in board.markdown_now and "the foes act" in board.markdown_now
    await play("@gm /undo")  # Rex's hold.
    await play("@gm /undo")
    assert "**Guard** ▰▰▰▰▰▰" in board.markdown_now and "▶️ **Gidget**" in board.markdown_now
    assert "Guard takes 1 Damage" in await play("choose Guard", "choose Guard", dice=[2])
    assert (await play("/log")).text.count("(undone)") == 3


async def test_a_called_check_is_not_the_heros_action(play):
    board = await play(SURE_SHOTS)
    rolled = await play("@gm /check intellect sensors", "click Roll for Gidget", dice=[5])
    assert "▶️ **Gidget**" in board.markdown_now and "choose:" not in rolled


async def test_a_conflict_stops_when_every_hero_is_down(play):
    board = await play(SURE_SHOTS)
    await play("@gm /hero damage 4 hero:Gidget")
    assert "Every hero is down" in board.markdown_now and "foes" not in await play("@gm /status")
    await play("click Dodge")
    assert "Round 1: heroes act" in board.markdown_now


async def test_a_hero_who_goes_down_loses_the_spotlight(play):
    await lighthouse(play, "player2")
    episode = await episode_of(play)
    other, fallen = sorted(episode.crew, key=lambda hero: hero is episode.hero)
    assert f"What do you do, {other.name}?" in await play(f"@gm /hero damage 4 hero:{fallen.name}")
    assert "can't act" in await play(f"@gm /hero damage 4 hero:{other.name}")
    assert f"What do you do, {other.name}?" in await play(f"@gm /hero heal hero:{other.name}")


async def test_no_two_fights_run_at_once(play):
    play.restarts_before_presses = False
    await lighthouse(play)
    assert "is over" in await play(SURE_SHOTS, "@gm /conflict end")
    await play.change_game(
        ADVENTURE, lambda episode: setattr(episode, "battle", Battle(foe=Foe(name="Zarn")))
    )
    assert "episode's fight" in await play(SURE_SHOTS)
    await play.put(SavedConflict(id=2, heroes=[1], foes=[Foe(name="Guard")]))
    assert "two fights at once" in await play("/adventure status", "click Robot, assist")


async def test_the_log_holds_what_happened_as_data(play):
    await play(
        "@gm /session start", SURE_SHOTS, "click Hold", "@gm click Foes attack", "click Dodge", dice=[1]
    )
    await play("@gm /clock add Doom", "/oracle Is it locked?", "@gm /conflict end")
    log = json.loads((await play("@gm /campaign export")).files["main-campaign.json"])["log"]
    facts = {entry["data"]["fact"]: CATALOGUE.kinds.fact_of(entry["kind"], entry["data"]) for entry in log}
    [attack] = facts["foes attacked"].attacks
    assert (attack.foe, attack.target, attack.wound.rank) == ("Guard", "Gidget", "Grazed")
    assert (facts["hit answered"].how, facts["fight began"].foes) == ("dodge", ["Guard", "Sniper"])
    assert (facts["clock changed"].size, facts["oracle answered"].question) == (6, "Is it locked?")


async def test_a_bare_undo_after_an_attack_takes_no_hero_without_asking(bare):
    await bare.world.appoint_gm()
    await bare("/sheet create name:Gidget", "@gm /session start", SURE_SHOTS, "choose Guard")
    assert (await bare("/undo")).buttons == ["Undo the edit"] and await bare.sheet("Gidget")
    await bare("@gm click Foes attack", dice=[1])
    assert (await bare("@gm /undo")).buttons == ["Undo the turn", "Undo the edit"]


async def test_the_command_dodges_for_the_starship(play):
    await play("/sheet create name:Comet kind:ship", "@gm /conflict start Interceptor avoid:30")
    await play("@gm click Skip", "/hero spend dodge", dice=[1])
    assert ((await play.sheet("Comet")).damage, (await play.sheet("Gidget")).hero_points) == (0, 2)


async def test_a_decided_fight_closes_when_the_story_moves_on(play):
    await play("@gm /conflict start Guard avoid:30 damage:4", "@gm click Skip", dice=[1])
    await play("@gm /session scene Brig")
    assert await play.records(SavedConflict) == []
    await play("@gm /conflict start Guard ranks:1", "@gm /conflict damage Guard")
    assert "Raider" in await play("@gm /conflict start Raider")


async def test_a_hit_from_the_last_fight_is_not_open_in_the_next(play):
    await play(SURE_SHOTS, "@gm click Skip", "@gm /conflict end", "@gm /conflict start Raider", dice=[1])
    assert "A hit" not in await play("/status")
