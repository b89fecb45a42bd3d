"""What a narrator is asked. Every part has a limit, so a prompt stays small in any campaign."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from games.data import Data, load
from games.text import plain, shorten

Occasion = Literal["result", "answer", "description", "recap", "reading", "meaning", "translation"]

MOST_QUOTED, MOST_LISTED = 600, 900
LETTERS_IN_A_TOKEN = 3
MOST_CHOICES = 6

# A mention, a channel or an emoji; a link; a bare id.
_DISCORDS = re.compile(r"<[^<>\s]*\d{15,}>|\b\w+://\S+|\d{15,}")
# A server reads <|im_end|> or [INST] in a message as the end of its turn.
_INERT = str.maketrans('<>[]"|', "()()'/")


class Task(Data):
    task: str
    sentences: int
    size: int
    example: str
    reply: str


class _Tasks(Data):
    role: str
    giveaways: list[str]
    tasks: dict[Occasion, Task]


@cache
def _tasks() -> _Tasks:
    return load("games.narration", "tasks.toml", _Tasks)


class Prompt(NamedTuple):
    occasion: Occasion
    material: str
    # If it is to pick one of these, and not to write.
    choices: Sequence[str] = ()

    @classmethod
    def of(cls, occasion: Occasion, *parts: str) -> "Prompt":
        return cls(occasion, "\n".join(filter(None, parts)))

    @property
    def task(self) -> Task:
        return _tasks().tasks[self.occasion]

    @property
    def messages(self) -> list[dict[str, str]]:
        """The task comes last, where a small model heeds it best."""
        task = self.task
        return [
            {"role": "system", "content": _tasks().role},
            {"role": "user", "content": f"{task.example}\n\n{task.task}"},
            {"role": "assistant", "content": task.reply},
            {"role": "user", "content": f"{self.material}\n\n{task.task}"},
        ]

    def is_borrowed(self, sentence: str) -> bool:
        """Whether a sentence of the reply is about the example, and not the material."""
        return any(word in sentence and word not in self.material for word in _tasks().giveaways)

    @property
    def reply_tokens(self) -> int:
        return self.task.size // LETTERS_IN_A_TOKEN

    @property
    def most_tokens(self) -> int:
        """A generous guess, for budgets and for a server that doesn't count."""
        letters = sum(len(message["content"]) for message in self.messages)
        return letters // LETTERS_IN_A_TOKEN + self.reply_tokens


def quoted(text: str, limit: int = MOST_QUOTED) -> str:
    inert = _DISCORDS.sub("", plain(text)).translate(_INERT)
    return f'"{shorten(inert, limit)}"'


def line(label: str, text: str, limit: int = MOST_QUOTED) -> str:
    return f"{label}: {quoted(text, limit)}" if text else ""


def latest(label: str, texts: Sequence[str], limit: int = MOST_LISTED) -> str:
    """As many as fit, from the end."""
    kept: list[str] = []
    room = limit
    for text in reversed(texts):
        item = f"- {quoted(text, min(limit - 5, MOST_QUOTED))}"
        room -= len(item) + 1
        if room < 0:
            break
        kept.insert(0, item)
    return "\n".join([f"{label}:", *kept]) if kept else ""


def section(label: str, rows: Iterable[str], limit: int) -> str:
    """As many as fit, from the start. Their texts are quoted already."""
    kept: list[str] = []
    for row in rows:
        limit -= len(row) + 1
        if limit < 0:
            break
        kept.append(row)
    return "\n".join([f"{label}:", *kept]) if kept else ""


def result(setting: str, hero: str, words: str, outcome: str, told: Sequence[str] = ()) -> Prompt:
    attempt = line("Hero", hero), line("The hero tries", words), f"Outcome: {outcome}"
    return Prompt.of("result", setting, latest("What follows", told), *attempt)


def recap(story: Sequence[str]) -> Prompt:
    return Prompt.of("recap", latest("The story so far", story, 1_600))


def reading(story: Sequence[str], threads: Sequence[str], question: str, answer: str) -> Prompt:
    return Prompt.of(
        "reading",
        latest("Unfinished business", threads, 500),
        latest("The story so far", story or ["A spacefarer's story has just begun."], 1_200),
        line("Question", question),
        line("The oracle's answer", answer),
    )


def translation(passages: Sequence[str], language: str) -> Prompt:
    return Prompt.of("translation", latest("Passages", passages, 1_800), line("Language", language))


def meaning(words: str, choices: Sequence[str]) -> Prompt:
    choices = choices[:MOST_CHOICES]
    menu = [f"{number}. {quoted(choice, 100)}" for number, choice in enumerate(choices, 1)]
    return Prompt.of("meaning", *menu, line("The player typed", words))._replace(choices=choices)
