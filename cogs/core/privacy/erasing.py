"""Erasing a user, with the games' help."""

import asyncio
from functools import partial

from cogs.common.catalogue import Catalogue
from db.games import SavedGame, SavedState, load_state, save_state
from db.privacy import erasure, personal, revising
from db.records import Records
from db.store import Store
from db.transfer import campaign_parts
from games.dice.source import Dice


async def revise_old_campaigns(store: Store, catalogue: Catalogue, only_in: int | None = None) -> None:
    if catalogue.core.reviser:
        await revising.revise_old_campaigns(store, partial(catalogue.core.reviser, catalogue), only_in)


async def erase_user(store: Store, catalogue: Catalogue, user: int) -> None:
    for scope in await personal.scopes_of(store, user):  # Until then, nothing in them refers to anyone.
        await revise_old_campaigns(store, catalogue, scope)
    await asyncio.to_thread(campaign_parts.forget_parts_of, store.path, user)
    await erasure.erase(store, user, catalogue.teller, partial(_withdraw, catalogue))


async def _withdraw(catalogue: Catalogue, records: Records, saved: SavedGame, player: int) -> None:
    if presenter := catalogue.presenters.get(saved.game):
        game = presenter.game
        state = await load_state(records, saved, game)
        game.withdraw(state, player, Dice())
        saved.playing, saved.over = game.playing(state), game.is_over(state)
        await save_state(records, saved.id, state)
    else:  # Its game is no longer in the bot, so nobody can play on.
        saved.playing, saved.over = [], True
        await records.put(SavedState(id=saved.id, state={}))
    for board in saved.boards.values():
        board.recent = []
    await records.put(saved)
