import pytest

from cogs.strider.attack_prompt import attack_prompt
from cogs.strider.records import SavedCrew
from db.games import SavedGame, load_state
from db.records import Records
from games.panzer_strider import attacks
from games.panzer_strider.game import PANZER_STRIDER
from games.text import percent
from tests.support.battles import Skirmish

WORKSHOP = (
    *("click Air Pirates", "choose Attack d8", "choose Attack d8", "choose Attack d6"),
    *(
        "choose Sacrifice the d12",
        "choose +1 movement",
        "choose Captain: raise attack",
        "choose Add the d6 to attack",
    ),
    *(
        "click Sell",
        "click On to weapons",
        "choose Captain: Dream saber",
        "click On to the trait",
        "choose Teleport",
    ),
)


async def battle_of(play):
    async with play.world.services.store.transaction() as transaction:
        records = Records(transaction, play.world.guild.id, 1)
        return await load_state(records, (await records.all(SavedGame))[-1], PANZER_STRIDER)


def messages(play):
    return play.world.env.backend.messages[play.world.channel("bridge").id]


def pinged(seen):
    return [int(user) for message in seen.messages for user in message["allowed_mentions"].get("users", ())]


async def sensible_press(play):
    battle = await battle_of(play)
    [player] = PANZER_STRIDER.waiting_for(battle)
    key = PANZER_STRIDER.sensible_move(battle, player)
    move = next(move for move in PANZER_STRIDER.moves(battle, player) if move.key == key)
    who = next(name for name, member in play.world.members.items() if member.id == player)
    return player, await play(f"@{who} {'choose' if move.menu else 'click'} {move.label}")


async def test_building_a_crew_and_fighting_with_it(bare):
    await bare("/strider crew", "click New crew")
    assert "*Wasps* · 1,000 Zpoints left" in await bare("submit *Wasps*")
    seen = await bare(WORKSHOP[0])
    assert not any(message.visible_to(bare.world.member("player2").id) for message in messages(bare).values())
    assert [option["description"][:4] for option in seen.controls[0]["options"]] == ["hits", "hits"]
    assert "isn't finished" in await bare("/strider battle crew:*wasps*")
    bare.restarts_before_presses = False
    seen = await bare(*WORKSHOP[1:])
    assert "2,500 Zpoints left" in seen and "moves 9 squares" in seen
    assert "7 of 7" in await bare("click Back")
    assert "*Wasps*" in await bare("choose Teleport", "click Fight the computer")
    assert (await battle_of(bare)).units[0].attack == [10, 6]
    await bare("/strider crew", "choose *Wasps*", "click Delete")
    assert await bare.records(SavedCrew) == []
    assert "Ready" in await bare("/undo", "/strider crew *wasps*")
    assert "1 of 7" in await bare("@player2 /strider crew *Wasps*")


async def test_a_workshop_step_from_an_old_message_does_nothing(bare):
    await bare("/strider crew Wasps", "/strider crew Wasps", "click Royals")
    assert "that press did nothing" in await bare("click Air Pirates")
    assert (await bare.records(SavedCrew))[0].steps == ["faction.Royals"]


async def test_a_whole_battle_against_the_computer_edits_one_message(bare):
    seen = await bare("/strider start")
    assert seen.files["battle.png"].startswith(b"\x89PNG") and "Atlas on I4" in str(seen.messages)
    bare.restarts_before_presses, texts = False, []
    while (await battle_of(bare)).phase != "over":
        assert len(messages(bare)) == 1
        texts.append((await sensible_press(bare))[1].text)
        if len(texts) % 25 == 0:
            await bare.restart()
    assert any("to hit" in text and "exactly" in text for text in texts) and " wins: " in texts[-1]
    again = await bare("/strider status")
    assert " wins: " in again and again.buttons == ["Fight the computer"]


