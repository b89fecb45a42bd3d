"""The author's numbers are typed here from the rules, so that a slip in the data fails."""

import pytest

from games.dice.source import Dice
from games.galactic_race import combat, content, events, lobby, ships
from games.galactic_race.content import BOARD, FINISH, TRACK, Outcome, Way
from games.galactic_race.game import RACE
from games.galactic_race.state import Race
from games.turns import Referee

NEBULA, BRVXESE, CORE, MALUSIAN = (TRACK.index(name) for name in ("nebula", "brvxese", "core", "malusian"))
PORT = BOARD.starbases[1]
[BAZAAR] = [tile for tile in BOARD.starbases if TRACK[tile] == "brvxese"]


class Table:
    """Two Government Knights, with the first about to move."""

    def __init__(self, ship="Knight", rival=(), **fields):
        self.race = Race(seats=2, phase="start")
        self.me, self.rival = (lobby.seat(self.race, player, Dice(seed=1)) for player in (1, 2))
        lobby.fund(self.me, "Government", ship)
        lobby.fund(self.rival, "Government", "Knight")
        vars(self.me).update(fields)
        vars(self.rival).update(rival)

    @property
    def offered(self):
        return {move.label: move.key for move in RACE.moves(self.race, self.race.mover.player)}

    def can(self, start):
        return any(label.startswith(start) for label in self.offered)

    def do(self, start, *faces):
        key = next(key for label, key in self.offered.items() if label.startswith(start))
        dice = Dice(faces, seed=1)
        said = RACE.apply(self.race, self.race.mover.player, key, dice, {})
        assert not dice.script
        RACE.check(self.race)
        return " ".join(event.text for event in said)

    def has(self, **fields):
        return {name: getattr(self.me, name) for name in fields} == fields

    def fight(self, *faces):
        dice = Dice(faces)
        outcome = combat.exchange_fire(combat.fighter_of(self.me), combat.fighter_of(self.rival), dice)
        assert not dice.script
        return outcome


@pytest.mark.parametrize(
    "row",
    [
        ("Squire", 6, 25, 350, 2, "Rapid-Fire Laser Gun", 1, 2),
        ("Tower", 9, 20, 900, 0, "Economical Laser Cannon", 2, 2),
        ("Bishop", 8, 20, 400, 1, "Ruby Laser Cannon", 3, 3),
        ("Knight", 12, 15, 300, 1, "Dual Laser Cannon", 2, 3),
    ],
)
def test_ships(row):
    me = (table := Table(row[0])).me
    assert (me.ship, me.hp, me.fuel, me.room, me.engine, me.weapon, me.hull.quarters, me.hull.slots) == row
    table.do("Engines", 3)
    assert table.has(tile=3 + row[4], fuel=row[2] - 1)


@pytest.mark.parametrize(
    ("funder", "credits"),
    [
        ("Government", {"Squire": 300, "Tower": 300, "Bishop": 300, "Knight": 300}),
        ("Academy", {"Squire": 250, "Tower": 250, "Bishop": 250}),
        ("CredCorp", {"Squire": 300, "Tower": 600, "Bishop": 300, "Knight": 300}),
        ("Spacefleet", {"Squire": 300, "Knight": 300}),
    ],
)
def test_only_a_funders_own_ships_are_offered(funder, credits):
    race, found = RACE.sample(1, Dice(seed=1)), {}
    for move in RACE.moves(race, 1):
        if move.key.startswith(f"fund.{funder}"):
            RACE.apply(race, 1, move.key, Dice(), {})
            found[race.captains[0].ship] = race.captains[0].credits
    assert found == credits
    scholars = [move.label for move in RACE.moves(race, 1) if move.key.startswith("scholar")]
    assert scholars == ["Diplomat", "Geologist", "Technician", "Xenobiologist"] * (funder == "Academy")


def test_spacefleet_gives_a_weapon_one_tier_higher():
    me = Table().me
    for ship, weapon in (("Squire", "Ultraviolet Laser Cannon"), ("Knight", "Dual Ultraviolet Laser Cannon")):
        lobby.fund(me, "Spacefleet", ship)
        assert me.weapon == weapon


