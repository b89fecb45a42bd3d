"""What rules may ask of a listener. They take an `Ear` as they take dice, and hold no model."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

# What a part of a line is for. harness/training/README.md says what each covers.
DEEDS = tuple("gesture look handle go try help decide wait quit refrain".split())
SPEECH = tuple(
    "ask identity want wellbeing haggle borrow invite favour tell plea lie threat bribe order greet farewell "
    "thanks apology comfort praise promise insult accusation flirt joke agree disagree touch remark rally "
    "cheer".split()
)
OF_THE_SCENE = ("scene", "suppose")
OF_THE_GAME = tuple(
    "gear points health skills odds clock company crew exits whereabouts aim clues options turn ship "
    "surroundings jobs money factions rule".split()
)
REPLIES = tuple("yes roll withdraw spend accept reskill die pick protest".split())
IDLE = ("muse", "chatter")
PURPOSES = (*DEEDS, *SPEECH, *OF_THE_SCENE, *OF_THE_GAME, *REPLIES, *IDLE)
# The listener learned from one crew's lines, so it is shown this name for any of a player's crewmates.
A_CREWMATE = "Nyx"
# In place of a skill, for words that need no roll.
TALK = "talk"


class Ear(Protocol):
    """It hears one line, and keeps nothing of it afterwards."""

    def mend(self, word: str, local: Collection[str]) -> str:
        """The word that a slip of the thumb was meant for. One of the scene's own is preferred."""

    def purposes(self, text: str, *, is_beside_speech: bool = False) -> Mapping[str, float]:
        """The chance that a part of a line serves each of PURPOSES. Speech keeps its quotation marks."""

    def skills(self, text: str, *, by_clause: bool = False) -> Mapping[str, float]:
        """How well each starter skill fits a deed, and how well TALK does: about 1 at best.

        `by_clause` is slower, and is for a text in which the deed has yet to be found.
        """

    def likeness(self, text: str, phrases: Sequence[str]) -> list[float]:
        """For each phrase, how near the text is to it in meaning, up to 1."""
