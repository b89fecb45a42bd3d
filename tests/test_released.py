"""A program written against a release keeps working: its commands, their options and its control ids."""

import inspect
import re
from pathlib import Path

import pytest

from cogs.common.controls import Action

RELEASES = sorted((Path(__file__).parent / "fixtures/released").iterdir())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def listed_in(path):
    """Each line is `name(parameter, optional=)`."""
    lines = re.findall(r"^([^#(\n]+)\((.*)\)$", path.read_text(encoding="utf-8"), re.MULTILINE)
    assert len(lines) > 50
    return {name: parameters.split(", ") if parameters else [] for name, parameters in lines}


def is_needed(parameter):
    is_starred = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not is_starred


def parameters_of(function):
    return [
        parameter.name + ("" if is_needed(parameter) else "=")
        for parameter in inspect.signature(function).parameters.values()
    ]


def still_takes(now, released):
    """The same parameters in the same order, none newly needed, and any new ones last and optional."""
    kept = len(now) >= len(released) and all(
        new in (old, f"{old}=") for new, old in zip(now, released, strict=False)
    )
    return kept and all(name.endswith("=") for name in now[len(released) :])


def test_every_control_id_is_still_read(release):
    for name, released in listed_in(release / "controls.txt").items():
        # An id gives its arguments by position, so their names are free to change.
        now = [re.sub(r"\w+", "_", each) for each in parameters_of(Action.registry[name].run)[1:]]
        assert still_takes(now, [re.sub(r"\w+", "_", each) for each in released]), name


async def test_every_command_keeps_its_options(release, bare):
    commands = {command.qualified_name: command for command in bare.world.env.bot.tree.walk_commands()}
    for name, released in listed_in(release / "commands.txt").items():
        now = [option.display_name + ("" if option.required else "=") for option in commands[name].parameters]
        assert still_takes(now, released), name
