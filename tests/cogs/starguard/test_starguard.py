import json

import pytest

from cogs.starguard.records import SavedRulebook, SavedUnit

FIRE = "/starguard fire"
OURS = "ours, not the author's"
RAY = "weapon;dice;row;0-20\n{0};1;man;9\n{0};1;armor C;2\n"


async def load(play, tmp_path, text, who="@gm"):
    (tmp_path / "own.csv").write_text(text, encoding="utf-8")
    return await play(f"{who} /starguard load {tmp_path / 'own.csv'}")


async def test_the_authors_example(bare):
    seen = await bare(f"{FIRE} 2 laser rifles at 10 man armor:C covering", dice=[8, 9, 7, 8, 1, 10])
    assert "Hit on 8 or less: 1 of 2" in seen and "6 for man at 9–12 inches, +2 covering fire" in seen
    assert "Penetrate on 7 or less: 2 of 4" in seen and "4d10 a hit" in seen and "7 8 1 10" in seen
    assert "2 casualties" in seen and OURS in seen and not seen.private


async def test_armour_e(bare):
    seen = await bare(f"{FIRE} laser rifle at 10 man armor:E", dice=[6, 5, 6, 7, 8])
    assert "Penetrate on 5 or less: 1 of 4" in seen and "1 casualty" in seen


async def test_odds_roll_nothing(bare):
    seen = await bare("/starguard odds 1 laser rifle at 10 man armor:C covering", dice=[1])
    assert "2.24 casualties on average" in seen and "79.4% at least 1 casualty" in seen
    assert "80% at least 1 hit" in seen and "19.2% at least 4" in seen and OURS in seen
    assert seen.private and list(bare.dice.script) == [1]
    assert "the screen flares" in await bare(
        "/starguard odds 200 heavy cannons at 10 medium armor:G screened"
    )


async def test_two_hundred_weapons_list_every_die_in_a_file(bare):
    seen = await bare(f"{FIRE} 200 laser rifles at 10 man armor:C", dice=[1] * 200 + [7, 8] * 400)
    assert "400 casualties" in seen and seen.files["volley.txt"].decode().count("*7* 8") == 400


async def test_the_roster_keeps_casualties_penetrations_damage_and_screens(bare):
    await bare("/starguard add Alpha armor:c figures:3", "/starguard add Tin armor:C kind:robots")
    assert OURS in await bare("@player2 /starguard add Rex armor:C size:medium screened:yes")
    await bare(f"{FIRE} laser rifle at 10 alpha", f"{FIRE} laser rifle at 10 Tin", dice=[1, 1, 1, 9, 9] * 2)
    await bare(f"{FIRE} 2 laser rifles at 10 Rex", dice=[3, 8, 1, 9, 9, 9, 4, 8])
    seen = await bare("click Roster")
    assert "1 of 3 left" in seen and "2 penetrations carried" in seen
    assert "screen flared" in seen and "Main weapon knocked out" in seen
    await bare("/starguard status")
    seen = await bare("click New turn")
    assert "Turn 2" in seen and "screen up" in seen and "2 penetrations carried" in seen
    assert "Main weapon knocked out" in seen and "1 of 3 left" in seen
    assert "1 robot destroyed" in await bare(f"{FIRE} laser rifle at 10 Tin", dice=[1, 1, 9, 9, 9])
    assert "wipes every" in await bare("/starguard start")
    seen = await bare("click Start a new battle")
    assert "Turn 1" in seen and "3 of 3 left" in seen and "knocked out" not in seen
    assert "Tin · destroyed" in await bare("/undo", "/starguard status")


async def test_a_structure_only_takes_damage_points(bare):
    await bare("/starguard add Bunker armor:C size:structure")
    seen = await bare(*[f"{FIRE} laser rifle at 10 Bunker"] * 2, dice=[1, 1, 1, 9] * 2)
    assert "Bunker · 6 damage points" in seen and "Vehicle chart" not in seen


async def test_an_old_new_turn_button_does_nothing(bare):
    await bare("/starguard add Alpha armor:C", "/starguard status", "#rim /starguard turn")
    assert "already turn 2" in await bare("click New turn")


