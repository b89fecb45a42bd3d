"""The race on the shared game interface."""

from collections.abc import Mapping

from games.dice.source import Dice
from games.galactic_race import autopilot, lobby, moves
from games.galactic_race.content import BOARD, FINISH, FUNDERS, MODULES, SPECIALISTS, WEAPONS
from games.galactic_race.state import COLOURS, MAX_CAPTAINS, Captain, Race
from games.references import ref
from games.turns import Event, Game, Move, Referee, chosen, require

LEAVE, STAND_IN, RETURN = "leave", "standin", "return"


class GalacticRace(Game[Race]):
    name = "race"
    state_type = Race
    has_secrets = True

    def sample(self, players: int, dice: Dice) -> Race:
        race = lobby.open_lobby(lobby.USUAL_SEATS)
        for player in range(1, players + 1):
            lobby.seat(race, player, dice)
        return race

    def playing(self, state: Race) -> list[int]:
        return (
            []
            if state.phase == "over"
            else [c.player for c in state.captains if not c.computer and not c.finished]
        )

    def waiting_for(self, state: Race) -> list[int]:
        return self.playing(state) if state.phase in ("lobby", "over") else [state.mover.player]

    def moves(self, state: Race, player: int) -> list[Move]:
        captain = state.captain(player)
        if captain and captain.computer and state.phase != "over":
            return [Move(RETURN, "Take the helm back", suggested=True)]
        offered = [option.move for option in moves.options(state, player, {})]
        if player in self.playing(state):
            offered.append(Move(LEAVE, "Leave", by_command=True))
            if state.phase != "lobby" and captain is state.mover:
                offered.append(Move(STAND_IN, "the computer plays this turn", by_command=True))
        return offered

    def apply(
        self, state: Race, player: int, key: str, dice: Dice, answers: Mapping[str, str]
    ) -> list[Event]:
        referee, captain = Referee(state, dice), state.captain(player)
        if captain and key in (LEAVE, RETURN):
            self._change_hands(referee, captain, to_computer=key == LEAVE)
        elif key == STAND_IN:
            turn = state.turns_begun
            while state.phase != "over" and state.turns_begun == turn:
                self._computer_moves(referee)
        else:
            chosen(moves.options(state, player, answers), key).make(referee)
        while state.phase not in ("lobby", "over") and state.mover.computer:
            self._computer_moves(referee)
        return referee.events

    def _change_hands(self, referee: Referee[Race], captain: Captain, to_computer: bool) -> None:
        if referee.state.phase == "lobby":
            referee.state.captains.remove(captain)
        else:
            captain.computer = to_computer
            referee.tell(
                "helm",
                f"{'The computer takes' if to_computer else 'A human takes back'} "
                f"{ref(captain.name)}'s helm.",
            )

    def _computer_moves(self, referee: Referee[Race]) -> None:
        race = referee.state
        options = {option.move.key: option for option in moves.options(race, race.mover.player, {})}
        options[autopilot.choose(race, race.mover, list(options))].make(referee)

    def sensible_move(self, state: Race, player: int) -> str:
        captain = state.captain(player)
        assert captain
        return autopilot.choose(
            state, captain, [option.move.key for option in moves.options(state, player, {})]
        )

    def default_move(self, state: Race, player: int) -> str | None:
        return STAND_IN if state.phase not in ("lobby", "over") else None

    def decision(self, state: Race) -> int:
        return state.turns_begun + (state.phase == "over")

    def withdraw(self, state: Race, player: int, dice: Dice) -> None:
        if player in self.playing(state):
            self.apply(state, player, LEAVE, dice, {})
        if captain := state.captain(player):
            captain.ship_name = "Nameless"

    def check_saved(self, state: Race) -> None:
        self.check(state)
        equipment = {*WEAPONS, *MODULES}
        require(max(state.seats, len(state.captains)) <= MAX_CAPTAINS and state.round >= 1, "the race fits")
        for captain in state.captains:
            require(captain.colour in COLOURS and captain.funder in FUNDERS, "colours and funders are known")
            is_armed = captain.weapon in WEAPONS or (not captain.weapon and state.phase == "lobby")
            require(is_armed and captain.repairs >= 0, "weapons are known, and repairs counted")
            require({*captain.modules, *captain.hold} <= equipment, "equipment is known")
            require(set(captain.specialists) <= set(SPECIALISTS), "specialists are known")
        for way in state.happening.ways if state.happening else ():
            items = {outcome.item for outcome in (way.good, way.bad) if outcome and outcome.item}
            require(items <= equipment and (not way.fight or way.fight in BOARD.ships), "events are known")

    def check(self, state: Race) -> None:
        for captain in state.captains:
            require(
                0 <= captain.tile <= FINISH and 0 <= captain.fuel <= captain.tank,
                "tile and fuel are in range",
            )
            require(
                min(captain.credits, captain.resources, captain.biodata, captain.room) >= 0,
                "nothing is overdrawn",
            )
            require(
                len(set(captain.modules)) == len(captain.modules) <= captain.hull.slots,
                "modules fit their slots",
            )
            require(len(captain.specialists) <= captain.hull.quarters, "specialists fit their quarters")
        require((state.phase == "over") == (state.winner is not None), "a finished race has a winner")


RACE = GalacticRace()
