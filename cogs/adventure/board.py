"""An episode's ties to its campaign: the heroes' real sheets, and the chronicle."""

from functools import partial
from typing import cast

from cogs.adventure import crew, maps, narrating, telling
from cogs.adventure.records import SavedChronicle
from cogs.common.context import Context
from cogs.common.controls import with_button_if_room
from cogs.common.declaration import Hearing
from cogs.common.reply import Reply
from cogs.common.runner import Match, Presenter, running_match
from cogs.core.codex import codex
from cogs.core.narrator import cues
from cogs.core.narrator.cues import Cue
from cogs.core.narrator.records import is_on
from cogs.operation_future.party.fights import SavedConflict
from db.games import SHARED
from games.adventure.briefing import TypedRoll
from games.adventure.game import ADVENTURE
from games.adventure.moves import DO, JOIN, LEAVE, PAUSE
from games.adventure.play import exploring, planning
from games.adventure.understanding import answering, weighing
from games.adventure.world.state import Episode, Hero
from games.errors import Refusal
from games.hearing import Heard, Utterance
from games.turns import Event


async def chronicle_of(context: Context) -> SavedChronicle:
    return await context.records.get(SavedChronicle, 0) or SavedChronicle()


async def running_episode(context: Context) -> "EpisodeMatch | None":
    return cast("EpisodeMatch | None", await running_match(context, ADVENTURE))


async def hearing_in_episode(context: Context, text: str) -> Hearing | None:
    """None unless the caller is playing one."""
    match, player = await running_episode(context), context.user.id
    if match is None or player not in match.saved.playing or match.state.paused:
        return None
    return Hearing(answering.utterance_of(match.state, player, text), partial(match.hear, player, text))


class EpisodeMatch(Match[Episode]):
    def __post_init__(self) -> None:
        super().__post_init__()
        board = self.saved.boards.get(SHARED)
        self._card_holds_story = board is None or telling.runs_into_card(self.state, board.recent)
        self._story_told = telling.story_on_board(self.state, board.recent if board else [])
        self._turn_opened = self.state.turn
        self._typed_roll: TypedRoll | None = None

    def message(self, viewer: int) -> Reply:
        reply = super().message(viewer)
        if self.state.phase == "explore" and not (self.state.paused or self.state.query):
            reply.rows = with_button_if_room(reply.rows, maps.SHOW.button("Map", emoji="🗺️"))
        return reply

    async def watch_for_a_result(self) -> None:
        if await is_on(self.context):
            self._typed_roll = TypedRoll.awaiting(self.state, self.context.user.id)

    async def publish(self, events: list[Event], viewer: int, *, on_board: bool = False) -> Reply:
        reply, roll = await super().publish(events, viewer, on_board=on_board), self._typed_roll
        if roll and self.entry and (prompt := roll.result(events)):
            # Two swings in a fight may be typed alike, and shouldn't be told alike.
            await cues.give(self.context, Cue(self.entry, prompt, quote=roll.quote, key=str(self.entry.id)))
        return reply

    def superseded(self, events: list[Event]) -> Reply:
        """An old message keeps its story. Its card and its countdown only said how things stood."""
        return Reply(self._story_told, closes=True, wipes_text=True, wipes_card=not self._card_holds_story)

    def aside(self, events: list[Event]) -> Reply:
        return Reply(telling.story(events))

    def utterance_in_form(self, player: int, key: str) -> Utterance | None:
        if key != DO or not self.move_of(player, DO):
            return None
        return answering.utterance_of(self.state, player, self.context.user.fields.get("action", ""))

    async def play(self, player: int, key: str, *, on_board: bool = False) -> Reply:
        fields = self.context.user.fields
        if key == DO and "skill" not in fields:
            return await self.hear(player, fields.get("action", ""), self.heard, on_board=on_board)
        return self._without_repeated_ping(await super().play(player, key, on_board=on_board))

    async def hear(self, player: int, text: str, heard: Heard | None, *, on_board: bool = False) -> Reply:
        await self.presenter.before_move(self, DO)
        answered = ADVENTURE.answer(self.state, player, text, self.context.dice, lambda *_: heard)
        self.saved.seats[player].last_moved = self.context.now
        has_moved_on = self.has_new_prompt
        reply = await self.publish(answered.events, SHARED, on_board=on_board and has_moved_on)
        if await is_on(self.context):
            await narrating.after_typed(self, answered, text)
        if not has_moved_on:  # The board is as it was.
            reply.edits = []
        return self._without_repeated_ping(reply)

    def _without_repeated_ping(self, reply: Reply) -> Reply:
        """Friends may look and ask while a hero makes up their mind, and each answer is a new message."""
        if self.state.phase == "choose" and not self.state.battle and self.state.turn is self._turn_opened:
            for message in (reply, *reply.followups):
                message.pings = []
        return reply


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
        if met := exploring.looks_of_those_met(episode, events):
            await codex.remember(context, "person", met)
        if context.listener and episode.phase in ("explore", "choose"):
            context.listener.expect(weighing.phrases_in(episode))
        if episode.outcome in ("won", "lost"):
            chronicle = await chronicle_of(context)
            planning.remember(chronicle, episode)
            await context.records.put(chronicle)


PRESENTER = AdventurePresenter(ADVENTURE, "the episode")
