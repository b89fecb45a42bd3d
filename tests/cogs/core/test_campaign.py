import discord
import pytest
from simcord import ChannelHandle

from cogs.common.controls import Action
from cogs.core.help.topics import topics_of
from cogs.games import CATALOGUE


async def test_a_campaign_with_no_gm_offers_the_chair_once(bare):
    assert (await bare("/campaign show")).buttons == ["I'm the GM"]
    assert "player2 is now a GM" in await bare("@player2 click I'm the GM")
    assert "has a GM now" in await bare("click I'm the GM")
    assert "Only a GM" in await bare("/campaign gm")


async def test_a_manager_appoints_gms_but_sees_secrets_only_as_one(bare):
    await bare("@gm /campaign gm user:player2", "/roll 1d6 blind # Hush")
    assert "Hush" not in await bare("@gm click Look") and "Hush" not in await bare("@gm /log")
    assert "Hush" in await bare("@player2 click Look")
    await bare("@gm /campaign gm user:player2 remove:true")
    assert "Hush" not in await bare("@player2 click Look")


async def test_a_role_of_gms(play):
    world = play.world
    role = world.guild.create_role("Masters")
    world.members["ref"] = world.guild.add_member(world.env.create_user("ref"), roles=[role])
    assert "Only a GM" in await play("@ref /session start")
    assert "Session 1" in await play("@gm /campaign gm role:Masters", "@ref /session start")


async def test_linked_channels_threads_and_forum_posts_share_heroes(play):
    world = play.world
    forum = world.channels["forum"] = world.guild.create_forum_channel("forum")
    for name, parent in (("thread", world.channel("rim")), ("post", forum)):
        thread = world.env.backend.create_thread(parent.id, name, world.member("gm").id)
        world.channels[name] = ChannelHandle(world.env, world.guild, thread)
    await play("@gm #rim /campaign create Rim", "@gm #rim click Play it in this channel")
    assert "no hero" in await play("#rim /roll intellect sensors")
    await play("@gm #rim click Bring the heroes along", "@gm /campaign link Rim channel:forum")
    await play("#rim /sheet set intellect 5")
    for channel, intellect in (("rim", 5), ("thread", 5), ("post", 5), ("bridge", 3), ("other", 3)):
        assert f"Intellect {intellect}" in await play(f"#{channel} /roll intellect sensors")
    assert "Gidget" in await play("#post /campaign show")
    assert "Main Campaign" in await play("@gm #rim /campaign unlink")


async def test_a_player_cannot_take_over_a_gms_channel_but_may_copy_a_hero(play):
    assert "needs a GM of Main" in await play("/campaign create Mine", "/campaign link Mine")
    await play("/sheet copy Mine", "@gm /campaign rename Core")
    assert (await play.sheet("Gidget", campaign=2)).skills == {"Sensors": 2, "Biology": 2}
    assert "Core ← here" in await play("/campaign list")


async def test_guilds_and_dms_never_see_each_other(play):
    world = play.world
    other = world.env.create_guild("Other")
    member = other.add_member(world.member("player1").user)
    result = await member.slash(other.create_text_channel("general"), "sheet show", name="Gidget")
    assert "no sheet called" in result.response.content
    assert "no sheet called" in await play("#dm /sheet show Gidget")
    assert "⭐⭐⭐⭐ 4" in await play("#dm /sheet create Solo", "#dm /hero award Solo")
    assert "Solo" not in await play("/sheet list")


async def test_house_rules_take_effect(play):
    assert "Only a GM" in await play("/campaign rules tiers:strict")
    assert "Effective" in await play("/roll 5 tn:5", dice=[5])
    await play(
        "@gm /campaign rules tiers:strict default_tn:5 hero_points:5 weapon_damage:2 "
        "players_edit_points:true skills_per_session:0 stats:Brawn, Brains damage_ranks:Fine, Sore, Out"
    )
    assert "✅ Success" in await play("/roll 5", dice=[5])
    assert "Out" in await play("/hero damage")
    assert "Skill" not in (await play("/sheet set hero points 9", "/hero spend")).buttons
    assert "Intellect 3" in await play("/roll intellect sensors")
    await play("/sheet random Rex")
    rex = await play.sheet("Rex")
    assert (set(rex.stats), rex.hero_points) == ({"Brawn", "Brains"}, 5)


