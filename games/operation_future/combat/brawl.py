"""A conflict on the shared game interface, so that computer players can try the fight engine."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from games.data import Model
from games.dice.source import Dice
from games.operation_future.combat.conflict import Conflict, add_foes, attack_check, damage_against
from games.operation_future.combat.fight import Fight, Phase
from games.operation_future.combat.foes import BESTIARY, Foe
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import judge
from games.operation_future.sheets import creation, hero_points
from games.operation_future.sheets.sheet import Kind, Sheet
from games.playout import play_out, sensibly
from games.simulation import Run, spread
from games.turns import Event, Game, Move, require

MOST_MOVES = 5_000


class Brawl(Model):
    conflict: Conflict
    heroes: dict[int, Sheet]
    ship: Sheet | None = None

    @property
    def fight(self) -> Fight:
        return Fight(self.conflict, self.heroes, HouseRules(), self.ship)


def _attack(fight: Fight, player: int, index: int, dice: Dice) -> None:
    fight.require_turn(player)
    foe = fight.conflict.foes[index]
    judgement = judge(attack_check(fight.heroes[player], foe, fight.conflict.in_space, fight.rules), dice)
    fight.act(player)
    if amount := damage_against(judgement, foe, fight.rules.weapon_damage):
        fight.hurt_foe(index, amount)


def _deeds(fight: Fight, player: int, dice: Dice) -> dict[str, Callable[[], object]]:
    """By key, the sensible one first. Every player may do the GM's part too, at any moment."""
    hero, foes = fight.heroes[player], fight.conflict.standing
    deeds: dict[str, Callable[[], object]] = {}
    if player in fight.yet_to_act:
        deeds |= {f"attack.{index}": partial(_attack, fight, player, index, dice) for index in foes}
        deeds["hold"] = partial(fight.hold, player)
    deeds["foes"] = partial(fight.foe_attacks, dice)
    deeds |= {f"hurt.{index}": partial(fight.hurt_foe, index, 1) for index in foes}
    for owner, struck in ({0: fight.ship} if fight.ship else fight.heroes).items():
        for hit in struck.open_hits if hero.hero_points else ():
            for use in hero_points.answers_to(hit, hero, struck, fight.rules):
                answer = partial(hero_points.answer_hit, hero, use, struck, fight.rules, hit.number)
                deeds[f"{use}.{owner}.{hit.number}"] = answer
    return deeds


class BrawlGame(Game[Brawl]):
    name = "conflict"
    state_type = Brawl

    def sample(self, players: int, dice: Dice) -> Brawl:
        """Ready-made heroes against one to three of the bestiary."""
        beast = dice.pick(list(BESTIARY.values()))
        kin = [other for other in BESTIARY.values() if other.ship == beast.ship]
        conflict = Conflict(in_space=beast.ship)
        add_foes(conflict, [Foe(**dice.pick(kin).model_dump()) for _ in range(dice.pick((1, 2, 3)))])
        heroes = {player: creation.random_hero(HouseRules(), dice, []) for player in range(1, players + 1)}
        return Brawl(
            conflict=conflict, heroes=heroes, ship=Sheet(name="Comet", kind=Kind.SHIP) if beast.ship else None
        )

    def playing(self, state: Brawl) -> list[int]:
        return [] if state.fight.phase in (Phase.WON, Phase.LOST) else list(state.heroes)

    def waiting_for(self, state: Brawl) -> list[int]:
        return state.fight.yet_to_act or self.playing(state)

    def moves(self, state: Brawl, player: int) -> list[Move]:
        return [Move(key, key) for key in _deeds(state.fight, player, Dice())] if self.playing(state) else []

    def apply(
        self, state: Brawl, player: int, key: str, dice: Dice, answers: Mapping[str, str]
    ) -> list[Event]:
        _deeds(state.fight, player, dice)[key]()
        return []

    def sensible_move(self, state: Brawl, player: int) -> str:
        return self.moves(state, player)[0].key

    def withdraw(self, state: Brawl, player: int, dice: Dice) -> None:
        state.heroes.pop(player, None)

    def check(self, state: Brawl) -> None:
        conflict = state.conflict
        require(
            not conflict.standing or conflict.next_foe is not None, "a round ends when its foes have acted"
        )
        require(all(0 <= foe.taken <= foe.ranks for foe in conflict.foes), "a foe's Damage is in its ranks")
        for sheet in (*state.heroes.values(), *filter(None, [state.ship])):
            answerable = sum(hit.taken for hit in sheet.open_hits)
            require(0 <= answerable <= sheet.damage <= HouseRules().down, "open hits are part of the Damage")
            require(sheet.hero_points >= 0, "Hero Points never go below zero")


BRAWL = BrawlGame()


def report(run: Run) -> list[str]:
    endings, rounds = Counter[str](), []
    for dice in run.each_game():
        brawl = BRAWL.sample(run.players or 3, dice)
        for _ in play_out(BRAWL, brawl, sensibly, dice, MOST_MOVES):
            pass
        endings[brawl.fight.ending().how] += 1
        rounds.append(brawl.conflict.round)
    return [f"Won, with no Hero Point spent: {endings['won'] / run.games:.1%}", f"Rounds: {spread(rounds)}"]
