"""The host's narrator: a few requests at once, a day's budget, and a rest after failures."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import aclosing, asynccontextmanager
from time import perf_counter
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from bot.narrator.outcomes import Completion, Failure, Report
from bot.settings import HostError, Settings
from cogs.common.fair_queue import Asker, FairQueue
from cogs.common.language_model import Written
from cogs.core.narrator.records import DAY
from db.store import Store
from games.narration import replies
from games.narration.prompts import Prompt

if TYPE_CHECKING:
    from bot.narrator.client import Client

logger = logging.getLogger(__name__)

# Cues in hand, counting those being asked: for one server or user, and in all. More would come too late.
MOST_FOR_ONE, MOST_FOR_EACH_SLOT = 3, 4
FAILURES_BEFORE_REST = 3
FIRST_REST, LONGEST_REST = 120, 3_600
# With fewer tokens left than this, most prompts no longer fit.
NEARLY_SPENT = 500
SPENDING = "narrator's day and tokens"


class HostsNarrator:
    def __init__(
        self, client: "Client", settings: Settings, store: Store, clock: Callable[[], float]
    ) -> None:
        self.host, self.name = settings.narrator_host, settings.space_opera_narrator_model
        self.campaign_tokens = settings.space_opera_narrator_campaign_tokens
        self.observe: Callable[[Report], None] = lambda report: None
        self._client, self._store, self._clock = client, store, clock
        self._host_tokens = settings.space_opera_narrator_host_tokens
        self._slots = FairQueue(settings.space_opera_narrator_at_once)
        self._most_in_hand = MOST_FOR_EACH_SLOT * settings.space_opera_narrator_at_once
        self._in_hand: list[Asker] = []
        self._queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._failures, self._rests_until = 0, 0.0
        # By day. It counts the most that requests under way could cost.
        self._spent: Counter[int] = Counter()

    async def recall_spending(self) -> None:
        if saved := await self._store.setting(SPENDING):
            day, tokens = map(int, saved.split())
            self._spent[day] = tokens

    @property
    def _today(self) -> int:
        return int(self._clock() // DAY)

    def why_silent(self) -> str:
        if self._clock() < self._rests_until:
            return f"It is resting after a fault, and is back <t:{int(self._rests_until)}:R>."
        if self._spent[self._today] + NEARLY_SPENT > self._host_tokens:
            return "The host's own budget is used up until midnight UTC."
        return ""

    @asynccontextmanager
    async def turn(self, asker: Asker, campaign: int) -> AsyncIterator[bool]:
        """A campaign asks one thing at a time, so its narrations come in order."""
        theirs = [other for other in self._in_hand if asker.scope == other.scope or asker.user == other.user]
        if len(theirs) >= MOST_FOR_ONE or len(self._in_hand) >= self._most_in_hand:
            self.observe(Report("busy"))
            yield False
            return
        self._in_hand.append(asker)
        try:
            async with (
                self._queues.setdefault((asker.scope, campaign), asyncio.Lock()),
                self._slots.turn(asker),
            ):
                yield True
        finally:
            self._in_hand.remove(asker)

    async def write(self, prompt: Prompt) -> Written:
        day = self._today
        if self._clock() < self._rests_until:
            self.observe(Report("resting"))
            return Written("", 0)
        if self._spent[day] + prompt.most_tokens > self._host_tokens:
            self.observe(Report("over budget"))
            return Written("", 0)
        self._spent[day] += prompt.most_tokens
        text, report = await self._ask(prompt)
        tokens = report.prompt_tokens + report.reply_tokens
        self._spent[day] += tokens - prompt.most_tokens
        self.observe(report)
        if tokens:
            await self._store.save_setting(SPENDING, f"{day} {self._spent[day]}")
        return Written(text, tokens)

    async def _ask(self, prompt: Prompt) -> tuple[str, Report]:
        started, text, used = perf_counter(), "", (0, 0)
        guess = (prompt.most_tokens - prompt.reply_tokens, prompt.reply_tokens)
        try:
            completion = await self._client.complete(prompt)
            used = (completion.prompt_tokens, completion.reply_tokens) if completion.prompt_tokens else guess
            text = text_in(prompt, completion)
            outcome, self._failures = "ok" if text else "unusable", 0
        except Failure as failure:
            outcome, used = failure.fault, guess if failure.may_have_cost else used
            self._note(failure)
        return text, Report(outcome, perf_counter() - started, *used)

    def _note(self, failure: Failure) -> None:
        if failure.fault == "declined":  # One table's words mustn't silence it for all.
            return
        self._failures += 1
        rests_so_far = min(self._failures - FAILURES_BEFORE_REST, 10)
        rest = min(FIRST_REST * 2**rests_so_far, LONGEST_REST) if rests_so_far >= 0 else 0
        rest = max(rest, min(failure.wait, DAY))
        self._rests_until = max(self._rests_until, self._clock() + rest)
        logger.warning("The narrator failed: %s.%s", failure, f" It rests for {rest:.0f} s." if rest else "")


def text_in(prompt: Prompt, completion: Completion) -> str:
    if completion.was_declined:
        raise Failure("declined", "the model declined")
    try:
        return replies.read(prompt, completion.text, was_cut_off=completion.was_cut_off)
    except replies.Rubbish as error:
        advice = ". A reasoning model uses up its tokens before it answers, so pick another"
        raise Failure("rubbish", f"{error}{advice * completion.was_cut_off}") from None


def new_client(settings: Settings) -> "Client":
    try:
        from bot.narrator.client import Client
    except ModuleNotFoundError:
        raise HostError(
            "SPACE_OPERA_NARRATOR_URL is set, but the narrator isn't installed. "
            "In the project's folder, run: pip install '.[narrator]'"
        ) from None
    return Client(
        settings.space_opera_narrator_url,
        settings.space_opera_narrator_model,
        settings.narrator_key,
        settings.space_opera_narrator_seconds,
    )


@asynccontextmanager
async def open_narrator(
    settings: Settings | None, store: Store, clock: Callable[[], float]
) -> AsyncIterator[HostsNarrator | None]:
    if settings is None or not settings.space_opera_narrator_url:
        yield None
        return
    async with aclosing(new_client(settings)) as client:
        narrator = HostsNarrator(client, settings, store, clock)
        await narrator.recall_spending()
        yield narrator
