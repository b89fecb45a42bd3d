"""An episode's ties to its campaign: the heroes' real sheets, and the chronicle."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from cogs.adventure import crew, improvising, maps, narrating, own_prompts, telling
from cogs.adventure.records import SavedChronicle
from cogs.common.context import Context
from cogs.common.controls import with_button_if_room
from cogs.common.declaration import Hearing
from cogs.common.improviser import Improviser
from cogs.common.reply import Reply
from cogs.common.runner import Match, Presenter, running_match
from cogs.core.codex import codex
from cogs.core.narrator import cues, ruling
from cogs.core.narrator.cues import Cue
from cogs.core.narrator.records import is_on
from cogs.operation_future.party.fights import SavedConflict
from db.games import SHARED
from games.adventure.briefing import TypedRoll
from games.adventure.game import ADVENTURE
from games.adventure.improvising import reading
from games.adventure.intents import Improvised, Intent
from games.adventure.moves import DO, JOIN, LEAVE, PAUSE
from games.adventure.play import planning
from games.adventure.telling.facts import PersonMet
from games.adventure.telling.referee import fill
from games.adventure.understanding import line, replies
from games.adventure.world.state import Episode, Hero
from games.errors import Refusal
from games.hearing import Ear
from games.operation_future.listening import checked_deed
from games.text import capitalised, clean
from games.turns import Event


async def chronicle_of(context: Context) -> SavedChronicle:
    return await context.records.get(SavedChronicle, 0) or SavedChronicle()


async def running_episode(context: Context) -> "EpisodeMatch | None":
    return cast("EpisodeMatch | None", await running_match(context, ADVENTURE))


async def hearing_in_episode(context: Context, text: str) -> Hearing | None:
    """None unless the caller is playing one."""
    match, player = await running_episode(context), context.user.id
    if match is None or player not in match.saved.playing:
        return None
    episode, typed = match.state, checked_deed(text)
    moment = match.saved.id, episode.place_of(episode.heroes[player]), episode.paused, episode.outcome
    improviser = await match.improviser_for(typed)
    return Hearing(match.reading_of(player, typed), partial(match.hear, player, typed), moment, improviser)


async def _wants_colour(context: Context) -> bool:
    """A model that rules has had its say."""
    return await is_on(context) and not await ruling.is_ruling(context)


class EpisodeMatch(Match[Episode]):
    def __post_init__(self) -> None:
        super().__post_init__()
        board = self.saved.boards.get(SHARED)
        self._card_holds_story = board is None or telling.runs_into_card(self.state, board.recent)
        self._story_told = telling.story_on_board(self.state, board.recent if board else [])
        self._turn_opened = self.state.turn
        self._typed_roll: TypedRoll | None = None
        self._has_a_call_left = True
        self._prompts_at_first = {player: hero.prompts for player, hero in self.state.heroes.items()}

    def message(self, viewer: int) -> Reply:
        reply = super().message(viewer)
        if self.state.phase == "explore" and not (self.state.paused or self.state.query):
            reply.rows = with_button_if_room(reply.rows, maps.SHOW.button("Map", emoji="🗺️"))
        return reply

    async def watch_for_a_result(self) -> None:
        if await _wants_colour(self.context):
            self._typed_roll = TypedRoll.awaiting(self.state, self.context.user.id)

    async def publish(self, events: list[Event], viewer: int, *, on_board: bool = False) -> Reply:
        reply, roll = await super().publish(events, viewer, on_board=on_board), self._typed_roll
        if roll and self.entry and (prompt := roll.result(events)):
            # Two swings in a fight may be typed alike, and shouldn't be told alike.
            await cues.give(self.context, Cue(self.entry, prompt, quote=roll.quote, key=str(self.entry.id)))
        if self._has_a_call_left:
            await improvising.translate(self, events)
        return self._with_own_prompts(reply, events, on_board)

    def _with_own_prompts(self, reply: Reply, events: list[Event], on_board: bool) -> Reply:
        """A ruling or a question for one hero comes in a message of its own, with its own buttons."""
        for hero in self.state.crew:
            is_new = hero.prompts != self._prompts_at_first.get(hero.player, 0)
            if is_new and (own := own_prompts.message(self.saved.id, self.state, hero)):
                if self.has_new_prompt or on_board or reply.card:
                    reply.then(own)
                else:
                    reply.card, reply.rows = own.card, own.rows
        return reply

    def reposted(self, viewer: int) -> Reply:
        reply = super().reposted(viewer)
        for own in (own_prompts.message(self.saved.id, self.state, hero) for hero in self.state.crew):
            reply.followups += [own] if own and not self.state.paused else []
        return reply

    def superseded(self, events: list[Event]) -> Reply:
        """An old message keeps its story. Its card and its countdown only said how things stood."""
        return Reply(self._story_told, closes=True, wipes_text=True, wipes_card=not self._card_holds_story)

    def is_an_aside(self, events: list[Event]) -> bool:
        return any(
            hero.prompts != self._prompts_at_first.get(hero.player, 0) for hero in self.state.crew
        ) or bool(events)

    def aside(self, events: list[Event]) -> Reply:
        return Reply(telling.story(events))

    def reading_of(self, player: int, typed: str) -> Callable[[Ear], list[Intent]] | None:
        """None for a plain reply, such as “roll it”, which needn't wait for the listener."""
        hero = self.state.heroes[player]
        return None if replies.read(self.state, hero, typed) else partial(line.read, self.state, hero, typed)

    async def improviser_for(self, typed: str) -> Improviser | None:
        async def prepare(context: Context, heard: list[Intent] | None) -> Any:
            return await improvising.prepare(await Match.load(context, self.saved.id), typed, heard)

        return await ruling.improviser(self.context, prepare)

    async def improviser_of_form(self) -> Improviser | None:
        return await self.improviser_for(clean(self.context.user.fields.get("action", "")))

    def reading_of_form(self, player: int, key: str) -> Callable[[Ear], list[Intent]] | None:
        if key != DO or not self.move_of(player, DO):
            return None
        return self.reading_of(player, checked_deed(self.context.user.fields.get("action", "")))

    async def play(self, player: int, key: str, *, on_board: bool = False) -> Reply:
        fields = self.context.user.fields
        if key == DO and "skill" not in fields:
            return await self.hear(
                player, checked_deed(fields.get("action", "")), self.heard, on_board=on_board
            )
        return self._without_repeated_ping(await super().play(player, key, on_board=on_board))

    async def hear(
        self, player: int, typed: str, intents: list[Intent] | Improvised | None, *, on_board: bool = False
    ) -> Reply:
        await self.presenter.before_move(self, DO)
        is_plain = isinstance(intents, list) and reading.needs_no_model(intents)
        self._has_a_call_left = (
            not intents.was_retried if isinstance(intents, Improvised) else is_plain or not intents
        )
        answered = ADVENTURE.answer(self.state, player, typed, self.context.dice, intents)
        self.saved.seats[player].last_moved = self.context.now
        reply = await self.publish(answered.events, SHARED, on_board=on_board and self.has_new_prompt)
        if self.saved.boards[SHARED].message_id is None and answered.events and not self.has_new_prompt:
            reply = self.aside(answered.events).then(reply)  # As after an import, the board is posted anew.
        if isinstance(intents, Improvised):
            improvising.offer_to_take_back(reply, self.saved.id, self.state, answered.hero)
        elif await _wants_colour(self.context):
            await narrating.after_typed(self, answered, typed)
        return self._without_repeated_ping(reply)

    def _without_repeated_ping(self, reply: Reply) -> Reply:
        """Friends may look and ask while a hero makes up their mind, and each answer is a new message."""
        if self.state.phase == "choose" and not self.state.battle and self.state.turn is self._turn_opened:
            for message in (reply, *reply.followups):
                message.pings = []
        return reply


