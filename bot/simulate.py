"""`space-opera simulate`: whole games between computer players."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import mean, median, quantiles
from typing import NamedTuple

from tqdm import tqdm

from bot.settings import HostError
from games.dice.source import Dice
from games.hex_ranger.game import HEX_RANGER
from games.hex_ranger.state import Ranger
from games.playout import play_out, sensibly
from games.turns import BrokenGame

MOST_MOVES = 20_000


class Run(NamedTuple):
    games: int
    seed: int
    players: int | None

    def each_game(self) -> Iterable[Dice]:
        """Each game has dice of its own, seeded in turn."""
        for number in tqdm(range(self.games), unit="game", file=sys.stderr, leave=False, mininterval=0.5):
            yield Dice(seed=self.seed + number)


def _spread(values: Sequence[int]) -> str:
    if len(values) < 2:
        return ", ".join(map(str, values)) or "none"
    return (
        f"median {median(values):g}, mean {mean(values):.1f}, "
        f"90th percentile {quantiles(values, n=10)[-1]:.0f}"
    )


def _hex(run: Run) -> list[str]:
    rangers: list[Ranger] = []
    presses = []
    for dice in run.each_game():
        voyage = HEX_RANGER.sample(run.players or 1, dice)
        counts = Counter(step.player for step in play_out(HEX_RANGER, voyage, sensibly, dice, MOST_MOVES))
        rangers += voyage.rangers.values()
        presses += [counts[player] for player, ranger in voyage.rangers.items() if ranger.fate == "finished"]
    fates = Counter(ranger.fate for ranger in rangers)
    return [
        f"Survival: {(fates['finished'] + fates['retired']) / len(rangers):.1%}",
        "Fates: " + ", ".join(f"{count} {fate}" for fate, count in fates.most_common()),
        f"Missions: {_spread([ranger.missions_done for ranger in rangers])}",
        f"Character level: {_spread([ranger.character.level for ranger in rangers])}",
        f"Ship level: {_spread([ranger.ship.level for ranger in rangers])}",
        f"Presses in a finished tour: {_spread(presses)}",
    ]


SIMULATIONS: dict[str, Callable[[Run], list[str]]] = {"hex": _hex}


def simulate(game: str, run: Run) -> None:
    try:
        report = SIMULATIONS[game](run)
    except BrokenGame as error:
        raise HostError(f"A game broke: {error}.") from error
    print(f"{run.games:,} games of {game}, seed {run.seed}", *report, sep="\n")
