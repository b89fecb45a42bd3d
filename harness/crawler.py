"""Try every command, button, menu and form of the real process.

It learns the commands from their sync and the controls from the replies, so a new game needs nothing here.
"""

import asyncio
import inspect
import json
import random
import re
import socket
from collections import Counter, defaultdict, deque

import aiohttp

from bot.local.typist import MESSAGE_COMMAND, controls_in
from cogs.common.controls import Action
from cogs.core.campaigns.inspection import inspect_file
from cogs.games import CATALOGUE
from games.errors import Refusal
from harness import crawler_input as inputs
from harness.crawler_vault import (
    GM,
    OUTSIDER,
    OWNER,
    STRANGER,
    VAULT,
    VICTIM,
    is_leak,
    readable,
    stock_the_vault,
    victims_records,
)
from harness.limits import check_request
from harness.loopback.payloads import (
    APPLICATION,
    ATTACH_FILES,
    GUILD,
    MANAGE_GUILD,
    MANAGE_WEBHOOKS,
    message_command,
    press,
    raw_command,
    submit,
    user_of,
)
from harness.loopback.server import Loopback

IN_FLIGHT, INTERACTIONS_A_GUILD = 8, 1_500


def leaves(node, path=()):
    path, options = (*path, node["name"]), node.get("options", [])
    if options and options[0]["type"] in (1, 2):
        return [leaf for option in options for leaf in leaves(option, path)]
    return [(" ".join(path), options)]


