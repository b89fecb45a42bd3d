"""The commands, which only name their options and actions."""

from functools import partial
from typing import Literal

from discord import Attachment, Interaction, User, app_commands
from discord.ext import commands

from cogs.art import uploaded
from cogs.common.actions.uploads import act_on_upload
from cogs.common.pipeline import act, completer, show
from cogs.core.campaigns.finding import campaign_names
from cogs.operation_future.party.party import playable_names, usable_names, visible_names
from cogs.operation_future.roll import panel
from cogs.operation_future.sheet import cards, creating, editing, form, gear, managing, portraits, transfer
from games.operation_future.sheets.sheet import Kind

_PLAYABLE = completer(playable_names)
_USABLE = completer(usable_names)
_VISIBLE = completer(visible_names)
_WHO = "Which sheet, if not your own hero's"


class SheetCog(commands.GroupCog, name="sheet", description="Heroes, companions, NPCs and the starship"):
    @app_commands.command(description="Start a blank sheet")
    @app_commands.describe(name="Its name", kind="A hero unless you say")
    async def create(
        self, interaction: Interaction, name: str, kind: Literal["hero", "companion", "npc", "ship"] = "hero"
    ) -> None:
        await act(interaction, creating.create, name, Kind(kind))

    @app_commands.command(description="Make a hero from one short form")
    async def guide(self, interaction: Interaction) -> None:
        await show(interaction, creating.guide)

    @app_commands.command(description="Get a ready-made hero")
    @app_commands.describe(name="Your own name for them")
    async def random(self, interaction: Interaction, name: str = "") -> None:
        await act(interaction, creating.ready_made, name)

    @app_commands.command(name="show", description="Show a sheet")
    @app_commands.describe(name=_WHO)
    @app_commands.autocomplete(name=_VISIBLE)
    async def show_sheet(self, interaction: Interaction, name: str | None = None) -> None:
        await show(interaction, cards.show, name)

    @app_commands.command(description="Open a private tap-to-roll panel")
    @app_commands.describe(name=_WHO)
    @app_commands.autocomplete(name=_PLAYABLE)
    async def panel(self, interaction: Interaction, name: str | None = None) -> None:
        await show(interaction, panel.open_named, name)

    @app_commands.command(name="set", description="Set stats and skills")
    @app_commands.describe(values="intellect 3 sensors 2 biology 2", name=_WHO)
    @app_commands.autocomplete(name=_USABLE)
    async def set_values(self, interaction: Interaction, values: str, name: str | None = None) -> None:
        await act(interaction, editing.set_values, values, name)

    @app_commands.command(description="Edit stats, skills, gear, abilities and notes in a form")
    @app_commands.describe(name=_WHO)
    @app_commands.autocomplete(name=_USABLE)
    async def edit(self, interaction: Interaction, name: str | None = None) -> None:
        await show(interaction, form.open_named, name)

    @app_commands.command(description="Add gear, abilities, a starship's features or a note")
    @app_commands.describe(
        gear="Items, with commas between",
        ability="Special abilities, with commas between",
        feature="Special features of the crew's starship",
        note="A line for the notes",
        name=_WHO,
    )
    @app_commands.autocomplete(name=_USABLE)
    async def add(
        self,
        interaction: Interaction,
        gear: str = "",
        ability: str = "",
        feature: str = "",
        note: str = "",
        name: str | None = None,
    ) -> None:
        await act(interaction, editing.add, gear, ability, feature, note, name)

    @app_commands.command(description="Take an item, ability, feature or skill off a sheet")
    @app_commands.describe(what="Its name", name=_WHO)
    @app_commands.autocomplete(what=completer(editing.belongings), name=_USABLE)
    async def remove(self, interaction: Interaction, what: str, name: str | None = None) -> None:
        await act(interaction, editing.remove, what, name)

    @app_commands.command(description="Spend an advance on a skill, or three on a stat")
    @app_commands.describe(what="The skill or stat", name=_WHO)
    @app_commands.autocomplete(name=_PLAYABLE)
    async def improve(self, interaction: Interaction, what: str, name: str | None = None) -> None:
        await act(interaction, editing.improve, what, name)

    @app_commands.command(description="Set a portrait from a picture or a link")
    @app_commands.describe(picture="A picture to upload", link="A link to one, or none", name=_WHO)
    @app_commands.autocomplete(name=_PLAYABLE)
    async def portrait(
        self,
        interaction: Interaction,
        picture: Attachment | None = None,
        link: str = "",
        name: str | None = None,
    ) -> None:
        if picture:
            action = partial(portraits.set_picture, name=name)
            await act_on_upload(interaction, picture, uploaded.MAX_UPLOAD, action)
        else:
            await act(interaction, portraits.set_link, link, name)

    @app_commands.command(description="Rename a sheet")
    @app_commands.describe(to="The new name", name=_WHO)
    @app_commands.autocomplete(name=_PLAYABLE)
    async def rename(self, interaction: Interaction, to: str, name: str | None = None) -> None:
        await act(interaction, editing.rename, to, name)

    @app_commands.command(name="list", description="List the campaign's sheets")
    async def list_sheets(self, interaction: Interaction) -> None:
        await show(interaction, managing.list_sheets)

    @app_commands.command(description="Choose which of your sheets you are playing")
    @app_commands.describe(name="The sheet")
    @app_commands.autocomplete(name=_PLAYABLE)
    async def use(self, interaction: Interaction, name: str) -> None:
        await act(interaction, managing.use, name)

    @app_commands.command(description="Hand a sheet over to another player")
    @app_commands.describe(to="Its new owner", name=_WHO)
    @app_commands.autocomplete(name=_PLAYABLE)
    async def give(self, interaction: Interaction, to: User, name: str | None = None) -> None:
        await act(interaction, managing.give, to.id, to.display_name, to.bot, name)

    @app_commands.command(description="Copy a sheet to another campaign in this server")
    @app_commands.describe(campaign="Where to", name=_WHO)
    @app_commands.autocomplete(campaign=completer(campaign_names), name=_PLAYABLE)
    async def copy(self, interaction: Interaction, campaign: str, name: str | None = None) -> None:
        await act(interaction, transfer.copy, campaign, name)

    @app_commands.command(description="Delete a sheet, after a confirmation")
    @app_commands.describe(name=_WHO)
    @app_commands.autocomplete(name=_PLAYABLE)
    async def delete(self, interaction: Interaction, name: str | None = None) -> None:
        await show(interaction, managing.confirm_delete, name)

    @app_commands.command(description="Download a sheet as a file")
    @app_commands.describe(name=_WHO)
    @app_commands.autocomplete(name=_VISIBLE)
    async def export(self, interaction: Interaction, name: str | None = None) -> None:
        await show(interaction, transfer.export, name)

    @app_commands.command(
        name="import", description="Import a sheet from a file, or leave it bare to paste one"
    )
    @app_commands.describe(file="An export, or lines such as Intellect: 3", name="A new name for it")
    async def import_sheet(
        self, interaction: Interaction, file: Attachment | None = None, name: str = ""
    ) -> None:
        if file:
            action = partial(transfer.import_file, name=name)
            await act_on_upload(interaction, file, transfer.MAX_UPLOAD, action)
        else:
            await show(interaction, transfer.paste_form, name)


class GearCog(commands.GroupCog, name="gear", description="Hand things over, and use the ship's hold"):
    @app_commands.command(description="Hand gear to another hero")
    @app_commands.describe(what="Items, with commas between", to="Who gets it")
    @app_commands.autocomplete(what=completer(gear.carried), to=_VISIBLE)
    async def give(self, interaction: Interaction, what: str, to: str) -> None:
        await act(interaction, gear.give, what, to)

    @app_commands.command(description="Put gear in the hold of the crew's starship")
    @app_commands.describe(what="Items, with commas between")
    @app_commands.autocomplete(what=completer(gear.carried))
    async def stow(self, interaction: Interaction, what: str) -> None:
        await act(interaction, gear.stow, what)

    @app_commands.command(description="Take cargo from the hold of the crew's starship")
    @app_commands.describe(what="Items, with commas between")
    @app_commands.autocomplete(what=completer(gear.in_hold))
    async def take(self, interaction: Interaction, what: str) -> None:
        await act(interaction, gear.take, what)