async def test_who_may_change_the_roster(play):
    await play("/starguard add *Alpha* armor:C figures:5")
    for line in ("set *alpha* left:1", "delete *alpha*", "turn", "start"):
        assert "Only a GM" in await play(f"@player2 /starguard {line}")
    assert "*Alpha* · 2 of 5 left · armor E · screen up" in await play(
        "/starguard set *alpha* left:2 armor:e screen:up"
    )
    await play(f"@player2 {FIRE} 2 heavy cannons at 3 *Alpha*", dice=[1, 1, 1, 1])
    assert "Only a GM" in await play("@player2 /undo")
    await play("@gm /undo")
    assert [(unit.left, unit.is_flared) for unit in await play.records(SavedUnit)] == [(2, False)]
    await play("/starguard delete all")
    assert await play.records(SavedUnit) == []


async def test_a_bad_unit_is_refused(bare):
    await bare("/starguard add Alpha armor:C")
    for line, why in {
        "add ALPHA armor:C": "already",
        "add Covering armor:C": "means something else",
        "add Rex armor:Q": "Choose from A",
        "add Rex armor:C kind:vehicle figures:2": "one at a time",
        "add Rex armor:C matrix:Tnak": "no special-damage matrix",
        "set Alpha": "Say what",
        "set Alpha carried:1": "only for robots",
    }.items():
        assert why in await bare(f"/starguard {line}")
    assert len(await bare.records(SavedUnit)) == 1


async def test_loading_viewing_and_downloading_matrices(play, tmp_path):
    assert "Only a GM" in await load(play, tmp_path, RAY.format("Ray"), "@player1")
    assert "Added =Ray()" in await load(play, tmp_path, RAY.format("=Ray()"))
    assert "Replaced Laser rifle" in await load(play, tmp_path, RAY.format("Laser rifle"))
    seen = await play(f"{FIRE} laser rifle at 10 man armor:C", dice=[9, 2])
    assert "1 casualty" in seen and OURS not in seen
    assert OURS in await play(f"{FIRE} laser rifle at 10 man armor:C vehicle", dice=[10])
    before = await play.records(SavedRulebook)
    assert "Cell D5 says “x”" in await load(play, tmp_path, RAY.format("New") + "Bad;1;man;1\nBad;1;A;x")
    assert await play.records(SavedRulebook) == before
    assert "armor C  2" in await play("/starguard matrix laser")
    for name in ("", "chart", "tank", "heavy"):
        assert OURS in await play(f"/starguard matrix {name}")
    template = (await play("/starguard template")).files["weapons.csv"].decode()
    assert "\n'=Ray(),1,man,9" in template and "Replaced =Ray()" in await load(play, tmp_path, template)
    await play("@gm /starguard unload laser")
    assert OURS in await play("/starguard matrix laser")
    assert "no matrix called" in await play("@gm /starguard unload all", "/starguard matrix Ray")


async def test_autocomplete_builds_a_line(bare):
    await bare("/starguard add Alpha armor:C")
    for typed, expected in {
        "6 las": "6 Laser rifle",
        "6 laser rifles": "6 laser rifles at 12",
        "6 laser rifles at 10": "6 laser rifles at 10 Alpha",
        "6 laser rifles at 10 man": "6 laser rifles at 10 man armor:C",
        "6 laser rifles at 10 man armor:C cov": "6 laser rifles at 10 man armor:C covering",
    }.items():
        found = await bare.suggestions("starguard fire", "what", typed)
        assert found[0] == typed and expected in found


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", ("squad", "man", "")),
        ("kind:robots", ("robots", "man", "")),
        ("kind:robots size:large", ("vehicle", "large", "Large robot")),
        ("size:small", ("vehicle", "small", "Light vehicle")),
        ("kind:vehicle", ("vehicle", "medium", "Tank")),
        ("matrix:landing", ("vehicle", "medium", "Landing craft")),
        ("size:structure", ("structure", "structure", "")),
    ],
)
async def test_a_new_units_kind_size_and_matrix_fill_each_other_in(bare, options, expected):
    await bare(f"/starguard add Alpha armor:C {options}")
    [unit] = await bare.records(SavedUnit)
    assert (unit.kind, unit.size, unit.special) == expected