@pytest.mark.parametrize(
    ("name", "damage", "cost", "resale"),
    [
        ("Economical Laser Cannon", "1d4", 100, 50),
        ("Ruby Laser Cannon", "1d6-1", 150, 60),
        ("Rapid-Fire Laser Gun", "1d4+1", 250, 140),
        ("Ultraviolet Laser Cannon", "1d6", 300, 150),
        ("Dual Laser Cannon", "2d4", 450, 225),
        ("Dual Ultraviolet Laser Cannon", "1d6+2", 600, 350),
        ("Quadruple Ultraviolet Laser Cannon", "1d6+4", 1000, 650),
    ],
)
def test_weapons(name, damage, cost, resale):
    table = Table("Tower" if damage == "2d4" else "Knight", docked=True, credits=cost)
    old = table.me.weapon
    table.do(f"Buy {name}")
    assert table.has(weapon=name, credits=0, hold=[old]) and str(content.WEAPONS[name]) == damage
    table.do(f"Install {old}")
    table.do(f"Sell {name}")
    assert table.has(weapon=old, credits=resale, hold=[])


@pytest.mark.parametrize(
    ("name", "cost", "effect"),
    [
        ("Additional Fuel Tanks", 350, {"tank": 25}),
        ("Cargo Management Drones", 250, {}),
        ("Electron Matrix Shielding", 450, {}),
        ("Honeycomb Cargo Bay", 250, {"room": 550}),
        ("Pulse Thrusters Improvements", 350, {"pulse": 2}),
        ("Nanobot Repair System", 500, {}),
        ("Plasma Enriching Chamber", 700, {"engine": 2}),
        ("Special Titanium Alloying", 400, {"hp": 15}),
    ],
)
def test_modules(name, cost, effect):
    table = Table(docked=True, credits=2 * cost)
    table.do(f"Buy {name}")
    assert table.has(modules=[name], credits=cost, **effect) and not table.can(f"Buy {name}")
    table.do(f"Stow {name}")
    assert table.has(room=250)
    table.do(f"Sell {name}")
    assert table.has(credits=cost * 1.5)


@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("Diplomat", 200),
        ("Geologist", 300),
        ("Tactical Officer", 400),
        ("Technician", 300),
        ("Xenobiologist", 300),
    ],
)
def test_specialists_need_pay_and_quarters(name, cost):
    table = Table("Squire", docked=True, credits=cost + 400)
    table.do(f"Hire {name}")
    assert table.has(specialists=[name], credits=400) and not table.can("Hire")


def test_full_slots_send_a_module_to_the_hold():
    table = Table("Squire", docked=True, modules=[content.TANKS, content.TITANIUM])
    table.do("Buy Cargo Management")
    assert table.has(hold=[content.DRONES]) and not table.can("Install")


def test_cargo_and_drones():
    me = Table(modules=[content.DRONES]).me
    assert [ships.adjust(me, "resources", n) for n in (10, 999, -999)] == [15, 285, -300]
    assert ships.adjust(me, "biodata", 99_999) == 99_999


def test_an_empty_tank_leaves_the_pulse_thrusters():
    table = Table(fuel=0, modules=[content.THRUSTERS])
    assert not table.can("Engines") and not table.can("Lie in wait") and not table.can("Buy")
    table.do("Pulse 2")
    assert table.has(tile=2, fuel=0)


@pytest.mark.parametrize(
    ("away", "fuel", "docks"), [(7, 1, True), (8, 1, False), (2, 0, False), (1, 0, True), (-1, 9, False)]
)
def test_docking_range(away, fuel, docks):
    assert Table(tile=PORT - away, fuel=fuel).can(f"Dock at tile {PORT}") == docks


def test_a_starpolice_base_refuels_free_and_buys_cargo():
    table = Table(tile=PORT - 5, fuel=1, credits=0, resources=30, biodata=400)
    table.do("Dock")
    table.race.phase = "start"
    table.do("Sell 30 Resources")
    table.do("Sell 400 Bio-data")
    assert table.has(tile=PORT, fuel=15, credits=950) and not table.can("Buy Brvxese")


@pytest.mark.parametrize(
    ("fee", "left"),
    [("200 credits", (800, 100, 50)), ("100 Bio", (1000, 0, 50)), ("40 Res", (1000, 100, 10))],
)
def test_a_brvxese_base_charges_and_buys_nothing(fee, left):
    table = Table(tile=BAZAAR - 1, toll_settled=True, fuel=12, credits=1000, biodata=100, resources=50)
    table.do(f"Dock at tile {BAZAAR}: {fee}")
    assert (table.me.credits, table.me.biodata, table.me.resources, table.me.fuel) == (*left, 12)
    table.race.phase = "start"
    assert not table.can("Sell") and not table.can("Hire")
    assert table.can("Buy 3 fuel, for 6 Resources") and table.can("Buy Brvxese Invisibility Device, for 700")
    table.do("Buy 3 fuel, for 30 credits")
    assert table.has(fuel=15, credits=left[0] - 30)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"credits": 700}, {"credits": 100}),
        ({"credits": 700, "specialists": ["Diplomat"]}, {"credits": 400}),
        ({"credits": 0, "resources": 130}, {"resources": 10}),
        ({"credits": 0, "biodata": 310}, {"biodata": 10}),
        ({"credits": 599}, {"credits": 599, "detained": 3}),
        ({"credits": 700, "toll_settled": True}, {"credits": 700}),
    ],
)
def test_the_toll(before, after):
    table = Table(tile=BRVXESE - 1, **before)
    table.do("Pulse 1")
    assert table.has(**after)


