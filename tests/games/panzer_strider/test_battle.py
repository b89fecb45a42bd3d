"""Each rule of a battle. Dice fall in this order: the attacker's, largest first, the defender's, the part."""

import pytest

from games.dice.source import Dice
from games.errors import Refusal
from games.panzer_strider import attacks, autopilot, grid
from games.panzer_strider.game import PANZER_STRIDER
from games.panzer_strider.simulation import report
from games.simulation import Run
from tests.support.battles import Skirmish

NEAR = {"atlas": "I8", "xiphos": "I11"}
BESIDE = {"atlas": "I8", "xiphos": "I9 S"}


def test_clouds_are_placed_in_turn_on_the_other_half():
    play = Skirmish(phase="terrain")
    for square in ("E5", "A12", "E10", "E18"):
        with pytest.raises(Refusal, match="rows 11 to 17"):
            play("go", to=square)
    play("go", to="E11")
    with pytest.raises(Refusal, match="rows 2 to 8"):
        play("go", to="K12")
    play("go", to="E8")
    with pytest.raises(Refusal, match="clear of other clouds"):
        play("go", to="G11")
    play("go", to="H11")
    assert "Red wins the roll, 5 to 2" in play("scatter", dice=[3, 3, 2, 5])
    assert play.battle.in_cloud((3, 9)) and not play.battle.in_cloud((2, 9))
    assert "Blue moves first" in play("second") and play.battle.up == 0


def test_movement_is_split_in_three():
    play = Skirmish(phase="movement")
    assert "done" not in play.offered
    with pytest.raises(Refusal, match="must leave its square"):
        play("go", to="I4 S")
    play("go", to="I5")
    assert "done" in play.offered and "unit.0" not in play.offered
    play("go", to="E5")
    assert play.battle.up == 1
    play("back", "back", "back", "back")
    assert (play.battle.up, play.battle.chosen) == (0, 2) and "unit.3" in play.offered
    play("done")
    assert (play.battle.phase, play.battle.up) == ("combat", 0)


def test_half_of_three_units_is_one_and_a_side_that_cannot_move_is_passed():
    play = Skirmish(phase="movement")
    play.comet.is_lost = True
    play("back")
    assert play.battle.up == 1
    play = Skirmish(phase="initiative")
    for unit in play.battle.units_of(0):
        unit.misses_movement = True
    play("first")
    assert (play.battle.up, play.battle.stint) == (1, 1)


@pytest.mark.parametrize(
    ("square", "why"),
    [
        ("I11", "7 squares"),
        ("E4", "Brand is on E4"),
        ("S4", "off the table"),
        ("up", "isn't a square"),
        ("I5 q", "facing"),
    ],
)
def test_a_bad_square_is_refused(square, why):
    with pytest.raises(Refusal, match=why):
        Skirmish(phase="movement")("go", to=square)


def test_a_diagonal_is_one_square_and_a_unit_faces_the_nearest_enemy_unless_told():
    play = Skirmish(phase="movement")
    play("go", to="c10")
    play("go", to=" e 5  South-West ")
    assert (play.atlas.moved, play.atlas.facing, play.brand.facing) == (6, grid.NORTH, 5)


def test_shortcuts():
    play = Skirmish("gatling saber", phase="movement", atlas="I6", xiphos="I11 S")
    play.battle.clouds = [(4, 6)]
    details = {key: move.detail or move.label for key, move in play.offered.items()}
    assert details["close.4"].startswith("to F7 · Phase Gatling") and details["close.4"].endswith("aimed")
    assert details["charge.4"].startswith("to I10 · Dream saber") and "less 1" in details["flank.4"]
    assert details["cloud"] == "Take cloud to F6" and details["back"].endswith("1")
    play("flank.4")
    assert grid.name_of(play.atlas.at) == "I12"


def test_sides_alternate_and_a_carrier_never_acts():
    play = Skirmish()
    play("rest")
    assert play.battle.up == 1 and "unit.7" not in play.offered
    play("restall", "rest")
    assert (play.battle.up, play.battle.chosen) == (0, 2)
    assert "Turn 2" in play("rest", dice=[6, 1])