async def test_undo_takes_back_ones_own_edit_and_can_be_put_back(play):
    await play("/sheet set intellect 5", "@player2 /sheet create Rex", "/roll intellect sensors")
    assert "Only a GM undoes a roll" in await play("/undo")
    assert (await play.sheet("Gidget")).stats["Intellect"] == 3 and await play.sheet("Rex")
    assert "Only a GM" in await play("@player2 click Put it back")
    await play("click Put it back")
    assert (await play.sheet("Gidget")).stats["Intellect"] == 5


async def test_undo_refuses_to_lose_a_later_change(play):
    await play("@gm /hero damage hero:Gidget")
    assert "changed again" in await play("/undo")
    assert (await play.sheet("Gidget")).damage == 1


async def test_only_a_gm_undoes_a_roll_and_the_log_shows_it(play):
    failed = await play("/roll intellect sensors tn:7", dice=[1])
    await play("/hero spend succeed")
    assert "Only a GM" in await play("/undo 3")
    assert "Undo that entry first" in await play("@gm /undo 3")
    await play("@gm /undo")
    assert "❌ Failure" in failed.now and "Undone" not in failed.now
    await play("@gm /undo")
    assert "Undone" in failed.now
    assert "Failure~~ (undone)" in await play("@player2 /log")
    assert (await play.sheet("Gidget")).hero_points == 3
    assert "no failed roll" in await play("/hero spend succeed")


async def test_the_log_pages_and_luck_counts_faces(bare):
    await bare(*[f"/roll 3d6 # n{number}" for number in range(12)], dice=[1] * 36)
    assert "(n1)" not in await bare("/log")
    assert "(n1)" in await bare("click Older")
    seen = await bare("/luck")
    assert "1 ▰▰▰▰▰▰▰▰▰▰ 36" in seen and "Expected: 6.0" in seen and "1% of the time or less" in seen


async def test_help_is_one_screen_with_topics(bare):
    first = await bare("/help")
    assert len(first.text.partition("choose:")[0]) < 400
    assert [control["label"] for control in first.controls if "label" in control] == [
        "Play",
        "Guide me",
        "Games",
    ]
    for title in list(topics_of(CATALOGUE))[1:]:
        assert f"│ {title}\n" in await bare(f"choose {title}")


async def test_a_channel_where_the_bot_may_not_post_or_attach(play):
    world = play.world
    denied = discord.PermissionOverwrite(view_channel=False, send_messages=False, attach_files=False)
    world.channels["shut"] = world.guild.create_text_channel("shut", overwrites={world.env.bot.user: denied})
    seen = await play("#shut /roll 1000d6", dice=[1] * 1000)
    assert "1,000" in seen and "Attach Files" in seen
    await play("#shut /roll intellect sensors tn:7", dice=[1])
    assert "Success with a Consequence" in await play("#shut /hero spend succeed")


@pytest.mark.parametrize("name", sorted(Action.registry))
def test_every_action_has_a_handler(name):
    assert callable(Action.registry[name].run)


async def test_heroes_who_come_along_are_told_of_lost_points_and_a_gm_can_restore_them(play):
    await play("@gm /hero award Gidget points:4", "@gm /hero advance Gidget")
    await play("/sheet create Spare", "/sheet use Gidget", "@gm /campaign create Rim", "@gm click Play it")
    assert "Gidget had 7 Hero Points and 1 advance" in await play("click Bring the heroes along")
    assert "Only a GM" in await play("click GM: let them keep")
    await play("@gm click GM: let them keep")
    brought = await play.sheet("Gidget", campaign=2)
    assert (brought.hero_points, brought.advances) == (7, 1)
    assert "│ Gidget" in await play("/sheet show")


async def test_old_controls_start_nothing_in_a_campaign_that_has_left_the_channel(play):
    await play("/roll intellect sensors tn:7", "/sheet panel", dice=[1])
    await play("@gm /campaign create Rim", "@gm click Play it")
    for line in ("click Sensors", "choose Piloting", "click Roll again"):
        assert "now plays another campaign" in await play(line)
    assert "Success with a Consequence" in await play("click Spend a Hero Point")


async def test_new_house_rules_warn_of_the_heroes_that_they_touch(play):
    await play("/hero damage amount:2")
    seen = await play("@gm /campaign rules stats:Brawn, Intellect damage_ranks:Fine, Sore, Out")
    assert "Gidget has 0 in Brawn." in seen and "Gidget is now Out." in seen
    assert "Check the sheets" not in await play("@gm /campaign rules default_tn:9")
