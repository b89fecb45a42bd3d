"""The host's narrator: a few requests at once, a day's budget, and a rest after failures."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

from bot.narrator import fitness
from bot.narrator.consulting import consult
from bot.narrator.outcomes import Completion, Failure, Report
from bot.settings import HostError, Settings
from cogs.common.fair_queue import Asker, FairQueue
from cogs.common.language_model import Consulted, Fitness, Written
from cogs.core.narrator.records import DAY
from db.store import Store
from games.narration import replies
from games.narration.consulting import Consultation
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
SPENDING, PASSED = "narrator's day and tokens", "narrator that is fit to rule"
_FITNESS_BY_ROLE: dict[str, Fitness] = {"auto": "untried", "ruling": "fit", "colour": "unfit"}
T = TypeVar("T")


class HostsNarrator:
    def __init__(
        self, client: "Client", settings: Settings, store: Store, clock: Callable[[], float]
    ) -> None:
        self.host, self.name = settings.narrator_host, settings.space_opera_narrator_model
        self.campaign_tokens = settings.space_opera_narrator_campaign_tokens
        self.observe: Callable[[Report], None] = lambda report: None
        self._client, self._store, self._clock = client, store, clock
        self._host_tokens = settings.space_opera_narrator_host_tokens
        self.reading_seconds = settings.space_opera_narrator_reading_seconds
        self._standing = fitness.Standing(_FITNESS_BY_ROLE[settings.space_opera_narrator_role])
        self._identity, self._is_auditioning = f"{self.name} at {self.host}", False
        self._saving, self._is_closed = asyncio.Lock(), False
        self._slots = FairQueue(settings.space_opera_narrator_at_once)
        self._most_in_hand = MOST_FOR_EACH_SLOT * settings.space_opera_narrator_at_once
        self._in_hand: list[Asker] = []
        self._queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._failures, self._rests_until = 0, 0.0
        # By day. It counts the most that requests under way could cost.
        self._spent: Counter[int] = Counter()

    async def recall(self) -> None:
        """What it has spent today, and whether this very model has passed its audition."""
        if self.fitness == "untried" and await self._store.setting(PASSED) == self._identity:
            self._standing.fitness = "fit"
        if saved := await self._store.setting(SPENDING):
            day, tokens = map(int, saved.split())
            self._spent[day] = tokens

    async def _save(self, name: str, value: str) -> None:
        async with self._saving:
            if not self._is_closed:
                await self._store.save_setting(name, value)

    async def aclose(self) -> None:
        """An answer may still arrive as the bot stops, when the database is about to close."""
        async with self._saving:
            self._is_closed = True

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
        try:
            text, tokens = await self._ask(prompt, partial(text_in, prompt))
        except Failure as failure:
            return Written("", failure.tokens)
        return Written(text, tokens)

    @property
    def fitness(self) -> Fitness:
        return self._standing.fitness

    async def audition(self) -> None:
        if self.fitness != "untried" or self._is_auditioning:
            return
        self._is_auditioning = True
        try:
            verdict = await fitness.audition(
                partial(self.consult, seconds=self.reading_seconds, most_tokens=self._host_tokens)
            )
        finally:
            self._is_auditioning = False
        self._standing.fitness = verdict.fitness
        if verdict.fitness == "fit":
            logger.info("The narrator is fit to rule: %s.", verdict.account)
            await self._save(PASSED, self._identity)
        elif verdict.fitness == "unfit":
            logger.warning("The narrator is stood down to colour until the next start: %s.", verdict.account)

    async def consult(self, consultation: Consultation[Any], seconds: float, most_tokens: int) -> Consulted:
        consulted = await consult(self._ask, consultation, seconds, most_tokens)
        self._standing.note(consulted)
        return consulted

    async def _ask(
        self,
        prompt: Prompt | Consultation[Any],
        read: Callable[[Completion], T],
        seconds: float | None = None,
    ) -> tuple[T, int]:
        """What is read in the answer, and the tokens that it cost."""
        day, most = self._today, prompt.most_tokens + self._client.room_to_think
        if (is_resting := self._clock() < self._rests_until) or self._spent[day] + most > self._host_tokens:
            self.observe(Report("resting" if is_resting else "over budget"))
            raise Failure("down" if is_resting else "limited", "it wasn't asked")
        self._spent[day] += most
        started, used, outcome = perf_counter(), (0, 0), "unusable"
        guess = (prompt.most_tokens - prompt.reply_tokens, prompt.reply_tokens)
        try:
            completion = await self._client.complete(prompt, seconds)
            used = (completion.prompt_tokens, completion.reply_tokens) if completion.prompt_tokens else guess
            found = read(completion)
            outcome, self._failures = "ok" if found else outcome, 0
            return found, sum(used)
        except Failure as failure:
            outcome, used = failure.fault, guess if failure.may_have_cost else used
            failure.tokens = sum(used)
            self._note(failure)
            raise
        finally:
            self._spent[day] += sum(used) - most
            self.observe(Report(outcome, perf_counter() - started, *used))
            if any(used):
                await self._save(SPENDING, f"{day} {self._spent[day]}")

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
        advice = ". It ran out of room, and gets SPACE_OPERA_NARRATOR_THINKING_TOKENS more if it thinks first"
        raise Failure("rubbish", f"{error}{advice * completion.was_cut_off}") from None


def new_client(settings: Settings) -> "Client":
    try:
        from bot.narrator.client import Client
    except ModuleNotFoundError:
        raise HostError(
            "SPACE_OPERA_NARRATOR_URL is set, but the narrator isn't installed. "
            "In the project's folder, run: pip install '.[narrator]'"
        ) from None
    return Client(settings)


@asynccontextmanager
async def open_narrator(
    settings: Settings | None, store: Store, clock: Callable[[], float]
) -> AsyncIterator[HostsNarrator | None]:
    if settings is None or not settings.space_opera_narrator_url:
        yield None
        return
    async with (
        aclosing(new_client(settings)) as client,
        aclosing(HostsNarrator(client, settings, store, clock)) as narrator,
    ):
        await narrator.recall()
        yield narrator
