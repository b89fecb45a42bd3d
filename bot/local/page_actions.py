"""What the table does with its page's requests, beyond what simcord does."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

from simcord import InteractionResult
from simcord.preview import Preview

from bot.local.typist import EPHEMERAL, Typist
from bot.local.world import World
from cogs.common.markup import escape, prose
from games.errors import Refusal
from games.text import shorten

_PLAYING = ("send_message", "run_command", "click", "select", "modal_submit")


class PageActions:
    def __init__(self, world: World, preview: Preview) -> None:
        self._world, self._preview = world, preview
        self._typist = Typist(world, may_read_files=False, waits_for_sequels=False)
        self._turn = asyncio.Lock()
        self._act, self._plan = preview._action, preview._prepare_action

    def install(self) -> None:
        vars(self._preview).update(_action=self._act_in_turn, _prepare_action=self._plan_or_run_typed)

    async def run_sequels(self) -> None:
        """Beside the page's requests, so that a slow narrator holds none of them up."""
        queue = self._world.services.sequels
        async with asyncio.TaskGroup() as running:
            while queue:
                running.create_task(self._run_and_show(await queue.get()))

    async def _run_and_show(self, sequel: Callable[[], Awaitable[None]]) -> None:
        await sequel()
        async with self._turn:
            self._preview._publish_message_pages()
            await self._world.save_chat()

    async def _act_in_turn(self, page_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """simcord does one thing at a time, and fails a request that overlaps another, so they queue."""
        async with self._turn:
            await self._world.catch_up()
            requests_before = len(self._world.env.http_requests)
            receipt = await self._act(page_id, body)
            if len(self._world.env.http_requests) != requests_before:
                await self._world.save_chat()
            return receipt

    def _plan_or_run_typed(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        """Discord runs a command that is typed in one go. simcord would post it for all to read."""
        plan = self._plan(page, kind, body)
        if kind in _PLAYING:  # Whoever plays wants to see the answer, even if they had paged back.
            page.window_end_id = None
        if kind == "send_message" and body["content"].lstrip().startswith("/"):
            return partial(self._run_typed, page, body["content"].strip())
        return plan

    async def _run_typed(self, page: Any, line: str, action: Any, cursor: int) -> dict[str, Any]:
        async def enter() -> InteractionResult | None:
            return (await self._typist.enter(f"@{page.viewer.name} {line}")).result

        try:
            return await self._preview._run_interaction_action(
                page, action, cursor, enter(), republish_all=True
            )
        except Refusal as error:
            self._whisper(page, f"{prose(str(error))}\n> {escape(line)}")
            receipt = self._preview._finish_action(page, action, "settled", cursor)
            self._preview._publish_message_pages()
            return receipt

    def _whisper(self, page: Any, text: str) -> None:
        backend = self._world.env.backend
        backend.create_message(
            page.channel_id,
            backend.bot_user.id,
            shorten(text, 2_000),
            flags=EPHEMERAL,
            interaction_metadata={
                "id": str(backend.snowflake()),
                "type": 2,
                "user": {"id": str(page.viewer.id)},
            },
            broadcast=False,
        )
