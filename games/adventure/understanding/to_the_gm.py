"""Answers to the GM that have no set form, and may come among other things: “Not at those odds. I run.”"""

import re
from collections.abc import Callable, Mapping, Sequence

from games.adventure import moves
from games.adventure.intents import Answer, AskGame, Colour, Handle, Intent, Plain
from games.adventure.own_moves import DROP, OWN, ROLL
from games.adventure.understanding import replies
from games.adventure.understanding.language import grammar, reply_words
from games.adventure.understanding.language.parts import Part
from games.adventure.understanding.language.reply_words import DOUBT, WONT
from games.adventure.understanding.scene import Scene
from games.adventure.world.entities import GEAR
from games.hearing import REPLIES
from games.turns import Move

# How sure the listener must be that a part is for the GM, and of an answer that can't be taken back.
FOR_THE_GM, BEYOND_DOUBT = 0.5, 0.7
_JOKING = re.compile(r"(?i)\b(?:kidding|jk|hate to|rather not)\b")
Moves = Mapping[str, Move]


def take_replies(scene: Scene) -> tuple[list[Intent], str]:
    """Those that fit what is waiting, and the line without them."""
    on_offer = replies.open_moves(scene.episode, scene.hero)
    found: list[Intent] = []
    rest: list[str] = []
    for part in scene.heard.parts:
        is_in_speech = any(text.count('"') % 2 for text in (" ".join(rest), part.text))
        is_a_reply = part.chance(*REPLIES) >= FOR_THE_GM and not is_in_speech
        meant = _READERS[part.likeliest(REPLIES)](scene, part, on_offer) if is_a_reply else None
        if not is_in_speech and (keys := _option_named(scene, part, on_offer)):
            meant = [Answer(keys=keys)]
        if meant is None:
            rest.append(part.text)
        else:
            found += [each for each in meant if each not in found]
    return _in_order(found), " ".join(rest)


def _option_named(scene: Scene, part: Part, on_offer: Moves) -> list[str]:
    """A choice in its own words, or “leave it off” when asked whether to leave the ship off the map."""
    is_in_doubt = grammar.is_question(part.text) or "?" in scene.text or _JOKING.search(scene.text)
    if is_in_doubt or DOUBT.search(reply_words.bare(scene.text)):
        return []
    words = reply_words.essence(part.text)
    labels = {key: reply_words.essence(move.label) for key, move in on_offer.items()}
    asked = replies.answers_on_offer(scene.episode, scene.hero, on_offer) if scene.hero.query else []
    telling = {*words} - {"it", "her", "him", "them"}
    named = [key for key in asked if len(telling) > 1 and telling <= {*labels[key]}]
    quoted = [
        key
        for key, label in labels.items()
        if key.startswith("choose.") and label == words and len(words) > 2
    ]
    return named if len(named) == 1 else quoted[:1]


def _in_order(found: list[Intent]) -> list[Intent]:
    """Dice are added before they are rolled, and a roll that is being changed isn't also withdrawn."""
    keys = [key for each in found if isinstance(each, Answer) for key in each.keys]
    others: list[Intent] = [each for each in found if not isinstance(each, Answer)]
    if Plain(what="no more dice") in others:
        return [Plain(what="no more dice")]
    if any(key != DROP for key in keys):
        # Another skill may mean another TN, which must be seen before the dice fall.
        may_roll = ROLL in keys and not any("skill" in key or "way" in key for key in keys)
        return [Answer(keys=[*(key for key in keys if key not in (DROP, ROLL)), *[ROLL] * may_roll])]
    return others or found


def _is_meant_now(scene: Scene, part: Part) -> bool:
    """What can't be taken back is done only when plainly asked."""
    is_in_doubt = DOUBT.search(reply_words.bare(scene.text)) or _JOKING.search(scene.text)
    is_asked = grammar.is_question(part.text) or grammar.is_question(grammar.split_sentences(scene.text)[-1])
    return part.chance(part.purpose) >= BEYOND_DOUBT and not (is_in_doubt or is_asked)


def _yes(scene: Scene, part: Part, on_offer: Moves) -> list[Intent] | None:
    offered = replies.answers_on_offer(scene.episode, scene.hero, on_offer)
    if scene.hero.query and len(offered) == 1 and _is_meant_now(scene, part):
        return [Answer(keys=offered)]
    return [] if len(scene.heard.parts) > 1 and len(part.text.split()) < 4 else None


def _roll(scene: Scene, part: Part, on_offer: Moves) -> list[Intent] | None:
    words = reply_words.bare(part.text)
    is_said = re.search(r"\b(?:roll\w*|dice|go for it|here goes)\b", words)
    if ROLL in on_offer and is_said and _is_meant_now(scene, part) and not re.search(f"{WONT}roll", words):
        extras = (
            []
            if re.search(WONT, words)
            else replies.dice_named(scene.episode, scene.hero, words.replace("roll", ""), on_offer)
        )
        return [Answer(keys=[*extras, ROLL])]
    return None


