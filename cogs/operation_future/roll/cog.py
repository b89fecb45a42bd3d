"""The commands, which only name their options and actions."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.common.pipeline import act, act_in_steps, completer, show
from cogs.operation_future.roll import macros, odds, rolling

_ROLLS = completer(rolling.suggestions)


class RollCog(commands.Cog):
    # One required option, named like no key of the grammar: Discord then keeps a typed line whole.
    @app_commands.command(description="Roll a judgement, a macro or plain dice")
    @app_commands.describe(what="intellect sensors tn:7 assist · 3 2 tn:7 · 2d6+3")
    @app_commands.autocomplete(what=_ROLLS)
    async def roll(self, interaction: Interaction, what: str) -> None:
        await act(interaction, rolling.roll, what)

    macro = app_commands.Group(name="macro", description="Your saved rolls")

    @macro.command(name="save", description="Save a roll under a name that /roll will take")
    @app_commands.describe(name="A short name, such as scan", roll="intellect sensors gear, or 2d6+3")
    @app_commands.autocomplete(roll=_ROLLS)
    async def save_macro(self, interaction: Interaction, name: str, roll: str) -> None:
        await act(interaction, macros.save, name, roll)

    @macro.command(name="list", description="List your saved rolls")
    async def list_macros(self, interaction: Interaction) -> None:
        await show(interaction, macros.show)

    @macro.command(name="delete", description="Delete one of your saved rolls")
    @app_commands.describe(name="The macro's name")
    @app_commands.autocomplete(name=completer(macros.names))
    async def delete_macro(self, interaction: Interaction, name: str) -> None:
        await act(interaction, macros.delete, name)


class OddsCog(commands.Cog):
    @app_commands.command(description="The exact chance of each result, before you roll")
    @app_commands.describe(what="The same words as /roll: intellect sensors tn:7 · 4d6kh3")
    @app_commands.autocomplete(what=_ROLLS)
    async def odds(self, interaction: Interaction, what: str) -> None:
        await act_in_steps(interaction, odds.show_odds, what)
