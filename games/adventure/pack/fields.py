"""The kinds of value that both pack formats are made of."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from games.adventure.pack import logic
from games.operation_future.rules.house_rules import STATS
from games.operation_future.rules.skills import STARTER_SKILLS
from games.text import clean, find_exact, fold, listed

PLACEHOLDER = re.compile(r"\{(\w*)\}")


def text_of(limit: int, *placeholders: str) -> AfterValidator:
    def check(value: str) -> str:
        text = clean(value)
        if not 0 < len(text) <= limit:
            raise ValueError(f"it needs from 1 to {limit} characters, and has {len(text)}")
        if re.search(
            "[{}]", PLACEHOLDER.sub(lambda found: "" if found[1] in placeholders else found[0], text)
        ):
            allowed = listed([f"{{{name}}}" for name in placeholders]) or "no placeholders"
            raise ValueError(f"it may use {allowed}, and no other braces")
        return text

    return AfterValidator(check)


def _stat(value: str) -> str:
    if stat := find_exact(value, STATS):
        return stat
    raise ValueError(f"it should be {listed(STATS, 'or')}")


KEYWORD = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)
Name = Annotated[str, text_of(50)]
Prose = Annotated[str, text_of(480, "ship")]
HeroProse = Annotated[str, text_of(400, "hero", "ship")]
Style = Literal["careful", "bold", "daring"]
Gain = Literal["", "time", "edge", "weakness"]
Risk = Literal["", "harm", "alarm", "trouble"]
Stat = Annotated[str, AfterValidator(_stat)]


ANYWHERE = "anywhere"


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _lower(value: Any) -> Any:
    return clean(value).lower() if isinstance(value, str) else value


def _condition(text: str) -> str:
    logic.read_condition(text)
    return text


def _effect(text: str) -> str:
    return logic.check_effect(text, logic.IN_AN_EPISODE)


# Wherever a list is wanted, one value will do.
ONE_OR_MORE = BeforeValidator(_as_list)
_LOWER = BeforeValidator(_lower)
Id = Annotated[str, Field(pattern=f"^{logic.ID}$"), _LOWER]
Places = Annotated[list[Id], Field(min_length=1, max_length=30), ONE_OR_MORE]
_Condition = Annotated[str, Field(max_length=300), AfterValidator(_condition), _LOWER]
Conditions = Annotated[list[_Condition], Field(max_length=10), ONE_OR_MORE]
_Effect = Annotated[str, Field(max_length=40), AfterValidator(_effect), _LOWER]
Effects = Annotated[list[_Effect], Field(max_length=10), ONE_OR_MORE]
Phrases = Annotated[list[Annotated[str, text_of(120)]], Field(max_length=12), ONE_OR_MORE]
Label = Annotated[str, text_of(40)]
Line = Annotated[str, text_of(160, "ship")]
Passage = Annotated[str, text_of(600, "hero", "ship")]
Skill = Annotated[str, text_of(30), AfterValidator(lambda name: find_exact(name, STARTER_SKILLS) or name)]
Skills = Annotated[list[Skill], Field(min_length=1, max_length=5), ONE_OR_MORE]
