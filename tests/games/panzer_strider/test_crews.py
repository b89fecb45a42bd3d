from fractions import Fraction
from itertools import combinations_with_replacement, product

import icepool
import pytest

from games.dice.source import Dice
from games.panzer_strider import contest, setup, workshop
from games.panzer_strider.content import DIE_SIZES, READY_MADE, WEAPONS
from games.panzer_strider.crew import build

POOLS = ["faction.Royals", "lean.0.attack", "lean.1.defence", "lean.2.attack"]
DICE = [*POOLS, "join.attack", "raise.0.defence.4", "join.defence", "sell"]


def built(*steps):
    assert workshop.is_legal(steps)
    return build(steps)


def offered(*steps):
    return [choice.key for choice in workshop.choices(built(*steps))]


def test_a_crew_starts_as_the_page_says():
    crew = built(*POOLS)
    assert [(s.attack, s.defence, s.movement) for s in crew.striders] == [
        ([8], [6, 4], 2),
        ([6, 4], [8], 1),
        ([8], [6, 4], 1),
    ]
    assert crew.striders[1].hp == {
        "head": 12, "abdomen": 15, "left arm": 10, "right arm": 10, "left leg": 8, "right leg": 8
    }  # fmt: skip
    assert (crew.zpoints, crew.bonus_dice) == (1_000, 4)
    atlas, brand, _, carrier = setup.challenge(1, crew, 2).units
    assert (atlas.speed, brand.speed) == (6, 3)
    assert (carrier.hp, carrier.speed, carrier.attack, carrier.defence) == ({"hull": 20}, 5, [], [6])


def test_the_weapons_are_the_authors():
    assert {w.name: (w.hands, w.cost, w.die, w.damage, w.inches) for w in WEAPONS.values()} == {
        "Beam axe": (1, 50, 8, 8, None),
        "Thunder mace": (1, 80, 10, 8, None),
        "Dream saber": (1, 100, 12, 12, None),
        "Laser pistol": (1, 100, 4, 4, 10),
        "Phase Gatling": (1, 100, 6, 6, 8),
        "Bazooka": (2, 60, 10, 16, 10),
        "Beam blaster": (2, 80, 8, 6, 8),
        "Laser sniper": (2, 100, 12, 10, 12),
    }


def test_the_captains_d12_joins_a_pool_or_is_sacrificed():
    assert offered(*POOLS) == ["join.attack", "join.defence", "offer"]
    assert built(*POOLS, "join.defence").striders[0].defence == [6, 4, 12]
    assert built(*POOLS, "offer", "gain.movement").striders[0].movement == 3
    hp = built(*POOLS, "offer", "gain.head").striders[0].hp
    assert (hp["head"], hp["abdomen"], hp["left leg"]) == (18, 17, 10)


def test_a_striders_first_bonus_die_raises_one_up_to_a_d12():
    steps = [*POOLS, "join.attack"]
    assert all(key.startswith("raise") for key in offered(*steps))
    assert "raise.0.attack.12" not in offered(*steps)
    assert built(*steps, "raise.0.attack.8").striders[0].attack == [10, 12]
    later = offered(*steps, "raise.0.attack.8")
    assert {"join.attack", "offer"} <= set(later) and not any(key.startswith("raise.0") for key in later)


def test_the_captain_takes_two_bonus_dice_and_the_others_one_at_most():
    steps = [*POOLS, "join.attack", "raise.1.attack.6"]
    assert not any(key.startswith("raise.1") for key in offered(*steps))
    assert "sell" not in offered(*steps, "raise.0.attack.8")
    assert built(*steps, "raise.0.attack.8", "join.attack", "sell").zpoints == 1_800
    assert built(*DICE).zpoints == 2_600
    four = built(*POOLS, "offer", "gain.head", "raise.0.attack.8", *["join.defence"] * 3)
    assert (four.striders[0].defence, four.stage) == ([6, 4, 6, 6, 6], "sacrifices")


