"""Making what thumbs type into plain English, and turning a deed round so that the GM can tell it back."""

import re
from collections.abc import Collection

from games.adventure.pack.lexicon import lexicon, singular
from games.hearing import Ear
from games.text import plain

_SHORTHAND = {
    "u": "you", "ur": "your", "r": "are", "i": "I", "im": "I'm", "ive": "I've", "wat": "what", "wut": "what",
    "wht": "what", "wats": "what is", "whats": "what is", "what's": "what is", "wheres": "where is",
    "where's": "where is", "whos": "who is", "who's": "who is", "hows": "how is", "how's": "how is",
    "whys": "why is", "why's": "why is", "theres": "there is",
    "dont": "don't", "cant": "can't", "wont": "won't", "isnt": "isn't",
    "doesnt": "doesn't", "didnt": "didn't", "youre": "you're", "gonna": "going to", "wanna": "want to",
    "imma": "I'm going to", "lemme": "let me", "gimme": "give me", "pls": "please", "plz": "please",
    "abt": "about", "thru": "through", "bc": "because", "cuz": "because", "ppl": "people", "rn": "now",
    "hp": "hero point", "hps": "hero points", "inv": "inventory", "em": "them", "thx": "thanks",
    "ty": "thanks", "w": "with", "w/": "with", "b4": "before", "goto": "go to", "smth": "something",
    "teh": "the", "hte": "the", "adn": "and", "lok": "look", "tak": "take", "wher": "where", "waht": "what",
}  # fmt: skip
_AT_THE_START = {"ill": "I'll", "lets": "let's", "y": "why", "x": "examine", "id": "I'd"}
_IRREGULAR = {"goes": "go", "does": "do", "has": "have", "lying": "lie", "tying": "tie"}
_SECOND_PERSON = {
    "i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "we": "you", "us": "you",
    "our": "your", "ours": "yours", "ourselves": "yourselves", "i'm": "you're", "we're": "you're",
    "i'll": "you'll", "we'll": "you'll", "i've": "you've", "we've": "you've", "i'd": "you'd", "am": "are",
}  # fmt: skip
_OF_A_THIRD_PERSON = {
    "his": "your", "her": "your", "their": "your", "himself": "yourself", "herself": "yourself",
    "themselves": "yourself",
}  # fmt: skip
_WORD = re.compile(r"\bw/|[A-Za-z][A-Za-z0-9]*(?:'[a-z]+)?")


def without_shorthand(typed: str) -> str:
    text = re.sub(r"(?<![\w])'(\w[^']*(?:'\w[^']*)*[.,!?])'(?!\w)", r'"\1"', plain(typed))
    first, space, rest = text.partition(" ")
    text = f"{_AT_THE_START.get(first.lower(), first)}{space}{rest}" if rest else text
    return _WORD.sub(lambda found: _SHORTHAND.get(found[0].lower(), found[0]), text)


def mended(text: str, ear: Ear, local: Collection[str]) -> str:
    """A word with a capital is left alone, as it may be a name that the player has made up."""

    def mend(found: re.Match[str]) -> str:
        word = found[0]
        is_known = singular(word) in lexicon().nouns or base_of(word) is not None
        return word if is_known or not word.islower() or "'" in word else ear.mend(word, local)

    return _WORD.sub(mend, text)


def base_of(word: str) -> str | None:
    """The verb that a word is a present form of, if any."""
    word, verbs = word.lower(), lexicon().verbs
    forms = [word, _IRREGULAR.get(word, ""), singular(word), word.removesuffix("s")]
    if word.endswith("ing"):
        forms += [f"{word[:-3]}e", word[:-3], word[:-4]]
    return next((form for form in forms if form in verbs), None)


def told_back(deed: str, is_third_person: bool) -> str:
    """“stuff my coat in the vent” as it follows “You”. What is in quotation marks is left as it is."""
    swaps = _SECOND_PERSON | (_OF_A_THIRD_PERSON if is_third_person else {})

    def swap(found: re.Match[str]) -> str:
        word, after = found[0], found.string[found.end() :]
        is_an_object = word == "her" and not re.match(r" (?!to|a\b|the|up|out|in|on|with|and|if)\w", after)
        is_a_noun = word == "mine" and not re.search(
            r"(?i)\b(?:is|of|to|with|for|than|use|take|him|her|them) $", found.string[: found.start()]
        )
        return word if is_an_object or is_a_noun else swaps.get(word.lower(), word)

    return re.sub(rf'"[^"]*"|{_WORD.pattern}', swap, deed).strip(" ,.;!?")
