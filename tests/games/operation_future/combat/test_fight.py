import pytest

from games.adventure.world.turns import Battle
from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future.combat import brawl
from games.operation_future.combat.conflict import Conflict
from games.operation_future.combat.fight import Fight, Phase
from games.operation_future.combat.foes import Foe
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets import damage, hero_points
from games.operation_future.sheets.hero_points import Use
from games.operation_future.sheets.sheet import Kind, Sheet
from games.simulation import Run

RULES = HouseRules()


def fight_of(*foes, heroes=1, ship=None):
    sheets = {id: Sheet(name=f"H{id}", hero_points=3) for id in range(1, heroes + 1)}
    return Fight(Conflict(foes=list(foes), in_space=bool(ship)), sheets, RULES, ship)


def sure_shot(name="Guard", damage=1, ranks=6):
    return Foe(name=name, tn=2, avoid=30, damage=damage, ranks=ranks)


def test_the_round_ends_when_the_last_foe_to_act_falls_first():
    fight = fight_of(sure_shot(), sure_shot("Sniper", ranks=1))
    fight.hold(1)
    fight.foe_attacks(Dice([1]))
    assert (fight.phase, fight.conflict.round) == (Phase.FOES, 1)
    fight.hurt_foe(1, 1)
    assert (fight.phase, fight.conflict.round, fight.yet_to_act) == (Phase.HEROES, 2, [1])


def test_a_conflict_that_was_saved_stuck_goes_on():
    stuck = Conflict(
        foes=[sure_shot(), Foe(name="Sniper", ranks=1, taken=1)], heroes_acted=[1], foes_acted=[0]
    )
    assert Fight(stuck, {1: Sheet(name="A")}, RULES).phase is Phase.HEROES and stuck.round == 2


def test_each_hit_stays_open_until_it_is_answered_or_its_hero_acts():
    fight = fight_of(sure_shot(), sure_shot("B"), sure_shot("C"))
    hero = fight.heroes[1]
    for _ in range(3):
        fight.foe_attacks(Dice([1]))
    hero_points.dodge(hero, number=1)
    assert (hero.damage, [hit.number for hit in hero.open_hits]) == (2, [2, 3])
    hero_points.reduce(hero)
    assert (hero.damage, [hit.number for hit in hero.open_hits]) == (1, [2])
    fight.hold(1)
    with pytest.raises(Refusal, match="no fresh hit"):
        hero_points.dodge(hero)


def test_dodging_an_earlier_hit_lets_a_later_one_land_in_full():
    hero = Sheet(name="A", hero_points=3)
    for _ in range(2):
        damage.deal(hero, 3, RULES)
    hero_points.dodge(hero, number=1)
    assert hero.damage == 3
    hero_points.dodge(hero)
    assert hero.damage == 0


def test_a_fight_is_lost_with_every_hero_down_until_a_point_answers():
    fight = fight_of(sure_shot(damage=4), sure_shot("B"))
    fight.foe_attacks(Dice([1]))
    assert (fight.phase, fight.yet_to_act, fight.ending().how) == (Phase.LOST, [], "lost")
    with pytest.raises(Refusal, match="nobody standing"):
        fight.foe_attacks(Dice())
    with pytest.raises(Refusal, match="out of the scene"):
        fight.hold(1)
    answered = hero_points.answer_hit(fight.heroes[1], Use.DODGE, fight.heroes[1], RULES)
    assert (answered.struck_rank, fight.phase, fight.ending().how) == ("Unhurt", Phase.FOES, "called off")


def test_in_space_the_best_pilot_rolls_and_the_ship_is_hit():
    fight = fight_of(sure_shot(damage=4), heroes=2, ship=Sheet(name="Comet", kind=Kind.SHIP))
    fight.heroes[2].skills["Piloting"] = 3
    attack, defender = fight.foe_attacks(Dice([1]))
    assert (defender, attack.target, attack.wound.is_down, fight.phase) == (2, "Comet", True, Phase.LOST)
    with pytest.raises(Refusal, match="decided"):
        fight.hold(1)


def test_an_opening_is_an_extra_attack_but_not_for_a_beaten_foe():
    fight = fight_of(sure_shot(ranks=1))
    assert fight.leave_opening()
    for round in (1, 2):
        fight.foe_attacks(Dice([1]))
        assert fight.conflict.round == round
    assert fight.hurt_foe(0, 5).ranks_lost == 1
    assert not fight.leave_opening() and fight.conflict.extra_attacks == 0 and fight.ending().how == "won"


def test_taking_back_an_attack_returns_its_turn_only_in_its_round():
    fight = fight_of(sure_shot(), heroes=2)
    fight.hold(1)
    with pytest.raises(Refusal, match="had their turn"):
        fight.hold(1)
    fight.hurt_foe(0, 3)
    fight.take_back(1, round=0, turn=True, foe=0, ranks_lost=2)
    assert (fight.yet_to_act, fight.conflict.foes[0].left) == ([2], 5)
    fight.take_back(1, round=1, turn=True, foe=None, ranks_lost=0)
    assert fight.yet_to_act == [1, 2]


@pytest.mark.parametrize(
    ("foes_turn", "attacks_left", "owed"), [(False, 0, 1), (False, 1, 2), (True, 2, 2), (True, 0, 0)]
)
def test_a_battle_as_it_was_first_stored_owes_the_same_attacks(foes_turn, attacks_left, owed):
    stored = {"foe": sure_shot().model_dump(), "round": 2, "acted": [1], "planted": True}
    battle = Battle.model_validate(stored | {"foes_turn": foes_turn, "attacks_left": attacks_left})
    assert (battle.foe.name, battle.acted, battle.planted) == ("Guard", [1], True)
    fight, attacks = Fight(battle, {1: Sheet(name="A")}, RULES), 0
    while battle.round == 2:
        fight.foe_attacks(Dice([1]))
        attacks += 1
    assert attacks == owed


def test_more_heroes_win_more_brawls():
    alone, crew = (float(brawl.report(Run(60, 1, players))[0].split()[-1][:-1]) for players in (1, 6))
    assert alone < crew
