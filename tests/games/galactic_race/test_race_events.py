"""Events: how one is written, offered and answered. Also the rarer ends of a repair or a duel."""

import pytest
from pydantic import ValidationError

from games.dice.source import Dice
from games.galactic_race import content, events, lobby, moves
from games.galactic_race.content import FINISH, TRACK, Happening, Outcome, Way
from games.galactic_race.game import RACE
from games.galactic_race.state import Race
from games.turns import Referee

NEBULA, CORE = TRACK.index("nebula"), TRACK.index("core")
NOTHING = Outcome(text="Nothing.")
PASS = Way(label="Pass by", good=NOTHING)


def race_with(rival=(), **fields):
    """Two Government Knights, with 300 credits each and the first about to move."""
    race = Race(seats=2, phase="start")
    for player, changes in ((1, fields), (2, rival)):
        captain = lobby.seat(race, player, Dice(seed=1))
        lobby.fund(captain, "Government", "Knight")
        vars(captain).update(changes)
    return race, race.mover


def happening(*ways, kind="trader"):
    return Happening(title="A meeting", kind=kind, regions=["core"], text="Hello.", ways=list(ways))


def offered(race):
    return {move.key: move.label for move in RACE.moves(race, 1) if not move.by_command}


def do(race, key, *faces):
    dice = Dice(faces, seed=1)
    said = RACE.apply(race, 1, key, dice, {})
    assert not dice.script
    RACE.check(race)
    return " ".join(event.text for event in said)


def test_only_the_ways_that_a_captain_can_pay_for_are_offered():
    race, me = race_with(tile=CORE, searched=CORE)
    chart = Way(label="Buy a chart", price=300, good=Outcome(text="A short cut.", tiles=2))
    race.phase, race.happening = (
        "event",
        happening(Way(label="Buy a moon", price=301, good=NOTHING), chart, PASS),
    )
    assert offered(race) == {"way1": "Buy a chart", "way2": "Pass by"}
    do(race, "way1")
    assert (me.credits, me.tile, race.happening, race.mover.player) == (0, CORE + 2, None, 2)


def test_a_search_is_offered_once_a_tile():
    race, me = race_with(tile=1)
    race.phase = "arrived"
    RACE.apply(race, 1, "search", Dice(seed=1), {})
    assert len(race.recent_events) == 1 and me.searched == me.tile and "search" not in offered(race)


@pytest.mark.parametrize(("start", "end"), [(NEBULA, NEBULA + 4), (FINISH - 2, FINISH - 1)])
def test_being_carried_forward_is_no_landing_and_stops_short_of_the_finish(start, end):
    race, me = race_with(tile=start)
    dice = Dice([6])  # A landing in the nebula would roll this, and need repairs.
    events.answer(Referee(race, dice), me, Way(label="Ride", good=Outcome(text="A wave.", tiles=4)))
    assert (me.tile, me.repairs, me.finished, list(dice.script)) == (end, 0, False, [6])


@pytest.mark.parametrize(("resources", "hold"), [(250, [content.TANKS]), (251, [])])
def test_an_item_that_is_found_needs_fifty_of_cargo_room(resources, hold):
    race, me = race_with(resources=resources)
    events.answer(
        Referee(race, Dice()), me, Way(label="Take", good=Outcome(text="Mine.", item=content.TANKS))
    )
    assert me.hold == hold


@pytest.mark.parametrize(
    ("faces", "after"),
    [
        ([5, 4, 1, 1], (1, 400, 0)),
        ([5, *[1, 1, 4] * 3], (1, 400, 0)),
        ([6], (0, 300, 0)),
    ],
    ids=["won", "won by 0 HP to -1", "talked away"],
)
def test_a_fight_pays_only_if_it_is_won(faces, after):
    race, me = race_with(specialists=["Diplomat"])
    good, bad = Outcome(text="A bounty.", credits=100), Outcome(text="Adrift.", repairs=2)
    dice = Dice(faces)
    events.answer(Referee(race, dice), me, Way(label="Fight", fight="Pirate Skiff", good=good, bad=bad))
    assert (me.kills, me.credits, me.repairs) == after and not dice.script


def test_a_defeat_does_what_its_event_says():
    race, me = race_with()
    way = Way(label="Fight", fight="Malusian Cruiser", good=NOTHING, bad=Outcome(text="Adrift.", repairs=2))
    events.answer(Referee(race, Dice([1, 1, 6] * 2)), me, way)
    assert (me.kills, me.repairs) == (0, 2)


