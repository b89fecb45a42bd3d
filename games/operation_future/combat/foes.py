"""Foes: the bestiary, and one made in a line."""

import re
from collections.abc import Iterable, Sequence

from games.data import Data, Model, load
from games.errors import Refusal
from games.text import MAX_NAME, capitalised, checked_name, closest, find_all, find_exact, fold, listed, plain

MAX_FOES, MAX_FOES_NAME = 20, 40
RANGES = {"tn": 30, "avoid": 30, "damage": 9, "ranks": 50}
_NUMBER = re.compile(rf"\b({'|'.join(RANGES)})\s*[:=]?\s*([0-9]{{1,6}})\b", re.IGNORECASE | re.ASCII)
_AND = re.compile(r"( (?:and|&|\+|plus|with) )", re.IGNORECASE)
_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_COUNTS = {"a pair of": 2, "a couple of": 2, "a dozen": 12, "a": 1, "an": 1, "the": 1}
_COUNTS |= {word: number for number, word in enumerate(_WORDS, 1)}
_COUNT_IN_WORDS = re.compile(f"({'|'.join(_COUNTS)}) (.+)", re.IGNORECASE | re.ASCII)


class Foe(Model):
    name: str
    tn: int = 8
    avoid: int = 8
    damage: int = 1
    ranks: int = 2
    taken: int = 0
    # The sheet that it was made from, which shares its Damage.
    sheet: int | None = None

    @property
    def left(self) -> int:
        return max(0, self.ranks - self.taken)

    @property
    def line(self) -> str:
        return f"tn:{self.tn} avoid:{self.avoid} damage:{self.damage} ranks:{self.ranks}"


class Beast(Data):
    name: str
    tn: int
    avoid: int
    damage: int
    ranks: int
    about: str
    ship: bool = False


class _Bestiary(Data):
    foes: list[Beast]


BESTIARY = {beast.name: beast for beast in load("games.operation_future", "bestiary.toml", _Bestiary).foes}


def foe_in_notes(name: str, notes: str) -> Foe:
    """With any numbers that the notes give, as a generated person's do."""
    numbers = {key.lower(): int(value) for key, value in _NUMBER.findall(notes)}
    return Foe.model_validate(
        {"name": name} | {key: n for key, n in numbers.items() if 1 <= n <= RANGES[key]}
    )


def read_foes(text: str, sheets: Sequence[Foe] = ()) -> list[Foe]:
    """Foes as people write them: `three raiders and a trooper`, or `Zarn tn:10 avoid:9, 2 drones`.

    `sheets` are foes that may be called by name, besides the bestiary's.
    """
    groups: list[str] = []
    for piece in filter(str.strip, re.split(r"[,;]", plain(text))):
        if groups and not _NUMBER.sub("", piece).strip():  # A comma between one foe's numbers.
            groups[-1] += piece
        else:
            groups.append(piece)
    if not groups:
        raise Refusal("Name the foes, as in ⟦3 raiders and Zarn tn:10 ranks:4⟧.")
    parts = [part for group in groups[: MAX_FOES + 1] for part in _split_at_and(group, sheets)]
    return [foe for part in parts[: MAX_FOES + 1] for foe in _read_group(part, sheets)]


def _split_at_and(text: str, sheets: Sequence[Foe]) -> list[str]:
    """An "and" parts two foes if what comes before it is a whole one. In `Pain and Panic tn:8`, it isn't."""
    first, *rest = _AND.split(re.sub(r"^\s*and\s", "", text, flags=re.IGNORECASE), MAX_FOES)
    parts = [first]
    if find_exact(text, [foe.name for foe in sheets]):
        return [text]
    for joiner, piece in zip(rest[::2], rest[1::2], strict=True):
        is_only_numbers = not _NUMBER.sub("", piece).strip()
        is_parted = _NUMBER.search(parts[-1]) or _is_known(parts[-1], sheets) or not _NUMBER.search(text)
        is_their_kit = fold(joiner) == "with" and not _is_known(piece, sheets)
        if is_only_numbers:
            parts[-1] += f" {piece}"
        elif is_parted and not is_their_kit:
            parts.append(piece)
        else:
            parts[-1] += joiner + piece
    return parts


