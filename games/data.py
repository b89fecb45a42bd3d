"""Loading the tables and prose that ship with the games."""

import tomllib
from importlib import resources
from typing import TypeVar

from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    """A piece of a data file. A misspelt key is an error, not a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid")


Model = TypeVar("Model", bound=Data)


def load(package: str, name: str, model: type[Model]) -> Model:
    text = resources.files(package).joinpath("data", name).read_text(encoding="utf-8")
    return model.model_validate(tomllib.loads(text))
