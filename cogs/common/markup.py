"""Discord's Markdown, and keeping people's text out of it."""

import re
from collections.abc import Iterable

# Anywhere: emphasis, links, mentions, autolinks and :emoji:. At a line's start: headings and lists.
_MARKUP = re.compile(r"[\\*_~|`\[\]<>@]|:(?=//|\w+:)|^[ ]*[#+-]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)
_TO_TYPE = re.compile("⟦([^⟦⟧`\n]+)⟧")


def escape(text: str) -> str:
    """Text that Discord will show as it is."""
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def bold(text: str) -> str:
    """People's text, escaped and in bold."""
    return f"**{escape(text)}**"


def prose(text: str) -> str:
    """Plain text from the rules, with its ⟦things to type⟧ set as code."""
    pieces = _TO_TYPE.split(text)
    return "".join(f"`{piece}`" if index % 2 else escape(piece) for index, piece in enumerate(pieces))


def unbracketed(text: str) -> str:
    """Plain text without the brackets round its ⟦things to type⟧, for where there is no Markdown."""
    return _TO_TYPE.sub(r"\1", text)


def emoji(name: str, otherwise: str) -> str:
    """One of the bot's own emojis, or other Markdown where it can't be had. See messages/look.py."""
    return f"<emoji:{name}|{otherwise}>"


def small(markdown: str) -> str:
    """An aside. Italics, because not every client shows subtext inside an embed."""
    return f"*{markdown}*"


def mention(user: int) -> str:
    return f"<@{user}>"


def moment(timestamp: float) -> str:
    """A time that each reader sees as “in 5 minutes” or “2 days ago”."""
    return f"<t:{int(timestamp)}:R>"


def date_and_time(timestamp: float) -> str:
    """For a message that won't be edited, where a countdown would go on for ever."""
    return f"<t:{int(timestamp)}:f>"


def meter(filled: int, size: int) -> str:
    """A bar such as ▰▰▱▱."""
    filled = max(0, min(filled, size))
    return "▰" * filled + "▱" * (size - filled)


def pages(lines: Iterable[str], limit: int = 3_000, most: int = 20, joiner: str = "\n") -> list[str]:
    """Lines grouped into pages of at most `limit` characters and `most` lines."""
    groups: list[list[str]] = [[]]
    size = 0
    for line in lines:
        if groups[-1] and (size + len(line) > limit or len(groups[-1]) >= most):
            groups.append([])
            size = 0
        groups[-1].append(line)
        size += len(line) + len(joiner)
    return [joiner.join(group) for group in groups]


def fitted(lines: list[str], limit: int, joiner: str = "\n") -> str:
    """As many lines as fit, and a count of the rest."""
    if len(whole := joiner.join(lines)) <= limit:
        return whole
    kept, size = 0, 0
    while size + len(lines[kept]) + len(joiner) <= limit - 20:
        size += len(lines[kept]) + len(joiner)
        kept += 1
    return joiner.join([*lines[:kept], f"…and {len(lines) - kept} more"])
