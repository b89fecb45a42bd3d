"""Whether a model may rule is found out before it does."""

from harness.loopback.narrator import error
from tests.support.narrated import ON, steps, tell

PLAN = {"do": "plan", "aim": "obstacle1", "deed": "lever it up", "skills": ["Engineering"]}
RIGHT = [
    steps({"do": "topic", "id": "topic1"}),
    steps({"do": "handle", "verb": "take", "thing": "thing2", "deed": "take the wrench"}),
    steps(PLAN | {"works": "It gives.", "fails": "It doesn't."}),
    steps({"do": "go", "place": "exit1"}),
    steps(tell("Bitterly.")),
    steps(tell("Nice try.")),
]
EPISODE = ("/adventure start", "click Begin")


async def test_one_that_passes_rules_and_isnt_tried_again_after_a_restart(narrated, model):
    model.script.extend([*RIGHT, steps(tell("Cold.")), steps(tell("Colder."))])
    async with narrated(role="auto") as play:
        assert "short audition" in await play(ON) and len(model.requests) == len(RIGHT)
        assert "🤖 Cold." in await play(*EPISODE, "/do is it cold?")
    async with narrated(role="auto") as play:
        assert "🤖 Colder." in await play("/do is it colder now?")


async def test_one_that_misreads_is_stood_down_and_the_evening_goes_on(narrated, model, caplog):
    model.script.extend([steps(tell("Once upon a time."))] * 2)
    async with narrated(role="auto") as play:
        await play(ON)
        assert "stood down to colour" in caplog.text and "misread" in caplog.text
        assert "hasn't proved fit" in await play("/campaign narrator")
        assert "Hero Point" in await play(*EPISODE, "/do how many points have I got?")
        assert sum("response_format" in each for each in model.requests) == 2


async def test_one_that_is_down_is_tried_again_later(narrated, model):
    model.script.extend([error(503), *RIGHT, steps(tell("Cold."))])
    async with narrated(role="auto") as play:
        await play(ON, *EPISODE, "/do what am I carrying?")
        assert "🤖 Cold." in await play("/do is it cold?")
