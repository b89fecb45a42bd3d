"""/luck."""

from cogs.common.context import Context
from cogs.common.markup import escape, meter
from cogs.common.reply import Card, Reply
from db.log import EVERYONE
from games.dice.fairness import chance_of_being_so_uneven
from games.errors import Refusal
from games.text import counted


async def show_luck(context: Context, sides: int, player: int | None, player_name: str) -> Reply:
    found = await context.log.face_counts(sides, EVERYONE, player)
    counts = [found.get(face, 0) for face in range(1, sides + 1)]
    total = sum(counts)
    if not total:
        raise Refusal(f"No d{sides} has been rolled in the open here yet. Try ⟦/roll 1d{sides}⟧.")
    average = sum(face * count for face, count in found.items()) / total
    chance = chance_of_being_so_uneven(counts)
    if chance is None:
        verdict = "That is too few dice to say much."
    else:
        verdict = f"Fair dice are this uneven or more about {max(chance, 0.01):.0%} of the time"
        verdict += (
            ", so nothing is amiss." if chance > 0.05 else " or less. Keep rolling, and it should even out."
        )
    by_whom = f" by {escape(player_name)}" if player else ""
    lines = [
        f"{counted(total, 'die', 'dice')}{by_whom}. Expected: {total / sides:.1f} of each face.",
        *(f"`{face}` {meter(round(10 * n / max(counts)), 10)} {n}" for face, n in enumerate(counts, 1)),
        f"The average is **{average:.2f}**, against an expected {(sides + 1) / 2}. {verdict}",
    ]
    card = Card(
        f"🎲 The table's d{sides}s", "\n".join(lines), footer="Secret and blind rolls aren't counted."
    )
    return Reply(card=card)