def test_an_invisible_ship_slips_away_from_a_fight():
    race, me = race_with(tile=NEBULA, modules=[content.CLOAK], cloaked=True)
    fight = next(e for e in events.EVENTS if e.kind == "fight" and "nebula" in e.regions)
    race.recent_events = [event.title for event in events.EVENTS if event is not fight]
    referee = Referee(race, Dice([1]))
    events.search(referee, me)
    assert "slip away" in referee.events[-1].text
    assert (race.recent_events[-1], race.happening, list(referee.dice.script)) == (fight.title, None, [1])


def test_slow_repairs_take_the_turn_and_keep_the_parts():
    race, me = race_with(repairs=2, resources=400, ship="Tower")
    assert list(offered(race)) == ["parts", "repair"]
    do(race, "repair")
    assert (me.repairs, me.resources, race.mover.player) == (1, 400, 2)


def test_a_drawn_duel_ends_the_turn_and_costs_nobody_anything():
    ship = {"tile": CORE, "weapon": "Ruby Laser Cannon", "resources": 10}
    race, _ = race_with(rival=ship, **ship)
    race.phase = "arrived"
    assert "standstill" in do(race, "attack2", *[1, 1] * 100)
    assert [(c.kills, c.repairs, c.resources) for c in race.captains] == [(0, 0, 10)] * 2
    assert race.mover.player == 2


def test_a_prize_specialist_is_offered_only_if_new_and_affordable():
    aboard = {"ship": "Bishop", "specialists": ["Diplomat", "Geologist", "Tactical Officer"]}
    race, _ = race_with(rival=aboard, prize=2, credits=150, specialists=["Diplomat"])
    [label] = [label for label in offered(race).values() if label.startswith("Take")]
    assert label.endswith("Geologist, for 150")


@pytest.mark.parametrize(("resources", "may"), [(250, True), (251, False)])
def test_the_cargo_bay_is_stowed_only_if_it_and_the_cargo_fit_without_it(resources, may):
    race, _ = race_with(modules=[content.CARGO_BAY], resources=resources)
    assert ("Stow Honeycomb Cargo Bay" in offered(race).values()) == may


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"check": 4}, "needs a bad outcome"),
        ({"bad": NOTHING}, "nothing else has one"),
        ({"check": 4, "fight": "Pirate Skiff", "bad": NOTHING}, "never both"),
        ({"check": 4, "helper": "Cook", "bad": NOTHING}, "a helper is a specialist"),
        ({"helper": "Geologist"}, "at a check"),
        ({"fight": "Moon", "bad": NOTHING}, "a ship on the board"),
        ({"good": Outcome(text="Mine.", item="Teapot")}, "a weapon or a module"),
    ],
)
def test_a_way_that_could_not_be_played_is_not_loaded(fields, why):
    with pytest.raises(ValidationError, match=why):
        Way(**{"label": "Try", "good": NOTHING} | fields)


def test_an_event_has_a_free_way_and_a_fight_only_if_it_says_so():
    with pytest.raises(ValidationError, match="one way is free"):
        happening(Way(label="Pay", price=1, good=NOTHING))
    with pytest.raises(ValidationError, match="exactly the fight events"):
        happening(PASS, kind="fight")


def test_an_answer_is_described_by_its_price_its_odds_and_its_stakes():
    _, me = race_with(specialists=["Geologist"])
    good = Outcome(text="Ore.", credits=90, tiles=1, item=content.TANKS)
    bad = Outcome(text="Dust.", fuel=-2, repairs=1)
    dig = Way(label="Dig", price=10, check=6, helper="Geologist", good=good, bad=bad)
    assert moves.about(me, dig) == (
        "pay 10 credits, 50%: +90 credits, Additional Fuel Tanks, 1 tile on; or else −2 fuel, repairs"
    )
    fight = Way(label="Fight", fight="Pirate Corsair", good=NOTHING, bad=bad)
    assert moves.about(me, fight).startswith("fight a Pirate Corsair (9 HP, 1d4+1)")
    assert moves.about(me, PASS) == "sure: nothing"


def test_a_captain_who_docks_can_trade_at_once_and_again_after_any_search():
    starbase = content.BOARD.starbases[1]
    for seed in range(150):
        race, me = race_with(tile=starbase - 1, resources=100)
        do(race, next(key for key in offered(race) if key.startswith(f"dock{starbase}")))
        assert "search" in offered(race) and any(key.startswith("buy") for key in offered(race))
        RACE.apply(race, 1, "search", Dice(seed=seed), {})
        while race.mover is me:
            RACE.apply(race, 1, next(iter(offered(race))), Dice(seed=seed), {})
        assert (me.tile, me.docked) == (starbase, True)


def test_docking_where_there_is_nothing_to_search_still_opens_the_market():
    race, me = race_with(resources=100)
    do(race, "dock0")
    assert race.mover is me and "sell.resources" in offered(race)
