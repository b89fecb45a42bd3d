"""The names that a typed roll may use, and finding them from whole or begun words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import DIFFICULTIES
from games.operation_future.rules.roll_words import HELP_WORDS, PRIVACY_WORDS, Token
from games.operation_future.rules.skills import STARTER_SKILLS
from games.operation_future.sheets.sheet import Kind, Sheet
from games.text import fold

MAX_WORDS_IN_A_NAME = 12


@dataclass(frozen=True)
class Cast:
    """Who and what one player's roll can name."""

    rules: HouseRules
    hero: Sheet | None = None
    # The sheets that this player may roll as.
    playable: Sequence[Sheet] = ()
    # The sheets that this player can see: helpers and starships.
    party: Sequence[Sheet] = ()

    @property
    def features(self) -> list[str]:
        return [name for sheet in self.party if sheet.kind is Kind.SHIP for name in sheet.abilities]


@dataclass(slots=True)
class Term:
    kind: str  # stat, skill, word, gear, ability, ship, tn or assist; or name, for a key's value
    name: str
    # Begun words prefer what is on the sheet to what merely exists.
    at_hand: bool = True
    folded: str = field(init=False)

    def __post_init__(self) -> None:
        self.folded = fold(self.name)


class Match(NamedTuple):
    terms: list[Term]
    length: int


def terms_for(sheet: Sheet | None, cast: Cast) -> Sequence[Term]:
    """Every name, in the order that settles which is meant when two are spelt alike."""
    own = sheet or Sheet(name="")
    return _terms(
        tuple(own.stat_names(cast.rules)),
        tuple(own.best_skills()),
        tuple(item.name for item in own.gear),
        tuple(own.abilities),
        tuple(cast.features),
        # As plain text: every server shares the cache, and two heroes of one name have different players.
        tuple(str(other.name) for other in cast.party if other.kind is not Kind.SHIP),
    )


@lru_cache(maxsize=256)
def _terms(*groups: tuple[str, ...]) -> Sequence[Term]:
    stats, skills, gear, abilities, features, helpers = groups
    first: dict[str, Term] = {}
    for kind, names, at_hand in (
        ("stat", stats, True),
        ("skill", skills, True),
        ("word", (*HELP_WORDS, *PRIVACY_WORDS), False),
        ("gear", gear, True),
        ("ability", abilities, True),
        ("ship", features, True),
        ("skill", STARTER_SKILLS, False),
        ("tn", DIFFICULTIES, False),
        ("assist", helpers, False),
    ):
        for name in names:
            first.setdefault(fold(name), Term(kind, name, at_hand))
    return tuple(first.values())


def match(tokens: Sequence[Token], terms: Sequence[Term]) -> Match:
    """What the longest run of leading tokens names. More than one term means that it is ambiguous."""
    if tokens[0].kind == "quoted":
        return Match(_named_by(fold(tokens[0].text), terms), 1)
    run: list[str] = []
    found = Match([], 1)
    for token in tokens[:MAX_WORDS_IN_A_NAME]:
        if token.kind in ("key", "quoted"):
            break
        run.append(fold(token.text))
        typed = " ".join(run)
        if named := _named_by(typed, terms):
            found = Match(named, len(run))
        elif len(typed) > 1:
            break
    return found


def _named_by(typed: str, terms: Sequence[Term]) -> list[Term]:
    words = typed.split()
    begun = []
    for term in [term for term in terms if term.folded.startswith(words[0])]:
        name = term.folded
        if name == typed or name.replace(" ", "") == typed:
            return [term]
        whole = name.split()
        if len(typed) > 1 and len(words) <= len(whole) and all(map(str.startswith, whole, words)):
            begun.append(term)
    return [term for term in begun if term.at_hand] or begun
