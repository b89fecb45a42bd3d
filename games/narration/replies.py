"""Making a model's reply fit to show, or finding that it isn't."""

import re

from games.narration.prompts import Prompt
from games.text import clean, fold, shorten

# It goes with all that a model writes.
MARK = "🤖"
MOST_READ = 20_000

# A reasoning model's thoughts, which may have lost either tag.
_THOUGHTS = re.compile(r"\A.*</think>|<think>.*", re.DOTALL)
_NOT_PROSE = re.compile(r"\A\s*(?:[{\[]\s*[\"{]|<[!?a-z|])|```|\ufffd")
_SENTENCE_END = re.compile(r"""(?<=[.!?…])\s+(?![a-z])|(?<=[.!?…]["”’'])\s+(?![a-z])""")
_FINISHED = re.compile(r"""[.!?…]["”’')]*$""")
_LINK_OR_PING = re.compile(
    r"://|\bwww\.|\b[\w-]{1,63}\.(?:gg|com|net|org|io|me|app)\b|<[@#]|@(?:everyone|here)|\d{15,}",
    re.IGNORECASE,
)
# Only the rules may say these. From a narrator they would be a promise that isn't kept.
_RULES_TALK = re.compile(
    r"\bhero points?\b|\bTN\b|\b(?:dice|d6|d20)\b|\bvillain.s clock\b|\bdamage rank", re.IGNORECASE
)
_OUT_OF_CHARACTER = re.compile(
    r"\bas an ai\b|\blanguage model\b|\bI (?:can.t|cannot) (?:assist|comply)\b|\bthe player\b|\btabletop\b",
    re.IGNORECASE,
)


class Rubbish(Exception):
    """The reply is empty, or isn't language."""


def read(prompt: Prompt, reply: str, *, was_cut_off: bool = False) -> str:
    """The text to show, or the choice that was picked. Empty if the model worked, but to no use."""
    reply = without_thoughts(reply)
    if not (text := clean(reply.replace("*", ""))):
        raise Rubbish("the reply is empty")
    if prompt.choices:
        return _picked(prompt, text)
    if not _is_prose(text):
        raise Rubbish("the reply isn't prose")
    sentences = _SENTENCE_END.split(text)
    if was_cut_off and not _FINISHED.search(sentences[-1]):
        sentences.pop()
    fit_to_show = [
        each for each in dict.fromkeys(sentences) if _may_be_shown(each) and not prompt.is_borrowed(each)
    ]
    return _with_quotes_paired(_as_many_as_fit(fit_to_show[: prompt.task.sentences], prompt.task.size))


def without_thoughts(reply: str) -> str:
    return _THOUGHTS.sub("", reply[:MOST_READ])


def as_prose(words: str, size: int) -> str:
    """Those of its sentences that may be shown."""
    text = clean(words.replace("*", ""))
    sentences = [each for each in _SENTENCE_END.split(text) if _may_be_shown(each)] if _is_prose(text) else []
    return _with_quotes_paired(_as_many_as_fit(sentences, size))


def _picked(prompt: Prompt, text: str) -> str:
    by_number = {str(number): choice for number, choice in enumerate(prompt.choices, 1)}
    numbers = set(re.findall(r"\d+", text))
    if len(numbers) == 1:
        return by_number.get(numbers.pop(), "")
    return next((choice for choice in prompt.choices if fold(choice) == fold(text)), "")


def _is_prose(text: str) -> bool:
    words = fold(text).split()
    # A curt “No.” is mostly punctuation.
    is_mostly_letters = sum(map(str.isalpha, text)) > max(0, len(text) - 6) / 2
    is_stuck = len(words) > 8 and len(set(words[:60])) < len(words[:60]) / 4
    has_endless_word = any(len(word) > 100 and word.isascii() for word in words)
    return is_mostly_letters and not is_stuck and not has_endless_word and not _NOT_PROSE.search(text)


def _may_be_shown(sentence: str) -> bool:
    return not any(pattern.search(sentence) for pattern in (_LINK_OR_PING, _RULES_TALK, _OUT_OF_CHARACTER))


def _as_many_as_fit(sentences: list[str], size: int) -> str:
    text = shorten(sentences[0], size) if sentences else ""
    for sentence in sentences[1:]:
        if len(text) + len(sentence) >= size:
            break
        text += f" {sentence}"
    return text


def _with_quotes_paired(text: str) -> str:
    """Models mix straight marks with curly ones, and a speech may have lost a sentence at either end."""
    text = re.sub(r'(?<![^\s(—])"', "“", text).replace('"', "”")
    marks = re.findall("[“”]", text)
    return "“" * (marks[:1] == ["”"]) + text + "”" * (marks[-1:] == ["“"])
