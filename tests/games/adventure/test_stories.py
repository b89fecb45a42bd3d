"""A format 2 story in play, and the bundled ones."""

import pytest

from cogs.adventure import roll_cards
from games.adventure.balance import simulation
from games.adventure.game import ADVENTURE
from games.adventure.pack import authors_map
from games.adventure.pack.general import general
from games.adventure.pack.packs import bundled_plot, bundled_titles, read_pack
from games.adventure.pack.proving import faults_of
from games.adventure.pack.scenario import general_ways
from games.adventure.play import planning
from games.adventure.world.state import Chronicle, Thread
from games.dice.source import Dice
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.skills import GROUPS, STARTER_SKILLS, group_of
from games.operation_future.sheets import creation
from games.simulation import Run
from games.turns import BrokenGame
from tests.support.evenings import PACK_1, PACK_2, ROOT, Evening
from tests.support.tiers import by_tier


def at_the_lamp(players=1):
    evening = Evening(players=players)
    for key, *faces in (
        ["face.airlock"],
        ["try0", 5],
        ["go.barge"],
        ["face.crates"],
        ["try0", 5],
        ["go.kitchen"],
    ):
        evening(key, *faces)
    evening("go.lamp_room")
    return evening


def test_looking_asking_and_walking_are_free():
    evening = Evening()
    assert "come to read the meter" in evening("talk.abney")
    assert "Keeper Abney: “Moll has hidden my lens" in evening("ask.ask_theft")
    assert "stickier hand" in evening.do("look at the chalk") and "crates" in evening("go.barge")
    assert (evening.episode.clock, evening.episode.heroes[1].turns) == (0, 0)


def test_buttons_suggest_only_what_is_new():
    evening = Evening()
    assert {"talk.abney", "face.airlock", "go.barge"} <= set(
        evening.moves()
    ) and "look.chalk" not in evening.moves()
    evening("talk.abney")
    assert "ask.ask_theft" in evening.moves()
    evening("ask.ask_theft")
    assert not {"ask.ask_theft", "talk.abney"} & set(evening.moves())


def test_a_shut_way_says_why_and_a_failure_opens_it_at_a_price():
    evening = Evening()
    assert "welded shut" in evening("go.kitchen") and evening.episode.place == "jetty"
    evening("face.airlock")
    evening("try0", 1)
    assert "Every alarm rings" in evening("accept")
    assert evening.episode.clock == 2 and "face.airlock" not in evening.moves()
    assert "jam" in evening("go.kitchen")


def test_an_obstacle_can_be_left_for_later_at_no_cost():
    evening = Evening()
    evening("face.airlock")
    evening("later")
    assert (evening.episode.phase, evening.episode.clock) == (
        "explore",
        0,
    ) and "face.airlock" in evening.moves()


def test_a_friend_tells_what_a_stranger_will_not():
    evening = Evening()
    evening.episode.facts.add("tried airlock")
    evening("go.kitchen")
    assert "only tell friends" in evening("ask.ask_lens") and "lens_found" not in evening.episode.facts
    evening("face._sway_tib")
    assert "Tib is now friendly" in evening("try0", 5)
    assert "Clue: Moll has hidden the lens" in evening("ask.ask_lens")
    assert "Clue" not in evening("ask.ask_lens") and "It is the table" in evening("review")


def test_a_roll_adds_to_a_look_and_goes_away_once_it_has_nothing_to_teach():
    evening = Evening()
    evening("go.barge")
    assert "face._closer_chart" not in evening.moves()
    evening("look.chart")
    assert "face._closer_chart" in evening.moves()
    evening("face.crates")
    evening("try0", 5)
    assert "face._closer_chart" not in evening.moves()


@pytest.mark.parametrize(
    ("choices", "ending", "escaped"), [([], "soup_unspilt", False), (["choose.bargain"], "fair_trade", True)]
)
def test_a_choice_changes_the_odds_and_the_ending(choices, ending, escaped):
    evening = at_the_lamp()
    assert "later" not in evening.moves() and not any(key.startswith("go.") for key in evening.moves())
    for key in choices:
        evening(key)
    told = evening("try0", 6, 1)
    assert f"against TN {8 if choices else 10}" in told
    assert (evening.episode.ending, evening.episode.outcome, evening.episode.villain_escaped) == (
        ending,
        "won",
        escaped,
    )


def test_the_front_changes_the_world_and_a_full_clock_leaves_one_last_chance():
    evening = Evening()
    evening("go.barge")
    told = [evening("wait") for _ in range(8)]
    assert "politely" in told[2] and "skiffs" in evening.episode.facts and "too late for the lamp" in told[7]
    assert (evening.episode.place, evening.episode.facing) == ("jetty", "reef")
    assert "A Long Scrape" in evening("try1", 5) and evening.episode.outcome == "lost"


def test_walking_away_is_an_ending_that_asks_first_and_earns_nothing():
    evening = Evening()
    evening("leaving")
    assert [key for key in evening.moves() if key != "idea"] == ["quit", "cancel"]
    evening("cancel")
    evening("leaving")
    assert "You leave the reef to itself" in evening("quit") and ADVENTURE.is_over(evening.episode)


def test_each_hero_grows_by_what_they_did():
    evening = at_the_lamp(players=2)
    player = evening.episode.turn.player
    evening("try1", 1)
    evening("accept")
    other, heroes = 3 - player, evening.episode.heroes
    assert set(evening.moves(player)) == {"grow.advance", "grow.keepsake", "grow.scar"}
    assert "grow.scar" not in evening.moves(other)
    evening("grow.scar", player=player)
    assert heroes[player].sheet.abilities[0] in general().scars["person"]
    assert evening.moves(player) == {} and ADVENTURE.waiting_for(evening.episode) == [other]
    evening("grow.advance", player=other)
    assert heroes[other].sheet.skills == {"Sensors": 4} and ADVENTURE.is_over(evening.episode)


