"""The commands, which only name their options and actions."""

import re

from discord import Interaction, Message, app_commands
from discord.ext import commands

from cogs.common.actions.caller import name_of
from cogs.common.messages.layout import texts_in
from cogs.common.messages.renderer import components_of
from cogs.common.pipeline import act, act_in_steps, show
from cogs.core.journal import exporting, reading, searching, writing

# The bot's own markup: an escaped character, subtext, a mention or a time, and emphasis.
_OUR_MARKUP = re.compile(r"\\(.)|<(/[\w ]+):\d+>|^-# .*|<(?:@|t:|:)[^>]*>|[*`]|^> |^### ", re.MULTILINE)


class JournalCog(commands.GroupCog, name="journal", description="The campaign's story"):
    @app_commands.command(description="Write in the journal")
    @app_commands.describe(text="Leave it out for a larger box", secret="Only you and the GMs see it")
    async def add(self, interaction: Interaction, text: str = "", secret: bool = False) -> None:
        await act(interaction, writing.add, text, secret)

    @app_commands.command(name="show", description="Read the story so far")
    async def show_journal(self, interaction: Interaction) -> None:
        await show(interaction, reading.show)

    @app_commands.command(description="Find journal entries and codex pages")
    @app_commands.describe(words="It finds what has all of them")
    async def search(self, interaction: Interaction, words: str) -> None:
        await show(interaction, searching.search, words)

    @app_commands.command(description="Download the story, as Markdown and as a web page")
    @app_commands.describe(open_only="Leave out every secret, for a copy to share")
    async def export(self, interaction: Interaction, open_only: bool = False) -> None:
        await act_in_steps(interaction, exporting.export, open_only)


def _post_of(message: Message, is_ours: bool) -> writing.Post:
    cards = [
        part for card in message.embeds if card.type == "rich" for part in (card.title, card.description)
    ]
    cards += [each["content"] for each in texts_in(components_of(message))]
    text = "\n".join(filter(None, [message.content if is_ours else message.clean_content, *cards]))
    if is_ours:
        text = _OUR_MARKUP.sub(lambda found: found[1] or found[2] or "", text)
    author = None if message.author.bot else message.author.id
    name = "" if is_ours else name_of(message.author)
    return writing.Post(message.id, author, name, text, message.flags.ephemeral)


async def clip(interaction: Interaction, message: Message) -> None:
    """Discord sends the message's text with the command, so no privileged intent is needed."""
    await act(interaction, writing.clip, _post_of(message, message.author == interaction.client.user))
