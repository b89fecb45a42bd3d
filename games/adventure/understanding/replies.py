"""Typed answers to what the GM has just asked. While a roll or a question waits, a line is read so first."""

import re
from collections.abc import Mapping

from games.adventure import moves, own_moves
from games.adventure.intents import Answer, AskGame, Colour, Intent, Plain, Plan
from games.adventure.own_moves import DROP, EDGE, OWN, ROLL
from games.adventure.pack.lexicon import stems
from games.adventure.pack.scenario import ways_of
from games.adventure.play import growth, rulings
from games.adventure.understanding.language import grammar, reply_words
from games.adventure.understanding.language.reply_words import (
    DOUBT,
    NO,
    PLAIN_ANSWERS,
    ROLLING,
    WONT,
    YES,
)
from games.adventure.understanding.language.tidying import without_shorthand
from games.adventure.world import surroundings
from games.adventure.world.state import Episode, Hero
from games.references import quoting
from games.turns import Move

# A longer line is a new deed, even if it has one of these words in it.
SHORT = 10
_HELPING = r"\b(?:assist(?:s|ing)?|help(?:s|ing)?|a hand|backs? \w+ up|supports?|play along)\b"
_ON_YES = (ROLL, moves.RESCUE, moves.CARRY_ON, "begin", "resume")
_ON_NO = (DROP, moves.NEVER_MIND, "accept", "take", "later")


def open_moves(episode: Episode, hero: Hero) -> dict[str, Move]:
    return {each.move.key: each.move for each in moves.options(episode, hero.player) if each.deed}


def read(episode: Episode, hero: Hero, typed: str) -> list[Intent]:
    """Nothing, unless the line is a plain answer or a button's own words. It needs no listener."""
    on_offer, text = open_moves(episode, hero), without_shorthand(typed)
    if plan := _way_quoted(episode, hero, typed):
        return [plan]
    rest, wants_an_edge = reply_words.without_an_edge(text)
    is_only_the_edge = not rest or reply_words.is_only(f"{YES}|{ROLLING}|and|then", reply_words.bare(rest))
    if wants_an_edge and is_only_the_edge and hero.ruling and EDGE not in on_offer:
        return [Plain(what="no more dice")]
    is_a_new_deed = wants_an_edge and not is_only_the_edge and (not hero.ruling or len(rest.split()) > 4)
    goes_on = episode.phase == "benefit" and re.search(r"(?i)\w[.,]? (?:and )?then (?:I|we|let's|go)\b", text)
    if is_a_new_deed or goes_on or _names_another_way(episode, hero, text):
        return []
    if ROLL in on_offer and (with_dice := _roll_with_dice(episode, hero, text, on_offer)):
        return [with_dice]
    for way_to_read in (_leading_roll, _leading_answer, _keys_meant):
        if keys := way_to_read(episode, hero, text, on_offer):
            return [Answer(keys=keys)]
    return _with_no_move(episode, hero, text) if "?" not in text else []


def _with_no_move(episode: Episode, hero: Hero, text: str) -> list[Intent]:
    words = reply_words.bare(text)
    if hero.ruling and re.search(f"{WONT}(?:edge|point|gear)", f"{words} "):
        return [Colour(how="refrain")]
    is_for_dice = (
        reply_words.plain_answer(text, {moves.RESCUE: PLAIN_ANSWERS[moves.RESCUE]}) and len(words) > 10
    )
    if is_for_dice and hero.ruling:
        return [AskGame(about="rule", subject="hero point")]
    is_an_answer_to_nothing = reply_words.is_assent(text) or reply_words.is_dissent(text) or is_for_dice
    return [Answer(keys=[])] if is_an_answer_to_nothing else []


