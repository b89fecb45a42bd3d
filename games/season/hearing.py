"""Reading a line that is typed between jobs, with the same grammar and into the same intents as in
an episode.
"""

import re
from collections.abc import Mapping

from games.adventure.intents import Answer, AskGame, AskScene, Plan
from games.adventure.understanding import game_questions, questions
from games.adventure.understanding.language import grammar, reply_words, tidying
from games.adventure.understanding.language.fitness import IS_NEAR
from games.adventure.understanding.language.likeness import ranked
from games.adventure.understanding.language.parts import Heard
from games.data import Model
from games.hearing import Ear
from games.operation_future import listening
from games.references import quoting
from games.season import answers, casting, journey, moves
from games.season.world.state import Season
from games.turns import Move

# The least score for words to be a move on offer, what a choice's skills add to it, and how sure
# that must be.
A_MOVE, FOR_A_SKILL, A_CHOICE = 0.52, 0.4, 0.5
_PLAIN = {
    moves.RESCUE: reply_words.PLAIN_ANSWERS[moves.RESCUE],
    moves.ACCEPT: reply_words.PLAIN_ANSWERS[moves.ACCEPT],
    moves.BEGIN: reply_words.PLAIN_ANSWERS["begin"],
    moves.LAUNCH: "(?:start|begin)(?: the job)?|ready|launch|(?:let s )?go",
    "assist": r"(?:help|assist)(?: \w+)?",
}
_VOTING = re.compile(r"^(?:let s |vote(?: for)? |take |pick |choose |do |go (?:for|with) |job )+")


class Suggest(Model):
    """The moves that the words may have meant, likeliest first. Nothing is done without a yes."""

    keys: list[str]
    is_sure: bool = True


SeasonIntent = Answer | AskGame | AskScene | Plan | Suggest


def open_moves(season: Season, player: int) -> dict[str, Move]:
    every = (option.move for option in moves.options(season, player, {}))
    return {move.key: move for move in every if not move.questions and not move.by_command}


def _label_of(move: Move) -> str:
    return re.sub(r"^\d\. ", "", move.label.partition(" · ")[0])


def read_plainly(season: Season, player: int, typed: str) -> SeasonIntent | None:
    """A plain answer, a button's own words, or one of the usual questions. It needs no listener."""
    text, on_offer = tidying.without_shorthand(typed), open_moves(season, player)
    if game := game_questions.of_the_game(text):
        return game
    if "?" in text:
        return None
    meant = f"pick.{season.scene.meant}" if season.scene else ""
    if reply_words.is_assent(text) or (meant in on_offer and reply_words.bare(text) == "go"):
        keys = [key for key in (meant, moves.RESCUE, moves.LAUNCH, moves.BEGIN) if key in on_offer]
        return Answer(keys=keys[:1])
    if reply_words.is_dissent(text):
        return Answer(keys=[key for key in (moves.ACCEPT,) if key in on_offer])
    if keys := reply_words.plain_answer(text, {key: each for key, each in _PLAIN.items() if key in on_offer}):
        return Answer(keys=keys)
    wanted = _VOTING.sub("", reply_words.bare(text))
    numbered = [key for key in on_offer if key.startswith(("job.", "pick."))]
    at = reply_words.by_number(wanted, len(numbered))
    for key, move in on_offer.items():
        is_quoted = reply_words.essence(_label_of(move)) in (
            reply_words.essence(text),
            reply_words.essence(wanted),
        )
        if is_quoted or (at is not None and key == numbered[at]):
            return Suggest(keys=[key]) if move.icon == "🎲" else Answer(keys=[key])
    return None


def read(season: Season, player: int, typed: str, ear: Ear) -> SeasonIntent | None:
    """None if it is a deed that the season has no move for."""
    if plainly := read_plainly(season, player, typed):
        return plainly
    text, on_offer = tidying.without_shorthand(typed), open_moves(season, player)
    sentences = grammar.sentences_in(text, season.crew[player].name)
    if asked := [each.text for each in sentences if each.mood == "question"]:
        known = answers.known_in(season)
        found = questions.recalled(ear, asked[-1], known)
        found_loosely = questions.recalled(ear, asked[-1], known, IS_NEAR / 2)
        return (
            found
            or game_questions.by_its_sound(ear, Heard(ear, text).of(asked[-1]))
            or found_loosely
            or AskScene(how="secret")
        )
    if season.scene:
        return _in_a_scene(season, player, text, ear, on_offer)
    cues = {key: [_label_of(move)] for key, move in on_offer.items()}
    for at, job in enumerate(season.jobs):
        cues[f"job.{at}"] += [f"take the job: {job.text}", f"work for {job.patron}"]
    best = next(iter(ranked(ear, [text], cues)), None)
    return Suggest(keys=[best.key]) if best and best.score >= A_MOVE and best.shares_a_word else None


def _in_a_scene(
    season: Season, player: int, text: str, ear: Ear, on_offer: Mapping[str, Move]
) -> SeasonIntent:
    scene, mate = season.scene, season.crew[player]
    assert scene
    choices = {f"pick.{at}": each for at, each in enumerate(journey.storylet_of(season).choices)}
    cues = {key: [casting.filled(season, each.label)] for key, each in choices.items() if key in on_offer}
    if not cues:
        return Suggest(keys=list(on_offer), is_sure=False)
    skills = listening.skill_scores(ear, text, mate.sheet)
    scores = {
        key: score + FOR_A_SKILL * max([0, *(skills.get(skill, 0) for skill in choices[key].skills)])
        for score, key, _ in ranked(ear, [text], cues)
    }
    nearest = sorted(scores, key=lambda key: -scores[key])
    if scores[nearest[0]] >= A_CHOICE:
        return Suggest(keys=nearest[:1])
    deeds = [each for each in grammar.sentences_in(text, mate.name) if each.clauses and not each.is_negated]
    # A bond's scene must end in one of its own ways, as the next is written to follow them.
    if deeds and scene.id and listening.need_of_a_roll(ear, text) >= listening.NEED_FOR_A_ROLL:
        deed = quoting(player, deeds[-1].told_back(deeds[-1].clauses))
        return Plan(words=deed, deed=deed, skills=[quoting(player, listening.best_three(skills)[0])])
    return Suggest(keys=nearest, is_sure=False)
