"""Asking a model for a structured answer, which is checked before anything is made of it."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from games.data import Data, load
from games.narration import replies
from games.narration.prompts import LETTERS_IN_A_TOKEN, latest, quoted
from games.text import fold, shorten

T = TypeVar("T")
MOST_REPLY_TOKENS = 700
LONGEST_TELLING, LONGEST_FACT = 650, 200
# Some servers send the object in a code fence, or with a word before it.
_OBJECT = re.compile(r"\{.*\}", re.DOTALL)


class Unfit(Exception):
    """Its text names the fault to the model, so it must give away nothing that the prompt didn't."""


def _for_any_server(schema: dict[str, Any]) -> None:
    """Strict servers take `anyOf` and no defaults. Titles only cost tokens."""
    for part in (schema, *schema.get("properties", {}).values()):
        part.pop("title", None)
        part.pop("default", None)
        items = part.get("items", {})
        if items.pop("discriminator", None):
            items["anyOf"] = items.pop("oneOf")


class Form(BaseModel):
    """A part of a model's answer. An unknown key is a fault, as it may be a try at what isn't allowed."""

    model_config = ConfigDict(defer_build=True, extra="forbid", json_schema_extra=_for_any_server)


@dataclass(frozen=True)
class Consultation(Generic[T]):
    # It is the same for every line, and comes first, so that a provider can cache it.
    instructions: str
    material: str
    form: type[Form]
    # From the filled form to what the rules take. It raises Unfit.
    check: Callable[[Any], T]
    # What becomes of a reading that took both calls.
    if_retried: Callable[[T], T] = lambda read: read
    earlier_tries: Sequence[dict[str, str]] = ()
    reply_tokens: int = MOST_REPLY_TOKENS

    @property
    def messages(self) -> list[dict[str, str]]:
        return [
            {"role": "system", "content": self.instructions},
            {"role": "user", "content": self.material},
            *self.earlier_tries,
        ]

    @property
    def most_tokens(self) -> int:
        """A generous guess, for budgets and for a server that doesn't count."""
        return len(json.dumps(self.messages, ensure_ascii=False)) // LETTERS_IN_A_TOKEN + self.reply_tokens

    def read(self, reply: str) -> T:
        found = _OBJECT.search(replies.without_thoughts(reply))
        if found is None:
            raise Unfit("it holds no JSON object")
        try:
            read = self.check(self.form.model_validate_json(found[0]))
        except ValidationError as error:
            faults = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:3]]
            raise Unfit(shorten("; ".join(faults), 600)) from None
        return self.if_retried(read) if self.earlier_tries else read

    def again(self, reply: str, fault: Unfit) -> Self:
        tries = [
            {"role": "assistant", "content": replies.without_thoughts(reply)[:2_000] or "(nothing)"},
            {"role": "user", "content": f"That was refused: {fault}. Send the whole object again, mended."},
        ]
        return replace(self, earlier_tries=tries)


@dataclass(frozen=True)
class Manners:
    """What a model's words must keep to, at one table."""

    kept_out: Sequence[str] = ()

    @property
    def reminder(self) -> str:
        subjects = ", ".join(quoted(each, 60) for each in self.kept_out)
        return f"This table keeps these subjects out. Never bring them in, and steer away: {subjects}" * bool(
            subjects
        )

    def subject_in(self, text: str) -> str:
        """“Spiders” covers a spider."""
        stems = {each: re.sub(r"(?<=\w{3})s$", "", fold(each)) for each in self.kept_out}
        return next(
            (
                each
                for each, stem in stems.items()
                if re.search(rf"\b{re.escape(stem)}(?:e?s)?\b", fold(text))
            ),
            "",
        )

    def fit_to_show(self, words: str, size: int = LONGEST_TELLING) -> str:
        if not words.strip():
            return ""
        if subject := self.subject_in(words):
            raise Unfit(f"it speaks of {quoted(subject)}, which this table keeps out")
        if text := replies.as_prose(words, size):
            return text
        raise Unfit(
            "your words must be plain prose in the story, with no links and nothing of dice or points"
        )

    def needed(self, words: str, size: int = LONGEST_TELLING) -> str:
        if text := self.fit_to_show(words, size):
            return text
        raise Unfit("a step has no words")


class Recollection(NamedTuple):
    """What the campaign has to say, beyond a game's own state."""

    lately: Sequence[str] = ()
    looked_up: Sequence[str] = ()
    manners: Manners = Manners()

    def ending_with(self, hero: str, typed: str) -> str:
        """The last part of a brief, whose last row is the line."""
        parts = [
            latest("From the campaign's codex and journal", self.looked_up, 1_600),
            latest("Lately, oldest first", self.lately, 3_000),
            self.manners.reminder,
            f"{quoted(hero)} types: {quoted(typed)}",
        ]
        return "\n".join(filter(None, parts))


class _Instructions(Data):
    text: str


@cache
def instructions(package: str, **filled_in: str) -> str:
    text = "\n".join(
        load(each, "improvising.toml", _Instructions).text for each in ("games.narration", package)
    )
    for name, value in filled_in.items():
        text = text.replace(name, value)
    return text
