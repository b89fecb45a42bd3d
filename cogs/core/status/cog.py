"""The /status command."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.common.pipeline import show
from cogs.core.status import waiting


class StatusCog(commands.Cog):
    @app_commands.command(
        description="What you missed, what is waiting for you, and who is holding things up"
    )
    async def status(self, interaction: Interaction) -> None:
        await show(interaction, waiting.show)
