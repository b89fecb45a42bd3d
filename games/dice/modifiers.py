"""Reading what follows a pool or a group: keeps, rerolls, explosions and counts."""

import re
from typing import Literal

from games.dice.tree import MAX_DICE, Condition, Explosion, Keep, Pool, Reroll, Selection
from games.errors import Refusal
from games.text import shorten

_COMPARISON = r"<=|>=|<>|<|>|=(?!=)"
_POINT = rf"(?:(?P<comparison>{_COMPARISON}) ?(?P<compared>-?[0-9]++)|(?P<bare>[0-9]++))"
_NAMES = "|".join(
    (
        r"!!p|!!|!p|!o|!(?!= )|ie|e|r[oa][hl](?=[0-9])|ra(?=[0-9<>])",  # Explosions
        r"kh|kl|k|dh|dl|d(?=[0-9])|ph|pl|p(?=[0-9<>])",  # Keeps and drops
        r"ro|rr|r|ir|uo|u",  # Rerolls
        r"(?:min?|max?)(?=[0-9])|cs|cf|sa|sd|s(?![0-9])",
        r"t(?=[0-9])|f(?=[0-9<>=])|(?=[<>=])",  # Successes and failures
    )
)
# A letter may follow a modifier only if it starts more notation, so that "kick" isn't read as k.
_MORE_NOTATION = (
    r"(?:[kd][hl]|k)?(?:x|[a-z]{1,3}[0-9<>=!])|(?:[kd][hl]|k|s[ad]?|uo?|e|r[or]?|cs|cf)(?!\w|-[a-z]{3})"
)
_NO_WORD_FOLLOWS = rf"(?:(?![^\W\d]|'|\.[0-9]|-[a-z]{{3}})|(?={_MORE_NOTATION}))"
MODIFIER = re.compile(rf"(?P<space> ?)(?P<name>{_NAMES}){_POINT}?{_NO_WORD_FOLLOWS}")
GROUP_MODIFIERS = ("kh", "kl", "k", "dh", "dl", "d", "ph", "pl", "p")
BRACE_MODIFIERS = (*GROUP_MODIFIERS, "", "t", "f", "s", "sa", "sd")

_KEEPS = {"kh": "kh", "kl": "kl", "k": "kh", "dh": "dh", "dl": "dl", "d": "dl", "ph": "dh", "pl": "dl"}
_ORDERS: dict[str, Literal["ascending", "descending"]] = {
    "s": "ascending",
    "sa": "ascending",
    "sd": "descending",
}
_WORDS = {"<": "under {}", "<=": "{} or less", ">": "over {}", ">=": "{} or more", "<>": "anything but {}"}


def in_words(condition: Condition) -> str:
    return _WORDS.get(condition.comparison, "exactly {}").format(condition.target)


