"""/journal export, and a session's file. The writing is done away from the event loop."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from cogs.common.actions.request import Request
from cogs.common.catalogue import catalogue_of
from cogs.common.context import Context
from cogs.common.reply import File, Reply
from cogs.common.story import Teller
from cogs.common.worker import Job
from cogs.core.codex.codex import Codex
from cogs.core.codex.records import KINDS, Picture
from cogs.core.journal.book import Article, Book, as_html, as_markdown, told_in
from cogs.core.journal.pages import stretch_of
from db import journal
from db.journal import Reader, Stretch
from db.log import EVERYONE
from db.transfer.campaign_parts import LARGEST_PART
from games.errors import Refusal
from games.text import file_stem, fold

MOST_IN_A_RECAP, MOST_VOLUMES = 5_000, 12
# An archive is given up at this many times the limit, which bounds the memory that it takes.
GIVE_UP_AT = 3
_FORMATS = {"md": as_markdown, "html": as_html}


class Source(NamedTuple):
    database: Path
    stretch: Stretch
    teller: Teller


class _Volume(NamedTuple):
    """What goes in one file: some of the journal's entries, by their places, and some of the articles."""

    entries: range
    articles: Sequence[Article]

    def divided(self, pieces: int) -> list["_Volume"]:
        if self.entries and self.articles:
            return [_Volume(self.entries, ()), _Volume(range(0), self.articles)]
        count = len(self.entries) + len(self.articles)
        if count < 2:
            raise Refusal("One entry or picture alone is past this server's limit for a file.")
        size = math.ceil(count / pieces)
        return [
            _Volume(self.entries[at : at + size], self.articles[at : at + size])
            for at in range(0, count, size)
        ]


def write_markdown(source: Source, title: str) -> bytes:
    with journal.reading(source.database, source.stretch) as reader:
        latest = range(reader.total)[-MOST_IN_A_RECAP:]
        preface = f"These are its last {MOST_IN_A_RECAP:,} entries. /journal export has them all."
        book = Book(title, preface if latest.start else "")
        return "".join(as_markdown(book, told_in(reader.entries(latest), source.teller))).encode()


def _archive(source: Source, reader: Reader, book: Book, volume: _Volume, limit: int) -> bytes:
    output, book = io.BytesIO(), book._replace(articles=volume.articles)
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for ending, write in _FORMATS.items():
            with archive.open(f"{file_stem(book.title)}.{ending}", "w", force_zip64=True) as file:
                for piece in write(book, told_in(reader.entries(volume.entries), source.teller)):
                    file.write(piece.encode())
                    if output.tell() > GIVE_UP_AT * limit:
                        break
    return output.getvalue()


def _archives(source: Source, reader: Reader, book: Book, volume: _Volume, limit: int) -> Iterator[bytes]:
    archive = _archive(source, reader, book, volume, limit)
    if len(archive) <= limit:
        yield archive
        return
    for smaller in volume.divided(math.ceil(1.1 * len(archive) / limit)):
        yield from _archives(source, reader, book, smaller, limit)


def write_files(source: Source, book: Book, limit: int) -> dict[str, bytes]:
    """Both files: as they are, or in a zip if they are large, or in several zips if they are larger."""
    with journal.reading(source.database, source.stretch) as reader:
        whole = _Volume(range(reader.total), book.articles)
        archives = list(islice(_archives(source, reader, book, whole, limit), MOST_VOLUMES + 1))
    stem = file_stem(book.title)
    if len(archives) > MOST_VOLUMES:
        raise Refusal(
            f"The story is past the limit of {MOST_VOLUMES} files. The host's backups have all of it."
        )
    if len(archives) > 1:
        return {f"{stem}-{number}-of-{len(archives)}.zip": each for number, each in enumerate(archives, 1)}
    with ZipFile(io.BytesIO(archives[0])) as archive:
        if sum(file.file_size for file in archive.infolist()) <= limit:
            return {name: archive.read(name) for name in archive.namelist()}
    return {f"{stem}.zip": archives[0]}


async def _crew(context: Context) -> list[Article]:
    heroes = catalogue_of(context).heroes
    crew, portraits = await heroes.crew(context), await heroes.portraits(context)
    return [
        Article("The crew", each.name, each.about, "", False, portraits.get(id, ""))
        for id, each in crew.items()
    ]


async def _articles(context: Context, open_only: bool) -> list[Article]:
    codex = await Codex.of(context)
    secrets = {} if open_only else await codex.secrets()
    pictures = {picture.id: picture.base64 for picture in await context.records.all(Picture)}
    pages = [page for page in codex.visible if page.is_open or not open_only]
    pages.sort(key=lambda page: (list(KINDS).index(page.kind), fold(page.name)))
    return [
        Article(
            KINDS[page.kind].plural,
            page.name,
            page.text,
            re.sub(r"\nAs a foe: .*", "", secrets.get(page.id, "")),
            not page.is_open,
            pictures.get(page.id, ""),
        )
        for page in pages
    ]


async def export(request: Request, open_only: bool) -> Reply:
    services = request.services
    async with request.reading() as context:
        stretch = stretch_of(context, EVERYONE if open_only else context.viewer)
        book = Book(context.campaign.name, "", [*await _crew(context), *await _articles(context, open_only)])
    source = Source(services.store.path, stretch, services.catalogue.teller)
    job = Job(write_files, (source, book, min(request.interaction.filesize_limit, LARGEST_PART)))
    written: dict[str, bytes] = await services.workers.campaigns.run(job, request.caller.asker)
    files = [File(name, content, "The journal") for name, content in written.items()]
    text = "Here is the story so far, with the codex. The HTML file opens in any browser."
    if not open_only and not request.caller.in_private:
        text += " What is marked 🔒 is secret: `open_only:True` makes a copy to share."
    if len(files) > 1 and files[0].name.endswith(".zip"):
        return Reply(f"{text} It comes in {len(files)} parts.", private=True).with_files_apart(files)
    return Reply(text, files=files, private=True)
