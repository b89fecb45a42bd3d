import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.errors import Refusal
from games.files import decode
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.edits import apply_edits
from games.operation_future.sheets.json_file import read_sheet, write_sheet_file
from games.operation_future.sheets.sheet import Item, Sheet

RULES = HouseRules()
TEXT = (
    "Name: Zoë\nIntellect: 3\nShip Weapons: 2\nGear: Rope (long, red), Flare (one use)\nNotes: Two\nlines.\n"
)
ZOE = Sheet(
    name="Zoë",
    stats={"Intellect": 3},
    skills={"Ship Weapons": 2},
    hero_points=3,
    gear=[Item(name="Rope (long, red)"), Item(name="Flare", one_use=True)],
    notes="Two\nlines.",
)
EXPORT = (Path(__file__).parents[3] / "fixtures/sheet-v1.json").read_text(encoding="utf-8")


def read(data):
    return read_sheet(decode(data if isinstance(data, bytes) else data.encode()), RULES).sheet


@pytest.mark.parametrize(
    "form",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(TEXT.replace("\n", end) for end in ("\r\n", "\r", " \n", "\n\n", "\0\n")),
        *(TEXT.replace(": ", colon) for colon in (":", " = ", "\t", "：", ":\u00a0")),
        TEXT.replace("ë", "e\u0308"),
        TEXT.replace("Intellect: 3", "- **INT:** 3.0"),
        TEXT.replace("Intellect: 3\nShip Weapons: 2", "Stats:\nintellect 3\nSkills: ship weapons 2"),
        TEXT.replace("Gear: Rope (long, red), ", "## Gear\n* Rope (long, red)\n* "),
        f"```text\n{TEXT}```",
        EXPORT,
        EXPORT.encode("utf-16"),
        f"```json\n{EXPORT}```",
        EXPORT.replace(": 3", ': "3"').replace(": 1", ": 1.0"),
    ],
)
def test_forms_of_one_sheet(form):
    assert read(form) == ZOE


def test_the_export_is_still_version_1():
    assert json.loads(write_sheet_file(ZOE)) == json.loads(EXPORT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace(": 3", ": three"), "Line 2"),
        (TEXT.replace(": 3", ": 11"), "Line 2.*0 to 10"),
        (TEXT.replace(": 3", ": 3.5"), "Line 2"),
        (TEXT.replace("Intellect", "Intelect"), "Line 2.*Did you mean Intellect"),
        (TEXT + "Intellect: 4", "Line 7.*twice"),
        ('Name,Zoë\nIntellect,3\nGear,"Rope\nSensors,2', "Line 3 has a quote"),
        ("Intellect: 3", "no name"),
        ("", "empty"),
        (b"PK\x03\x04", "plain text"),
        (EXPORT.replace('"Intellect": 3', '"Intellect": NaN'), "Line 8"),
        (EXPORT.replace('"Intellect": 3', '"Intellect": 30'), "Line 8"),
        (EXPORT.replace('"Intellect": 3', '"Intellect": 3,'), "Line [89]"),
        (EXPORT.replace('"skills"', '"skils"'), "Line 10"),
        (EXPORT.replace('"version": 1', '"version": 2'), "Line 3.*update"),
        ("[" * 100_000, "deep"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_import_names_its_line(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


@given(
    st.text() | st.lists(st.sampled_from(["Name", "Gear", "Skills", "Agility", *":\n 3x*\t,"])).map("".join)
)
def test_any_text_imports_or_is_refused(text):
    try:
        sheet = read_sheet(text, RULES, "Named").sheet
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert read(write_sheet_file(sheet)) == sheet


@pytest.mark.parametrize(
    "text",
    [
        "intellect 3 ship weapons 2",
        "Intellect:3, “Ship Weapons”=2",
        "int +3 ship weap 2",
        "intellect to 3 and ship weapons 2",
        "intellect 3 ship-weapons 2",
    ],
)
def test_setting_values(text):
    sheet = Sheet(name="A")
    apply_edits(sheet, text, RULES)
    assert (sheet.stats, sheet.skills) == (ZOE.stats, ZOE.skills)


@pytest.mark.parametrize(
    "text",
    [
        "intelect 3",
        "intellect",
        "intellect sensors 2",
        "3 intellect",
        "Gidget intellect 4",
        "sensors 11",
        "assist 2",
        "sensors 2 3",
        "",
    ],
)
def test_a_slip_never_becomes_a_skill(text):
    with pytest.raises(Refusal):
        apply_edits(Sheet(name="A"), text, RULES)


@pytest.mark.parametrize(
    "form",
    [
        "# Zoë\n\n## Stats\n| Stat | Value |\n|---|--:|\n| **Intellect** | 3 |\n\n---\n"
        "## Skills\n- Sensors: 2\n## Gear\n- Flares: 3\n- [x] 1,000 credits\n## Notes\nTall.",
        "Name: Zoë\nIntellect: 3\nGear:\n* Flares: 3\nSensors: 2\nGear: 1,000 credits\nNotes: Tall.",
        'Field,Value\nName,Zoë\nIntellect,3\nSensors,2\nGear,Flares ×3\n,"1,000 credits"\nNotes,Tall.',
        "Saved: today\nValue\tField\tRemarks\nZoë\tName\tx\n3\tIntellect\n2\tSensors\n"
        "Flares ×3, 1,000 credits\tGear\nTall.\tNotes",
        ";Zoë;\n;;\n;Intellect:;3\n;Sensors;2,0\n;Gear;Flares ×3;1,000 credits\n;Notes;Tall.",
        'Name,Intellect,Sensors,Gear,Notes\nZoë,3,2,"Flares ×3, 1,000 credits",Tall.',
    ],
)
def test_markdown_and_cells(form):
    gear = [Item(name="Flares ×3"), Item(name="1,000 credits")]
    assert read(form) == ZOE.model_copy(update={"skills": {"Sensors": 2}, "gear": gear, "notes": "Tall."})


def test_another_heading_begins_notes():
    assert read("# Zoë\nIntellect: 3\n## Past\nAge: 31\nA cook.").notes == "Past:\nAge: 31\nA cook."
