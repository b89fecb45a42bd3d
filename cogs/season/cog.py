"""The commands, which only name their options and actions."""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.pipeline import act, completer, show
from cogs.season import editing, seasons
from games.season.world.state import CLOCK_SIZE, MAX_CREDITS, MAX_PRICE, MOST_STANDING
from games.season.writing.content import Site

LEAST_STANDING = -MOST_STANDING
_FACTIONS, _HOLDERS, _HEXES = map(completer, (editing.factions, editing.holders, editing.hexes))


class SeasonCog(
    commands.GroupCog, name="season", description="A campaign of episodes, in a sector that remembers you"
):
    edit = app_commands.Group(name="edit", description="GM: change the season")

    @app_commands.command(description="Start a season for one to six players, or go on from the last")
    @app_commands.describe(
        run_by_gm="GM: run the jobs yourself", new_sector="Roll a new sector, and forget the last one"
    )
    async def start(
        self, interaction: Interaction, run_by_gm: bool | None = None, new_sector: bool = False
    ) -> None:
        await act(interaction, seasons.start, run_by_gm, new_sector)

    @app_commands.command(description="The map, the ship, your standings and the jobs on offer")
    async def status(self, interaction: Interaction) -> None:
        await act(interaction, seasons.status)

    @app_commands.command(description="Go ashore. Join brings you back, between jobs")
    async def leave(self, interaction: Interaction) -> None:
        await act(interaction, seasons.leave)

    @app_commands.command(description="Stop the season, unfinished")
    async def end(self, interaction: Interaction) -> None:
        await show(interaction, seasons.confirm_end)

    @edit.command(description="GM: change a faction")
    @app_commands.describe(
        which="The faction",
        name="With its article: the Iron Combine",
        aim="Such as: Own every jump point",
        clock="A full clock brings the finale",
        standing="The crew's. At 2 it is a friend, and at −2 an enemy",
    )
    @app_commands.autocomplete(which=_FACTIONS)
    async def faction(
        self,
        interaction: Interaction,
        which: str,
        name: str | None = None,
        aim: str | None = None,
        clock: Range[int, 0, CLOCK_SIZE] | None = None,
        standing: Range[int, LEAST_STANDING, MOST_STANDING] | None = None,
    ) -> None:
        await act(interaction, editing.faction, which, name, aim, clock, standing)

    @edit.command(description="GM: change a hex of the map")
    @app_commands.describe(
        which="Such as C3", name="Its new name", holder="A faction, or Nobody", site="What is there"
    )
    @app_commands.autocomplete(which=_HEXES, holder=_HOLDERS)
    async def hex(
        self,
        interaction: Interaction,
        which: str,
        name: str | None = None,
        holder: str | None = None,
        site: Site | None = None,
    ) -> None:
        await act(interaction, editing.hex, which, name, holder, site)

    @edit.command(description="GM: change a job on offer, or add one of your own")
    @app_commands.describe(
        which="Leave it out to add a job",
        title="What the crew know it as",
        text="The offer, in a sentence or two",
        price="In credits",
        patron="Who hires them",
        rival="Who is in their way",
        at="Its hex",
        backer="The patron's faction, or Nobody",
        against="The faction that gains if it fails",
        remove="Take it off the list",
    )
    @app_commands.autocomplete(which=completer(editing.jobs), at=_HEXES, backer=_HOLDERS, against=_FACTIONS)
    async def job(
        self,
        interaction: Interaction,
        which: str | None = None,
        title: str | None = None,
        text: str | None = None,
        price: Range[int, 0, MAX_PRICE] | None = None,
        patron: str | None = None,
        rival: str | None = None,
        at: str | None = None,
        backer: str | None = None,
        against: str | None = None,
        remove: bool = False,
    ) -> None:
        changes = {"title": title, "text": text, "price": price, "patron": patron, "rival": rival}
        await act(
            interaction,
            editing.job,
            which,
            remove,
            changes | {"cell": at, "backer": backer, "against": against},
        )

    @edit.command(description="GM: change the crew's credits, where they are, or who runs their jobs")
    @app_commands.describe(
        credits="How many they have", at="The ship's hex", run_by_gm="You run the jobs, rather than the bot"
    )
    @app_commands.autocomplete(at=_HEXES)
    async def crew(
        self,
        interaction: Interaction,
        credits: Range[int, 0, MAX_CREDITS] | None = None,
        at: str | None = None,
        run_by_gm: bool | None = None,
    ) -> None:
        await act(interaction, editing.crew, credits, at, run_by_gm)
