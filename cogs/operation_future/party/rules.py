"""A campaign's house rules."""

from cogs.common.context import Context
from games.operation_future.rules.house_rules import HouseRules


def rules_of(context: Context) -> HouseRules:
    return HouseRules.model_validate(context.campaign.rules)
