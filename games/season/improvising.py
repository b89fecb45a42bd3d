"""A host's model as the reader of a line in port, or on a journey."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from games.adventure.improvising.steps import Game
from games.adventure.intents import AskGame, Framing, Plan
from games.adventure.pack.general import general
from games.narration.consulting import Consultation, Form, Recollection, Unfit, instructions
from games.narration.prompts import line, quoted, section
from games.operation_future.improvising import Difficulty, Tell, Told, of_a_sheet, skills_named
from games.operation_future.rules.judgement import DIFFICULTIES
from games.operation_future.rules.skills import STARTER_SKILLS
from games.references import quoting
from games.season import answers, casting, hearing, journey
from games.season.hearing import SeasonIntent, Suggest
from games.season.world.state import Season
from games.text import find_exact

LONGEST_DEED = 100


class Offer(Form):
    do: Literal["offer"]
    ids: list[str]


class OwnPlan(Form):
    do: Literal["plan"]
    deed: str
    skills: list[str]
    difficulty: Difficulty = "Standard"
    works: str
    fails: str


class Steps(Form):
    steps: list[Annotated[Tell | Offer | OwnPlan | Game, Field(discriminator="do")]]


def _buttons(season: Season, player: int) -> dict[str, tuple[str, str]]:
    """Each one's key and label, by its tag."""
    moves = hearing.open_moves(season, player).items()
    return {f"button{number}": (key, move.label) for number, (key, move) in enumerate(moves, 1)}


def _may_plan(season: Season, player: int) -> bool:
    """A bond's scene must end in one of its own ways, as the next is written to follow them."""
    has_picks = any(key.startswith("pick.") for key in hearing.open_moves(season, player))
    return bool(season.scene and season.scene.id and has_picks)


def consultation(
    season: Season, player: int, typed: str, recalled: Recollection
) -> Consultation[SeasonIntent | Told]:
    mate = season.crew[player]
    scene = casting.filled(season, journey.storylet_of(season).text) if season.scene else ""
    known = [each.text for each in answers.known_in(season) if each.sort != "sight"]
    parts = [
        line("Where", answers.answer(season, player, AskGame(about="whereabouts"))),
        line("Ship", season.ship.name),
        section("Crew", (of_a_sheet(each.sheet) for each in season.aboard), 2_400),
        line("Scene", scene, 1_200),
        "A plan of this hero's own may settle the scene." * _may_plan(season, player),
        section("Jobs, factions and people", (quoted(each, 400) for each in known), 4_500),
        section(
            "Buttons",
            (f"{tag} {quoted(label, 90)}" for tag, (_, label) in _buttons(season, player).items()),
            1_500,
        ),
        recalled.ending_with(mate.name, typed),
    ]
    text = instructions("games.season", SKILLS=", ".join(STARTER_SKILLS), RULES=", ".join(general().rules))
    return Consultation(text, "\n".join(filter(None, parts)), Steps, partial(_read, season, player, recalled))


def _read(season: Season, player: int, recalled: Recollection, form: Steps) -> SeasonIntent | Told:
    if len(form.steps) != 1:
        raise Unfit("there must be just one step")
    step, needed, buttons = form.steps[0], recalled.manners.needed, _buttons(season, player)
    if isinstance(step, Tell):
        return Told(needed(step.words))
    if isinstance(step, Game):
        subjects = general().rules if step.about == "rule" else STARTER_SKILLS
        subject = find_exact(step.subject, subjects) or ""
        return AskGame(about=step.about, subject=subject)
    if isinstance(step, Offer):
        if not step.ids or not {*step.ids} <= buttons.keys():
            raise Unfit("ids must be the tags of buttons in the brief")
        return Suggest(keys=[buttons[tag][0] for tag in dict.fromkeys(step.ids)], is_sure=len(step.ids) == 1)
    if not _may_plan(season, player):
        raise Unfit("there is no scene for a plan to settle")
    deed, works, fails = (
        quoting(player, each)
        for each in (needed(step.deed, LONGEST_DEED).rstrip("."), needed(step.works), needed(step.fails))
    )
    skills = [quoting(player, each) for each in skills_named(step.skills, season.crew[player].sheet)]
    return Plan(
        words=deed,
        deed=deed,
        skills=skills,
        framing=Framing(tn=DIFFICULTIES[step.difficulty], works=works, fails=fails),
    )