def _looks_of_those_met(episode: Episode, events: list[Event]) -> dict[str, str]:
    met = {event.fact["name"] for event in events if event.fact and event.fact["fact"] == PersonMet.TAG}
    people = [person for person in episode.story.people.values() if person.name in met]
    return {capitalised(person.name): fill(episode, person.look) for person in people}


class AdventurePresenter(Presenter[Episode]):
    match_type = EpisodeMatch

    def show(self, state: Episode, viewer: int, recent: list[Event]) -> Reply:
        return telling.board(state, recent)

    def is_paused(self, state: Episode) -> bool:
        return state.paused

    def has_result(self, state: Episode) -> bool:
        return state.outcome in ("won", "lost")

    async def after_load(self, match: Match[Episode]) -> None:
        await crew.bring_in(match.context, match.state, match.state.heroes.values())

    async def before_move(self, match: Match[Episode], key: str) -> None:
        context, episode = match.context, match.state
        if episode.battle and key not in (JOIN, LEAVE, PAUSE) and await context.records.first(SavedConflict):
            raise Refusal("The crew can't fight two fights at once. ⟦/conflict end⟧ stops the other.")
        await cast(EpisodeMatch, match).watch_for_a_result()
        if key != JOIN:
            return
        sheet = await crew.hero_for(context, episode.heroes.values(), planning.names_in_use(episode))
        hero = episode.heroes.setdefault(context.user.id, Hero(player=context.user.id, sheet=sheet))
        hero.sheet, hero.sheet_id = sheet, sheet.id

    async def after_move(self, match: Match[Episode], events: list[Event]) -> None:
        context, episode = match.context, match.state
        await crew.write_back(context, episode.ship, episode.heroes, events)
        if met := _looks_of_those_met(episode, events):
            await codex.remember(context, "person", met)
        if context.listener and episode.phase in ("explore", "choose"):
            context.listener.expect(line.phrases_in(episode))
        if episode.outcome in ("won", "lost"):
            chronicle = await chronicle_of(context)
            planning.remember(chronicle, episode)
            await context.records.put(chronicle)


PRESENTER = AdventurePresenter(ADVENTURE, "the episode")
