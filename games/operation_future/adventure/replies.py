"""Typed answers to what the GM has just asked. While a roll or a question waits, a line is read so first."""

import re
from collections.abc import Mapping

from games.operation_future.adventure import growth, moves, rulings, wording
from games.operation_future.adventure.state import Episode, Hero, Idea
from games.text import fold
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
# Tried in order, against the moves that are open.
_WORDS_FOR = (
    ("accept", rf"{_WONT}(?:spend|point|it$)"),
    (moves.RESCUE, r"\b(?:spend|point|succeed|rescue|burn)\b"),
    ("accept", r"\b(?:accept|take (?:it|the)|fail|failure|let it|so be it)\b"),
    ("take", rf"{_WONT}(?:spend|point|dodge|reduce)"),
    ("dodge", r"\b(?:dodge|duck|evade|avoid|dive)"),
    ("reduce", r"\b(?:reduce|soak|lessen)"),
    ("protect", r"\b(?:protect|shield|in front|cover)"),
    ("take", r"\b(?:take|accept|let it|ouch)\b"),
    ("benefit.time", r"\b(?:time|clock)\b"),
    ("benefit.edge", r"\b(?:edge|die|dice)\b"),
    ("benefit.weakness", r"\bweak"),
    ("benefit.mend", r"\b(?:breath|heal|rest|recover)"),
    ("benefit.tidy", r"\b(?:loose|tie|consequence)"),
    ("grow.scar", r"\bscar"),
    ("grow.advance", r"\b(?:advance|skill|learn|level)"),
    ("grow.keepsake", r"\b(?:keep|gear|item)"),
    (
        "pass",
        r"^pass$|^someone else|you (?:take|do) (?:it|this)"
        r"|\blet (?!me|s )\w+ (?:do|take|handle|try|have) (?:it|this)",
    ),
    ("retreat", r"^(?:retreat|fall back|run away|surrender|flee)$"),
)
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


def keys_meant(episode: Episode, hero: Hero, text: str, open_moves: Mapping[str, Move]) -> list[str]:
    """The moves that the text stands for, in order. None at all if it is no answer."""
    words = _bare(text)
    if key := _label_quoted(words, open_moves) or _yes_or_no(episode, words, open_moves):
        return [key]
    is_short = len(words.split()) <= SHORT
    if is_short and moves.NEVER_MIND in open_moves and re.search(rf"\b(?:{_CANCEL})\b", words):
        return [moves.NEVER_MIND]
    if episode.query:
        return _answer_to_query(episode.query.keys, words, open_moves)
    if episode.phase == "choose":
        keys = _adjustments(episode, hero, words, open_moves)
        # Another skill may mean another TN, which must be seen before the dice fall.
        may_roll = is_short and not any(key.startswith("skill") for key in keys)
        if may_roll and re.search(r"\b(?:and|then|just) (?:roll|go for it)$", words):
            keys += filter(None, [_roll_key(episode, open_moves)])
        if keys:
            return keys
    if episode.phase == "grow" and (named := _growth_named(episode, hero, words)):
        return named
    # The last sentence has the last word: “Not tonight, Admiral. I spend a point.”
    for sentence in map(_bare, re.split(r"[.!?;]+", text)[::-1]):
        for key, pattern in _WORDS_FOR:
            if key in open_moves and re.search(pattern, sentence):
                return [key]
    return []


def _growth_named(episode: Episode, hero: Hero, words: str) -> list[str]:
    offers = {} if hero.has_grown else growth.offers_to(episode, hero)
    shared = wording.shared_words(words, [[what] for what in offers.values()])
    named = [f"grow.{how}" for how, count in zip(offers, shared, strict=True) if count]
    return named if len(named) == 1 else []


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
    if (re.search(r"\brobot\b", words) and re.search(_HELPING, words)) or words in ("assist", "help"):
        keys.append("assist")
    if re.search(r"(?:^|\b(?:an|the|my|our|use|with) )edge\b(?! of)", words) and not re.search(_WONT, words):
        keys.append("edge")
    if not re.search(_WONT, words):
        keys += [
            key for key, move in open_moves.items() if key.startswith("gear") and _is_all_about(move, words)
        ]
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
    return re.search(f"{_HELPING}|{_FOR_A_FRIEND.format(names)}", _bare(text)) is not None


def is_assent(text: str) -> bool:
    return _is_only(f"{_YES}|{_ROLL}|agreed", _bare(text))
