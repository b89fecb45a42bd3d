"""The commands, which only name their options and actions."""

from typing import Literal

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.actions.uploads import act_on_upload
from cogs.common.pipeline import act, completer, show
from cogs.starguard import firing, roster, rulebooks, units
from games.starguard.order import EXAMPLE
from games.starguard.roster import MAX_FIGURES, Kind, Screen

Size = Literal["man", "small", "medium", "large", "structure"]
_LINES, _UNITS = completer(firing.suggestions), completer(roster.names)
_ARMOURS, _SPECIALS = completer(rulebooks.armour_names), completer(rulebooks.special_names)


class StarguardCog(
    commands.GroupCog, name="starguard", description="Starguard: the dice for your miniatures"
):
    @app_commands.command(description="Roll a volley: hits, screens, penetration and casualties")
    @app_commands.describe(what=EXAMPLE)
    @app_commands.autocomplete(what=_LINES)
    async def fire(self, interaction: Interaction, what: str) -> None:
        await act(interaction, firing.fire, what)

    @app_commands.command(description="A volley's exact chances, before you fire")
    @app_commands.describe(what=EXAMPLE)
    @app_commands.autocomplete(what=_LINES)
    async def odds(self, interaction: Interaction, what: str) -> None:
        await show(interaction, firing.show_odds, what)

    @app_commands.command(description="Start a battle: the whole roster at full strength, in turn 1")
    async def start(self, interaction: Interaction) -> None:
        await act(interaction, roster.start)

    @app_commands.command(description="Show the roster, with its casualties, damage and screens")
    async def status(self, interaction: Interaction) -> None:
        await show(interaction, roster.show)

    @app_commands.command(description="Begin a new turn, which restores the screens")
    async def turn(self, interaction: Interaction) -> None:
        await act(interaction, roster.new_turn)

    @app_commands.command(description="Put a squad, robots, a vehicle or a structure on the roster")
    @app_commands.describe(
        name="What a line of fire will call it",
        armor="Its armor class, such as C",
        kind="A squad unless you say. A robot larger than a man is a vehicle",
        figures="How many are in it: one unless you say",
        size="Man, or for a vehicle medium, unless you say",
        screened="It has a screen",
        matrix="A vehicle's special-damage matrix",
    )
    @app_commands.autocomplete(armor=_ARMOURS, matrix=_SPECIALS)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        armor: str,
        kind: Kind | None = None,
        figures: Range[int, 1, MAX_FIGURES] = 1,
        size: Size | None = None,
        screened: bool = False,
        matrix: str = "",
    ) -> None:
        await act(interaction, units.add, name, armor, kind, figures, size, screened, matrix)

    @app_commands.command(name="set", description="Correct a unit on the roster")
    @app_commands.describe(
        name="The unit",
        left="Figures still standing. For a vehicle, 0 or 1",
        carried="The penetrations that a robot carries",
        screen="Up, flared for this turn, or none at all",
        armor="Its armor class",
        matrix="A vehicle's special-damage matrix",
        repair="Clear a vehicle's or a structure's damage",
        figures="How many it has at full strength",
    )
    @app_commands.autocomplete(name=_UNITS, armor=_ARMOURS, matrix=_SPECIALS)
    async def set_unit(
        self,
        interaction: Interaction,
        name: str,
        left: Range[int, 0, MAX_FIGURES] | None = None,
        carried: Range[int, 0, 2] | None = None,
        screen: Screen | None = None,
        armor: str = "",
        matrix: str = "",
        repair: bool = False,
        figures: Range[int, 1, MAX_FIGURES] | None = None,
    ) -> None:
        await act(interaction, units.correct, name, left, carried, screen, armor, matrix, repair, figures)

    @app_commands.command(description="Take a unit off the roster")
    @app_commands.describe(name="The unit, or all")
    @app_commands.autocomplete(name=_UNITS)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await act(interaction, units.delete, name)

    @app_commands.command(description="Show a matrix, or list them all")
    @app_commands.describe(name="A weapon, a vehicle's special damage, or the vehicle chart")
    @app_commands.autocomplete(name=completer(rulebooks.names))
    async def matrix(self, interaction: Interaction, name: str = "") -> None:
        await show(interaction, rulebooks.show, name)

    @app_commands.command(description="Download the matrices as CSV, to fill in from your rulebook")
    async def template(self, interaction: Interaction) -> None:
        await show(interaction, rulebooks.template)

    @app_commands.command(description="GM: load weapons, the vehicle chart or special damage from CSV")
    @app_commands.describe(file="A spreadsheet saved as CSV, with the template's headings")
    async def load(self, interaction: Interaction, file: Attachment) -> None:
        await act_on_upload(interaction, file, rulebooks.MAX_UPLOAD, rulebooks.load)

    @app_commands.command(description="GM: remove a matrix that was loaded")
    @app_commands.describe(name="The matrix, or all")
    @app_commands.autocomplete(name=completer(rulebooks.loaded_names))
    async def unload(self, interaction: Interaction, name: str) -> None:
        await act(interaction, rulebooks.unload, name)
