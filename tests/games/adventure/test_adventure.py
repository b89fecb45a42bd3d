"""An episode's rolls, fights and company, in a format 1 plot."""

import pytest

from games.adventure.game import ADVENTURE
from games.adventure.pack.packs import read_pack
from games.adventure.play import company, difficulty, planning
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import Chronicle, Comeback, Episode
from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future.rules.house_rules import HouseRules
from tests.support.evenings import PACK_1, Evening

FIGHT = """
[acts.scenes.fight]
foe = "The Crabs"
attacks = ["A crab goes for {hero}."]
prompt = "Crabs!"
success = "The crabs withdraw."
failure = "The crabs have the floor."
consequence = "A crab is in your boot."
comeback = "The crab in {hero}'s boot wakes up."
"""
ATTACK = """
[[acts.scenes.fight.approaches]]
label = "Use {0}"
stat = "Strength"
skill = "{0}"
style = "{1}"
success = "It lands."
failure = "It misses."
deed = "fought crabs"
"""
WITH_FIGHT = PACK_1.replace('kind = "infiltration"', 'kind = "fight"').replace(
    "[climax]", FIGHT + ATTACK.format("Brawling", "careful") + ATTACK.format("Blades", "daring") + "[climax]"
)


def test_an_episode_picks_one_or_two_scenes_of_different_kinds_from_each_act():
    plot = read_pack(PACK_1)
    scenes = [plot.scenes[0].model_copy(update={"kind": kind}) for kind in ("talk", "chase", "hazard")]
    more = [
        scene.model_copy(update={"kind": kind})
        for scene in scenes[:1]
        for kind in ("talk", "investigation", "infiltration")
    ]
    acts = [plot.acts[0].model_copy(update={"scenes": each}) for each in (scenes, more)]
    for seed in range(10):
        episode = planning.plan(
            plot.model_copy(update={"acts": acts}), Chronicle(), HouseRules(), Dice(seed=seed)
        )
        kinds = [stage.scene.kind for stage in episode.stages]
        assert len(set(kinds)) == len(kinds) == 5 and kinds[-1] == "climax"


def test_success_shows_its_odds_and_daring_earns_a_point():
    evening = Evening(PACK_1)
    assert [evening.moves()[key][-3:] for key in ("try0", "try1")] == ["33%", "17%"]
    evening("assist")
    assert evening.moves()["try0"].endswith("56%") and "assist" not in evening.moves()
    assert "arrives in the kitchen" in evening("try1", 6, 1, 2)
    assert evening.sheet.hero_points == 4


def test_a_general_way_fills_in_for_a_hero_whom_the_plot_forgot():
    evening = Evening(PACK_1)
    key, label = next(iter(evening.moves().items()))
    assert label.endswith("83%") and "It gets you inside without a sound" in evening(key, 2)


def test_failure_moves_on_advances_the_clock_and_hurts():
    evening = Evening(PACK_1, players=2)
    evening("try1", 1)
    assert "stove is lit" in evening("accept")
    assert (evening.episode.clock, evening.sheet.damage, set(evening.moves(2))) == (1, 2, {"protect"})
    evening("protect", player=2)
    assert set(evening.moves(2)) == {"reduce", "take"}
    assert "The Lamp Room" in evening("take")
    assert [hero.sheet.damage for hero in evening.episode.crew] == [0, 1]
    assert evening.episode.turn.player == 2


def test_a_consequence_comes_back_and_the_heroes_can_lose():
    evening = Evening(PACK_1)
    evening("try0", 1)
    assert "air gauge has cracked" in evening("rescue")
    assert "whistle in H1's ear" in evening.episode.turn.comeback and evening.sheet.hero_points == 2
    evening("try0", 1)
    told = evening("accept")
    assert evening.episode.outcome == "lost" and "grounds on the reef" in told and "skiff slips away" in told


def test_a_consequence_waits_for_the_hero_who_earned_it():
    evening = Evening(PACK_1, players=2)
    evening("try0", 1)
    evening("rescue")
    assert (evening.episode.turn.player, evening.episode.turn.comeback) == (2, "")
    evening("pass")
    assert "H1's ear" in evening.episode.turn.comeback


def test_trouble_never_takes_a_heros_best_way_below_even_odds():
    evening = Evening(PACK_1)
    episode = evening.episode
    episode.turn.comeback, episode.crew_size = "Trouble", 6
    assert max(offer.odds for offer in difficulty.offers_to(episode, episode.hero).values()) == 0.5


@pytest.mark.parametrize(
    ("benefit", "field", "value"), [("time", "clock", 2), ("edge", "edges", 1), ("weakness", "weaknesses", 1)]
)
def test_benefits_have_real_effects(benefit, field, value):
    evening = Evening(PACK_1)
    evening.episode.clock = 2
    evening("try0", 6, 4)
    evening(f"benefit.{benefit}")
    assert getattr(evening.episode, field) == value


