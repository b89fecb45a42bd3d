"""What can be told from a text's words alone: whom and what it names, and whether it asks."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from games.adventure.pack.entities import Person
from games.adventure.world import surroundings
from games.adventure.world.state import Episode
from games.text import fold

_SMALL_WORDS = {"the", "a", "an", "your", "of", "to", "s", "mr", "mrs", "old", "go", "back"}
_COMMON_WORDS = re.compile(
    "and|about|are|but|can|did|doe|for|from|get|has|have|hero?|him|how|into|look|not|one|out|she|ship|talk|tell"
    "|that|them|then|there|they|thi|what|when|where|who|why|will|with|you"
)
_QUESTION = re.compile(
    r"\?|\b(?:ask|inquire|enquire)"
    r"|^(?:wh?ats?|whos?|why|wheres?|when|hows?|wh?ich|is|are|do|does|did|any|tell (?:me|us))\b",
    re.IGNORECASE,
)
_SAYS_I = re.compile(r"(?:^|[.!?,\"”] )(?:I|we) (?!am|have|love|could|would|was|don|think|always)|^\*", re.I)


@lru_cache(maxsize=4_096)
def _stems(text: str) -> tuple[str, ...]:
    words = re.findall(r"[^\W_]+", fold(text))
    return tuple(word.removesuffix("s") for word in words if word not in _SMALL_WORDS)


@lru_cache(maxsize=4_096)
def _telling(text: str) -> frozenset[str]:
    stems = (stem for stem in _stems(text) if len(stem) > 2 and not _COMMON_WORDS.fullmatch(stem))
    return frozenset(re.sub(r"(?<=\w{3})(?:ing|ed|e|er)$", "", stem)[:6] for stem in stems)


def shared_words(words: str, groups: Sequence[Sequence[str]]) -> list[float]:
    """For each group of texts, what it shares with the words. One that few groups have counts most."""
    typed = _telling(words)
    shared = [typed & frozenset().union(*map(_telling, texts)) for texts in groups]
    holders = Counter(stem for stems in shared for stem in stems)
    return [math.log1p(sum(1 / holders[stem] for stem in sorted(stems))) for stems in shared]


def is_question(text: str) -> bool:
    return _QUESTION.search(text) is not None


def is_negative(words: str) -> bool:
    return re.search(r"\b(?:not|never|no time|cannot|cant|dont)\b|n't\b", words) is not None


def tells_of_a_deed(text: str, name: str) -> bool:
    """Whether the hero is its subject, as in a deed but seldom in a remark."""
    return _SAYS_I.search(text) is not None or text.lower().startswith(name.split()[0].lower())


def naming(names: Sequence[str], words: str) -> float:
    """1 if the words hold a whole name, and a half for the last word of a longer one."""
    typed, best = set(_stems(words)), 0.0
    for stems in filter(None, map(_stems, names)):
        best = max(best, 1 if typed.issuperset(stems) else 0.5 * (stems[-1] in typed))
    return best


_PLAINLY = {
    "go": r"(?:go|goe|head|walk|return|make|run|hurry|stroll)s?(?: \w+)? (?:to|for|towards?|into)",
    "look": r"(?:look|peer|glance|squint)s? (?:at|in|into|inside|under)|(?:examine|inspect|read)s?",
    "study": r"looks? at",
    "talk": r"(?:talk|speak)s? (?:to|with)",
}


def says_plainly(verb: str, names: Sequence[str], words: str) -> bool:
    """Whether a sentence ends with “head for the gorge” or the like, which leaves nothing to guess."""
    if verb not in _PLAINLY:
        return False
    objects = re.findall(rf"\b(?:{_PLAINLY[verb]}) ((?:[\w'-]+ ?){{1,5}})(?:[.!,]|$)", words)
    return any(_stems(name) == _stems(typed) for typed in objects for name in names if _stems(name))


def names_of(person: Person) -> list[str]:
    return [person.name, *person.words]


_ADDRESS = re.compile(
    r"^(?:(?:i|we) )?(?:\w+ly )?(?:asks?|questions?|tells?|says? to|quiz)\s+(?P<rest>.+)"
    r"|^(?P<name>[\w .'-]{2,32})[,:]\s+(?P<speech>.+)",
    re.IGNORECASE,
)
_PRONOUNS = ("him", "her", "them", "it")


def addressed(episode: Episode, text: str) -> tuple[str, str]:
    """Whom the text is put to, and what is left: “ask the cook about rats” is “tell me about rats”."""
    if gesture := re.match(r"(.{3,120}?),? and (asks? .+)", text):  # “I take Effie's hand and ask about it.”
        here = surroundings.people(episode).items()
        named = [id for id, person in here if naming([person.name, *person.name.split()], gesture[1])]
        if len(named) == 1:
            return named[0], _addressed(episode, gesture[2])[1]
    # The last sentence that is put to someone counts: “It wasn't him. Sister, where were you?”
    for start in [0, *(found.end() for found in re.finditer(r"[.!?][\"”]? +", text))][:5][::-1]:
        to_whom, speech = _addressed(episode, text[start:])
        if to_whom or not start:
            break
    return to_whom, speech


def _addressed(episode: Episode, text: str) -> tuple[str, str]:
    found = _ADDRESS.match(text.strip('"“” '))
    if found is None:
        return "", text
    here = surroundings.people(episode)
    words = (found["rest"] or found["name"]).split()
    for length in range(min(5, len(words)), 0, -1) if found["rest"] else [len(words)]:
        name = _stems(" ".join(words[:length]))
        for id, person in (here | episode.story.people).items():
            known = {
                stem for each in (names_of(person) if id in here else [person.name]) for stem in _stems(each)
            }
            if name and known.issuperset(name) and _stems(words[length - 1]):
                return id, _as_speech(found["speech"] or " ".join(words[length:])) or text
    if found["rest"] and text.lower().lstrip("iwe ").startswith(("ask", "quiz", "question")):
        is_pronoun = words[0].lower() in _PRONOUNS
        obvious = next(iter(here)) if len(here) == 1 else episode.talking_to
        to_whom = obvious if is_pronoun and obvious in here else ""
        return to_whom, _as_speech(" ".join(words[is_pronoun:])) or text
    return "", text


def _as_speech(words: str) -> str:
    return re.sub(r"^(?:about|regarding|re)\b", "tell me about", words.strip('"“” ,:'), flags=re.IGNORECASE)
