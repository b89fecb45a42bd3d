"""A fact as one plain line. Each game registers the wording of its own."""

from functools import singledispatch

from games.facts import Fact, Filed
from games.text import listed_briefly


@singledispatch
def sentence(fact: Fact) -> str:
    """A fact's line in the log."""
    raise NotImplementedError(f"{type(fact).__name__} has no wording")


@sentence.register
def _filed(fact: Filed) -> str:
    return f"{fact.by} {fact.how} the {fact.KIND} {listed_briefly(fact.names)}"
