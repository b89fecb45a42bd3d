"""The help pages."""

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


class _Help(Data):
    topics: list[Topic]


TOPICS = {topic.title: topic for topic in load(__package__, "topics.toml", _Help).topics}
FIRST = next(iter(TOPICS))


async def show(context: Context, typed: str | None) -> Reply:
    topic = TOPICS[pick_name(typed, list(TOPICS), "help topic") if typed else FIRST]
    options = [Option(other.title, other.title, other.about) for other in TOPICS.values()]
    rows: list[Row] = [TOPIC.menu("More topics…", options)]
    if topic.title == FIRST:
        rows.append(no_hero().buttons)
    return Reply(card=Card(topic.title, topic.text.strip()), rows=rows, private=True)


@TOPIC.handler
async def choose(context: Context) -> Reply:
    return (await show(context, context.user.chosen)).replacing()


async def titles(context: Context, typed: str) -> list[str]:
    return containing(typed, TOPICS)
