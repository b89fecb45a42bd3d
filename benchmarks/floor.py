"""The floor: a discord.py bot whose /roll only replies or, with --saves, first commits a row."""

import os
import sys

import discord

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)
database = None


async def open_database():
    global database
    import aiosqlite  # Here, so that the floor that does nothing doesn't carry it.

    database = await aiosqlite.connect("floor.db", isolation_level=None)
    await database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (what)"
    )


@tree.command()
async def roll(interaction: discord.Interaction, what: str):
    if database:
        await database.execute_fetchall("INSERT INTO log VALUES (?)", (what,))
    await interaction.response.send_message("Success")


if "--saves" in sys.argv:
    client.setup_hook = open_database
client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
