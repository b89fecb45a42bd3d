"""A bot's messages, as a player reads them."""

import json
import re

from bot.local.plain_text import render
from bot.local.typist import EPHEMERAL, controls_in, names_of


def payload_of(stored):
    """A message that simcord holds."""
    return {name: getattr(stored, name) for name in ("content", "embeds", "components", "attachments")}


class Seen:
    """The messages that one line led to. `"words" in seen` searches their text as a player reads it."""

    def __init__(self, messages, files=None, result=None):
        self.messages, self.files, self.result = messages, files, result
        self.text = "\n".join(render(message, {}) for message in messages)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text

    @property
    def now(self):
        """The line's first message, as it has been edited since."""
        return render(payload_of(self.result.response._message), {})

    @property
    def markdown_now(self):
        return json.dumps(payload_of(self.result.response._message), ensure_ascii=False)

    @property
    def title(self):
        return re.search("^│ (.*)", self.text, re.MULTILINE)[1]

    @property
    def private(self):
        return all(message.get("flags", 0) & EPHEMERAL for message in self.messages)

    @property
    def controls(self):
        return [control for message in self.messages for control in controls_in(message.get("components"))]

    @property
    def buttons(self):
        return [names_of(c)[-1] for c in self.controls if "label" in c and not c.get("disabled")]

    def id_of(self, label):
        return next(c["custom_id"] for c in self.controls if c.get("label", "").startswith(label))
