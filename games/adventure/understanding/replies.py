"""Typed answers to what the GM has just asked. While a roll or a question waits, a line is read so first."""

import re
from collections.abc import Mapping

from games.adventure import moves
from games.adventure.play import growth, rulings
from games.adventure.understanding import wording
from games.adventure.world.state import Episode, Hero, Idea
from games.text import fold, plain
from games.turns import Move

# A longer line is a new deed, even if it has one of these words in it.
SHORT = 10
_FILLER = "ugh|hm+|um+|oh|ah|well|wait|actually|then|please|thanks|now|just|so"
# In each of these, a longer phrase comes before any that it begins with.
_YES = (
    "go ahead|go on|go for it|(?:let s )?do it|let s go|go|(?:i )?m sure|(?:we )?re sure"
    "|(?:i )?agreed?|that one|ye[sp]|yeah|yup|y|aye|okay|ok|sure|fine|confirm"
    "|exactly|right|correct|indeed|definitely|absolutely|ready"
)
_ROLL = "(?:let s )?roll(?: it| the dice| them)?|here goes"
_CANCEL = (
    "never ?mind|nvm|cancel(?: it| that)?|forget (?:it|that)|scratch that|not (?:that|now|yet)|leave it"
    "|none of (?:those|them)|neither|second thoughts?|won t risk|(?:we )?(?:re )?staying"
)
_NO = f"{_CANCEL}|nope|nah|no|n|later|stay"
_ORDINALS = ("first|1st|1", "second|2nd|2", "third|3rd|3", "fourth|4th|4", "fifth|5th|5")
_WONT = r"\b(?:don t|not|won t|no need to|without|save|keep|saving|keeping)\b(?: \w+){0,2} "
_HELPING = r"\b(?:assist(?:s|ing)?|help(?:s|ing)?|a hand|backs? \w+ up|supports?|play along)\b"
_TAKING_OVER = r"\b(?:let me|instead|my turn|i ll do it|take over|stand aside|myself)\b"
_FOR_A_FRIEND = r"\b(?:covers?|for) (?:him|her|them|{})\b|\b(?:too|as well)$"
_A_POINT = "(?:(?:a|an|the|my|one|that|any|another) )?(?:hero )?points?(?: on (?:it|this|that))?"
_DECLINING = "(?:don t|do not|won t|not|no need to)(?: want to| going to)?"
_NO_POINT = (
    f"{_DECLINING} (?:spend|waste|use|burn|spending) (?:{_A_POINT}|it)|(?:save|keep) (?:{_A_POINT}|it)"
)
_THE_HIT = "(?: (?:it|that|the (?:hit|blow|damage|attack)))?"
_A_PICK = "(?:(?:take|pick|choose|have|gain) )?(?:(?:a|an|the|my|some) )?"
# A clause is an answer only if the whole of it is one of these. What costs a point has the fewest forms.
_PLAIN_ANSWERS = {
    moves.RESCUE: f"(?:spend|burn|use) {_A_POINT}|spend(?: it| one)?|hero point|succeed",
    "accept": f"{_NO_POINT}|(?:accept|take) (?:it|the failure)|accept|fail|let it (?:fail|go|stand)|so be it",
    "dodge": f"(?:dodge|duck|evade){_THE_HIT}",
    "reduce": f"(?:reduce|soak|lessen){_THE_HIT}",
    "protect": r"(?:protect|shield)(?: (?!not\b|no)\w+)?|step in front",
    "take": f"{_NO_POINT}|{_DECLINING} (?:dodge|reduce){_THE_HIT}|(?:take|accept){_THE_HIT}|let it hit",
    "benefit.time": f"{_A_PICK}(?:buy )?time|(?:turn|wind) back the clock",
    "benefit.edge": f"{_A_PICK}(?:edge|extra die)",
    "benefit.weakness": f"(?:find |learn )?{_A_PICK}weakness",
    "benefit.mend": "catch (?:my|our) breath|heal|rest|recover",
    "benefit.tidy": f"(?:tie up )?{_A_PICK}loose end",
    "grow.scar": f"{_A_PICK}scar",
    "grow.advance": f"{_A_PICK}(?:advance|skill)",
    "grow.keepsake": f"{_A_PICK}(?:keepsake|gear|item)",
    "pass": r"pass|someone else|you (?:take|do) (?:it|this)(?: one)?"
    r"|let (?!me|s )\w+ (?:do|take|handle|try) (?:it|this)",
    "retreat": "retreat|fall back|run away|surrender|flee",
}
# Phones drop question marks, so a question is also known by how it begins.
_QUESTION = re.compile(
    r"^(?:(?:what|who|why|how|when|where|which)s?|is|are|am|does|did|can|could|should|would|will|may|shall"
    r"|do (?:i|we|you|they))\b"
)
_DOUBT = re.compile(r"\b(?:if|unless|maybe|perhaps|might|wonder|wondering|suppose|whether|later|next time)\b")
_ON_YES = (moves.RESCUE, moves.CARRY_ON, "begin")
_ON_NO = (moves.NEVER_MIND, "later", "accept", "take")


