"""`space-opera check-pack`: a pack's faults, its map, and how it plays."""

from pathlib import Path

from bot.settings import HostError
from cogs.adventure.packs import MAX_UPLOAD
from games.adventure.balance import dead_ends, simulation
from games.adventure.pack import authors_map, packs
from games.adventure.pack.story import Story
from games.errors import Refusal
from games.files import decode
from games.simulation import Run
from games.text import counted
from games.turns import BrokenGame


def check_pack(path: Path, games: int) -> None:
    if path.stat().st_size > MAX_UPLOAD:
        raise HostError(f"{path} is past the limit of {MAX_UPLOAD // 1024} KB for a pack.")
    try:
        pack, faults = packs.examine(decode(path.read_bytes()))
    except Refusal as error:
        raise HostError(str(error)) from None
    if pack is None:
        print(*faults, sep="\n")
        raise HostError(f"{path} has {counted(len(faults), 'fault')}.")
    searched = _search_for_dead_ends(path, pack) if isinstance(pack, Story) else []
    try:
        results = simulation.play_many(Run(games, 1, None), pack)
        simulation.require_no_dead_end(results)
    except BrokenGame as error:
        raise HostError(f"A game broke: {error}.") from error
    print(f"{pack.title} is sound.\n")
    if isinstance(pack, Story):
        print(*authors_map.draw(pack), sep="\n")
    else:
        acts = [" or ".join(scene.title for scene in act.scenes) for act in pack.acts]
        print(*acts, pack.climax.title, sep="\n↓\n")
    print("", *simulation.summary(results), *searched, sep="\n")


def _search_for_dead_ends(path: Path, story: Story) -> list[str]:
    found = dead_ends.search(story)
    if found.dead_end:
        raise HostError(
            f"{path} has a dead end: the crew have nothing left to do but wait {found.dead_end}. "
            "Give that a way on, such as an exit that needs `tried ID`, or an `on_failure` "
            "with `go` or `end`."
        )
    extent = "That is all of them." if found.is_whole else "There are more, which were not searched."
    return [f"No dead end in {counted(found.positions, 'position')}. {extent}"]
