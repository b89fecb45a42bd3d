"""Reading plain dice notation into a tree. No die is rolled here."""

import re
from dataclasses import replace

from games.dice import aliases, modifiers
from games.dice.arithmetic import ARGUMENTS, FUNCTIONS
from games.dice.modifiers import BRACE_MODIFIERS, GROUP_MODIFIERS, MODIFIER, Modifier
from games.dice.tree import (
    FUDGE,
    MAX_DICE,
    MAX_SIDES,
    SPARSE_FUDGE,
    Bracket,
    Decimal,
    Digits,
    Expression,
    Function,
    Group,
    Negation,
    Node,
    Operation,
    Pool,
    Selection,
    pools_in,
)
from games.errors import Refusal
from games.text import plain, shorten

MAX_NUMBER = 1_000_000
MAX_DEPTH = 20
MAX_REPEATS = 20
MAX_LENGTH = 300

# Russian, Greek and Korean words and keyboards give these for d. German has w, Polish k and Swedish t,
# which need more to go on, as K9 may be a robot dog.
_D = r"(?:[dдкδв\u110b]|(?<=[0-9])[wkt](?=[0-9])|w(?=(?:[468]|1[02]|20|100)(?![0-9])))"
_SIDES = r"(?: ?([0-9]+|%)|(f(?:\.[12])?)(?![a-z]{4}|[aeioy]))"
_POOL = re.compile(rf"([0-9]*) ?({_D})(?:{_SIDES}|(?=\())")
_DIGITS = re.compile(r"dd([2-9])([2-9])(?![0-9])")
_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_FUNCTION = re.compile(rf"({'|'.join(FUNCTIONS)}) ?\(")
_WORD_WITH_X = re.compile(r"x-?(?!d ?[\d%])[^\W\d]")
_REPEAT = re.compile(r"([0-9]+)(?:x| x(?= )| ?#| (?=[0-9]+d[0-9f%]))\s*(?=\S)")
_PRODUCT = re.compile(r"//(?= ?(?:[0-9(]|d[0-9]))|/(?![/*])|[*x×÷%]")
_POWER = re.compile(r"\^|\*\*")
_COMPARISON = re.compile(r"<=|>=|==|!=|<>|[<>=≠]")
_LABEL = re.compile(r"\[(?=[^\[\]]*[^\W\d])([^\[\]]+)\] ?|/\*(.*?)\*/ ?")
_COMMENT = re.compile(r"(?://|(?<= )!(?= ?[^\W\d]))([^;]*)")
_MAIDENS_COMMENT = re.compile(r" ! ?(?!x[ 0-9(d]|[po]\b)(?=[^\W\d])")
_ADVANTAGE = re.compile(r"(?:with )?(?:(adv|advantage)|dis|disadv|disadvantage)(?!\w)")
_VERSUS = re.compile(r"(?:(?:vs\.?|versus|against) ?(?:dc|tn|ac)?|dc|tn)[:=]? ?(?=[-0-9(]|d[0-9])")
_DICE_START = re.compile(
    rf"(?:[\d\s(){{}},+\-*/x×÷.^#]|(?:{'|'.join(FUNCTIONS)}) ?\()*+(?:{_D}(?:{_SIDES}|\()|dd[2-9][2-9]\b)"
)
_IN_A_SUM = rf"[0-9 (){{}},+\-*/×÷.^%]|{'|'.join(FUNCTIONS)}|[kp][hl]?(?=[0-9])"
_SUM_ONLY = re.compile(rf"(?=.*[0-9])(?=.*[*/×÷^({{])(?:{_IN_A_SUM})++")
_SYMBOLS = {"*": "×", "x": "×", "/": "÷", "//": "÷", "==": "=", "!=": "<>", "≠": "<>"}
_PHONE_SIGNS = str.maketrans({"≥": ">=", "≤": "<="})


class StrayWords(Refusal):
    """The dice were sound, but words follow them. They may be a label without its #."""

    def __init__(self, dice: str, words: str) -> None:
        super().__init__(
            f"I don't know what “{shorten(words, 40)}” means after the dice, so nothing was rolled. "
            "⟦/help⟧ lists the notation. A label goes after #, as in ⟦2d6+3 # damage⟧."
        )
        self.dice, self.words = dice, words


