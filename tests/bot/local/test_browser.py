"""The local table as a new player meets it: the real command, in Chromium, on a phone's width."""

import asyncio
import os
import re
import shutil
import time
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from harness.loopback.server import SPACE_OPERA

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)


class Table:
    def __init__(self, page):
        self.page, self.messages = page, page.locator("article.channel-message")

    async def send(self, line, answer):
        await self.page.fill("#channel-composer-input", line)
        await self.page.click("#send-message")
        await self.shows(answer)

    async def press(self, label, answer):
        await self.page.get_by_role("button", name=label).last.click()
        await self.shows(answer)

    async def shows(self, words):
        await expect(self.messages.filter(has_text=words).last).to_be_in_viewport()
        await expect(self.page.locator("#send-message")).to_be_enabled()

    def said(self, words):
        return self.messages.filter(has_text=words).last


@asynccontextmanager
async def table_in(folder):
    chromium = shutil.which("chromium")
    assert chromium, "This test needs Chromium on the PATH"
    process = await asyncio.create_subprocess_exec(
        *(SPACE_OPERA, "table", "--no-browser", "--db", folder / "table.db"),
        cwd=folder,
        env=os.environ,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        address = re.search(r"http\S+", (await process.stdout.readline()).decode())[0]
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=chromium, args=["--disable-background-networking"]
            )
            page = await browser.new_page(viewport={"width": 390, "height": 844})
            await page.clock.install()
            await page.goto(address)
            await page.locator("article.channel-message").last.wait_for()
            try:
                yield Table(page)
            finally:
                await page.screenshot(path=folder / f"{time.time():.0f}.png")
    finally:
        process.terminate()
        await process.wait()


async def test_a_hundred_messages_and_a_restart(tmp_path):
    async with table_in(tmp_path) as table:
        await table.send("/status", "Since you last acted")
        await expect(table.page.locator(".command-popup")).to_be_hidden()
        for number in range(100):
            await table.send(f"/roll 1d6 # Roll {number}.", f"Roll {number}.")
        await table.send("/sheet create Rex", "Rex")
        await table.send("/say Stand back! as:Gidget", "Stand back!")
        await table.send("/say Too late! as:Rex", "Too late!")
        await table.page.select_option("#viewer-picker", label="player2")  # Who sees no receipt between them.
        await expect(table.said("Too late!")).to_contain_text("Rex")
        await table.send("/roll 1d6 # Mine too", "Mine too")

    async with table_in(tmp_path) as table:
        await table.shows("Mine too")
        await expect(table.said("Stand back!")).to_contain_text("Gidget")
        await expect(table.said("Too late!")).to_contain_text("Rex")
        await table.page.get_by_role("button", name="Delete").last.click()
        await expect(table.said("Too late!")).to_have_count(0)
        for number in range(30):
            await table.send(f"/roll 1d6 # Again {number}.", f"Again {number}.")

        await table.send("/log", "Log, newest first")
        newest = table.said("Log, newest first").locator("time.discord-timestamp").first
        await expect(newest).to_have_text(re.compile("now|seconds? ago"))
        await table.page.clock.fast_forward("10:00")
        await expect(newest).to_have_text("10 minutes ago")


async def test_the_first_player_can_begin_a_solo_story(tmp_path):
    async with table_in(tmp_path) as table:
        await table.send("/solo", "has a GM")
        await table.press("Play my own story here", "How about this?")
        await table.press("Begin here", "It begins")
        await table.send("/do I scan the wreck", "Gidget")