class Crawler:
    patience = 3

    def __init__(self, server, seed):
        self.server, self.chooser, self.sent = server, random.Random(seed), 0
        self.commands = [leaf for root in server.syncs[-1] for leaf in leaves(root)]
        self.message_commands = [root["name"] for root in server.syncs[-1] if root["type"] == MESSAGE_COMMAND]
        # By guild, then by action: the controls lately seen, each with who saw it.
        self.controls = defaultdict(lambda: defaultdict(lambda: deque(maxlen=12)))
        self.files, self.faults = deque(maxlen=6), []
        self.tried, self.awaited = Counter(), set()
        server.on_request = self.inspect

    def inspect(self, exchange, method, path, body):
        try:
            check_request(method, path, body)
        except Exception as error:
            self.faults.append(f"past a limit: {error!r:.300} in {json.dumps(body):.600}")
        if not exchange or not body:
            return
        asker, said = exchange.who, json.dumps(body).lower()
        if is_leak(said, asker):
            self.faults.append(f"a leak to {asker}: {exchange.payload['data']} gave {said:.400}")
        message = body.get("data") or {} if path.endswith("/callback") else body
        found = (
            [message | {"form": True}] if "custom_id" in message else controls_in(message.get("components"))
        )
        found = [control | {"private": bool(message.get("flags", 0) & 64)} for control in found]
        exchange.offered += found
        for control in found:
            self.controls[asker["guild"]][control["custom_id"].split(":")[0]].append((control, asker))

    async def send(self, what, who):
        self.sent += 1
        permissions = MANAGE_GUILD if who["user"] == GM else 0
        may = ATTACH_FILES | MANAGE_WEBHOOKS * (self.sent % 3 > 0)
        exchange = self.server.prepare(what, **who, permissions=permissions, may=may)
        exchange.who, exchange.offered = who, []
        await self.server.deliver(exchange)
        self.awaited.add(exchange)
        try:
            await asyncio.wait_for(exchange.acknowledged.wait(), self.patience)
            await asyncio.wait_for(exchange.answered.wait(), 20 + self.patience)
        except TimeoutError:
            missing = "answer" if exchange.acknowledged.is_set() else "acknowledgement"
            self.faults.append(f"no {missing} in time to {json.dumps(what):.400}")
        self.awaited.remove(exchange)
        for name, content in exchange.files.items():
            if name.endswith((".json", ".gz")) and exchange.payload["data"].get("name") == "campaign":
                self.check_export(content)
            if is_leak(readable(name, content), who):
                self.faults.append(f"a leak to {who} in the file {name}")
        if who["guild"] != VAULT:
            self.files += [file for file in exchange.files.items() if not file[0].endswith((".png", ".jpg"))]
        for token, old in list(self.server.exchanges.items())[:-500]:
            if old not in self.awaited:  # Or its answer would come to nobody.
                del self.server.exchanges[token]
        return exchange

    def check_export(self, content):
        try:
            inspect_file(content, CATALOGUE)
        except Refusal as error:
            self.faults.append(f"an export that can't be imported: {error}")

    async def value(self, name, option, who, resolved):
        chooser, kind = self.chooser, option["type"]
        if option.get("choices"):
            return chooser.choice(option["choices"])["value"]
        if kind == 3:
            suggested = []
            if option.get("autocomplete"):
                typed = chooser.choice(("", "", "", inputs.text(chooser, "")))
                asked = raw_command(
                    name, [{"name": option["name"], "type": 3, "value": typed, "focused": True}]
                )
                answer = await self.send(asked | {"type": 4}, who)
                suggested = [choice["value"] for body in answer.bodies for choice in body["choices"]]
            return inputs.text(chooser, option["description"], suggested)
        if kind == 4:
            low, high = option.get("min_value", -(2**53) + 1), option.get("max_value", 2**53 - 1)
            return chooser.choice((low, high, *[max(low, min(high, chooser.randint(1, 8)))] * 6))
        if kind == 5:
            return chooser.random() < 0.3
        id = chooser.choice((OWNER, GM, STRANGER))
        if kind == 11:
            name, content = chooser.choice([*inputs.FILES, *self.files, *self.files])
            entity = self.server.attachment(
                name, inputs.damaged(chooser, content) if chooser.random() < 0.4 else content
            )
        elif kind == 7:
            entity = {
                "id": str(id + 99),
                "name": "rim",
                "type": 0,
                "permissions": "0",
                "guild_id": str(who["guild"] or 1),
            }
        else:
            entity = (
                user_of(id)
                if kind == 6
                else {
                    "id": str(id + 9),
                    "name": "Masters",
                    "permissions": "0",
                    "colors": {"primary_color": 0},
                }
            )
        resolved.setdefault({6: "users", 7: "channels", 8: "roles", 11: "attachments"}[kind], {})[
            entity["id"]
        ] = entity
        return entity["id"]

    async def run_commands(self, who):
        """One command, and now and then its whole group, since some work only after a sibling has."""
        roots = [name.split()[0] for name, _ in self.commands]
        # Half of the time every root is as likely, or large groups would crowd out /roll.
        root = self.chooser.choice(self.chooser.choice((roots, sorted(set(roots)))))
        group = [leaf for leaf in self.commands if leaf[0].split()[0] == root]
        first = self.chooser.choice(group)
        for leaf in self.chooser.choices(group, k=2 * len(group)) if self.chooser.random() < 0.1 else ():
            await self.run_command(*leaf, who)
        return await self.run_command(*first, who)

    async def run_command(self, name, options, who):
        if name in self.message_commands:
            id = self.chooser.choice([1, *list(self.server.channel.messages)[-30:]])
            text, author = (
                inputs.text(self.chooser, "", limit=4_000),
                self.chooser.choice((OWNER, GM, APPLICATION)),
            )
            return await self.send(message_command(name, id, text, author, self.chooser.random() < 0.1), who)
        resolved = {}
        given = [
            {
                "name": option["name"],
                "type": option["type"],
                "value": await self.value(name, option, who, resolved),
            }
            for option in options
            if option.get("required")
            or (self.chooser.random() < 0.3 and (who["guild"] or option["type"] not in (7, 8)))
        ]
        return await self.send(raw_command(name, given, resolved), who)

    def altered(self, custom_id):
        pieces = custom_id.split(":")
        at = self.chooser.randrange(len(pieces))
        change = self.chooser.choice(
            (
                "0",
                "1",
                "2",
                "-1",
                "99",
                "9" * 25,
                "",
                "x",
                f"{VAULT:x}",
                self.chooser.choice(list(Action.registry)),
            )
        )
        pieces[at : at + self.chooser.choice((0, 1, 1, 1))] = [change]
        return ":".join(pieces)[:100]

    async def use(self, control, who):
        chooser = self.chooser
        custom_id = self.altered(control["custom_id"]) if chooser.random() < 0.08 else control["custom_id"]

        def chosen(menu):
            return [
                chooser.choice(menu["options"])["value"]
                if chooser.random() < 0.97
                else chooser.choice(inputs.ODD)
            ]

        if not control.get("form"):
            return await self.send(
                press(custom_id, chosen(control) if "options" in control else None, control["private"]), who
            )
        words = [word for item in control["components"] for word in item["label"].split()]
        fields = {
            box["custom_id"]: chosen(box)
            if "options" in box
            else inputs.text(chooser, "", [box.get("value") or chooser.choice(words)], box["max_length"])
            for box in controls_in(control["components"])
        }
        return await self.send(submit(custom_id, fields), who)

    async def forge(self, who):
        name, action = self.chooser.choice(list(Action.registry.items()))
        arguments = [self.chooser.choice((0, 1, 1, 2, 3)) for _ in inspect.signature(action.run).parameters][
            1:
        ]
        custom_id = ":".join(map(str, (name, f"{who['guild'] or who['user']:x}", 1, *arguments)))
        return await self.use({"custom_id": custom_id, "private": False}, who)

    async def wander(self):
        """One command or old control, and then a few of the controls that it leads to."""
        chooser, guild = self.chooser, GUILD + self.sent // INTERACTIONS_A_GUILD
        places = [
            (OWNER, guild),
            (GM, guild),
            (STRANGER, guild),
            (OWNER, None),
            (OUTSIDER, GUILD - 2),
            (STRANGER, VAULT),
        ]
        who = dict(zip(("user", "guild"), chooser.choices(places, (8, 8, 3, 1, 1, 2))[0], strict=True))
        luck = chooser.random()
        pool = self.controls[VAULT if who["user"] == OUTSIDER and luck < 0.8 else who["guild"]]
        if luck < 0.6 or not pool:
            exchange = await self.run_commands(who)
        elif luck < 0.67:
            exchange = await self.forge(who)
        else:
            control, finder = chooser.choice(pool[chooser.choice(list(pool))])
            is_theirs = finder["user"] == VICTIM or who["user"] == OUTSIDER or chooser.random() < 0.3
            who = who if is_theirs else finder
            exchange = await self.use(control, who)
        is_long_walk = chooser.random() < 0.15
        for _ in range(30):
            await asyncio.sleep(0.005 * (not exchange.offered))  # Follow-ups may still be on their way.
            # Deleting everything is tried, but seldom, or nothing would last long enough to be explored.
            offered = [
                c
                for c in exchange.offered
                if not c["custom_id"].startswith("privacy") or chooser.random() < 0.15
            ]
            if not offered or (chooser.random() < 0.2 and not is_long_walk):
                break
            if is_long_walk:  # It never turns back, so that it reaches the end of a many-stepped task.
                offered = [c for c in offered if c.get("label") not in ("Back", "Delete")] or offered
            exchange = await self.use(self.least_tried(offered), who)

    def least_tried(self, controls):
        """Likelier the less it has been used, so that rare controls get their turn."""
        names = [(c["custom_id"].split(":")[0], c.get("label") or c.get("placeholder")) for c in controls]
        [at] = self.chooser.choices(range(len(names)), [1 / (1 + self.tried[name]) ** 2 for name in names])
        self.tried[names[at]] += 1
        return controls[at]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def crawl(folder, interactions, seed=1, patience=3):
    """Returns how often each handler succeeded. `patience` is the seconds allowed for an acknowledgement."""
    port = free_port()
    settings = {"SPACE_OPERA_HEALTH_PORT": port, "LOOPBACK_CLOCK_SPEED": 200, "SPACE_OPERA_GRACE_DAYS": 3650}
    async with Loopback() as server, server.bot(folder, **settings):
        crawler = Crawler(server, seed)
        crawler.patience = patience
        await stock_the_vault(crawler.send)
        before = victims_records(folder / "live.db")

        async def keep_wandering():
            while crawler.sent < interactions and len(crawler.faults) < 20:
                await crawler.wander()

        await asyncio.gather(*(keep_wandering() for _ in range(IN_FLIGHT)))
        async with aiohttp.ClientSession() as web, web.get(f"http://127.0.0.1:{port}/metrics") as page:
            counts = re.findall(r'interactions_total{handler="(.*)",outcome="ok"} (\d+)', await page.text())
        after = victims_records(folder / "live.db")
    assert not crawler.faults, "\n".join(crawler.faults)
    is_intact = len(before) > 4 and before == after
    assert is_intact, f"a stranger made a change: {set(before) ^ set(after)}"
    handlers = [*(f"/{name}" for name, _ in crawler.commands), *Action.registry]
    return Counter(dict.fromkeys(handlers, 0) | {handler: int(count) for handler, count in counts})
