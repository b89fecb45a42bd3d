"""The checks that a GM has called for."""

from pydantic import Field

from cogs.common.standing import Posted
from db.games import is_sound_time
from db.records import Record
from games.data import Model
from games.operation_future.rules.judgement import Check, Part
from games.operation_future.rules.roll_words import PRIVACY_WORDS
from games.operation_future.soundness import MAX_NOTE, is_sound_check
from games.references import Name, Words

CALLS_KEPT = 25
MAX_CALLED = 10


class CalledHero(Model):
    name: str
    player: int
    helpers: dict[int, Name] = {}
    result: str = ""


class Call(Posted, Record):
    KIND = "call"
    MOST = CALLS_KEPT
    IS_PERSONAL = NAMES_PEOPLE = True

    stat: str
    skill: str
    tn: int
    hidden: bool
    modifier: int = 0
    helpers: list[Name] = Field(default_factory=list)
    label: Words = ""
    privacy: str = ""
    heroes: dict[int, CalledHero]

    @property
    def is_sound(self) -> bool:
        parts = [Part(name=name, value=0) for name in (self.stat, self.skill)]
        checks = [
            Check(
                parts=parts,
                tn=self.tn,
                modifier=self.modifier,
                helpers=[*self.helpers, *hero.helpers.values()],
            )
            for hero in self.heroes.values()
        ]
        texts = [self.label, *(hero.name + hero.result for hero in self.heroes.values())]
        return (
            0 < len(self.heroes) <= MAX_CALLED
            and all(0 < id < 2**40 and 0 < hero.player < 2**63 for id, hero in self.heroes.items())
            and all(map(is_sound_check, checks))
            and all(len(text) <= MAX_NOTE for text in texts)
            and self.privacy in ("", *PRIVACY_WORDS)
            and is_sound_time(self.deadline)
        )
