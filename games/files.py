"""Turning an uploaded file's bytes into text."""

import codecs
import re

from games.errors import Refusal

_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data.startswith((b"PK\x03\x04", b"%PDF", b"\x89PNG", b"\xff\xd8", b"{\\rtf")):
        raise Refusal("That file isn't plain text. Save it as text (UTF-8) and upload it again.")
    else:
        encoding = "utf-8-sig"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        return _decode_western(data, error)


def _decode_western(data: bytes, error: UnicodeDecodeError) -> str:
    # Older Windows programs save Western text this way. Other alphabets would come out as runs of accents.
    text = data.decode("cp1252", errors="replace")
    if "\ufffd" in text or re.search(r"[^\x00-\x7f]{3}|Ã[\x80-\xbf]", text):
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is in an encoding that I can't read. Save the file as UTF-8.") from None
    return text


def unwrap(text: str) -> str:
    """Text with one kind of line end and no chat code fence. Lines keep their numbers."""
    return _FENCE.sub("", re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")))
