"""What the rules of an episode work with while one move is made."""

from dataclasses import dataclass, field

from games.dice.source import Dice
from games.operation_future.adventure.plot import PLACEHOLDER
from games.operation_future.adventure.state import Episode, Hero
from games.operation_future.judgement import Judgement, Tier
from games.turns import Event


def fill(episode: Episode, text: str, hero: Hero | None = None) -> str:
    # Plots write "the {ship}", so a name's own article would come twice.
    ship = episode.ship.name[4:] if episode.ship.name.lower().startswith("the ") else episode.ship.name
    names = {"ship": ship, "hero": hero.name if hero else ""}
    return PLACEHOLDER.sub(lambda found: names[found[1]], text)


@dataclass
class Narrator:
    episode: Episode
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: str, text: str, hero: Hero | None = None) -> None:
        self.events.append(Event(kind=kind, text=text, players=[hero.player] if hero else []))

    def read(self, text: str, hero: Hero | None = None, kind: str = "story") -> None:
        """Tell a passage of the plot."""
        self.tell(kind, fill(self.episode, text, hero), hero)

    def tell_roll(self, hero: Hero, action: str, judgement: Judgement) -> None:
        check = judgement.check
        terms = " + ".join(f"{part.name} {part.value}" for part in check.parts)
        dice = "+".join(map(str, judgement.base))
        if judgement.extra:
            dice = f"{judgement.die} (base {dice}, extra {', '.join(map(str, judgement.extra))})"
        text = (
            f"{hero.name}, {action}: {judgement.outcome}. "
            f"{terms} + die {dice} = {judgement.total} against TN {check.tn}."
        )
        self.tell("great" if judgement.tier > Tier.SUCCESS else "roll", text, hero)

    def tick(self, steps: int, why: str = "") -> None:
        """Move the villain's clock. Before the climax it stops one short, so the heroes always get there."""
        episode = self.episode
        highest = episode.clock_size - (not episode.in_climax)
        before, episode.clock = episode.clock, max(0, min(highest, episode.clock + steps))
        if episode.clock != before:
            moved = "advances" if steps > 0 else "goes back"
            lead = f"{why}: the" if why else "The"
            self.tell("clock", f"{lead} villain's clock {moved} to {episode.clock} of {episode.clock_size}.")
        due = 3 * episode.clock // (episode.clock_size - 1)
        if episode.omens_told < due and not episode.in_climax:
            self.read(episode.plot.omens[episode.omens_told], kind="omen")
            episode.omens_told += 1
