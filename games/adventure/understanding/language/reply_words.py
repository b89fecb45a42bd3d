"""The words in which players say yes, no, roll and the like, and the tests that need nothing else."""

import re
from collections.abc import Mapping

from games.adventure import moves
from games.text import fold

_FILLER = (
    "lol|ha|haha|heh|yay|eh|sigh|god|ugh|hm+|um+|oh|ah|well|wait|actually|then|please|thanks|now|just|so"
)
# In each of these, a longer phrase comes before any that it begins with.
YES = (
    "go ahead|go on|go for it|(?:let s )?do it|let s go|go|(?:i )?m sure|(?:we )?re sure"
    "|(?:i )?agreed?|that one|ye[sp]|yeah|yup|y|aye|okay|ok|sure|fine|confirm"
    "|exactly|right|correct|indeed|definitely|absolutely|ready|ya|yea|k|kk|send it|why not|of course|try it"
)
ROLLING = "(?:let s )?roll(?:s|ing)?(?: it| the dice| them| for it| that)?|here goes(?: nothing)?"
CANCEL = (
    "never ?mind|nvm|cancel(?: it| that)?|forget (?:it|that)|scratch that|not (?:that|now|yet)|leave it"
    "|none of (?:those|them)|neither|second thoughts?|won t risk|(?:we )?(?:re )?staying"
)
NO = f"{CANCEL}|nope|nah|no|n|later|stay"
_ORDINALS = ("first|1st|1", "second|2nd|2", "third|3rd|3", "fourth|4th|4", "fifth|5th|5")
WONT = r"\b(?:don t|not|won t|no need to|without|save|keep|saving|keeping)\b(?: \w+){0,2} "
_A_POINT = "(?:(?:a|an|the|my|one|that|any|another) )?(?:hero )?points?(?: on (?:it|this|that))?"
_DECLINING = "(?:don t|do not|won t|not|no need to)(?: want to| going to)?"
_NO_POINT = (
    f"{_DECLINING} (?:spend|waste|use|burn|spending) (?:{_A_POINT}|it)|(?:save|keep) (?:{_A_POINT}|it)"
)
_THE_HIT = "(?: (?:it|that|the (?:hit|blow|damage|attack))(?: (?:like|on the|and) .+)?)?"
A_PICK = "(?:(?:take|pick|choose|have|gain) )?(?:(?:a|an|the|my|some|another|more) )?"
# A clause is an answer only if the whole of it is one of these. What costs a point has the fewest forms.
PLAIN_ANSWERS = {
    moves.RESCUE: f"(?:m )?(?:spend|burn|use|spending|burning|using)s? {_A_POINT}(?: to succeed)?"
    "|spend(?: it| one)?"
    "|(?:hero )?point|succeed",
    "accept": f"{_NO_POINT}|(?:accept|take)s? (?:it|the (?:failure|fail|miss|loss))|accept"
    "|no (?:hero )?points?|fail|let it (?:fail|go|stand)|so be it",
    "dodge": f"(?:dodge|duck|evade){_THE_HIT}",
    "reduce": f"(?:reduce|soak|lessen){_THE_HIT}",
    "protect": r"(?:protect|shield)(?: (?!not\b|no)\w+)?|step in front",
    "take": f"{_NO_POINT}|{_DECLINING} (?:dodge|reduce){_THE_HIT}|(?:take|accept){_THE_HIT}|let it hit",
    "benefit.time": f"{A_PICK}(?:buy )?time|(?:turn|wind) back the clock",
    "benefit.edge": f"{A_PICK}(?:edge|extra die)",
    "benefit.weakness": f"(?:find |learn )?{A_PICK}weakness",
    "benefit.mend": "catch (?:my|our) breath|heal|rest|recover",
    "benefit.tidy": f"(?:tie up )?{A_PICK}loose end",
    "grow.scar": f"{A_PICK}scar",
    "grow.advance": f"{A_PICK}(?:advance|skill)",
    "grow.keepsake": f"{A_PICK}(?:keepsake|gear|item)",
    "pass": r"pass|someone else|you (?:take|do) (?:it|this)(?: one)?"
    r"|let (?!me|s )\w+ (?:do|take|handle|try) (?:it|this)",
    "begin": "begin|start|ready|let s (?:go|begin|start|play)",
    "resume": "resume|unpause|continue|carry on",
    "retreat": "retreat|fall back|run away|surrender|flee",
}
_BENEFITS = {"breath": "mend", "heal": "mend", "loose end": "tidy"}
DOUBT = re.compile(r"\b(?:if|unless|maybe|perhaps|might|wonder|wondering|suppose|whether|later|next time)\b")
_WITH_AN_EDGE = re.compile(
    r"(?i)[, ]*(?:and )?(?:(?:I|we)(?:'ll)? )?\b(?:use|using|spend|with) "
    r"(?:(?:an|the|my|our|both|both our) )?edges?\b(?! of)|(?<=\w) and (?:an |the |my |our )?edge\W*$"
)


