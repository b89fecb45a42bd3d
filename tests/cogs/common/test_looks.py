"""How messages are laid out and dressed."""

import json
import os
import re
from random import Random

import pytest
from PIL import Image

from bot import emojis
from bot.local.embed_renderer import EmbedRenderer
from bot.local.world import open_world
from cogs.common.controls import Button, Target
from cogs.common.fair_queue import Asker
from cogs.common.markup import emoji, escape, prose
from cogs.common.messages.components import CONTAINER, GALLERY, ROW, SECTION, THUMBNAIL, Origin, walk
from cogs.common.messages.look import Emoji, Look
from cogs.common.messages.renderer import Destination, Renderer
from cogs.common.reply import Card, Choice, File, Reply
from cogs.common.worker import Job
from games.dice.source import Dice
from harness.limits import LAYOUT, check_message
from tests.cogs.adventure.test_adventure import lighthouse
from tests.support.play import Clock, Play

LOOK = Look({"roll": 1, "sheet show": 2}, {"d6_3": Emoji("<:d6_3_1:9>", "")})
FAILURE = "/roll intellect sensors tn:30 # Scan"


def parts_of(message, kind):
    return [part for part in walk(message["components"]) if part["type"] == kind]


@pytest.mark.parametrize(
    ("markdown", "dressed"),
    [
        ("Try `/sheet show`.", "Try </sheet show:2>."),
        (prose("⟦/roll 2d6 + 1⟧"), "</roll:1> `2d6 + 1`"),
        ("`/sheet` and `/nothing` and `roll`", "`/sheet` and `/nothing` and `roll`"),
        ("```\n`/roll`\n```", "```\n`/roll`\n```"),
        (emoji("d6_3", "3") + emoji("d6_4", "**4**"), "<:d6_3_1:9>**4**"),
        (escape("\\") + emoji("d6_3", "3"), "\\\\<:d6_3_1:9>"),
    ],
)
def test_our_commands_become_mentions_and_our_dice_emojis(markdown, dressed):
    assert LOOK.dressed(markdown) == dressed


def test_nothing_that_a_person_types_is_dressed():
    chooser, pieces = Random(1), ["`", "\\", "/roll", emoji("d6_3", "3"), " ", "```", "<", "\n"]
    for _ in range(2_000):
        typed = escape("".join(chooser.choices(pieces, k=6)))
        assert LOOK.dressed(typed) == typed


async def test_a_roll_has_its_outcome_first_with_a_portrait_beside_it_and_its_dice_drawn(play, tmp_path):
    play.restarts_before_presses = False
    assert not parts_of((await play(FAILURE, dice=[3])).messages[0], THUMBNAIL)
    assert await emojis.dress(play.world.env.bot)
    seen = await play("/roll intellect sensors tn:30 assist", dice=[6, 2, 1])
    [section] = parts_of(seen.messages[0], SECTION)
    assert section["components"][0]["content"].startswith("### ❌ Failure\n-# Gidget")
    assert "/emojis/" in section["accessory"]["media"]["url"] and not seen.files
    assert re.findall(r"<:(\w+)_1:\d+>", seen.markdown_now) == ["d6_6x", "d6_2", "d6_1"]
    plain = await play("/roll 3d6kh2 + 1d20 + 1d7", dice=[5, 1, 4, 17, 7])
    assert re.findall(r"<:(\w+)_1:\d+>", plain.markdown_now) == ["d6_5", "d6_4", "d20_17"]
    assert "~~1~~" in plain and "(7)" in plain and "<:" not in await play("/log")
    volley = await play("/starguard fire 2 laser rifles at 10 man armor:C", dice=[2, 9, 1, 1, 1, 1])
    assert re.findall(r"<:(\w+)_1:\d+>", volley.markdown_now)[:2] == ["d10_2", "d10_9m"]

    Image.new("RGB", (90, 90), "red").save(tmp_path / "me.png")
    await play(f"/sheet portrait picture:{tmp_path}/me.png")
    rolled = await play(FAILURE, dice=[3])
    await play("/hero spend succeed")
    assert "portrait.jpg" in rolled.files and "Consequence" in rolled.now and "📎 portrait.jpg" in rolled.now
    assert not (await play("/sheet portrait link:none", FAILURE, dice=[3])).files


