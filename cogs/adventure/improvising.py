"""A host's model as the reader of an episode's lines, and the button that takes a reading back."""

from collections.abc import Callable
from functools import partial

from cogs.common.controls import Action, with_button_if_room
from cogs.common.reply import Reply
from cogs.common.runner import Match
from cogs.core.narrator import cues, looking_up, ruling
from cogs.core.narrator.cues import Cue
from cogs.core.narrator.messages import NOT_MEANT_LABEL
from cogs.core.narrator.records import consent_of
from db.games import MOVE, Moved
from db.log import EVERYONE
from games.adventure import own_moves
from games.adventure.improvising import reading
from games.adventure.intents import Improvised, Intent
from games.adventure.world.state import Episode, Hero
from games.hearing import Ear
from games.narration import prompts
from games.narration.consulting import Consultation, Recollection
from games.turns import Event

NOT_MEANT = Action("adventure.unread")
MOVES_RECALLED = 8
_WRITTEN = ("story", "answer", "omen", "consequence", "clue")
_NOT_STORY = ("met", "clock", "aside", "gain", "join")


async def prepare(
    match: Match[Episode], typed: str, heard: list[Intent] | None
) -> Callable[[Ear | None], Consultation[Improvised]] | None:
    context, episode = match.context, match.state
    if not episode.place or episode.paused or episode.outcome or reading.needs_no_model(heard):
        return None
    entries = await context.log.latest(EVERYONE, MOVES_RECALLED, kind=MOVE, subject=match.saved.id)
    moves = [Moved.model_validate_json(entry.data).events for entry in reversed(entries)]
    lately = [event.text for events in moves for event in events if event.kind not in _NOT_STORY]
    looked_up = await looking_up.bearing_on(context, typed, before=entries[-1].id if entries else 0)
    recalled = Recollection(lately, looked_up, (await consent_of(context)).manners)
    return partial(
        reading.consultation, episode, episode.heroes[context.user.id], typed, recalled, heard=heard or ()
    )


async def translate(match: Match[Episode], events: list[Event]) -> None:
    """The written passages stand, and follow in the table's own language."""
    written = [event.text for event in events if event.kind in _WRITTEN]
    if match.state.language and match.entry and written and await ruling.is_ruling(match.context):
        await cues.give(match.context, Cue(match.entry, prompts.translation(written, match.state.language)))


def offer_to_take_back(reply: Reply, game_id: int, episode: Episode, hero: Hero) -> None:
    if hero.retraction and hero.retraction.is_open:
        button = NOT_MEANT.button(
            NOT_MEANT_LABEL, game_id, own_moves.seat_of(episode, hero), hero.retraction.number
        )
        reply.last.rows = with_button_if_room(reply.last.rows, button)
