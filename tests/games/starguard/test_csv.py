import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.errors import Refusal
from games.spreadsheets import cell_name, read_cells, write_cells
from games.starguard.matrices import Damage, Matrix
from games.starguard.practice import is_practice, practice_set
from games.starguard.reading import read_rulebook
from games.starguard.writing import files_of, loads_back
from games.text import clean

WEAPON = "weapon,dice,row,0-4,5-8\nFusil é,2,man,H,7\nFusil é,2,armor C,9,\nFusil é,2,screen,F,3\n"
FUSIL = Matrix("Fusil é", 2, [4, 8], {"man": ["H", 7], "armor C": [9, None], "screen": ["F", 3]})
CHART = "damage points,1,2,3,4,5,6\n1,,0,1,1,1,2\n2-3,1,1,2,2,F,f\n4+,f,f,f,f,f,f\n"
SPECIAL = 'vehicle,roll,result,destroys\nSled,1-8,"Dented, no more",\n,9,Weapon,no\n,0,Boom,TRUE\n'


@pytest.mark.parametrize(
    "data",
    [
        WEAPON.encode("utf-8-sig"),
        WEAPON.replace("\n", "\r\n").replace(",", ";").encode("cp1252"),
        WEAPON.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + WEAPON.replace(",", ";").replace(";7", ";7,0")).encode(),
        f"Our rulebook,,\n,,,\n{WEAPON},,,,\nCopied from page 12\n".encode(),
        "\n".join(f",{line},," for line in WEAPON.splitlines()).encode(),
        WEAPON.replace("0-4,5-8", 'Up to 4 in,"5–8"""').replace(",2,", ",2E+00,").encode(),
        "Row,8,Weapon,4,Dice,Notes\nScreens,3,Fusil é,f,2d10,12\nC,-,,9\nTo hit Man,07,,h\n".encode(),
        "weapon,dice,row,4,8\nFusil é\n,2,man,H,7\n,,Armour c,9\n,,screen,F,3\n".encode(),
    ],
)
def test_a_weapon_as_spreadsheets_save_it(data):
    assert read_rulebook(data).weapons == [FUSIL]


def test_one_file_holds_every_kind_and_weapons_with_their_own_bands():
    book = read_rulebook(
        f"{WEAPON}{CHART}{SPECIAL}weapon,dice,row,7-20,21+\nガン,1,man,5,2\n,,A,8,8".encode()
    )
    assert book.weapons[1] == Matrix(
        "ガン", 1, [6, 20, 9_999], {"man": [None, 5, 2], "armor A": [None, 8, 8]}
    )
    assert book.chart == [[0, 0, 1, 1, 1, 2], *[[1, 1, 2, 2, "f", "f"]] * 2, ["f"] * 6]
    assert book.specials[0].faces == [
        *[Damage("Dented, no more")] * 8,
        Damage("Weapon"),
        Damage("Boom", True),
    ]
    assert loads_back(book)


@pytest.mark.parametrize(
    ("text", "old", "new", "why"),
    [
        (WEAPON, "H,7", "H,seven", "Cell E2 says “seven”"),
        (WEAPON, "H,7", "H,7.5", "Cell E2"),
        (WEAPON, "H,7", "H,0", "could mean 10 or never"),
        (WEAPON, "H,7", "F,7", "Cell D2"),
        (WEAPON, "9,", "H,", "Cell D3"),
        (WEAPON, "H,7", "H,7,6", "Cell F2 .* no heading"),
        (WEAPON, "5-8", "08-May", "Cell E1 .* made a date"),
        (WEAPON, "5-8", "5/8/2026", "made a date"),
        (WEAPON, "5-8", "46150", "Cell E1"),
        (WEAPON, "5-8", "long", "Cell E1"),
        (WEAPON, "5-8", "7-8", "must meet"),
        (WEAPON, "screen,F", "man,1", "Cell C4 .* already"),
        (WEAPON, "screen", "shield", "Cell C4"),
        (WEAPON, "2,screen", "3,screen", "Cell B4"),
        (WEAPON, "Fusil é", "Covering", "something else"),
        (WEAPON, "dice", "count", "called “dice”"),
        (WEAPON, "weapon,dice,row", "a,b,c", "no matrix"),
        (CHART + WEAPON, "damage points", "harm", "Row 1 looks like part of a matrix"),
        (f'"A\nlong\ntitle"\n{WEAPON}', "H,7", "H,x", "Cell E3"),
        (SPECIAL, "destroys", "kills", "Cell D1 .* head it"),
        ("vehicle,d10,result\nSled,1-10,Dent", "10,D", "8,D", "no result for a roll of 9"),
        (CHART, "2-3", "3", "no row for damage points of 2"),
        (CHART, "2-3", "1-3", "Cell A3"),
        (CHART, "F,f", "x,f", "Cell F3"),
        (CHART, "5,6", "5,7", "six columns"),
        (SPECIAL, "1-8", "1-7", "no result for a roll of 8"),
        (SPECIAL, "1-8", "01-Aug", "Cell B2 .* made a date"),
        (SPECIAL, "TRUE", "maybe", "Cell D4"),
    ],
)
def test_a_bad_cell_is_named(text, old, new, why):
    with pytest.raises(Refusal, match=why):
        read_rulebook(text.replace(old, new).encode())


def test_the_template_loads_back_and_is_still_labelled_as_ours():
    files = files_of(practice_set())
    book = read_rulebook(b"".join(files.values()))
    assert book == practice_set() and all(b"practice set: ours" in data for data in files.values())
    rifle, tank = book.weapons[0], book.specials[1]
    rifle.rows["man"][0], book.chart[0][0], tank.faces[0] = 1, 3, Damage("Theirs")
    assert all(map(is_practice, (rifle, book.chart, tank)))
    assert b"Laser rifle,4,man,1,7,6,4,2,,\r" in files_of(book)["weapons.csv"]
    own = read_rulebook(f"{WEAPON}{CHART}{SPECIAL}".encode())
    assert not any(map(is_practice, (*own.weapons, own.chart, *own.specials)))


def test_a_plural_name_replaces_the_singular():
    book = read_rulebook(WEAPON.replace("Fusil é", "Laser rifles").encode()).over(practice_set())
    assert [weapon.name for weapon in book.weapons if "Laser" in weapon.name] == ["Laser rifles"]


@given(st.text("=+-@;,'\" \t\r\nx＝", min_size=1).filter(clean))
def test_written_text_is_never_a_formula_and_reads_back(text):
    written = write_cells([["a", text, "b"]]).decode("utf-8-sig")
    for delimiter in ",;":
        for row in csv.reader(io.StringIO(written), delimiter=delimiter):
            assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)
    assert read_cells(written, ",")[0].cells == ["a", clean(text), "b"]


def test_cell_names():
    assert [cell_name(column, 3) for column in (0, 25, 26, 702)] == ["A3", "Z3", "AA3", "AAA3"]