def looks_like_dice(text: str) -> bool:
    """Whether a text begins as plain dice do, even if the rest is wrong."""
    return _DICE_START.match(aliases.expand(plain(text))[0].lower()) is not None


def is_arithmetic(text: str) -> bool:
    """A sum with no dice, and with something that no judgement has."""
    return len(text) <= MAX_LENGTH and _SUM_ONLY.fullmatch(text.lower()) is not None


def parse(text: str) -> Expression:
    """Read notation into a tree, or refuse it with what to write instead."""
    typed = plain(text)
    if typed.count("(") > MAX_LENGTH // 2:
        raise _too_deep()
    if len(typed) > MAX_LENGTH:
        raise Refusal(f"That roll is too long. The limit is {MAX_LENGTH} characters.")
    return _Parser(*aliases.expand(typed if typed.isascii() else typed.translate(_PHONE_SIGNS))).line()


def check_size(count: int, sides: int) -> None:
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has from 1 side to the limit of {MAX_SIDES:,}.")
    if count > MAX_DICE:
        raise Refusal(f"That is too many dice. The limit is {MAX_DICE:,} in one roll.")


def _too_deep() -> Refusal:
    return Refusal(f"Too many brackets. The limit is {MAX_DEPTH} deep.")


class _Parser:
    def __init__(self, typed: str, note: str) -> None:
        self.typed = typed
        # Letter by letter where need be, as a dotted İ grows longer and would shift all that follows.
        self.text = typed.lower() if typed.isascii() else "".join(each.lower()[0] for each in typed)
        self.at = 0
        self.notes = [note] if note else []
        # Of the roll in hand: its dice, its labels, and how many terms count successes or don't.
        self.dice = self.counted = self.summed = 0
        self.labels: list[str] = []

    def line(self) -> Expression:
        rolls, dice = [], 0
        while True:
            rolls.append(self._roll())
            dice += self.dice * rolls[-1].repeats
            stray = self._peek()
            if stray in (")", "}"):
                raise Refusal("A closing bracket has no opening one. Remove it or add a “(”.")
            if stray not in ("", ";"):
                raise StrayWords(self.typed[: self.at].strip(), self.typed[self.at :])
            self.at += 1
            if not stray or not self._peek():
                break
        check_size(dice, 1)
        if sum(roll.repeats for roll in rolls) > MAX_REPEATS:
            raise Refusal(f"That is too many rolls. The limit is {MAX_REPEATS} at once.")
        if len(rolls) == 1 and not self.notes:
            return rolls[0]
        return replace(rolls[0], more=tuple(rolls[1:]), notes=tuple(dict.fromkeys(self.notes)))

    def _roll(self) -> Expression:
        repeats = 1
        self.dice = self.counted = self.summed = 0
        self._peek()
        if found := self._take(_REPEAT):
            repeats = int(found[1])
            if not 1 <= repeats <= MAX_REPEATS:
                raise Refusal(f"A roll can be repeated from 1 time to the limit of {MAX_REPEATS}.")
            if found[0] == f"{repeats} ":
                self.notes.append(f"A number and a space repeat the roll, as {repeats}x does.")
        if self.text[self.at : self.at + 2] in ("+d", "-d"):
            self.notes.append("A sign before a die is only a sign. For advantage, write adv or dis after it.")
        root = self._sum(0)
        counts, target = bool(self.counted and not self.summed), None
        if self._peek():
            target = self._tail(root)
        label, self.labels = ", ".join(filter(None, self.labels)), []
        return Expression(root, repeats, target, label, counts)

    def _tail(self, root: Node) -> tuple[str, Node] | None:
        """Advantage, a target and a comment, in any order."""
        target, edges = None, set()
        while self._peek():
            if found := self._take(_ADVANTAGE):
                edges.add("kh" if found[1] else "kl")
            elif not target and self._take(_VERSUS):
                target = ">=", self._sum(0)
            elif not target and (found := self._take(_COMPARISON)):
                target = _SYMBOLS.get(found[0], found[0]), self._sum(0)
                self.notes.append(f"{found[0]} compares the whole total.")
            elif found := self._take(_COMMENT):
                self.labels.append(self.typed[found.start(1) : found.end()].strip())
                if found[0][0] == "!":
                    self.notes.append("A ! between spaces starts a label. To explode, write it like 2d6!.")
            else:
                break
        if len(edges) == 1:
            self._add_a_die(root, *edges)
        elif edges:
            self.notes.append("Advantage and disadvantage cancel out.")
        return target

    def _add_a_die(self, root: Node, how: str) -> None:
        pools = list(pools_in(root))
        pool = next((each for each in pools if each.sides == 20), pools[0] if pools else None)
        if not pool or pool.explosion or pool.count_from or pool.selection != Selection():
            raise Refusal("Advantage needs dice that aren't kept, counted or exploded, as in ⟦1d20+5 adv⟧.")
        if pool.count > 1:
            self.notes.append(f"That adds one die, and drops the {'lowest' if how == 'kh' else 'highest'}.")
        pool.selection.keeps, pool.count = ((how, pool.count),), pool.count + 1
        pool.text = f"{pool.count}{pool.text.lstrip('0123456789')}{how}{pool.count - 1}"
        self.dice += 1

    def _peek(self) -> str:
        """The next character, past any space or label."""
        first = self.text[self.at : self.at + 1]
        if first == " ":
            self.at += 1
            first = self.text[self.at : self.at + 1]
        if first in ("[", "/") and (found := self._take(_LABEL)):
            self.labels.append(self.typed[slice(*found.span(found.lastindex or 1))].strip())
            return self._peek()
        return first

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def _comparison(self, depth: int) -> Node:
        """Inside brackets, a comparison is worth 1 or 0."""
        node = self._sum(depth)
        if found := self._take(_COMPARISON):
            return Operation(node, _SYMBOLS.get(found[0], found[0]), self._sum(depth))
        return node

    def _sum(self, depth: int) -> Node:
        node = self._product(depth)
        while (sign := self._peek()) in ("+", "-"):
            self.at += 1
            node = Operation(node, "+" if sign == "+" else "−", self._product(depth))
        return node

    def _product(self, depth: int) -> Node:
        node = self._value(depth)
        while self._peek() not in ("", "+", "-"):
            if _WORD_WITH_X.match(self.text, self.at) or not (found := self._take(_PRODUCT)):
                break
            node = Operation(node, _SYMBOLS.get(found[0], found[0]), self._value(depth))
            self.summed += 1
        return node

    def _value(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise _too_deep()
        if (first := self._peek()) in ("-", "+"):
            self.at += 1
            inner = self._value(depth + 1)
            return Negation(inner) if first == "-" else inner
        node = self._term(first, depth)
        if self._peek() in ("^", "*") and self._take(_POWER):
            return Operation(node, "^", self._value(depth + 1))
        return node

    def _term(self, first: str, depth: int) -> Node:
        if first in ("(", "{"):
            return self._bracketed(first, depth)
        if found := self._take(_POOL):
            return self._pool(found, depth)
        if found := self._take(_NUMBER):
            if float(found[0]) > MAX_NUMBER:
                raise Refusal(f"That number is too large. The limit is {MAX_NUMBER:,}.")
            self.summed += not self.counted
            return Decimal(found[0]) if "." in found[0] else int(found[0])
        if found := self._take(_DIGITS):
            self.dice, self.summed = self.dice + 2, self.summed + 1
            return Digits(found[0], int(found[1]), int(found[2]))
        if found := self._take(_FUNCTION):
            arguments, wanted = self._members(")", depth), ARGUMENTS.get(found[1], 1)
            if wanted and len(arguments) != wanted:
                raise Refusal(f"⟦{found[1]}⟧ takes {wanted} in its brackets, and has {len(arguments)}.")
            return Function(found[1], arguments)
        where = f"at “{shorten(self.typed[self.at :], 20)}”" if first else "at the end"
        raise Refusal(f"I expected dice or a number {where}. Try something like ⟦2d6+3⟧.")

    def _members(self, closing: str, depth: int) -> tuple[Node, ...]:
        members = [self._comparison(depth + 1)]
        while self._peek() == ",":
            self.at += 1
            if self._peek() != closing:
                self.summed = 0
                members.append(self._comparison(depth + 1))
        if self._peek() != closing:
            if self._peek().isalpha():
                raise StrayWords(self.typed[: self.at].strip(), self.typed[self.at :])
            raise Refusal(f"A bracket isn't closed where I expected. Add the missing “{closing}”.")
        self.at += 1
        return tuple(members)

    def _bracketed(self, opening: str, depth: int) -> Node:
        self.at += 1
        closing, summed = ")" if opening == "(" else "}", self.summed
        members = self._members(closing, depth)
        is_plain = opening == "(" and len(members) == 1
        if is_plain and self.text.startswith("d", self.at) and (found := self._take(_POOL)):
            self.summed = summed
            return self._pool(found, depth, count_from=members[0])
        if opening == "{" and len(members) == 1 and isinstance(lone := members[0], Pool):
            self.summed = summed
            return self._modified(lone)
        selection, allowed = Selection(), GROUP_MODIFIERS if opening == "(" else BRACE_MODIFIERS
        while (found := MODIFIER.match(self.text, self.at)) and found["name"] in allowed:
            if not (modifier := Modifier(found, self.notes)).text:
                break
            self.at, closing = found.end(), closing + modifier.text
            if keep := modifier.keep():
                selection.keeps += (keep,)
            else:
                modifier.select(selection)
        if is_plain and not selection.keeps:
            return Bracket(members[0])
        group = Group(members, opening, closing, selection)
        modifiers.check_keeps(
            f"{opening}…{closing}", selection.keeps, None if group.selects_dice else len(members), self.notes
        )
        modifiers.check_selection(closing, selection)
        if selection.success:
            self.counted, self.summed = self.counted + 1, summed
        return group

    def _pool(self, found: re.Match[str], depth: int, count_from: Node | None = None) -> Node:
        count, letter, sides, fudge = found.groups()
        if letter != "d":
            self.notes.append(f"{letter} is read as d.")
        if sides == "66":
            if not count and not count_from and not self._modifier_ahead():
                self.dice, self.summed = self.dice + 2, self.summed + 1
                return Digits("d66", 6, 6)
            self.notes.append("That die has 66 sides. For tens and units, write d66 alone.")
        pool = Pool(f"{count}d{sides or ''}", int(count or 1), 100 if sides == "%" else int(sides or 1))
        if fudge:
            faces = SPARSE_FUDGE if fudge == "f.1" else FUDGE
            pool.text, pool.sides, pool.marks = pool.text + fudge.upper(), len(faces), faces
        elif not sides:
            self.at, summed = self.at + 1, self.summed
            pool.sides_from = Group(self._members(")", depth), "(", ")", Selection())
            self.summed = summed
        if count_from is not None:
            pool.count_from = Bracket(count_from)
        if pool.count < 1:
            raise Refusal("Roll at least one die, as in ⟦1d6⟧.")
        check_size(pool.count, pool.sides)
        self.dice += pool.count
        return self._modified(pool)

    def _modifier_ahead(self) -> bool:
        found = MODIFIER.match(self.text, self.at)
        return bool(found and found["name"]) and not self._comment_ahead()

    def _comment_ahead(self) -> bool:
        found = _MAIDENS_COMMENT.match(self.text, self.at)
        return found is not None and not MODIFIER.match(self.text, found.end())

    def _modified(self, pool: Pool) -> Pool:
        while (found := MODIFIER.match(self.text, self.at)) and found[0].strip():
            modifier = Modifier(found, self.notes)
            is_comment = modifier.name == "!" and self._comment_ahead()
            if is_comment or (not modifier.name and self._compares_the_total(pool, modifier, found.end())):
                break
            self.at = found.end()
            modifier.apply(pool)
        known_count = None if pool.explosion or pool.count_from else pool.count
        modifiers.check_keeps(pool.text, pool.selection.keeps, known_count, self.notes)
        if not pool.sides_from:
            modifiers.check_ends(pool)
        modifiers.check_selection(pool.text, pool.selection)
        self.counted += pool.counts_successes
        self.summed += not pool.counts_successes
        return pool

    def _compares_the_total(self, pool: Pool, modifier: Modifier, end: int) -> bool:
        """In 1d20+1d4>=15, 2d6>=8 or 1d20>2d6, nobody means to count the last pool's dice."""
        is_out_of_reach = (modifier.number or 0) > pool.faces[-1] and pool.is_ordinary
        return bool(self.summed) or is_out_of_reach or self.text.startswith("d", end)
