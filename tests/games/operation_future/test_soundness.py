"""An imported value is sound up to the limits of play, and no further."""

import pytest

from games.operation_future import soundness
from games.operation_future.combat.conflict import Conflict
from games.operation_future.combat.foes import BESTIARY, Foe, read_foes
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import Check, Judgement, Part
from games.operation_future.sheets.sheet import Hit, Item, Sheet

CHECK = Check(parts=[Part(name="Intellect", value=3), Part(name="Sensors", value=2)], tn=7, helpers=["GUS"])


def edges(*rows):
    """Each row is a field, its last sound value, and an unsound one."""
    cases = [
        (field, value, is_sound)
        for field, *pair in rows
        for value, is_sound in zip(pair, (True, False), strict=True)
    ]
    ids = [f"{field}-{'sound' if is_sound else 'unsound'}" for field, _, is_sound in cases]
    return pytest.mark.parametrize(("field", "value", "is_sound"), cases, ids=ids)


def changed(model, field, value):
    return model.model_copy(update={field: value})


def names(count):
    return [f"Thing {number}" for number in range(count)]


@edges(
    ("stats", ["Raw Power", "Wits"], ["Wits"]),
    ("stats", ["Brawn", "Wits"], ["Brawn, Grit", "Wits"]),
    ("damage_ranks", names(10), names(11)),
    ("default_tn", 1, 0),
    ("hero_points", 99, 100),
    ("skills_per_session", 0, -1),
    ("weapon_damage", 9, 10),
)
def test_house_rules(field, value, is_sound):
    assert soundness.is_sound_rules(changed(HouseRules(), field, value)) == is_sound


@edges(
    ("name", "x" * 60, "x" * 61),
    ("stats", {"Intellect": 10}, {"Intellect": 11}),
    ("skills", dict.fromkeys(names(100), 1), dict.fromkeys(names(101), 1)),
    ("abilities", ["Second Sight"], ["Second\nSight"]),
    ("gear", [Item(name="Flare")] * 250, [Item(name="Flare")] * 251),
    ("notes", "x" * 2000, "x" * 2001),
    ("hero_points", 0, -1),
    ("hits_taken", 0, -1),
    ("portrait", "https://example.com/me.png", "me.png"),
    ("last_hit", Hit(number=1, damage=3, taken=2), Hit(number=1, damage=3, taken=3)),
    ("last_hit", Hit(number=1, damage=1, taken=1), Hit(number=1, damage=1, taken=2)),
)
def test_a_sheet(field, value, is_sound):
    assert soundness.is_sound_sheet(changed(Sheet(name="Gidget", damage=2), field, value)) == is_sound


@edges(
    ("tn", 99, 100),
    ("modifier", -50, -51),
    ("parts", [Part(value=3)], []),
    ("parts", [Part(value=0)] * 2, [Part(value=0)] * 3),
    ("helpers", names(10), names(11)),
    ("weapon", 9, 10),
)
def test_a_check(field, value, is_sound):
    assert soundness.is_sound_check(changed(CHECK, field, value)) == is_sound


@edges(
    ("base", [6, 6, 1], [6, 6]),
    ("base", [6, 5], [5, 5]),
    ("base", [1], []),
    ("extra", [6], [7]),
    ("extra", [1], [1, 1]),
    ("exchange", -1, -2),
    ("check", CHECK, changed(CHECK, "tn", 0)),
)
def test_a_judgement(field, value, is_sound):
    roll = Judgement(check=CHECK, base=[6, 6, 1], extra=[5])
    assert soundness.is_sound_judgement(changed(roll, field, value)) == is_sound


@edges(
    ("tn", 30, 31),
    ("avoid", 1, 0),
    ("damage", 9, 10),
    ("ranks", 50, 51),
    ("taken", 0, -1),
    ("name", "Z", " "),
)
def test_a_foe(field, value, is_sound):
    assert soundness.is_sound_foe(changed(Foe(name="Zarn"), field, value)) == is_sound


@edges(
    ("round", 1, 0),
    ("foes", read_foes(", ".join(BESTIARY)), [Foe(name="Zarn", tn=0)]),
    ("foes_acted", [0], [1]),
)
def test_a_conflict(field, value, is_sound):
    assert soundness.is_sound_conflict(changed(Conflict(foes=[Foe(name="Zarn")]), field, value)) == is_sound
