"""What the rules of an episode work with while one move is made."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.adventure.pack.entities import Aside
from games.adventure.pack.fields import PLACEHOLDER
from games.adventure.telling.captions import caption
from games.adventure.telling.facts import Passage
from games.adventure.world.passages import mark_of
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
    # A button, or a yes, leaves no doubt. What was typed is asked about first if it can't be taken back.
    is_sure: bool = True
    gap: Gap | None = None
    was_unclear: bool = False
    _last_read: str = ""

    @property
    def hero(self) -> Hero:
        assert self.actor
        return self.actor

    @property
    def place(self) -> str:
        """Where the hero who is acting is."""
        return self.state.place_of(self.hero)

    def report(self, fact: Fact, hero: Hero | None = None) -> None:
        self.tell(*caption(with_marks(fact)), *filter(None, [hero]), fact=fact)

    def read(
        self,
        text: str | None,
        hero: Hero | None = None,
        kind: Literal["story", "omen", "consequence"] = "story",
    ) -> None:
        """Tell a passage of the story, if there is one."""
        if text and text != self._last_read:  # Two parts of a line may come to the same passage.
            self._last_read = text
            self.report(Passage(how=kind, text=fill(self.state, text, hero or self.actor)), hero)

    def say(self, marked: str, how: Literal["answer", "story", "aside"] = "answer") -> None:
        """Tell a sentence of the GM's own, in which players' words and names stand as `ref` gives them."""
        if marked:
            self.report(Passage(how=how, text=worded(marked)))

    def improvise(self, words: str) -> bool:
        """Tell a model's words, if there are any."""
        if words:
            self.report(Passage(how="improvised", text=words))
        return bool(words)

    def fresh(self, lines: Iterable[Aside], whose: str = "") -> str | None:
        """The first that holds and has yet to be told. From now on it counts as told."""
        for line in lines:
            if self.state.holds(line.when) and self.is_first_telling(whose + line.text):
                return line.text
        return None

    def is_first_telling(self, text: str) -> bool:
        mark, told = mark_of(text), self.state.world.told
        is_first = mark not in told
        told.add(mark)
        return is_first