@pytest.mark.parametrize(
    ("faces", "damage"),
    [
        ([7, 2, 5], 16),
        ([5, 2, 5], 0),  # A tie is the defender's.
        ([9, 2, 6], 0),  # A top face beats a higher roll.
        ([10, 2, 6], 16),  # Between top faces the higher wins.
        ([9, 6, 6], 0),
        ([7, 2, 1], 6),  # The author's 7 against 1.
        ([9, 6, 1], 5),
    ],
)
def test_the_higher_roll_wins(faces, damage):
    play = Skirmish("bazooka", atlas="I8", red_carrier="I11")
    play("attack.bazooka.7", "confirm", dice=faces)
    assert play.red_carrier.hp["hull"] == 20 - damage


def test_three_dice_at_most_the_best_unless_chosen():
    play = Skirmish("gatling", **NEAR)
    play.atlas.attack, play.xiphos.defence = [12, 8, 4], [10, 6, 6, 4]
    play("attack.gatling.4")
    best, attack = attacks.chance(play.battle, play.battle.attack), play.battle.attack
    play("dice.d8 d6 d4")
    assert attack.offence.dice == [8, 6, 4] and attacks.chance(play.battle, attack) < best
    play("confirm")
    assert PANZER_STRIDER.waiting_for(play.battle) == [2]
    said = play("dice.d6 d6 d4", "confirm", dice=[7, 1, 1, 5, 2, 3])
    assert "7 (d8), 1 (d6), 1 (d4) against 5 (d6), 3 (d4), 2 (d6)" in said


def test_a_shot_from_out_of_range_is_spent_and_misses():
    assert "for 16" in Skirmish("bazooka", atlas="I6", xiphos="I11").offered["attack.bazooka.4"].detail
    play = Skirmish("bazooka", atlas="I5", xiphos="I11")
    assert "out of range" in play("attack.bazooka.4", "confirm")
    assert play.atlas.weapons[0].shots == 0 and play.atlas.has_acted
    play.next_combat()
    assert not any("bazooka" in key for key in play.offered)


def test_a_blaster_fires_shots_or_whole_clips():
    play = Skirmish("blaster", **NEAR)
    assert "for 10" in play("attack.rapid.4", "confirm", dice=[5, 2, 3])
    assert play.atlas.weapons[0].shots == 20
    play.atlas.weapons[0].shots = 5
    play.next_combat()
    assert "for 6. Beam blaster: 7 (d8)" in play(
        "attack.blaster.4", "part.abdomen", "confirm", dice=[7, 2, 3]
    )
    play.next_combat()
    assert "attack.blaster.4" in play.offered and "attack.rapid.4" not in play.offered


def test_the_sniper_always_aims_and_cools_for_a_turn():
    play = Skirmish("sniper", atlas="I5", xiphos="I11")
    play.atlas.moved = 6
    assert "left leg for 10" in play("attack.sniper.4", "part.left leg", "confirm", dice=[9, 1, 2])
    play.next_combat()
    assert play.battle.chosen == 0 and "attack.sniper.4" not in play.offered
    play.next_combat()
    assert "attack.sniper.4" in play.offered


@pytest.mark.parametrize(("moved", "is_aimed"), [(None, True), (3, True), (4, False)])
def test_a_shot_is_aimed_after_half_a_move_or_less(moved, is_aimed):
    play = Skirmish("pistol", **NEAR)
    play.atlas.moved = moved
    play("attack.pistol.4")
    assert ("part.left arm" in play.offered) == is_aimed


@pytest.mark.parametrize(
    ("face", "part"),
    list(enumerate(("abdomen", "left arm", "right arm", "left leg", "right leg", "head"), 1)),
)
def test_cloud_beats_the_sniper_and_a_d6_finds_the_part(face, part):
    play = Skirmish("sniper", **NEAR)
    play.battle.clouds = [(9, 11)]
    assert f"Xiphos's {part} for 10" in play("attack.sniper.4", "confirm", dice=[9, 1, 2, face])


def test_a_destroyed_arm_loses_its_weapons_and_a_second_limb_loses_the_strider():
    play = Skirmish("saber", "axe pistol", **BESIDE)
    assert "loses its left arm and Laser pistol" in play("attack.saber.4", "confirm", dice=[9, 1, 2, 2])
    assert [held.weapon for held in play.xiphos.weapons] == ["axe"]
    play.next_combat()
    said = play("attack.saber.4", "confirm", dice=[9, 1, 2, 2, 2, 5])  # The lost arm is rolled again.
    assert "right leg" in said and play.xiphos.is_lost and not play.battle.locks
    play = Skirmish("saber", "sniper", **BESIDE)
    play("attack.saber.4", "confirm", dice=[9, 1, 2, 2])
    assert play.xiphos.weapons == []


