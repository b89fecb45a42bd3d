"""The commands, which only name their options and actions."""

from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.common.pipeline import act, completer, show
from cogs.operation_future.conflict import fighting, setup

_FOES = "3 raiders and Zarn tn:10 avoid:9 damage:2 ranks:4 · or an NPC's name"


class ConflictCog(commands.GroupCog, name="conflict", description="A fight on foot or between starships"):
    @app_commands.command(description="GM: start a conflict")
    @app_commands.describe(
        foes=_FOES,
        where="On foot unless the foes are starships",
        heroes="All unless you say. Add an ally as: all, Zarn",
    )
    @app_commands.autocomplete(foes=completer(setup.foe_names))
    async def start(
        self,
        interaction: Interaction,
        foes: str,
        where: Literal["foot", "space"] | None = None,
        heroes: str = "",
    ) -> None:
        await act(interaction, setup.start, foes, where, heroes)

    @app_commands.command(description="GM: bring in more foes, or allies who have sheets")
    @app_commands.describe(foes=_FOES, side="The foes' unless you say")
    @app_commands.autocomplete(foes=completer(setup.foe_names))
    async def add(
        self, interaction: Interaction, foes: str, side: Literal["foes", "heroes"] = "foes"
    ) -> None:
        await act(interaction, setup.add if side == "foes" else setup.add_allies, foes)

    @app_commands.command(description="GM: deal Damage to a foe, or with a minus heal it")
    @app_commands.describe(foe="Its name", amount="How many ranks")
    @app_commands.autocomplete(foe=completer(setup.present_foes))
    async def damage(
        self, interaction: Interaction, foe: str, amount: app_commands.Range[int, -99, 99] = 1
    ) -> None:
        await act(interaction, fighting.damage_foe, foe, amount)

    @app_commands.command(description="Bring the conflict's message back to the bottom of the channel")
    async def status(self, interaction: Interaction) -> None:
        await act(interaction, setup.repost)

    @app_commands.command(description="GM: end the conflict")
    async def end(self, interaction: Interaction) -> None:
        await act(interaction, setup.end)

    @app_commands.command(description="Ready-made foes")
    async def bestiary(self, interaction: Interaction) -> None:
        await show(interaction, setup.bestiary)
