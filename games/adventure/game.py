"""An episode on the shared game interface."""

from collections.abc import Mapping

from games.adventure import autopilot, hearing, moves, soundness
from games.adventure.intents import Improvised, Intent
from games.adventure.pack.packs import bundled_plot, bundled_titles
from games.adventure.pack.plot import Plot
from games.adventure.pack.story import Story
from games.adventure.play import growth, planning, rulings
from games.adventure.telling.facts import Acted
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.understanding import line, replies
from games.adventure.world import surroundings
from games.adventure.world.state import MAX_HEROES, Chronicle, Episode, Hero
from games.dice.source import Dice
from games.hearing import Ear
from games.operation_future.listening import checked_deed
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets import creation
from games.operation_future.sheets.sheet import Sheet
from games.turns import Event, Game, Move, chosen, require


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
            sheet = creation.random_hero(
                rules, dice, planning.names_in_use(episode), role, [hero.sheet for hero in episode.crew]
            )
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
            hearing.answer_unheard(referee, answers)
        else:
            option = chosen(moves.options(state, player), key)
            if option.is_announced and referee.actor:
                pressed = Acted(how="pressed", hero=referee.actor.name, words=option.move.label)
                referee.report(pressed, referee.actor)
            option.make(referee)
        rulings.drop_lapsed(referee)
        return referee.events

    def hear(self, state: Episode, player: int, text: str, dice: Dice, ear: Ear | None) -> list[Event]:
        """Read what a hero's player typed, and answer it."""
        typed = checked_deed(text)
        intents = line.read(state, state.heroes[player], typed, ear) if ear else None
        return self.answer(state, player, typed, dice, intents).events

    def answer(
        self, state: Episode, player: int, typed: str, dice: Dice, intents: list[Intent] | Improvised | None
    ) -> EpisodeReferee:
        """With no intents there was no listener, so only a plain answer is understood."""
        referee = EpisodeReferee(state, dice, actor=state.heroes[player])
        if isinstance(intents, Improvised):
            hearing.answer_a_models_reading(referee, typed, intents.intents)
            state.language = intents.language
        elif intents := intents or replies.read(state, referee.hero, typed):
            hearing.answer(referee, typed, intents)
        else:
            hearing.answer_unheard(referee, {"action": typed})
        rulings.drop_lapsed(referee)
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
        soundness.check(state)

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
