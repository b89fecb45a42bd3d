"""The floor: a discord.py bot whose /roll does nothing."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def roll(interaction: discord.Interaction, what: str):
    await interaction.response.send_message("Success")


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