async def test_both_wargames_travel_in_an_export_and_damage_is_caught(play, tmp_path):
    await load(play, tmp_path, RAY.format("Ray"))
    await play(
        "/starguard add Alpha armor:C figures:4", "/starguard turn", "/strider crew Wasps", "click Royals"
    )
    await play("/strider start", "click Place it", "@gm /table add Hold", r"@gm submit text:Dust\nOre")
    [exported] = (await play("@gm /campaign export")).files.values()
    file = tmp_path / "campaign.json"
    for damage in (
        lambda records: records["crew"][0]["steps"].append("sell"),
        lambda records: records["unit"][0].update(lost=9),
        lambda records: records["table"][0].update(rows=[]),
        lambda records: records["rulebook"][0]["book"]["weapons"][0].update(dice=10**6),
        lambda records: records["game state"][0]["state"]["units"][0].update(attack=[10**6]),
    ):
        damage((content := json.loads(exported))["records"])
        file.write_text(json.dumps(content))
        assert "is damaged" in await play(f"@gm /campaign import {file} name:Copy")
    file.write_bytes(exported)
    await play(f"@gm #rim /campaign import {file} name:Copy", "@gm #rim click Play it")
    assert "3 of 4 left" in await play(f"#rim {FIRE} ray at 5 alpha", dice=[1, 1])
    assert "Turn 2" in await play("#rim /starguard status")
    assert "2 of 7" in await play("#rim /strider crew Wasps")
    assert "cloud 4 of 4" in await play("#rim /strider status")


async def test_a_volley_has_an_undo_for_the_gm_and_nobody_loses_a_unit_to_a_bare_undo(play):
    await play("/starguard add Alpha armor:C figures:5", "@player2 /starguard add Beta armor:C")
    volley = await play(f"{FIRE} laser rifle at 10 Alpha", dice=[1, 1, 1, 9, 9])
    assert "3 of 5 left" in volley and "/undo" not in volley
    assert "Undo your last edit instead?" in await play("@player2 /undo")
    assert "Only a GM" in await play("click GM: undo this volley")
    assert len(await play.records(SavedUnit)) == 2
    await play("@gm click GM: undo this volley")
    assert "5 of 5 left" in await play("/starguard status")
    assert "This volley was undone" in volley.now and "2 casualties" in volley.now and "[" not in volley.now


async def test_with_no_gm_the_firer_undoes_a_volley_and_can_put_it_back(bare):
    await bare("@player2 /starguard add Alpha armor:C figures:5")
    volley = await bare(f"{FIRE} laser rifle at 10 Alpha", dice=[1, 1, 1, 9, 9])
    assert "Only a GM" in await bare("@player2 click Undo my volley")
    await bare("click Undo my volley", "click Put it back")
    assert "was undone" not in volley.now and "[Undo my volley]" in volley.now
    assert "3 of 5 left" in await bare("/starguard status")


async def test_a_unit_grows_only_when_its_size_is_set(bare):
    await bare("/starguard add Alpha armor:C figures:5")
    assert "figures:55" in await bare("/starguard set Alpha left:55")
    assert "6 of 8 left" in await bare("/starguard set Alpha figures:8 left:6")


@pytest.mark.parametrize(
    "target", ["Rex robot", "robot Rex point", "large robot armor:C", "small robot armor:C vehicle:Tank"]
)
async def test_a_robot_larger_than_a_man_may_still_be_called_a_robot(bare, target):
    await bare("/starguard add Rex armor:C kind:robots size:small")
    assert "to destroy it" in await bare(f"/starguard odds laser rifle at 10 {target}")


async def test_a_volley_beyond_a_weapons_reach_is_refused_and_not_logged(bare):
    seen = await bare(f"{FIRE} laser rifle at 60 man armor:C")
    assert seen.private and "at 60 inches. It reaches 48 inches" in seen
    assert "Laser" not in await bare("/log")