def test_a_captain_chooses_what_to_pay_the_toll_with():
    table = Table(tile=BRVXESE - 1, credits=600, resources=20, biodata=300)
    table.do("Pulse 1")
    table.do("Pay 20 Resources and 500 credits")
    assert table.has(credits=100, resources=0, biodata=300)


@pytest.mark.parametrize(("face", "biodata", "repairs"), [(1, 20, 0), (2, 70, 0), (5, 70, 0), (6, 70, 2)])
def test_the_nebula_rolls_once_where_a_move_ends(face, biodata, repairs):
    table = Table(tile=NEBULA, biodata=70)
    table.do("Engines", 4, face)
    assert table.has(biodata=biodata, repairs=repairs)


def test_the_core_doubles_fuel_and_disables_shielding_and_invisibility():
    table = Table(tile=CORE, modules=[content.SHIELDING, content.CLOAK], cloaked=True)
    table.do("Engines", 1)
    assert table.has(fuel=13, is_invisible=False) and not combat.fighter_of(table.me).shield
    assert not Table(tile=CORE, fuel=1).can("Engines")


def test_malusian_landings():
    assert "Interceptor" not in Table(tile=MALUSIAN).do("Pulse 1", 6)
    table = Table(tile=MALUSIAN, specialists=["Diplomat"])
    assert "destroy a Malusian Interceptor" in table.do("Pulse 1", 5, 4, 4, 1) and table.has(kills=1)


def test_invisibility_burns_fuel_hides_and_fails_below_two():
    table = Table(tile=MALUSIAN, modules=[content.CLOAK], fuel=2, rival={"tile": MALUSIAN + 9})
    table.do("Switch invisibility on")
    table.me.fuel = 3
    assert "Interceptor" not in table.do("Pulse 1") and table.has(fuel=2, cloaked=True)
    table.race.phase = "start"
    table.do("Pulse 1", 6)
    assert table.has(fuel=1, cloaked=False)


@pytest.mark.parametrize(
    ("fields", "faces", "won", "how"),
    [
        ({}, (4, 4, 1, 1, 2, 2, 1, 1), True, "8 HP to 0"),
        ({}, (4, 4, 4, 4, 2, 2, 3, 2), False, "-1 HP to 0"),
        ({}, (3, 3, 3, 3, 3, 3, 3, 3, 2, 1, 1, 1), True, "-2 HP to -3 after 3"),
        ({"specialists": ["Tactical Officer"]}, (3, 2, 1, 1, 3, 2, 1, 1), True, "8 HP to 0"),
        ({"modules": [content.SHIELDING]}, (4, 4, 1, 1, 2, 2, 1, 1), True, "10 HP to 0"),
        ({"modules": [content.NANOBOTS]}, (4, 4, 1, 1, 2, 2, 1, 1), True, "10 HP to 0"),
        ({"modules": [content.NANOBOTS]}, (1, 1, 4, 4, 1, 1, 4, 1), False, "0 HP to 8"),
    ],
)
def test_combat(fields, faces, won, how):
    result = Table(**fields).fight(*faces)
    assert result[0] is won and result[1].startswith(how)


def test_a_fight_that_nobody_can_win_is_a_draw():
    tank = combat.Fighter(5, content.WEAPONS["Economical Laser Cannon"], shield=4)
    assert combat.exchange_fire(tank, tank, Dice(seed=1)) == (None, "5 HP to 5 after 100 exchanges")


@pytest.mark.parametrize("ship", ["Pirate Skiff", "Buzquian Drone"])
def test_a_diplomat_turns_attackers_away_on_a_six(ship):
    table = Table(specialists=["Diplomat"])
    assert combat.meet(Referee(table.race, Dice([6])), table.me, ship) is None
    assert combat.meet(Referee(table.race, Dice([5, 4, 4, 1])), table.me, ship) is True


WIN = (4, 4, 1, 1, 4, 4, 1, 1)


