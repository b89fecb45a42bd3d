"""What each player may do now. Each move is listed once, with the deed that it stands for."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from games.errors import Refusal
from games.operation_future.rules.odds import chance_of, percent
from games.season import aftermath, bonds, casting, journey, port
from games.season.episodes import Report
from games.season.world.referee import SeasonReferee
from games.season.world.state import ABSTAINED, FIRMLY, Crewmate, Season
from games.season.writing import content
from games.season.writing.roles import MAX_PERSON
from games.text import capitalised, counted, pick_name
from games.turns import Move, Option, Question

JOIN, LEAVE, CHRISTEN, BEGIN, LAUNCH = "join", "leave", "ship", "begin", "launch"
ABSTAIN, RESCUE, ACCEPT, REPORT = "abstain", "rescue", "accept", "report"
REPORTS = {
    "Won": Report("won", "caught"),
    "Won, but the villain escaped": Report("won", "escapes"),
    "Mixed": Report("mixed", "escapes"),
    "Lost": Report("lost", "escapes"),
}
_LAST_ROW = 3


def options(season: Season, player: int, answers: Mapping[str, str]) -> Iterator[Option]:
    """`answers` are to the questions of whichever move is being made."""
    mate = season.crew.get(player)
    mate = mate if mate and mate.present else None
    if season.phase == "over":
        return
    is_between = season.phase in ("lobby", "port")
    if mate:
        yield Option(Move(LEAVE, "Leave", by_command=True), partial(port.leave, mate=mate))
    elif is_between and port.has_room(season):
        move = Move(JOIN, "Join", "🙋", row=_LAST_ROW, suggested=season.phase == "lobby")
        yield Option(move, partial(_join, player=player))
    if mate and is_between and mate.bond is None:
        yield from _bonds(season, mate, answers)
    if mate or season.is_referee(player):
        yield from _for_the_phase(season, player, mate, answers)


def _join(referee: SeasonReferee, player: int) -> None:
    """The table makes their crewmate first, from their sheet. An import that tries the move has none."""
    if player not in referee.state.crew:
        raise Refusal("Make a hero with ⟦/sheet create⟧, and then join.")
    port.join(referee, referee.state.crew[player])


def _for_the_phase(
    season: Season, player: int, mate: Crewmate | None, answers: Mapping[str, str]
) -> Iterator[Option]:
    if season.phase == "lobby":
        yield from _in_lobby(season, answers)
    elif season.phase == "port":
        yield from _choosing_a_job(season, player, mate)
        yield from _shopping(season)
    elif season.phase == "arrived":
        yield from _at_the_job(season, player, answers)
    elif season.scene:
        yield from _in_a_scene(season, mate) if mate else ()
        if season.is_referee(player) and season.phase == "scene":
            yield Option(Move("skip", "GM: skip the journey", row=_LAST_ROW), journey.skip)


def _bonds(season: Season, mate: Crewmate, answers: Mapping[str, str]) -> Iterator[Option]:
    for kind in bonds.kinds_on_offer(season):
        yield Option(
            Move(f"bond.{kind}", bonds.KINDS[kind][0], row=1), partial(bonds.pick, mate=mate, kind=kind)
        )
    if bonds.may_write_own(season):
        questions = (
            Question(
                "text",
                "Your bond, in a sentence",
                limit=bonds.MAX_BOND,
                hint="I deserted, and my captain knows",
            ),
            Question("tie", "The other person's name", limit=MAX_PERSON, hint="Not one of the crew"),
        )
        write = partial(bonds.write_own, mate=mate, text=answers.get("text", ""), tie=answers.get("tie", ""))
        yield Option(Move("bond.own", "Write my own", row=1, questions=questions), write)


def _in_lobby(season: Season, answers: Mapping[str, str]) -> Iterator[Option]:
    features = tuple(port.features_to_pick())
    questions = [
        Question("name", "Her name", season.ship.name[: port.MAX_SHIP_NAME], limit=port.MAX_SHIP_NAME)
    ]
    if port.may_pick_feature(season):
        questions.append(
            Question(
                "feature",
                "Her Special Feature",
                options=features,
                hint="It adds a die to those skills on a journey",
            )
        )
    christen = partial(port.christen, name=answers.get("name", ""), feature=answers.get("feature", ""))
    yield Option(Move(CHRISTEN, "Name the ship", "🚀", questions=tuple(questions)), christen)
    yield Option(Move(BEGIN, "Begin the season", row=_LAST_ROW, suggested=True), port.begin)


def _choosing_a_job(season: Season, player: int, mate: Crewmate | None) -> Iterator[Option]:
    for at, job in enumerate(season.jobs):
        move = Move(f"job.{at}", f"{at + 1}. {job.title}", suggested=True)
        is_decreed = mate is None or season.is_referee(player)
        yield Option(
            move,
            partial(port.vote, mate=mate, job=at)
            if mate and not is_decreed
            else partial(journey.set_out, job=job),
        )
    if mate and mate.vote is None and any(each.vote not in (None, ABSTAINED) for each in season.aboard):
        yield Option(
            Move(ABSTAIN, "Leave it to the others", by_command=True),
            partial(port.vote, mate=mate, job=ABSTAINED),
        )


def _shopping(season: Season) -> Iterator[Option]:
    def for_sale(
        key: str, label: str, price: int, detail: str, deed: Callable[[SeasonReferee], None]
    ) -> Iterator[Option]:
        if price <= season.credits:
            cost = counted(price, "credit") if price else "free"
            yield Option(Move(key, f"{label} · {cost}", detail=detail, menu="Spend credits…"), deed)

    ship, has_a_yard = season.ship, not port.is_shut_out(season)
    if ship.damage and has_a_yard:
        yield from for_sale(
            "repair", "Repair the ship", port.repair_price(season), "For each rank", port.repair
        )
    if season.edges < port.MOST_EDGES_BOUGHT:
        yield from for_sale("edge", "Ask around", port.EDGE_PRICE, "An edge for the next job", port.buy_edge)
    for at, faction in enumerate(season.factions):
        if faction.standing < FIRMLY - 1:
            gift = partial(port.send_gift, faction=faction)
            yield from for_sale(
                f"gift.{at}", f"A gift for {faction.name}", port.GIFT_PRICE, "Standing +1", gift
            )
    for at, feature in enumerate(content.setting().features):
        if (
            has_a_yard
            and len(ship.abilities) < port.MOST_FEATURES_BOUGHT
            and feature.name not in ship.abilities
        ):
            buy, skills = partial(port.buy_feature, name=feature.name), ", ".join(feature.skills)
            yield from for_sale(
                f"fit.{at}", feature.name, port.feature_price(season), f"A die for {skills}", buy
            )


def _in_a_scene(season: Season, mate: Crewmate) -> Iterator[Option]:
    scene = season.scene
    assert scene
    if mate.player != scene.player:
        has_a_roll = any(choice.skills for choice in journey.choices_of(season).values())
        if season.phase == "scene" and has_a_roll and not scene.helpers:
            yield Option(
                Move("assist", "Assist", "🤝", row=_LAST_ROW), lambda _: scene.helpers.append(mate.name)
            )
    elif season.phase == "failed":
        if mate.sheet.hero_points:
            yield Option(Move(RESCUE, "Spend a Hero Point", "⭐", suggested=True), journey.rescue)
        yield Option(Move(ACCEPT, "Accept the failure"), journey.settle)
    else:
        for at, choice in journey.choices_of(season).items():
            label = capitalised(casting.filled(season, choice.label))
            if choice.skills:
                label += f" · {percent(float(chance_of(journey.check_for(season, choice))))}"
            move = Move(f"pick.{at}", label, "🎲" if choice.skills else None, suggested=True)
            yield Option(move, partial(journey.choose, at=at))


def _at_the_job(season: Season, player: int, answers: Mapping[str, str]) -> Iterator[Option]:
    assert season.journey
    if season.referee is None and season.journey.job.source != "own":
        yield Option(
            Move(LAUNCH, "Start the job", "🚀", suggested=True), lambda referee: referee.state.ask("away")
        )
    elif season.referee is None or season.is_referee(player):
        # A form, because a slip of the thumb here couldn't be undone.
        question = Question("result", "How did it go?", options=tuple(REPORTS))
        move = Move(REPORT, "Say how it went", suggested=True, questions=(question,))
        yield Option(move, partial(_report, result=answers.get("result", "")))


def _report(referee: SeasonReferee, result: str) -> None:
    aftermath.conclude(referee, REPORTS[pick_name(result, list(REPORTS), "result")])
