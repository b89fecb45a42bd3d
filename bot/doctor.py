"""`space-opera doctor`: the settings, the database, the models, the token and the bot's permissions."""

import os
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from datetime import datetime
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any

import discord

from bot.client import INVITE_PERMISSIONS, PERMISSIONS
from bot.listener import files as listener_files
from bot.live import checked_token, explaining_login
from bot.narrator import fitness
from bot.narrator.consulting import consult
from bot.narrator.outcomes import Completion, Failure
from bot.narrator.service import new_client, text_in
from bot.settings import HostError, Settings, load_settings
from db import backups, files
from db.schema import migrations, version_of
from db.shards import shards_of
from games.narration import prompts
from games.narration.consulting import Consultation
from games.text import clean, counted, listed, shorten

LOW_DISK = 100 * 2**20
if TYPE_CHECKING:
    from bot.narrator.client import Client

SECONDS_FOR_THE_HUB = 90


def _database(settings: Settings) -> str:
    path = settings.database
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not os.access(path if path.exists() else folder, os.W_OK) or not os.access(folder, os.W_OK):
        raise HostError(f"This user can't write to {path}. Change its owner, or SPACE_OPERA_DB.")
    if shutil.disk_usage(folder).free < LOW_DISK:
        raise HostError(f"Less than 100 MB is free in {folder}. Make room.")
    if not path.exists():
        return f"{path} will be made at the first start"
    with files.opened(path) as connection:
        version = version_of(connection, path)
        files.check_integrity(connection, path)
        shards = shards_of(connection) or "any shards"
    upgrade = ", to be upgraded at the next start" * (version < len(migrations()))
    return f"{path} is sound: format {version}{upgrade}, for {shards}"


def _backups(settings: Settings) -> tuple[bool, str]:
    copies = backups.backups_of(settings.database)
    last = "there is none yet"
    if copies:
        made = datetime.fromtimestamp(copies[-1].stat().st_mtime)
        last = f"the newest is {copies[-1]}, of {made:%Y-%m-%d %H:%M}"
    if failure := backups.last_failure(settings.database):
        return False, f"Backups: they are failing, and {last}. {failure}"
    return True, f"Backups: {last}"


def _listener(settings: Settings) -> tuple[bool, str]:
    if missing := listener_files.missing_libraries():
        return False, (
            f"Listener: {listed(missing)} can't be found, so /do asks by menu. In the project's folder, run: "
            'pip install ".[listener]". That fails where onnxruntime has no build, as on Python 3.15, '
            "Intel Macs, Alpine and 32-bit ARM. All else works there"
        )
    try:
        from bot.listener.model import Model

        weights, tokenizer = listener_files.find(settings.listener_folder, SECONDS_FOR_THE_HUB)
        Model(weights, tokenizer).embed("hello")
    except Exception as error:  # The hub, the disk and the runtime each fail in ways of their own.
        cause = shorten(clean(str(error)), 200)
        return False, (
            f"Listener: its model can't be had, so /do asks by menu ({cause}). Let this machine reach "
            f"huggingface.co once, or put {listener_files.REPOSITORY} in SPACE_OPERA_LISTENER_DIR"
        )
    return True, f"Listener: its model loads, from {tokenizer.parent}"


async def _narrator(settings: Settings) -> AsyncIterator[tuple[bool, str]]:
    """It is asked for a real narration, and then auditioned, on nothing that anyone has played."""
    prompt = prompts.result("", "Gidget", "I scan the wreck for life signs", "it works")
    where, started = f"{settings.space_opera_narrator_model} at {settings.narrator_host}", perf_counter()
    try:
        async with aclosing(new_client(settings)) as client:
            completion = await client.complete(prompt)
            if completion.was_cut_off and client.room_to_think:
                completion = await client.complete(prompt)
            if text := text_in(prompt, completion):
                seconds = perf_counter() - started
                yield True, f"Narrator: {where} took {seconds:.1f} s to write “{shorten(text, 100)}”"
            else:
                yield (
                    False,
                    f"Narrator: {where} wrote nothing fit to show. Try a larger model",
                )
            if settings.space_opera_narrator_role != "colour":
                yield await _audition(client, settings)
    except HostError as error:
        yield False, f"Narrator: {error}"
    except Failure as error:
        yield False, f"Narrator: {where} failed: {error}"


async def _audition(client: "Client", settings: Settings) -> tuple[bool, str]:
    async def ask(
        consultation: Consultation[Any], read: Callable[[Completion], str], seconds: float
    ) -> tuple[str, int]:
        completion = await client.complete(consultation, seconds)
        return read(
            completion
        ), completion.prompt_tokens + completion.reply_tokens or consultation.most_tokens

    seconds, tokens = settings.space_opera_narrator_reading_seconds, settings.space_opera_narrator_host_tokens
    verdict = await fitness.audition(partial(consult, ask, seconds=seconds, most_tokens=tokens))
    if verdict.fitness == "fit":
        return True, f"Audition: it is fit to rule, as {verdict.account}"
    if verdict.fitness == "untried":
        return False, f"Audition: {verdict.account}. Try again"
    is_made_to = settings.space_opera_narrator_role == "ruling"
    advice = "Unset SPACE_OPERA_NARRATOR_ROLE" if is_made_to else "It will only add colour"
    return not is_made_to, f"Audition: it isn't fit to rule, as {verdict.account}. {advice}"


async def _discord(settings: Settings) -> AsyncIterator[tuple[bool, str]]:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with explaining_login():
            await client.login(checked_token(settings))
            yield True, f"Token: accepted, for {client.user}"
            guilds = await client.http.get_guilds(200)
        invite = discord.utils.oauth_url(client.application_id or 0, permissions=INVITE_PERMISSIONS)
    lacking = False
    for guild in guilds:
        granted = discord.Permissions(int(guild.get("permissions", 0)))
        if not granted.administrator and (
            missing := [name for name, on in PERMISSIONS if on and not getattr(granted, name)]
        ):
            lacking = True
            yield (
                False,
                f"Permissions: {guild['name']} doesn't grant {listed(missing)}. "
                f"Invite the bot again: {invite}",
            )
    if not lacking:
        yield (
            True,
            f"Permissions: granted in {counted(len(guilds), 'server')}"
            + f". Invite: {invite}" * (not guilds),
        )


async def examine() -> bool:
    """Print a line for each check, and say whether all passed."""
    results = []

    def report(passed: bool, line: str) -> None:
        results.append(passed)
        print(f"{'ok  ' if passed else 'FAIL'} {line}")

    settings = load_settings()
    known = {name.upper() for name in Settings.model_fields}
    unknown = sorted(
        {
            name.upper()
            for name in (*os.environ, *(settings.model_extra or ()))
            if name.upper().startswith("SPACE_OPERA_")
        }
        - known
    )
    report(
        not unknown,
        f"Settings: I don't know {listed(unknown)}. Check the spelling" if unknown else "Settings",
    )
    try:
        report(True, f"Database: {_database(settings)}")
    except (HostError, files.UnusableDatabase) as error:
        report(False, f"Database: {error}")
    report(*_backups(settings))
    if "future" in settings.games:
        report(*_listener(settings))
    if settings.space_opera_narrator_url:
        async for passed, line in _narrator(settings):
            report(passed, line)
    try:
        async for passed, line in _discord(settings):
            report(passed, line)
    except HostError as error:
        report(False, f"Token: {error}")
    return all(results)
