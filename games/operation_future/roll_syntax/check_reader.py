"""Reading the words of a judgement, such as `intellect sensors tn:7 assist`, into a check."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.dice.notation import looks_like_dice
from games.errors import Refusal
from games.operation_future.roll_syntax.vocabulary import Cast, Term, match, terms_for
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import DIFFICULTIES, Check, Part, difficulty_name
from games.operation_future.rules.roll_words import (
    HELP_WORDS,
    KEYS,
    PRIVACY_WORDS,
    TN_WORDS,
    Token,
    as_typed,
    privacy_meant,
    tokenize,
)
from games.operation_future.rules.skills import usual_stat
from games.operation_future.sheets.sheet import Item, Kind, Sheet, by_name
from games.references import ref
from games.text import MAX_NAME, checked_name, closest, find_exact, fold, is_typo_of, listed, shorten

MAX_TN = 99
MAX_BONUS = 50
MAX_EXTRA_DICE = 10
_MINUS_HELP = re.compile(rf"(?<!\S)-(?:{'|'.join(HELP_WORDS)})\b", re.IGNORECASE)


class Fix(NamedTuple):
    label: str
    text: str


class Unclear(Refusal):
    """A roll that can't be read, with whole rolls that may have been meant."""

    def __init__(self, message: str, fixes: Sequence[Fix]) -> None:
        super().__init__(message)
        self.fixes = list(fixes)


class NoSheet(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "You have no hero here yet. Make one below or with ⟦/sheet create⟧, "
            "or roll with numbers: ⟦/roll 3 2 tn:7⟧."
        )


def parts_from(sheet: Sheet, stat: str, skill: str, rules: HouseRules) -> tuple[list[Part], list[str]]:
    """A stat and a skill as the sheet has them, with notes on whatever may surprise the roller."""
    parts, notes = [Part(name=stat, value=sheet.stat(stat))], []
    if not find_exact(stat, sheet.stats):
        notes.append(f"{stat} isn't set on the sheet, so it counts 0.")
    if sheet.damage >= rules.down:
        notes.append(f"{ref(sheet.name)} is {rules.rank_name(sheet.damage)}, and out of the scene.")
    if not skill:
        return parts, [*notes, "No skill was named, so it counts 0."]
    if skill not in sheet.skills:
        notes.append(f"Untrained in {skill}, so it counts 0.")
    return [*parts, Part(name=skill, value=sheet.skills.get(skill, 0))], notes


