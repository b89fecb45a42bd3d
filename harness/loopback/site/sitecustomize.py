"""Loaded into the process under test: Discord is on loopback, and no other address may be reached."""

import gc
import os
import sys
import time


def refuse_other_addresses(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        host = arguments[1][0] if event == "socket.connect" else arguments[0]
        if host != "127.0.0.1":
            raise PermissionError(f"The tests may reach only 127.0.0.1, not {host}")


def move_discord_to_loopback():
    import aiohttp
    import discord.gateway
    import discord.http
    import yarl

    async def resolve_only_loopback(
        connector, host, *rest, resolve=aiohttp.TCPConnector._resolve_host, **more
    ):
        # uvloop opens its sockets in C, out of the audit hook's sight.
        refuse_other_addresses("socket.getaddrinfo", [host])
        return await resolve(connector, host, *rest, **more)

    aiohttp.TCPConnector._resolve_host = resolve_only_loopback
    discord.http.Route.BASE = f"http://{os.environ['LOOPBACK']}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{os.environ['LOOPBACK']}/gateway")


sys.addaudithook(refuse_other_addresses)
# A worker never talks to Discord, and to load all that would misstate its time and memory.
if not any("multiprocessing" in argument for argument in sys.orig_argv):
    gc.disable()  # As the bot does while it loads these.
    move_discord_to_loopback()
    gc.enable()

if speed := float(os.environ.get("LOOPBACK_CLOCK_SPEED", 0)):  # So that deadlines pass within a run.
    real_time, started = time.time, time.time()
    time.time = lambda: started + (real_time() - started) * speed

for missing in filter(None, os.environ.get("LOOPBACK_WITHOUT", "").split(",")):  # As if it weren't installed.
    sys.modules[missing] = None