def test_points_are_topped_up_once_for_each_hero():
    episode = ADVENTURE.sample(2, dice := Dice(seed=1), plot=read_pack(PACK_2))
    first, second = (hero.sheet for hero in episode.crew)
    first.hero_points, second.hero_points = 0, 5
    ADVENTURE.apply(episode, 1, "begin", dice, {})
    assert (first.hero_points, second.hero_points) == (3, 5)
    first.hero_points = 0
    for key in ("leave", "join"):
        ADVENTURE.apply(episode, 1, key, dice, {})
    assert first.hero_points == 0


def test_the_spotlight_goes_to_who_is_good_at_it_and_then_to_who_has_waited():
    evening = Evening(players=2)
    heroes = evening.episode.heroes
    heroes[2].sheet.skills["Engineering"] = 4
    evening("face.airlock")
    assert evening.episode.turn.player == 2
    evening("later")
    heroes[2].turns = 1
    evening("face.airlock")
    assert evening.episode.turn.player == 1


@pytest.mark.parametrize("pack", [PACK_1, PACK_2], ids=["format 1", "format 2"])
def test_a_villain_returns_in_either_format_for_more_than_one_roll(pack):
    old_scene, villain = read_pack(PACK_1).scenes[0], bundled_plot(bundled_titles()[0]).villain
    for scene, rolls in ((villain.returns, len(villain.returns.obstacles)), (old_scene, 1)):
        chronicle = Chronicle(threads=[Thread(plot="Earlier", name=villain.name, scene=scene)])
        evening = Evening(pack, chronicle=chronicle)
        assert scene.title in evening.opening
        events = []
        for _, told in simulation.play(evening.episode, "sensible", Dice(seed=2)):
            events += told if not any("beacon hangs" in event.text for event in events) else []
        assert sum(event.fact["fact"] == "attempted" for event in events) >= rolls
        planning.remember(chronicle, evening.episode)
        assert chronicle.threads == []


def test_the_map_shows_each_place_and_what_it_takes():
    assert authors_map.draw(read_pack(PACK_2))[::2] == [
        "The Jetty [jetty]",
        "├─ Moll's Barge [barge]",
        "└─ The Keeper's Kitchen [kitchen] if tried airlock",
        "   └─ The Lamp Room [lamp_room] if lens_found (one way)",
    ]


def test_the_simulation_fails_on_a_story_that_strands_its_crew():
    stranding = read_pack(PACK_2.replace('needs = "tried airlock"', 'needs = "airlock"'))
    results = simulation.play_many(Run(30, 1, 5), stranding)
    assert any(result.was_stuck for result in results)
    with pytest.raises(BrokenGame, match="nothing to do but wait"):
        simulation.require_no_dead_end(results)


def test_the_bundled_stories_differ_and_the_example_is_sound():
    assert len(bundled_titles()) >= 8 and len({bundled_plot(title).shape for title in bundled_titles()}) >= 4
    assert read_pack((ROOT / "docs/example-pack.toml").read_text(encoding="utf-8")).version == 2
    for ways in general().ways.values():
        assert [group_of(way.skills[0]) for way in ways] == list(GROUPS)


@pytest.mark.parametrize("title", bundled_titles())
@by_tier("run", quick=Run(3, 1, 3), slow=Run(12, 1, None))
def test_a_bundled_story(title, run):
    story = bundled_plot(title)
    assert faults_of(story) == [] and len(story.endings) >= 3 and len(story.villain.returns.obstacles) > 1
    for obstacle in [*story.obstacles.values(), *story.villain.returns.obstacles]:
        ways = [*(way for way in obstacle.ways if not way.when), *general_ways(obstacle)]
        assert {group_of(way.skills[0]) for way in ways} == set(GROUPS)
        assert {skill for way in obstacle.ways for skill in way.skills} <= set(STARTER_SKILLS)
        assert not obstacle.is_fight or not all(way.is_attack for way in ways)
    dice = Dice(seed=1)
    dealt = {word for _ in range(300) for word in creation.random_hero(HouseRules(), dice, []).name.split()}
    assert dealt.isdisjoint(
        word for each in (story.villain, *story.people.values()) for word in each.name.split()
    )
    results = simulation.play_many(run, story)
    simulation.require_no_dead_end(results)
    good = [
        sum(result.is_good for result in results if result.style == style) for style in ("sensible", "random")
    ]
    assert good[0] > good[1]


def test_the_report_gives_each_measure():
    report = "\n".join(simulation.report(Run(2, 1, 2)))
    assert "crew of 2" in report and "Dead ends, with nothing left to do but wait: 0." in report


def test_the_time_that_is_shown_counts_the_storys_own_delay():
    evening = Evening(
        PACK_2.replace('barricade."\non_failure = "set alarm"', 'barricade."\non_failure = "delay"')
    )
    evening("face.airlock")
    assert "+1 if it works, +3 if not" in roll_cards.ways(evening.episode, "").whole_text
    evening("try0", 1)
    choice = roll_cards.failure(evening.episode).whole_text
    assert "the clock goes to 2" in choice and "it takes 1 more on the clock" in choice
    evening("accept")
    assert evening.episode.clock == 3


def test_a_ships_feature_helps_once_and_only_aboard():
    evening = Evening(PACK_2.replace('kind = "search"', 'kind = "flight"'))
    evening.episode.ship.abilities = ["Racing Engines"]
    evening("face.airlock")
    assert "feature" not in evening.moves()
    evening("try0", 5)
    evening("go.barge")
    evening("face.crates")
    evening("feature")
    assert evening.episode.turn.helpers == ["Racing Engines"] and "feature" not in evening.moves()
