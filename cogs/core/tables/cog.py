"""The /table commands, which only name their options and actions."""

from functools import partial

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.actions.uploads import act_on_upload
from cogs.common.pipeline import act, act_in_steps, completer, show
from cogs.core.tables import adding, tables

_TABLES = completer(tables.names)


class TableCog(commands.GroupCog, name="table", description="This campaign's own random tables"):
    @app_commands.command(description="GM: add or replace a table. Without a file, paste it")
    @app_commands.describe(
        name="Its name", file="Text, Markdown, CSV, a spreadsheet, or Foundry or Datasworn JSON"
    )
    async def add(self, interaction: Interaction, name: str, file: Attachment | None = None) -> None:
        if file:
            action = partial(adding.add, name=name, filename=file.filename)
            await act_on_upload(interaction, file, adding.MAX_UPLOAD, action)
        else:
            await show(interaction, adding.paste_form, name)

    @app_commands.command(description="Roll on a table")
    @app_commands.describe(
        name="The table", secret="Only you and the GMs see it", modifier="Added to the roll"
    )
    @app_commands.autocomplete(name=_TABLES)
    async def roll(
        self, interaction: Interaction, name: str, secret: bool = False, modifier: Range[int, -999, 999] = 0
    ) -> None:
        await act(interaction, tables.roll_named, name, secret, modifier)

    @app_commands.command(name="show", description="Show a table, or list them all")
    @app_commands.describe(name="The table")
    @app_commands.autocomplete(name=_TABLES)
    async def show_table(self, interaction: Interaction, name: str = "") -> None:
        await show(interaction, tables.show, name)

    @app_commands.command(description="GM: delete a table")
    @app_commands.describe(name="The table")
    @app_commands.autocomplete(name=_TABLES)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await act_in_steps(interaction, tables.delete, name)
