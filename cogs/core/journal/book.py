"""The story as a file, in Markdown or HTML. Each is written a piece at a time."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from importlib import resources
from itertools import groupby
from typing import NamedTuple

from cogs.common.markup import escape
from cogs.common.story import Line, Style, Teller
from db.log import Entry


class Article(NamedTuple):
    """A codex page, as one reader may see it."""

    group: str
    name: str
    text: str
    secret: str
    is_hidden: bool
    # A JPEG, in base64.
    picture: str


class Book(NamedTuple):
    title: str
    preface: str
    articles: Sequence[Article] = ()


class Told(NamedTuple):
    line: Line
    is_secret: bool
    # On the first line of each day.
    date: str


def told_in(entries: Iterable[Entry], teller: Teller) -> Iterator[Told]:
    last_day = None
    for entry in entries:
        day = datetime.fromtimestamp(entry.at, UTC).date()
        for line in teller.lines(entry):
            yield Told(
                line, not entry.is_public, "" if day == last_day else f"{day:%A} {day.day} {day:%B %Y}"
            )
            last_day = day


def _in_markdown(text: str) -> str:
    """Beyond what Discord would read as markup, a file's readers know entities and underlined headings."""
    escaped = re.sub(r"&(?=#?\w+;)|^=|(?<=^\d)\)", r"\\\g<0>", escape(text), flags=re.MULTILINE)
    return re.sub(r"\n+", "\n\n", escaped)


def _markdown_line(line: Line, lock: str) -> str:
    text, speaker = _in_markdown(line.text), _in_markdown(line.speaker)
    return {
        Style.CHAPTER: f"## {lock}{text}",
        Style.SCENE: f"### {lock}{text}",
        Style.PROSE: f"{lock}{text} — {speaker}" if speaker else f"{lock}{text}",
        Style.SPEECH: f"{lock}**{speaker}:** {text}",
        Style.EVENT: f"> {lock}{line.icon} {' '.join(text.split())}",
    }[line.style]


def as_markdown(book: Book, story: Iterable[Told]) -> Iterator[str]:
    yield f"# {_in_markdown(book.title)}\n"
    if book.preface:
        yield f"\n*{_in_markdown(book.preface)}*\n"
    for line, is_secret, date in story:
        if date:
            yield f"\n*{date}*\n"
        yield f"\n{_markdown_line(line, '🔒 ' * is_secret)}\n"
    for group, articles in groupby(book.articles, key=lambda article: article.group):
        yield f"\n## {group}\n"
        for article in articles:
            yield f"\n### {'🔒 ' * article.is_hidden}{_in_markdown(article.name)}\n"
            if article.text:
                yield f"\n{_in_markdown(article.text)}\n"
            if article.secret:
                yield f"\n🔒 {_in_markdown(article.secret)}\n"


def _element(tag: str, inner: str, *classes: str) -> str:
    named = " ".join(filter(None, classes))
    return f'<{tag} class="{named}">{inner}</{tag}>\n' if named else f"<{tag}>{inner}</{tag}>\n"


def _html_line(line: Line, secret: str) -> str:
    text, speaker = html.escape(line.text), html.escape(line.speaker)
    if line.style in (Style.CHAPTER, Style.SCENE):
        return _element("h2" if line.style is Style.CHAPTER else "h3", text, secret)
    if line.style is Style.SPEECH:
        return _element("p", f"<b>{speaker}</b> {text}", "speech", secret)
    if line.style is Style.EVENT:
        return _element("p", f"{line.icon} {text}", "event", secret)
    return _element("p", f"{text} <cite>— {speaker}</cite>" if speaker else text, secret)


def _html_article(article: Article) -> str:
    name = html.escape(article.name)
    parts = [_element("h3", name, "secret" * article.is_hidden)]
    if article.picture:
        parts.append(f'<img alt="{name}" src="data:image/jpeg;base64,{html.escape(article.picture)}">\n')
    if article.text:
        parts.append(_element("p", html.escape(article.text)))
    if article.secret:
        parts.append(_element("p", html.escape(article.secret), "secret"))
    return _element("article", "".join(parts))


def as_html(book: Book, story: Iterable[Told]) -> Iterator[str]:
    """One file that fetches nothing and runs nothing."""
    head = resources.files(__package__).joinpath("data", "head.html").read_text(encoding="utf-8")
    yield head + _element("title", html.escape(book.title)) + _element("h1", html.escape(book.title))
    if book.preface:
        yield _element("p", html.escape(book.preface), "date")
    for line, is_secret, date in story:
        if date:
            yield _element("p", date, "date")
        yield _html_line(line, "secret" * is_secret)
    for group, articles in groupby(book.articles, key=lambda article: article.group):
        yield _element("h2", group)
        yield from map(_html_article, articles)
