"""A season on the shared game interface. Its episodes are games of their own."""

from collections.abc import Mapping

from games.adventure.world.state import MAX_HEROES
from games.dice.source import Dice
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets import creation
from games.operation_future.sheets.sheet import Kind, Sheet
from games.season import autopilot, moves, offers, port, soundness
from games.season.world import sector
from games.season.world.referee import SeasonReferee
from games.season.world.state import Crewmate, HumanGm, Season
from games.season.writing import content
from games.turns import Event, Game, Move, chosen, require


def with_ready_made_crew(players: int, dice: Dice) -> Season:
    rules = HouseRules()
    season = sector.new_season(rules, Sheet(name=dice.pick(content.setting().ships), kind=Kind.SHIP), dice)
    for player, role in enumerate(dice.shuffled(creation.ROLES.values())[:players], 1):
        sheet = creation.random_hero(
            rules,
            dice,
            [mate.name for mate in season.crew.values()],
            role,
            [mate.sheet for mate in season.crew.values()],
        )
        season.crew[player] = Crewmate(player=player, sheet=sheet)
        port.join(SeasonReferee(season, dice), season.crew[player])
    return season


class SeasonGame(Game[Season]):
    name = "season"
    state_type = Season

    def sample(self, players: int, dice: Dice) -> Season:
        """With a human GM, so that it can be played to its end without episodes."""
        season = with_ready_made_crew(players, dice)
        season.referee = HumanGm(player=1)
        return season

    def playing(self, state: Season) -> list[int]:
        referee = [state.referee.player] if state.referee else []
        return (
            []
            if state.phase == "over"
            else list(dict.fromkeys([*(mate.player for mate in state.aboard), *referee]))
        )

    def is_over(self, state: Season) -> bool:
        return state.phase == "over"

    def waiting_for(self, state: Season) -> list[int]:
        if state.scene:
            return [state.scene.player]
        if state.phase == "away":
            return []
        if state.phase == "arrived" and state.referee:
            return [state.referee.player]
        undecided = [mate.player for mate in state.aboard if mate.vote is None]
        return undecided if state.phase == "port" and undecided else self.playing(state)

    def moves(self, state: Season, player: int) -> list[Move]:
        return [option.move for option in moves.options(state, player, {})]

    def apply(
        self, state: Season, player: int, key: str, dice: Dice, answers: Mapping[str, str]
    ) -> list[Event]:
        referee = SeasonReferee(state, dice)
        chosen(moves.options(state, player, answers), key).make(referee)
        return referee.events

    def sensible_move(self, state: Season, player: int) -> str:
        return autopilot.choose(state, player)

    def default_move(self, state: Season, player: int) -> str | None:
        if state.scene and state.scene.player == player:
            return autopilot.choose(state, player, spends=False)
        return moves.ABSTAIN if moves.ABSTAIN in [move.key for move in self.moves(state, player)] else None

    def withdraw(self, state: Season, player: int, dice: Dice) -> None:
        mate = state.crew.get(player)
        if mate and mate.present and state.phase != "over":
            port.leave(SeasonReferee(state, dice), mate)
        if mate:
            state.crew[player] = Crewmate(player=player, sheet=Sheet(name=mate.name))
        state.annals = [memory for memory in state.annals if memory.player != player]
        if state.ship_id:  # This copy's notes don't say who wrote them. The ship's own sheet does.
            state.ship.notes = ""
        state.referee = None if state.is_referee(player) else state.referee

    def decision(self, state: Season) -> int:
        return state.decision

    def check_saved(self, state: Season) -> None:
        soundness.check(state)

    def check(self, state: Season) -> None:
        soundness.check(state)
        require(len(state.met) == len(set(state.met)), "nothing comes up twice in a season")
        require(state.phase != "port" or state.jobs, "there is a job to take")
        require(len(state.aboard) <= MAX_HEROES, "the crew fits")
        if state.scene:
            people = [
                state.scene.cast.get(role) for role in ("stranger", "friend", "foe", "villain", "agent")
            ]
            cast = list(filter(None, people))
            require(len(cast) == len(set(cast)), "nobody has two roles in a scene")
            jobs = (state.journey.job, *state.journey.passed_over) if state.journey else ()
            elsewhere = {name for job in jobs for name in offers.people_in(job)}
            require(elsewhere.isdisjoint(cast), "nobody is in two places at once")
            require({*state.lost}.isdisjoint(cast), "nobody comes back from the dead")
        for job in state.jobs:
            require(job.patron != job.rival, "nobody has two roles in a job")


SEASON = SeasonGame()