@pytest.mark.parametrize("steps", [(), ("part.abdomen",)])
def test_a_strider_is_lost_with_its_head_or_abdomen(steps):
    play = Skirmish("bazooka", **NEAR)
    assert "Xiphos is destroyed" in play("attack.bazooka.4", *steps, "confirm", dice=[9, 1, 2])


def test_melee_needs_the_next_square_and_locks_both():
    assert "attack.axe.4" not in Skirmish("axe", atlas="I8", xiphos="I10").offered
    play = Skirmish("axe pistol", "gatling", **BESIDE)
    assert "misses" in play("attack.axe.4", "confirm", dice=[2, 2, 3])
    assert [key for key in play.offered if key.startswith("attack")] == ["attack.fists.0", "attack.push.0"]
    assert "head for 2. Fists: 5 (d6) against" in play("attack.fists.0", "confirm", dice=[5, 2, 6])
    play.end_combat()
    play("first")
    assert play.battle.chosen == 1 and "unit.0" not in play.offered


def test_a_target_turns_to_a_blow_from_the_side_but_not_from_behind():
    play = Skirmish("axe", atlas="H9", xiphos="I9 N")
    assert "for 8" in play("attack.axe.4", "confirm", dice=[5, 1, 2, 1])
    assert grid.DIRECTIONS[play.xiphos.facing] == "west"
    play = Skirmish("axe", atlas="H8", xiphos="I9 N")
    assert "left arm from behind for 4" in play("attack.axe.4", "part.left arm", "confirm", dice=[5, 1, 2])
    assert play.xiphos.facing == grid.NORTH


def test_a_push_breaks_the_lock_and_costs_the_next_phase():
    play = Skirmish("axe", **BESIDE, yonder="L9")
    play("attack.push.4", "confirm", dice=[5, 1, 2])
    assert len(play.offered) == 8 and play.offered["push.2"].label == "East, to K9"
    assert "pushed to I12" in play("push.0")
    assert not play.battle.locks and not play.xiphos.wounds and play.battle.chosen == 5
    assert "unit.4" not in play.offered and not play.xiphos.misses_movement


def test_a_unit_that_has_acted_misses_its_movement_when_pushed():
    play = Skirmish("axe", **BESIDE)
    play.xiphos.has_acted = True
    play("attack.push.4", "confirm", "push.1", dice=[5, 1, 2])
    play.end_combat()
    play("second")
    assert play.battle.chosen == 5 and "unit.4" not in play.offered
    play("back", "done", "done", "done")
    assert play.battle.chosen == 4 and not play.xiphos.misses_movement


def test_a_failed_push_only_locks():
    play = Skirmish("axe", **BESIDE)
    play("attack.push.4", "confirm", dice=[2, 1, 2])
    assert play.battle.locks == [(0, 4)] and grid.name_of(play.xiphos.at) == "I9"


def test_a_failed_art_costs_the_strider_that_the_opponent_picks():
    play = Skirmish()
    play.atlas.attack, play.atlas.defence = [12, 4], [8]
    play("art.fury", "confirm", dice=[4])
    assert (play.atlas.attack, play.atlas.defence, play.atlas.art) == ([10, 4], [6], "")
    assert PANZER_STRIDER.waiting_for(play.battle) == [2]
    assert list(play.offered) == ["forfeit.0", "forfeit.1", "forfeit.2"]
    assert "Brand is destroyed" in play("forfeit.1")


def test_an_awakening_strider_is_helpless():
    play = Skirmish("axe", "gatling", **NEAR)
    play("art.aegis", "confirm", dice=[5])
    play.xiphos.moved = 6
    assert "left leg for 4" in play("attack.gatling.0", "part.left leg", "confirm", dice=[5, 2])
    play.next_combat()
    assert play.battle.chosen == 1 and "unit.0" not in play.offered


def test_renewal_heals_one_unit_after_one_turn():
    play = Skirmish("axe")
    play.brand.hp |= {"head": 1, "left leg": 0}
    play.blue_carrier.hp["hull"] = 3
    play("art.renewal", "confirm", dice=[20])
    play.next_combat()
    assert "wakes Renewal" in play.end_combat() and list(play.offered) == ["renew.1", "renew.3"]
    play("renew.1")
    assert not play.brand.wounds and play.blue_carrier.wounds and "first" in play.offered


