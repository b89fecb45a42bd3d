"""What kind of sentence each part of a line is, by its form alone, and the clauses of a deed."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from games.adventure.pack.lexicon import lexicon, singular
from games.adventure.understanding.language.tidying import base_of, told_back

# speech is in quotation marks. A request is a deed that is only asked about. A remark is anything else.
Mood = Literal["speech", "question", "request", "deed", "remark"]

PREPOSITIONS = (
    "with|using|to|on|onto|over|at|in|into|inside|under|behind|from|off|out|through|across|round|around"
    "|against|towards?|for|by|near|beside|between|past|up|down|along|about"
)
DETERMINERS = "the|a|an|my|our|his|her|their|its|your|some|that|this|these|those|any|all|one|another|every"
_FILLER = re.compile(
    r"^(?:(?:ok(?:ay)?|so|well|wait|hm+|u[mh]+|oh|ah|ooh|actually|right|alright|all right"
    r"|yeah|yes|yep|fine|no"
    r"|nah|nope|and|but|then|also|now|hang on|hold on|meanwhile|first|next|sorry|hey|gm|ooc|question|lol|ugh"
    r"|quick question|new plan|anyway|great|good|cool|nice|please|or|exactly)\b[ ,.:!-]+)+(?=\S)",
    re.I,
)
_SETTING = re.compile(
    r"^(?:while|as|when|once|before|after|with|since|if|using|during|from|at|in|on|still|\w+ing)\b"
    r".{2,160}?(?:, *| )(?=(?:I|we)\b)",
    re.I,
)
_WH = "what|who|whom|whose|why|how|when|where|which"
_AUXILIARY = (
    r"(?:is|are|am|was|were|does|did|has|had|can|could|should|would|will|may|might|shall)(?:n?'t)?"
    r"|do(?:n't)?(?= (?:I|we|you|they|the|any|these|those)\b)|have(?:n't)?(?= (?:I|we|you|they|any)\b)|won't"
)
_QUESTION = re.compile(rf"^(?:{_WH}|{_AUXILIARY}|any(?:one|body|thing)?|describe|remind (?:me|us))\b", re.I)
_REQUEST = re.compile(
    r"^(?:(?:can|could|may|should|shall|might)(?:n?'t)? (?:I|we|one of us|someone)|what if (?:I|we)"
    r"|why (?:don't|not)(?: I| we)?|how about (?:I|we)|(?:is it|would it be) possible (?:for \w+ )?to"
    r"|(?:is there|any) (?:a |any )?(?:way|chance) (?:I|we) (?:can|could)|(?:maybe"
    r"|perhaps) (?:I|we)(?: c\w+| should)?"
    r"|(?:I think )?(?:I|we) (?:could|should|might|ought to)|would I be able to|am I able to) ",
    re.I,
)
_PERCEIVING = re.compile(r"(?:see|hear|tell|smell|make out|spot|recogni[sz]e|remember|trust)\b", re.I)
_MODAL = re.compile(
    r"^(?:(?:'ll|will|'d like to|would like to|(?:'m|'re|am|is|are) going to|going to"
    r"|wants? to|meant? to|do|does"
    r"|(?:try|tries|attempts?|starts?|begins?|decides?|proceeds?|continues?) to|try and"
    r"|go(?:es)? (?:ahead )?and"
    r"|(?:'m|'re|am|is|are)(?= (?:\w+ly |just |not )?\w+ing\b)|(?!(?:apply|fly|rally|reply"
    r"|supply|rely)\b)\w+ly"
    r"|just|also|then|now|first|still|all|both|maybe|please),? )+",
    re.I,
)
_NEGATION = re.compile(r"^(?:don't|doesn't|won't|not|never|refuses? to|'m not|am not|'re not) ", re.I)
_STATIVE = frozenset(
    "am are is was were be have has had think know believe guess bet wonder hope hoping did "
    "meant like love hate mean "
    "suppose need want agree trust see understand promise swear doubt reckon remember miss wish suspect "
    "said thought knew can can't cannot could would should must might came saw heard found got told "
    "meant forgot didn't haven't vote fear care mind owe insist assure expect imagine dare appreciate "
    "admire".split()
)
_PURPOSE = re.compile(
    r",? (?:so|in case|because|as an?|in order to|hoping|to see|while|until|before|since|like|as if)\b"
    r"|, (?=\w+ing\b)|, (?:could|it|that|he|she|they|just)\b",
    re.I,
)
_JOIN = re.compile(r",? (?:and then|and|then|before) |, |; | - ", re.I)
_A_DIRECTION = re.compile(
    r"(?i)(?:back|on|onwards?|off|up|down|out|over|through)(?:stairs| \w+| the \w+)? (?:to|into)\b"
    r"|(?:up|down|into|through) the \w+$|(?:up|down)stairs$|to the "
)
_AND_THEN = re.compile(
    r"(?i),? (?:and )?then (?=(?:we|up|down|off|on|back|over|into) )|, and then (?![^.]*\?)"
)
_SAYING = r"\b(?:says?|asks?|whispers?|shouts?|calls?|yells?|mutters?|adds?|tells?|go|goes|out|murmurs?)"


class Clause(NamedTuple):
    verb: str
    # What follows the verb, up to any reason that is given.
    rest: str
    purpose: str = ""

    @property
    def core(self) -> str:
        return f"{self.verb} {self.rest}".strip()

    @property
    def text(self) -> str:
        return f"{self.core}{self.purpose}"


class Sentence(NamedTuple):
    mood: Mood
    text: str
    clauses: tuple[Clause, ...] = ()
    # With none, it is an order to the GM, as in “grab the map”.
    subject: Literal["", "I", "we", "name"] = ""
    is_negated: bool = False

    def told_back(self, clauses: Sequence[Clause]) -> str:
        *first, last = [each.text for each in clauses]
        deed = f"{', '.join(first)} and {last}" if first else last
        return told_back(deed, is_third_person=self.subject == "name")


def sentences_in(line: str, own_name: str) -> list[Sentence]:
    is_third_person = bool(re.search(_name_pattern(own_name), line, re.I))
    sentences = []
    for is_speech, stretch in _stretches(line):
        if is_speech:
            sentences.append(Sentence("speech", stretch.strip(" ,")))
            continue
        for text in split_sentences(_AND_THEN.sub(". ", stretch)):
            sentences.append(_sentence(text, own_name, is_third_person))
    return sentences


def split_sentences(text: str) -> list[str]:
    pieces = re.split(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?:(?<=[?!])|\.+|…)(?: +|$)", text)
    return [piece.strip(" ,;:-") for piece in pieces if re.search(r"\w", piece)]


def _stretches(line: str) -> Iterator[tuple[bool, str]]:
    """In and out of speech. A word or two in quotation marks, as on a label, is no speech."""
    line = re.sub(r"(?<=\w )\*+(\w+)\*+", r"\1", line)  # One word in mid-sentence is only stressed.
    if '"' not in line and re.search(r"\*[^*]+\*", line):  # *leans in* Tell me more.
        for number, stretch in enumerate(line.split("*")):
            yield number % 2 == 0 and bool(stretch.strip()), stretch if number % 2 == 0 else f"I {stretch}"
        return
    start = 0
    for quote in re.finditer(r'"([^"]+)(?:"|$)', line):
        before = line[start : quote.start()].rstrip()
        is_introduced = not before or before[-1] in ",:.!?" or re.search(f"{_SAYING}$", before)
        if is_introduced or quote[1].rstrip()[-1:] in ",.!?" or len(quote[1].split()) > 3:
            yield False, before.replace("*", "")
            yield True, quote[1]
            start = quote.end()
    yield False, line[start:].replace("*", "")


def _name_pattern(name: str) -> str:
    names = sorted({name, *name.split()}, key=len, reverse=True)
    return rf"\b(?:{'|'.join(map(re.escape, names))})\b"


def without_filler(text: str) -> str:
    return _FILLER.sub("", text)


def is_question(text: str) -> bool:
    return text.rstrip('" ').endswith("?") or _QUESTION.match(without_filler(text)) is not None


def _sentence(typed: str, own_name: str, is_third_person: bool) -> Sentence:
    text = without_filler(typed)
    text = f"go {text}" if _A_DIRECTION.match(text) else text
    if request := _REQUEST.match(text):
        predicate = _MODAL.sub("", text[request.end() :].rstrip("?"))
        if not _PERCEIVING.match(predicate) and (clauses := _clauses_of(predicate, is_sure=True)):
            return Sentence("request", text, clauses, "we" if " we" in request[0].lower() else "I")
    is_a_setting = _SETTING.match(text) and not text.endswith("?")
    if _QUESTION.match(text) and not is_a_setting:
        return Sentence("question", text)
    if text.endswith("?") and (
        tail := re.match(rf"(?i)(?:if|when) [^,]+, ((?:{_WH}|{_AUXILIARY}) .+)", text)
    ):
        return _sentence(tail[1], own_name, is_third_person)
    deed = _deed(_SETTING.sub("", text).rstrip("?"), own_name, is_third_person)
    if (not deed or deed.is_negated) and (
        later := re.search(r"[,:] (?:so |and |but )?(?=(?:I|we|let's)\b)", text)
    ):  # “I mean it, I jump.”
        deed = _deed(text[later.end() :].rstrip("?"), own_name, is_third_person) or deed
    if text.endswith("?"):
        return deed._replace(mood="request", text=text) if deed else Sentence("question", text)
    if tail := re.search(rf", ((?:{_WH}|{_AUXILIARY}) .+)", text, re.I) if not deed else None:
        return Sentence("question", tail[1])
    return deed._replace(text=text) if deed else Sentence("remark", typed)


def _deed(text: str, own_name: str, is_third_person: bool) -> Sentence | None:
    third = rf"{_name_pattern(own_name)}(?!'s)" + "|he|she|they" * is_third_person
    found = re.match(rf"(?:(I|let me)|(we|let's|let us|everyone|everybody)|({third}))\b,? ?", text, re.I)
    subject: Literal["", "I", "we", "name"] = ""
    if found:
        subject, text = "I" if found[1] else "we" if found[2] else "name", text[found.end() :]
    text = _MODAL.sub("", text)
    is_negated = _NEGATION.match(text) is not None
    clauses = _clauses_of(_MODAL.sub("", _NEGATION.sub("", text)), is_sure=bool(subject))
    return Sentence("deed", text, clauses, subject, is_negated) if clauses else None


def as_a_deed(text: str) -> Sentence:
    """For words that are known to be one, though their verb is not."""
    rest = re.sub(r"(?i)^(?:I|we)\b ?", "", without_filler(text))
    clauses = _clauses_of(_MODAL.sub("", rest), is_sure=True)
    return Sentence("deed", text, clauses) if clauses else Sentence("remark", text)


def _verb_of(text: str, *, is_sure: bool) -> str | None:
    """After “I”, nearly any word is a verb. With no subject, it must look like an order."""
    word, following = (*re.findall(r"[\w'-]+", text.lower())[:2], "", "")[:2]
    verb = base_of(word)
    if not word or word in _STATIVE or verb in _STATIVE or not text[0].isalpha():
        return (
            "have"
            if word in ("have", "has") and re.match(r"\w+ (?:a (?:look|go|word|sip|drink))", text)
            else None
        )
    if is_sure:
        return verb or (None if word.endswith("ed") else singular(word))
    if following in ("is", "are", "was", "were", "has", "seems", "looks", "sounds", "of"):
        return None
    leads_on = not following or re.fullmatch(f"{PREPOSITIONS}|{DETERMINERS}|it|him|them", following)
    return verb if verb == word or leads_on or verb in lexicon().gestures else None


def _starts_a_clause(text: str) -> bool:
    """“Grab the rope and hook” is one deed, and “grab the rope and hook it on” is two."""
    word, following = (*re.findall(r"[\w'-]+", text.lower())[:2], "", "")[:2]
    if word.endswith("ing") or not _verb_of(text, is_sure=False):
        return False
    leads_on = re.fullmatch(f"{PREPOSITIONS}|{DETERMINERS}|it|him|them|if|what|fire", following)
    return bool(leads_on) or singular(word) not in lexicon().nouns


def _clauses_of(predicate: str, *, is_sure: bool) -> tuple[Clause, ...]:
    if not _verb_of(predicate, is_sure=is_sure):
        return ()
    pieces, start = [], 0
    for join in _JOIN.finditer(predicate):
        lead = re.match(r"(?i)(?:(?:and |then )?(?:I|we)\b ?)?", predicate[join.end() :])
        rest = _MODAL.sub("", predicate[join.end() + len(lead[0] if lead else "") :])
        is_in_a_reason = re.search(r"\b(?:so|that|if)\b", predicate[start : join.start()])
        if join.start() > start and _starts_a_clause(rest) and (not is_in_a_reason or join[0] == ", and "):
            pieces.append(predicate[start : join.start()])
            start = len(predicate) - len(rest)
    return tuple(_clause(piece) for piece in (*pieces, predicate[start:]))


def _clause(text: str) -> Clause:
    rest = text.partition(" ")[2]
    cuts = [found.start() for found in _PURPOSE.finditer(f" {rest}")]
    for found in re.finditer(r" to (\w+) (\w+)", f" {rest}"):  # “to distract him”, but not “to base camp”.
        is_a_verb = base_of(found[1]) == found[1] and _starts_a_clause(f"{found[1]} {found[2]}")
        cuts += [found.start()] * (is_a_verb and found.start() > 0)
    cut = min(cuts, default=len(rest) + 1)
    return Clause(_verb_of(text, is_sure=True) or "", f" {rest}"[:cut].strip(" ,"), f" {rest}"[cut:])


def noun_phrase(text: str) -> str:
    """The first thing that is named: “cold tea”, of “some of her cold tea from the shelf”."""
    text = re.sub(rf"(?i)^(?:(?:{DETERMINERS}|of|out|up|bit|piece|couple|few|\w+'s) )+", "", text.strip())
    ends = f"{PREPOSITIONS}|and|or|that|which|here|there|anywhere|nearby|lying|I|we|too|back|again|now|left"
    words = re.split(rf"(?i) (?:{ends})\b|[,.?!]| \w+ly\b", text)[0].split()
    return " ".join(words) if len(words) <= 4 else ""
