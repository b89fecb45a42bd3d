"""/odds."""

from cogs.common.actions.request import Request
from cogs.common.markup import escape, meter, small
from cogs.common.reply import Card, Reply
from cogs.core.dice import odds_card
from cogs.operation_future.party.wording import bonus_terms, target_number
from cogs.operation_future.roll import rolling
from games.operation_future.rules.judgement import Check
from games.operation_future.rules.odds import chance_of, tier_chances
from games.text import counted, percent


async def show_odds(request: Request, text: str) -> Reply:
    async with request.reading() as context:
        asked = await rolling.read(context, text)
    if not isinstance(check := asked.what, Check):
        return await odds_card.show(request, check, asked.dice)
    success, helped = chance_of(check), chance_of(check, more_dice=1)
    helpers = f", with {counted(len(check.helpers), 'extra die', 'extra dice')}" if check.helpers else ""
    lines = [f"{escape(bonus_terms(check))} against {target_number(check.tn)}{helpers}", ""]
    lines += [
        f"{meter(round(chance * 5), 5)} **{escape(percent(chance))}** {tier.label.removesuffix(' Success')}"
        for tier, chance in tier_chances(check).items()
    ]
    if helped > success:
        advice = (
            f"One more assist adds **{escape(percent(helped - success))}**, for {escape(percent(helped))}."
        )
    elif success == 1:
        advice = "It can't fail, so one more assist adds nothing to that."
    else:
        advice = "One more assist adds nothing: this needs more than 6, and only the base die explodes."
    lines += ["", advice, *(small(escape(note)) for note in check.notes)]
    exact = f"Exactly {success}." if 0 < success < 1 else ""
    return Reply(card=Card(f"{percent(success)} to succeed", "\n".join(lines), footer=exact), private=True)
