from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.dice import rolling
from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future.roll_syntax.check_reader import Unclear
from games.operation_future.roll_syntax.completion import suggest
from games.operation_future.roll_syntax.request import read_roll
from games.operation_future.roll_syntax.vocabulary import Cast
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import Check
from games.operation_future.sheets.sheet import Item, Kind, Sheet

GIDGET = Sheet(
    name="Gidget",
    stats={"Intellect": 3, "Agility": 4},
    skills={"Sensors": 2, "Ship Weapons": 1, "Intimidation": 1, "Zero-G": 2, "Xenó Art": 3},
    gear=[Item(name="Hand Scanner"), Item(name="Mk 2 Laser"), Item(name="Flare", one_use=True)],
    abilities=["Telepathy"],
)
GUS = Sheet(name="GUS", kind=Kind.COMPANION, stats={"Intellect": 5}, skills={"Sensors": 4})
DOC = Sheet(name="Doc Vega")
SHIP = Sheet(name="Comet", kind=Kind.SHIP, abilities=["Deep Array"])
CAST = Cast(HouseRules(), GIDGET, [GIDGET, GUS], [GIDGET, GUS, DOC, SHIP])
MACROS = {"scan": "intellect sensors tn:7 # Scan", "sensors": "agility sensors", "big gun": "2d6+1"}


def read(text):
    check = read_roll(text, CAST, MACROS).what
    return check.bonus, check.tn, check.helpers


@pytest.mark.parametrize(
    "text",
    [
        *("intellect sensors tn:7", "Intellect  Sensors TN 7", "tn:7 SENSORS intellect", "int sens vs 7"),
        *("intellect + sensors, tn=7", "intellect+sensors tn7", "intellect sensors vs. 7", "3 2 tn: 7"),
        *("intellect sensors vs tn 7", "intellect sensors tn:7.", "intellect zero-g tn:7", "scan"),
        *("intellect “Ship Weapons” +1 tn:7", "agility ship weapons tn:7", "agi ship weap tn:7"),
        *("agility sensors -1 tn:7", "agility sensors − 1 tn:7", "agility sensors-1 tn:7", "5 tn:7"),
        *("intellect xeno art -2 +1 tn:7", "intellect\u00a0sensors tn:7 # 2d6 at tn:9 range"),
    ],
)
def test_forms_of_five_against_seven(text):
    assert read(text) == (5, 7, [])


@pytest.mark.parametrize(
    ("words", "tn"),
    [
        ("", 8),
        ("tn:tricky", 9),
        ("tricky", 9),
        ("tn:very difficult", 12),
        ("tn:very-easy", 3),
        ("vs easy", 6),
    ],
)
def test_target_numbers(words, tn):
    assert read(f"intellect {words} sensors")[1] == tn


@pytest.mark.parametrize(
    ("words", "helpers"),
    [
        ("assist", ["assist"]),
        ("assist:2", ["assist", "assist"]),
        ("assist:gus", ["GUS"]),
        ("assist:doc vega", ["Doc Vega"]),
        ("assist:R2D2", ["R2D2"]),
        ("assist doc vega", ["Doc Vega"]),
        ("gear hand scanner", ["Hand Scanner"]),
        ("gear ship ability", ["gear", "ship", "ability"]),
        ("hand scanner telepathy deep array", ["Hand Scanner", "Telepathy", "Deep Array"]),
        ("gear:hand ship:deep", ["Hand Scanner", "Deep Array"]),
        ("mk 2 laser", ["Mk 2 Laser"]),
    ],
)
def test_extra_dice(words, helpers):
    assert read(f"{words} intellect sensors") == (5, 8, helpers)


def test_a_stray_colon_does_not_publish_a_secret_roll():
    assert read_roll("int sens assist: secret", CAST).privacy == "secret"


def test_ship_weapons_and_the_ship_together():
    assert read("agility ship weapons ship") == read("ship agility ship weapons") == (5, 8, ["ship"])


def test_rolling_as_a_companion_but_not_as_anothers_hero():
    assert read("intellect sensors as:gus")[0] == 9
    with pytest.raises(Refusal, match="roll for"):
        read("intellect sensors as:Doc Vega")


def test_an_untrained_skill_and_a_missing_tn_are_said():
    assert read_roll("intellect piloting", CAST).what.notes == [
        "Untrained in Piloting, so it counts 0.",
        "No TN was given, so it is Standard (8).",
    ]


