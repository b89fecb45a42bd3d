"""A campaign's adventure packs, and its memory of past episodes."""

from pydantic import Field

from db.records import Record
from games.adventure.pack.plot import Plot
from games.adventure.pack.proving import faults_of
from games.adventure.pack.story import Story
from games.adventure.world.state import Chronicle
from games.facts import Filed
from games.text import fold, is_name

MAX_PACKS = 10


class Pack(Record):
    KIND = "pack"
    MOST = MAX_PACKS
    IS_PERSONAL = True

    plot: Plot | Story = Field(discriminator="version")

    @property
    def is_sound(self) -> bool:
        return isinstance(self.plot, Plot) or not faults_of(self.plot)

    @property
    def unique_name(self) -> str:
        return fold(self.plot.title)


class SavedChronicle(Chronicle, Record):
    """One for each campaign, under id 0."""

    KIND = "chronicle"
    MOST = 1

    @property
    def is_sound(self) -> bool:
        titles = [*self.played, *self.allies, *(thread.plot for thread in self.threads)]
        names = [thread.name for thread in self.threads]
        return len(titles) <= 1_000 and all(map(is_name, [*titles, *names]))


class PackFiled(Filed):
    TAG, KIND = "pack filed", "pack"
