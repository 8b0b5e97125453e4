"""The first visible sheet of an Excel workbook, if it shows just what it holds."""

import io
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from chancework.common.errors import InputError, InputWarning, Limit, Place, quoted
from chancework.reading.numbers import written_number
from chancework.reading.text import read_bytes

SHEET_CELLS = Limit(5_000_000, "cells from A1 to the last one in use in a workbook")


def workbook_cells(path: Path, named_at: Place | None) -> list[list[str]]:
    """The cells as text, from row 1. A formula gives the value with which it was saved."""
    content = io.BytesIO(read_bytes(path, named_at=named_at))
    shown = [one for one in _open(content, path).worksheets if one.sheet_state == "visible"]
    for one in shown:
        SHEET_CELLS.check(one.max_row * one.max_column, Place(path))
    if not (shown := [one for one in shown if any(_used(one))]):
        raise InputError("every visible sheet is empty", Place(path))
    sheet, formulas = shown[0], [cell for cell in _used(shown[0]) if cell.data_type == "f"]
    if formulas:
        sheet = _open(content, path, data_only=True)[sheet.title]
    saved = [sheet[cell.coordinate] for cell in formulas]
    for cell, cause in (*_unsaved(saved, content), *_unclear(sheet)):
        raise InputError(f"the cell {cell.coordinate} {cause}", Place(path, cell.row))
    for other in shown[1:]:
        if any(cell.data_type in "nf" for cell in _used(other)):
            cause = f"only the first sheet, {quoted(sheet.title)}, is read, and not"
            warnings.warn(InputWarning(f"{cause} {quoted(other.title)}", Place(path)), stacklevel=1)
    return [list(map(_text, row)) for row in sheet.values]


def _open(content: io.BytesIO, path: Path, data_only: bool = False) -> Any:
    from openpyxl import load_workbook

    try:
        return load_workbook(content, data_only=data_only, keep_links=False)
    except Exception as error:  # a damaged file can fail anywhere in the zip and XML readers
        raise InputError(f"this is not an .xlsx workbook: {error}", Place(path)) from None


def _used(sheet: Any) -> Iterator[Any]:
    return (cell for row in sheet.iter_rows() for cell in row if cell.value is not None)


def _unsaved(formulas: list[Any], content: io.BytesIO) -> Iterator[tuple[Any, str]]:
    """A program that cannot calculate saves no value, or saves 0 and asks for a calculation."""
    are_zero = all(cell.value == 0 for cell in formulas)
    with ZipFile(content) as parts:
        books = [parts.read(name) for name in parts.namelist() if name.endswith("workbook.xml")]
    are_pending = are_zero and any(b'fullCalcOnLoad="1"' in book for book in books)
    for cell in formulas:
        if are_pending or cell.value is None and cell.data_type == "n":
            yield cell, "has a formula with no saved value; recalculate the workbook and save it"


def _unclear(sheet: Any) -> Iterator[tuple[Any, str]]:
    """Errors, and numbers of which a reader of the sheet could not say whether they count."""
    rows = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    spans = [one for one in sheet.column_dimensions.values() if one.hidden]
    columns = {number for span in spans for number in range(span.min, span.max + 1)}
    merged = {(span.min_row, span.min_col) for span in sheet.merged_cells.ranges}
    top, left = None, sheet.max_column
    for cell in _used(sheet):
        top, left = top or cell.row, min(left, cell.column)
        is_inside = cell.row > top and cell.column > left  # on the edge, a number is a name
        if cell.data_type == "e":
            yield cell, f"holds the error {cell.value}; correct it, or empty it"
        elif cell.data_type == "n" and (cell.row in rows or cell.column in columns):
            yield cell, "holds a number in a hidden row or column; show that, or delete it"
        elif cell.data_type == "n" and is_inside and (cell.row, cell.column) in merged:
            yield cell, "is merged with others; give each its own number"


def _text(value: object) -> str:
    return "" if value is None else written_number(value) if type(value) is float else str(value)
