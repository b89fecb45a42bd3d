"""The commands, which only name their options and actions."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.common.pipeline import act_in_steps, show
from cogs.core.privacy import requests


class PrivacyCog(commands.GroupCog, name="privacy", description="See, export or delete your data"):
    @app_commands.command(description="What this bot keeps about you")
    async def show(self, interaction: Interaction) -> None:
        await show(interaction, requests.show)

    @app_commands.command(description="Download your data")
    async def export(self, interaction: Interaction) -> None:
        await act_in_steps(interaction, requests.export)

    @app_commands.command(description="Delete your data, after a confirmation")
    async def delete(self, interaction: Interaction) -> None:
        await show(interaction, requests.confirm_delete)

    @app_commands.command(
        name="delete-server", description="Server manager: delete all of this server's data"
    )
    async def delete_server(self, interaction: Interaction) -> None:
        await show(interaction, requests.confirm_delete_server)
