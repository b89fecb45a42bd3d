"""The server, and starting the bot against it."""

import asyncio
import itertools
import json
import os
import re
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from bot.local.typist import says_nothing_new
from cogs.common.messages.delivery import PLACEHOLDER
from harness.limits import check_request
from harness.loopback.channel import DEFERRED_UPDATE, THINKING, Channel
from harness.loopback.payloads import (
    APPLICATION,
    GUILD,
    TOKEN,
    USER,
    guild_of,
    interaction,
    message_of,
    press,
    user_of,
)
from harness.loopback.webhooks import Webhooks
from harness.seen import Seen

SPACE_OPERA = str(Path(sys.executable).with_name("space-opera"))


def _json(body, status=200):
    # discord.py parses only exactly this content type, and retries a 429 only if it has a Via.
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def errors_in(output):
    """The end of each distinct traceback."""
    records = re.split(r"\n(?=\d{4}-\d\d-\d\d )", output)
    return "\n\n".join(
        {"\n".join(record.splitlines()[-7:])[-900:] for record in records if " ERROR " in record}
    )


class Exchange:
    """One interaction, and all that the bot sent for it."""

    def __init__(self, payload):
        self.payload, self.bodies, self.files = payload, [], {}
        self.original, self.is_thinking = int(payload.get("message", {}).get("id", 0)), False
        self.sent_at = time.monotonic()
        self.acknowledged, self.answered = asyncio.Event(), asyncio.Event()

    def take(self, method, body, files):
        if not says_nothing_new(method, body):
            self.bodies.append(body.get("data", body))
            self.answered.set()
        self.files |= files

    async def seen(self, patience=30):
        await asyncio.wait_for(self.answered.wait(), patience)
        return Seen(list(self.bodies), self.files)


