"""What a newcomer sees first: when the bot joins a server, and as /help opens."""

import logging

import discord

from cogs.art import banners
from cogs.common.actions.services import Services
from cogs.common.catalogue import Catalogue
from cogs.common.controls import PRIMARY, Action
from cogs.common.declaration import Invitation
from cogs.common.fair_queue import Asker
from cogs.common.messages.components import Origin
from cogs.common.messages.delivery import SENDING_FAILURES
from cogs.common.messages.renderer import UPLOAD_LIMIT, Destination
from cogs.common.reply import Card, Choice, Colour, Reply
from db.campaigns import linked_campaign
from db.records import SCOPE_WIDE, Records
from games.text import listed

logger = logging.getLogger(__name__)

GAMES = Action("help.games", writes=False)
NAME = "Space Opera GM"


def first_things(catalogue: Catalogue) -> Reply:
    """Three at most, however many commands there are."""
    games = catalogue.games_on
    invitations = list(games[0].invitations[:2]) if games else []
    if others := [game.title for game in games[1:]]:
        invitations.append(Invitation(f"**Other games:** {listed(others)}.", GAMES.button("Games")))
    buttons = [each.button for each in invitations]
    buttons[:1] = [button._replace(style=PRIMARY) for button in buttons[:1]]
    choices = [Choice(each.text, each.button.target.path) for each in invitations]
    text = "Nothing needs setting up." if invitations else "`/roll 2d6` rolls the dice."
    return Reply(card=Card("What shall we play?", text, Colour.HERO, choices=choices), rows=[buttons])


def _channel_for(guild: discord.Guild) -> discord.TextChannel | None:
    """Where the server greets its own newcomers, or else the first that everyone can read."""
    public = [each for each in guild.text_channels if each.permissions_for(guild.default_role).view_channel]
    choices = [*filter(None, [guild.system_channel]), *public]
    return next((each for each in choices if guild.me and each.permissions_for(guild.me).send_messages), None)


async def greet(guild: discord.Guild, services: Services) -> None:
    channel = _channel_for(guild)
    if channel is None:
        return
    reply = first_things(services.catalogue)
    assert reply.card
    reply.card.footer = "⟦/help⟧ brings this back, with the rules."
    reply.banner = banners.title_card(NAME, "Welcome aboard", "The Long Odds")
    async with services.store.transaction(guild.id, writes=False) as transaction:
        campaign = await linked_campaign(Records(transaction, guild.id, SCOPE_WIDE), channel.id, None)
    upload_limit = UPLOAD_LIMIT if channel.permissions_for(guild.me).attach_files else 0
    to = Destination(Origin(guild.id, campaign), upload_limit, Asker(guild.id, 0))
    try:
        await channel.send(**await services.renderer.parts(reply, to))
    except SENDING_FAILURES as error:
        logger.info("A server couldn't be welcomed: %s", error)
