"""A channel's own webhooks, which are not an interaction's."""

import time

from harness.loopback.payloads import APPLICATION, CHANNEL, message_of, user_of

UNKNOWN_WEBHOOK = {"message": "Unknown Webhook", "code": 10015}, 404
UNKNOWN_MESSAGE = {"message": "Unknown Message", "code": 10008}, 404


class Webhooks:
    def __init__(self, ids, channel):
        self._ids, self._channel = ids, channel
        self.all = {}
        # So many messages in so many seconds, and when the latest were sent.
        self.rate, self._sent_at = (5, 2), []
        self.times_limited = 0

    def of_channel(self, method, channel_id, body):
        if channel_id != CHANNEL:  # A thread has none.
            return {"message": "Unknown Channel", "code": 10003}, 404
        if method == "GET":
            return list(self.all.values()), 200
        id = str(next(self._ids))
        self.all[id] = {"id": id, "type": 1, "token": f"hook{id}", "user": user_of(APPLICATION), **body}
        return self.all[id], 200

    def _seconds_until_next(self):
        most, seconds = self.rate
        return self._sent_at[-most] + seconds - time.monotonic() if len(self._sent_at) >= most else 0

    def use(self, method, path, thread_id, body):
        id, _, *message = path.split("/")[2:]
        if id not in self.all:
            return UNKNOWN_WEBHOOK
        if method == "POST" and (wait := self._seconds_until_next()) > 0:
            self.times_limited += 1
            return {"message": "You are being rate limited.", "retry_after": wait, "global": False}, 429
        if method == "POST":
            self._sent_at.append(time.monotonic())
            face = body.get("avatar_url") or self.all[id].get("avatar")
            return message_of(
                self._channel.post(body | {"webhook": id, "thread": thread_id, "face": face})
            ), 200
        if not message:
            self.all[id] |= body
            return self.all[id], 200
        message_id = int(message[-1])
        posted = self._channel.messages.get(message_id, {})
        if (posted.get("webhook"), posted.get("thread")) != (id, thread_id):
            return UNKNOWN_MESSAGE
        if method == "DELETE":
            del self._channel.messages[message_id]
            return {}, 200
        return message_of(self._channel.edit(message_id, body)), 200
