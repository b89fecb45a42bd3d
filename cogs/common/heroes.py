"""What the core asks of a role-playing game, so that it needn't know which."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cogs.common.context import Context
from cogs.common.controls import Button
from cogs.common.reply import Edit, Reply


class Character(NamedTuple):
    name: str
    owner: int
    owner_name: str
    # False for a companion or a ship.
    is_hero: bool
    # For the journal's export.
    about: str


class Heroes:
    """A game overrides these. As they stand, they are a bot in which nobody has a character."""

    # The buttons that make a first hero.
    first_steps: Sequence[Button] = ()

    async def crew(self, context: Context) -> dict[int, Character]:
        """By id, all that the whole table knows of."""
        return {}

    async def portraits(self, context: Context) -> dict[int, str]:
        """By a character's id, their picture in base64."""
        return {}

    async def roster(self, context: Context) -> str:
        """The crew in Markdown, for /campaign show."""
        return ""

    async def with_references(self, context: Context, prose: str) -> str:
        """Plain text, with the heroes that it names as references. See games.references."""
        return prose

    def full_rules(self, stored: dict[str, Any]) -> dict[str, Any]:
        """A campaign's house rules with their defaults."""
        return stored

    def are_sound_rules(self, stored: dict[str, Any]) -> bool:
        """Whether play could have made them. An import asks."""
        return True

    async def offer_to_follow(self, source: Context, destination: Context, reply: Reply) -> None:
        """Add to the reply that says a channel now plays another campaign."""

    async def bring_own_hero(self, source: Context, destination: Context) -> None:
        """Copy the caller's hero to a new campaign of their own."""

    async def change_scene(self, context: Context) -> tuple[str, list[Edit]]:
        """Do what happens between scenes. Returns that in Markdown, and the edits that it needs."""
        return "", []

    async def end_story(self, context: Context) -> str:
        """Do what happens between stories, and say so in a sentence."""
        return ""
