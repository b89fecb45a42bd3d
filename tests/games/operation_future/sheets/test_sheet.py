"""The checked ways to change a sheet. The limits are typed here from the docs."""

import pytest

from games.errors import Refusal
from games.operation_future.rules.house_rules import HouseRules, read_names
from games.operation_future.sheets import sheet as sheets
from games.operation_future.sheets.edits import apply_edits, skill_meant
from games.operation_future.sheets.sheet import Item, Kind, Sheet

RULES = HouseRules()


@pytest.fixture
def gidget():
    return Sheet(name="Gidget", stats={"Intellect": 3}, skills={"Sensors": 2}, hero_points=3)


def test_an_npc_gives_way_to_a_players_sheet_of_the_same_name():
    npc, hero, namesake = Sheet(name="Zarn", kind=Kind.NPC), Sheet(name="zarn"), Sheet(name="Zarn NPC")
    assert sheets.by_name([npc, hero]) == {"zarn": hero, "Zarn NPC": npc}
    assert sheets.by_name([npc, hero, namesake]) == {"zarn": hero, "Zarn NPC": namesake, "Zarn NPC 2": npc}


def test_rank_zero_removes_a_skill_but_not_a_stat(gidget):
    apply_edits(gidget, "intellect 0 sensors 0", RULES)
    assert (gidget.stats, gidget.skills) == ({"Intellect": 0}, {})


def test_counters_are_set_like_ranks(gidget):
    changes = apply_edits(gidget, "hero points -1 advances 2 damage 4", RULES)
    assert changes == [("Hero Points", 3, 2), ("Advances", 0, 2), ("Damage", 0, 4)]
    assert (gidget.hero_points, gidget.advances, RULES.rank_name(gidget.damage)) == (2, 2, "Down")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("damage 5", "0 to 4"),
        ("hero points -4", "not -1"),
        ("sensors 1 sens 2", "Sensors is given twice"),
        ("bla 2", "Did you mean Blasters or Blades"),
        ('"2d6" 1', "read as dice"),
    ],
)
def test_an_edit_is_refused(gidget, text, why):
    with pytest.raises(Refusal, match=why):
        apply_edits(gidget, text, RULES)


def test_quotes_force_a_name_that_looks_like_a_typo(gidget):
    with pytest.raises(Refusal, match="Did you mean Sensors"):
        skill_meant("Censors", gidget, RULES)
    assert skill_meant("“Censors”", gidget, RULES) == "Censors"
    assert skill_meant("sens", gidget, RULES) == "Sensors"
    with pytest.raises(Refusal, match="Hero Points isn't a skill"):
        skill_meant("hp", gidget, RULES)


@pytest.mark.parametrize(
    ("part", "most", "add"),
    [
        ("skills", 100, lambda sheet, name: sheets.set_skill(sheet, name, 1)),
        ("abilities", 100, sheets.add_ability),
        ("gear", 250, sheets.add_gear),
    ],
)
def test_a_sheet_holds_only_so_many(part, most, add):
    sheet = Sheet(name="A")
    for number in range(most):
        add(sheet, f"Thing {number}")
    with pytest.raises(Refusal, match=f"holds {most} "):
        add(sheet, "One more")
    assert len(getattr(sheet, part)) == most


def test_a_full_sheet_may_still_change_a_rank():
    sheet = Sheet(name="A", skills={f"Thing {number}": 1 for number in range(100)})
    sheets.set_skill(sheet, "thing 7", 2)
    assert sheet.skills["Thing 7"] == 2


def test_an_ability_is_listed_once(gidget):
    sheets.add_ability(gidget, "Telepathy")
    with pytest.raises(Refusal, match="already has"):
        sheets.add_ability(gidget, "TELEPATHY")


def test_notes_hold_two_thousand_characters(gidget):
    sheets.set_notes(gidget, "x" * 2000)
    with pytest.raises(Refusal, match="these have 2,001"):
        sheets.set_notes(gidget, "y" * 2001)
    assert gidget.notes == "x" * 2000


@pytest.mark.parametrize(
    "link", ["me.png", "ftp://example.com/me.png", "https://example.com/" + "x" * 500], ids=len
)
def test_a_portrait_is_a_web_link_or_nothing(gidget, link):
    sheets.set_portrait(gidget, " https://example.com/me.png ")
    with pytest.raises(Refusal, match="starts with https://"):
        sheets.set_portrait(gidget, link)
    assert gidget.portrait == "https://example.com/me.png"
    sheets.set_portrait(gidget, "")
    assert gidget.portrait == ""


def test_removing_takes_one_item_ability_or_skill(gidget):
    gidget.gear, gidget.abilities = [Item(name="Flare"), Item(name="Flare")], ["Telepathy"]
    removed = [sheets.remove(gidget, typed) for typed in ("flare", "tele", "sensors")]
    assert removed == ["Flare", "Telepathy", "Sensors"]
    assert (gidget.gear, gidget.abilities, gidget.skills) == ([Item(name="Flare")], [], {})


@pytest.mark.parametrize(
    ("name", "rank", "left"), [("Sensors", 3, 2), ("Piloting", 1, 2), ("Intellect", 4, 0)]
)
def test_one_advance_raises_a_skill_and_three_a_stat(gidget, name, rank, left):
    gidget.advances = 3
    assert sheets.spend_advances(gidget, name, RULES) == rank
    assert ((gidget.stats | gidget.skills)[name], gidget.advances) == (rank, left)


@pytest.mark.parametrize(("name", "why"), [("Intellect", "takes 3 advances"), ("Sensors", "0 to 10")])
def test_an_advance_that_cannot_be_spent_is_kept(gidget, name, why):
    gidget.advances, gidget.skills["Sensors"] = 2, 10
    with pytest.raises(Refusal, match=why):
        sheets.spend_advances(gidget, name, RULES)
    assert (gidget.advances, gidget.stats, gidget.skills) == (2, {"Intellect": 3}, {"Sensors": 10})


def test_a_campaigns_own_stats_are_split_at_commas_or_else_at_spaces():
    assert read_names("Brawn Wits", "stat") == ["Brawn", "Wits"]
    assert read_names("Raw Power, Wits;", "stat") == ["Raw Power", "Wits"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *((text, "2 to 10 different") for text in ("Brawn", "Brawn, brawn", "a b c e f g h i j k l")),
        ("Brawn, Secret", "already means something"),
        (f"Brawn, {'x' * 21}", "too long"),
    ],
)
def test_stats_that_could_not_be_rolled_are_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read_names(text, "stat")


def test_capitals_never_take_a_skills_name_past_its_limit(gidget):
    assert skill_meant("ß" * 60, gidget, RULES) == "ß" * 60
    assert skill_meant("großes fechten", gidget, RULES) == "Großes Fechten"
