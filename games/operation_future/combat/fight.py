"""House: the one fight engine, for /conflict and for adventures.

Only heroes roll. Each round they act in any order, and then the foes do. Whose turn it is follows from
who is standing, so healing or harming anyone from outside can't leave a fight stuck.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future.combat.conflict import Conflict, avoid_check, next_round
from games.operation_future.combat.fight_facts import ActionHeld, FightEnded, FoeAttacked, FoeHurt
from games.operation_future.combat.foes import Foe
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import judge
from games.operation_future.sheets import damage
from games.operation_future.sheets.sheet import Sheet, set_damage


class Phase(Enum):
    HEROES = auto()
    FOES = auto()
    WON = auto()
    LOST = auto()


class Attack(NamedTuple):
    """A foe's attack, and the hero who rolled to avoid it."""

    fact: FoeAttacked
    defender: int


@dataclass
class Fight:
    """A conflict with the sheets that are in it. Its methods change both."""

    conflict: Conflict
    # By whatever number the conflict knows each hero by.
    heroes: Mapping[int, Sheet]
    rules: HouseRules
    # In space, the foes' hits fall on this.
    ship: Sheet | None = None
    # Those that foes were made from, by id. Each has its foe's Damage.
    foe_sheets: Mapping[int, Sheet] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for foe in self.conflict.foes:
            if sheet := self.foe_sheets.get(foe.sheet or 0):
                foe.taken = min(sheet.damage, foe.ranks)
        self._end_round_if_done()

    @property
    def standing(self) -> list[int]:
        return [id for id, hero in self.heroes.items() if not damage.is_down(hero, self.rules)]

    @property
    def phase(self) -> Phase:
        if not self.conflict.standing:
            return Phase.WON
        if not self.standing or (self.ship and damage.is_down(self.ship, self.rules)):
            return Phase.LOST
        have_all_acted = set(self.standing) <= set(self.conflict.heroes_acted)
        return Phase.FOES if self.conflict.foes_acted or have_all_acted else Phase.HEROES

    @property
    def yet_to_act(self) -> list[int]:
        if self.phase is not Phase.HEROES:
            return []
        return [id for id in self.standing if id not in self.conflict.heroes_acted]

    def require_turn(self, id: int) -> None:
        hero = self.heroes[id]
        if id not in self.standing:
            raise Refusal(f"{hero.name} is {self.rules.rank_name(hero.damage)}, and out of the scene.")
        if self.phase in (Phase.WON, Phase.LOST):
            raise Refusal("The fight is decided. ⟦/conflict end⟧ closes it.")
        if id not in self.yet_to_act:
            raise Refusal(f"{hero.name} has had their turn this round. The foes act next.")

    def act(self, id: int) -> None:
        """Use a hero's turn. That lets stand whatever hits they or their ship had left unanswered."""
        if id not in self.conflict.heroes_acted:
            self.conflict.heroes_acted.append(id)
        for sheet in filter(None, (self.heroes.get(id), self.ship)):
            sheet.close_hits()

    def hold(self, id: int) -> ActionHeld:
        self.require_turn(id)
        self.act(id)
        return ActionHeld(hero=self.heroes[id].name)

    def hurt_foe(self, index: int, amount: int) -> FoeHurt:
        """A minus heals."""
        foe = self.conflict.foes[index]
        if amount <= 0 and not foe.taken:
            raise Refusal(f"{foe.name} is unharmed. A positive amount deals Damage.")
        had_left = foe.left
        self._set_damage(foe, foe.taken + amount)
        self._end_round_if_done()
        return FoeHurt(
            foe=foe.name, damage=amount, ranks_lost=had_left - foe.left, left=foe.left, ranks=foe.ranks
        )

    def _set_damage(self, foe: Foe, taken: int) -> None:
        foe.taken = max(0, min(foe.ranks, taken))
        if sheet := self.foe_sheets.get(foe.sheet or 0):
            set_damage(sheet, min(foe.taken, self.rules.down), self.rules)

    def take_back(self, id: int, round: int, *, turn: bool, foe: int | None, ranks_lost: int) -> None:
        """Undo a hero's action: its Damage always, and the turn if that round is still on."""
        conflict = self.conflict
        if turn and round == conflict.round and id in conflict.heroes_acted:
            conflict.heroes_acted.remove(id)
        if foe is not None and foe < len(conflict.foes):
            self._set_damage(conflict.foes[foe], conflict.foes[foe].taken - ranks_lost)
            if conflict.struck_in.get(id) == round:
                del conflict.struck_in[id]

    def leave_opening(self) -> bool:
        """Give the foes an extra attack this round, if any is left to make it."""
        self.conflict.extra_attacks += bool(self.conflict.standing)
        return bool(self.conflict.standing)

    def foe_attacks(self, dice: Dice, aimed_at: int | None = None) -> Attack:
        """The next foe's attack. Against a ship the best pilot rolls, and otherwise whoever is aimed at."""
        index = self.conflict.next_foe
        if index is None or self.phase is Phase.LOST or aimed_at not in (None, *self.standing):
            raise Refusal(
                "There is nobody standing for them to attack. Choose another target, or end the conflict."
            )
        foe, in_space = self.conflict.foes[index], self.ship is not None
        checks = {id: avoid_check(self.heroes[id], foe.avoid, in_space, self.rules) for id in self.standing}
        if aimed_at is not None:
            defender = aimed_at
        elif in_space:
            defender = max(checks, key=lambda id: checks[id].bonus)
        else:
            defender = dice.pick(list(checks))
        judgement, target = judge(checks[defender], dice), self.ship or self.heroes[defender]
        wound = damage.wound(target, foe.damage, self.rules) if judgement.failed else None
        self.conflict.foes_acted.append(index)
        self._end_round_if_done()
        names = {"foe": foe.name, "target": target.name, "defender": self.heroes[defender].name}
        return Attack(FoeAttacked(**names, judgement=judgement, wound=wound), defender)

    def ending(self) -> FightEnded:
        """How it would be told if it ended now."""
        if self.phase is Phase.WON:
            return FightEnded(how="won", round=self.conflict.round)
        return FightEnded(how="lost" if self.phase is Phase.LOST else "called off", round=self.conflict.round)

    def _end_round_if_done(self) -> None:
        conflict = self.conflict
        if conflict.standing and conflict.foes_acted and conflict.next_foe is None:
            next_round(conflict)
