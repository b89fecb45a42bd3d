"""Who is to make a roll, and who is only helping with it."""

import re

from games.adventure.intents import HandOver, Plain
from games.adventure.understanding.language import grammar
from games.adventure.understanding.scene import Scene
from games.adventure.world import entities
from games.adventure.world.state import Hero

SOUNDS_LIKE_HELP = 0.5
_DO_IT = (
    r"(?:do(?:es)?|takes?|try|tries|handles?|rolls?|makes?|have a go|decides?)"
    r"(?: (?:it|this|that|the roll|over))?(?: one| instead)?"
)
_HANDING_OVER = (
    r"(?:pass|hand|leave)(?: it| this| that)?(?: one| over)? to NAME\b|(?:over to|one for) (?:you,? )?NAME\b"
    rf"|NAME,? (?:you |can |should |had better |better )*{_DO_IT}(?=$|[,.!?])"
    r"|NAME,? (?:you're up|your (?:turn|go))"
)
_TAKING_OVER = re.compile(
    r"(?i)\b(?:I(?:'ll| will| can)?|let me) (?:do|take|try|handle|roll|make) (?:it|this|that|the)"
    r"(?: one| roll)?(?=$|[,.!]| with | instead)|^let me try$"
)


def _friends(scene: Scene) -> dict[str, Hero]:
    """By a pattern for what each is called."""
    others = [each for each in scene.episode.crew_at(scene.place) if each is not scene.hero]
    return {re.escape(each.name.split()[0]): each for each in others}


def _friend_in(scene: Scene, pattern: str) -> HandOver | None:
    for name, friend in _friends(scene).items():
        if re.search(rf"(?i)(?<!n't )(?<!not )\b(?:{pattern.replace('NAME', name)})", scene.text):
            return HandOver(to=entities.of_hero(scene.episode, friend).id)
    return None


def whose_roll(scene: Scene) -> HandOver | Plain | None:
    """“Nah, Lio, you do it”, and “I can do that”."""
    has_something = scene.hero.ruling or scene.hero.query or scene.episode.facing
    if has_something and (friend := _friend_in(scene, _HANDING_OVER)):
        return friend
    is_anyone_rolling = any(each.ruling or scene.episode.facing for each in _friends(scene).values())
    is_offered = is_anyone_rolling and not scene.hero.ruling and _TAKING_OVER.search(scene.text)
    return Plain(what="take over") if is_offered and not scene.heard.has("try", "handle") else None


def who_is_to_do_it(scene: Scene) -> HandOver | None:
    """“Can we have Nyx run the tape?”"""
    return _friend_in(scene, r"(?:have|let|get) NAME (?!a |an |the |some |out|in|up|down|off)")


def is_an_offer_of_help(scene: Scene, text: str) -> bool:
    """The more plainly a friend is about to roll, the less sure of it the listener need be."""
    episode, hero = scene.episode, scene.hero
    narration = re.sub(r'"[^"]*"', "", text)
    is_negated = any(each.is_negated for each in grammar.sentences_in(narration, hero.name))
    if grammar.is_question(narration) or is_negated or scene.heard.has("refrain"):
        return False
    names = "|".join(name for name, each in _friends(scene).items() if each.ruling)
    if not names:
        is_on_board = episode.phase == "choose" and episode.hero is not hero
        return is_on_board and scene.heard.most("help") >= SOUNDS_LIKE_HELP + 0.3
    if re.search(rf"(?i)\b(?:for|so|so that) (?:{names})\b", narration):
        return True
    is_with_them = re.search(rf"(?i)\b(?:{names}|to help|I(?:'ll)? (?:help|assist))\b", narration)
    return scene.heard.most("help") >= SOUNDS_LIKE_HELP - 0.3 * bool(is_with_them)
