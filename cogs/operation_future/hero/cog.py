"""The commands, which only name their options and actions."""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.pipeline import act, completer, show
from cogs.operation_future.hero import awards, spend_menu, wounds
from cogs.operation_future.party.party import names_or_all, playable_names, visible_names

_PLAYABLE = completer(playable_names)
_WHO = "Whose sheet, if not your own hero's"


class HeroCog(commands.GroupCog, name="hero", description="Hero Points and Damage"):
    @app_commands.command(description="Spend a Hero Point. Leave it bare to see what you can do now")
    @app_commands.describe(use="succeed · dodge · reduce · protect NAME · item NAME · skill NAME", hero=_WHO)
    @app_commands.autocomplete(use=completer(spend_menu.suggestions), hero=_PLAYABLE)
    async def spend(self, interaction: Interaction, use: str | None = None, hero: str | None = None) -> None:
        await act(interaction, spend_menu.spend, use, hero)

    @app_commands.command(description="GM: give Hero Points to one hero, or to all")
    @app_commands.describe(
        hero="A hero's name, or all", points="How many: 1 unless you say", reason="What for"
    )
    @app_commands.autocomplete(hero=completer(names_or_all))
    async def award(
        self, interaction: Interaction, hero: str, points: Range[int, -99, 99] = 1, reason: str = ""
    ) -> None:
        await act(interaction, awards.award_points, hero, points, reason)

    @app_commands.command(description="GM: award an advance, which raises a skill (three raise a stat)")
    @app_commands.describe(hero="A hero's name, or all")
    @app_commands.autocomplete(hero=completer(names_or_all))
    async def advance(self, interaction: Interaction, hero: str) -> None:
        await act(interaction, awards.award_advance, hero)

    @app_commands.command(name="show", description="A hero's points, and what they went on")
    @app_commands.describe(hero=_WHO)
    @app_commands.autocomplete(hero=completer(visible_names))
    async def show_points(self, interaction: Interaction, hero: str | None = None) -> None:
        await show(interaction, awards.show_points, hero)

    @app_commands.command(description="Record a hit: one Damage Rank for each point")
    @app_commands.describe(amount="The Damage: the campaign's usual weapon unless you say", hero=_WHO)
    @app_commands.autocomplete(hero=_PLAYABLE)
    async def damage(
        self, interaction: Interaction, amount: Range[int, 1, 99] | None = None, hero: str | None = None
    ) -> None:
        await act(interaction, wounds.deal, amount, hero)

    @app_commands.command(description="Recover Damage Ranks")
    @app_commands.describe(amount="How many ranks: 1 unless you say", hero="A name, or all")
    @app_commands.autocomplete(hero=completer(names_or_all))
    async def heal(
        self, interaction: Interaction, amount: Range[int, 1, 99] = 1, hero: str | None = None
    ) -> None:
        await act(interaction, wounds.heal, amount, hero)
