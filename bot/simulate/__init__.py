"""`space-opera simulate`: whole games between computer players."""

from collections.abc import Callable

from bot.settings import HostError
from bot.simulate import adventures, battles, hexes, races
from bot.simulate.run import Run
from games.turns import BrokenGame

SIMULATIONS: dict[str, Callable[[Run], list[str]]] = {
    "hex": hexes.report,
    "adventure": adventures.report,
    "race": races.report,
    "strider": battles.report,
}


def simulate(game: str, run: Run) -> None:
    try:
        report = SIMULATIONS[game](run)
    except BrokenGame as error:
        raise HostError(f"A game broke: {error}.") from error
    print(f"{run.games:,} games of {game}, seed {run.seed}", *report, sep="\n")
