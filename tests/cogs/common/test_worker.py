"""The worker's limits, on real processes."""

import asyncio
import os
import sys
import time

import psutil
import pytest
from discord import Interaction

from cogs.common.fair_queue import MOST_WAITING_EACH, Asker, FairQueue
from cogs.common.pipeline import show
from cogs.common.reply import Reply
from cogs.common.worker import MAX_BYTES_HELD, Job, Worker, Workers
from cogs.operation_future.party.records import SavedSheet
from games.dice import notation
from games.errors import Refusal
from tests.support.waiting import until

ANYONE = Asker(1, 1)


async def test_a_job_past_a_limit_is_refused_and_the_next_one_runs():
    worker = Worker(seconds=0.5)
    first = await worker.run(Job(os.getpid, ()), ANYONE)
    assert first != os.getpid()
    with pytest.raises(Refusal, match="longer than the limit"):
        await worker.run(Job(time.sleep, (60,)), ANYONE)
    assert not psutil.pid_exists(first)
    with pytest.raises(Refusal, match="more memory than the limit"):
        await worker.run(
            Job(bytearray, (400 * 2**20,)) if sys.platform == "linux" else Job(os._exit, (1,)), ANYONE
        )
    assert await worker.run(Job(abs, (-1,)), ANYONE) == 1


async def test_a_refusal_comes_back_and_an_idle_worker_stops():
    worker = Worker(seconds=10)
    with pytest.raises(Refusal, match="after the dice"):
        await worker.run(Job(notation.parse, ("2d6 kick",)), ANYONE)
    process = psutil.Process(await worker.run(Job(os.getpid, ()), ANYONE))
    worker.rest_if_idle()
    assert await worker.run(Job(os.getpid, ()), ANYONE) == process.pid
    worker.rest_if_idle()
    worker.rest_if_idle()
    assert await worker.run(Job(os.getpid, ()), ANYONE) != process.pid and not process.is_running()


async def test_a_worker_that_is_killed_while_idle_is_replaced():
    worker = Worker(seconds=10)
    for pause in (0, 0.5):  # Before its pool has noticed, and after.
        process = psutil.Process(await worker.run(Job(os.getpid, ()), ANYONE))
        process.kill()
        await until(lambda process=process: not process.is_running() or process.status() == "zombie")
        await asyncio.sleep(pause)
        assert await worker.run(Job(os.getpid, ()), ANYONE) != process.pid


async def test_time_in_the_queue_is_not_a_jobs_own():
    worker = Worker(seconds=1.5)
    naps = [worker.run(Job(time.sleep, (0.4,)), Asker(user, user)) for user in range(5)]
    assert await asyncio.gather(*naps) == [None] * 5


async def served_in_order(*askers):
    queue, served = FairQueue(), []

    async def ask(asker):
        async with queue.turn(asker):
            served.append(asker)
            await asyncio.sleep(0)

    await asyncio.gather(*map(ask, askers))
    return served


@pytest.mark.parametrize(
    ("crowd", "stranger"),
    [
        ([Asker(1, 1)] * 20, Asker(2, 2)),
        ([Asker(1, 1)] * 20, Asker(1, 2)),
        ([Asker(1, user) for user in range(1, 21)], Asker(2, 99)),
        ([Asker(server, 1) for server in range(1, 21)], Asker(99, 2)),
    ],
    ids=["one user", "in the same server", "a whole server", "one user in many servers"],
)
async def test_a_stranger_waits_for_one_job(crowd, stranger):
    served = await served_in_order(*crowd, stranger)
    assert served.index(stranger) == 1 and len(served) == 21


async def test_nobody_queues_without_end_and_one_who_gives_up_loses_nobody_a_turn():
    with pytest.raises(Refusal, match="things of yours"):
        await served_in_order(*[ANYONE] * (MOST_WAITING_EACH + 2))
    queue = FairQueue()
    async with queue.turn(ANYONE):
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0), queue.turn(Asker(2, 2)):
                pass
    async with asyncio.timeout(5), queue.turn(Asker(3, 3)):
        pass


async def test_one_servers_uploads_leave_room_for_anothers():
    workers, half = Workers(), MAX_BYTES_HELD // 2
    async with workers.holding(half, ANYONE):
        with pytest.raises(Refusal, match="busy"):
            async with workers.holding(1, Asker(1, 2)):
                pass
        async with workers.holding(half, Asker(2, 3)):
            with pytest.raises(Refusal, match="busy"):
                async with workers.holding(1, Asker(3, 4)):
                    pass
    async with workers.holding(half, ANYONE):
        pass


async def test_a_read_never_sees_half_of_a_move_and_runs_once(play):
    runs = []

    async def reads_across_a_change(context):
        [before] = await context.records.all(SavedSheet)
        await play.put(before.model_copy(update={"hero_points": 1}))
        [after] = await context.records.all(SavedSheet)
        runs.append((before.hero_points, after.hero_points))
        return Reply("Read.")

    @play.world.env.bot.tree.command(description="A read")
    async def glance(interaction: Interaction):
        await show(interaction, reads_across_a_change)

    await play.world.env.bot.tree.sync()
    await play("/glance")
    assert runs == [(3, 3)] and (await play.sheet("Gidget")).hero_points == 1