def test_macros_take_more_words_and_give_way_to_a_skill():
    assert read("assist scan tn:9") == (5, 9, ["assist"])
    assert read("sensors")[0] == 6
    assert read("intellect sensors")[0] == 5
    assert read_roll("secret big gun", CAST, MACROS).privacy == "secret"


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("intellect sensors tn:7 asist # hi", "intellect sensors tn:7 assist # hi"),
        ("intelect sensors", "Intellect sensors"),
        ("intellect basket weaving tn:7", 'intellect skill:"basket weaving" tn:7'),
        ("intellect sensors 7", "intellect sensors tn:7"),
        ("intellect sensors tn:triky", "intellect sensors tn:Tricky"),
        ("zero-g tn:7", "Strength zero-g tn:7"),
        ("int sens assist 2", "int sens assist:2"),
        ("int sens assist:gis", "int sens assist:GUS"),
        ("intellect 3 sensors 2", "intellect  sensors "),
        ("int sens # scan blind tn:9", "int sens blind tn:9 # scan "),
        ("int sens fla", "int sens Flare"),
        ("2d6 secert", "2d6 secret"),
    ],
)
def test_what_is_not_understood_offers_a_roll_that_works(text, fix):
    with pytest.raises(Unclear) as caught:
        read_roll(text, CAST)
    assert caught.value.fixes[0].text == fix
    for offered in caught.value.fixes:
        assert read_roll(offered.text, CAST)


@pytest.mark.parametrize(
    "words",
    [
        *(
            "agility",
            "zero-g",
            "tn:7 tn:9",
            "tn:",
            "tn:0",
            "tn:100",
            "tn:7.5",
            "assist:11",
            "assist:-1",
            "+99",
            "2d6",
        ),
        *(
            "assist:gidget",
            "gear:rope",
            "telepathy telepathy",
            "as:",
            "foo:bar",
            "# " + "x" * 201,
            "🚀",
            "+",
            "-",
        ),
    ],
)
def test_no_word_is_ignored(words):
    with pytest.raises(Refusal):
        read(f"intellect sensors {words}")


PIECES = [
    "intellect",
    "sens",
    "ship",
    "weapons",
    "tn",
    "as",
    "gus",
    "assist",
    "7",
    "2d6",
    "scan",
    "secret",
    "skill",
]
TEXTS = st.text(max_size=40) | st.lists(st.sampled_from([*PIECES, *" " * 9, *":\"'#+-“=.é"])).map("".join)


@given(TEXTS)
def test_any_text_gives_a_roll_or_a_clear_refusal(text):
    assert all(isinstance(option, str) for option in suggest(text, CAST, MACROS))
    try:
        request = read_roll(text, CAST, MACROS)
    except Refusal as refusal:
        assert len(str(refusal)) > 15
    else:
        assert not isinstance(request.what, Check) or request.what.parts


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", "intellect sensors"),
        ("inte", "intellect"),
        ("intellect se", "intellect sensors"),
        ("intellect", "intellect sensors"),
        ("agility ship w", "agility ship weapons"),
        ("intellect sensors ", "intellect sensors tn:tricky"),
        ("intellect sensors tn:tr", "intellect sensors tn:tricky"),
        ("intellect sensors tn:7 as", "intellect sensors tn:7 assist"),
        ("intellect sensors assist:d", "intellect sensors assist:Doc Vega"),
        ("sc", "scan"),
    ],
)
def test_suggestions_go_word_by_word(typed, offered):
    assert offered in suggest(typed, CAST, MACROS)[:24]


def suggested(text, macros=MACROS):
    with pytest.raises(Unclear) as error:
        read_roll(text, CAST, macros)
    return {fix.label: fix.text for fix in error.value.fixes}


@pytest.mark.parametrize("privacy", ["secret", "blind"])
@pytest.mark.parametrize(
    "typed",
    [
        *("scann {} tn:9 assist", "tn:9 {} scann assist", "scan tn:9 asist {}", "intelect {} tn:9 assist"),
        *("{} intellect juggling tn:9 assist", "ship weapons tn:9 assist {}", "3 2 tn:9 assist {} 1"),
    ],
)
def test_every_suggestion_keeps_all_else_that_was_typed(typed, privacy):
    requests = []
    for text in suggested(f"{typed.format(privacy)} # Hush").values():
        with suppress(Unclear):  # It may have a second slip to settle.
            requests.append(read_roll(text, CAST, MACROS))
    assert requests
    for request in requests:
        assert (request.privacy, request.label, request.what.tn) == (privacy, "Hush", 9)
        assert request.what.helpers


