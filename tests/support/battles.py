"""A battle set up for one rule: plain striders, put where the test wants them."""

from games.dice.source import Dice
from games.panzer_strider import grid, phases, setup
from games.panzer_strider.crew import Crew, take
from games.panzer_strider.game import PANZER_STRIDER
from games.panzer_strider.state import NAMES
from games.turns import Referee


class Skirmish:
    """Every pool is one d6. Atlas and Xiphos hold the weapons named, and it is Blue's go in turn 1."""

    def __init__(self, blue="", red="", traits=("", ""), phase="combat", **places):
        crews = [Crew("Crew", "Royals", trait=trait) for trait in traits]
        for crew, weapons in zip(crews, (blue, red), strict=True):
            for weapon in weapons.split():
                take(crew, f"buy.0.{weapon}")
        self.battle = battle = setup.challenge(1, crews[0], 2)
        setup.accept(battle, crews[1])
        battle.phase, battle.turn, battle.up = phase, 1, 0
        for name, unit in zip(NAMES, battle.units, strict=True):
            setattr(self, key := name.lower().replace(" ", "_"), unit)
            if key in places:
                unit.at, facing = grid.read_place(places[key])
                unit.facing = unit.facing if facing is None else facing
        phases.settle(Referee(battle, Dice()))

    @property
    def offered(self):
        [player] = PANZER_STRIDER.waiting_for(self.battle)
        return {move.key: move for move in PANZER_STRIDER.moves(self.battle, player) if not move.by_command}

    def __call__(self, *keys, dice=(), to=""):
        """Make legal moves with exactly these faces, and return what was said."""
        source, said = Dice(dice), []
        source.roll = lambda sides=6: Dice([source.script.popleft()]).roll(sides)
        for key in keys:
            assert key in self.offered, (key, list(self.offered))
            [player] = PANZER_STRIDER.waiting_for(self.battle)
            said += PANZER_STRIDER.apply(self.battle, player, key, source, {"square": to})
            PANZER_STRIDER.check(self.battle)
        assert not source.script
        return " ".join(event.text for event in said)

    def end_combat(self):
        """Everyone rests, and Blue wins the next roll."""
        said = ""
        while self.battle.phase == "combat":
            key = "restall" if "restall" in self.offered else "rest"
            is_last = not phases.fighters(self.battle, 1 - self.battle.up)
            said = self(key, dice=[2, 1] * is_last)
        return said

    def next_combat(self):
        """A turn goes by with Blue first, and only its carrier moving."""
        said = self.end_combat()
        self("first", "unit.3", "back")
        while self.battle.phase == "movement":
            self("done")
        return said
