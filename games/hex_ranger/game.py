"""Hex Ranger on the shared game interface."""

from collections.abc import Mapping

from games.dice.source import Dice
from games.hex_ranger import autopilot, grid, moves, preparation, travel
from games.hex_ranger.state import EXPERIENCE_A_LEVEL, Voyage
from games.hex_ranger.tables import ARTIFACTS, OBJECTIVES, SOUGHT, TABLES
from games.turns import Event, Game, Move, Referee, chosen, require


class HexRanger(Game[Voyage]):
    name = "hex"
    state_type = Voyage

    def sample(self, players: int, dice: Dice) -> Voyage:
        voyage = preparation.new_voyage(endless=False, dice=dice)
        for player in range(1, players + 1):
            preparation.enlist(voyage, player, dice)
        return voyage

    def playing(self, state: Voyage) -> list[int]:
        return [player for player, ranger in state.rangers.items() if not ranger.fate]

    def moves(self, state: Voyage, player: int) -> list[Move]:
        ranger = state.rangers.get(player)
        return [option.move for option in moves.options(state, ranger, {})] if ranger else []

    def apply(
        self, state: Voyage, player: int, key: str, dice: Dice, answers: Mapping[str, str]
    ) -> list[Event]:
        referee = Referee(state, dice)
        options = moves.options(state, state.rangers[player], answers)
        chosen(options, key).make(referee)
        travel.settle(referee)
        return referee.events

    def sensible_move(self, state: Voyage, player: int) -> str:
        return autopilot.choose(state, state.rangers[player])

    def withdraw(self, state: Voyage, player: int, dice: Dice) -> None:
        if player in self.playing(state):
            self.apply(state, player, moves.RETIRE, dice, {})

    def default_move(self, state: Voyage, player: int) -> str | None:
        """Rangers take no turns. Only a reward to give out, or a share of a fight, keeps anyone waiting."""
        ranger = state.rangers[player]
        if ranger.choices and ranger.choices[0].kind == "give":
            return autopilot.choose(state, ranger)
        shares_a_fight = state.fight_of(ranger) and len(state.fighting_beside(ranger)) > 1
        return (
            "auto" if shares_a_fight and "auto" in [move.key for move in self.moves(state, player)] else None
        )

    def check_saved(self, state: Voyage) -> None:
        self.check(state)
        rooms = [room for mission in state.missions.values() for room in mission.rooms.values()]
        for spot in (*state.hexes.values(), *rooms):
            require(1 <= spot.row <= 6 and all(0 <= row <= 6 for row in spot.worlds), "rows are a die's")
            if fight := spot.encounter:
                faces = (fight.location_face, fight.reward_face, *fight.faces.values())
                require({fight.table, fight.foes} <= set(TABLES), "tables are known")
                require(all(0 <= face <= 6 for face in faces) and fight.strength <= 100, "fights are a die's")
        for mission in state.missions.values():
            require({mission.location, mission.foes} <= set(TABLES), "tables are known")
            require(mission.objective in OBJECTIVES, "objectives are known")
            require(mission.sought in ("", *SOUGHT.get(mission.objective, ())), "what is sought is known")
        for ranger in state.rangers.values():
            require(set(ranger.artifacts) <= set(ARTIFACTS), "artifacts are known")
            require(ranger.hex in grid.STAR_MAP, "a ranger is on the star map")

    def check(self, state: Voyage) -> None:
        for ranger in state.rangers.values():
            for unit in (ranger.ship, ranger.character):
                require(
                    min(unit.values + unit.losses + unit.boosts) >= 0,
                    "attributes lie from 0 to their maximum",
                )
                require(ranger.fate or any(unit.values), "a ranger with nothing left is out")
                owed = sum(choice.kind == "level" and choice.side == unit.side for choice in ranger.choices)
                due = 1 + unit.experience // EXPERIENCE_A_LEVEL
                require(ranger.fate or unit.level + owed == due, "levels follow experience")
            require(not ranger.on_map or ranger.cell in state.map_of(ranger), "a ranger is in a mapped hex")
            require(ranger.failed_mission in (None, *state.missions), "a failed mission can be resumed")
            fight = state.fight_of(ranger)
            require(not fight or fight.strength > 0, "a beaten adversary is gone")
        require(set(state.hexes) <= grid.STAR_MAP, "nothing is off the star map")
        for mission in state.missions.values():
            for cell, room in mission.rooms.items():
                for door in room.doors:
                    beyond = grid.step(cell, door)
                    require(beyond in grid.MISSION_MAP, "no exit leads off the map")
                    other = mission.rooms.get(beyond)
                    require(not other or grid.opposite(door) in other.doors, "no exit opens on a wall")


HEX_RANGER = HexRanger()