async def test_a_command_in_a_reply_is_a_mention_of_the_real_one(bare):
    ids = {each["name"]: each["id"] for each in bare.world.env.backend.commands[None].values()}
    assert f"</sheet create:{ids['sheet']}>" in (await bare("/sheet show")).markdown_now
    assert (
        f"</starguard load:{ids['starguard']}>"
        in (await bare("/starguard odds laser rifle at 10 man armor:C")).markdown_now
    )


@pytest.mark.banners
async def test_each_way_has_its_button_beside_it_until_the_story_moves_on(play):
    board = await lighthouse(play)
    ways = parts_of(board.messages[-1], SECTION)
    assert len(ways) > 1 and all(re.fullmatch(r"\d+%", way["accessory"]["label"]) for way in ways)
    in_rows = [item for row in parts_of(board.messages[-1], ROW) for item in row["components"]]
    assert not any("%" in item.get("label", "") for item in in_rows)
    await play(f"click {board.buttons[0]}", dice=[5])
    old = play.public_messages()[-2]
    assert parts_of(old, GALLERY) and "custom_id" not in str(old) and not parts_of(old, CONTAINER)


async def test_a_message_from_before_layouts_keeps_working(tmp_path):
    async with open_world(tmp_path / "old.db", Dice([1], seed=1), Clock(), renderer=EmbedRenderer) as world:
        play = Play(world)
        old = await play("/sheet create name:Gidget", FAILURE)
        assert old.messages[0]["embeds"][0]["title"] == "❌ Failure"
        await play("/adventure start")
    async with open_world(tmp_path / "old.db", Dice(seed=1), Clock()) as world:
        play = Play(world)
        await play("click Spend a Hero Point", "click Begin")
        [roll] = [message for message in play.public_messages() if "Suggested Consequence" in str(message)]
        assert not roll["embeds"] and parts_of(roll, CONTAINER)
        assert "What do you do?" in play.channel_texts()[-1]
        assert not any("[Begin]" in text for text in play.channel_texts()) and world.env.errors == []


async def packed(reply, **more):
    renderer = Renderer(worker=None)
    renderer.look = LOOK
    parts = await renderer.parts(reply, Destination(Origin(1, 1), 10**6, Asker(1, 1)), **more)
    message = {
        "components": parts["view"].to_components(),
        "embeds": [embed.to_dict() for embed in parts.get("embeds", ())],
        "flags": LAYOUT * parts["view"].has_components_v2(),
        "attachments": [{"filename": file.filename} for file in parts["files"]],
    }
    check_message(message)
    return message, parts["files"]


async def test_what_is_too_long_for_a_layout_loses_no_word():
    long = Reply("a" * 1_900, Card("Title", "b" * 3_900 + " the end"))
    new, _ = await packed(long)
    assert new["embeds"][0]["description"].endswith("the end")
    edit, [whole] = await packed(long, must_be_layout=True)
    assert edit["flags"] and whole.fp.read().decode().endswith("the end")
    dice, _ = await packed(Reply(card=Card(text=emoji("d6_3", "3") * 1_000)))
    assert "3" * 1_000 in json.dumps(dice["components"])


async def test_buttons_go_back_to_their_rows_when_there_are_too_many_parts():
    buttons = [Button(Target("a", (number,)), str(number)) for number in range(25)]
    card = Card(choices=[Choice(f"Way {number}", f"a:{number}") for number in range(10)])
    message, _ = await packed(Reply(card=card, rows=[buttons[start::5] for start in range(5)]))
    assert not parts_of(message, SECTION) and json.dumps(message).count("custom_id") == 25


@pytest.mark.slow
async def test_a_picture_that_kills_its_worker_is_left_out_and_the_next_is_drawn(bare):
    artist = bare.world.env.bot.services.renderer.artist
    assert await artist.content_of(File("map.png", Job(os._exit, (1,))), Asker(1, 1)) is None
    assert (await bare("/strider start")).files["battle.png"].startswith(b"\x89PNG")


async def test_play_in_help_starts_an_adventure_and_each_game_has_its_own(bare):
    lobby = await bare("/help", "click Play")
    assert "Begin" in lobby.buttons and not lobby.private
    for game, words in (
        ("Hex Ranger", "Report for duty"),
        ("The galactic race", "Join"),
        ("Panzer", "cloud"),
    ):
        assert words in await bare("/help", "click Games", f"click {game}")
    assert "roster is empty" in await bare("/help The games", "click Starguard")
