"""A sheet's parts as lines: in the edit form, and in an import."""

import json

import pytest

from games.errors import Refusal
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.json_file import read_sheet, write_sheet_file
from games.operation_future.sheets.plain_lines import PARTS, replace_part, write_part
from games.operation_future.sheets.sheet import Item, Kind, Sheet, move_item

RULES = HouseRules()


@pytest.fixture
def gidget():
    return Sheet(
        name="Gidget",
        stats={"Strength": 2, "Agility": 4, "Intellect": 3, "Awareness": 3, "Presence": 0},
        skills={"Sensors": 2, "Lore: Mars, Old": 1},
        gear=[Item(name="Rope, long"), Item(name="Flare", one_use=True)],
        abilities=["Telepathy"],
        notes="Two\nlines.",
    )


def read(text):
    return read_sheet(text, RULES).sheet


@pytest.mark.parametrize("part", PARTS)
def test_a_form_sent_back_as_it_came_changes_nothing(gidget, part):
    before = gidget.model_copy(deep=True)
    replace_part(gidget, part, write_part(gidget, part, RULES), RULES)
    assert gidget == before


def test_the_form_lists_every_stat_of_the_campaign_and_then_any_others():
    sheet = Sheet(name="A", stats={"Luck": 1, "Wits": 3})
    assert write_part(sheet, "stats", HouseRules(stats=["Brawn", "Wits"])) == "Brawn: 0\nWits: 3\nLuck: 1"


@pytest.mark.parametrize(
    ("part", "text", "after"),
    [
        ("stats", "int 5, agility 1", {"Intellect": 5, "Agility": 1}),
        ("skills", "piloting 3\n\nSensors: 0", {"Piloting": 3}),
        ("gear", "Medkit (one use)", [Item(name="Medkit", one_use=True)]),
        ("abilities", "", []),
        ("notes", " From Ceres. ", "From Ceres."),
    ],
)
def test_a_part_is_replaced_whole(gidget, part, text, after):
    expected = gidget.model_copy(update={part: after}, deep=True)
    replace_part(gidget, part, text, RULES)
    assert gidget == expected


@pytest.mark.parametrize(
    ("part", "text", "why"),
    [
        ("stats", "Intellect: 3\nSensors: 2", "Stats, line 2 .*Sensors doesn't belong"),
        ("skills", "Intellect: 3", "Skills, line 1 .*Intellect doesn't belong"),
        ("skills", "Hero Points: 9", "Hero Points doesn't belong"),
        ("skills", "Sensors: 2\n\nsensors 3", "line 3 .*given twice"),
        ("skills", "Sensors: 11", "0 to 10"),
    ],
)
def test_a_bad_line_in_the_form_is_named(gidget, part, text, why):
    with pytest.raises(Refusal, match=why):
        replace_part(gidget, part, text, RULES)


@pytest.mark.parametrize(
    ("lines", "fields"),
    [
        ("Kind: starship", {"kind": Kind.SHIP, "hero_points": 0}),
        ("Kind: NPC\nHero Points: 1", {"kind": Kind.NPC, "hero_points": 1}),
        ("Hero Points: 0\nAdvances: 2", {"hero_points": 0, "advances": 2}),
        ("Damage: wounded", {"damage": 3}),
        ("Portrait: https://example.com/me.png", {"portrait": "https://example.com/me.png"}),
    ],
)
def test_the_other_lines_that_an_import_knows(lines, fields):
    assert read(f"Name: A\n{lines}") == Sheet(**{"name": "A", "hero_points": 3} | fields)


def test_abilities_survive_an_export(gidget):
    assert read(write_sheet_file(gidget)) == gidget


def test_a_file_with_a_key_given_twice_is_refused(gidget):
    text = write_sheet_file(gidget).replace('"Sensors": 2', '"Sensors": 2, "Sensors": 9')
    with pytest.raises(Refusal, match="“Sensors” is given twice"):
        read(text)


def test_a_file_with_too_much_gear_is_refused(gidget):
    file = json.loads(write_sheet_file(gidget))
    file["sheet"]["gear"] = ["Flare"] * 251
    with pytest.raises(Refusal, match=r"sheet\.gear.*250 at most"):
        read(json.dumps(file))


def test_gear_changes_hands_whole_or_as_part_of_a_stack():
    giver = Sheet(name="A", gear=[Item(name="500 credits"), Item(name="Flare", one_use=True)])
    taker = Sheet(name="B")
    assert move_item(giver, taker, "200 credit").name == "200 credits"
    assert [giver.gear[0].name, taker.gear[0].name] == ["300 credits", "200 credits"]
    with pytest.raises(Refusal, match="1 to 300"):
        move_item(giver, taker, "301 credits")
    move_item(giver, taker, "credits")
    move_item(giver, taker, "flare")
    assert (giver.gear, taker.gear) == ([], [Item(name="500 credits"), Item(name="Flare", one_use=True)])
