"""Everything that is written for seasons can be cast and played."""

import pytest
from pydantic import ValidationError

from games.adventure.pack.logic import read_condition
from games.adventure.pack.packs import bundled_plot, bundled_titles
from games.adventure.pack.proving import faults_of
from games.dice.source import Dice
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets import creation
from games.season import casting, journey, outcomes
from games.season.world.state import Bond, Flag, Person, Scene
from games.season.writing import content, roles
from games.season.writing.storylets import CIRCUMSTANCES, Arc, Storylet
from tests.support.evenings import LONGEST_CAST, SCRIPTS
from tests.support.seasons import Voyage


def test_there_is_enough_and_it_fits_together():
    setting = content.setting()
    assert len(content.side_jobs()) >= 12 and len(content.storylets()) >= 60
    assert set(setting.plots) == set(bundled_titles())
    assert {power.finale for power in setting.factions.values()} == set(content.finales())
    names = [
        *setting.people,
        *(name for each in setting.factions.values() for name in (each.leader, each.agent)),
    ]
    names += [name for brief in setting.plots.values() for name in (brief.villain, brief.ally)]
    assert len(names) == len(set(names))
    for title, brief in setting.plots.items():
        story = bundled_plot(title).model_dump_json()
        assert brief.villain.split()[-1] in story and brief.ally.split()[-1] in story


def test_every_flag_that_is_read_is_set_somewhere():
    scenes = [
        *content.storylets().values(),
        *(scene for arc in content.arcs().values() for scene in arc.scenes),
    ]
    conditions = [each for scene in scenes for recall in scene.recalls for each in recall.when]
    read = {term.id for each in conditions for term in read_condition(each).terms}
    effects = [effect for scene in scenes for outcome in scene.outcomes for effect in outcome.effects]
    flags = {effect.id for effect in effects if effect.verb == "set"}
    assert {*read, *(scene.follows for scene in scenes)} - {None, *CIRCUMSTANCES} <= flags


def test_every_ready_made_heros_quirk_has_its_own_story():
    dice = Dice(seed=1)
    quirks = {creation.quirk_of(creation.random_hero(HouseRules(), dice, [])) for _ in range(200)}
    assert quirks == {arc.quirk for arc in content.arcs().values()} - {None}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_job_or_finale_is_sound_with_the_longest_names(name):
    assert faults_of(SCRIPTS[name].cast(LONGEST_CAST)) == []


def _crew_with_a_past():
    voyage = Voyage(2)
    voyage.do_job()
    voyage("job.0")
    season = voyage.season
    season.people = [
        Person(name=status.title(), status=status, text="you were there")
        for status in ("friend", "foe", "villain")
    ]
    season.factions[0].standing, season.factions[1].standing, season.credits = 2, -2, 9
    season.flags = {
        each.follows: Flag(set_on=0, stranger="Oriel")
        for each in content.storylets().values()
        if each.follows
    }
    return voyage


def _all_that_it_tells(voyage, scene):
    """The scene's texts, and each of its outcomes applied to the same crew."""
    start = voyage.season
    start.scene = scene
    storylet = journey.storylet_of(start)
    told = [casting.filled(start, text) for text in roles.texts_in(storylet.model_dump())]
    for outcome in storylet.outcomes:
        voyage.season = start.model_validate(start.model_dump())
        outcomes.apply(referee := voyage.referee, storylet, outcome)
        told += [event.text for event in referee.events]
    voyage.season = start
    return " ".join(told)


def test_no_storylet_leaves_a_role_unfilled():
    voyage = _crew_with_a_past()
    for id in content.storylets():
        for person in voyage.season.people:
            person.seen = 0
        scene = casting.cast_scene(voyage.referee, id, voyage.season.crew[1], voyage.season.factions[0].home)
        assert "{" not in _all_that_it_tells(voyage, scene), id


def test_no_bond_leaves_a_role_unfilled():
    voyage = _crew_with_a_past()
    for id in content.arcs():
        for step in range(3):
            voyage.season.crew[1].bond = Bond(arc=id, text="I deserted.", tie="Oriel", step=step)
            assert "{" not in _all_that_it_tells(voyage, Scene(id="", player=1, cast={})), id


def test_a_role_that_opens_a_sentence_gets_its_capital():
    filled = roles.fill("{faction} waits. “{faction}?” Ask {faction}, {hero}.", {"faction": "the Post"})
    assert filled == "The Post waits. “The Post?” Ask the Post, {hero}."


def storylet(**changes):
    return {"title": "A", "text": "B", "choices": [{"label": "C", "success": {"text": "D"} | changes}] * 2}


@pytest.mark.parametrize(
    ("model", "tables", "why"),
    [
        (Storylet, storylet(then="please 1"), "need a faction"),
        (Storylet, storylet(then="befriend you came"), "need a person"),
        (Storylet, storylet(then="pay 1"), "cost nothing"),
        (Storylet, storylet(text="{nobody}"), "nobody"),
        (
            Arc,
            {
                "scenes": [storylet(memory="E")] * 3,
                "epilogues": dict.fromkeys(("well", "badly", "unsettled"), "F"),
            },
            "settles",
        ),
    ],
)
def test_faulty_writing_is_refused(model, tables, why):
    with pytest.raises(ValidationError, match=why):
        model.model_validate(tables)
