"""The drawn cards, banners, maps and boards."""

import io
from typing import get_args

import pytest
from PIL import Image

from cogs.adventure import maps
from cogs.art import banners, dice, faces
from cogs.art.banners import Deed, Place
from cogs.art.lettering import drawable
from cogs.operation_future.sheet.picture import figures_of, picture_of
from cogs.strider.window import actor_of, window_on
from games.adventure.balance.simulation import SENSIBLE, next_move
from games.adventure.game import ADVENTURE
from games.adventure.pack.entities import Sight
from games.dice.source import Dice
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.sheet import Kind, Sheet
from games.panzer_strider import movement
from games.panzer_strider.game import PANZER_STRIDER
from games.playout import play_out, sensibly
from tests.cogs.adventure.test_adventure import episode_of, lighthouse
from tests.support.evenings import Evening

pytestmark = pytest.mark.banners

ODD_NAMES = ["W" * 60, "星の王子", "🚀", "Zoë «Ж» 🚀"]


def opened(file):
    assert file.alt_text
    return Image.open(io.BytesIO(file.content()))


def test_every_kind_of_place_has_a_banner_of_its_own_that_never_changes():
    assert set(banners.SCENERY) == set(get_args(Sight))
    drawn = [banners.place_banner(Place("Here", kind, "A story")).content() for kind in banners.SCENERY]
    assert len(set(drawn)) == len(drawn) and max(map(len, drawn)) < 80_000
    assert banners.place_banner(Place("Here", "space", "A story")).content() == drawn[0]


def test_every_emoji_is_different_and_small():
    drawn = [job() for job in (dice.EMOJIS | faces.EMOJIS).values()]
    assert len(set(drawn)) == len(drawn) and max(map(len, drawn)) < 256 * 1024


def test_letters_that_the_font_lacks_are_not_drawn_as_boxes():
    assert [drawable(name, "Hero") for name in ODD_NAMES[1:]] == ["Hero", "Hero", "Zoë «Ж»"]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_any_name_fits_on_any_card(name):
    skills = {f"{name}{number}": 10 for number in range(100)}
    kind = Kind.SHIP if len(name) == 1 else Kind.HERO
    sheet = Sheet(name=name, kind=kind, stats=skills, skills=skills, hero_points=99, damage=4)
    closing = banners.closing_card(Place(name, "room", name), name, False, (Deed(name, f"{name} " * 20),) * 6)
    for file in (
        picture_of(figures_of(sheet, HouseRules(), b"")),
        banners.title_card(name, name, name),
        closing,
    ):
        assert opened(file).width == 800 and opened(file).height < 1_300


async def test_a_sheets_message_has_only_what_its_picture_lacks(play):
    skills = "piloting 4 medicine 4 stealth 4 blasters 4 diplomacy 1"
    await play(f'/sheet set {skills} "Très long nom de compétence" 5', "/sheet add gear:Rope")
    hero = await play("/sheet show")
    assert "3 Intellect" in hero and "Hero Points" in hero  # Until the picture comes.
    assert "Intellect 3" in hero.markdown_now and "3 Hero Points" in hero.markdown_now  # Its alt text.
    assert not any(word in hero.now for word in ("Intellect", "Hero Points", "Unhurt", "Piloting"))
    assert all(word in hero.now for word in ("Gidget", "player1", "1 Diplomacy", "compétence", "Rope"))


async def test_a_sheet_has_a_card_that_follows_it(play):
    hero = await play("/sheet show")
    assert (await play("/hero damage", "/sheet show")).files["card.jpg"] != hero.files["card.jpg"]
    ship = await play(
        "/sheet create name:Comet kind:ship", "/sheet add feature:Deep Scanners", "/sheet show Comet"
    )
    assert "card.jpg" in ship.files and "A card for Comet: Unhurt and Deep Scanners." in ship.markdown_now


async def test_an_episode_has_a_title_card_a_banner_for_each_place_and_a_closing_card(play):
    play.restarts_before_presses = False
    await lighthouse(play)
    for _ in range(100):
        if (episode := await episode_of(play)).phase == "over":
            break
        player, key = next_move(episode, SENSIBLE, play.dice)
        move = next(move for move in ADVENTURE.moves(episode, player) if move.key == key)
        await play(f"{'choose' if move.menu else 'click'} {move.label}")
    names = [file["filename"] for message in play.public_messages() for file in message["attachments"]]
    assert names[-2 - len(episode.stages) :] == [
        "title.jpg",
        *["place.jpg"] * len(episode.stages),
        "closing.jpg",
    ]
    again = await play("/adventure status")
    assert "closing.jpg" in again.files and again.buttons == ["Play another"]
    assert f"The end of {episode.story.title}" in again.markdown_now


async def test_the_map_has_only_what_the_crew_have_seen(play):
    assert "haven't been anywhere" in await play("/adventure start plot:Clockwork", "/adventure map")
    seen = await play("click Begin", "click Map")
    assert seen.private and "map.jpg" in seen.files and "The Landing Stage, where you are" in seen
    assert "Peace Banquet (new)" in seen and "Chapel Quay (shut)" in seen
    assert "Ice House" not in seen.markdown_now


def test_a_map_of_every_place_is_drawn():
    episode = Evening().episode
    episode.facts |= set(episode.story.places)
    picture = maps.message(episode).banner
    assert opened(picture).width == 800 and all(
        place.name in picture.alt_text for place in episode.story.places.values()
    )


async def test_a_season_has_a_title_card_and_banners(play):
    play.restarts_before_presses = False
    assert {"title.jpg", "sector.png"} <= set((await play("/season start")).files)
    assert "place.jpg" in (await play("click Begin the season", "click 1.")).files


def test_a_battles_picture_is_cropped_but_holds_all_that_the_decision_needs():
    widths = []
    for seed in range(2):
        battle = PANZER_STRIDER.sample(1, source := Dice(seed=seed))
        for _ in play_out(PANZER_STRIDER, battle, sensibly, source, 5_000):
            window, actor = window_on(battle), actor_of(battle)
            needed = [actor.at] if actor else []
            if battle.attack:
                needed.append(battle.units[battle.attack.target].at)
            elif actor and battle.phase == "movement":
                needed += movement.reach(battle, actor)
            assert all(map(window.holds, needed)) and window.rows <= window.columns
            widths.append(window.columns)
    assert sorted(widths)[len(widths) // 2] <= 11


async def test_the_whole_table_is_a_press_away(bare):
    seen = await bare("/strider start", "@player2 click Whole table")
    assert seen.private and "from A1 to R18" in seen.markdown_now and "battle.png" in seen.files
    assert "Place cloud" in await bare("click Whole table", "click Back to the battle")
