"""Reading a large JSON file one value at a time, with a limit on the size of each."""

from collections.abc import Iterator
from typing import IO, Any

import ijson

from games.text import visible


class TooLarge(ValueError):
    pass


class JsonStream:
    """A cursor. Each method consumes the next value: whole, or as an object's keys or an array's items."""

    def __init__(self, file: IO[bytes], most_in_a_value: int, most_in_all: int) -> None:
        self._file = file
        self._most_in_a_value, self._most_in_all = most_in_a_value, most_in_all
        self._bytes_read = self._value_began = 0
        self._events: Iterator[tuple[str, Any]] = ijson.basic_parse(self, use_float=True)

    def read(self, size: int) -> bytes:
        """For the parser, which is stopped here before it can build too much."""
        if self._bytes_read - self._value_began > self._most_in_a_value:
            raise TooLarge(f"one value in it is past the limit of {self._most_in_a_value // 2**20} MB")
        if self._bytes_read > self._most_in_all:
            raise TooLarge(f"unpacked, it is past the limit of {self._most_in_all // 2**20} MB")
        data = self._file.read(size)
        self._bytes_read += len(data)
        return data

    def value(self) -> Any:
        return self._whole(*next(self._events))

    def keys(self) -> Iterator[str]:
        """The caller consumes each key's value before it asks for the next."""
        self._expect("start_map", "{")
        seen: set[str] = set()
        for event, key in self._events:
            if event == "end_map":
                return
            if key in seen or len(seen) > 100:
                raise ValueError("it has a key twice, or too many")
            seen.add(key)
            yield key

    def items(self) -> Iterator[Any]:
        self._expect("start_array", "[")
        for event, value in self._events:
            if event == "end_array":
                return
            yield self._whole(event, value)

    def finish(self) -> None:
        """Read to the end, where a checksum or stray text may still be wrong."""
        next(self._events, None)

    def _expect(self, event: str, symbol: str) -> None:
        if next(self._events)[0] != event:
            raise ValueError(f"a {symbol} is missing")

    def _whole(self, event: str, value: Any) -> Any:
        self._value_began = self._bytes_read
        return self._build(event, value)

    def _build(self, event: str, value: Any) -> Any:
        """Text loses its invisible characters, as typed text does."""
        if event == "string":
            return visible(value)
        if event == "start_map":
            members = {}
            for inner, key in self._events:
                if inner == "end_map":
                    break
                members[visible(key)] = self._build(*next(self._events))
            return members
        if event == "start_array":
            items = []
            for inner, item in self._events:
                if inner == "end_array":
                    break
                items.append(self._build(inner, item))
            return items
        if isinstance(value, float) and abs(value) >= 2**53:
            raise ValueError("an id was saved as a decimal, which rounds it")
        return value
