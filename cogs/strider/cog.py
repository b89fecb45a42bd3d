"""The commands, which only name their options and actions."""

from discord import Interaction, User, app_commands
from discord.ext import commands

from cogs.common.actions.caller import name_of
from cogs.common.pipeline import act, completer, show
from cogs.strider import battles, crews

_CREWS = completer(crews.ready_names)


class StriderCog(
    commands.GroupCog, name="strider", description="Panzer Strider: mech battles for one or two"
):
    @app_commands.command(description="Fight the computer at once, with a ready-made crew")
    async def start(self, interaction: Interaction) -> None:
        await act(interaction, battles.start)

    @app_commands.command(description="Challenge a player or the computer")
    @app_commands.describe(
        opponent="The computer unless you say",
        crew="One of yours, or a ready-made one: Royals unless you say",
        against="The computer's crew",
    )
    @app_commands.autocomplete(crew=_CREWS, against=_CREWS)
    async def battle(
        self, interaction: Interaction, opponent: User | None = None, crew: str = "", against: str = ""
    ) -> None:
        rival = battles.Rival(opponent.id, name_of(opponent)) if opponent and not opponent.bot else None
        await act(interaction, battles.challenge, rival, crew, against)

    @app_commands.command(description="Build a crew step by step. Leave it bare to list yours")
    @app_commands.describe(name="A new crew's name, or one of yours")
    @app_commands.autocomplete(name=completer(crews.own_names))
    async def crew(self, interaction: Interaction, name: str = "") -> None:
        await act(interaction, crews.open_named, name)

    @app_commands.command(description="Move the chosen unit by typing, with the table still in view")
    @app_commands.describe(to="F7 · F7 NE")
    @app_commands.autocomplete(to=completer(battles.squares))
    async def move(self, interaction: Interaction, to: str) -> None:
        await act(interaction, battles.move_to, to)

    @app_commands.command(description="Bring the battle back to the bottom of the channel")
    async def status(self, interaction: Interaction) -> None:
        await show(interaction, battles.status)

    @app_commands.command(description="Concede your battle, or call off a challenge")
    async def leave(self, interaction: Interaction) -> None:
        await show(interaction, battles.confirm_leave)
