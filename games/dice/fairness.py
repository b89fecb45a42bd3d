"""Whether a run of faces is what fair dice give."""

from collections.abc import Sequence
from statistics import NormalDist

# Below this many expected of each face, the chi-squared test says nothing reliable.
LEAST_EXPECTED = 5


def chance_of_being_so_uneven(counts: Sequence[int]) -> float | None:
    """Pearson's chi-squared test, by the Wilson–Hilferty approximation. None if there are too few dice."""
    expected = sum(counts) / len(counts)
    if expected < LEAST_EXPECTED:
        return None
    freedom = len(counts) - 1
    statistic = sum((count - expected) ** 2 for count in counts) / expected
    spread = 2 / (9 * freedom)
    return 1 - NormalDist(1 - spread, spread**0.5).cdf((statistic / freedom) ** (1 / 3))
