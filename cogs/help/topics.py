"""The help pages."""

from cogs.common.catalogue import GAMES
from cogs.common.context import Context
from cogs.common.controls import Action, Option, Row
from cogs.common.party import containing, no_hero
from cogs.common.reply import Card, Reply
from games.data import Data, load
from games.text import pick_name

TOPIC = Action("help.topic", writes=False)


class Topic(Data):
    title: str
    about: str
    text: str
    # The game that it is about, if it is of no use without that one.
    game: str = ""


class _Help(Data):
    topics: list[Topic]


TOPICS = {topic.title: topic for topic in load(__package__, "topics.toml", _Help).topics}
FIRST, GAME_LIST = "How to play", "The games"


def _offered(context: Context) -> dict[str, Topic]:
    games = context.door.games
    lines = [f"`{GAMES[game].start}` · **{GAMES[game].title}**, {GAMES[game].about}" for game in games]
    topics = {title: topic for title, topic in TOPICS.items() if topic.game in ("", *games)}
    listing = topics[GAME_LIST]
    return topics | {GAME_LIST: listing.model_copy(update={"text": "\n".join([*lines, "", listing.text])})}


async def show(context: Context, typed: str | None) -> Reply:
    topics = _offered(context)
    topic = topics[pick_name(typed, list(topics), "help topic") if typed else next(iter(topics))]
    options = [Option(other.title, other.title, other.about) for other in topics.values()]
    rows: list[Row] = [TOPIC.menu("More topics…", options)]
    card = Card(topic.title, topic.text.strip())
    if topic.title == FIRST:
        others = [GAMES[game].title for game in context.door.games if game != topic.game]
        card.footer = f"In the menu: {' · '.join(others)}" * bool(others)
        rows.append(no_hero().buttons)
    return Reply(card=card, rows=rows, private=True)


@TOPIC.handler
async def choose(context: Context) -> Reply:
    return (await show(context, context.user.chosen)).replacing()


async def titles(context: Context, typed: str) -> list[str]:
    return containing(typed, _offered(context))
