import icepool
import pytest

from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import Check, Part, Tier, exchange, judge, tier_of
from games.operation_future.rules.odds import chance_of, tier_chances
from games.operation_future.rules.skills import STARTER_SKILLS, usual_stat
from games.operation_future.sheets import creation


def check(bonus=5, tn=7, extra=0, strict=False):
    return Check(parts=[Part(value=bonus)], tn=tn, helpers=["assist"] * extra, strict=strict)


EDGES = [(-1, -1), (0, 0), (4, 0), (5, 1), (9, 1), (10, 2), (14, 2), (15, 3), (19, 3), (20, 4), (99, 4)]
STRICT_EDGES = [(-1, -1), (0, 0), (5, 0), (6, 1), (10, 1), (11, 2), (15, 2), (16, 3), (19, 3), (20, 4)]


@pytest.mark.parametrize(("strict", "edges"), [(False, EDGES), (True, STRICT_EDGES)])
def test_tier_edges(strict, edges):
    assert [(margin, tier_of(margin, strict)) for margin, _ in edges] == edges


def test_one_point_moves_and_no_more():
    judgement = judge(check(bonus=21), Dice([1]))
    assert (judgement.tier, judgement.damage, judgement.benefits) == (Tier.EXTRAORDINARY, 3, 3)
    for toward, expected in [(1, (4, 2)), (1, (4, 2)), (-1, (2, 4)), (0, (3, 3))]:
        exchange(judgement, toward)
        assert (judgement.damage, judgement.benefits) == expected
    with pytest.raises(Refusal):
        exchange(judgement, 2)
    with pytest.raises(Refusal):
        exchange(judge(check(), Dice([2])), 1)


@pytest.mark.parametrize("extra", [0, 1, 2, 4])
@pytest.mark.parametrize("strict", [False, True])
def test_odds_equal_icepools(extra, strict):
    die = icepool.highest([icepool.d6.explode(depth=12), *[icepool.d6] * extra])
    for bonus in (-2, 0, 5, 9):
        for tn in (1, 3, 6, 7, 8, 11, 12, 15, 30):
            tiers = (die + bonus - tn).map(lambda margin: int(tier_of(margin, strict)))
            assert tier_chances(check(bonus, tn, extra, strict)) == {
                t: tiers.probability(int(t)) for t in Tier
            }


@pytest.mark.parametrize("role", creation.ROLES.values())
def test_a_ready_made_hero_has_the_house_spread_and_is_good_in_their_field(role):
    hero = creation.random_hero(HouseRules(), Dice(seed=1), [], role)
    assert list(hero.stats.values()) == [4, 3, 3, 2, 2]
    assert list(hero.skills.values()) == [3, 2, 2, 2, 1, 1]
    assert set(hero.skills) <= set(STARTER_SKILLS)
    best = hero.best_skills()[0]
    assert chance_of(check(hero.stat(usual_stat(best)) + 3, tn=8)) >= 2 / 3
