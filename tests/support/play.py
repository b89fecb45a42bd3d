"""Playing the real cogs through simcord, by the console's own lines."""

import json
import time

from bot.client import SpaceOperaBot
from bot.local.plain_text import render
from bot.local.typist import EPHEMERAL, Typist, payloads_in
from cogs.operation_future.party.records import SavedSheet
from db.games import SavedGame, load_state, save_game
from db.records import Records
from harness.seen import Seen, payload_of


class Clock:
    def __init__(self):
        self.now = time.time()

    def __call__(self):
        return self.now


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
            assert outcome.result is None or outcome.result.acknowledged, line
        return Seen(outcome.messages, outcome.files, outcome.result)

    def public_messages(self):
        messages = self.world.env.backend.messages[self.world.channel("bridge").id].values()
        return [payload_of(message) for message in messages if not message.flags & EPHEMERAL]

    def channel_texts(self):
        """Each message that everyone can see, as it is now."""
        return [render(message, {}) for message in self.public_messages()]

    def channel_markdown(self):
        return [json.dumps(message, ensure_ascii=False) for message in self.public_messages()]

    async def press_as_it_was(self, seen, label, who="player1"):
        """Press a button that has since been taken away, as a phone that hasn't caught up can."""
        [control] = [each for each in seen.controls if each.get("label", "").startswith(label)]
        seen.result.response._message.components.append({"type": 1, "components": [control]})
        requests = self.world.env.http_requests
        sent_before = len(requests)
        result = await self.world.member(who).click(seen.result.response, custom_id=control["custom_id"])
        return Seen(list(payloads_in(requests[sent_before:])), result=result)

    async def restart(self):
        await self.world.env.restart_bot(SpaceOperaBot(self.world.services))

    async def records(self, model, campaign=1):
        async with self.world.services.store.transaction(writes=False) as transaction:
            return await Records(transaction, self.world.guild.id, campaign).all(model)

    async def put(self, record, campaign=1):
        async with self.world.services.store.transaction(self.world.guild.id) as transaction:
            await Records(transaction, self.world.guild.id, campaign).put(record)

    async def change_game(self, game, change):
        """Change the state of the newest game."""
        async with self.world.services.store.transaction(self.world.guild.id) as transaction:
            records = Records(transaction, self.world.guild.id, 1)
            saved = (await records.all(SavedGame))[-1]
            change(state := await load_state(records, saved, game))
            await save_game(records, saved, state)

    async def sheet(self, name, campaign=1):
        return next((s for s in await self.records(SavedSheet, campaign) if s.name == name), None)

    async def suggestions(self, command, option, typed, who="player1"):
        choices = await self.world.member(who).autocomplete(
            self.world.channel("bridge"), command, option, typed
        )
        return [choice["value"] for choice in choices]
