"""An episode on the shared game interface."""

from collections.abc import Mapping

from games.adventure import autopilot, moves
from games.adventure.pack.packs import bundled_plot, bundled_titles
from games.adventure.pack.plot import Plot
from games.adventure.pack.proving import faults_of
from games.adventure.pack.story import Story
from games.adventure.play import growth, planning
from games.adventure.telling.facts import Acted
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.understanding import answering
from games.adventure.world import surroundings
from games.adventure.world.state import MAX_HEROES, WALKED_AWAY, Chronicle, Episode, Hero
from games.dice.source import Dice
from games.hearing import Listen
from games.operation_future.roll_syntax.check_reader import MAX_EXTRA_DICE, MAX_TN
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets import creation
from games.operation_future.sheets.sheet import MAX_POINTS, Sheet
from games.operation_future.soundness import (
    is_sound_conflict,
    is_sound_judgement,
    is_sound_rules,
    is_sound_sheet,
)
from games.text import is_name
from games.turns import Event, Game, Move, chosen, require

MAX_FACTS = 2_000


class Adventure(Game[Episode]):
    name = "adventure"
    state_type = Episode

    def sample(
        self, players: int, dice: Dice, chronicle: Chronicle | None = None, plot: Plot | Story | None = None
    ) -> Episode:
        chronicle, rules = chronicle or Chronicle(), HouseRules()
        plot = plot or bundled_plot(planning.next_title(bundled_titles(), chronicle, dice))
        episode = planning.plan(plot, chronicle, rules, dice)
        for player, role in enumerate(dice.shuffled(creation.ROLES.values())[:players], 1):
            sheet = creation.random_hero(rules, dice, planning.names_in_use(episode), role)
            episode.heroes[player] = Hero(player=player, sheet=sheet, present=True)
        return episode

    def playing(self, state: Episode) -> list[int]:
        return [] if state.phase == "over" else [hero.player for hero in state.crew]

    def is_over(self, state: Episode) -> bool:
        return state.phase == "over"

    def waiting_for(self, state: Episode) -> list[int]:
        if state.phase == "grow":
            return [hero.player for hero in growth.still_to_choose(state)]
        if state.paused or state.phase in ("lobby", "explore", "over"):
            return self.playing(state)
        return [moves.answerer(state).player if state.phase == "hit" else state.turn.player]

    def moves(self, state: Episode, player: int) -> list[Move]:
        return [option.move for option in moves.options(state, player)]

    def apply(
        self, state: Episode, player: int, key: str, dice: Dice, answers: Mapping[str, str]
    ) -> list[Event]:
        """Typed text is put to the player as a menu here. `hear` takes a listener."""
        referee = EpisodeReferee(state, dice, actor=state.heroes.get(player))
        if key == moves.DO:
            answering.answer_unheard(referee, answers)
            return referee.events
        option = chosen(moves.options(state, player), key)
        if option.is_announced and referee.actor:
            referee.report(
                Acted(how="pressed", hero=referee.actor.name, words=option.move.label), referee.actor
            )
        option.make(referee)
        return referee.events

    def hear(self, state: Episode, player: int, text: str, dice: Dice, listen: Listen) -> list[Event]:
        """Answer what a hero's player typed."""
        return self.answer(state, player, text, dice, listen).events

    def answer(self, state: Episode, player: int, text: str, dice: Dice, listen: Listen) -> EpisodeReferee:
        """Answer what a hero's player typed. The referee has the events, and how it was understood."""
        referee = EpisodeReferee(state, dice, actor=state.heroes[player])
        answering.answer(referee, text, listen)
        return referee

    def sensible_move(self, state: Episode, player: int) -> str:
        return autopilot.choose(state, state.heroes[player])

    def default_move(self, state: Episode, player: int) -> str | None:
        """It never spends an absent player's points or gear."""
        if state.paused or state.phase in ("lobby", "explore") or player not in self.waiting_for(state):
            return None
        return autopilot.choose(state, state.heroes[player], spends=False)

    def withdraw(self, state: Episode, player: int, dice: Dice) -> None:
        if player in self.playing(state):
            self.apply(state, player, moves.LEAVE, dice, {})
        if player in state.heroes:
            state.heroes[player] = Hero(player=player, sheet=Sheet(name=state.heroes[player].name))
        if state.ship_id:  # This copy's notes don't say who wrote them. The ship's own sheet does.
            state.ship.notes = ""

    def decision(self, state: Episode) -> int:
        return state.decision

    def check_saved(self, state: Episode) -> None:
        """Looser than `check`, as sheets and house rules can change under an episode."""
        sheets = [state.ship, *(hero.sheet for hero in state.heroes.values())]
        turn, battle = state.turn, state.battle
        tns = [tn for tn in (turn.gm_tn, turn.idea.tn if turn.idea else None) if tn is not None]
        counts = [state.crew_size, state.clock_size, state.edges, state.weaknesses, turn.benefits]
        counts += [state.omens_told, state.pressure]
        require(0 <= state.clock <= state.clock_size, "the clock stays on its dial")
        require(all(0 <= count <= MAX_POINTS for count in counts), "counts are in range")
        require(len(state.crew) <= MAX_HEROES and len(turn.helpers) <= MAX_EXTRA_DICE, "the crew fits")
        require(all(player == hero.player for player, hero in state.heroes.items()), "heroes have players")
        require(all(map(is_sound_sheet, sheets)) and is_sound_rules(state.rules), "sheets are in range")
        require(all(1 <= tn <= MAX_TN for tn in tns), "TNs are in range")
        require(not turn.judgement or is_sound_judgement(turn.judgement), "rolls are fair")
        self._check_whereabouts(state)
        if battle:
            require(len(battle.foes) == 1 and is_sound_conflict(battle), "the fight is in range")
            require(battle.attacks_made >= 0, "attacks are counted")

    def _check_whereabouts(self, state: Episode) -> None:
        scenario, idea = state.scenario, state.turn.idea
        require(isinstance(state.plot, Plot) or not faults_of(state.plot), "the story is sound")
        never_began = not state.place and state.phase in ("lobby", "over")
        require(never_began or state.place in scenario.places, "the crew are somewhere")
        require(state.bound_for in ("", *scenario.places), "the crew are bound for somewhere")
        require(state.facing in ("", *scenario.obstacles, *scenario.improvised), "the obstacle is known")
        require(
            state.facing or (state.phase not in ("choose", "failed") and not state.battle),
            "a roll has a cause",
        )
        require(
            len(state.facts) <= MAX_FACTS and all(len(fact) <= 100 for fact in state.facts), "facts are few"
        )
        require(state.ending in ("", WALKED_AWAY, *state.story.endings), "the ending is known")
        if idea and state.facing:
            require(idea.way is None or 0 <= idea.way < len(state.obstacle.ways), "an idea's way is known")
            require(
                len(idea.others) <= 2 and all(map(is_name, [idea.skill, *idea.others])), "skills have names"
            )
        for hero in state.heroes.values():
            names = [*hero.rolled, *filter(None, [hero.keepsake, hero.scar])]
            require(len(names) <= MAX_FACTS and all(map(is_name, names)), "what a hero has earned has a name")

    def check(self, state: Episode) -> None:
        require(0 <= state.clock <= state.clock_size, "the clock stays on its dial")
        require(not state.is_late or state.phase != "explore", "a full clock leaves only the last chance")
        if state.phase == "explore":
            require(not surroundings.urgent_obstacle(state), "nothing urgent is passed over")
        require(len(state.crew) <= MAX_HEROES and state.edges >= 0, "counts are in range")
        for hero in state.heroes.values():
            require(hero.sheet.hero_points >= 0, "Hero Points never go below zero")
            require(0 <= hero.sheet.damage <= state.rules.down, "Damage is a rank")
        if state.phase == "choose" and not state.paused:
            require(state.hero in state.standing, "the spotlight is on a hero who can act")


ADVENTURE = Adventure()
