import pytest

from games.dice.source import Dice
from games.hex_ranger.game import HEX_RANGER
from games.playout import play_out, sensibly
from games.turns import BrokenGame


def test_a_broken_invariant_and_an_endless_game_are_caught():
    voyage = HEX_RANGER.sample(1, dice := Dice(seed=1))
    with pytest.raises(BrokenGame, match="didn't end"):
        list(play_out(HEX_RANGER, voyage, sensibly, dice, 2))
    voyage.rangers[1].character.level = 9
    with pytest.raises(BrokenGame, match="levels"):
        list(play_out(HEX_RANGER, voyage, sensibly, dice, 2))