def _is_known(text: str, sheets: Sequence[Foe]) -> bool:
    name = _count_and_name(_NUMBER.sub("", text).strip(), in_words=True)[1]
    known = [*BESTIARY, *(foe.name for foe in sheets)]
    return bool(find_exact(name, known) or find_all(_singular(name), known))


def _singular(name: str) -> str:
    return re.sub(r"(?<=ch)es$|s$", "", name)


def _count_and_name(text: str, in_words: bool) -> tuple[int, str]:
    if counted := re.fullmatch(r"([0-9]{1,6})x? (.*)", text):
        return int(counted[1]), counted[2]
    if in_words and (counted := _COUNT_IN_WORDS.fullmatch(text)):
        return _COUNTS[counted[1].lower()], counted[2]
    return 1, text


def _read_group(text: str, sheets: Sequence[Foe]) -> list[Foe]:
    numbers = {key.lower(): int(value) for key, value in _NUMBER.findall(text)}
    for key, value in numbers.items():
        if not 1 <= value <= RANGES[key]:
            raise Refusal(f"A foe's {key} is from 1 to {RANGES[key]}.")
    rest = _NUMBER.sub("", text).strip()
    if re.search(r"[:=]", rest):
        raise Refusal(f"A foe's numbers are {listed(list(RANGES))}, as in ⟦Zarn tn:10 ranks:4⟧.")
    return _with_numbers(rest, numbers) if numbers else _by_name(rest, {foe.name: foe for foe in sheets})


def _checked(count: int, name: str, limit: int) -> tuple[int, str]:
    if not 1 <= count <= MAX_FOES:
        raise Refusal(f"Give from 1 to {MAX_FOES} of a foe. That is the limit for a conflict.")
    return count, checked_name(name, "foe's name", limit)


def _called(name: str, names: Iterable[str]) -> list[str]:
    return find_all(name, list(names)) or find_all(_singular(name), list(names))


def _with_numbers(text: str, numbers: dict[str, int]) -> list[Foe]:
    # "Two Face tn:9" is a name, where "two guards tn:9" is a count.
    is_counted_in_words = bool(re.fullmatch(r"\S+ [a-z ]+s", text))
    count, name = _checked(*_count_and_name(text, is_counted_in_words), MAX_FOES_NAME)
    known = _called(name, BESTIARY)
    is_a_beast = len(known) == 1 and len(name) >= len(known[0])
    base = BESTIARY[known[0]].model_dump() if is_a_beast else {"name": name}
    return [Foe.model_validate(base | numbers) for _ in range(count)]


def _by_name(text: str, sheets: dict[str, Foe]) -> list[Foe]:
    is_a_name = find_exact(text, sheets)
    without_kit = text if is_a_name else re.split(" with ", text, maxsplit=1, flags=re.IGNORECASE)[0]
    count, name = _checked(*_count_and_name(without_kit, in_words=not is_a_name), MAX_NAME)
    known, named = _called(name, BESTIARY), _called(name, sheets)
    is_sheets_whole_name = find_exact(name, sheets) and not find_exact(name, BESTIARY)
    if len(named) == 1 and (not known or is_sheets_whole_name):
        # Several of a kind take its numbers, and leave its sheet alone.
        changes = {"sheet": None, "taken": 0} if count > 1 else {}
        return [sheets[named[0]].model_copy(update=changes) for _ in range(count)]
    if len(known) == 1:
        return [Foe(**BESTIARY[known[0]].model_dump()) for _ in range(count)]
    near = [*named, *known] or closest(name, [*sheets, *BESTIARY])
    # A bare name may be a slip for a sheet's. One that is counted is plainly meant as new.
    if not near and name != without_kit:
        name = checked_name(_singular(name) if count > 1 else name, "foe's name", MAX_FOES_NAME)
        return [Foe(name=capitalised(name)) for _ in range(count)]
    hint = f"Did you mean {listed(near, 'or')}? " if near else ""
    raise Refusal(
        f"{name} isn't in ⟦/conflict bestiary⟧. {hint}For a foe of your own, add numbers: ⟦{name} tn:8⟧."
    )
