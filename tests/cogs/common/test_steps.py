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


async def test_lines_typed_at_once_in_an_episode_are_each_answered_once(discord, tmp_path):
    async with discord.bot(tmp_path):
        await discord.ask(command("adventure start", plot="Clockwork"))
        await discord.use("Join", user=USER + 1)
        await discord.use("Begin")
        lines = {USER: "I go to the banquet", USER + 1: "I look around very carefully"}
        answers = await asyncio.gather(*(discord.ask(command("do", text=lines[id]), user=id) for id in lines))
        # Both were read while the listener was loading, so the second found the scene changed.
        assert "The Peace Banquet" in answers[0] and "nothing happened" not in answers[1]
        story = (await discord.ask(command("journal export"))).files["main-campaign.md"].decode()
        assert [story.count(line) for line in lines.values()] == [1, 1]
