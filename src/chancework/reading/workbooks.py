"""The first sheet of an Excel workbook."""

import io
import warnings
from pathlib import Path

from chancework.common.errors import InputError, InputWarning, Place, quoted
from chancework.reading.numbers import written_number
from chancework.reading.text import read_bytes


def workbook_cells(path: Path, most_rows: int, named_at: Place | None) -> list[list[str]]:
    """The cells as text, from row 1. A formula gives the value with which it was saved."""
    import pandas as pd

    content = io.BytesIO(read_bytes(path, named_at=named_at))
    try:
        sheets = pd.read_excel(
            content, None, header=None, nrows=most_rows, dtype=object, na_filter=False,
            engine="openpyxl",
        )  # fmt: skip
    except Exception as error:  # a damaged file can fail anywhere in the zip and XML readers
        raise InputError(f"this is not an .xlsx workbook: {error}", Place(path)) from None
    filled = {name: sheet.to_numpy().tolist() for name, sheet in sheets.items() if sheet.size}
    first, *others = filled or [""]
    for name in others:
        if any(isinstance(cell, int | float) for row in filled[name] for cell in row):
            cause = f"only the first sheet, {quoted(first)}, is read, and not {quoted(name)}"
            warnings.warn(InputWarning(cause, Place(path)), stacklevel=1)
    return [list(map(_text, row)) for row in filled.get(first, [])]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return written_number(cell) if cell == cell else "#ERROR"
    return str(cell)
