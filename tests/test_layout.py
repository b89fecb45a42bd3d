"""What import-linter can't say about the folders."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

from bot.local.world import open_world
from cogs.common.catalogue import Catalogue
from cogs.core.declaration import CORE
from games.dice.source import Dice
from tests.support.play import Clock, Play

ROOT = Path(__file__).parents[1]
MOST_MODULES = 20


def test_no_folder_is_too_full_to_take_in():
    modules = [path for top in ("bot", "cogs", "db", "games") for path in (ROOT / top).rglob("[!_]*.py")]
    sizes = Counter(path.parent.relative_to(ROOT).as_posix() for path in modules)
    assert {folder for folder, size in sizes.items() if size > MOST_MODULES} == set()


async def test_the_core_is_a_whole_bot_with_no_game(tmp_path):
    async with open_world(
        tmp_path / "a.db", Dice(seed=1), Clock(), Catalogue(CORE), has_banners=False
    ) as world:
        await world.appoint_gm()
        play = Play(world)
        assert "It begins" in await play("@gm /solo", "@gm click Begin here")
        assert "🔮 Yes" in await play("/oracle Is it locked?", dice=[2])
        await play("@gm /clock add name:Doom", "@gm /codex add name:Zarn")
        assert "undid" in await play("@gm /undo")
        assert "Main Campaign" in await play("/campaign show")
        story = (await play("@gm /journal export")).files["main-campaign.md"].decode()
        assert "Is it locked?" in story and "Doom" in story
    assert world.env.errors == []


def test_a_declaration_is_enough_to_word_its_facts_in_a_new_process():
    script = """
from cogs.common.catalogue import Catalogue
from cogs.core.declaration import CORE
from cogs.operation_future.declaration import GAME
from games.operation_future.facts import ItemFound
teller, fact = Catalogue(CORE, [GAME]).teller, ItemFound(hero="Gidget", item="Rope")
print(teller.summary_of(fact), teller.lines_of(fact)[0].text, sep="|")
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    sentence = "Gidget spent a Hero Point to have just the thing: Rope"
    assert said.strip() == f"{sentence}|{sentence}."
