"""The kinds of value that both pack formats are made of."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from games.operation_future.rules.house_rules import STATS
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
