"""The GM's answer to a typed line, once it has been read into intents."""

from collections.abc import Mapping, Sequence

from games.adventure import intents, moves, own_moves
from games.adventure.answering import dispatch, improvised, plans
from games.adventure.intents import Intent
from games.adventure.play import effects, flow, gathering, rulings
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import surroundings
from games.adventure.world.state import Episode, Hero
from games.errors import Refusal
from games.operation_future import listening
from games.references import quoting
from games.text import find_exact, listed

_QUESTIONS = (intents.AskGame, intents.AskScene)


def answer(referee: EpisodeReferee, typed: str, read: Sequence[Intent]) -> None:
    """A small answer leaves the board as it is. It is shown again only once the story has moved."""
    episode, hero = referee.state, referee.hero
    _refuse_if_out_of_play(episode, hero, read)
    if not isinstance(read[0], intents.Answer) or len(read) > 1 or _is_worth_showing(read[0]):
        referee.report(facts.Acted(how="typed", hero=hero.name, words=quoting(hero.player, typed)), hero)
    origin = episode.place_of(hero)
    if hero.retraction:
        hero.retraction.is_open = False
    before, decision, asked_at = _openings(episode, hero), episode.decision, hero.prompts
    if not all(isinstance(each, (*_QUESTIONS, intents.Answer, intents.Look, intents.Tell)) for each in read):
        hero.query = None
    is_telling = isinstance(read[0], intents.Colour) and read[0].how == "telling"
    hero.open_question = hero.open_question if is_telling else ""
    for intent in read:
        referee.is_sure = False
        has_moved_on = episode.decision != decision or hero.prompts != asked_at
        if not has_moved_on or _is_for_a_ruling(intent):  # Or else it was said of another moment.
            _carry_out(referee, intent)
        elif not isinstance(intent, intents.Colour) and episode.place_of(hero) != origin:
            referee.say("Now that you are there, say the rest again.", "aside")
            break
        elif not isinstance(intent, intents.Colour) and episode.decision != decision:
            referee.say("One thing at a time: say the rest again, if you still mean it.", "aside")
            break
    if episode.decision == decision and episode.is_between_rolls and _openings(episode, hero) != before:
        gathering.cut_to(referee, referee.place)
        flow.carry_on(referee)


def answer_a_models_reading(referee: EpisodeReferee, typed: str, read: Sequence[Intent]) -> None:
    """Its player may take it back, unless it has moved the story on."""
    episode, hero = referee.state, referee.hero
    before, prompts, stood = improvised.Before(episode), hero.prompts, _past_recall(episode, hero)
    answer(referee, typed, read)
    hero.retraction = before.retraction(episode, hero)
    hero.retraction.gave_a_ruling = hero.prompts != prompts and not hero.query
    hero.retraction.is_open = _past_recall(episode, hero) == stood


def _past_recall(episode: Episode, hero: Hero) -> object:
    return episode.place_of(hero), episode.decision, episode.clock, len(hero.sheet.gear)


def _is_for_a_ruling(intent: Intent) -> bool:
    return intent == intents.Answer(keys=[own_moves.EDGE]) or isinstance(intent, intents.HandOver)


def _is_worth_showing(answer: intents.Answer) -> bool:
    return any(key.startswith(("ask.", "face.", "choose.", "review", "assist")) for key in answer.keys)


def _openings(episode: Episode, hero: Hero) -> object:
    """All that calls for a new board when it changes."""
    if not episode.place:
        return None
    place = episode.place_of(hero)
    obstacles = [id for id in surroundings.obstacles(episode, place) if id in episode.story.obstacles]
    exits = [to for to, exit in surroundings.exits(episode, place).items() if episode.holds(exit.needs)]
    upsets = episode.bound_for, episode.is_late, episode.struck, effects.ENDED in episode.facts
    return obstacles, exits, list(surroundings.choices(episode, place)), upsets


def _refuse_if_out_of_play(episode: Episode, hero: Hero, read: Sequence[Intent]) -> None:
    is_in_play = episode.place and not (episode.paused or episode.outcome)
    is_an_answer = isinstance(read[0], intents.Answer)
    if read[0] == intents.Answer(keys=[]) or not (
        is_in_play or is_an_answer or isinstance(read[0], _QUESTIONS)
    ):
        raise Refusal(_what_is_awaited(episode, hero))


def _what_is_awaited(episode: Episode, hero: Hero) -> str:
    if hero.query and not episode.paused:
        return f"I need to know which: {listed([f'“{label}”' for label in hero.query.labels], 'or')}."
    shown = [
        each.move for each in moves.options(episode, hero.player) if each.deed and not each.move.by_command
    ]
    labels = listed([f"“{move.label}”" for move in shown if not move.menu][:5], "or")
    if episode.paused or episode.phase == "lobby":
        state = "is paused" if episode.paused else "has yet to begin"
        return f"The episode {state}, so I can only answer questions. Say or press {labels}."
    if episode.phase == "explore" and not episode.query:
        return "Nothing is waiting for an answer from you. Say what you do, as in ⟦/do look around⟧."
    if labels:
        return f"Nothing has changed. Say what you do, or say or press {labels}."
    return (
        "Nothing is waiting for an answer from you. Someone else has a decision to make: ⟦/status⟧ says who."
    )


def _carry_out(referee: EpisodeReferee, intent: Intent) -> None:
    if not isinstance(intent, intents.Answer):
        return dispatch.carry_out(referee, intent)
    episode, hero = referee.state, referee.hero
    for key in intent.keys:  # Each may close the next, as the second extra die does a third.
        if key.startswith("ask."):
            dispatch.carry_out(referee, intents.Ask(topic=key.removeprefix("ask.")))
        elif key.startswith("face."):  # Whoever types it has stepped up.
            dispatch.carry_out(referee, intents.Face(obstacle=key.removeprefix("face.")))
        elif key == "review":
            dispatch.carry_out(referee, intents.Plain(what="review"))
        elif option := next(
            (each for each in moves.options(episode, hero.player) if each.move.key == key), None
        ):
            referee.is_sure, decision = True, episode.decision
            option.make(referee)
            if episode.decision == decision and not referee.events:
                _show_new_odds(episode, hero)
    return None


def _show_new_odds(episode: Episode, hero: Hero) -> None:
    if hero.ruling:
        hero.prompts += 1
    else:
        episode.decision += 1


def answer_unheard(referee: EpisodeReferee, answers: Mapping[str, str]) -> None:
    """With no listener, the words become a ruling on the hero's best skills, and a menu has the rest.

    A form from before there was a listener also names a stat and a skill.
    """
    episode, hero = referee.state, referee.hero
    _refuse_if_out_of_play(episode, hero, [intents.Plain(what="unclear")])
    text = quoting(hero.player, listening.checked_deed(answers.get("action", "")))
    referee.report(facts.Acted(how="typed", hero=hero.name, words=text), hero)
    if not episode.facing or hero.elsewhere:
        referee.read("Choose what comes nearest to that.")
        return flow.carry_on(referee)
    offered = rulings.skills_to_offer(hero)
    skill = find_exact(answers.get("skill", ""), offered) or offered[0]
    stat = find_exact(answers.get("stat", ""), hero.sheet.stat_names(episode.rules)) or ""
    return plans.rule(referee, intents.Plan(words=text, skills=[], obstacle=episode.facing), skill, stat)
