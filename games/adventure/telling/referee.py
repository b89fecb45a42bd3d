"""What the rules of an episode work with while one move is made."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from games.adventure.pack.fields import PLACEHOLDER
from games.adventure.telling.captions import caption
from games.adventure.telling.facts import Passage
from games.adventure.world.state import Episode, Hero
from games.facts import Fact
from games.references import ref, with_marks, worded
from games.text import without_article
from games.turns import Referee


def fill(episode: Episode, text: str, hero: Hero | None = None) -> str:
    hero = hero or next(iter(episode.crew), None)
    names = {"ship": without_article(episode.ship.name), "hero": ref(hero.name) if hero else "one of you"}
    return worded(PLACEHOLDER.sub(lambda found: names[found[1]], ref(text)))


class Gap(NamedTuple):
    """Typed words that the story has no fitting answer to."""

    # The id of whoever they were put to, if anyone.
    person: str


@dataclass
class EpisodeReferee(Referee[Episode]):
    # Whoever is making the move.
    actor: Hero | None = None
    # For typed text, the key of the likeliest reading.
    understood_as: str = ""
    gap: Gap | None = None
    # If the GM had to ask what was meant: the keys of the moves that it could be, likeliest first.
    might_mean: list[str] = field(default_factory=list)

    def report(self, fact: Fact, hero: Hero | None = None) -> None:
        self.tell(*caption(with_marks(fact)), *filter(None, [hero]), fact=fact)

    def read(
        self,
        text: str | None,
        hero: Hero | None = None,
        kind: Literal["story", "omen", "consequence"] = "story",
    ) -> None:
        """Tell a passage of the story, if there is one."""
        if text:
            self.report(Passage(how=kind, text=fill(self.state, text, hero or self.actor)), hero)
