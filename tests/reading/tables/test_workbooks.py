"""A workbook gives the numbers that it shows, or a message with the cell."""

from datetime import date
from fractions import Fraction
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

STUDY = "kind: chain\nnormalize: true\ntransitions: t.xlsx"
ROWS = [[None, "a", "b"], ["a", 6, 2], ["b", 5, 0]]


@pytest.fixture
def saved(tmp_path):
    """Saves the rows with these cells, after `edit`. `xml` is a replacement in the saved sheet."""

    def save(cells=(), edit=lambda sheet: None, xml=(b"", b"")):
        book = Workbook()
        sheet = book.active
        for row in ROWS:
            sheet.append(row)
        for name, value in dict(cells).items():
            sheet[name] = value
        edit(sheet)
        book.save(tmp_path / "plain.xlsx")
        with ZipFile(tmp_path / "plain.xlsx") as old, ZipFile(tmp_path / "t.xlsx", "w") as new:
            for name in old.namelist():
                new.writestr(
                    name,
                    old.read(name)
                    .replace(b"<v></v>", b"<v />")
                    .replace(b"<v/>", b"<v />")
                    .replace(*xml),
                )

    return save


def hidden_first_sheet(sheet):
    old = sheet.parent.create_sheet("old", 0)
    for row in [[None, "a", "b"], ["a", 1, 1], ["b", 1, 1]]:
        old.append(row)
    old.sheet_state, sheet.parent.active = "hidden", 1


def hide_notes(sheet):
    sheet.column_dimensions["D"].hidden = True


def as_percent(sheet):
    sheet["B2"].number_format = sheet["C2"].number_format = "0%"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "keys",
    [
        {"edit": hidden_first_sheet},
        {"cells": {"D1": "Notes", "D2": "checked"}, "edit": hide_notes},
        {"cells": {"B2": 0.75, "C2": 0.25}, "edit": as_percent},
        {"cells": {"C2": "=1+1"}, "xml": (b"<v />", b"<v>2</v>")},
        {"cells": {"C3": '=""'}, "xml": (b'r="C3"', b'r="C3" t="str"')},
        {"cells": {"A5": "Source: a survey"}, "edit": lambda sheet: sheet.merge_cells("A5:C5")},
    ],
)
def test_the_visible_numbers_are_read(study, saved, keys):
    saved(**keys)
    assert study(STUDY).fact("stationary/a").value == Fraction(4, 5)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"cells": {"C2": "=1+1"}}, "line 2: the cell C2 has a formula with no saved value"),
        ({"cells": {"A4": '="c"', "B4": "=1"}}, "A4 has a formula"),
        ({"cells": {"C2": "=1+1"}, "xml": (b"<v />", b"<v>0</v>")}, "C2 has a formula"),
        ({"cells": {"D1": "c", "D2": "#N/A", "D3": "#N/A"}}, "D2 holds the error #N/A"),
        ({"cells": {"C2": date(2020, 1, 2), "C3": date(2020, 1, 4)}}, "line 2: .* is a date"),
        ({"cells": {"D1": "c", "D2": date(2020, 1, 2)}}, "the column 'c' .* date"),
        ({"cells": {"D1": "c", "D2": 1}, "edit": hide_notes}, "D2 holds a number in a hidden"),
        ({"edit": lambda sheet: sheet.row_dimensions.group(3, hidden=True)}, "B3 .* hidden"),
        ({"edit": lambda sheet: sheet.merge_cells("B2:C2")}, "B2 is merged"),
        ({"cells": {"XFD1000000": 1}}, "too many cells"),
    ],
)
def test_what_would_be_lost_is_refused(study, saved, keys, said):
    saved(**keys)
    with pytest.raises(ValueError, match=said):
        study(STUDY)
