"""The games' declarations, gathered, and which of the games the host has turned on."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, cast

from cogs.common.context import Context
from cogs.common.declaration import Declaration, joined
from cogs.common.heroes import Heroes
from cogs.common.reply import Reply
from cogs.common.runner import Presenter
from cogs.common.story import Teller
from db.kinds import Kinds
from db.log import Entry
from games.errors import Refusal


class Catalogue:
    def __init__(
        self,
        core: Declaration,
        declared: Sequence[Declaration] = (),
        turned_on: Collection[str] | None = None,
    ) -> None:
        """The core serves every game, and is always on. A game that is off keeps its data."""
        keys = dict.fromkeys(each.key for each in declared)
        games = [joined([each for each in declared if each.key == key]) for key in keys]
        self.core, self.games = core, {game.key: game for game in games}
        self.games_on = [game for game in games if turned_on is None or game.key in turned_on]
        self.everything, self.everything_on = [core, *games], [core, *self.games_on]
        self.heroes = core.heroes or Heroes()
        self.plays = {kind: play for each in self.everything for kind, play in each.plays.items()}
        self.presenters: Mapping[str, Presenter[Any]] = {
            presenter.game.name: presenter for each in self.everything for presenter in each.presenters
        }
        self.kinds = Kinds(
            [model for each in self.everything for model in each.records],
            [model for each in self.everything for model in each.facts],
        )
        self.teller = Teller(
            self.kinds, {kind: line for each in self.everything for kind, line in each.story_frames.items()}
        )
        self._names_off = {
            name
            for game in games
            if game not in self.games_on
            for name in (*game.commands, *game.other_controls, *(rules.name for rules in game.rules))
        }

    def with_only(self, keys: Collection[str]) -> "Catalogue":
        return Catalogue(self.core, list(self.games.values()), keys)

    def offers(self, name: str) -> bool:
        """For a command, an action or a turn-based game, by its name."""
        return name.partition(".")[0] not in self._names_off

    def require_offered(self, name: str) -> None:
        if not self.offers(name):
            raise Refusal(
                "This bot's host has turned that game off. It is kept, should they turn it on again."
            )

    async def follow_action(self, context: Context, reply: Reply) -> None:
        """Run each game's `after_action`."""
        for declaration in self.everything_on:
            for react in declaration.after_action:
                await react(context, reply)

    async def follow_change(self, context: Context, entry: Entry, reply: Reply) -> None:
        """Run each game's `after_change`."""
        for declaration in self.everything_on:
            for react in declaration.after_change:
                await react(context, entry, reply)


def catalogue_of(context: Context) -> Catalogue:
    """A context knows it only as `Games`, since a declaration is itself made of functions of a context."""
    return cast(Catalogue, context.catalogue)