async def test_two_players_are_pinged_in_turn_and_old_boards_shrink(bare):
    seen = await bare("/strider battle opponent:player2 crew:pirates")
    assert pinged(seen) == [bare.world.member("player2").id]
    assert "isn't for you" in await bare("click Fight as Royals")
    assert "isn't for you" in await bare("@gm click Decline")
    bare.restarts_before_presses = False
    for _ in range(30):
        player, seen = await sensible_press(bare)
        waiting = PANZER_STRIDER.waiting_for(await battle_of(bare))
        assert pinged(seen) == [other for other in waiting if other != player]
        assert sum("Panzer Strider" in text or "📎" in text for text in bare.channel_texts()) == 1
    assert not (await bare("@gm /strider status")).controls
    seen = await bare("/strider leave", "click Concede")
    assert "Red wins" in seen and "the battle is over" in seen
    assert pinged(seen) == [bare.world.member("player2").id]


async def test_a_challenge_is_answered_with_a_saved_crew_and_binds_nobody(bare):
    bare.restarts_before_presses = False
    await bare(*(f"@player2 {line}" for line in ("/strider crew Wasps", *WORKSHOP)))
    await bare("/strider battle opponent:player2", "@player2 /strider start")
    assert "already have a battle" in await bare("@player2 choose Wasps")
    assert "already have a battle" in await bare("/strider start")
    await bare("@player2 /strider leave", "@player2 click Concede")
    assert "Red: Wasps" in await bare("@player2 choose Wasps")


@pytest.mark.parametrize("lines", [["@player2 click Decline"], ["/strider leave", "click Call off"]])
async def test_a_challenge_can_come_to_nothing(bare, lines):
    assert "someone else" in await bare("/strider battle opponent:player1")
    assert "No battle" in await bare("/strider battle opponent:player2", *lines)
    assert "Place cloud" in await bare("/strider start")


async def test_squares_are_typed_in_a_form_or_a_command(bare):
    await bare("/strider start", "click At a square")
    assert "rows 11 to 17" in await bare("submit b2")
    await bare("click At a square", "submit b17")
    await bare("/strider move q17", dice=[6, 1])
    assert "isn't your go" in await bare("/strider move I5")
    await bare("click Move first")
    assert await bare.suggestions("strider move", "to", "o1") == ["O1", "O10"]
    assert "can go 6" in await bare("/strider move A18")
    assert "Atlas moves to I5, facing east" in await bare("/strider move i5 e")
    assert sum("[To a square…]" in text for text in bare.channel_texts()) == 1


def test_a_defenders_odds_are_all_its_own():
    play = Skirmish("pistol", traits=("madness", "cry"), atlas="I8", xiphos="I11")
    play("attack.pistol.4", "confirm")
    hit = attacks.chance(play.battle, play.battle.attack)
    [worse] = attacks.chances_with_madness(play.battle, play.battle.attack).values()
    title, text = attack_prompt(play.battle, play.battle.attack)
    assert title == f"Defend Xiphos: {percent(1 - hit)} to stop it" and "to hit" not in text
    assert f"exactly {1 - hit}\n" in text and f"{percent(1 - worse)} to stop it if Blue" in text


def test_done_moving_stands_out_only_for_the_carrier():
    play = Skirmish(phase="initiative")
    play("second", "back")
    assert not play.offered["done"].suggested
    play("unit.7")
    assert play.offered["done"].suggested


async def test_a_second_press_does_nothing_and_leaves_the_board_live(bare):
    first = await bare("/strider start")
    await bare("click Place it")
    assert "moved on" in await bare.press_as_it_was(first, "Place it")
    assert len((await battle_of(bare)).clouds) == 3
    assert "Turn 1: " in await bare("click Place it")


async def test_an_absent_player_is_played_for_and_an_erased_one_concedes(bare):
    await bare("/strider battle opponent:player2", "@player2 click Fight as Royals")
    assert "For player2" not in (await bare("/status")).buttons
    bare.clock.now += 7 * 86_400
    assert "Red places a cloud" in await bare("/status", "click For player2")
    await bare("@player2 /strider crew Wasps", "@player2 /privacy delete", "@player2 click Delete my data")
    battle = await battle_of(bare)
    assert (battle.winner, battle.sides[1].name) == (0, "Someone") and await bare.records(SavedCrew) == []


async def test_the_sensible_move_says_what_it_will_do_and_does_it_in_one_press(bare):
    await bare("/strider start", "/strider move b17")
    seen = await bare("/strider move q17", "click Move first", dice=[6, 1])
    unit, _ = seen.buttons[0].split(": ")
    assert f"{unit} moves to" in await bare(f"click {seen.buttons[0]}")
