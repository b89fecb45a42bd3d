"""Between episodes: joining, fitting out the ship, and agreeing on a job."""

from collections import Counter

from games.adventure.world.state import MAX_HEROES
from games.references import ref
from games.season import aftermath, bonds, factions, journey, outcomes
from games.season.world.referee import SeasonReferee
from games.season.world.state import ABSTAINED, Crewmate, Faction, Season
from games.season.writing import content
from games.season.writing.roles import castable
from games.text import capitalised, checked_name

MAX_SHIP_NAME, MOST_FEATURES_BOUGHT = 30, 4
FEATURE_PRICE, GIFT_PRICE, EDGE_PRICE, MOST_EDGES_BOUGHT = 7, 3, 3, 2


def has_room(season: Season) -> bool:
    return len(season.aboard) < MAX_HEROES


def join(referee: SeasonReferee, mate: Crewmate) -> None:
    mate.present, mate.vote = True, None
    referee.narrate("note", f"{ref(mate.name)} comes aboard.")
    bonds.take_from_quirk(referee, mate)


def leave(referee: SeasonReferee, mate: Crewmate) -> None:
    season = referee.state
    mate.present, mate.vote = False, None
    referee.narrate("note", f"{ref(mate.name)} goes ashore for now.")
    if season.scene and season.scene.player == mate.player:
        (journey.settle if season.phase == "failed" else journey.go_on)(referee)
    elif season.phase == "port":
        _count_votes(referee)


def may_pick_feature(season: Season) -> bool:
    return season.ship.abilities in ([], [season.picked_feature])


def features_to_pick() -> dict[str, str]:
    """Each one's name, by how a menu lists it."""
    return {f"{each.name} ({', '.join(each.skills)})": each.name for each in content.setting().features}


def christen(referee: SeasonReferee, name: str, feature: str) -> None:
    season = referee.state
    season.ship.name = castable(checked_name(name, "ship's name", MAX_SHIP_NAME))
    if may_pick_feature(season) and (picked := features_to_pick().get(feature)):
        season.ship.abilities, season.picked_feature = [picked], picked
    referee.narrate("note", f"The ship is {season.ship.name}.")


def begin(referee: SeasonReferee) -> None:
    season = referee.state
    referee.narrate("chapter", f"Season {season.number}: {capitalised(season.sector)}")
    for faction in season.factions:
        referee.narrate("faction", f"{capitalised(faction.name)}: {factions.power_of(faction).about}")
    if not season.ship.abilities:
        outcomes.fit(referee, referee.dice.pick(content.setting().features).name)
    for mate in season.aboard:
        bonds.deal_if_lacking(referee, mate)
    aftermath.open_port(referee)


def is_shut_out(season: Season) -> bool:
    """An enemy's yards won't serve the crew."""
    holder = season.holder_of(season.at)
    return holder is not None and holder.is_hostile


def _is_welcome(season: Season) -> bool:
    holder = season.holder_of(season.at)
    return holder is not None and holder.is_friendly


def repair_price(season: Season) -> int:
    """For one rank."""
    return 0 if _is_welcome(season) else 1


def feature_price(season: Season) -> int:
    return FEATURE_PRICE - 2 * _is_welcome(season)


def repair(referee: SeasonReferee) -> None:
    season, price = referee.state, repair_price(referee.state)
    ranks = min(season.ship.damage, season.credits // price) if price else season.ship.damage
    referee.pay(-ranks * price)
    outcomes.harm(referee, season.ship, -ranks)


def buy_feature(referee: SeasonReferee, name: str) -> None:
    referee.pay(-feature_price(referee.state))
    outcomes.fit(referee, name)


def buy_edge(referee: SeasonReferee) -> None:
    referee.pay(-EDGE_PRICE)
    referee.state.edges += 1
    referee.narrate("gain", "You ask around, and gain an edge for the next job.")


def send_gift(referee: SeasonReferee, faction: Faction) -> None:
    referee.pay(-GIFT_PRICE)
    referee.shift_standing(faction, 1)


def vote(referee: SeasonReferee, mate: Crewmate, job: int) -> None:
    season = referee.state
    is_first = all(each.vote is None for each in season.aboard)
    mate.vote = job
    if not _count_votes(referee) and job != ABSTAINED:
        referee.mention("note", f"{ref(mate.name)} is for {season.jobs[job].title}.")
        if is_first:  # Now the others are holding someone up.
            season.ask("port")


def _count_votes(referee: SeasonReferee) -> bool:
    """More than half the crew decide it, or else the most votes once all are in. Chance breaks a tie."""
    season = referee.state
    tally = Counter(mate.vote for mate in season.aboard if mate.vote is not None and mate.vote != ABSTAINED)
    most = max(tally.values(), default=0)
    is_decided = 2 * most > len(season.aboard) or (
        most > 0 and all(mate.vote is not None for mate in season.aboard)
    )
    if is_decided:
        journey.set_out(
            referee, season.jobs[referee.dice.pick([job for job, votes in tally.items() if votes == most])]
        )
    return is_decided