def test_plunder_takes_what_fits_and_specialists_at_half_price():
    rival = {"tile": CORE + 1, "resources": 250, "hold": [content.TANKS], "specialists": ["Geologist"]}
    table = Table(tile=CORE, resources=100, rival=rival)
    table.do("Pulse 1")
    assert "8 HP to -4 after 2 exchanges" in table.do("Attack", *WIN)
    assert not table.can("Attack")
    table.do("Take")
    assert table.has(kills=1, resources=250, hold=[content.TANKS], specialists=["Geologist"], credits=150)
    assert (table.rival.resources, table.rival.repairs, table.rival.specialists) == (100, 3, [])


def test_no_attack_in_starpolice_space():
    table = Table(rival={"tile": 1})
    table.do("Pulse 1")
    assert table.can("Search") and not table.can("Attack")


@pytest.mark.parametrize(("modules", "stops_at"), [([], 3), ([content.THRUSTERS], 2)])
def test_interception(modules, stops_at):
    table = Table(tile=CORE + 4, modules=modules, rival={"tile": CORE, "searched": CORE}, searched=CORE + 4)
    table.do("Lie in wait")
    table.do("Engines", 6, *WIN)
    assert table.rival.tile == table.me.tile == CORE + stops_at and table.rival.repairs == 3


def test_an_invisible_ship_passes_an_interceptor():
    hunter = {"tile": MALUSIAN + 2, "lying_in_wait": True}
    table = Table(tile=MALUSIAN, modules=[content.CLOAK], cloaked=True, rival=hunter)
    table.do("Engines", 4)
    assert table.has(tile=MALUSIAN + 5, repairs=0)


def test_repairs_cost_turns_or_spare_parts():
    table = Table("Tower", specialists=["Technician"], resources=400)
    assert ships.need_repairs(table.me, 3) == 2 and not table.can("Engines")
    table.do("Use spare parts: 400")
    assert table.has(resources=0, repairs=0) and table.can("Engines")
    table = Table(rival={"repairs": 2})
    movers = []
    for _ in range(3):
        table.do("Pulse 1")
        table.do("End turn")
        movers.append(table.race.mover.player)
    assert movers == [1, 1, 2]


@pytest.mark.parametrize(
    ("funder", "field", "target"),
    [("Academy", "biodata", 3000), ("CredCorp", "credits", 7500), ("Spacefleet", "kills", 12)],
)
@pytest.mark.parametrize("short", [0, 1])
def test_goals(funder, field, target, short):
    table = Table(tile=FINISH - 1, funder=funder, **{field: target - short})
    table.do("Engines", 6)
    assert table.has(tile=FINISH, finished=True) and table.race.winner == (None if short else 1)


def test_the_government_must_be_first_and_then_the_nearest_wins():
    table = Table(tile=FINISH - 1, funder="Spacefleet", kills=3, rival={"tile": FINISH - 1})
    table.do("Pulse 1")
    assert "Nobody has won outright" in table.do("Pulse 1") and table.race.winner == 1
    table = Table(tile=FINISH - 1)
    table.do("Pulse 1")
    assert table.race.winner == 1


def test_the_round_limit_ends_a_race():
    table = Table(rival={"tile": 5, "repairs": 1})
    table.race.round = BOARD.round_limit
    table.do("Pulse 1")
    table.do("End turn")
    assert table.race.winner == 2


def test_a_tile_is_searched_once_and_starpolice_space_has_no_fights():
    table = Table(tile=1)
    referee, fights = Referee(table.race, Dice(seed=1)), {e.title for e in events.EVENTS if e.kind == "fight"}
    for _ in range(200):
        table.me.tile = 1
        events.search(referee, table.me)
        assert table.race.recent_events[-1] not in fights
    table = Table(tile=CORE, searched=CORE)
    table.do("Lie in wait")
    assert table.race.mover is table.rival


@pytest.mark.parametrize(("aboard", "credits"), [([], 290), (["Geologist"], 400)])
def test_a_specialist_adds_two_to_an_events_die(aboard, credits):
    table = Table(specialists=aboard)
    good, bad = Outcome(text="Ore.", credits=110), Outcome(text="Dust.")
    way = Way(label="Dig", price=10, check=5, helper="Geologist", good=good, bad=bad)
    events.answer(Referee(table.race, Dice([3])), table.me, way)
    assert table.has(credits=credits)


def test_the_events_cover_every_specialist_and_region():
    assert len({event.title for event in events.EVENTS}) == len(events.EVENTS) >= 60
    helpers = [way.helper for event in events.EVENTS for way in event.ways]
    assert min(map(helpers.count, content.SPECIALISTS)) >= 3
    assert min(sum(region in event.regions for event in events.EVENTS) for region in set(TRACK)) >= 10
    assert len(set(TRACK)) == 5 and TRACK[0] == TRACK[-1] == "starpolice" and BOARD.starbases[-1] == FINISH
