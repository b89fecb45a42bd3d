"""Playing an episode's rules with scripted dice."""

from pathlib import Path

from bot.listener.ear import load_listening
from games.adventure.game import ADVENTURE
from games.adventure.pack.packs import bundled_plot, bundled_titles, read_pack
from games.adventure.play import difficulty, planning
from games.adventure.world.state import Chronicle, Hero
from games.dice.source import Dice
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.sheet import Sheet
from games.season import finale
from games.season.writing import content
from games.season.writing.roles import MAX_FACTION, MAX_PERSON, MAX_PLACE

ROOT = Path(__file__).parents[2]
PACK_1 = (ROOT / "tests/fixtures/pack-v1.toml").read_text(encoding="utf-8")
PACK_2 = (ROOT / "tests/fixtures/pack-v2.toml").read_text(encoding="utf-8")


class Evening:
    """Heroes with 4 in every stat and Sensors 3, just after Begin. Every scripted face must be used."""

    def __init__(self, pack=PACK_2, players=1, chronicle=None):
        plot = read_pack(pack) if isinstance(pack, str) else pack
        self.episode = planning.plan(plot, chronicle or Chronicle(), HouseRules(), Dice(seed=1))
        for player in range(1, players + 1):
            stats = dict.fromkeys(HouseRules().stats, 4)
            sheet = Sheet(name=f"H{player}", stats=stats, skills={"Sensors": 3}, hero_points=3)
            self.episode.heroes[player] = Hero(player=player, sheet=sheet, present=True)
        self.hero = self.episode.heroes[1]
        self.sheet = self.hero.sheet
        self.opening = self("begin")

    def moves(self, player=1):
        return {move.key: move.label for move in ADVENTURE.moves(self.episode, player) if not move.by_command}

    def _told(self, act, faces):
        dice = Dice([*faces, 99], seed=0)
        events = act(dice)
        assert list(dice.script) == [99] and all(event.fact for event in events)
        ADVENTURE.check(self.episode)
        ADVENTURE.check_saved(self.episode)
        return " ".join(event.text for event in events)

    def __call__(self, key, *faces, player=None, **answers):
        player = player or ADVENTURE.waiting_for(self.episode)[0]
        assert key in [move.key for move in ADVENTURE.moves(self.episode, player)]
        return self._told(lambda dice: ADVENTURE.apply(self.episode, player, key, dice, answers), faces)

    def do(self, text, *faces, player=1):
        return self._told(
            lambda dice: ADVENTURE.hear(self.episode, player, text, dice, load_listening().ear()), faces
        )

    def at(self, place, *facts):
        """As if the crew had come there, with those things done."""
        self.episode.facts |= {place, *facts}
        self.episode.place = place
        return self

    @property
    def odds(self):
        return difficulty.offer_for_idea(self.episode, self.hero.ruling).odds


SCRIPTS = {title: script for title, (_, script) in content.side_jobs().items()} | content.finales()
_PEOPLE = ("patron", "rival", "leader", "agent", "scheme", *finale.VILLAINS, *finale.ALLIES)
LONGEST_CAST = {role: role.title().ljust(MAX_PERSON, "w") for role in _PEOPLE} | {"place": "W" * MAX_PLACE}
LONGEST_CAST |= dict.fromkeys(("faction", "friends", "sector"), "w" * MAX_FACTION)
EVERY_TITLE = [*bundled_titles(), *SCRIPTS]


def story_called(title):
    """An adventure, or a season's job or finale."""
    return SCRIPTS[title].cast(LONGEST_CAST) if title in SCRIPTS else bundled_plot(title)
