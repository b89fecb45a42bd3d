"""Text that knows whose names and words stand in it, so that erasing someone never means searching for them.

A player's hero has a name that refers to that player: `naming(player, "Gidget")`. It reads as plain text
everywhere. A field of type `Name`, `Prose` or `Words` stores the player's id with it:

    {"user": "123", "name": "Gidget"}
    {"parts": ["Rex makes way for ", {"user": "123", "name": "Gidget"}, "."]}

An f-string would lose the id. So a sentence that is to be stored puts each name in with `ref`, and goes
straight into such a field, or through `worded`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, PlainSerializer, PlainValidator, ValidationInfo

NOBODY, UNSAID = "Someone", "…"

Role = Literal["name", "words"]
Sort = Literal["name", "prose", "words"]
# For text from before there were references, as a validation's context. Given a field's sort, its name and
# its text, it gives that text with its references.
Finder = Callable[[Sort, str, str], str]
T = TypeVar("T")

_WHEN_ERASED: dict[Role, str] = {"name": NOBODY, "words": UNSAID}
# A mark follows what it refers to, and gives its length. `games.text.visible` takes these two characters
# out of all that people type. A mark that was cut short matches too, so that it is dropped.
_OPEN, _CLOSE = "\ufff9", "\ufffb"
_MARK = re.compile(rf"{_OPEN}(?:(name|words):(\d+):(\d+){_CLOSE}|[a-z:\d]*)")


class Reference(NamedTuple):
    user: int
    role: Role
    text: str


Part = str | Reference


class _Referring(str):
    """Its value is the plain text."""

    parts: tuple[Part, ...]


def of_parts(*parts: Part) -> str:
    """Plain text that remembers the references among its parts."""
    plain = "".join([part.text if isinstance(part, Reference) else part for part in parts])
    if not any(isinstance(part, Reference) for part in parts):
        return plain
    text = _Referring(plain)
    text.parts = tuple(filter(None, parts))
    return text


def parts_of(text: str) -> tuple[Part, ...]:
    return text.parts if isinstance(text, _Referring) else (text,)


def references_in(text: str) -> list[Reference]:
    return [part for part in parts_of(text) if isinstance(part, Reference)]


def naming(user: int, name: str) -> str:
    """The name of a user, or of their hero. With a user of 0 it is nobody's."""
    text = _Referring(name)
    text.parts = (Reference(user, "name", str(name)) if user and name else str(name),)
    return text


def quoting(user: int, words: str) -> str:
    """What a user typed. Words that already have an author keep that one."""
    if references_in(words) or not (user and words):
        return words
    return of_parts(Reference(user, "words", words))


def ref(text: str) -> str:
    """A text with its references written into it as marks, which an f-string keeps. It is never shown."""
    if not isinstance(text, _Referring):
        return text
    return "".join(
        f"{part.text}{_OPEN}{part.role}:{part.user}:{len(part.text)}{_CLOSE}"
        if isinstance(part, Reference)
        else part
        for part in text.parts
    )


def worded(marked: str) -> str:
    """The reverse of `ref`: plain text again, which remembers what its marks said."""
    if _OPEN not in marked:
        return marked
    parts: list[Part] = []
    start = 0
    for mark in _MARK.finditer(marked):
        before, start = marked[start : mark.start()], mark.end()
        if mark[1]:
            role: Role = "name" if mark[1] == "name" else "words"
            cut = max(0, len(before) - int(mark[3]))
            parts += [before[:cut], Reference(int(mark[2]), role, before[cut:])]
        else:
            parts.append(before)
    return of_parts(*parts, marked[start:])


def with_marks(value: T) -> T:
    """A copy of a model with `ref` applied to its texts, for wording it so as to keep its references."""
    marked: Any = value
    if isinstance(value, str):
        marked = ref(value)
    elif isinstance(value, list):
        marked = [with_marks(item) for item in value]
    elif isinstance(value, BaseModel):
        marked = value.model_copy(update={name: with_marks(field) for name, field in vars(value).items()})
    return marked  # type: ignore[no-any-return]


