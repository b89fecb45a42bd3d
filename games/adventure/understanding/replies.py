"""Typed answers to what the GM has just asked. While a roll or a question waits, a line is read so first."""

import re
from collections.abc import Mapping

from games.adventure import moves, own_moves
from games.adventure.intents import Answer, Colour, Intent, Plain, Plan
from games.adventure.own_moves import DROP, EDGE, OWN, ROLL
from games.adventure.pack.lexicon import stems
from games.adventure.pack.scenario import ways_of
from games.adventure.play import growth, rulings
from games.adventure.understanding import grammar
from games.adventure.understanding.tidying import without_shorthand
from games.adventure.world import surroundings
from games.adventure.world.state import Episode, Hero
from games.references import quoting
from games.text import fold
from games.turns import Move

# A longer line is a new deed, even if it has one of these words in it.
SHORT = 10
_FILLER = "lol|ugh|hm+|um+|oh|ah|well|wait|actually|then|please|thanks|now|just|so"
# In each of these, a longer phrase comes before any that it begins with.
_YES = (
    "go ahead|go on|go for it|(?:let s )?do it|let s go|go|(?:i )?m sure|(?:we )?re sure"
    "|(?:i )?agreed?|that one|ye[sp]|yeah|yup|y|aye|okay|ok|sure|fine|confirm"
    "|exactly|right|correct|indeed|definitely|absolutely|ready|ya|yea|k|kk|send it|why not|of course|try it"
)
_ROLL = "(?:let s )?roll(?:s|ing)?(?: it| the dice| them| for it| that)?|here goes(?: nothing)?"
_CANCEL = (
    "never ?mind|nvm|cancel(?: it| that)?|forget (?:it|that)|scratch that|not (?:that|now|yet)|leave it"
    "|none of (?:those|them)|neither|second thoughts?|won t risk|(?:we )?(?:re )?staying"
)
_NO = f"{_CANCEL}|nope|nah|no|n|later|stay"
_ORDINALS = ("first|1st|1", "second|2nd|2", "third|3rd|3", "fourth|4th|4", "fifth|5th|5")
_WONT = r"\b(?:don t|not|won t|no need to|without|save|keep|saving|keeping)\b(?: \w+){0,2} "
_HELPING = r"\b(?:assist(?:s|ing)?|help(?:s|ing)?|a hand|backs? \w+ up|supports?|play along)\b"
_A_POINT = "(?:(?:a|an|the|my|one|that|any|another) )?(?:hero )?points?(?: on (?:it|this|that))?"
_DECLINING = "(?:don t|do not|won t|not|no need to)(?: want to| going to)?"
_NO_POINT = (
    f"{_DECLINING} (?:spend|waste|use|burn|spending) (?:{_A_POINT}|it)|(?:save|keep) (?:{_A_POINT}|it)"
)
_THE_HIT = "(?: (?:it|that|the (?:hit|blow|damage|attack)))?"
_A_PICK = "(?:(?:take|pick|choose|have|gain) )?(?:(?:a|an|the|my|some) )?"
# A clause is an answer only if the whole of it is one of these. What costs a point has the fewest forms.
PLAIN_ANSWERS = {
    moves.RESCUE: f"(?:spend|burn|use)s? {_A_POINT}(?: to succeed)?|spend(?: it| one)?"
    "|(?:hero )?point|succeed",
    "accept": f"{_NO_POINT}|(?:accept|take)s? (?:it|the (?:failure|fail|miss|loss))|accept"
    "|no (?:hero )?points?|fail|let it (?:fail|go|stand)|so be it",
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
    "begin": "begin|start|ready|let s (?:go|begin|start|play)",
    "resume": "resume|unpause|continue|carry on",
    "retreat": "retreat|fall back|run away|surrender|flee",
}
_DOUBT = re.compile(r"\b(?:if|unless|maybe|perhaps|might|wonder|wondering|suppose|whether|later|next time)\b")
_ON_YES = (ROLL, moves.RESCUE, moves.CARRY_ON, "begin", "resume")
_ON_NO = (DROP, moves.NEVER_MIND, "accept", "take", "later")
_WITH_AN_EDGE = re.compile(
    r"(?i)[, ]*(?:and )?(?:(?:I|we)(?:'ll)? )?\b(?:use|using|spend|with) (?:an|the|my|our) edge\b(?! of)"
)
_CORRECTION = re.compile(
    r"(?i)^(?:(?:no|nope|sorry)[ ,.!]+)*(?:I (?:meant?|said) |just )|^(?:no[ ,.!]+)+(?=\S+ \S)"
)
_TAKING_OVER = re.compile(
    r"(?:^|\bi (?:ll )?|let me )(?:take|do|try|make) (?:that|this|the) (?:roll|one)\b|^let me (?:try|do it)$"
)
_RETRACTION = re.compile(
    rf"(?i)^(?:(?:no|nah|wait|actually|ok|okay)[ ,.!]+)*(?:{_CANCEL}|no,? no)[,.!;:]+ +(?=\S+ \S+)"
)


