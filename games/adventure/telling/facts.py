"""What can happen in an episode, besides what can happen to any hero or in any fight."""

from typing import Literal

from games.facts import Fact
from games.operation_future.facts import POINTS
from games.operation_future.rules.judgement import Judgement
from games.references import Name, Prose, Words

# These travel inside a move's log entry, and have none of their own.
EPISODE = "episode"

Gain = Literal["edge", "weakness", "mend", "tidy"]


class EpisodeFact(Fact):
    """An episode is the whole crew's story, whoever made the move."""

    IS_SHARED = True


class EpisodeStarted(EpisodeFact):
    TAG, KIND = "episode started", "game"

    by: Name
    title: str


class Passage(EpisodeFact):
    """The plot's own prose as it was read out, the GM's own answer, or a model's words."""

    TAG, KIND = "passage", EPISODE

    how: Literal["story", "omen", "consequence", "aside", "answer", "improvised"]
    text: Prose


class SceneBegan(EpisodeFact):
    TAG, KIND = "scene began", EPISODE

    number: int
    title: str
    is_climax: bool


class EpisodeEnded(EpisodeFact):
    TAG, KIND = "episode ended", EPISODE

    how: Literal["won", "lost", "abandoned"]
    title: str
    ending: str = ""


class Acted(EpisodeFact):
    """What a player typed, or the button that they pressed."""

    TAG, KIND = "acted", EPISODE

    how: Literal["typed", "pressed"]
    hero: Name
    words: Words


class Returned(EpisodeFact):
    TAG, KIND = "returned", EPISODE

    place: str


class PersonMet(EpisodeFact):
    TAG, KIND = "person met", EPISODE

    name: str


class AttitudeChanged(EpisodeFact):
    TAG, KIND = "attitude changed", EPISODE

    how: Literal["hostile", "wary", "friendly"]
    person: str


class ClueLearned(EpisodeFact):
    TAG, KIND = "clue learned", EPISODE

    clue: Prose


class TruthSettled(EpisodeFact):
    TAG, KIND = "truth settled", EPISODE

    truth: Prose
    has_die: bool = False


class CrewParted(EpisodeFact):
    TAG, KIND = "crew parted", EPISODE

    how: Literal["went alone", "stayed", "gathered"]
    heroes: list[Name]


class RulingLapsed(EpisodeFact):
    TAG, KIND = "ruling lapsed", EPISODE

    hero: Name


class ChoiceMade(EpisodeFact):
    TAG, KIND = "choice made", EPISODE

    choice: str


class Reviewed(EpisodeFact):
    TAG, KIND = "reviewed", EPISODE

    aim: str
    clues: list[str]
    # The places where something is left to do.
    leads: list[str]


class FoeSwayed(EpisodeFact):
    TAG, KIND = "foe swayed", EPISODE

    foe: str
    left: int
    ranks: int


class ToppedUp(EpisodeFact):
    TAG, KIND = "topped up", POINTS

    hero: Name
    points: int


class Grew(EpisodeFact):
    TAG, KIND = "grew", EPISODE

    how: Literal["advance", "keepsake", "scar"]
    hero: Name
    what: Words


class Attempted(EpisodeFact):
    TAG, KIND = "attempted", EPISODE

    hero: Name
    attempt: Words
    judgement: Judgement


class DaringRewarded(EpisodeFact):
    TAG, KIND = "daring rewarded", POINTS

    hero: Name


class ClockMoved(EpisodeFact):
    TAG, KIND = "villain's clock moved", EPISODE

    steps: int
    filled: int
    size: int


class Gained(EpisodeFact):
    TAG, KIND = "gained", EPISODE

    how: Gain
    # The edges that were gained, or the weaknesses now known.
    count: int = 1
    from_ally: str = ""


class CrewChanged(EpisodeFact):
    TAG, KIND = "crew changed", EPISODE

    how: Literal["joined", "left"]
    hero: Name


class SpotlightMoved(EpisodeFact):
    TAG, KIND = "spotlight moved", EPISODE

    how: Literal["passed", "fell"]
    hero: Name
    to: Name = ""


class Setback(EpisodeFact):
    TAG, KIND = "setback", EPISODE

    how: Literal["nobody standing", "out of rounds", "opening"]
    rounds: int = 0


class GmSteppedIn(EpisodeFact):
    TAG, KIND = "gm stepped in", EPISODE

    how: Literal["set tn", "skipped"]
    tn: int = 0