def rewritten(old: str, new: str, author: int) -> str:
    """A text that several people write in. Each line belongs to whoever wrote it as it stands."""
    known = {str(line): line for line in map(worded, ref(old).split("\n"))}
    lines = [known[line] if line in known else quoting(author, line) for line in new.split("\n")]
    return worded("\n".join(map(ref, lines)))


def has_others_words(text: str, user: int) -> bool:
    """Whether anything would be left to read once this user's words were gone."""
    return any(
        part.user != user if isinstance(part, Reference) else part.strip(f"\n {UNSAID}")
        for part in parts_of(text)
    )


def _stored_reference(value: Any) -> Reference | None:
    if isinstance(value, dict) and len(value) == 2 and isinstance(user := value.get("user"), str):
        for role in _WHEN_ERASED:
            if isinstance(value.get(role), str) and re.fullmatch("[0-9]{1,19}", user):
                return Reference(int(user), role, value[role])
    return None


def _stored_text(value: Any) -> str | None:
    """The text that a piece of JSON holds, if it is one with references."""
    if reference := _stored_reference(value):
        return of_parts(reference)
    if isinstance(value, dict) and len(value) == 1 and isinstance(value.get("parts"), list):
        parts = [part if isinstance(part, str) else _stored_reference(part) for part in value["parts"]]
        if None not in parts:
            return of_parts(*filter(None, parts))
    return None


def _read(sort: Sort, value: Any, info: ValidationInfo) -> str:
    if isinstance(value, str):
        find_references: Finder | None = info.context
        return worded(find_references(sort, info.field_name or "", value) if find_references else value)
    text = _stored_text(value)
    if text is None:
        raise ValueError("it should be text")
    return text


def _write(text: str) -> Any:
    if type(text) is str and _OPEN not in text:
        return text
    parts = [
        {"user": str(part.user), part.role: part.text} if isinstance(part, Reference) else part
        for part in parts_of(worded(text))
    ]
    return parts[0] if len(parts) == 1 else {"parts": parts}


def _reader(sort: Sort) -> PlainValidator:
    return PlainValidator(lambda value, info: _read(sort, value, info))


# The whole of it is someone's name.
Name = Annotated[str, _reader("name"), PlainSerializer(_write)]
# The bot's or an author's sentence, which may have names in it.
Prose = Annotated[str, _reader("prose"), PlainSerializer(_write)]
# What people typed.
Words = Annotated[str, _reader("words"), PlainSerializer(_write)]


def marked_in(text: str, references: Iterable[Reference]) -> str:
    """Text that was written without references, with each of these wherever it stands as a whole word.

    This is a search, so it is never for what a person wrote.
    """
    known = {each.text: of_parts(each) for each in references if each.text in text}
    if not known:
        return text
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    return worded(re.sub(rf"(?<!\w)(?:{longest_first})(?!\w)", lambda found: ref(known[found[0]]), text))


def as_plain(stored: Any) -> Any:
    """Stored JSON, with each text that has references as plain text."""
    if isinstance(stored, list):
        return [as_plain(item) for item in stored]
    if isinstance(stored, dict):
        text = _stored_text(stored)
        return {key: as_plain(inner) for key, inner in stored.items()} if text is None else str(text)
    return stored


def stored_references(stored: Any) -> Iterator[Reference]:
    if reference := _stored_reference(stored):
        yield reference
    elif isinstance(stored, dict | list):
        for inner in stored.values() if isinstance(stored, dict) else stored:
            yield from stored_references(inner)


def without_user(stored: Any, user: int) -> Any:
    """Stored JSON, less the names and words that refer to this user. No other text is looked at."""
    if isinstance(stored, list):
        return [without_user(item, user) for item in stored]
    if reference := _stored_reference(stored):
        return _WHEN_ERASED[reference.role] if reference.user == user else stored
    if isinstance(stored, dict):
        return {key: without_user(inner, user) for key, inner in stored.items()}
    return stored
