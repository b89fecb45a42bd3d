"""A sector: a corner of Hex Ranger's star map, rolled on its tables, with factions to hold it."""

from functools import cache

from games.dice.source import Dice
from games.hex_ranger import grid
from games.hex_ranger.tables import STAR, TABLES, WORLD
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.sheet import Sheet
from games.season.world.state import Faction, Season, Star
from games.season.writing import content
from games.season.writing.content import Site

# As many as can be named on a phone.
COLUMNS, ROWS = 6, 5
CELLS = [grid.name_of(column, row) for column in range(COLUMNS) for row in range(ROWS)]
_CORNERS = ("A1", "F1", "F5", "A5")
_MIDDLE = ("C3", "D3")
_FIRST_CLOCKS = (0, 1, 2)
_SITES: tuple[Site, ...] = ("empty", "station", "system", "system", "nebula", "jump")


def neighbours(cell: str) -> list[str]:
    return [there for way in range(6) if (there := grid.step(cell, way)) in CELLS]


@cache
def _routes_from(cell: str) -> dict[str, list[str]]:
    return grid.routes(cell, neighbours)


def route(start: str, end: str) -> list[str]:
    """Every hex after the first."""
    return _routes_from(start)[end]


def site_of(star: Star) -> Site:
    return _SITES[star.row - 1]


def row_of(site: str) -> int:
    return [*map(str, _SITES)].index(site) + 1


def traits_of(star: Star) -> set[str]:
    """What a storylet may ask of a place."""
    return {
        site_of(star),
        star.menace.lower().replace(" ", "_"),
        *(TABLES[WORLD].places[row - 1].name.lower() for row in star.worlds),
    }


def _roll_star(name: str, dice: Dice) -> Star:
    def roll() -> int:  # Picked, so that a map's hundred dice don't count in /luck.
        return dice.pick(range(1, 7))

    row = roll()
    place = TABLES[STAR].places[row - 1]
    worlds = [roll() for _ in range(place.count_for(roll()) if place.count else 0)]
    return Star(name=name, row=row, worlds=worlds, menace=TABLES[STAR].adversaries[roll() - 1])


def _wind_clocks(season: Season, dice: Dice) -> None:
    for faction in season.factions:
        faction.clock, faction.omens_told = dice.pick(_FIRST_CLOCKS), 0


def found_faction(season: Season, at: int, key: str, home: str) -> Faction:
    power = content.setting().factions[key]
    for cell in (home, *neighbours(home)):
        if cell == home or season.stars[cell].holder is None:
            season.stars[cell].holder = at
    return Faction(key=key, name=power.name, aim=power.aim, home=home)


def new_season(rules: HouseRules, ship: Sheet, dice: Dice) -> Season:
    setting = content.setting()
    names = dice.shuffled(setting.places)
    stars = {cell: _roll_star(name, dice) for cell, name in zip(CELLS, names, strict=False)}
    season = Season(
        sector=dice.pick(setting.sectors),
        stars=stars,
        factions=[],
        rules=rules,
        ship=ship,
        at=dice.pick(_MIDDLE),
    )
    keys = dice.shuffled(setting.factions)[: dice.pick((3, 4))]
    for at, (key, home) in enumerate(zip(keys, dice.shuffled(_CORNERS), strict=False)):
        season.factions.append(found_faction(season, at, key, home))
    _wind_clocks(season, dice)
    return season


def sequel_to(last: Season, dice: Dice) -> Season:
    """A new season in the same world. A beaten faction is replaced, and an open bond goes on."""
    kept = {
        "sector",
        "stars",
        "factions",
        "people",
        "rules",
        "ship",
        "ship_id",
        "credits",
        "at",
        "crew",
        "referee",
        "flags",
        "lost",
    }
    season = Season.model_validate(last.model_dump(include=kept))
    season.number = last.number + 1
    # Stalest first, which is the order in which they may come round again.
    offered_then_played = sorted(last.met, key=lambda id: id not in last.passed_over)
    season.met_before = [*(id for id in last.met_before if id not in last.met), *offered_then_played]
    for remembered in season.people:
        remembered.seen = -1
    for flag in season.flags.values():
        flag.set_on = -1
    for mate in season.crew.values():
        mate.vote, mate.scenes = None, 0
        mate.bond = None if mate.bond and mate.bond.settled else mate.bond
    if last.outcome == "won" and last.enemy is not None:
        for cell in season.held_by(last.enemy):
            season.stars[cell].holder = None
        newcomers = [
            key for key in content.setting().factions if key not in [each.key for each in last.factions]
        ]
        home = last.factions[last.enemy].home
        season.factions[last.enemy] = found_faction(season, last.enemy, dice.pick(newcomers), home)
    _wind_clocks(season, dice)
    return season
