"""Loaded into the process under test: Discord is on loopback, and no other address may be reached."""

import os
import sys

import discord.gateway
import discord.http
import yarl


def refuse_other_addresses(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        host = arguments[1][0] if event == "socket.connect" else arguments[0]
        if host != "127.0.0.1":
            raise PermissionError(f"The tests may reach only 127.0.0.1, not {host}")


sys.addaudithook(refuse_other_addresses)
discord.http.Route.BASE = f"http://{os.environ['LOOPBACK']}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{os.environ['LOOPBACK']}/gateway")