def test_renewal_with_nobody_to_heal_asks_nothing_and_an_art_can_be_thought_better_of():
    play = Skirmish()
    assert play("art.fury", "cancel") == "" and play.atlas.attack == [6]
    play("art.renewal", "confirm", dice=[20])
    play.next_combat()
    assert "wakes Renewal" in play.end_combat() and "first" in play.offered


@pytest.mark.parametrize(("art", "wait", "bonuses"), [("aegis", 2, ([], [4])), ("fury", 3, ([8], []))])
def test_the_other_arts_add_a_die_for_one_turn(art, wait, bonuses):
    play = Skirmish(atlas="A1", brand="I8", xiphos="I9 S")
    play("unit.0", f"art.{art}", "confirm", dice=[5])
    assert ["wakes" in play.next_combat() for _ in range(wait + 1)] == [False] * wait + [True]
    play("attack.fists.4")
    assert play.battle.attack.offence.dice == [*bonuses[0], 6]
    play("cancel", "rest", "attack.fists.1")
    assert play.battle.attack.defence.dice == [6, *bonuses[1]]
    play("cancel")
    play.next_combat()
    assert play.battle.sides[0].attack_bonus == play.battle.sides[0].defence_bonus == []


def test_war_cry_adds_a_d4_to_one_roll_a_phase():
    play = Skirmish("gatling", "gatling", ("cry", ""), **NEAR)
    assert "4★ (d4)" in play("attack.gatling.4", "cry", "confirm", dice=[1, 1, 4, 5])
    assert "hits Atlas" in play("attack.gatling.0", "confirm", dice=[5, 1, 2])
    play.next_combat()
    play("rest", "attack.gatling.0", "confirm")
    assert "misses Atlas" in play("cry", "confirm", dice=[5, 1, 2, 4])


def test_a_war_crys_d4_is_always_among_the_three():
    play = Skirmish("sniper", traits=("cry", ""), **NEAR)
    play.atlas.attack = [12, 8]
    play("attack.sniper.4", "cry")
    assert 4 in play.battle.attack.offence.dice
    assert all(key.endswith("d4") for key in play.offered if key.startswith("dice"))


def test_in_the_shadows_makes_shots_unaimed():
    play = Skirmish("sniper", traits=("", "shadows"), **NEAR, yonder="J11")
    assert play.offered["attack.sniper.5"].detail.endswith("aimed")
    assert "right leg" in play("attack.sniper.4", "confirm", dice=[9, 1, 2, 5])


def test_cursed_weapon_heals_a_part_on_a_kill():
    play = Skirmish("bazooka", traits=("cursed", ""), **NEAR)
    play.atlas.hp |= {"head": 2, "left leg": 0}
    play("attack.bazooka.4", "confirm", "mend.head", dice=[9, 1, 2])
    assert play.atlas.wounds == {"left leg": 8}


def test_madness_dice_force_a_reroll_every_other_turn():
    play = Skirmish("pistol", traits=("", "madness"), **NEAR)
    play("attack.pistol.4", "confirm", dice=[5, 1, 3])
    assert "5 becomes 2. Atlas misses" in play("reroll.0", dice=[2])
    play.next_combat()
    assert "hits" in play("attack.pistol.4", "confirm", dice=[5, 1, 3])
    play.next_combat()
    play("attack.pistol.4", "confirm", dice=[5, 1, 3])
    assert "hits" in play("confirm") and attacks.may_use(play.battle, 1, "madness")


def test_madness_dice_turn_a_defence_too():
    play = Skirmish("pistol", traits=("madness", ""), **NEAR)
    assert "hits" in play("attack.pistol.4", "confirm", "reroll.0", dice=[3, 1, 5, 2])


@pytest.mark.parametrize(("traits", "side"), [(("madness", ""), 0), (("", "madness"), 1)])
def test_the_odds_with_madness_dice_favour_their_owner(traits, side):
    play = Skirmish("pistol", traits=traits, **NEAR)
    play("attack.pistol.4")
    [(owner, changed)] = attacks.chances_with_madness(play.battle, play.battle.attack).items()
    plain = attacks.chance(play.battle, play.battle.attack)
    assert owner == side and (changed < plain if side else changed > plain)


