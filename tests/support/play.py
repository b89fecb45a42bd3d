"""Playing the real cogs through simcord, by the console's own lines."""

import time

from bot.client import SpaceOperaBot
from bot.local.plain_text import EPHEMERAL, render
from bot.local.typist import Typist, controls_in
from db.records import Records
from db.sheets import SavedSheet


class Clock:
    def __init__(self):
        self.now = time.time()

    def __call__(self):
        return self.now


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
    def private(self):
        return all(message.get("flags", 0) & EPHEMERAL for message in self.messages)

    @property
    def controls(self):
        return [control for message in self.messages for control in controls_in(message.get("components"))]

    @property
    def buttons(self):
        return [c["label"] for c in self.controls if "label" in c and not c.get("disabled")]

    def id_of(self, label):
        return next(c["custom_id"] for c in self.controls if c.get("label", "").startswith(label))


class Play:
    def __init__(self, world):
        self.world = world
        self.typist = Typist(world)
        self.dice, self.clock = world.services.dice, world.services.clock
        self.restarts_before_presses = False

    async def __call__(self, *lines, dice=()):
        self.dice.script.extend(dice)
        for line in lines:
            if self.restarts_before_presses and {"click", "choose", "submit"} & set(line.split()[:3]):
                await self.restart()
            outcome = await self.typist.enter(line)
            assert outcome.result.acknowledged, line
        return Seen(outcome.messages, outcome.files, outcome.result)

    async def restart(self):
        await self.world.env.restart_bot(SpaceOperaBot(self.world.services, always_sync=True))

    async def records(self, model, campaign=1):
        async with self.world.services.store.transaction(writes=False) as transaction:
            return await Records(transaction, self.world.guild.id, campaign).all(model)

    async def put(self, record, campaign=1):
        async with self.world.services.store.transaction() as transaction:
            await Records(transaction, self.world.guild.id, campaign).put(record)

    async def sheet(self, name, campaign=1):
        return next((s for s in await self.records(SavedSheet, campaign) if s.name == name), None)

    async def suggestions(self, command, option, typed, who="player1"):
        choices = await self.world.member(who).autocomplete(
            self.world.channel("bridge"), command, option, typed
        )
        return [choice["value"] for choice in choices]