def dice_named(episode: Episode, hero: Hero, words: str, on_offer: Mapping[str, Move]) -> list[str]:
    """Gear, edges and truths, each by any word of its name."""
    prefix = OWN if hero.ruling else ""
    kinds = tuple(prefix + kind for kind in ("gear", "feature", "truth", "edge"))
    named = stems(words) - stems(" ".join(["use roll", *(each.name for each in episode.crew)]))
    truths = {f"{prefix}truth{each.number}": each.text for each in episode.world.truths}
    keys = [
        key
        for key, move in on_offer.items()
        if key.startswith(kinds) and named & stems(truths.get(key, move.label))
    ]
    return keys + [key for key in keys if key.endswith("edge") and re.search(r"\b(?:both|two)\b", words)]


def _roll_with_dice(episode: Episode, hero: Hero, text: str, on_offer: Mapping[str, Move]) -> Intent | None:
    """“Use my gauntlets, and roll”. Dice stay rolled, so they wait if what was asked for can't be had."""
    words = reply_words.bare(text)
    asked = re.fullmatch(r"(?:\w+ )?(?:i ll )?(?:use|add) (.+?)(?: and| then)* roll(?: it)?", words)
    if not (asked and hero.ruling) or "?" in text or DOUBT.search(words) or re.search(WONT, words):
        return None
    changes = adjustments(episode, hero, words, on_offer)
    if any("skill" in key for key in changes):
        return None
    keys = dice_named(episode, hero, asked[1], on_offer) or changes
    is_added_already = stems(asked[1]) & stems(" ".join(hero.ruling.helpers)) or re.search(_HELPING, words)
    return Answer(keys=[*keys, ROLL]) if keys or is_added_already else Plain(what="no more dice")


def _leading_roll(episode: Episode, hero: Hero, text: str, on_offer: Mapping[str, Move]) -> list[str]:
    """“Roll, with the spanner”. Another skill may mean another TN, which must be seen first."""
    is_a_roll = re.match(r"(?i)roll(?: it)?(?:[,!.]| and) ", text) and not DOUBT.search(
        reply_words.bare(text)
    )
    if ROLL not in on_offer or not is_a_roll:
        return []
    extras = adjustments(episode, hero, reply_words.bare(text), on_offer)
    return extras if any("skill" in key for key in extras) else [*extras, ROLL]


def _names_another_way(episode: Episode, hero: Hero, text: str) -> bool:
    """“No, vent the tank, with Engineering” is a new plan, and no change to the last."""
    idea = hero.ruling.idea if hero.ruling else None
    ways = ways_of(episode.scenario.obstacle(idea.obstacle)) if idea and idea.obstacle else []
    labels = [stems(way.label) for at, way in enumerate(ways) if idea and at != idea.way]
    return any(len(label) > 1 and label <= stems(text) for label in labels)


def _leading_answer(episode: Episode, hero: Hero, text: str, on_offer: Mapping[str, Move]) -> list[str]:
    """“Yes, I take them”, and “An edge and a weakness. Which way now?”"""
    offered = answers_on_offer(episode, hero, on_offer)
    if (
        hero.query
        and len(offered) == 1
        and re.match(r"(?i)(?:yes|yeah|yep)[,.!]? (?!but|if|or)|\"?I (?:do|will)\W*$", text)
    ):
        return offered
    if (
        hero.query
        and hero.query.deeds[0].kind == "produce"
        and reply_words.plain_answer(text, {"": PLAIN_ANSWERS[moves.RESCUE]})
    ):
        return offered
    by_odds = re.fullmatch(r"(?i)(?:the )?(\d+) ?%?(?: one)?", text) if hero.ruling else None
    if by_odds:
        return [
            key
            for key, move in on_offer.items()
            if key.startswith(OWN) and move.label.endswith(f" {by_odds[1]}%")
        ][:1]
    return []


def _way_quoted(episode: Episode, hero: Hero, typed: str) -> Plan | None:
    """It is ruled on as its button would be rolled."""
    words = reply_words.essence(typed)
    obstacles = surroundings.obstacles(episode, episode.place_of(hero)) if episode.place and words else {}
    for id in sorted(obstacles, key=lambda id: id != episode.facing):
        for index, way in enumerate(ways_of(obstacles[id])):
            is_on_offer = episode.holds(way.when) and (
                index < len(obstacles[id].ways) or id == episode.facing
            )
            if (
                is_on_offer
                and reply_words.essence(way.label) == words
                and not (episode.paused or episode.outcome)
            ):
                return Plan(words=quoting(hero.player, typed), skills=way.skills, obstacle=id, way=index)
    return None