def test_a_suggestion_after_a_macro_keeps_the_macros_label():
    assert read_roll(suggested("scan asist")["assist"], CAST, MACROS).label == "Scan"
    assert suggested("big gunn blind +2")["Macro big gun"] == "big gun blind +2"


@pytest.mark.parametrize(
    "typed",
    ["2d6 kick secert", "2d6 secert kick", "scann secert", "3 2 juggling secert", "3 2 assist:secert"],
)
def test_no_suggestion_swallows_a_misspelt_secret(typed):
    for label, text in suggested(typed).items():
        assert "sec" in text.partition("#")[0], label


@pytest.mark.parametrize(
    ("typed", "total", "label"),
    [
        *(("2d6 kick", 7, "kick"), ("2d6 khan", 7, "khan"), ("2d6 x-ray", 7, "x-ray"), ("2d6 ké", 7, "ké")),
        *(("2d6 [heat] + 3", 10, "heat"), ("2d6[heat]+3", 10, "heat"), ("2d6 ! laser", 7, "laser")),
        *(("1d6 fire + 1d6 cold", 7, "fire, cold"), ("2d6 kh1 Zarn's kick!", 5, "Zarn's kick!")),
        *(("2d6 e-mail # Sam's", 7, "e-mail, Sam's"), ("(2d6 cold)*2 // İce", 14, "cold, İce")),
        *(
            ("d6 to hit with advantage", 5, "to hit"),
            ("2d6 /* a */ + 1", 8, "a"),
            ("!r 2d6 sneak", 7, "sneak"),
        ),
        ("2d6+1 to hit 🎯", 8, "to hit 🎯"),
    ],
)
def test_words_after_dice_are_a_label(typed, total, label):
    request = read_roll(typed, CAST)
    assert (rolling.roll(request.what, Dice([2, 5]))[0].total, request.label) == (total, label)


@pytest.mark.parametrize(
    "typed",
    ["2d6 [+3]", "2d6 keep highest", "2d6 fire 3", "2d6kick", "4d6q", "2d6 asist", "2d6 fire kh1", "6d6 b1"],
)
def test_what_might_be_notation_is_never_offered_as_a_label(typed):
    assert suggested(typed, {}) == {}


def test_a_spaced_explosion_still_explodes():
    assert read_roll("2d6 ! # laser", CAST).what.root.explosion


def test_another_bots_repeat_is_not_a_judgement():
    request = read_roll("secret 3#d20 # 2#d6", CAST)
    assert (request.what.repeats, request.privacy, request.label) == (3, "secret", "2#d6")
    assert read_roll("3 # dash", CAST).what.bonus == 3 and read_roll("(1+2)*3", CAST).dice


@pytest.mark.parametrize(
    ("typed", "totals"), [("big gun *2", [16]), ("2x big gun", [8, 5]), ("2x big gun +3 secret", [11, 8])]
)
def test_a_macros_dice_are_repeated_and_multiplied_whole(typed, totals):
    rolled = rolling.roll(read_roll(typed, CAST, MACROS).what, Dice([2, 5, 1, 3]))
    assert [result.total for result in rolled] == totals


@pytest.mark.parametrize("typed", ["scan 3", "big gun 2", "3x scann"])
def test_no_macro_suggestion_drops_a_number(typed):
    assert all(any(map(str.isdigit, text)) for text in suggested(typed).values())


def test_a_slip_inside_a_macro_keeps_its_label():
    macros = {"peek": "intellect sensros # Peek"}
    assert read_roll(suggested("peek", macros)["Sensors"], CAST, macros).label == "Peek"


@pytest.mark.parametrize(
    ("typed", "privacy"),
    [
        *(("2d6 # ambush (blind)", "blind"), ("2d6 # ambush secret!", "secret"), ("3 2 # blind +1", "blind")),
        *(("2d6 # ambush secretly", "secret"), ("2d6 hidden", "secret"), ("2d6 whisper", "secret")),
    ],
)
def test_a_wish_for_privacy_is_asked_about_however_it_is_put(typed, privacy):
    assert read_roll(next(iter(suggested(typed).values())), CAST).privacy == privacy


@pytest.mark.parametrize("typed", ["2d6 best", "2d6 doubled", "2d6 re-roll", "1d20 advantge"])
def test_other_words_for_notation_are_no_label(typed):
    assert suggested(typed, {}) == {}


def test_a_die_cannot_be_taken_away():
    with pytest.raises(Refusal, match="can't lose a die"):
        read("3 2 -assist")
