"""What kind of picture a place gets: the one that its author names, or else one that its words suggest."""

import re

from games.adventure.pack.entities import Place, Sight

_WORDS: dict[Sight, str] = {
    "space": "orbit void asteroid comet nebula fleet armada picket mine minefield wake hull sky dogfight",
    "station": "station dock spaceport harbour anchorage beacon lighthouse landing ferry hangar",
    "city": "city town street market bazaar plaza square tower roof rooftop alley",
    "camp": "camp village outpost settlement hut farm colony field fence desert dune",
    "wilds": "jungle forest garden clearing wood swamp grove orchard nursery gorge",
    "ice": "ice snow glacier crevasse pole frozen tundra",
    "water": "quay wharf river lake sea shore barge boat canal dam island",
    "ruins": "ruin temple tomb shrine altar monolith",
    "hall": "hall palace ballroom banquet chapel throne court casino gallery foyer lobby saloon nave theatre",
    "deck": "bridge cockpit helm control wheelhouse observatory flagship",
    "works": "engine reactor workshop factory kitchen laundry foundry core shaft pipe refinery",
    "vault": "vault strongroom archive record bank safe cell prison brig",
    "hold": "hold cargo warehouse luggage store storeroom shed bay van",
    "room": "room cabin office suite apartment quarter compartment mess canteen bar cantina",
    "cave": "cave cavern tunnel cellar pit hollow grotto",
}
_SIGHTS = {word: sight for sight, words in _WORDS.items() for word in words.split()}


def sight_of(place: Place) -> Sight:
    """A name's last word says most, as in “the Palace Kitchens”. Its description comes next."""
    words = [*reversed(_words_in(place.name)), *_words_in(place.first)]
    return place.picture or next((_SIGHTS[word] for word in words if word in _SIGHTS), "room")


def _words_in(text: str) -> list[str]:
    return [
        word.removesuffix("s") if word not in _SIGHTS else word for word in re.findall("[a-z]+", text.lower())
    ]
