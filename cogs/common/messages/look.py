"""What Discord has given this bot to dress its messages with: its commands' ids, and its own emojis."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

# People's text has its backticks and angle brackets escaped, so the first pattern steps over those.
_OURS = re.compile(r"\\.|```.*?```|`(?P<code>[^`]+)`|<emoji:(?P<emoji>\w+)\|(?P<otherwise>[^>]*)>", re.DOTALL)
# A command, its group and its subcommand.
_LONGEST_NAME = 3


class Emoji(NamedTuple):
    markdown: str
    url: str


@dataclass
class Look:
    # By the name that is typed, such as "sheet show".
    command_ids: dict[str, int] = field(default_factory=dict)
    emojis: dict[str, Emoji] = field(default_factory=dict)

    def dressed(self, markdown: str) -> str:
        """With each `/command` as a mention that can be pressed, and the emojis that there are."""
        return _OURS.sub(self._dress, markdown)

    def _dress(self, found: re.Match[str]) -> str:
        if name := found["emoji"]:
            return self.emojis[name].markdown if name in self.emojis else found["otherwise"]
        if found["code"] and found["code"].startswith("/"):
            return self._mention(found["code"]) or found[0]
        return found[0]

    def _mention(self, line: str) -> str | None:
        """A mention can't carry options, so they follow it."""
        words = line.removeprefix("/").split(" ")
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            name, options = " ".join(words[:length]), " ".join(words[length:])
            if id := self.command_ids.get(name):
                return f"</{name}:{id}> `{options}`" if options else f"</{name}:{id}>"
        return None


# It leaves commands as code, and emojis as their text, which is shorter.
PLAIN = Look()
