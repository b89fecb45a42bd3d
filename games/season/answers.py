"""The answers to questions that are asked between jobs."""

from games.adventure.answering.about_the_game import of_a_sheet
from games.adventure.intents import AskGame, AskScene
from games.adventure.world.knowledge import Known
from games.adventure.world.passages import sentences_of
from games.season import casting, factions, journey, port
from games.season.world.referee import standing_of
from games.season.world.state import CLOCK_SIZE, Faction, Job, Season
from games.text import capitalised, counted, listed

_NOT_KNOWN = "You can't tell from here."


def _of_a_job(season: Season, job: Job) -> str:
    pay = f" It pays {counted(job.price, 'credit')}, and is" if job.price else " It is"
    return f"{job.title}. {job.text}{pay} against {season.factions[job.against].name}."


def _of_a_faction(faction: Faction) -> str:
    standing = f"Standing: {standing_of(faction)}. Clock: {faction.clock} of {CLOCK_SIZE}."
    return f"{capitalised(faction.name)}: {factions.power_of(faction).about} {standing}"


def known_in(season: Season) -> list[Known]:
    known = []
    if season.scene:
        passage = casting.filled(season, journey.storylet_of(season).text)
        known += [Known("sight", each, [each]) for each in sentences_of(passage)]
    for job in (*season.jobs, *([season.journey.job] if season.journey else ())):
        cues = [f"tell me about {job.title}", f"what does {job.title} pay", f"who is {job.patron}", job.text]
        known.append(Known("detail", _of_a_job(season, job), cues))
    for faction in season.factions:
        cues = [f"who are {faction.name}", f"what does {faction.name} want"]
        known.append(Known("detail", _of_a_faction(faction), cues))
    for person in season.people:
        known.append(
            Known(
                "detail",
                f"{capitalised(person.name)} remembers that {person.text}.",
                [f"who is {person.name}"],
            )
        )
    return known


def answer(season: Season, player: int, question: AskGame | AskScene) -> str:
    if isinstance(question, AskScene):
        return next((each.text for each in known_in(season) if each.key == question.subject), _NOT_KNOWN)
    sheets = [mate.sheet for mate in season.aboard]
    if of_sheets := of_a_sheet(question, season.crew[player].sheet, sheets, season.ship, season.rules):
        return of_sheets
    match question.about:
        case "money":
            return _of_money(season)
        case "factions" | "clock":
            return "\n".join(map(_of_a_faction, season.factions))
        case "company" | "crew":
            return f"Aboard {season.ship.name}: {listed([mate.name for mate in season.aboard])}."
        case "whereabouts" | "surroundings":
            here = season.stars[season.at].name
            bound = (
                f"on the way from {here} to {season.stars[season.journey.job.cell].name}"
                if season.journey
                else ""
            )
            return f"You are {bound if season.scene else f'at {here}'}, in {season.sector}."
        case "options" | "odds" | "turn" if season.scene:
            labels = [
                f"“{casting.filled(season, each.label)}”" for each in journey.choices_of(season).values()
            ]
            return f"It is for {season.crew[season.scene.player].name} to choose: {listed(labels, 'or')}."
    return _of_work(season)


def _of_money(season: Season) -> str:
    prices = (
        f"A rank of repairs costs {port.repair_price(season)}, an edge {port.EDGE_PRICE}, a "
        "gift to a faction "
        f"{port.GIFT_PRICE}, and a Special Feature {port.feature_price(season)}."
    )
    purse = f"The crew have {counted(season.credits, 'credit')}."
    return f"{purse} {prices}" if season.phase == "port" else purse


def _of_work(season: Season) -> str:
    if season.journey:
        return _of_a_job(season, season.journey.job)
    if not season.jobs:
        return "There will be jobs on offer once the season has begun."
    return "\n".join(f"{number}. {_of_a_job(season, job)}" for number, job in enumerate(season.jobs, 1))
