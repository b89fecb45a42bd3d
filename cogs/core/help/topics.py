"""The help pages."""

import re

from cogs.common.catalogue import Catalogue, catalogue_of
from cogs.common.context import Context
from cogs.common.controls import Action, Option, Stale, in_rows, key_of
from cogs.common.declaration import AnyCommand, Topic
from cogs.common.reply import Card, Choice, Reply
from cogs.core.help import welcome
from cogs.core.help.commands import card_of, commands_of
from games.text import containing, find_all, find_exact, pick_name

TOPIC = Action("help.topic", writes=False)
READ = Action("help.read", writes=False)


START, RULES, GAME_LIST, CREDITS = "Start here", "How to play", "The games", "Credits"


def topics_of(catalogue: Catalogue) -> dict[str, Topic]:
    """Those of the games that are on."""
    declared = [topic for declaration in catalogue.everything_on for topic in declaration.help]
    return {topic.title: topic for topic in sorted(declared, key=lambda topic: topic.place)}


def _page(catalogue: Catalogue, topic: Topic) -> Reply:
    if topic.title == START:
        return welcome.first_things(catalogue)
    if topic.title == GAME_LIST:
        return _games(catalogue, topic)
    credits = [
        f"**{game.title}** {game.credit}\n" for game in catalogue.games.values() if topic.title == CREDITS
    ]
    card = Card(topic.title, "".join([*credits, "\n", topic.text]).strip())
    return Reply(card=card, rows=[catalogue.heroes.first_steps] if topic.title == RULES else [])


def _games(catalogue: Catalogue, topic: Topic) -> Reply:
    choices, buttons = [], []
    for game in catalogue.games_on:
        button = (
            game.invitations[0].button._replace(label=game.title, emoji=None) if game.invitations else None
        )
        line = f"**{game.title}**, {game.about} · `{game.start}`"
        choices.append(Choice(line, button.target.path if button else "", "Play"))
        buttons += [button] if button else []
    return Reply(card=Card(topic.title, choices=choices, closing=topic.text.strip()), rows=in_rows(buttons))


def _command_page(command: AnyCommand, topics: dict[str, Topic]) -> Reply:
    """With a way on to the topics that speak of it most."""
    mention = re.compile(rf"`/{command.qualified_name}\b")
    speaking = [topic for topic in topics.values() if mention.search(topic.text)]
    speaking.sort(key=lambda topic: -len(mention.findall(topic.text)))
    buttons = [READ.button(topic.title, key_of(topic.title), emoji="📖") for topic in speaking[:3]]
    return Reply(card=card_of(command), rows=[buttons])


async def show(context: Context, typed: str | None) -> Reply:
    topics, commands = topics_of(catalogue_of(context)), commands_of(catalogue_of(context))
    typed = (typed or START).strip()
    name = find_exact(typed, topics) or find_exact(typed.removeprefix("/"), commands)
    if name is None:
        names = list(topics) if find_all(typed, list(topics)) else [*topics, *commands]
        name = pick_name(typed.removeprefix("/"), names, "help topic")
    reply = (
        _page(catalogue_of(context), topics[name])
        if name in topics
        else _command_page(commands[name], topics)
    )
    options = [Option(other.title, other.title, other.about) for other in topics.values()]
    reply.rows = [*reply.rows, TOPIC.menu("Rules and more…", options)]
    return reply.privately()


@welcome.GAMES.handler
async def list_games(context: Context) -> Reply:
    """The welcome is everyone's, so it stays as it is."""
    return (await show(context, GAME_LIST)).in_place_if(context.user.message_is_private)


@TOPIC.handler
async def choose(context: Context) -> Reply:
    return (await show(context, context.user.chosen)).replacing()


@READ.handler
async def read(context: Context, key: str) -> Reply:
    for title in topics_of(catalogue_of(context)):
        if key_of(title) == key:
            return (await show(context, title)).replacing()
    raise Stale


async def titles(context: Context, typed: str) -> list[str]:
    return containing(
        typed,
        [*topics_of(catalogue_of(context)), *(f"/{name}" for name in commands_of(catalogue_of(context)))],
    )
