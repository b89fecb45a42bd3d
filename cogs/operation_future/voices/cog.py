"""The commands, which only name their options and actions."""

from discord import Interaction, Message, app_commands
from discord.ext import commands

from cogs.common.pipeline import act, completer, show
from cogs.operation_future.voices import speaking


class VoiceCog(commands.Cog):
    @app_commands.command(description="Speak as your hero. A GM may speak as anyone")
    @app_commands.rename(speaker="as")
    @app_commands.describe(text="What they say", speaker="Who, if not your own hero")
    @app_commands.autocomplete(speaker=completer(speaking.names))
    async def say(self, interaction: Interaction, text: str, speaker: str | None = None) -> None:
        await act(interaction, speaking.say, text, speaker)


async def who_said(interaction: Interaction, message: Message) -> None:
    await show(interaction, speaking.who_said, message.id)
