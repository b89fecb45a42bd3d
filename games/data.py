"""The base of every model, and loading the tables and prose that ship with the games."""

import tomllib
from importlib import resources
from typing import TypeVar

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Its validator is built on first use, so a game that nobody plays costs little time or memory."""

    model_config = ConfigDict(defer_build=True)


class Data(Model):
    """A piece of a data file. A misspelt key is an error, not a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid")


D = TypeVar("D", bound=Data)


def load(package: str, name: str, model: type[D]) -> D:
    text = resources.files(package).joinpath("data", name).read_text(encoding="utf-8")
    return model.model_validate(tomllib.loads(text))
