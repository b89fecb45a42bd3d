"""A season's story as messages. What one move tells can be longer than a message."""

from cogs.adventure.telling import joined, line_of
from cogs.common.markup import escape
from cogs.common.reply import File, Reply
from cogs.season.cards import card_for
from cogs.season.pictures import banner_for
from games.season import chronicle
from games.season.world.state import Season
from games.text import file_stem, shorten
from games.turns import Event

# The runner adds a line for each of up to five heroes who have yet to vote.
PASSAGE_LIMIT = 1_400


def story(events: list[Event]) -> str:
    lines = [line_of(event) for event in events]
    for at in range(1, len(events)):
        if events[at - 1].kind == events[at].kind == "story":  # Such as one epilogue after another.
            lines[at] = f"\n{lines[at]}"
    return shorten(joined(lines), PASSAGE_LIMIT)


def _fits(events: list[Event]) -> bool:
    return sum(len(line_of(event)) + 2 for event in events) <= PASSAGE_LIMIT


def passages(events: list[Event]) -> list[list[Event]]:
    """A message's worth each, broken at headings where that can be done. The chronicle is a file."""
    sections: list[list[Event]] = [[]]
    for event in (each for each in events if not each.kind.startswith("chronicle")):
        if event.kind in ("chapter", "scene") or not _fits([*sections[-1], event]):
            sections.append([])
        sections[-1].append(event)
    found: list[list[Event]] = [[]]
    for section in sections:
        if found[-1] and not _fits([*found[-1], *section]):
            found.append([])
        found[-1] += section
    return found


def _chronicle_file(season: Season) -> File:
    title = chronicle.title_of(season)
    blocks = [f"# {escape(title)}"]
    for heading, paragraphs in chronicle.parts(season):
        blocks += [f"## {escape(heading)}", *map(escape, paragraphs)]
    return File(f"{file_stem(title)}.md", "\n\n".join(blocks).encode() + b"\n", "The chronicle")


def board(season: Season, recent: list[Event]) -> Reply:
    reply = Reply(story(passages(recent)[-1]), card_for(season), banner=banner_for(season, recent))
    if season.outcome in ("won", "lost"):
        reply.files = [_chronicle_file(season)]
    return reply
