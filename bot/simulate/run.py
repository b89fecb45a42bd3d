"""What every simulation shares."""

import sys
from collections.abc import Iterable, Sequence
from statistics import mean, median, quantiles
from typing import NamedTuple

from games.dice.source import Dice


class Run(NamedTuple):
    games: int
    seed: int
    players: int | None

    def each_game(self) -> Iterable[Dice]:
        """Each game has dice of its own, seeded in turn."""
        from tqdm import tqdm  # Here, so that the live bot never loads it.

        for number in tqdm(range(self.games), unit="game", file=sys.stderr, leave=False, mininterval=0.5):
            yield Dice(seed=self.seed + number)


def spread(values: Sequence[int]) -> str:
    if len(values) < 2:
        return ", ".join(map(str, values)) or "none"
    return (
        f"median {median(values):g}, mean {mean(values):.1f}, "
        f"90th percentile {quantiles(values, n=10)[-1]:.0f}"
    )
