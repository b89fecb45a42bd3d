"""What a season's rules work with while one move is made, and the small changes that all of them make."""

from games.adventure.telling.captions import caption
from games.facts import Fact
from games.references import with_marks
from games.season.world.facts import Remembers, Telling, Told
from games.season.world.state import (
    MAX_CREDITS,
    MAX_PEOPLE,
    MOST_STANDING,
    Faction,
    Memory,
    Person,
    Season,
    Status,
)
from games.season.writing import content
from games.text import counted, signed
from games.turns import Referee

STANDINGS = ("hunted", "enemies", "distrusted", "neutral", "trusted", "friends", "honoured")
_REMEMBERS: dict[Status, str] = {
    "friend": "{} will remember this kindly.",
    "foe": "{} won't forget this.",
    "villain": "{} is at large, and won't forget this.",
    "caught": "{} will trouble nobody now.",
}


def standing_of(faction: Faction) -> str:
    return STANDINGS[faction.standing + MOST_STANDING]


class SeasonReferee(Referee[Season]):
    def narrate(self, how: Telling, text: str) -> None:
        """Read out some of the season's prose, if there is any."""
        if text:
            self.tell(how, text, fact=Told(how=how, text=text))

    def mention(self, how: Telling, text: str) -> None:
        """For the table, and not for the journal."""
        if text:
            self.tell(how, text, fact=Told(how=how, text=text, is_aside=True))

    def report(self, fact: Fact, player: int) -> None:
        """Something that could as well happen in an episode."""
        self.tell(*caption(with_marks(fact)), self.state.crew[player], fact=fact)

    def record(self, text: str, player: int = 0, title: str = "") -> None:
        """Keep a sentence for the chronicle."""
        self.state.annals.append(Memory(text=text, episode=self.state.episodes, player=player, title=title))

    def new_name(self) -> str:
        season, pool = self.state, content.setting().people
        taken = {*season.names_used, *season.lost, *(each.name for each in season.people)}
        taken |= {mate.name for mate in season.crew.values()}
        taken |= {mate.bond.tie for mate in season.crew.values() if mate.bond}
        season.names_used.append(name := self.dice.pick([each for each in pool if each not in taken] or pool))
        return name

    def remember(self, name: str, status: Status, why: str) -> None:
        season = self.state
        if name in season.lost:
            return
        others = [each for each in season.people if each.name != name]
        season.people = [
            *others[1 - MAX_PEOPLE :],
            Person(name=name, status=status, text=why, seen=season.episodes),
        ]
        self.tell("attitude", _REMEMBERS[status].format(name), fact=Remembers(how=status, name=name, why=why))

    def pay(self, credits: int) -> None:
        """A minus is a cost."""
        season, before = self.state, self.state.credits
        season.credits = max(0, min(MAX_CREDITS, before + credits))
        if change := season.credits - before:
            verb = "earn" if change > 0 else "spend"
            self.narrate("gain", f"You {verb} {counted(abs(change), 'credit')}, and have {season.credits}.")

    def shift_standing(self, faction: Faction, by: int) -> None:
        before = faction.standing
        faction.standing = max(-MOST_STANDING, min(MOST_STANDING, before + by))
        if change := faction.standing - before:
            self.narrate(
                "note", f"Standing with {faction.name} {signed(change)}: now {standing_of(faction)}."
            )
