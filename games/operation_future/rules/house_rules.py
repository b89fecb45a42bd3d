"""What the author leaves open, and each campaign may set for itself."""

import re

from pydantic import Field

from games.data import Model
from games.errors import Refusal
from games.operation_future.rules.judgement import STANDARD
from games.operation_future.rules.roll_words import check_not_reserved
from games.text import checked_name, fold

STATS = ("Strength", "Agility", "Intellect", "Awareness", "Presence")
DAMAGE_RANKS = ("Unhurt", "Grazed", "Hurt", "Wounded", "Down")


class HouseRules(Model):
    strict_tiers: bool = False
    default_tn: int = STANDARD
    hero_points: int = 3
    players_edit_points: bool = False
    skills_per_session: int = 1
    weapon_damage: int = 1
    stats: list[str] = Field(default_factory=lambda: list(STATS))
    damage_ranks: list[str] = Field(default_factory=lambda: list(DAMAGE_RANKS))

    @property
    def down(self) -> int:
        return len(self.damage_ranks) - 1

    def rank_name(self, damage: int) -> str:
        return self.damage_ranks[min(damage, self.down)]

    def stat_for(self, usual: str) -> str:
        """This campaign's stat for one that our data names: the same, or the one in its place."""
        return usual if usual in self.stats else self.stats[STATS.index(usual) % len(self.stats)]


def read_names(text: str, what: str) -> list[str]:
    """A list of stats or Damage Ranks, typed with commas or, failing those, spaces."""
    pieces = re.split(r"[,;]", text) if re.search(r"[,;]", text) else text.split()
    names = [checked_name(piece, what, 20) for piece in pieces if piece.strip()]
    if not 2 <= len(names) <= 10 or len({fold(name) for name in names}) < len(names):
        raise Refusal(f"Give from 2 to 10 different {what} names, with commas between them.")
    for name in names:
        check_not_reserved(name, what)
    return names