def bare(text: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", fold(text).replace("'", " ")))
    return re.sub(r"^(?:i|we) (?:ll )?", "", words)


def _is_only(answers: str, words: str) -> bool:
    """Whether nothing is left once those answers, of which there is one at least, and filler are gone."""
    left, count = re.subn(rf"\b(?:{answers})\b", "", words)
    return bool(count) and not re.sub(rf"\b(?:{_FILLER})\b", "", left).strip()


def essence(text: str) -> list[str]:
    label = bare(text.partition(" · ")[0])
    return [word for word in label.split() if word not in ("the", "my", "our", "a", "an", "instead", "too")]


def read(episode: Episode, hero: Hero, typed: str) -> list[Intent]:
    """Nothing, unless the line is a plain answer or a button's own words. It needs no listener."""
    open_moves = {each.move.key: each.move for each in moves.options(episode, hero.player) if each.deed}
    text = without_shorthand(typed)
    if plan := _way_quoted(episode, hero, typed):
        return [plan]
    is_short = len(bare(text).split()) <= SHORT and "?" not in text
    rest, wants_an_edge = without_an_edge(text)
    is_only_the_edge = not rest or _is_only(f"{_YES}|{_ROLL}|and|then", bare(rest))
    if wants_an_edge and is_only_the_edge and hero.ruling and EDGE not in open_moves:
        return [Plain(what="no more dice")]
    if wants_an_edge and not is_only_the_edge and (not hero.ruling or len(rest.split()) > 4):
        return []  # It is for the deed that goes with it.
    if keys := _keys_meant(episode, hero, text, open_moves):
        return [Answer(keys=keys)]
    if (
        ROLL in open_moves
        and re.match(r"(?i)roll(?: it)?(?:[,!.]| and) ", text)
        and not _DOUBT.search(bare(text))
    ):
        extras = _adjustments(episode, hero, bare(text), open_moves)
        return [Answer(keys=extras if any("skill" in key for key in extras) else [*extras, ROLL])]
    if _names_another_way(episode, hero, text):
        return []
    if keys := _keys_meant(episode, hero, text, open_moves) or _leading_answer(
        episode, hero, text, open_moves
    ):
        return [Answer(keys=keys)]
    if is_short and _TAKING_OVER.search(bare(text)) and len(episode.crew) > 1 and not hero.ruling:
        return [Plain(what="take over")]
    if is_short and re.match(f"(?:{_CANCEL})[,.!] ", text.lower()) and len(bare(text).split()) < 7:
        return [] if re.search(r"(?i)\b(?:I|we|go|let's)\b", text) else [Colour(how="refrain")]
    if hero.ruling and re.search(f"{_WONT}(?:edge|point|gear)", f"{bare(text)} ") and "?" not in text:
        return [Colour(how="refrain")]
    is_for_dice = (
        plain_answer(text, {key: PLAIN_ANSWERS[key] for key in (moves.RESCUE,)}) and len(bare(text)) > 10
    )
    if is_assent(text) or is_dissent(text) or is_for_dice:  # But to nothing.
        return [Answer(keys=[])]
    # “Here goes nothing,” says Lio. Roll.
    sentences = grammar.sentences_in(text, hero.name)
    unspoken = [each for each in sentences if each.mood != "speech"]
    for sentence in (*unspoken[:1], *unspoken[-1:]) if len(sentences) > 1 else ():
        keys = _keys_meant(episode, hero, sentence.text, open_moves)
        is_all_said = all(each is sentence or len(each.text.split()) <= SHORT for each in unspoken)
        is_unmistakable = keys and not is_assent(sentence.text, _YES) and not is_dissent(sentence.text)
        is_a_yes_first = keys and sentence is sentences[0] and is_assent(sentence.text) and hero.query
        if is_all_said and (is_unmistakable or is_a_yes_first) and not grammar.is_question(text):
            return [Answer(keys=keys)] if keys != [DROP] and not _DOUBT.search(bare(text)) else []
    return []


def _names_another_way(episode: Episode, hero: Hero, text: str) -> bool:
    """“No, vent the tank, with Engineering” is a new plan, and no change to the last."""
    idea = hero.ruling.idea if hero.ruling else None
    ways = ways_of(episode.scenario.obstacle(idea.obstacle)) if idea and idea.obstacle else []
    labels = [stems(way.label) for at, way in enumerate(ways) if idea and at != idea.way]
    return any(len(label) > 1 and label <= stems(text) for label in labels)


def _leading_answer(episode: Episode, hero: Hero, text: str, open_moves: Mapping[str, Move]) -> list[str]:
    """“Yes, I take them”, and “An edge and a weakness. Which way now?”"""
    offered = _answers_on_offer(episode, hero, open_moves)
    if hero.query and len(offered) == 1 and re.match(r"(?i)(?:yes|yeah|yep)[,.!] (?!but|if|or)", text):
        return offered
    benefits = {
        key: each for key, each in PLAIN_ANSWERS.items() if key.startswith("benefit") and key in open_moves
    }
    first = grammar.split_sentences(text)[0] if benefits and bare(text) else "?"
    picks = [plain_answer(each, benefits) for each in first.split(" and ")] if "?" not in first else []
    return [key for keys in picks for key in keys] if all(picks) else []


def without_an_edge(text: str) -> tuple[str, bool]:
    """“I jam the signal, and use our edge” asks for the deed's ruling, and then for a die."""
    rest, count = _WITH_AN_EDGE.subn("", text)
    return rest.strip(" ,."), bool(count) and not re.search(_WONT, f"{bare(text)} ")


def without_retraction(episode: Episode, hero: Hero, text: str) -> tuple[list[Intent], str]:
    """“Scratch that. I jam their radio” takes back what waits, and then says something new."""
    found = _RETRACTION.match(text.replace("'", " "))
    if found is None:
        return [], _CORRECTION.sub("", text) or text
    return [Answer(keys=[DROP])] if hero.ruling or hero.query else [], text[found.end() :]


def _way_quoted(episode: Episode, hero: Hero, typed: str) -> Plan | None:
    """It is ruled on as its button would be rolled."""
    words = essence(typed)
    obstacles = surroundings.obstacles(episode, episode.place_of(hero)) if episode.place and words else {}
    for id in sorted(obstacles, key=lambda id: id != episode.facing):
        for index, way in enumerate(ways_of(obstacles[id])):
            is_on_offer = episode.holds(way.when) and (
                index < len(obstacles[id].ways) or id == episode.facing
            )
            if is_on_offer and essence(way.label) == words and not (episode.paused or episode.outcome):
                return Plan(words=quoting(hero.player, typed), skills=way.skills, obstacle=id, way=index)
    return None


def _keys_meant(episode: Episode, hero: Hero, text: str, open_moves: Mapping[str, Move]) -> list[str]:
    words = bare(text)
    if (grammar.is_question(text) and not _is_only(_YES, words)) or "?" in text:
        return _free_to_ask(episode, hero, text, open_moves)
    if key := _label_quoted(text, open_moves) or _yes_or_no(episode, hero, words, open_moves):
        return [key]
    if _DOUBT.search(words):
        return []
    is_short = len(words.split()) <= SHORT
    cancel = next((key for key in (DROP, moves.NEVER_MIND) if key in open_moves), None)
    is_cancelled = re.search(rf"(?<!don t )\b(?:{_CANCEL})\b", words) and not _RETRACTION.match(text)
    if is_short and cancel and is_cancelled:
        return [cancel]
    if keys := _answer_to_query(_answers_on_offer(episode, hero, open_moves), words, open_moves):
        return keys
    keys = _adjustments(episode, hero, words, open_moves) if is_short else []
    # Another skill may mean another TN, which must be seen before the dice fall.
    may_roll = is_short and ROLL in open_moves and not any("skill" in key for key in keys)
    if may_roll and re.search(r"(?<!don t )\b(?:and|then|just) (?:roll|go for it)$", words):
        keys.append(ROLL)
    return keys or _plain_answer(episode, hero, text, open_moves)


def _free_to_ask(episode: Episode, hero: Hero, text: str, open_moves: Mapping[str, Move]) -> list[str]:
    """All that a question can do: be one of the GM's own, or show the odds with another skill."""
    key, words = _label_quoted(text, open_moves), bare(text.partition("?")[0])
    if key == "review" or (
        key and key.startswith("ask.") and _only_teaches(episode, key.removeprefix("ask."))
    ):
        return [key]
    is_a_request = re.match("(?:(?:can|could) i (?:use|roll|do)|what about|how about) ", words)
    keys = (
        _adjustments(episode, hero, words, open_moves) if is_a_request and len(words.split()) <= SHORT else []
    )
    return [key for key in keys if "skill" in key]


def _only_teaches(episode: Episode, topic: str) -> bool:
    return surroundings.is_mere_knowledge(episode.scenario.topics[topic][1].then)


def _plain_answer(episode: Episode, hero: Hero, text: str, open_moves: Mapping[str, Move]) -> list[str]:
    answers = {key: pattern for key, pattern in PLAIN_ANSWERS.items() if key in open_moves}
    if episode.phase == "grow" and not hero.has_grown:
        for how, what in growth.offers_to(episode, hero).items():
            answers[f"grow.{how}"] += f"|{_A_PICK}{re.escape(bare(what))}"
    return plain_answer(re.sub(rf"(?i)^{re.escape(hero.name.split()[0])} ", "", text), answers)


def plain_answer(text: str, answers: Mapping[str, str]) -> list[str]:
    """One of its clauses must be an answer and no more: “Not tonight, Admiral. I spend a point.”"""
    clauses = [clause for clause in map(_without_filler, re.split(r"[.!;,]+", text)) if clause]
    meant = {key for key, pattern in answers.items() for clause in clauses if re.fullmatch(pattern, clause)}
    is_taken_back = len(clauses) > 1 and re.fullmatch(
        f"{_NO}|not|just kidding|kidding|jk|no way", clauses[-1]
    )
    return list(meant) if len(meant) == 1 and not is_taken_back else []


def _without_filler(clause: str) -> str:
    words = re.sub(rf"\b(?:{_FILLER}|okay|ok|yes|yeah|fine)\b", "", bare(clause))
    return re.sub(r"^(?:(?:i|we) (?:ll |will )?|let s )", "", " ".join(words.split()))


def _label_quoted(text: str, open_moves: Mapping[str, Move]) -> str | None:
    """A way is ruled on before it is rolled, and a walk or a look needs no new board, so those are left."""
    for key, move in sorted(open_moves.items(), key=lambda found: found[1].by_command):
        is_quoted = essence(text) and essence(text) == essence(move.label)
        is_on_offer = not move.by_command or key.startswith(("ask.", "yes", OWN))
        if is_quoted and is_on_offer and not key.startswith(("try", "go.", "look.", "talk.", "around")):
            return key
    return None


def _answers_on_offer(episode: Episode, hero: Hero, open_moves: Mapping[str, Move]) -> list[str]:
    """To the hero's own question, or else to the crew's, or else to the one friend's that they may answer."""
    if hero.query:
        return [key for key in open_moves if key.startswith(f"yes{own_moves.seat_of(episode, hero)}.")]
    if episode.query:
        return [key for key in episode.query.keys if key in open_moves]
    of_friends = [key for key in open_moves if key.startswith("yes")]
    is_free = not hero.ruling and episode.is_between_rolls
    return of_friends if is_free and len({key.partition(".")[0] for key in of_friends}) == 1 else []


def _yes_or_no(episode: Episode, hero: Hero, words: str, open_moves: Mapping[str, Move]) -> str | None:
    # Dice that wait for this hero are what any answer of theirs is to.
    is_awaited = not episode.is_between_rolls and not {moves.RESCUE, "accept", "take"}.isdisjoint(open_moves)
    if _is_only(_NO, words):
        return next((key for key in _ON_NO[2 * is_awaited :] if key in open_moves), None)
    offered = [] if is_awaited else _answers_on_offer(episode, hero, open_moves)
    if _is_only(_YES, words) and offered:
        is_open = len(offered) > 1 and (hero.query or not episode.query or episode.query.is_open)
        return None if is_open else offered[0]
    if _is_only(_YES, words):
        return next((key for key in _ON_YES[is_awaited:] if key in open_moves), None)
    # "Roll" only ever rolls. It is no yes to some other question.
    return ROLL if ROLL in open_moves and _is_only(f"{_YES}|{_ROLL}", words) else None


def by_number(words: str, count: int) -> int | None:
    """“The second one”."""
    for at, ordinal in [*enumerate(_ORDINALS[:count]), (count - 1, "last")]:
        if count and re.fullmatch(
            f"(?:the |number |option )?(?:{ordinal})(?: one| option| job)?(?: please)?", words
        ):
            return at
    return None


def _answer_to_query(offered: list[str], words: str, open_moves: Mapping[str, Move]) -> list[str]:
    if (at := by_number(words, len(offered))) is not None:
        return [offered[at]]
    named = [key for key in offered if stems(words) and stems(words) <= stems(open_moves[key].label)]
    return named if len(named) == 1 and not re.search(r"\b(?:no|not|don t|look|what)\b", words) else []


def _adjustments(episode: Episode, hero: Hero, words: str, open_moves: Mapping[str, Move]) -> list[str]:
    """Changes to the hero's roll in hand: another skill, or extra dice."""
    prefix, keys = OWN if hero.ruling else "", []
    places = {
        f"{prefix}skill{index}": found.start()
        for index, skill in enumerate(rulings.skills_to_offer(hero))
        if (found := re.search(rf"(?<!not )\b{re.escape(bare(skill))}\b(?! (?:to|the|a) \w+)", words))
    }
    if places:
        keys.append(max(places, key=places.__getitem__))
    if re.search(_WONT, words):
        return [key for key in keys if key in open_moves]
    has_a_roll = hero.ruling or (episode.phase == "choose" and hero is episode.hero)
    if has_a_roll and (
        (re.search(r"\brobot\b", words) and re.search(_HELPING, words)) or words in ("assist", "help")
    ):
        keys.append(f"{prefix}assist")
    if re.search(r"^edge$|\b(?:use|using|spend|add|with) (?:(?:an|the|my|our) )?edge\b(?! of)", words):
        keys.append(f"{prefix}edge")
    kit = tuple(prefix + kind for kind in ("gear", "feature", "truth"))
    keys += [key for key, move in open_moves.items() if key.startswith(kit) and _is_all_about(move, words)]
    return [key for key in keys if key in open_moves]


def _is_all_about(gear: Move, words: str) -> bool:
    """“Use the spanner” adds its die, where “use the spanner to open the vault” is a deed."""
    is_named = stems(words) & stems(gear.label.removeprefix("Use ")) or (
        "gear" in gear.key and re.search(r"\b(?:gear|kit)\b", words)
    )
    is_brought_out = re.search(
        r"\b(?:use|add|wear|wave|(?:get|bring) out|(?:put|pull) on|and roll|for this)\b|^(?:roll )?with",
        words,
    )
    return bool(is_named and is_brought_out and not re.search(r" to | on (?:the|him|her)\b", words))


def is_assent(text: str, answers: str = f"{_YES}|{_ROLL}") -> bool:
    return "?" not in text and _is_only(answers, bare(text)) and bare(text) not in ("go", "let s go", "go on")


def is_dissent(text: str) -> bool:
    return "?" not in text and _is_only(_NO, bare(text))