@dataclass
class CheckReader:
    """Reads one roll. After `read`, its fields say who rolls, how privately, and what it uses up."""

    text: str
    cast: Cast
    # Lets the words after a macro override its TN.
    last_tn_wins: bool = False
    sheet: Sheet | None = None
    privacy: str = ""
    used_up: list[Item] = field(default_factory=list)
    _named: dict[str, str] = field(default_factory=dict)
    _numbers: list[Token] = field(default_factory=list)
    _ambiguous: list[tuple[list[Token], list[Term]]] = field(default_factory=list)
    _helpers: list[str] = field(default_factory=list)
    _modifier: int = 0
    _weapon: int | None = None
    _tn: int | None = None

    def read(self) -> Check:
        if self.text.endswith(("+", "-")):
            raise Refusal(f"The last “{self.text[-1]}” has no number after it. Add one, or remove it.")
        if minus := _MINUS_HELP.search(self.text):
            raise Refusal(
                f"A roll can't lose a die, so ⟦{minus[0]}⟧ means nothing. A penalty is written ⟦-1⟧."
            )
        tokens = self._choose_sheet(tokenize(self.text))
        terms = terms_for(self.sheet, self.cast)
        while tokens:
            tokens = tokens[self._read_next(tokens, terms) :]
        self._settle_ambiguous()
        parts, notes = self._parts()
        if abs(self._modifier) > MAX_BONUS:
            raise Refusal(f"Modifiers can add up to {MAX_BONUS} either way. Use a smaller one.")
        tn = self.cast.rules.default_tn if self._tn is None else self._tn
        if self._tn is None:
            notes.append(f"No TN was given, so it is {difficulty_name(tn) or 'the usual'} ({tn}).")
        return Check(
            parts=parts,
            tn=tn,
            modifier=self._modifier,
            helpers=self._helpers,
            strict=self.cast.rules.strict_tiers,
            notes=notes,
            weapon=self._weapon,
        )

    def _choose_sheet(self, tokens: list[Token]) -> list[Token]:
        """Take out `as:NAME` first, because every other word depends on whose sheet it is."""
        self.sheet = self.cast.hero
        places = [index for index, token in enumerate(tokens) if token[:2] == ("key", "as")]
        if not places:
            return tokens
        if len(places) > 1:
            raise Refusal("A roll has one ⟦as:⟧. Remove the other.")
        at = places[0]
        sheets = by_name(self.cast.playable)
        name, length = self._value(tokens[at:], list(sheets), "a sheet that you can roll for")
        self.sheet = sheets[name]
        return tokens[:at] + tokens[at + length :]

    def _read_next(self, tokens: list[Token], terms: Sequence[Term]) -> int:
        """Read whatever the tokens start with, and return how many that took."""
        token = tokens[0]
        if token.kind == "key" or (token.kind == "word" and fold(token.text) in TN_WORDS):
            return self._read_keyed(tokens)
        if token.kind == "modifier":
            self._modifier += int(token.text.replace(" ", ""))
            return 1
        found, length = match(tokens, terms)
        if token.kind == "number" and length == 1:
            self._numbers.append(token)
        elif len(found) == 1:
            if not self._is_named_next(found[0], tokens[length:], terms):
                self._check_spelt_out(found[0], tokens[:length])
                self._accept(found[0])
        elif found:
            self._ambiguous.append((tokens[:length], found))
        else:
            raise self._unknown(tokens, terms)
        return length

    def _is_named_next(self, term: Term, rest: list[Token], terms: Sequence[Term]) -> bool:
        """Whether this is the "gear" of "gear hand scanner", or the "assist" of "assist Rex": one die."""
        if term.kind != "word" or not rest or rest[0].kind == "key":
            return False
        return [following.kind for following in match(rest, terms).terms] == [term.name]

    def _check_spelt_out(self, term: Term, typed: list[Token]) -> None:
        gear = self.sheet.gear if self.sheet and term.kind == "gear" else []
        if any(item.one_use and item.name == term.name for item in gear) and fold(self._span(typed)) != fold(
            term.name
        ):
            raise self._did_you_mean(typed, "would use up an item", [term.name])

    def _read_keyed(self, tokens: list[Token]) -> int:
        key = fold(tokens[0].text)
        if len(tokens) < 2 or tokens[1].kind == "key":
            example = "tn:7" if key in TN_WORDS else f"{key}:NAME"
            raise Refusal(f"⟦{key}⟧ needs something after it, as in ⟦{example}⟧.")
        value = tokens[1]
        if key in HELP_WORDS and value.kind == "word" and fold(value.text) in (*PRIVACY_WORDS, *KEYS):
            self._add_helper(key)  # A stray colon mustn't turn "secret" into a helper's name.
            return 1
        if key in TN_WORDS:
            return self._read_tn(tokens)
        if key == "damage":
            if value.kind != "number" or not 1 <= int(value.text) <= 9:
                raise Refusal("A weapon's Damage is from 1 to 9, as in ⟦damage:2⟧.")
            self._weapon = int(value.text)
            return 2
        if key == "skill":
            known = [term.name for term in terms_for(self.sheet, self.cast) if term.kind == "skill"]
            self._accept(Term("skill", find_exact(value.text, known) or checked_name(value.text, "skill")))
            return 2
        if value.kind in ("number", "modifier"):
            count = int(value.text.replace(" ", ""))
            if not 0 <= count <= MAX_EXTRA_DICE:
                raise Refusal(f"A roll takes from 0 extra dice to the limit of {MAX_EXTRA_DICE}.")
            for _ in range(count):
                self._add_helper(key)
            return 2
        if key == "assist":
            return self._read_assistant(tokens)
        own = self.sheet or Sheet(name="")
        ships = [sheet.name for sheet in self.cast.party if sheet.kind is Kind.SHIP]
        names = {"gear": [item.name for item in own.gear], "ability": own.abilities}
        where = "on the sheet" if key in names else "a feature of the crew's starship"
        name, length = self._value(tokens, names.get(key, self.cast.features + ships), where)
        self._accept(Term(key, name))
        return length

    def _read_tn(self, tokens: list[Token]) -> int:
        if fold(tokens[1].text) in TN_WORDS:  # "vs tn 7"
            return 1
        if tokens[1].kind in ("number", "modifier"):
            tn, length = int(tokens[1].text.replace(" ", "")), 2
        else:
            name, length = self._value(tokens, list(DIFFICULTIES), "a whole number or a difficulty")
            tn = DIFFICULTIES[name]
        self._set_tn(tn)
        return length

    def _set_tn(self, tn: int) -> None:
        if not 1 <= tn <= MAX_TN:
            raise Refusal(f"A TN is from 1 to {MAX_TN}. Standard is ⟦tn:8⟧.")
        if self._tn not in (None, tn) and not self.last_tn_wins:
            raise Refusal(f"That names two TNs, {self._tn} and {tn}. Keep one.")
        self._tn = tn

    def _read_assistant(self, tokens: list[Token]) -> int:
        found, length = match(tokens[1:], [Term("name", sheet.name) for sheet in self.cast.party])
        near = closest(tokens[1].text, [sheet.name for sheet in self.cast.party], limit=1)
        near += [word for word in PRIVACY_WORDS if is_typo_of(tokens[1].text, word)]
        if not found and near and tokens[1].kind != "quoted":
            error = self._did_you_mean(tokens[1:2], "isn't in the party", near)
            error.fixes.append(
                Fix(f"No, {tokens[1].text}", self._replace(tokens[1:2], f'"{tokens[1].text}"'))
            )
            raise error
        # A helper needs no sheet: any major NPC may lend a hand.
        name = (
            found[0].name if len(found) == 1 else checked_name(self._span(tokens[1 : length + 1]).strip('"'))
        )
        self._accept(Term("assist", name))
        return 1 + length

    def _value(self, tokens: list[Token], names: list[str], wanted: str) -> tuple[str, int]:
        """The name that follows the key in tokens[0], and how many tokens both took."""
        if len(tokens) < 2:
            raise Refusal(f"⟦{tokens[0].text}:⟧ needs a name after it.")
        names = list(dict.fromkeys(names))
        found, length = match(tokens[1:], [Term("name", name) for name in names])
        if len(found) == 1:
            return found[0].name, 1 + length
        typed = tokens[1 : 1 + length]
        options = [term.name for term in found] or closest(self._span(typed), names) or names[:8]
        problem = "is ambiguous" if found else f"isn't {wanted}"
        raise self._did_you_mean(typed, problem, options)

    def _accept(self, term: Term) -> None:
        if term.kind in ("stat", "skill"):
            if earlier := self._named.get(term.kind):
                raise Refusal(
                    f"A roll takes one {term.kind}, and that names {earlier} and {term.name}. Keep one."
                )
            self._named[term.kind] = term.name
        elif term.kind == "assist" and self.sheet and fold(term.name) == fold(self.sheet.name):
            raise Refusal(f"{term.name} can't assist their own roll. Name someone else, or say ⟦assist⟧.")
        elif term.kind == "tn":
            self._set_tn(DIFFICULTIES[term.name])
        elif term.kind == "word" and term.name in PRIVACY_WORDS:
            self.privacy = "blind" if self.privacy == "blind" else term.name
        elif term.kind != "word" and find_exact(term.name, self._helpers):
            raise Refusal(f"{term.name} is named twice, and adds only one die. Remove one.")
        else:
            self._add_helper(
                next((each.name for each in self.cast.party if each.name == term.name), term.name)
            )
            if term.kind == "gear" and self.sheet:
                items = [item for item in self.sheet.gear if item.name == term.name]
                self.used_up += items[:1] if all(item.one_use for item in items) else []

    def _add_helper(self, name: str) -> None:
        if len(self._helpers) >= MAX_EXTRA_DICE:
            raise Refusal(f"That is too many extra dice. The limit is {MAX_EXTRA_DICE}.")
        self._helpers.append(name)

    def _settle_ambiguous(self) -> None:
        for typed, found in self._ambiguous:
            # Beside a skill, "int" can only be the stat.
            open_slots = [term for term in found if term.kind not in self._named] or found
            if len(open_slots) > 1:
                raise self._did_you_mean(typed, "is ambiguous", [term.name for term in open_slots])
            self._accept(open_slots[0])

    def _parts(self) -> tuple[list[Part], list[str]]:
        if self._numbers and (self._named or len(self._numbers) > 2):
            raise NoSheet if self._named and not self.sheet else self._stray_number()
        if self._numbers:
            parts = [Part(value=int(number.text)) for number in self._numbers]
            if sum(part.value for part in parts) > MAX_BONUS:
                raise Refusal(f"A stat and a skill can add up to {MAX_BONUS} at most. Use smaller numbers.")
            return parts, []
        if not self._named:
            raise Refusal("Name a stat and a skill, as in ⟦intellect sensors tn:7⟧, or dice, as in ⟦2d6+3⟧.")
        if not self.sheet:
            raise NoSheet
        return self._named_parts(self.sheet)

    def _stray_number(self) -> Unclear:
        number = self._numbers[-1]
        before = self.text[: number.start].rstrip()
        options = [f"+{number.text}"] if self._tn else [f"tn:{number.text}", f"+{number.text}"]
        fixes = [Fix(option, self._replace([number], option)) for option in options]
        last_word = before.rpartition(" ")[2].lower()
        if last_word in HELP_WORDS:
            fixes.insert(0, Fix(f"{last_word}:{number.text}", f"{before}:{self.text[number.start :]}"))
        elif self._named and len(self._numbers) > 1:
            bare = self.text
            for token in reversed(self._numbers):
                bare = bare[: token.start] + bare[token.end :]
            return Unclear(
                "Your sheet has the numbers, so only name them.", [Fix("Roll from the sheet", bare)]
            )
        meanings = listed([fix.label for fix in fixes], "or")
        return Unclear(f"{shorten(number.text, 9)} stands alone. Did you mean {meanings}?", fixes)

    def _named_parts(self, sheet: Sheet) -> tuple[list[Part], list[str]]:
        stat, skill = self._named.get("stat"), self._named.get("skill", "")
        if stat is None:
            usual = usual_stat(skill)
            first = self.cast.rules.stat_for(usual) if usual else ""
            stats = sorted(sheet.stat_names(self.cast.rules), key=lambda name: name != first)
            fixes = [Fix(f"{name} {sheet.stat(name)}", f"{as_typed(name)} {self.text}") for name in stats]
            raise Unclear(f"Which stat goes with {skill}?", fixes)
        return parts_from(sheet, stat, skill, self.cast.rules)

    def _unknown(self, tokens: list[Token], terms: Sequence[Term]) -> Refusal:
        typed = tokens[:1]
        if looks_like_dice(typed[0].text):
            return Refusal(
                "A judgement brings its own dice. Add one with ⟦assist⟧, or roll plain dice alone."
            )
        near = closest(typed[0].text, [term.name for term in terms] + list(TN_WORDS))
        while not near and typed[0].kind == "word" and len(typed) < min(3, len(tokens)):
            following = tokens[len(typed)]
            if (
                following.kind != "word"
                or fold(following.text) in TN_WORDS
                or privacy_meant(following.text)
                or match([following], terms).terms
            ):
                break
            typed.append(following)
        words = self._span(typed).strip("\"'")
        error = self._did_you_mean(
            typed, "isn't a word I know", near or closest(words, [t.name for t in terms])
        )
        has_skill = "skill" in self._named or any(
            [term.kind for term in match(tokens[index:], terms).terms] == ["skill"]
            for index in range(len(typed), len(tokens))
            if tokens[index - 1].kind != "key"
        )
        if self.sheet and not has_skill and len(words) <= MAX_NAME:
            error.fixes.append(Fix(f"Roll {words} untrained", self._replace(typed, f'skill:"{words}"')))
        return error

    def _did_you_mean(self, typed: list[Token], problem: str, names: list[str]) -> Unclear:
        names = names[:8]
        advice = f"Did you mean {listed(names, 'or')}?" if names else "⟦/help⟧ lists what a roll can say."
        words = shorten(self._span(typed).strip('"'), MAX_NAME)
        return Unclear(
            f"“{words}” {problem}, so nothing was rolled. {advice}",
            [Fix(name, self._replace(typed, as_typed(name))) for name in names],
        )

    def _span(self, tokens: Sequence[Token]) -> str:
        return self.text[tokens[0].start : tokens[-1].end]

    def _replace(self, tokens: Sequence[Token], replacement: str) -> str:
        return self.text[: tokens[0].start] + replacement + self.text[tokens[-1].end :]
