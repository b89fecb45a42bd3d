"""Playing a game to its end with computer players."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from games.dice.source import Dice
from games.turns import BrokenGame, Event, Game, Move, S, require

# Given the game, its state, the player, their moves and the dice: the key of one move.
Policy = Callable[[Game[Any], Any, int, list[Move], Dice], str]


class Step(NamedTuple):
    player: int
    move: Move
    events: list[Event]


def sensibly(game: Game[S], state: S, player: int, moves: list[Move], dice: Dice) -> str:
    return game.sensible_move(state, player)


def at_random(game: Game[S], state: S, player: int, moves: list[Move], dice: Dice) -> str:
    return dice.pick([move for move in moves if not move.by_command]).key


def play_out(game: Game[S], state: S, policy: Policy, dice: Dice, most_moves: int) -> Iterator[Step]:
    for _ in range(most_moves):
        if not game.playing(state):
            return
        waiting = game.waiting_for(state)
        require(waiting, "the game isn't over, but it is nobody's move")
        player = dice.pick(waiting)
        moves = game.moves(state, player)
        by_key = {move.key: move for move in moves}
        require(any(not move.by_command for move in moves), "a player has no move")
        require(len(by_key) == len(moves), "two moves share a key")
        key = policy(game, state, player, moves, dice)
        require(key in by_key, f"the computer chose {key}, which isn't legal")
        answers = {
            q.name: dice.pick(q.options) if q.options else q.value or q.example for q in by_key[key].questions
        }
        events = game.apply(state, player, key, dice, answers)
        game.check(state)
        yield Step(player, by_key[key], events)
    if game.playing(state):
        raise BrokenGame(f"the game didn't end within {most_moves:,} moves")
