"""Slow work comes before its transaction, and is saved only if what it was based on still holds."""

import asyncio

from harness.loopback.payloads import USER, command, upload


async def test_two_tables_added_at_once_cannot_make_a_loop(discord, tmp_path):
    def add(name, text, **who):
        return discord.ask(upload("table add", "file", discord.attachment("t.txt", text), name=name), **who)

    async with discord.bot(tmp_path):
        await add("A", b"Gold\nJam")
        await add("B", b"Rain\nFog")
        both = await asyncio.gather(add("A", b"[B]\nJam"), add("B", b"[A]\nFog", user=USER + 1))
        assert sorted("Replaced" in seen for seen in both) == [False, True]
        assert "Rolled" in await discord.ask(command("table roll", name="A"))


async def test_a_line_is_answered_once_in_the_scene_that_a_friend_has_just_moved_to(discord, tmp_path):
    async with discord.bot(tmp_path):
        await discord.ask(command("adventure start", plot="Clockwork"))
        await discord.use("Join", user=USER + 1)
        await discord.use("Begin")
        line = "what sort of people are sitting at the tables?"
        typed = await discord.send(command("do", text=line), user=USER + 1)  # It waits for the model to load.
        assert "The Peace Banquet" in await discord.use("Go to the banquet")
        assert not typed.answered.is_set()
        assert line in await typed.seen()
        story = (await discord.ask(command("journal export"))).files["main-campaign.md"].decode()
        assert story.count(line) == 1 and story.index("The Peace Banquet") < story.index(line)


async def test_a_table_is_read_the_other_way_once(play, tmp_path):
    (tmp_path / "w.csv").write_text("Fog,Hail\nRain,Snow\nSun,Sleet\n")
    added = await play(f"@gm /table add name:Weather file:{tmp_path}/w.csv")
    assert "Weather: 3 results" in added
    assert "Replaced Weather: 2 results" in await play("@gm click It is a heading")
    assert "lapsed" in await play.press_as_it_was(added, "It is a heading", who="gm")
    assert "3 results" in await play("@gm /undo", "@gm /table show")
