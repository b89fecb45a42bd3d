"""Nobody waits unknowing."""

from tests.cogs.adventure.test_adventure import episode_of, lighthouse

HOUR = 3_600


def pinged(play, seen):
    names = {str(member.id): name for name, member in play.world.members.items()}
    mentions = [message.get("allowed_mentions", {}).get("users", ()) for message in seen.messages]
    return sorted(names[id] for ids in mentions for id in ids)


async def after(play, hours):
    """Whatever the outbox sends by then."""
    play.clock.now += hours * HOUR
    return await play("@third /help")


async def test_a_fight_calls_whoever_is_next_once(play):
    await play("@player2 /sheet create Rex")
    assert pinged(play, await play("@gm /conflict start Guard tn:2 avoid:1 ranks:6")) == [
        "player1",
        "player2",
    ]
    assert pinged(play, await play("click Hold")) == []
    assert pinged(play, await play("@player2 click Hold")) == ["gm"]
    assert pinged(play, await play("@gm /undo", "@player2 click Hold")) == []
    await play("@gm click Show the conflict")
    round_two = await play("@gm click Foes attack")
    assert "Round 2: the heroes act" in round_two and pinged(play, round_two) == ["player1", "player2"]


async def test_by_post_one_reminder_goes_to_those_who_want_it_and_have_yet_to_act(play):
    await play("@gm /campaign pace post", "@player2 /sheet create Rex", "@fourth /sheet create Bo")
    await play("@gm /check intellect sensors", "@player2 click Roll for Rex")
    await play("@fourth /status", "@fourth click Turn my reminders off")
    assert pinged(play, await after(play, 19.9)) == []
    await play.restart()
    reminder = await after(play, 0.2)
    assert (
        pinged(play, reminder) == ["player1"] and "a reminder of a check of Intellect + Sensors" in reminder
    )
    assert "Roll for Gidget" in (await play("click Catch me up")).buttons
    assert pinged(play, await after(play, 10)) == []
    assert pinged(play, await play("@gm /check agility piloting heroes:Gidget", "click Roll for Gidget")) == [
        "gm"
    ]
    assert "⏰" not in await after(play, 21)


async def test_a_hit_that_was_never_applied_lands_before_the_foes_act(play):
    await play("@gm /conflict start Brute tn:2 ranks:1", "choose Brute", dice=[2])
    landed = await play("@gm click Foes attack")
    assert "Brute takes 1 Damage, and is down" in landed and "Brute attacks" not in landed


async def test_an_absent_players_move_is_finished_without_a_second_wait(play):
    await lighthouse(play, "player2")
    absent = "player1" if (await episode_of(play)).hero.name == "Gidget" else "player2"
    play.clock.now += 301
    await play("@third /status", f"@third click For {absent}", dice=[1])
    assert f"For {absent}: Accept the failure" in (await play("@third /status")).buttons


async def test_live_play_has_no_reminders(play):
    await play("@gm /check intellect sensors")
    assert "⏰" not in await after(play, 0.07) and "⏰" not in await after(play, 21)


async def test_an_episode_reminds_and_its_old_boards_lose_their_countdown(play):
    await play("@gm /campaign pace post")
    await lighthouse(play, "player2")
    absent = "player1" if (await episode_of(play)).hero.name == "Gidget" else "player2"
    assert pinged(play, await after(play, 21)) == [absent]
    await play("/adventure status", f"@{absent} /do I cut the weld")
    assert sum(":R>" in message for message in play.channel_markdown()) == 1


async def test_a_check_that_is_dropped_loses_its_countdown(play):
    card = await play("@gm /session start", "@gm /check intellect sensors")
    assert ":R>" in card.markdown_now
    await play("@gm /session end")
    assert ":R>" not in card.markdown_now and "didn't roll" in card.markdown_now


async def test_a_clocks_messages_are_current_or_say_that_they_are_old(play):
    first = await play("@gm /clock add Reactor")
    second = await play("@gm /clock tick Reactor")
    assert "An old reading" in first.now and "[" not in first.now and "1/6" in second.now
    await play("@gm click Tick", "@gm /undo")
    assert "1/6" in second.now
    await play("@gm /clock delete Reactor")
    assert "removed" in second.now
    assert "As it stood" in await play("@gm /clock add Traitor secret:true")