def bare(text: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", fold(text).replace("'", " ")))
    return re.sub(r"^(?:i|we) (?:ll )?", "", words)


def is_only(answers: str, words: str) -> bool:
    """Whether nothing is left once those answers, of which there is one at least, and filler are gone."""
    left, count = re.subn(rf"\b(?:{answers})\b", "", words)
    return bool(count) and not re.sub(rf"\b(?:{_FILLER})\b", "", left).strip()


def essence(text: str) -> list[str]:
    label = bare(text.partition(" · ")[0])
    return [word for word in label.split() if word not in ("the", "my", "our", "a", "an", "instead", "too")]


def without_an_edge(text: str) -> tuple[str, bool]:
    """“I jam the signal, and use our edge” asks for the deed's ruling, and then for a die."""
    rest, count = _WITH_AN_EDGE.subn("", text)
    return rest.strip(" ,."), bool(count) and not re.search(WONT, f"{bare(text)} ")


def plain_answer(text: str, answers: Mapping[str, str]) -> list[str]:
    """One of its clauses must be an answer and no more: “Not tonight, Admiral. I spend a point.”"""
    clauses = [clause for clause in map(_without_filler, re.split(r"[.!;,]+", text)) if clause]
    meant = {key for key, pattern in answers.items() for clause in clauses if re.fullmatch(pattern, clause)}
    is_taken_back = len(clauses) > 1 and re.fullmatch(f"{NO}|not|just kidding|kidding|jk|no way", clauses[-1])
    return list(meant) if len(meant) == 1 and not is_taken_back else []


def benefits_in(words: str) -> list[str]:
    """“A weakness, and an edge with the other”."""
    named = re.findall(r"\b(time|edge|weakness|breath|heal|loose end)", words)
    keys = [f"benefit.{_BENEFITS.get(each, each)}" for each in named]
    return keys * 2 if len(keys) == 1 and re.search(r"\b(?:twice|x ?2|both|two)\b", words) else keys


def _without_filler(clause: str) -> str:
    words = re.sub(rf"\b(?:{_FILLER}|okay|ok|yes|yeah|fine)\b", "", bare(clause))
    return re.sub(r"^(?:(?:i|we) (?:ll |will )?|let s )", "", " ".join(words.split()))


def by_number(words: str, count: int) -> int | None:
    """“The second one”."""
    for at, ordinal in [*enumerate(_ORDINALS[:count]), (count - 1, "last")]:
        if count and re.fullmatch(
            f"(?:the |number |option )?(?:{ordinal})(?: one| option| job)?(?: please)?", words
        ):
            return at
    return None


def is_assent(text: str, answers: str = f"{YES}|{ROLLING}") -> bool:
    return "?" not in text and is_only(answers, bare(text)) and bare(text) not in ("go", "let s go", "go on")


def is_dissent(text: str) -> bool:
    return "?" not in text and is_only(NO, bare(text))