class Modifier:
    """One modifier as typed. It adds a note to `notes` wherever other bots would read it differently."""

    def __init__(self, found: re.Match[str], notes: list[str]) -> None:
        self.name, self.text, self._notes = found["name"], found[0].replace(" ", ""), notes
        self._is_spaced, self.comparison = bool(found["space"]), found["comparison"] or ""
        digits = found["compared"] or found["bare"]
        self.number = None if digits is None else int(digits)

    def _note(self, meaning: str) -> None:
        self._notes.append(f"{self.text} {meaning}.")

    def _condition(self, default: int = 0, bare: str = "") -> Condition:
        return Condition(self.comparison or bare, default if self.number is None else self.number)

    def _refusal(self, why: str) -> Refusal:
        return Refusal(f"⟦{shorten(self.text, 30)}⟧ {why}.")

    def keep(self) -> Keep | None:
        if self.name in ("k", "p") and (self.comparison or self.name == "p"):
            condition = self._condition()
            self._note(f"{'keeps' if self.name == 'k' else 'drops'} whatever is {in_words(condition)}")
            return ("k" if self.name == "k" else "d") + condition.comparison, condition.target
        if self.name not in _KEEPS:
            return None
        if self.comparison:
            raise self._refusal(f"needs a count first, as in ⟦{self.name}1{self.comparison}{self.number}⟧")
        number = 1 if self.number is None else self.number
        if self.name == "k":
            self._note(f"keeps the highest {number}")
        elif self.name == "d" and self._is_spaced:
            self._note(f"drops the lowest {number}. To add a die, write +{self.text}")
        return _KEEPS[self.name], number

    def select(self, selection: Selection) -> None:
        if self.name in _ORDERS:
            selection.order = _ORDERS[self.name]
        elif self.name == "f":
            if selection.failure:
                raise self._refusal("is a second rule for failures. Remove one")
            selection.failure = self._condition(bare="<=")
            if self.comparison in ("<", ">") or (not self.comparison and self.number != 1):
                self._note(f"takes a success away for each that is {in_words(selection.failure)}")
        elif selection.success:
            raise self._refusal("is a second rule for successes. Remove one")
        else:
            selection.success = self._condition(bare=">=")
            if self.name != "t":
                self._note(f"counts each that is {in_words(selection.success)}. To test the total, write vs")

    def apply(self, pool: Pool) -> None:
        pool.text += self.text
        if keep := self.keep():
            pool.selection.keeps += (keep,)
        elif self.name in BRACE_MODIFIERS:
            self.select(pool.selection)
        elif self.name in ("cs", "cf"):
            self._note("only marks criticals, so it changes nothing")
        else:
            if pool.selection.keeps:
                self._note("is done before any die is kept or dropped")
            self._change_dice(pool)

    def _change_dice(self, pool: Pool) -> None:
        name = self.name
        if name[0] == "!" or name in ("e", "ie", "ra"):
            return self._explode(pool)
        if name in ("r", "rr", "ro", "ir"):
            return self._reroll(pool)
        if name[0] == "u":
            if self.number is not None and not self.comparison:
                raise self._refusal("has a limit on retries, which I don't take. Use ⟦u⟧ or ⟦uo⟧")
            condition = self._condition() if self.comparison else Condition(">=", -1)
            pool.unique = Reroll(condition.comparison, condition.target, once=name == "uo")
        elif name[0] == "r":
            pool.reroll_ranked = (name[1:], self.number or 0)
        elif name.startswith("mi"):
            pool.least = self.number
        else:
            pool.most = self.number
        return None

    def _explode(self, pool: Pool) -> None:
        if pool.explosion:
            raise self._refusal("is a second explosion. Use one, with a range if need be, as in ⟦3d6!>=5⟧")
        # Dice Maiden puts a space before its e, and Avrae never does.
        is_maidens = self.name == "e" and self._is_spaced
        limit: Literal["", "each", "one"] = "each" if is_maidens or self.name == "!o" else ""
        on = None if self.number is None else self._condition(bare=">=" * (is_maidens or self.name == "ie"))
        compounds, penetrates = self.name.startswith("!!"), self.name.endswith("p")
        pool.explosion = Explosion(on, compounds, penetrates, "one" if self.name == "ra" else limit)
        if self.name == "e" or (on and self.name[0] == "!" and on.comparison not in ("<=", ">=")):
            how_often = "but the new die can't explode" if limit else "and the new die can explode too"
            self._note(f"adds a die for each that is {in_words(on) if on else 'the top face'}, {how_often}")

    def _reroll(self, pool: Pool) -> None:
        condition = self._condition(default=pool.faces[0], bare="<=" * (self.name == "ir"))
        reroll = Reroll(condition.comparison, condition.target, once=self.name == "ro")
        pool.rerolls += (reroll,)
        if self.comparison in ("<", ">") or (self.name == "r" and self.number and not self.comparison):
            how_often = "once" if reroll.once else "until it isn't"
            self._note(f"rerolls a die that is {in_words(condition)}, {how_often}")


def check_keeps(text: str, keeps: tuple[Keep, ...], count: int | None, notes: list[str]) -> None:
    """`count` is None where there is no telling how many there will be."""
    for how, number in keeps:
        if how[1:] in ("h", "l") and not 1 <= number <= (count or MAX_DICE):
            raise Refusal(
                f"⟦{shorten(text, 30)}⟧ can keep or drop 1 at least, and {count or MAX_DICE} at most."
            )
    if len(keeps) > 1:
        are_all_keeps = all(how[0] == "k" for how, _ in keeps)
        notes.append(
            "Keeps in a row add up."
            if are_all_keeps
            else "Each keep or drop works on what the last one left."
        )


def check_selection(text: str, selection: Selection) -> None:
    if selection.failure and not selection.success:
        raise Refusal(f"⟦{shorten(text, 30)}⟧ counts failures but no successes. Write it like ⟦6d10>=8f1⟧.")


def check_ends(pool: Pool) -> None:
    """Refuse a pool whose rerolls or explosions would never stop."""
    faces = pool.faces
    endless: list[Condition] = [reroll for reroll in pool.rerolls if not reroll.once]
    if pool.explosion and not pool.explosion.limit:
        endless.append(pool.explosion.on or Condition("=", faces[-1]))
    # A condition changes its mind only beside its target, so those faces and the ends stand for all.
    probes = {faces[0], faces[-1], *(each.target + step for each in endless for step in (-1, 0, 1))}
    if all(any(each.applies(face) for each in endless) for face in probes if face in faces):
        raise Refusal(
            f"⟦{shorten(pool.text, 30)}⟧ would never stop rolling, and the limit is {MAX_DICE:,} dice. "
            "Leave it a face that neither explodes nor is rolled again."
        )
    unique = pool.unique
    if unique and not unique.once and unique.target < faces[0] and pool.count > len(set(faces)):
        raise Refusal(f"⟦{shorten(pool.text, 30)}⟧ has more dice than faces, so they can't all differ.")
