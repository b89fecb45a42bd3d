"""Reading a line of fire, such as `6 laser rifles at 10 man armor:C covering`."""

import re
from collections.abc import Sequence
from contextlib import suppress

from games.errors import Refusal
from games.starguard.matrices import SIZES, Rulebook
from games.starguard.words import FILLERS, INCHES, KEYS, KEYWORDS, Phrase, words_of
from games.text import clean, closest, fold, listed, shorten

EXAMPLE = "6 laser rifles at 10 man armor:C covering"
MAX_LINE = 300
_AIMED_AT = ("at", "on", "vs", "against", "target")
_PARTS = {"count": "number of weapons", "armour": "armor", "special": "vehicle", "kind": "kind of target"}

# What was said of each part: count, weapon, range, size, armour, unit and so on.
Order = dict[str, str]


def _is_number(word: str) -> bool:
    return re.fullmatch(r"[0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,9}", word) is not None


def _counts_figures(words: Phrase) -> bool:
    """As in "3 figures", but not in "10 figures 3", where the 10 is a range."""
    _, word, number, unit = (*words, "", "", "")[:4]
    return word == "figures" and (not _is_number(number) or unit in INCHES)


class OrderReader:
    def __init__(self, book: Rulebook, units: Sequence[str]) -> None:
        self._book, self._units = book, units
        self._armours = {words_of(armour) for weapon in book.weapons for armour in weapon.armours}
        names = {words_of(weapon.name): weapon.name for weapon in book.weapons}
        spellings: dict[Phrase, set[str]] = {}
        for words, name in names.items():  # "lasers" or "rifles" will do, if only one weapon has the word.
            for short in (words[:1], words[-1:]):
                for form in _plurals(short) if len(short[0]) > 2 and short[0].isalpha() else ():
                    spellings.setdefault(form, set()).add(name)
        # Later entries win.
        self._weapons = {
            **{form: min(found) for form, found in spellings.items() if len(found) == 1},
            **{form: name for words, name in names.items() for form in _plurals(words)},
            **names,
        }
        self._phrases: dict[Phrase, tuple[str, str]] = {
            **{form: ("weapon", name) for form, name in self._weapons.items()},
            **{words_of(special.name): ("special", special.name) for special in book.specials},
            **{("vehicle", *words_of(special.name)): ("special", special.name) for special in book.specials},
            **{words_of(name): ("unit", name) for name in units},
            **{("target", *words_of(name)): ("unit", name) for name in units},
            **KEYWORDS,
        }

    def read(self, line: str) -> Order:
        if len(line) > MAX_LINE:
            raise Refusal(f"That line is too long. The limit is {MAX_LINE} characters.")
        if re.search(r"(?i)firers? mov\w+ fast", clean(line)):
            raise Refusal("Only a target's speed counts. Say ⟦firer-moved⟧ and, if it was, ⟦target-fast⟧.")
        order: Order = {}
        words, before = words_of(line), ""
        while words:
            length, part, value = self._next(words, order)
            if part == "unit" and "weapon" not in order and not {before, words[0]} & set(_AIMED_AT):
                raise Refusal(
                    f"Is {value} the target? Name it after the weapon. I don't need the firer's name."
                )
            if part == "motion" and part in order:  # The −4 is in place of the −2.
                value = order[part] = "fast" if "fast" in (value, order[part]) else value
            if part and order.setdefault(part, value) != value:
                raise Refusal(
                    f"That gives the {_PARTS.get(part, part)} twice: {order[part]} and {value}. Keep one."
                )
            words, before = words[length:], words[:length][-1]
        return order

    def _phrase_length(self, words: Phrase) -> int:
        return next(
            (length for length in range(min(len(words), 62), 0, -1) if words[:length] in self._phrases), 0
        )

    def _next(self, words: Phrase, order: Order) -> tuple[int, str, str]:
        """How many words go together, and what they say."""
        word, after = words[0], (*words, "")[1]
        if word in KEYS:
            return self._keyed(words)
        if length := self._phrase_length(words):
            # A squad may be called Rifles, so such a word is the weapon only until there is one.
            weapon = "weapon" not in order and self._weapons.get(words[:length])
            return (length, "weapon", weapon) if weapon else (length, *self._phrases[words[:length]])
        if word in ("x", "×") and _is_number(after) and "count" not in order:
            return 2, "count", after
        if KEYS.get(after) == "armour" and (word,) in self._armours and words[2:3] not in self._armours:
            return 2, "armour", word.upper()
        if _is_number(word):
            if _counts_figures(words):
                return 2, "figures", word
            is_range = after in INCHES or (after not in ("x", "×") and "weapon" in order)
            return 1 + (after in INCHES), "range" if is_range else "count", word
        if word in FILLERS:
            return 1, "", ""
        raise self._unknown(words)

    def _keyed(self, words: Phrase) -> tuple[int, str, str]:
        part, (value, after) = KEYS[words[0]], (*words, "", "")[1:3]
        if part == "armour" and value:
            start = 1 + (value == "class")
            length = next((n for n in (3, 2) if words[start : start + n] in self._armours), 1)
            return start + length, part, "".join(words[start : start + length]).upper()
        if _is_number(value) and not self._phrase_length(words[1:]) and not _counts_figures(words[1:]):
            return 2 + (after in INCHES), part, value
        if words[0] == "at" and value:
            return 1, "", ""
        raise Refusal(f"“{words[0]}” needs its value after it, as in ⟦{EXAMPLE}⟧.")

    def _unknown(self, words: Phrase) -> Refusal:
        if words[0] in ("moved", "moving"):
            return Refusal("Who moved? Say ⟦firer-moved⟧, ⟦target-moved⟧ or ⟦fast⟧. No dice were rolled.")
        if words[0] in ("feet", "ft", "cm"):
            return Refusal("Give the range in inches. No dice were rolled.")
        known = [text for texts in self._vocabulary().values() for text in texts]
        near = [text for text in known if len(words[0]) > 3 and closest(words[0], [text, *text.split()], 1)]
        advice = f"Did you mean {listed([*dict.fromkeys(near)][:3], 'or')}?" if near else f"Try ⟦{EXAMPLE}⟧."
        return Refusal(f"I don't know “{shorten(words[0], 40)}”. {advice} No dice were rolled.")

    def _vocabulary(self, weapon: str = "") -> dict[str, list[str]]:
        weapons = self._book.weapons
        armours = {armour for each in weapons if weapon in ("", each.name) for armour in each.armours}
        return {
            "weapon": [each.name for each in weapons],
            "unit": list(self._units),
            "size": list(SIZES),
            "armour": [f"armor:{armour}" for armour in sorted(armours)],
            "covering": ["covering"],
            "firer": ["firer-moved"],
            "motion": ["target-moved", "fast"],
            "screen": ["screened"],
            "kind": ["robot", "vehicle", "living"],
            "special": [f"vehicle:{special.name}" for special in self._book.specials],
        }

    def suggestions(self, typed: str) -> list[str]:
        """What was typed, since Enter may take the first, and then ways to finish its last word or go on."""
        if not (line := clean(typed)) or len(line) > 100:
            return [EXAMPLE, *(f"1 {weapon.name}" for weapon in self._book.weapons)] * (not line)
        found, pieces = [line], line.split()
        for cut in range(len(pieces), max(-1, len(pieces) - 4), -1):
            head, fragment = " ".join(pieces[:cut]), fold(" ".join(pieces[cut:]))
            with suppress(Refusal):
                following = self._following(self.read(head), anything=bool(fragment))
                found += [f"{head} {text}".strip() for text in following if fold(text).startswith(fragment)]
        return found

    def _following(self, order: Order, anything: bool) -> list[str]:
        words = self._vocabulary(order.get("weapon", ""))
        has_target = "unit" in order or "size" in order
        if anything:
            return [text for part, texts in words.items() if part not in order for text in texts]
        if "weapon" not in order:
            return words["weapon"]
        if "range" not in order:
            return [
                f"at {end}"
                for each in self._book.weapons
                if each.name == order["weapon"]
                for end in each.bands
            ]
        if not has_target:
            return [*words["size"], *words["unit"]]
        if "unit" not in order and "armour" not in order:
            return words["armour"]
        parts = ("covering", "firer", "motion", *("screen", "kind", "special") * ("unit" not in order))
        return [text for part in parts if part not in order for text in words[part]]


def _plurals(words: Phrase) -> list[Phrase]:
    *start, last = words
    return [(*start, form) for form in (last, f"{last}s", f"{last}es", f"{last.removesuffix('y')}ies")]
