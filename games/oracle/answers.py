"""House: an oracle for a story that has no GM. The scene test follows Tana Pigeon's Mythic."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from games.data import Data, load
from games.dice.source import Dice
from games.oracle import generators
from games.references import quoting, ref, references_in, worded
from games.text import capitalised, fold

CALMEST, USUAL_TENSION, WILDEST = 1, 4, 9

Question = Literal[
    "yes or no", "what happens", "description", "what they do", "what they want", "who", "a name",
    "how many", "where", "when", "one or the other",
]  # fmt: skip
SceneTurn = Literal["expected", "altered", "interrupted"]

# What follows an “or” that offers no second answer: “two or more”, “sooner or later”, “one or two guards”.
_NO_ALTERNATIVE = (
    r"(not|no|so|else|later|what|something|someone)$"
    r"|(more|less|fewer|over|under|greater|thereabouts|otherwise|other|two)\b"
)
# The first that fits the start of a question says what it asks.
_QUESTIONS: dict[Question, str] = {
    "a name": r"(what|who).*\b(name|named|called)\b",
    "when": r"when\b|how (long|soon)\b|what time\b",
    "how many": r"how (many|much)\b",
    "where": r"where\b",
    "what they want": r"what (do|does|did) (?!(i|we)\b).*\b(want|need)\b",
    "description": r"describe|(what|how)\b.*\b(looks?|like|sounds?|smells?|seems?|see|hear)\b",
    "what they do": r"(what|how) (do|does|did|will|would|is|are) (?!(i|we|it)\b)"
    r".*\b(do|doing|up to|say|react|respond|answer|reply|take)\b",
    "who": r"who(m|se)?\b",
    "what happens": r"(what|why|how|which)\b",
    "one or the other": rf".* or (?!{_NO_ALTERNATIVE})",
}
# “Is there any food or water?” wants to know if there is either.
_ASKS_FOR_ANY = re.compile(
    r"^(is|are|was|were) there\b|\b(any\w*|either|ever)\b|\d or (higher|lower|better|worse)"
)
_ABOUT_A_PERSON = re.compile(r"\b(he|she|they|him|her|his|man|woman|stranger|person)\b")


class _Tables(Data):
    actions: list[str]
    themes: list[str]
    qualities: list[str]
    details: list[str]
    deeds: list[str]
    amounts: list[str]
    whereabouts: list[str]
    times: list[str]
    alterations: list[str]
    # These two may call for a {person} or a {thread}.
    interruptions: list[str]
    twists: list[str]
    # Each is a scene, a bar, and the thread that it opens.
    openings: list[str]


TABLES = load(__package__, "oracle.toml", _Tables)


class Known(NamedTuple):
    """What the story has so far, for a twist to draw on."""

    people: Sequence[str] = ()
    threads: Sequence[str] = ()


def _in_quotes(thread: str) -> str:
    author = next((reference.user for reference in references_in(thread)), 0)
    return f"“{ref(quoting(author, thread.rstrip('.')))}”"


def _drawn_on(known: Known, rows: list[str], dice: Dice) -> str:
    """A row that the story can fill, filled."""
    choices = {"person": known.people, "thread": [_in_quotes(thread) for thread in known.threads]}
    lacking = [f"{{{name}}}" for name, some in choices.items() if not some]
    row = dice.pick([row for row in rows if not any(blank in row for blank in lacking)])
    filled = row.format_map({name: dice.pick(some) for name, some in choices.items() if some})
    return worded(re.sub(r"([?!][^ ”]*”)\.", r"\1", filled))


def kind_of(question: str) -> Question:
    """It goes by the last sentence, as the others set the scene."""
    last = re.split(r"(?<=\w{3}[.!]) ", question)[-1]
    words = re.sub(r"^(so|and|but|ok|okay|now|well) |\W+$", "", fold(last).replace("what's", "what is"))
    kind: Question = next((kind for kind, start in _QUESTIONS.items() if re.match(start, words)), "yes or no")
    return "yes or no" if kind == "one or the other" and _ASKS_FOR_ANY.search(words) else kind


def yes_or_no(odds: str, known: Known, dice: Dice) -> generators.Answer:
    answer = generators.ask_oracle(odds, dice)
    if answer.twist and any(known):
        return answer._replace(twist=_drawn_on(known, TABLES.twists, dice))
    return answer


class Prompt(NamedTuple):
    text: str
    # For a newcomer, the seed that `generators` makes them from.
    stranger: int | None = None


def open_answer(kind: Question, known: Known, dice: Dice, question: str = "") -> Prompt:
    if kind == "who":
        return _who(known, dice)
    someone = generators.generate("npc", dice)
    names = [fold(word) for name in known.people for word in name.split()]
    is_of_a_person = _ABOUT_A_PERSON.search(fold(question)) or {*names} & {
        *re.findall(r"\w+", fold(question))
    }
    deed = dice.pick(TABLES.deeds)
    answers: dict[Question, str] = {
        "description": f"{dice.pick(TABLES.qualities)}. {dice.pick(TABLES.details)}",
        "what they do": capitalised(deed),
        "what they want": someone["Wants"],
        "a name": f"{someone['NPC']}.",
        "how many": dice.pick(TABLES.amounts),
        "where": dice.pick(TABLES.whereabouts),
        "when": dice.pick(TABLES.times),
        "one or the other": dice.pick([*["The first."] * 4, *["The second."] * 4, "Both.", "Neither."]),
    }
    if is_of_a_person:
        answers["description"] = f"{someone['Who']} {someone['Manner']}"
    return Prompt(answers.get(kind) or f"{dice.pick(TABLES.actions)} {dice.pick(TABLES.themes)}.")


def _who(known: Known, dice: Dice) -> Prompt:
    # The more people the story has, the likelier it is one of them, up to two times in three.
    if dice.pick(range(6)) < min(len(known.people), 4):
        return Prompt(f"Someone you know: {dice.pick(known.people)}.")
    seed = dice.pick(generators.SEEDS)
    name, who, *_ = generators.generate("npc", Dice(seed=seed)).values()
    return Prompt(f"Someone new: {name}. {who}", seed)


def shifted(tension: int, by: int) -> int:
    return max(CALMEST, min(WILDEST, tension + by))


class SceneTest(NamedTuple):
    face: int
    how: SceneTurn
    turn: str


def try_scene(tension: int, known: Known, dice: Dice) -> SceneTest:
    """A d10 over the tension leaves a scene as expected. Otherwise odd alters it, and even interrupts it."""
    face = dice.roll(10)
    if face > tension:
        return SceneTest(face, "expected", "")
    if face % 2:
        return SceneTest(face, "altered", dice.pick(TABLES.alterations))
    return SceneTest(face, "interrupted", _drawn_on(known, TABLES.interruptions, dice))


class Opening(NamedTuple):
    scene: str
    thread: str


def opening(number: int) -> Opening:
    return Opening(*TABLES.openings[number % len(TABLES.openings)].split(" | "))