def _withdraw(scene: Scene, part: Part, on_offer: Moves) -> list[Intent] | None:
    labels = " ".join(scene.hero.query.labels if scene.hero.query else ()).lower().split()
    is_an_option = len({*reply_words.bare(part.text).split()} & {*labels} - {"the", "it", "a"}) > 1
    if "?" in part.text or is_an_option:
        return None
    if re.search(f"{WONT}(?:edge|point|gear)", f"{reply_words.bare(part.text)} "):
        return [Colour(how="refrain")]
    return [Answer(keys=[DROP]) if DROP in on_offer else Colour(how="refrain")]


def _spend(scene: Scene, part: Part, on_offer: Moves) -> list[Intent] | None:
    words, query = f"{reply_words.bare(part.text)} ", scene.hero.query
    if not re.search(r"\b(?:spend\w*|burn\w*|stars?|(?:a|my|one|hero|last) points?)\b", words):
        return None
    keys = [moves.RESCUE] * (moves.RESCUE in on_offer)
    if query and query.deeds[0].kind == "produce" and not keys:
        keys = replies.answers_on_offer(scene.episode, scene.hero, on_offer)
    if keys and _is_meant_now(scene, part) and not re.search(f"{WONT}(?:spend|burn|point|star)", words):
        return [Answer(keys=keys)]
    return [AskGame(about="rule", subject="hero point")] if re.search("point|star", words) else None


def _accept(scene: Scene, part: Part, on_offer: Moves) -> list[Intent] | None:
    keys = [key for key in ("accept", "take") if key in on_offer]
    return [Answer(keys=keys)] if keys and _is_meant_now(scene, part) else None


def _reskill(scene: Scene, part: Part, on_offer: Moves) -> list[Intent] | None:
    keys = replies.adjustments(scene.episode, scene.hero, reply_words.bare(part.text), on_offer)
    keys = [key for key in keys if "skill" in key or "?" not in part.text]
    return [Answer(keys=keys)] if keys else None


def _add_a_die(scene: Scene, part: Part, on_offer: Moves) -> list[Intent] | None:
    words, is_one_more_thing = reply_words.bare(part.text), scene.heard.has("try", "handle")
    if "?" in part.text or re.search(WONT, f"{words} ") or is_one_more_thing:
        return None
    if keys := replies.dice_named(scene.episode, scene.hero, words, on_offer):
        return [Answer(keys=keys)]
    return [Plain(what="no more dice")] if scene.hero.ruling else None


def gear_brought_out(scene: Scene, read: Sequence[Intent]) -> list[str]:
    """One who opens their kit, or puts on their goggles, while their roll waits means to use it."""
    is_only_that = len(read) == 1 and isinstance(read[0], Handle) and read[0].thing.startswith(GEAR)
    if not is_only_that or getattr(read[0], "verb", "") not in ("open", "show", "wear", "use", "start"):
        return []
    keys = replies.dice_named(
        scene.episode, scene.hero, reply_words.bare(scene.text), replies.open_moves(scene.episode, scene.hero)
    )
    return [key for key in keys if "gear" in key]


def _pick(scene: Scene, part: Part, on_offer: Moves) -> list[Intent] | None:
    if not _is_meant_now(scene, part):
        return None
    words = reply_words.bare(part.text)
    by_odds = [
        key for key, move in on_offer.items() if key.startswith(f"{OWN}way") and _odds_of(move) in words
    ]
    keys = by_odds or [key for key in reply_words.benefits_in(words) if key in on_offer]
    return [Answer(keys=keys)] if keys else None


def _odds_of(move: Move) -> str:
    return move.label.rpartition(" ")[2].rstrip("%")


def _protest(scene: Scene, part: Part, on_offer: Moves) -> list[Intent] | None:
    """One that names a skill or some odds says what was meant. Any other takes back what was offered."""
    if meant := _reskill(scene, part, on_offer) or _pick(scene, part, on_offer):
        return meant
    is_sure = part.chance("protest", "withdraw") >= BEYOND_DOUBT
    if re.search(r"(?i)\bbut (?:yes|yeah|ok|okay|fine|sure)\b", scene.text):
        return []
    return [Plain(what="protest")] if is_sure else None


_READERS: dict[str, Callable[[Scene, Part, Moves], list[Intent] | None]] = {
    "yes": _yes,
    "roll": _roll,
    "withdraw": _withdraw,
    "spend": _spend,
    "accept": _accept,
    "reskill": _reskill,
    "die": _add_a_die,
    "pick": _pick,
    "protest": _protest,
}