def _keys_meant(episode: Episode, hero: Hero, text: str, on_offer: Mapping[str, Move]) -> list[str]:
    words = reply_words.bare(text)
    if (grammar.is_question(text) and not reply_words.is_only(YES, words)) or "?" in text:
        return _free_to_ask(episode, text, on_offer)
    if key := _label_quoted(text, on_offer) or _yes_or_no(episode, hero, words, on_offer):
        return [key]
    if DOUBT.search(words):
        return []
    is_short = len(words.split()) <= SHORT
    if keys := _answer_to_query(answers_on_offer(episode, hero, on_offer), words, on_offer):
        return keys
    keys = adjustments(episode, hero, words, on_offer) if is_short else []
    # Another skill may mean another TN, which must be seen before the dice fall.
    may_roll = is_short and ROLL in on_offer and not any("skill" in key for key in keys)
    if may_roll and re.search(r"(?<!don t )\b(?:and|then|just) (?:roll|go for it)$", words):
        keys.append(ROLL)
    return keys or _plain_answer(episode, hero, text, on_offer)


def _free_to_ask(episode: Episode, text: str, on_offer: Mapping[str, Move]) -> list[str]:
    """A question is a move only if it is on a button, and changes nothing but what is known."""
    key = _label_quoted(text, on_offer) or ""
    is_free = key == "review" or (key.startswith("ask.") and _only_teaches(episode, key.removeprefix("ask.")))
    return [key] * is_free


def _only_teaches(episode: Episode, topic: str) -> bool:
    return surroundings.is_mere_knowledge(episode.scenario.topics[topic][1].then)


def _plain_answer(episode: Episode, hero: Hero, text: str, on_offer: Mapping[str, Move]) -> list[str]:
    answers = {key: pattern for key, pattern in PLAIN_ANSWERS.items() if key in on_offer}
    text = re.sub(rf"(?i)^{re.escape(hero.name.split()[0])} ", "", text)
    benefits = [key for key in reply_words.benefits_in(reply_words.bare(text)) if key in on_offer]
    if (
        benefits
        and episode.phase == "benefit"
        and len(text.split()) <= 14
        and not re.search(r"(?i)\b(?:not?|or|rather|instead)\b|n't", text)
    ):
        return benefits
    is_growing = episode.phase == "grow" and not hero.has_grown
    return reply_words.plain_answer(text, answers) or (
        _growth_named(episode, hero, text) if is_growing else []
    )


def _growth_named(episode: Episode, hero: Hero, text: str) -> list[str]:
    """Nothing else can be done by then, so any word of an offer will do."""
    offers = growth.offers_to(episode, hero)
    named = [f"grow.{how}" for how, what in offers.items() if stems(f"{how} {what}") & stems(text)]
    return named if len(named) == 1 and not re.search(r"(?i)\b(?:not|no|never)\b|n't", text) else []


def _label_quoted(text: str, on_offer: Mapping[str, Move]) -> str | None:
    """A way is ruled on before it is rolled, and a walk or a look needs no new board, so those are left."""
    for key, move in sorted(on_offer.items(), key=lambda found: found[1].by_command):
        is_quoted = reply_words.essence(text) and reply_words.essence(text) == reply_words.essence(move.label)
        is_on_offer = not move.by_command or key.startswith(("ask.", "yes", OWN))
        if (
            is_quoted
            and is_on_offer
            and not key.startswith(("try", "go.", "look.", "talk.", "around", "assist"))
        ):
            return key
    return None


def answers_on_offer(episode: Episode, hero: Hero, on_offer: Mapping[str, Move]) -> list[str]:
    """To the hero's own question, or else to the crew's, or else to the one friend's that they may answer."""
    if hero.query:
        return [key for key in on_offer if key.startswith(f"yes{own_moves.seat_of(episode, hero)}.")]
    if episode.query:
        return [key for key in episode.query.keys if key in on_offer]
    of_friends = [key for key in on_offer if key.startswith("yes")]
    is_free = not hero.ruling and episode.is_between_rolls
    return of_friends if is_free and len({key.partition(".")[0] for key in of_friends}) == 1 else []


