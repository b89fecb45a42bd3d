"""A host's model as the GM outside an episode: in port, on a journey, and in a solo story."""

import pytest

from tests.support.narrated import ON, steps, tell


@pytest.fixture
async def play(narrated):
    async with narrated(role="ruling") as table:
        await table(ON)
        yield table


async def in_port(play):
    await play("/season start", "click Begin")


async def test_in_port_it_answers_and_remembers(play, model):
    await in_port(play)
    model.script.extend([steps(tell("The bar is called the Airlock.")), steps(tell("It is."))])
    assert "the Airlock" in await play("/do is there a decent bar on this station?")
    await play("/do is it still open?")
    assert "called the Airlock" in model.prompts[-1] and "Jobs, factions and people" in model.prompts[-1]


async def test_a_button_that_it_picks_waits_for_a_yes(play, model):
    await in_port(play)
    model.script.append(steps({"do": "offer", "ids": ["button1"]}))
    assert "Go ahead?" in await play("/do whichever pays best, I suppose")


async def test_on_a_journey_it_frames_a_plan_that_settles_the_scene(play, model):
    await in_port(play)
    await play("/do the first job")
    plan = {"do": "plan", "deed": "sing at it", "skills": ["Sensors"], "difficulty": "Easy"}
    model.script.append(steps(plan | {"works": "It hums along, and lets you by.", "fails": "It sulks."}))
    assert "Sing at it" in await play("/do I sing at it until it goes away")
    assert "🤖 It hums along" in await play("/do yes", dice=[3])


async def test_in_a_solo_story_it_answers_and_one_press_takes_that_back(play, model):
    await play("@gm /solo", "@gm click Begin here")
    model.script.extend([steps(tell("A customs drone is watching you.")), steps(tell("Nobody."))])
    assert "customs drone" in await play("/do is anyone watching?")
    assert "Unfinished business" in model.prompts[-1]
    await play("click That's not what I meant", "/do I meant any person")
    assert "customs drone" not in model.prompts[-1] and "customs drone" not in await play("/journal show")


async def test_in_a_solo_story_it_frames_a_check(play, model):
    await play("@gm /solo", "@gm click Begin here")
    check = {"do": "check", "skills": ["Biology"], "difficulty": "Tricky", "stakes": "it bites"}
    model.script.append(steps(check))
    offered = await play("/do I scratch it behind the gills")
    assert "Biology 2 against TN 9" in offered and "If it fails, it bites." in offered


async def test_where_a_human_is_the_gm_it_reads_nothing(play, model):
    assert "Roll Sensors" in (await play("/do I scan the wreck")).buttons and not model.requests
