"""The moments of an episode at which a narrator has something to add."""

from functools import partial

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Stale
from cogs.common.markup import bold
from cogs.common.reply import Card, Colour, Reply
from cogs.common.runner import Match
from cogs.core.narrator import cues
from cogs.core.narrator.cues import Cue
from db.log import Entry
from games.adventure import briefing
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import Episode, Hero
from games.narration import prompts
from games.narration.prompts import Prompt
from games.narration.replies import MARK
from games.text import capitalised, clean, fold

MEANT = Action("adventure.meant")

LINES_RECALLED = 2


async def after_typed(match: Match[Episode], heard: EpisodeReferee, text: str) -> None:
    episode, hero, entry, words = match.state, heard.actor, match.entry, clean(text)
    if entry is None or hero is None:
        return
    if heard.gap and (person := heard.gap.person):
        name = capitalised(episode.story.people[person].name)
        cue = Cue(entry, partial(_answer, episode, person, hero, words, entry), name)
    elif heard.gap:
        cue = Cue(entry, briefing.description(episode, hero, words))
    elif heard.was_unclear:
        cue = _meaning(match, entry, heard, words)
    else:
        return
    cue.quote = f"{hero.name}: “{words}”"
    # The same words get the same answer, until the crew have moved or learned something.
    cue.key = repr(
        (match.saved.id, episode.place_of(hero), sorted(episode.facts), hero.name, cue.title, fold(words))
    )
    await cues.give(match.context, cue)


async def _answer(
    episode: Episode, person: str, hero: Hero, words: str, entry: Entry, context: Context
) -> Prompt:
    name = capitalised(episode.story.people[person].name)
    said = await cues.recall(context, entry, LINES_RECALLED, title=name)
    return briefing.answer(episode, person, hero, words, [each.text for each in said])


def _meaning(match: Match[Episode], entry: Entry, heard: EpisodeReferee, words: str) -> Cue:
    assert heard.actor
    moves = match.game.moves(match.state, heard.actor.player)
    keys = {move.label: move.key for move in moves if not (move.by_command or move.menu or move.questions)}
    prompt = prompts.meaning(words, list(keys))
    return Cue(entry, prompt, patience=0, offer=partial(_offer, match.saved.id, match.state.decision, keys))


async def _offer(
    game_id: int, decision: int, keys: dict[str, str], context: Context, label: str
) -> Reply | None:
    if (await Match.load(context, game_id)).state.decision != decision:
        return None
    assert context.narrator
    card = Card(
        text=f"Did you mean {bold(label)}?",
        colour=Colour.QUIET,
        heading=f"{MARK} Narrator",
        footer=f"A guess by AI ({context.narrator.name}). Nothing happens until you press.",
    )
    return Reply(card=card, rows=[[MEANT.button(label, game_id, decision, keys[label], style=PRIMARY)]])


@MEANT.handler
async def confirm(context: Context, game_id: int, decision: int, key: str) -> Reply:
    match = await Match.open(context, game_id)
    if match.game.decision(match.state) != decision or match.move_of(context.user.id, key) is None:
        raise Stale("That question has been settled, or isn't yours to answer.")
    return Reply(closes=True).replacing().then(await match.play(context.user.id, key))
