"""A help page for each command, made from what Discord is told of it."""

from discord.app_commands import Command, Group

from cogs.common.catalogue import Catalogue
from cogs.common.declaration import AnyCommand
from cogs.common.markup import escape, fitted
from cogs.common.reply import Card


def commands_of(catalogue: Catalogue) -> dict[str, AnyCommand]:
    """By the name that is typed, such as "sheet" or "sheet show"."""
    commands = [command for game in catalogue.everything_on for command in game.app_commands]
    commands += [each for group in commands if isinstance(group, Group) for each in group.walk_commands()]
    return {command.qualified_name: command for command in commands}


def card_of(command: AnyCommand) -> Card:
    if isinstance(command, Command):
        lines = [
            f"`{option.display_name}`{'' if option.required else ' (optional)'}: {escape(option.description)}"
            for option in command.parameters
        ]
    else:
        lines = [f"`/{each.qualified_name}`: {escape(each.description)}" for each in command.commands]
    return Card(f"`/{command.qualified_name}`", fitted([f"{escape(command.description)}.", *lines], 1_800))
