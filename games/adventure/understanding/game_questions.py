"""Questions that are about the game, and not the fiction."""

import re

from games.adventure.intents import AskGame, GameMatter
from games.adventure.pack.general import general
from games.adventure.understanding.language.likeness import ranked
from games.adventure.understanding.language.parts import Part
from games.hearing import OF_THE_GAME, Ear
from games.operation_future.rules.skills import STARTER_SKILLS

A_GAME_MATTER, A_RULE = 0.5, 0.35
_HERE = (
    r"(?: (?:please|then|exactly|at this point|here|now|left|again|nearby|around|with us|in here"
    r"|right now|so far|on me|on us|from here))*"
)
_OF_THE_GAME: dict[GameMatter, str] = {
    "gear": r"(?:my |our |check |show )?(?:inventory|gear|kit|stuff|items)|i"
    r"|what (?:\w+ )?(?:am i|are we) (?:carrying|holding)|what (?:\w+ )?(?:do|have) (?:i|we) (?:have|got)"
    r"|what is in my (?:pockets?|bag|pack|inventory)",
    "points": r"(?:how many |my )?(?:hero )?points?(?: (?:do|have) (?:i|we) (?:have|got))?",
    "clock": r"(?:how much )?time(?: (?:is|do we have|have we got))?|how long (?:do we have"
    r"|have we got)|clock",
    "company": r"who(?: else)? is(?: there)?|(?:is (?:there )?)?any(?:one|body)(?: else)?",
    "whereabouts": r"where (?:am i|are we)|(?:am i|are we)(?: still)? (?:at|in) .+ or .+",
    "crew": r"where (?:is every(?:one|body)|are the others|is the crew)",
    "exits": r"exits?|(?:where|which ways?) can (?:i|we) go|(?:what|where) are the (?:exits|ways out)",
    "clues": r"clues?|recap|what (?:do|did|have) we (?:actually )?(?:know|learn|learned|found)|what clues.*",
    "aim": r"(?:what is )?(?:the |our )?(?:goal|aim|mission|objective)|what are we (?:supposed|meant) to .*",
    "options": r"hint|options|(?:what|where) (?:now|next)|now what"
    r"|what (?:else )?(?:can|should|do) (?:i|we) do|what are (?:my|our) options|i'm stuck|what is",
    "odds": r"(?:what are )?(?:the |my )?(?:odds|chances)(?: on that)?|what (?:happens )?if (?:i|it) fails?",
    "surroundings": r"what (?:do|can) (?:i|we) see|what is (?:here|around)|describe (?:the )?(?:room"
    r"|place|scene)",
    "skills": r"(?:what are )?(?:my )?(?:skills|stats)|what am i good at",
    "jobs": r"(?:what |any |which )?jobs?(?: are (?:there|on offer|going|available))?",
}


def of_the_game(text: str) -> AskGame | None:
    """By its words alone, for the questions that are nearly always put the same way."""
    words = re.sub(r"[^\w' ]", "", text.lower()).strip()
    for term in general().rules:
        asked = (
            rf"(?:what (?:is|are|does|do)|how (?:does|do|do i use)|explain) (?:an? |the |my |our )?{term}s?"
        )
        if re.fullmatch(rf"{asked}(?: (?:do|mean|work|for|again|exactly))*", words):
            return AskGame(about="rule", subject=term)
    if re.search(r"\bclock (?:hits|fills|reaches|runs|gets)|why did we (?:lose|fail)|happens at \d", words):
        return AskGame(about="rule", subject="clock")
    for skill in STARTER_SKILLS:
        if re.fullmatch(rf"(?:who (?:has|is).*|what is my|do i have) {skill.lower()}(?: skill)?", words):
            return AskGame(about="skills", subject=skill)
    found = (about for about, pattern in _OF_THE_GAME.items() if re.fullmatch(f"(?:{pattern}){_HERE}", words))
    return next((AskGame(about=about) for about in found), None)


def by_its_sound(ear: Ear, part: Part, least: float = A_GAME_MATTER) -> AskGame | None:
    about = part.likeliest(OF_THE_GAME)
    if part.chance(*OF_THE_GAME) < least or part.chance(about) < least / 2:
        return None
    if about == "skills":
        named = (skill for skill in STARTER_SKILLS if skill.lower() in part.text.lower())
        return AskGame(about="skills", subject=next(named, ""))
    if about != "rule":
        return AskGame.model_validate({"about": about})
    rules = {term: [f"what is a {term}?", text] for term, text in general().rules.items()}
    best = ranked(ear, [re.sub(r"(?i)\bstars?\b", "hero point", part.text)], rules)[0]
    return AskGame(about="rule", subject=best.key) if best.score >= A_RULE else None
