"""Play console lines from standard input, and save a picture of the last message as the table shows it.

python docs/images/screenshot.py OUT.png [--dice 6,6,1,5] [--seed N] [--width 390] [--messages 1]
A line that is only `shot NAME.png` saves one on the way. It needs `pip install playwright`, and chromium.
"""

import argparse
import asyncio
import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from bot.local.table import preview_of
from bot.local.typist import Typist
from bot.local.world import open_world
from bot.settings import load_settings
from games.dice.source import Dice

ZOOM, TALL = 2, 3_000
PICTURES_HAVE_LOADED = "() => [...document.querySelectorAll('article img')].every(each => each.naturalWidth)"


async def shoot(world, browser, out: Path, options) -> None:
    async with preview_of(world) as preview:
        page = await browser.new_page(
            viewport={"width": options.width, "height": TALL}, device_scale_factor=ZOOM
        )
        await page.goto(preview.url)
        messages = page.locator("article:visible")
        await messages.last.wait_for()
        await page.wait_for_function(PICTURES_HAVE_LOADED)
        await page.wait_for_timeout(300)
        boxes = [await each.bounding_box() for each in (await messages.all())[-options.messages :]]
        top, bottom = boxes[0]["y"], boxes[-1]["y"] + boxes[-1]["height"]
        area = {"x": boxes[0]["x"], "y": top - 4, "width": boxes[0]["width"], "height": bottom - top + 12}
        Image.open(io.BytesIO(await page.screenshot(clip=area))).convert("RGB").save(out, quality=88)
        await page.close()


async def play(lines: list[str], options) -> None:
    dice = Dice([int(face) for face in options.dice.split(",") if face], options.seed)
    with tempfile.TemporaryDirectory() as folder:
        table = open_world(
            Path(folder) / "picture.db", dice, narrator_settings=load_settings(), has_emojis=True
        )
        async with table as world, async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
            )
            await world.appoint_gm()
            await world.welcome()
            typist = Typist(world)
            for line in [*lines, f"shot {options.out}"]:
                if line.startswith("shot "):
                    await shoot(world, browser, Path(line.removeprefix("shot ")), options)
                else:
                    await typist.enter(line)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("out", type=Path)
    parser.add_argument("--dice", default="")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--width", type=int, default=390)
    parser.add_argument("--messages", type=int, default=1)
    asyncio.run(play(sys.stdin.read().strip().splitlines(), parser.parse_args()))