def test_an_old_form_carries_the_players_words_and_a_stretch_wears_thin():
    evening = Evening(PACK_1)
    evening("idea", action="I sing {hero} a cat flap", stat="Strength", skill="Streetwise")
    idea = evening.hero.ruling.idea
    assert (idea.stat, idea.skill) == ("Strength", "Streetwise") and "odd way" in idea.why
    told = evening("own.roll", 6, 2)
    assert "I sing {hero} a cat flap" in told and "without a sound" in told
    assert "cat flap" in evening.episode.hero.deed
    evening("idea", action="Again", stat="Strength", skill="Streetwise")
    assert "leaned on Streetwise already" in evening.hero.ruling.idea.why


def in_a_fight(players=1):
    evening = Evening(WITH_FIGHT, players)
    assert "Crabs!" in evening("try0", 5)
    return evening


def test_a_fight_goes_by_rounds_and_only_heroes_roll():
    evening = in_a_fight()
    episode = evening.episode
    assert "takes 1 Damage" in evening("try0", 5, 1)
    evening("dodge")
    assert (episode.battle.round, episode.battle.foe.left, evening.sheet.damage) == (2, 2, 0)
    evening("try0", 6, 4)
    assert "crabs withdraw" in evening("benefit.edge")
    assert (episode.battle, episode.stage) == (None, 1)


def test_a_fight_has_a_way_out_for_a_doctor_and_can_be_given_up():
    evening = in_a_fight()
    episode = evening.episode
    index = int(next(iter(evening.moves())).removeprefix("try"))
    best = difficulty.offers_to(episode, episode.hero)[index]
    assert not best.means.is_attack and best.odds > 0.5
    assert "hurts nobody. The Crabs" in evening(f"try{index}", 3, 5)
    assert "have the floor" in evening("retreat") and episode.stage == 1


def test_a_fight_is_lost_after_three_rounds():
    evening = in_a_fight()
    evening.sheet.hero_points = 0
    told = [evening("try0", 1, 5) for _ in range(3)]
    assert "time is on their side" in told[-1] and "have the floor" in told[-1]


def test_a_gms_tn_lasts_one_roll():
    evening = in_a_fight(players=2)
    episode = evening.episode
    company.set_tn(EpisodeReferee(episode, Dice()), 3)
    assert "against TN 3" in evening("try0", 1)
    assert episode.battle and episode.turn.gm_tn is None


def test_a_beaten_foe_gets_no_opening():
    evening = in_a_fight()
    episode = evening.episode
    episode.battle.planted, episode.battle.foe.taken = True, episode.battle.foe.ranks - 1
    evening("try1", 1)
    assert "extra attack" not in evening("rescue") and episode.stage == 1


def test_players_come_and_go():
    evening = Evening(PACK_1, players=2)
    evening("try0", 1)
    evening("leave", player=1)
    assert ADVENTURE.waiting_for(evening.episode) == [2] and evening.sheet.hero_points == 3
    evening("leave", player=2)
    assert evening.episode.paused and not ADVENTURE.is_over(evening.episode)
    evening("join", player=1)
    assert "try0" in evening.moves()


def test_a_hero_who_is_down_is_offered_no_roll():
    evening = Evening(PACK_1, players=2)
    evening.sheet.damage = 4
    assert list(evening.moves()) == ["carry"] == [ADVENTURE.default_move(evening.episode, 1)]
    assert "H1 is out of the scene" in evening("carry", player=2)
    assert evening.episode.turn.player == 2


@pytest.mark.parametrize(("faces", "next_key"), [((1,), "accept"), ((6, 4), "benefit.edge")])
def test_an_episode_saved_before_there_were_places_plays_on(faces, next_key):
    evening = Evening(PACK_1)
    evening("try0", *faces)
    evening.episode.comebacks = [Comeback(text="It bites H1.", planted_in=0)]
    new_fields = {"place", "bound_for", "facts", "facing", "talking_to", "query", "ending", "whim"}
    evening.episode = Episode.model_validate(evening.episode.model_dump(exclude=new_fields) | {"step": 0})
    assert "The Lamp Room" in evening(next_key) and evening.episode.comebacks[0].player == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'style = "daring"',
            'style = "rash"',
            r"Line 49 \(acts › 1 › scenes › 1 › beats › 1 › approaches › 2 › style",
        ),
        ("{hero} unpicks", "{villain} unpicks", "Line 41.*may use {hero}"),
        ('kind = "infiltration"', 'kind = "fight"', "Line 24.*needs a fight table"),
        ('place = "Beacon Nine"', "place = “Beacon Nine”", "line 4"),
        ("version = 1", "version = 3", "Line 2"),
    ],
)
def test_a_bad_pack_names_its_line(old, new, message):
    with pytest.raises(Refusal, match=message):
        read_pack(PACK_1.replace(old, new))
