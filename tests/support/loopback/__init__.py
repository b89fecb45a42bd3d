"""Enough of Discord, on 127.0.0.1, for the real `space-opera run` process to talk to."""

import asyncio
import itertools
import json
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from tests.support.limits import check_request
from tests.support.play import Seen

TOKEN = "loopback.token.only"
APPLICATION = 900_000_000_000_000_001
GUILD, CHANNEL, USER = 800_000_000_000_000_001, 700_000_000_000_000_001, 600_000_000_000_000_001
SPACE_OPERA = str(Path(sys.executable).with_name("space-opera"))
ATTACH_FILES, MANAGE_GUILD = 1 << 15, 1 << 5


def _user(id):
    return {"id": str(id), "username": f"user{id % 1000}", "discriminator": "0", "avatar": None}


def _json(body, status=200, headers=None):
    # discord.py parses only exactly this content type.
    headers = {"Content-Type": "application/json"} | (headers or {})
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _message(id, channel=CHANNEL, flags=0):
    return {
        "id": str(id),
        "channel_id": str(channel),
        "author": _user(APPLICATION),
        "content": "",
        "type": 0,
        "timestamp": "2026-01-01T00:00:00+00:00",
        "edited_timestamp": None,
        "flags": flags,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
    }


def command(name, /, **options):
    root, *subcommands = name.split()
    kinds = {str: 3, int: 4, bool: 5}
    given = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
    for subcommand in reversed(subcommands):
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {"type": 2, "data": {"id": "1", "name": root, "type": 1, "options": given}}


def press(custom_id, values=None):
    data = {"custom_id": custom_id, "component_type": 3 if values else 2} | (
        {"values": values} if values else {}
    )
    return {"type": 3, "data": data, "message": _message(1)}


class Exchange:
    """One interaction, and all that the bot sent for it."""

    def __init__(self, payload):
        self.payload, self.bodies = payload, []
        self.acknowledged, self.answered = asyncio.Event(), asyncio.Event()

    async def seen(self):
        await asyncio.wait_for(self.answered.wait(), 30)
        return Seen([body for body in self.bodies if body and set(body) != {"flags"}])


class Loopback:
    def __init__(self):
        self.ids = itertools.count(10**18)
        self.exchanges, self.requests, self.syncs = {}, [], []
        self.socket, self.ready = None, asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=2**24)
        app.router.add_get("/gateway", self._gateway)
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

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            sent = json.loads(frame.data)
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                self.socket, self.intents = socket, sent["d"]["intents"]
                ready = {"v": 10, "user": _user(APPLICATION), "guilds": [], "session_id": "s"}
                ready |= {
                    "resume_gateway_url": f"ws://{self.address}/gateway",
                    "shard": sent["d"].get("shard"),
                }
                await self._dispatch("READY", ready | {"application": {"id": str(APPLICATION), "flags": 0}})
                self.ready.set()
        return socket

    async def _dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": 1, "d": data})

    async def _rest(self, request):
        path, method = "/" + request.match_info["path"], request.method
        if request.content_type.startswith("multipart"):
            body = json.loads((await request.post())["payload_json"])
        else:
            body = await request.json() if request.can_read_body else None
        self.requests.append((method, path, body))
        if path == "/users/@me":
            if request.headers["Authorization"] != f"Bot {TOKEN}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)
            return _json(_user(APPLICATION))
        if path == "/oauth2/applications/@me":
            about = {"id": str(APPLICATION), "name": "bot", "description": "", "icon": None, "verify_key": ""}
            return _json(about | {"bot_public": True, "bot_require_code_grant": False, "owner": _user(USER)})
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 1, "max_concurrency": 1}
            return _json({"url": f"ws://{self.address}/gateway", "shards": 1, "session_start_limit": limit})
        if path.endswith("/commands"):
            self.syncs.append(body)
            return _json([])
        if path.startswith("/channels/"):
            return _json(_message(next(self.ids)))
        exchange = self.exchanges[path.split("/")[3]]
        is_callback = path.endswith("/callback")
        exchange.bodies.append(body.get("data") if is_callback else body)
        exchange.acknowledged.set()
        if not (is_callback and body["type"] in (5, 6)) and body != {"content": "…"}:
            exchange.answered.set()
        if is_callback:
            return _json(
                {"interaction": {"id": path.split("/")[2], "response_message_id": str(next(self.ids))}}
            )
        return _json(_message(next(self.ids)))

    async def send(self, what, user=USER, guild=GUILD, user_install=False, may=ATTACH_FILES):
        id = str(next(self.ids))
        member = {"user": _user(user), "roles": [], "flags": 0, "joined_at": None, "permissions": "0"}
        payload = what | {
            "id": id,
            "token": f"token{id}",
            "application_id": str(APPLICATION),
            "version": 1,
            "guild_id": str(guild),
            "member": member,
            "app_permissions": str(may),
            "channel": {"id": str(CHANNEL), "type": 0, "name": "bridge", "position": 0},
            "authorizing_integration_owners": {"1": str(user)} if user_install else {"0": str(guild)},
            "attachment_size_limit": 10 * 2**20,
        }
        exchange = self.exchanges[payload["token"]] = Exchange(payload)
        await self._dispatch("INTERACTION_CREATE", payload)
        return exchange

    async def ask(self, what, **who):
        return await (await self.send(what, **who)).seen()

    async def start(self, folder, *arguments, token=TOKEN):
        """The installed command, with only its idea of where Discord is changed."""
        self.ready.clear()
        settings = {"LOOPBACK": self.address, "PYTHONPATH": str(Path(__file__).with_name("site"))}
        settings |= {"DISCORD_TOKEN": token, "SPACE_OPERA_DB": str(folder / "live.db")}
        pipe = asyncio.subprocess.PIPE
        return await asyncio.create_subprocess_exec(
            SPACE_OPERA, *arguments, cwd=folder, env=os.environ | settings, stdout=pipe, stderr=pipe
        )

    @asynccontextmanager
    async def bot(self, folder, *arguments):
        process = await self.start(folder, *(arguments or ["run"]))
        try:
            await asyncio.wait_for(self.ready.wait(), 30)
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            process.output = "".join(stream.decode() for stream in await process.communicate())
        assert " ERROR " not in process.output, process.output
        assert TOKEN not in process.output