def test_live_forever_lasts_one_phase_once_a_battle():
    play = Skirmish("gatling", traits=("", "forever"), **NEAR, brand="I10")
    assert "no damage" in play("attack.gatling.4", "confirm", "endure", dice=[5, 1, 2])
    play("restall")
    assert "no damage" in play.offered["attack.fists.4"].detail
    assert "attack" not in PANZER_STRIDER.sensible_move(play.battle, 1)
    assert "no damage" in play("attack.fists.4", "confirm", dice=[5, 2])
    assert not play.xiphos.wounds
    play.next_combat()
    assert "head for 6" in play("attack.gatling.4", "confirm", dice=[5, 1, 2])


def test_teleport_is_a_full_move_that_hurts():
    play = Skirmish("pistol", traits=("teleport", ""), phase="movement")
    with pytest.raises(Refusal, match="can go 9"):
        play("teleport", to="I14")
    assert "3 damage to its left arm" in play("teleport", to="I13", dice=[3, 2])
    assert play.atlas.wounds == {"left arm": 3} and "teleport" not in play.offered
    play("done", "done", "done")
    assert not play.offered["attack.pistol.4"].detail.endswith("aimed")


def test_a_trait_is_lost_with_its_captain():
    play = Skirmish("pistol", traits=("", "madness"), atlas="I8", yonder="I11")
    play.xiphos.is_lost = True
    assert "hits Yonder" in play("attack.pistol.5", "confirm", dice=[5, 1, 3])


def test_a_side_wins_by_destroying_or_disabling_the_carrier():
    play = Skirmish("bazooka", atlas="I8", red_carrier="I11")
    play.red_carrier.hp["hull"] = 16
    assert (
        "lost its carrier" in play("attack.bazooka.7", "confirm", dice=[9, 1, 2]) and play.battle.winner == 0
    )
    play = Skirmish("bazooka", **NEAR)
    play.yonder.is_lost = play.zephyr.is_lost = True
    assert "disabled" in play("attack.bazooka.4", "confirm", dice=[9, 1, 2]) and play.battle.winner == 0


@pytest.mark.parametrize(("turn", "last_damage"), [(6, 0), (30, 30)])
@pytest.mark.parametrize(("harm", "winner"), [("", None), ("wound", 1), ("loss", 0)])
def test_a_stalled_battle_is_judged(turn, last_damage, harm, winner):
    play = Skirmish()
    play.battle.turn, play.battle.last_damage_on = turn - 1, last_damage
    play.next_combat()
    play.atlas.hp["head"] -= bool(harm)
    play.zephyr.is_lost = harm == "loss"
    play("restall", "restall")
    assert (play.battle.ending, play.battle.winner) == ("stalled", winner)


def test_the_stand_in_plays_only_until_it_is_the_others_go():
    play = Skirmish(phase="movement")
    PANZER_STRIDER.apply(play.battle, 1, "standin", Dice(seed=1), {})
    assert (play.battle.up, play.battle.stint) == (1, 1)


@pytest.mark.no_cover
def test_the_computer_beats_random_play():
    *_, verdict = report(Run(games=10, seed=1, players=None))
    assert float(verdict.split(" in ")[1].split("%")[0]) >= 90


def test_the_computer_teleports_to_strike_but_not_when_the_jump_could_kill():
    play = Skirmish("saber", traits=("teleport", ""), phase="movement", atlas="I4", xiphos="I12 S")
    key = PANZER_STRIDER.sensible_move(play.battle, 1)
    assert key.startswith("jump") and "Atlas teleports to" in play(key, dice=[1, 1])
    assert grid.distance(play.atlas.at, play.xiphos.at) == 1
    play = Skirmish("saber", traits=("teleport", ""), phase="movement", atlas="I4", xiphos="I12 S")
    play.atlas.hp["head"] = 4
    assert not PANZER_STRIDER.sensible_move(play.battle, 1).startswith("jump")


def test_one_press_of_the_sensible_move_picks_a_unit_and_a_target_and_fires():
    play = Skirmish("pistol", atlas="I8", xiphos="I11")
    play("unit.1")
    advice = autopilot.advice(play.battle)
    assert advice.startswith("Atlas: ") and advice.endswith("→ Xiphos")
    PANZER_STRIDER.apply(play.battle, 1, "sensible", Dice(seed=1), {})
    assert play.atlas.has_acted or play.battle.attack.stage == "defend"
