"""What the factions do between episodes."""

from games.season.world import sector
from games.season.world.referee import SeasonReferee
from games.season.world.state import CLOCK_SIZE, FEWEST_EPISODES, MOST_EPISODES, Faction, Season
from games.season.writing import content, roles
from games.season.writing.content import Power

# Where on its clock each of a faction's omens is told.
OMENS_AT = (3, 5, 7)


def power_of(faction: Faction) -> Power:
    return content.setting().factions[faction.key]


def cast_for(faction: Faction, place: str = "") -> dict[str, str]:
    power = power_of(faction)
    return {
        "faction": faction.name,
        "leader": power.leader,
        "agent": power.agent,
        "scheme": power.scheme,
        "place": place,
    }


def account_of(faction: Faction) -> str:
    power = power_of(faction)
    return f"{power.about}\nIts aim: {faction.aim}.\nLed by {power.leader}. {power.agent} speaks for it."


def advance(referee: SeasonReferee, faction: Faction, by: int) -> None:
    """No clock fills before the season has run its shortest length."""
    most = CLOCK_SIZE if referee.state.episodes >= FEWEST_EPISODES else CLOCK_SIZE - 1
    faction.clock = max(0, min(max(most, faction.clock), faction.clock + by))
    while faction.omens_told < len(OMENS_AT) and faction.clock >= OMENS_AT[faction.omens_told]:
        omen = roles.fill(power_of(faction).omens[faction.omens_told], cast_for(faction))
        faction.omens_told += 1
        referee.narrate("news", omen)


def take(season: Season, at: int, cell: str) -> None:
    """Nobody loses their home."""
    if cell not in [faction.home for faction in season.factions]:
        season.stars[cell].holder = at


def make_a_move(referee: SeasonReferee, at: int) -> None:
    """It takes a hex on its border: an open one if it can."""
    season, faction = referee.state, referee.state.factions[at]
    homes = [each.home for each in season.factions]
    near = dict.fromkeys(there for cell in season.held_by(at) for there in sector.neighbours(cell))
    border = [cell for cell in near if season.stars[cell].holder != at and cell not in homes]
    if border:
        cell = referee.dice.pick([cell for cell in border if season.stars[cell].holder is None] or border)
        moves = power_of(faction).moves
        take(season, at, cell)
        referee.narrate(
            "news",
            roles.fill(moves[faction.moves_told % len(moves)], cast_for(faction, season.stars[cell].name)),
        )
        faction.moves_told += 1
    advance(referee, faction, 1)


def is_finale_due(season: Season) -> bool:
    is_full = season.factions[season.rising].clock >= CLOCK_SIZE
    return season.episodes >= MOST_EPISODES or (is_full and season.episodes >= FEWEST_EPISODES)
