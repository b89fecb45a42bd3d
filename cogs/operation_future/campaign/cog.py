"""The core's /campaign, with the one subcommand that is Operation Future's."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from cogs.common.pipeline import act
from cogs.core.campaigns.cog import CampaignCog
from cogs.operation_future.campaign.house_rules import house_rules


class CampaignWithRulesCog(CampaignCog, name="campaign", description=CampaignCog.__cog_description__):
    @app_commands.command(description="Show the house rules or, as GM, change them")
    @app_commands.describe(
        tiers="strict: a margin of exactly 5, 10 or 15 doesn't reach the next tier",
        default_tn="The TN when a roll names none",
        hero_points="What a hero starts with, and is topped up to",
        players_edit_points="Whether players may set their own Hero Points",
        skills_per_session="Skills that a hero may gain by Hero Point each session",
        weapon_damage="A weapon's Damage unless stated",
        stats="The stats' names, with commas between",
        damage_ranks="The Damage Ranks from unhurt to down, with commas between",
    )
    async def rules(
        self,
        interaction: Interaction,
        tiers: Literal["standard", "strict"] | None = None,
        default_tn: Range[int, 1, 99] | None = None,
        hero_points: Range[int, 0, 99] | None = None,
        players_edit_points: bool | None = None,
        skills_per_session: Range[int, 0, 99] | None = None,
        weapon_damage: Range[int, 1, 9] | None = None,
        stats: str | None = None,
        damage_ranks: str | None = None,
    ) -> None:
        changes = {
            "strict_tiers": tiers and tiers == "strict",
            "default_tn": default_tn,
            "hero_points": hero_points,
            "players_edit_points": players_edit_points,
            "skills_per_session": skills_per_session,
            "weapon_damage": weapon_damage,
            "stats": stats,
            "damage_ranks": damage_ranks,
        }
        await act(interaction, house_rules, changes)
