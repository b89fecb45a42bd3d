"""Dice and judgements in words."""

import re

from cogs.art.dice import EXPLODED, die
from cogs.common.markup import escape
from cogs.common.sentences import sentence
from cogs.common.story import Line, Style, lines_of
from cogs.core.dice.wording import Remark, remark_on, working
from cogs.operation_future.party.fact_wording import roll_line
from cogs.operation_future.party.wording import bonus_terms, target_number
from cogs.operation_future.roll.facts import Roll
from games.dice.rolling import Result
from games.dice.tree import Expression
from games.operation_future.rules.judgement import Judgement, Tier
from games.text import capitalised, counted, listed, signed

_NO_REMARK = Remark()


def against(judgement: Judgement) -> str:
    if judgement.check.hidden_tn:
        return "against a hidden TN"
    margin = signed(judgement.margin) if judgement.margin else "0"
    return f"against {target_number(judgement.check.tn)} · margin {margin}"


def dice_lines(judgement: Judgement) -> list[str]:
    *exploded, last = judgement.base
    base = " + ".join([*[die(6, 6, "6💥", EXPLODED)] * len(exploded), die(6, last, str(last))])
    lines = [f"🎲 Base die: {base} = {sum(judgement.base)}" if exploded else f"🎲 Base die: {base}"]
    for helper, face in zip(judgement.check.helpers, judgement.extra, strict=True):
        lines.append(f"🤝 {escape(capitalised(helper))}: {die(6, face, str(face))}")
    if judgement.extra:
        counting = judgement.counting_helper
        index = 0 if counting is None else counting + 1
        lines[index] = f"**{lines[index]}** ← counts"
    return lines


def judgement_lines(judgement: Judgement) -> list[str]:
    return [
        f"**{judgement.total}** {against(judgement)}",
        f"{escape(bonus_terms(judgement.check))} + die {judgement.die}",
        *dice_lines(judgement),
    ]


def spoils(judgement: Judgement) -> str:
    return f"+{judgement.damage} Damage · {counted(judgement.benefits, 'Benefit')}"


def write_down(roll: Roll, expression: Expression, results: list[Result]) -> None:
    roll.totals = [result.total for result in results]
    roll.workings = [working(result) for result in results]
    remarks = [remark_on(result, has_own_label=bool(expression.more)) for result in results]
    roll.remarks = remarks if any(remark != _NO_REMARK for remark in remarks) else []
    roll.notes = [*expression.notes, *["Fractions round down."] * any(each.was_rounded for each in results)]


def remarks_of(roll: Roll) -> list[Remark]:
    return roll.remarks or [_NO_REMARK] * len(roll.totals)


def outcomes(roll: Roll) -> list[str]:
    """Each total, as “8”, “3 successes” or “8, Success”."""
    said = []
    for total, remark in zip(roll.totals, remarks_of(roll), strict=True):
        number = counted(total, "success", "successes") if remark.how == "count" else f"{total:,}"
        said.append(f"{number}, {remark.how.title()}" if remark.against else number)
    return said


@sentence.register
def summary(roll: Roll) -> str:
    """One plain line for the log."""
    label = f" ({roll.label})" if roll.label else ""
    if (judgement := roll.judgement) is None:
        dice = re.split(r"(?<![0-9])#|#(?![0-9]*d)", roll.text)[0].strip()
        return f"{roll.roller} rolled {dice}{label}: {listed(outcomes(roll))}"
    tn = "a hidden TN" if judgement.check.hidden_tn else f"TN {judgement.check.tn}"
    return (
        f"{roll.roller} rolled {bonus_terms(judgement.check)}{label}: "
        f"{judgement.total} against {tn}, {judgement.outcome}"
    )


@lines_of.register
def _roll_in_story(roll: Roll) -> list[Line]:
    """A roll is part of the story if it says what it was for, or went very well."""
    judgement = roll.judgement
    if judgement is None:
        totals = listed(outcomes(roll))
        line = Line(Style.EVENT, f"{roll.roller}, “{roll.label}”: {totals}.", "🎲", is_detail=True)
        return [line] if roll.label else []
    if not roll.label and judgement.tier <= Tier.SUCCESS:
        return []
    attempt = roll.label or " + ".join(part.name for part in judgement.check.parts if part.name)
    line = roll_line(roll.roller, attempt, judgement)
    return [line._replace(is_detail=roll.aimed_at is not None)]
