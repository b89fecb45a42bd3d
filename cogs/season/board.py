"""A season's ties to its campaign: the real sheets, the codex, and the episodes that it starts."""

import asyncio
from typing import cast

from cogs.adventure import crew
from cogs.adventure.board import PRESENTER as EPISODES
from cogs.adventure.episodes import require_crew_free
from cogs.art.uploaded import shrink
from cogs.common.context import Context
from cogs.common.reply import Reply
from cogs.common.runner import Match, Presenter, running_match
from cogs.core.codex import codex
from cogs.core.codex.codex import Codex
from cogs.core.codex.records import LARGE_SIDE, Page, Picture
from cogs.core.narrator.story_so_far import previously
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet
from cogs.season import chart, fact_wording, telling
from db.games import SHARED, Board
from games.season import episodes, factions, finale
from games.season.game import SEASON
from games.season.moves import BEGIN, CHRISTEN, JOIN, LAUNCH
from games.season.world.facts import Remembers
from games.season.world.state import Crewmate, Season
from games.season.writing.roles import castable
from games.text import capitalised
from games.turns import Event


async def running_season(context: Context) -> "SeasonMatch | None":
    return cast("SeasonMatch | None", await running_match(context, SEASON))


class SeasonMatch(Match[Season]):
    def __post_init__(self) -> None:
        super().__post_init__()
        board = self.saved.boards.get(SHARED)
        self._story_told = telling.story(board.recent if board else [])
        self._leading_passages: list[list[Event]] = []
        self._episode_board: Reply | None = None

    def news(self, board: Board, seen: list[Event], moved_on: bool) -> list[Event]:
        if self.state.phase == "lobby":  # Its card says it all.
            return []
        if not moved_on:
            return telling.passages([*board.recent, *seen])[0]
        *self._leading_passages, last = telling.passages(seen)
        return last

    def superseded(self, events: list[Event]) -> Reply:
        """An old message keeps its story, or else its card."""
        has_story = bool(self._story_told)
        return Reply(self._story_told, closes=True, wipes_text=has_story, wipes_card=has_story)

    def aside(self, events: list[Event]) -> Reply:
        return Reply(telling.story(events))

    def _as_new_message(self, viewer: int) -> Reply:
        leading = [Reply(telling.story(passage)) for passage in self._leading_passages]
        first, *rest = [*leading, self._episode_board or super()._as_new_message(viewer)]
        first.followups += rest
        return first

    async def play(self, player: int, key: str, *, on_board: bool = False) -> Reply:
        if key == LAUNCH:
            self._episode_board = await self._start_episode(player)
            await previously(self.context)
        return await super().play(player, key, on_board=on_board)

    async def _start_episode(self, player: int) -> Reply:
        context, season = self.context, self.state
        assert season.journey
        await require_crew_free(context)
        season.crew[player].vote = None  # If they were away for the vote, they are back.
        match = await Match.begin(context, EPISODES, episodes.launch(season))
        match.saved.owner, match.saved.boards[SHARED] = self.saved.owner, Board()
        for aboard in match.state.heroes:
            seat = self.saved.seats[aboard]
            match.saved.seats[aboard] = seat.model_copy(
                update={"last_moved": context.now, "deadline": context.deadline}
            )
        await match.save()
        season.journey.episode = match.saved.id
        return match.posted(SHARED)


class SeasonPresenter(Presenter[Season]):
    match_type = SeasonMatch

    def show(self, state: Season, viewer: int, recent: list[Event]) -> Reply:
        return telling.board(state, recent)

    async def after_load(self, match: Match[Season]) -> None:
        await crew.bring_in(match.context, match.state, match.state.crew.values())

    async def before_move(self, match: Match[Season], key: str) -> None:
        context, season = match.context, match.state
        if key == JOIN:
            sheet = await crew.hero_for(
                context, season.crew.values(), [*season.names_used, *(each.name for each in season.people)]
            )
            mate = season.crew.get(context.user.id)
            if mate is None or mate.sheet_id != sheet.id:  # Another hero has another bond.
                mate = season.crew[context.user.id] = Crewmate(
                    player=context.user.id, sheet=sheet, sheet_id=sheet.id
                )
            mate.sheet = sheet
        elif key == CHRISTEN and isinstance(season.ship, SavedSheet):
            party = await Party.of(context)
            ship = party.by_id(season.ship.id)
            party.check_name_is_free(castable(context.user.fields.get("name", "")), but=ship)
        elif key == BEGIN:
            pages = {capitalised(each.name): factions.account_of(each) for each in season.factions}
            await codex.remember(context, "faction", pages)

    async def after_move(self, match: Match[Season], events: list[Event]) -> None:
        context, season = match.context, match.state
        await crew.write_back(context, season.ship, season.crew, events)
        for event in events:
            fact = context.catalogue.kinds.fact_of("", event.fact) if event.fact else None
            if isinstance(fact, Remembers):
                await codex.remember(
                    context, "person", {fact.name: fact_wording.memory_of(fact)}, adding=True
                )
        if season.outcome in ("won", "lost"):
            await _keep_the_map(context, season)


async def _keep_the_map(context: Context, season: Season) -> None:
    """As a handout, which the journal's export shows. It is drawn under the lock, but once a season."""
    if (await Codex.of(context)).is_full:
        return
    name = f"{capitalised(season.sector)}, after season {season.number}"
    page = await context.records.add(
        Page(kind="handout", name=name, text=finale.fate_of(season), is_open=True)
    )
    picture = await asyncio.to_thread(lambda: shrink(chart.draw(season), LARGE_SIDE))
    await context.records.put(Picture(id=page.id, base64=picture))


PRESENTER = SeasonPresenter(SEASON, "the season")
