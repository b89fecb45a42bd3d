"""The optional health and Prometheus endpoint."""

import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from bot.client import SpaceOperaBot
from bot.narrator.outcomes import Report
from bot.narrator.service import HostsNarrator
from bot.settings import HostError
from db import backups
from db.writer import StorageTrouble


async def _is_healthy(bot: SpaceOperaBot) -> bool:
    try:
        await bot.services.store.setting("health")
    except (StorageTrouble, sqlite3.DatabaseError):
        return False
    return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())


def _narrator_observer(registry: CollectorRegistry) -> Callable[[Report], None]:
    cues = Counter("space_opera_narrations", "Cues for the narrator", ("outcome",), registry=registry)
    tokens = Counter("space_opera_narrator_tokens", "The narrator's tokens", ("kind",), registry=registry)
    buckets = (0.5, 1, 2, 5, 10, 20, 45, 90)
    seconds = Histogram(
        "space_opera_narrator_seconds", "Its time to answer", buckets=buckets, registry=registry
    )

    def observe(report: Report) -> None:
        cues.labels(report.outcome).inc()
        tokens.labels("prompt").inc(report.prompt_tokens)
        tokens.labels("completion").inc(report.reply_tokens)
        if report.seconds is not None:
            seconds.observe(report.seconds)

    return observe


@asynccontextmanager
async def serving(bot: SpaceOperaBot, host: str, port: int) -> AsyncIterator[None]:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    counts = Counter("space_opera_interactions", "Interactions", ("handler", "outcome"), registry=registry)
    seconds = Histogram("space_opera_interaction_seconds", "Time to the last reply", registry=registry)
    Gauge("space_opera_guilds", "Guilds served", registry=registry).set_function(lambda: len(bot.guilds))

    def observe(handler: str, outcome: str, taken: float) -> None:
        counts.labels(handler, outcome).inc()
        seconds.observe(taken)

    async def health(request: web.Request) -> web.Response:
        if failure := backups.last_failure(bot.services.store.path):
            return web.Response(text=f"backups are failing: {failure}", status=503)
        if not await _is_healthy(bot):
            return web.Response(text="not ready", status=503)
        return web.Response(text="ok")

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(registry), content_type="text/plain", charset="utf-8")

    bot.services.observers.append(observe)
    if isinstance(narrator := bot.services.narrator, HostsNarrator):
        narrator.observe = _narrator_observer(registry)
    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise HostError(
                f"Can't serve health on {host}:{port} ({error.strerror}). Change the port."
            ) from None
        yield
    finally:
        bot.services.observers.remove(observe)
        await runner.cleanup()
