from discord import Interaction, app_commands
from discord.ext import commands

from cogs.common.pipeline import act
from cogs.session import sessions


class SessionCog(commands.GroupCog, name="session", description="An evening's play"):
    @app_commands.command(description="Start a game session, and top up everyone's Hero Points")
    async def start(self, interaction: Interaction) -> None:
        await act(interaction, sessions.start)