def test_a_pool_keeps_one_die_and_movement_stops_at_six():
    assert "sacrifice.1.defence.8" not in offered(*DICE)
    assert "sacrifice.1.attack.6" not in offered(*DICE, "sacrifice.1.attack.4", "gain.movement")
    fast = [*POOLS, "offer", "gain.movement", "raise.0.attack.8", *["offer", "gain.movement"] * 3]
    assert built(*fast).striders[0].movement == 6
    assert "gain.movement" not in offered(*fast, "sacrifice.0.defence.4")


def test_weapons_need_hands_and_zpoints():
    shop = [*DICE, "next"]
    assert "buy.0.sniper" not in offered(*shop, "buy.0.axe") and "buy.0.pistol" in offered(*shop, "buy.0.axe")
    assert not any(key.startswith("buy.0") for key in offered(*shop, "buy.0.blaster"))
    crew = built(*shop, "buy.0.bazooka", "shots.0.1", "buy.1.axe", "buy.1.pistol", "buy.2.blaster")
    assert crew.zpoints == 2_600 - 60 - 80 - 150 - 80
    assert [[(held.arms, held.shots) for held in strider.weapons] for strider in crew.striders] == [
        [(["right arm", "left arm"], 2)],
        [(["right arm"], None), (["left arm"], None)],
        [(["right arm", "left arm"], 25)],
    ]
    spent = [*shop, "buy.0.bazooka", *["shots.0.5"] * 12, "shots.0.1"]
    assert built(*spent).zpoints == 60 and offered(*spent) == ["next", "shots.0.1", "buy.1.axe", "buy.2.axe"]


def test_every_path_ends_in_a_legal_crew():
    crews = [workshop.random_crew(Dice(seed=seed)) for seed in range(60)]
    assert len({crew.trait for crew in crews}) == 6
    for crew in crews:
        shares = [strider.bonus_dice for strider in crew.striders]
        assert crew.zpoints >= 0 and shares[0] >= 2 and max(shares[1:]) <= 1 and sum(shares) <= 4
        assert all(strider.attack and strider.defence and strider.movement <= 6 for strider in crew.striders)
    assert all(workshop.is_legal(steps) and build(steps).trait for steps in READY_MADE.values())
    assert not workshop.is_legal([*POOLS, "sell"])


def test_top_faces_rank_first_and_a_bigger_die_is_not_always_better():
    assert contest.rank(12, 12) > contest.rank(4, 4) > contest.rank(12, 11)
    assert contest.hit_chance((4,), (12,)) == Fraction(14, 48)
    assert contest.hit_chance((12, 4), (12, 12)) > contest.hit_chance((12, 6), (12, 12))
    assert contest.best_hands((8, 6, 6, 4), (12, 12, 12))[0] != (8, 6, 6)


@pytest.mark.parametrize("defence", [(6,), (12, 4), (10, 8, 8)])
def test_the_odds_agree_with_icepool(defence):
    def best(pool):
        return icepool.highest(
            *(icepool.d(n).map(lambda face, n=n: face + 50 * (face == n)) for n in pool), 0
        )

    for attack in combinations_with_replacement(DIE_SIZES, 3):
        assert contest.hit_chance(attack, defence) == (best(attack) > best(defence)).probability(True)


@pytest.mark.parametrize("wins_ties", [False, True])
def test_the_odds_under_madness_dice_agree_with_counting(wins_ties):
    ours, theirs, wins = (8, 6, 4), (6, 4), 0
    for faces in product(*(range(1, sides + 1) for sides in (*ours, *theirs))):
        needed = contest.roll_of(theirs, faces[3:]) + (not wins_ties)
        winners = [n for n, face in zip(ours, faces, strict=False) if contest.rank(n, face) >= needed]
        if len(winners) == 1:
            wins += Fraction(
                sum(contest.rank(winners[0], face + 1) >= needed for face in range(winners[0])), winners[0]
            )
        wins += len(winners) > 1
    assert contest.holds_through_reroll(ours, theirs, wins_ties) == wins / (8 * 6 * 4 * 6 * 4)
