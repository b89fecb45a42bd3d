import pytest


async def state(play, name="Gidget"):
    sheet = await play.sheet(name)
    return sheet.hero_points, sheet.damage


@pytest.mark.parametrize(
    "lines", [["click Spend a Hero Point"], ["/hero spend succeed"], ["/hero spend", "click Succeed"]]
)
async def test_succeed_updates_the_rolls_message_once(play, lines):
    failed = await play("/roll intellect sensors tn:7", dice=[1])
    assert await state(play) == (3, 0)
    await play(*lines)
    assert "Success with a Consequence" in failed.now and "Suggested Consequence" in failed.now
    assert "Damage" not in failed.now
    assert "no failed roll" in await play("/hero spend succeed")
    assert await state(play) == (2, 0)


async def test_a_stale_rescue_spends_nothing_and_shows_the_present(play):
    await play("/roll intellect sensors tn:7", "/log", "choose 3", dice=[1])
    await play("/hero spend succeed")
    seen = await play("click Spend a Hero Point")
    assert "already been rescued" in seen and "Success with a Consequence" in seen
    assert await state(play) == (2, 0)


async def test_a_sheet_edit_leaves_the_rescue_button_alive_for_its_owner(play):
    await play("/roll intellect sensors tn:7", "/sheet rename Gadget", dice=[1])
    assert "isn't yours" in await play("@player2 click Spend a Hero Point")
    assert "Gadget has 2 Hero Points left" in await play("click Spend a Hero Point")


@pytest.mark.parametrize("line", ["/hero spend dodge", "click Dodge"])
async def test_dodge_undoes_only_the_last_hit(play, line):
    await play("/hero damage", "@gm /hero damage 9 hero:Gidget")
    assert await state(play) == (3, 4)
    await play(line)
    assert await state(play) == (2, 1)
    assert (await play(line)).private
    assert await state(play) == (2, 1)


async def test_reduce_lowers_a_rank_for_each_point(play):
    await play("/hero damage 2", "/hero spend reduce")
    assert await state(play) == (2, 1)
    await play("click Reduce")
    assert await state(play) == (1, 0)
    assert "no fresh hit" in await play("/hero spend reduce")


@pytest.mark.parametrize(
    "lines", [["/hero spend protect"], ["click Protect"], ["/hero spend", "click Protect"]]
)
async def test_protect_takes_the_hit_and_a_further_point_reduces_it(play, lines):
    await play("@player2 /sheet create Rex", "/hero damage 2")
    await play(*(f"@player2 {line}" for line in lines))
    assert (await state(play), await state(play, "Rex")) == ((3, 0), (2, 2))
    assert "can't dodge" in await play("@player2 /hero spend dodge")
    await play("@player2 /hero spend reduce")
    assert await state(play, "Rex") == (1, 1)


@pytest.mark.parametrize(
    "lines", [["/hero spend item Flare Gun"], ["/hero spend", "click Item", "submit item:Flare Gun"]]
)
async def test_an_item_is_good_for_one_use(play, lines):
    await play(*lines)
    sheet = await play.sheet("Gidget")
    assert (sheet.hero_points, list(map(str, sheet.gear))) == (2, ["Flare Gun (one use)"])
    assert "Flare Gun is used up" in await play("/roll intellect sensors flare gun")
    assert (await play.sheet("Gidget")).gear == []


async def test_a_skill_must_be_related_and_comes_once_a_session(play):
    assert "isn't related" in await play("/hero spend skill Piloting")
    assert "Say which" in await play("/hero spend skill Xenobotany")
    assert "Did you mean Medicine" in await play("/hero spend skill medcine from biology")
    assert "already" in await play("/hero spend skill Sensors")
    assert "Xenobotany 1, which is related to Biology" in await play(
        "/hero spend skill Xenobotany from biology"
    )
    assert "each game session" in await play("/hero spend skill Medicine")
    sheet = await play.sheet("Gidget")
    assert (sheet.hero_points, sheet.skills["Xenobotany"]) == (2, 1)
    await play("@gm /session start", "/hero spend skill", "submit skill:medicine")
    assert (await play.sheet("Gidget")).skills["Medicine"] == 1
    await play("@gm /undo", "@gm click Undo the spend")
    sheet = await play.sheet("Gidget")
    assert sheet.hero_points == 3 and "Medicine" not in sheet.skills


async def test_the_menu_offers_what_applies_with_the_failed_roll_first(play):
    assert (await play("/hero spend")).buttons == ["Item", "Skill"]
    await play("/roll intellect sensors tn:7", "/hero damage", dice=[1])
    assert (await play("/hero spend")).buttons == ["Succeed", "Dodge", "Reduce", "Item", "Skill"]


async def test_a_failure_that_is_not_the_latest_roll_is_confirmed_first(play):
    await play("/roll intellect sensors tn:7 # old", "/roll intellect sensors tn:7", dice=[1, 5])
    assert "(old)" in await play("/hero spend succeed")
    assert await state(play) == (3, 0)


async def test_points_never_go_below_zero(play):
    assert "lost 3 Hero Points" in await play("@gm /hero award Gidget points:-9")
    await play("/roll intellect sensors tn:7", dice=[1])
    for line in ("click Spend a Hero Point", "/hero spend item Rope"):
        assert "no Hero Points left" in await play(line)
    assert await state(play) == (0, 0)


async def test_awards_are_the_gms_and_a_session_tops_up(play):
    await play("@player2 /sheet create Rex")
    for line in ("/hero award Gidget", "/sheet set hero points 9", "/session start", "/hero advance Gidget"):
        assert "Only a GM" in await play(line)
    await play("@gm /hero award all reason:daring", "/hero spend item Rope", "/hero spend item Net")
    seen = await play("/hero show")
    assert "⭐⭐ 2" in seen and "daring" in seen and "Rope" in seen
    await play("@gm /session start")
    assert (await state(play), await state(play, "Rex")) == ((3, 0), (4, 0))


async def test_healing_and_advances(play):
    assert "Down" in await play("/hero damage 4")
    assert "Hurt" in await play("/hero heal 2")
    await play("@gm /hero heal 9 hero:all", "@gm /hero advance all")
    assert "3 advances" in await play("/sheet improve intellect")
    await play("/sheet improve sensors")
    sheet = await play.sheet("Gidget")
    assert (sheet.damage, sheet.advances, sheet.skills["Sensors"]) == (0, 0, 3)


async def test_a_rescue_edits_its_roll_once(play):
    await play("/roll intellect sensors tn:30")
    assert len((await play("click Spend a Hero Point")).messages) == 1
    await play("/roll intellect sensors tn:30")
    assert (await play("/hero spend use:succeed")).text.count("⚡ Success with a Consequence") == 1
