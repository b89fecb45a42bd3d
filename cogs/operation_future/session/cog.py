"""The commands, which only name their options and actions."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.common.pipeline import act
from cogs.operation_future.session import sessions


class SessionCog(commands.GroupCog, name="session", description="An evening's play"):
    @app_commands.command(description="Start a game session, and top up everyone's Hero Points")
    async def start(self, interaction: Interaction) -> None:
        await act(interaction, sessions.start)

    @app_commands.command(description="Open a new scene. Everyone recovers a Damage Rank")
    @app_commands.describe(title="Where we are, for the recap")
    async def scene(self, interaction: Interaction, title: str) -> None:
        await act(interaction, sessions.new_scene, title)

    @app_commands.command(description="End the session, with a recap and a file of it")
    async def end(self, interaction: Interaction) -> None:
        await act(interaction, sessions.end)
