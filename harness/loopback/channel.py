"""What people would see: the messages that the bot's requests make and edit, and whom they ping."""

import re

from bot.local.typist import EPHEMERAL, controls_in, names_of
from harness.limits import LAYOUT

NEW_MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, FORM = 4, 5, 6, 7, 9
MESSAGES_KEPT = 500


class Channel:
    def __init__(self, ids):
        self._ids = ids
        self.messages, self.pinged = {}, []
        # By message, the option that its menu is left showing.
        self.chosen = {}
        # Where members may not use external apps.
        self.forces_private = False
        # Edits that gave text or embeds to a message in Components V2, which Discord doesn't allow.
        self.refused = []
        # Edits that left Discord to read their mentions anew, as it does unless each says which are allowed.
        self.careless_edits = []
        self._by_nonce = {}

    def post(self, body):
        if body.get("enforce_nonce") and body["nonce"] in self._by_nonce:
            return self._by_nonce[body["nonce"]]
        id = next(self._ids)
        if "nonce" in body:
            self._by_nonce[body["nonce"]] = id
        self.messages[id] = body | {"flags": body.get("flags", 0) | EPHEMERAL * self.forces_private}
        allowed = (body.get("allowed_mentions") or {}).get("users", ())
        said = f"{body.get('content')} {body.get('components')}"
        self.pinged += [int(user) for user in re.findall(r"<@(\d+)>", said) if user in allowed]
        if len(self.messages) > MESSAGES_KEPT:
            del self.messages[next(iter(self.messages))]
        return id

    def edit(self, id, body):
        """It pings nobody, keeps the message's privacy, and resets its menus."""
        if "allowed_mentions" not in body and "<@" in f"{body.get('content')} {body.get('components')}":
            self.careless_edits.append(body)
        if id in self.messages:
            flags = self.messages[id]["flags"] | body.get("flags", 0) & LAYOUT
            self.messages[id] |= body | {"flags": flags}
            if flags & LAYOUT and (self.messages[id].get("content") or self.messages[id].get("embeds")):
                self.refused.append(body)
        self.chosen.pop(id, None)
        return id

    def is_private(self, id):
        return bool(self.messages.get(id, {}).get("flags", 0) & EPHEMERAL)

    def take_callback(self, exchange, body):
        kind, data = body["type"], body.get("data") or {}
        if kind in (NEW_MESSAGE, THINKING):
            exchange.original, exchange.is_thinking = self._answer(exchange, data), kind == THINKING
        elif kind == UPDATE:
            self.edit(exchange.original, data)
        return exchange.original

    def take_webhook(self, exchange, method, body, id=None):
        if id:
            return self.edit(id, body)
        if method == "DELETE":
            self.messages.pop(exchange.original, None)
            return exchange.original
        is_an_edit = method == "PATCH" or exchange.is_thinking  # As the first follow-up after a deferral is.
        exchange.is_thinking = False
        return self.edit(exchange.original, body) if is_an_edit else self._answer(exchange, body)

    def _answer(self, exchange, body):
        return self.post(body | {"interaction": exchange.payload["id"]})

    def find(self, label):
        """The newest message with such a button or menu option: its id, the control, and the option."""
        for id, message in reversed(self.messages.items()):
            for control in controls_in(message.get("components")):
                for item in control.get("options", [control]):
                    if any(name.startswith(label) for name in names_of(item)):
                        return id, control, item.get("value")
        raise LookupError(label)
