"""Panzer Strider on the shared game interface."""

from collections.abc import Mapping

from games.dice.source import Dice
from games.panzer_strider import autopilot, contest, grid, moves, phases, setup, workshop
from games.panzer_strider.content import ARTS, DIE_SIZES, FACTIONS, HULL, PARTS, TRAITS, WEAPONS
from games.panzer_strider.state import COMPUTER, Battle
from games.turns import Event, Game, Move, Referee, chosen, require

CONCEDE, STAND_IN, SENSIBLE = "concede", "standin", "sensible"


class PanzerStrider(Game[Battle]):
    name = "strider"
    state_type = Battle

    def sample(self, players: int, dice: Dice) -> Battle:
        battle = setup.challenge(1, workshop.random_crew(dice), 2 if players > 1 else COMPUTER)
        setup.accept(battle, workshop.random_crew(dice))
        self.let_computer_play(Referee(battle, dice))
        return battle

    def playing(self, state: Battle) -> list[int]:
        return [side.player for side in state.sides if side.player != COMPUTER and state.phase != "over"]

    def waiting_for(self, state: Battle) -> list[int]:
        return [] if state.phase == "over" else [state.sides[state.decider].player]

    def moves(self, state: Battle, player: int) -> list[Move]:
        if player not in self.playing(state):
            return []
        offered = [Move(CONCEDE, "Concede", by_command=True)]
        if player in self.waiting_for(state):
            offered += [option.move for option in moves.options(state, {})]
            offered += [Move(STAND_IN, "the computer decides", by_command=True)] * (
                state.phase != "challenge"
            )
            # Unlisted, so that random play doesn't borrow the computer's wits. The board adds its button.
            offered += [Move(SENSIBLE, "Sensible move", "💡", by_command=True)] * state.is_picking_an_order
        return offered

    def apply(
        self, state: Battle, player: int, key: str, dice: Dice, answers: Mapping[str, str]
    ) -> list[Event]:
        referee, waiting = Referee(state, dice), self.waiting_for(state)
        if key == CONCEDE:
            phases.concede(referee, state.side_of(player))
        elif key == STAND_IN:
            turn = state.turn
            while self.waiting_for(state) == waiting and state.turn == turn:
                _make(referee, autopilot.choose(state), {})
        elif key == SENSIBLE:  # Picking a unit, a target and dice tell of nothing, so it goes on past them.
            stage = (state.phase, state.stint, waiting)
            while not referee.events and (state.phase, state.stint, self.waiting_for(state)) == stage:
                _make(referee, autopilot.choose(state), {})
        else:
            _make(referee, key, answers)
        self.let_computer_play(referee)
        state.moves_made += 1
        state.handovers += key == STAND_IN or self.waiting_for(state) != waiting
        return referee.events

    def let_computer_play(self, referee: Referee[Battle]) -> None:
        while self.waiting_for(referee.state) == [COMPUTER]:
            _make(referee, autopilot.choose(referee.state), {})

    def sensible_move(self, state: Battle, player: int) -> str:
        return autopilot.choose(state)

    def default_move(self, state: Battle, player: int) -> str | None:
        return moves.DECLINE if state.phase == "challenge" else STAND_IN

    def decision(self, state: Battle) -> int:
        return state.handovers

    def withdraw(self, state: Battle, player: int, dice: Dice) -> None:
        if player in self.playing(state):
            self.apply(state, player, CONCEDE, dice, {})
        for side in state.sides:
            side.crew = side.faction if side.player == player else side.crew

    def check_saved(self, state: Battle) -> None:
        """Above all the dice, as the odds are worked out over every way that they can fall."""
        self.check(state)
        require({state.up, state.first} <= {0, 1} and min(state.turn, state.stint) >= 0, "turns are in order")
        require(state.pondering in ("", *ARTS), "arts are known")
        for side in state.sides:
            require(side.faction in ("", *FACTIONS) and side.trait in ("", *TRAITS), "factions are known")
            bonus = [*side.attack_bonus, *side.defence_bonus]
            require(len(bonus) <= 6 and set(bonus) <= set(DIE_SIZES), "pools hold the game's dice")
        for unit in state.units:
            require(unit.art in ("", *ARTS), "arts are known")
            require(set(unit.hp) == set(unit.full_hp) in (set(PARTS), {HULL}), "parts are known")
            require(
                len(unit.weapons) <= 2 and all(held.weapon in WEAPONS for held in unit.weapons),
                "weapons are known",
            )
        if attack := state.attack:
            require(
                attack.strike.die in (None, *DIE_SIZES) and attack.part in ("", *PARTS, HULL),
                "strikes are known",
            )
            require(attack.strike.reach > 0, "a strike reaches")
            for hand in (attack.offence, attack.defence):
                require(set(hand.dice) <= set(DIE_SIZES), "pools hold the game's dice")
                require(all(0 < face <= max(DIE_SIZES) for face in hand.faces), "faces are a die's")

    def check(self, state: Battle) -> None:
        standing = state.standing
        require(len(state.sides) == 2 and state.sides[0].player != COMPUTER, "a human challenges one rival")
        require([unit.id for unit in state.units] in ([*range(4)], [*range(8)]), "each side has four units")
        require(len({unit.at for unit in standing}) == len(standing), "no two units share a square")
        for unit in standing:
            require(grid.is_on_table(unit.at) and 0 <= unit.facing < 8, "units are on the table")
            require(all(0 <= hp <= unit.full_hp[part] for part, hp in unit.hp.items()), "HP is in range")
            require(all(hp or not unit.is_vital(part) for part, hp in unit.hp.items()), "a wreck is lost")
            require(0 < unit.speed <= grid.SIZE, "movement is 1 to 6 points")
            dice = [*unit.attack, *unit.defence]
            require(len(dice) < 10 and set(dice) <= set(DIE_SIZES), "pools hold the game's dice")
            for held in unit.weapons:
                require(all(unit.hp[arm] for arm in held.arms), "a destroyed arm holds nothing")
                require((held.shots or 0) >= 0, "ammunition isn't overdrawn")
        for first, second in ((state.units[a], state.units[b]) for a, b in state.locks):
            require(grid.distance(first.at, second.at) == 1, "locked units are side by side")
            require(not first.is_lost and not second.is_lost, "a wreck locks nobody")
        for hand in (state.attack.offence, state.attack.defence) if state.attack else ():
            require(len(hand.dice) <= contest.MOST_DICE, "no roll uses more than three dice")
        require(state.turn <= phases.LAST_TURN, "the turn limit holds")
        require((state.phase == "over") == bool(state.ending), "a finished battle has its reason")
        require(self.waiting_for(state) != [COMPUTER], "the computer never keeps anyone waiting")


def _make(referee: Referee[Battle], key: str, answers: Mapping[str, str]) -> None:
    chosen(moves.options(referee.state, answers), key).make(referee)
    phases.settle(referee)


PANZER_STRIDER = PanzerStrider()