def _yes_or_no(episode: Episode, hero: Hero, words: str, on_offer: Mapping[str, Move]) -> str | None:
    # Dice that wait for this hero are what any answer of theirs is to.
    is_awaited = not episode.is_between_rolls and not {moves.RESCUE, "accept", "take"}.isdisjoint(on_offer)
    if reply_words.is_only(NO, words):
        return next((key for key in _ON_NO[2 * is_awaited :] if key in on_offer), None)
    offered = [] if is_awaited else answers_on_offer(episode, hero, on_offer)
    if reply_words.is_only(YES, words) and offered:
        is_open = len(offered) > 1 and (hero.query or not episode.query or episode.query.is_open)
        return None if is_open else offered[0]
    if reply_words.is_only(YES, words):
        return next((key for key in _ON_YES[is_awaited:] if key in on_offer), None)
    # "Roll" only ever rolls. It is no yes to some other question.
    return ROLL if ROLL in on_offer and reply_words.is_only(f"{YES}|{ROLLING}", words) else None


def _answer_to_query(offered: list[str], words: str, on_offer: Mapping[str, Move]) -> list[str]:
    if (at := reply_words.by_number(words, len(offered))) is not None:
        return [offered[at]]
    named = [key for key in offered if stems(words) and stems(words) <= stems(on_offer[key].label)]
    return named if len(named) == 1 and not re.search(r"\b(?:no|not|don t|look|what)\b", words) else []


def adjustments(episode: Episode, hero: Hero, words: str, on_offer: Mapping[str, Move]) -> list[str]:
    """Changes to the hero's roll in hand: another skill, or extra dice."""
    prefix, keys = OWN if hero.ruling else "", []
    places = {
        f"{prefix}skill{index}": found.start()
        for index, skill in enumerate(rulings.skills_to_offer(hero))
        if (
            found := re.search(
                rf"(?<!not )\b{re.escape(reply_words.bare(skill))}\b(?! (?:to|the|a) \w+)", words
            )
        )
    }
    if places:
        keys.append(max(places, key=places.__getitem__))
    if re.search(WONT, words):
        return [key for key in keys if key in on_offer]
    has_a_roll = hero.ruling or (episode.phase == "choose" and hero is episode.hero)
    if has_a_roll and (
        (re.search(r"\brobot\b", words) and re.search(_HELPING, words)) or words in ("assist", "help")
    ):
        keys.append(f"{prefix}assist")
    if re.search(r"^edge$|\b(?:use|using|spend|add|with) (?:(?:an|the|my|our) )?edge\b(?! of)", words):
        keys.append(f"{prefix}edge")
    if re.search(r"\b(?:use|spend|add) (?:both|two)(?: of)?(?: our| the)? edges\b", words):
        keys += [f"{prefix}edge"] * 2
    kit = tuple(prefix + kind for kind in ("gear", "feature", "truth"))
    keys += [key for key, move in on_offer.items() if key.startswith(kit) and _is_all_about(move, words)]
    return [key for key in keys if key in on_offer]


def _is_all_about(gear: Move, words: str) -> bool:
    """“Use the spanner” adds its die, where “use the spanner to open the vault” is a deed."""
    is_named = stems(words) & stems(gear.label.removeprefix("Use ")) or (
        "gear" in gear.key and re.search(r"\b(?:gear|kit)\b", words)
    )
    is_brought_out = re.search(
        r"\b(?:use|add|wear|wave|(?:get|bring) out|(?:put|pull) on|and roll|for this)\b|^(?:roll )?with",
        words,
    )
    is_more = (
        len(stems(words) - stems(f"{gear.label} add wear wave bring pull put roll gear kit down edge")) > 1
    )
    return bool(
        is_named and is_brought_out and not is_more and not re.search(r" to | on (?:the|him|her)\b", words)
    )
