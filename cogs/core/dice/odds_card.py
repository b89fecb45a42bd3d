"""/odds for plain dice: the spread of their totals, with a small plot."""

import math

from cogs.common.actions.request import Request
from cogs.common.markup import escape
from cogs.common.reply import Card, Reply
from games.dice.odds import Odds, odds_of
from games.dice.tree import Expression
from games.errors import Refusal
from games.text import percent

MOST_BARS, LONGEST_BAR = 20, 12
# In a wide spread, this share at each end is gathered into one bar.
TAIL = 0.002


def _number(value: float) -> str:
    return f"{round(value, 2):,}".removesuffix(".0").replace("-", "−")


def _bars(odds: Odds) -> dict[str, float]:
    low, high = min(odds.chances), max(odds.chances)
    if len(odds.chances) <= MOST_BARS and not odds.is_open_ended:
        return {_number(total): chance for total, chance in odds.chances.items()}
    first, last = odds.total_at(TAIL), odds.total_at(1 - TAIL)
    width = math.ceil((last - first + 1) / MOST_BARS)
    bars = {}
    for start in range(first, last + 1, width):
        end = start + width - 1
        is_first, is_last = start == first and low < first, end >= last and high > end
        if is_first or is_last:
            name = f"≤{_number(end)}" if is_first else f"{_number(start)}+"
        else:
            name = (
                _number(start) if start == min(end, high) else f"{_number(start)}–{_number(min(end, high))}"
            )
        least, most = low if is_first else start, high if is_last else end
        bars[name] = sum(chance for total, chance in odds.chances.items() if least <= total <= most)
    return bars


def _plot(odds: Odds) -> str:
    bars = _bars(odds)
    tallest, margin = max(bars.values()), max(map(len, bars))
    lines = []
    for name, chance in bars.items():
        bar = "█" * round(LONGEST_BAR * chance / tallest)
        lines.append(f"{name:>{margin}} {percent(min(1, chance)):>6} {bar}".rstrip())
    return "\n".join(["```", *lines, "```"])


async def show(request: Request, expression: Expression, dice: str) -> Reply:
    if expression.more:
        raise Refusal("I give odds for one roll at a time. Leave out the semicolon, and what follows it.")
    return Reply(card=await request.in_worker(_card, expression, dice), private=True)


def _card(expression: Expression, dice: str) -> Card:
    """It runs in a worker, since nothing tells beforehand how long a short line's odds will take."""
    odds = odds_of(expression)
    mean = f"{_number(odds.mean)}{' successes' * expression.counts_successes} on average"
    ends = f"from {_number(min(odds.chances))} " + (
        "up" if odds.is_open_ended else f"to {_number(max(odds.chances))}"
    )
    middle = (
        f"At least nine in ten are from {_number(odds.total_at(0.05))} to {_number(odds.total_at(0.95))}."
    )
    text = f"{escape(dice)}: {mean}{'' if odds.samples else f', {ends}'}. {middle}\n{_plot(odds)}"
    title = mean if odds.success is None else f"{percent(round(odds.success, 12))} to succeed"
    method = [f"Estimated from {odds.samples:,} rolls."] if odds.samples else []
    return Card(title, text, footer="\n".join([*expression.notes[:5], *method]))