def _bare(text: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", fold(text).replace("'", " ")))
    return re.sub(r"^(?:i|we) (?:ll )?", "", words)


def _is_only(answers: str, words: str) -> bool:
    """Whether nothing is left once those answers, of which there is one at least, and filler are gone."""
    left, count = re.subn(rf"\b(?:{answers})\b", "", words)
    return bool(count) and not re.sub(rf"\b(?:{_FILLER})\b", "", left).strip()


def _essence(words: str) -> list[str]:
    return [word for word in words.split() if word not in ("the", "my", "our", "a", "an", "instead", "too")]


def is_question(text: str) -> bool:
    first_word_on = re.sub(rf"^(?:(?:{_FILLER}|and|but|ok|okay) )+", "", _bare(text))
    return "?" in plain(text) or _QUESTION.match(first_word_on) is not None


def keys_meant(episode: Episode, hero: Hero, text: str, open_moves: Mapping[str, Move]) -> list[str]:
    """The moves that the text stands for, in order. None at all unless it is a plain answer."""
    words = _bare(text)
    if is_question(text):
        return _free_to_ask(episode, hero, words, open_moves)
    if key := _label_quoted(words, open_moves) or _yes_or_no(episode, words, open_moves):
        return [key]
    if _DOUBT.search(words):
        return []
    is_short = len(words.split()) <= SHORT
    if is_short and moves.NEVER_MIND in open_moves and re.search(rf"(?<!don t )\b(?:{_CANCEL})\b", words):
        return [moves.NEVER_MIND]
    if episode.query:
        return _answer_to_query(episode.query.keys, words, open_moves)
    if episode.phase == "choose":
        keys = _adjustments(episode, hero, words, open_moves)
        # Another skill may mean another TN, which must be seen before the dice fall.
        may_roll = is_short and not any(key.startswith("skill") for key in keys)
        if may_roll and re.search(r"(?<!don t )\b(?:and|then|just) (?:roll|go for it)$", words):
            keys += filter(None, [_roll_key(episode, open_moves)])
        if keys:
            return keys
    return _plain_answer(episode, hero, text, open_moves)


def _free_to_ask(episode: Episode, hero: Hero, words: str, open_moves: Mapping[str, Move]) -> list[str]:
    """All that a question can do: be one of the GM's own, or show the odds with another skill."""
    key = _label_quoted(words, open_moves)
    if key and (key.startswith("ask.") or is_question(open_moves[key].label)):
        return [key]
    is_a_request = episode.phase == "choose" and not episode.query and re.match("(?:can|could) i use ", words)
    keys = _adjustments(episode, hero, words, open_moves) if is_a_request else []
    return [key for key in keys if key.startswith("skill")]


def _plain_answer(episode: Episode, hero: Hero, text: str, open_moves: Mapping[str, Move]) -> list[str]:
    """One of its clauses must be an answer and no more: “Not tonight, Admiral. I spend a point.”"""
    answers = {key: pattern for key, pattern in _PLAIN_ANSWERS.items() if key in open_moves}
    if episode.phase == "grow" and not hero.has_grown:
        for how, what in growth.offers_to(episode, hero).items():
            answers[f"grow.{how}"] += f"|{_A_PICK}{re.escape(_bare(what))}"
    clauses = [clause for clause in map(_without_filler, re.split(r"[.!;,]+", text)) if clause]
    meant = {key for key, pattern in answers.items() for clause in clauses if re.fullmatch(pattern, clause)}
    is_taken_back = len(clauses) > 1 and re.fullmatch(
        f"{_NO}|not|just kidding|kidding|jk|no way", clauses[-1]
    )
    return list(meant) if len(meant) == 1 and not is_taken_back else []


def _without_filler(clause: str) -> str:
    words = re.sub(rf"\b(?:{_FILLER}|okay|ok|yes|yeah|fine)\b", "", _bare(clause))
    return re.sub(r"^(?:(?:i|we) (?:ll |will )?|let s )", "", " ".join(words.split()))


def _label_quoted(words: str, open_moves: Mapping[str, Move]) -> str | None:
    """To name a way or a choice is only to ask about it, so those are left to the listener."""
    for key, move in sorted(open_moves.items(), key=lambda found: found[1].by_command):
        is_quoted = words and _essence(words) == _essence(_bare(move.label.partition(" · ")[0]))
        is_on_offer = not move.by_command or key.startswith("ask.")
        if is_quoted and is_on_offer and not key.startswith(("try", "choose")):
            return key
    return None


def _roll_key(episode: Episode, open_moves: Mapping[str, Move]) -> str | None:
    if episode.phase != "choose" or not episode.turn.idea:
        return None
    key = f"try{[isinstance(way, Idea) for way in episode.ways].index(True)}"
    return key if key in open_moves else None


def _yes_or_no(episode: Episode, words: str, open_moves: Mapping[str, Move]) -> str | None:
    if _is_only(_NO, words):
        return next((key for key in _ON_NO if key in open_moves), None)
    if _is_only(_YES, words) and episode.query:
        meant = [] if episode.query.is_open else episode.query.keys
        return next((key for key in meant if key in open_moves), None)
    if _is_only(_YES, words) and (key := next((key for key in _ON_YES if key in open_moves), None)):
        return key
    # "Roll" only ever rolls. It is no yes to some other question.
    return _roll_key(episode, open_moves) if _is_only(f"{_YES}|{_ROLL}", words) else None


def _answer_to_query(keys: list[str], words: str, open_moves: Mapping[str, Move]) -> list[str]:
    offered = [key for key in keys if key in open_moves]
    for key, ordinal in [*zip(offered, _ORDINALS, strict=False), *((key, "last") for key in offered[-1:])]:
        if re.fullmatch(f"(?:the |number |option )?(?:{ordinal})(?: one| option)?(?: please)?", words):
            return [key]
    shared = wording.shared_words(words, [[open_moves[key].label] for key in offered])
    named = [key for key, count in zip(offered, shared, strict=True) if count]
    is_a_name = len(words.split()) <= 3 and len(offered) > 1 and not re.search(r"\b(?:no|not|don t)\b", words)
    return named if len(named) == 1 and is_a_name else []


def _adjustments(episode: Episode, hero: Hero, words: str, open_moves: Mapping[str, Move]) -> list[str]:
    """Changes to the roll in hand: another skill, or extra dice."""
    if hero is not episode.hero:
        return ["assist"] if "assist" in open_moves and offers_help(episode, words) else []
    if len(words.split()) > SHORT:
        return []
    keys = []
    places = {
        f"skill{index}": found.start()
        for index, skill in enumerate(rulings.skills_to_offer(hero))
        if (found := re.search(rf"(?<!not )\b{re.escape(_bare(skill))}\b", words))
    }
    if places:
        keys.append(max(places, key=places.__getitem__))
    if re.search(_WONT, words):
        return [key for key in keys if key in open_moves]
    if (re.search(r"\brobot\b", words) and re.search(_HELPING, words)) or words in ("assist", "help"):
        keys.append("assist")
    if re.search(r"^edge$|\b(?:use|using|spend|add|with) (?:(?:an|the|my|our) )?edge\b(?! of)", words):
        keys.append("edge")
    keys += [key for key, move in open_moves.items() if key.startswith("gear") and _is_all_about(move, words)]
    return [key for key in keys if key in open_moves]


def _is_all_about(gear: Move, words: str) -> bool:
    """“Use the spanner” adds its die, where “use the spanner to open the vault” is a deed."""
    is_named = wording.shared_words(words, [[gear.label.removeprefix("Use ")]])[0]
    is_brought_out = re.search(r"\b(?:use|add|wear|wave|(?:get|bring) out|(?:put|pull) on|and roll)\b", words)
    return bool((is_named or words.endswith(("gear", "kit"))) and is_brought_out and " to " not in words)


def takes_over(text: str) -> bool:
    return re.search(_TAKING_OVER, _bare(text)) is not None


def offers_help(episode: Episode, text: str) -> bool:
    names = "|".join(map(re.escape, _bare(episode.hero.name).split())) or "them"
    words = _bare(text)
    is_declined = re.search(f"{_WONT}(?:{_HELPING})", words)
    return not is_declined and re.search(f"{_HELPING}|{_FOR_A_FRIEND.format(names)}", words) is not None


def is_assent(text: str) -> bool:
    return _is_only(f"{_YES}|{_ROLL}|agreed", _bare(text))


def is_hesitant(text: str) -> bool:
    """Whether it asks, doubts or declines, and so can't be taken for a deed while a roll is waiting."""
    words = _bare(text)
    return is_question(text) or bool(_DOUBT.search(words) or re.match(_DECLINING + r"\b", words))