class Loopback:
    def __init__(self, keeps_requests=True):
        self.ids = itertools.count(10**18)
        self.exchanges, self.requests, self.syncs, self.uploads = {}, [], [], {}
        self.sockets, self.shard_count, self.ready = {}, 1, asyncio.Event()
        self.guilds, self.permissions, self.resumes = [], 8, 0
        # Each is a piece of a path, a status and a body, and fails one request.
        self.faults = []
        self.channel = Channel(self.ids)
        self.webhooks = Webhooks(self.ids, self.channel)
        self.sees_channel = self.reads_history = self.allows_user_installs = True
        # The command that an application has if its Activities are on.
        self.entry_point = None
        self.upload_limit = 10 * 2**20
        # Each is a piece of a path. One such request takes effect, and is never answered.
        self.unanswered = []
        # Drawing them takes a second, so only a test that wants them has them.
        self.emojis, self.allows_emojis = [], False
        self.connections_to_drop = 0
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 1, "max_concurrency": 1}
        # The bot's upload speed. It isn't waited for, only counted against the deadline.
        self.bytes_a_second = None
        self.on_request = (
            (lambda exchange, *request: self.requests.append(request)) if keeps_requests else None
        )

    async def __aenter__(self):
        app = web.Application(client_max_size=2**25)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/files/{id}", self._download)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *failure):
        await self._runner.cleanup()
        for request in self.requests:
            check_request(*request)
        assert not self.channel.refused and not self.channel.careless_edits

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            sent = json.loads(frame.data) if frame.type is web.WSMsgType.TEXT else {"op": None}
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                await self._identify(socket, sent["d"])
            elif sent["op"] == 6:
                self.sockets[int(sent["d"]["session_id"])] = socket
                await socket.send_json({"op": 0, "t": "RESUMED", "s": 1, "d": {}})
                self.resumes += 1
                self.ready.set()
        return socket

    async def _identify(self, socket, identity):
        shard, self.shard_count = identity.get("shard", (0, 1))
        self.sockets[shard], self.intents = socket, identity["intents"]
        ready = {
            "v": 10,
            "user": user_of(APPLICATION),
            "session_id": str(shard),
            "shard": [shard, self.shard_count],
        }
        ready |= {
            "resume_gateway_url": f"ws://{self.address}/gateway",
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        ready["guilds"] = [{"id": str(id), "unavailable": True} for id in self.guilds]
        await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
        for id in self.guilds:
            await self.dispatch("GUILD_CREATE", guild_of(id) | {"unavailable": False}, id)
        self.ready.set()

    async def dispatch(self, event, data, guild=GUILD):
        await self.sockets[((guild or 0) >> 22) % self.shard_count].send_json(
            {"op": 0, "t": event, "s": 1, "d": data}
        )

    def attachment(self, name, content):
        id = str(next(self.ids))
        self.uploads[id], url = content, f"http://{self.address}/files/{id}"
        return {"id": id, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    async def _download(self, request):
        return web.Response(body=self.uploads.pop(request.match_info["id"]))

    async def _rest(self, request):
        response = await self._carry_out(request)
        if piece := next((piece for piece in self.unanswered if piece in request.path), None):
            self.unanswered.remove(piece)
            await asyncio.Event().wait()
        return response

    async def _carry_out(self, request):
        path, files = "/" + request.match_info["path"], {}
        if self.connections_to_drop:
            self.connections_to_drop -= 1
            request.transport.close()
            return web.Response()
        try:
            if request.content_type.startswith("multipart"):
                form = await request.post()
                body = json.loads(form["payload_json"])
                files = {
                    part.filename: part.file.read() for name, part in form.items() if name != "payload_json"
                }
            else:
                body = await request.json() if request.can_read_body else None
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response(status=400)
        if fault := next((fault for fault in self.faults if fault[0] in path), None):
            self.faults.remove(fault)
            return _json(fault[2], fault[1])
        is_reply = path.startswith(("/interactions/", "/webhooks/"))
        exchange = self.exchanges.get(path.split("/")[3]) if is_reply else None
        if self.on_request:
            self.on_request(exchange, request.method, path, body)
        if path.startswith("/webhooks/") and path.split("/")[2] != str(APPLICATION):
            return _json(*self.webhooks.use(request.method, path, request.query.get("thread_id"), body))
        if not is_reply:
            return self._about(request, path, body)
        if path.endswith("/callback"):
            return self._take_callback(exchange, path, body, files)
        if not exchange:
            return _json(message_of(next(self.ids)))
        named = re.search(r"/messages/(\d+)$", path)
        id = self.channel.take_webhook(exchange, request.method, body, named and int(named[1]))
        if body and body.get("content") != PLACEHOLDER:
            exchange.take(
                request.method, body | {"flags": self.channel.messages.get(id, body).get("flags", 0)}, files
            )
        return _json(message_of(id))

    def _take_callback(self, exchange, path, body, files):
        id = next(self.ids)
        if exchange:
            uploading = sum(map(len, files.values())) / self.bytes_a_second if self.bytes_a_second else 0
            if uploading and time.monotonic() - exchange.sent_at + uploading > 3:
                return _json({"message": "Unknown interaction", "code": 10062}, 404)
            id = self.channel.take_callback(exchange, body)
            exchange.acknowledged.set()
            if body["type"] not in (THINKING, DEFERRED_UPDATE):
                exchange.take("POST", body, files)
        return _json({"interaction": {"id": path.split("/")[2], "response_message_id": str(id)}})

    def _about(self, request, path, body):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if path == "/users/@me":
            return _json(user_of(APPLICATION))
        if path == "/users/@me/guilds":
            return _json([guild_of(GUILD) | {"permissions": str(self.permissions)}])
        if path == "/oauth2/applications/@me":
            about = {"id": str(APPLICATION), "name": "bot", "description": "", "icon": None, "verify_key": ""}
            about["integration_types_config"] = {"0": {}} | ({"1": {}} if self.allows_user_installs else {})
            return _json(
                about | {"bot_public": True, "bot_require_code_grant": False, "owner": user_of(USER)}
            )
        if path == "/gateway/bot":
            return _json(
                {"url": f"ws://{self.address}/gateway", "shards": 1, "session_start_limit": self.logins}
            )
        if path.endswith("/emojis"):
            return self._about_emojis(body)
        if path.endswith("/commands") and request.method == "GET":
            return _json(self._registered())
        if path.endswith("/commands"):
            if not self.allows_user_installs and any(1 in each["integration_types"] for each in body):
                return _json({"message": "Refused, with a code that we don't know", "code": 0}, 400)
            if self.entry_point and self.entry_point not in body:
                return _json({"message": "You cannot remove this app's Entry Point", "code": 50240}, 400)
            self.syncs.append(body)
            return _json(self._registered())
        if not self.sees_channel:
            return _json({"message": "Missing Access", "code": 50001}, 403)
        if path.endswith("/webhooks"):
            return _json(*self.webhooks.of_channel(request.method, int(path.split("/")[2]), body))
        if request.method == "POST":
            return _json(message_of(self.channel.post(body)))
        if request.method == "GET" and not self.reads_history:
            return _json({"message": "Missing Access", "code": 50001}, 403)
        if path.endswith("/messages"):
            later = [id for id in self.channel.messages if id > int(request.query["after"])]
            return _json([self.message(id) for id in reversed(later) if not self.channel.is_private(id)])
        id = int(path.rpartition("/")[2])
        return _json(self.message(id if request.method == "GET" else self.channel.edit(id, body)))

    def _registered(self):
        ours = [command for command in (self.syncs[-1] if self.syncs else ()) if command != self.entry_point]
        return [self.entry_point] * bool(self.entry_point) + [
            command
            | {"id": str(APPLICATION + 1 + index), "application_id": str(APPLICATION), "description": ""}
            for index, command in enumerate(ours)
        ]

    def _about_emojis(self, body):
        if not self.allows_emojis:
            return _json({"message": "Maximum number of emojis reached", "code": 30008}, 400)
        if body:
            self.emojis.append({"id": str(next(self.ids)), "name": body["name"]})
        return _json(self.emojis[-1] if body else {"items": self.emojis})

    def message(self, id):
        """As Discord would give it back."""
        kept = self.channel.messages.get(id, {})
        message = message_of(id, kept.get("flags", 0))
        message |= {"components": kept.get("components", []), "content": kept.get("content") or ""}
        if interaction := kept.get("interaction"):
            message["interaction_metadata"] = {"id": interaction, "type": 2, "user": user_of(USER)}
        return message

    def prepare(self, what, **who):
        exchange = Exchange(
            interaction(next(self.ids), what, **who) | {"attachment_size_limit": self.upload_limit}
        )
        self.exchanges[exchange.payload["token"]] = exchange
        return exchange

    async def send(self, what, **who):
        exchange = self.prepare(what, **who)
        await self.deliver(exchange)
        return exchange

    async def deliver(self, exchange):
        await self.dispatch("INTERACTION_CREATE", exchange.payload, int(exchange.payload.get("guild_id", 0)))

    async def ask(self, what, **who):
        return await (await self.send(what, **who)).seen()

    async def use(self, label, **who):
        """Press a button or choose an option, on the newest message that has it, as a client would."""
        id, control, value = self.channel.find(label)
        if value:
            assert self.channel.chosen.get(id) != value, "To choose what is already chosen sends nothing"
            self.channel.chosen[id] = value
        what = press(control["custom_id"], value and [value])
        what["message"] = self.message(id)
        return await self.ask(what, **who)

    async def start(self, folder, *arguments, program=SPACE_OPERA, **settings):
        """The installed command, with only its idea of where Discord is changed."""
        self.ready.clear()
        defaults = {"LOOPBACK": self.address, "PYTHONPATH": str(Path(__file__).with_name("site"))}
        defaults |= {
            "DISCORD_TOKEN": TOKEN,
            # It may reach only this server, so the listener's model comes from the hub's cache or not at all.
            "HF_HUB_OFFLINE": 1,
            "SPACE_OPERA_DB": folder / "live.db",
            "SPACE_OPERA_ACTIONS_A_MINUTE": 10**9,
        }
        environment = os.environ | {name: str(value) for name, value in (defaults | settings).items()}
        process = await asyncio.create_subprocess_exec(
            program,
            *map(str, arguments),
            cwd=folder,
            env=environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        process.printed = asyncio.create_task(process.stdout.read())
        return process

    async def run(self, folder, *arguments, **settings):
        """A command that ends by itself: its exit code and what it printed."""
        process = await self.start(folder, *arguments, **settings)
        return await asyncio.wait_for(process.wait(), 60), (await process.printed).decode()

    @asynccontextmanager
    async def bot(self, folder, *arguments, **settings):
        process = await self.start(folder, *(arguments or ["run"]), **settings)
        try:
            await asyncio.wait_for(self.ready.wait(), 60)
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
            process.output = (await process.printed).decode()
        assert " ERROR " not in process.output, errors_in(process.output)
        assert TOKEN not in process.output
