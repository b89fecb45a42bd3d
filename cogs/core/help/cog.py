"""The commands, which only name their options and actions."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.common.pipeline import completer, show
from cogs.core.help import topics


class HelpCog(commands.Cog):
    @app_commands.command(description="Start playing, or look up a rule")
    @app_commands.describe(topic="Go straight to a topic")
    @app_commands.autocomplete(topic=completer(topics.titles))
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await show(interaction, topics.show, topic)
