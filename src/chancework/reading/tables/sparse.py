"""The formats that declare their size: Matrix Market, and .tra of PRISM, Storm and MRMC.

They are parsed here, as `scipy.io.mmread` would round each entry to a float.
"""

from collections.abc import Iterator
from itertools import product

from chancework.common.errors import InputError, quoted
from chancework.reading.names import GIVEN_STATES
from chancework.reading.numbers import is_number
from chancework.reading.tables.cells import Row, filled
from chancework.reading.tables.transitions import Transitions, gathered
from chancework.reading.text import Text, place_of

Move = tuple[Text, Text, Text]
_CHOICES = "this is a decision process with choices, not a chain"
_RATES = "this is a continuous-time chain with rates, and only chains that move in steps are solved"
_MODELS = {"ctmc": _RATES, "ma": _RATES, "ctmdp": _RATES, "mdp": _CHOICES, "pomdp": _CHOICES}


def read_sparse(rows: list[Row]) -> Transitions | None:
    """The transitions, if the file is in one of these formats."""
    first, is_tra = rows[0], rows[0][0].place.file.suffix.lower() == ".tra"
    if first[0].lower() == "%%matrixmarket":
        return _matrix_market(first, [row for row in rows if not row[0].startswith("%")])
    if first[0].place.file.suffix.lower() == ".mtx":
        raise InputError("a Matrix Market file begins with %%MatrixMarket", first[0].place)
    if len(first) == 1 and first[0].lower() in _MODELS:
        raise InputError(_MODELS[first[0].lower()], first[0].place)
    if [row[0].lower() for row in rows[:2] if len(row) == 2] == ["states", "transitions"]:
        return _tra([first[1], rows[1][1]], rows[2:])
    if len(first) == 2 and all(map(str.isdecimal, first)):
        # R and pandas head a matrix of two numbered states in this way too.
        is_matrix = len(rows) < 4 and (first[1] != "2" or [row[0] for row in rows[1:]] == first)
        is_listed = not is_matrix and len(rows) > 1 and len(rows[1]) > 2
        return _tra(first, rows[1:]) if is_tra or is_listed else None
    if first[0].lower() == "dtmc" and len(first) == 1:
        if len(rows) == 1:
            raise InputError("no transitions follow this line", first[0].place)
        return _tra([], rows[1:])
    return _tra([], rows) if is_tra and first[0].isdecimal() else None


def _tra(sizes: Row, rows: list[Row]) -> Transitions:
    if choice := next((row for row in rows if len(row) > 3 and is_number(row[3])), None):
        raise InputError(_CHOICES, choice[0].place)
    if sizes:
        _check_count(sizes[1], len(rows), "transitions")
    entries = [_entry(row[:3]) for row in rows]
    has_actions = any(len(row) > 3 for row in rows)
    found = gathered((), _over_actions(entries, rows) if has_actions else entries)
    if sizes:
        names = found.names()
        _check_count(sizes[0], len(names), "states")
        _check_range(names, 0 if "0" in names else 1, len(names))
    found.source, found.may_be_rates = "a list of edges", True
    found.left_out = ["the names of actions"] * has_actions
    return found


def _over_actions(entries: list[Move], rows: list[Row]) -> Iterator[Move]:
    """A move that several actions make has the sum of their probabilities."""
    moves: dict[tuple[Text, Text], dict[str, Text]] = {}
    for (source, to, chance), row in zip(entries, rows, strict=True):
        if moves.setdefault((source, to), {}).setdefault(" ".join(row[3:]), chance) is not chance:
            yield source, to, chance  # which is refused as given twice
    for (source, to), chances in moves.items():
        yield source, to, Text.at(" + ".join(chances.values()), to.place)


def _matrix_market(banner: Row, rows: list[Row]) -> Transitions:
    form, place = {word.lower() for word in banner}, banner[0].place
    if not form & {"general", "symmetric"} or "complex" in form:
        cause = f"a matrix that is {quoted(' '.join(banner[3:]))} holds no probabilities"
        raise InputError(f"{cause}; it must be real, and general or symmetric", place)
    sizes, *rows = rows or [banner]
    if len(filled(sizes)) != 3 - ("array" in form) or not all(map(_is_count, filled(sizes))):
        raise InputError("expected the numbers of rows, columns and entries", sizes[0].place)
    if sizes[0] != sizes[1]:
        raise InputError(f"a matrix of {sizes[0]} by {sizes[1]} is not square", sizes[0].place)
    size = GIVEN_STATES.check(int(sizes[0]), sizes[0].place)
    names = [Text.at(str(number), sizes[0].place) for number in range(1, size + 1)]
    if "array" in form:
        moves = _array(names, rows, "symmetric" in form)
    else:
        _check_count(sizes[2], len(rows), "entries")
        one = [Text.at("1", place)] * ("pattern" in form)
        moves = [_entry(row + one) for row in rows]
    if "symmetric" in form:
        moves += [(to, source, cell) for source, to, cell in moves if source != to]
    found = gathered(names, moves)
    _check_range(found.names(), 1, size)
    found.source = "a matrix"
    return found


def _array(names: Row, rows: list[Row], is_half: bool) -> list[Move]:
    """The entries stand column by column, from the diagonal down if the matrix is symmetric."""
    size, cells = len(names), [cell for row in rows for cell in row if cell]
    wanted = size * (size + 1) // 2 if is_half else size * size
    _check_count(Text.at(str(wanted), names[0].place), len(cells), "entries")
    places = ((i, j) for j, i in product(range(size), repeat=2) if i >= j or not is_half)
    moves = ((names[i], names[j], cell) for (i, j), cell in zip(places, cells, strict=True))
    return [move for move in moves if move[2].lower().partition("e")[0].strip("-0.")]


def _entry(row: Row) -> Move:
    if len(row) != 3 or not (row[0] and row[1]):
        cause = f"{quoted(' '.join(row))} is not a source, a target and a probability"
        raise InputError(f"{cause}; is one empty, or was the file cut short?", row[0].place)
    return row[0], row[1], row[2]


def _is_count(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 19 and int(cell) > 0


def _check_count(declared: Text, found: int, what: str) -> None:
    if declared != str(found):
        cause = f"this line announces {declared[:20]} {what}, but the file has {found}"
        raise InputError(f"{cause}; was it cut short or edited?", declared.place)


def _check_range(names: list[str], first: int, size: int) -> None:
    numbers = set(map(str, range(first, first + size)))
    if stray := next((name for name in names if name not in numbers), None):
        cause = f"{quoted(stray)} is out of the range of the {size} states that the file announces"
        raise InputError(cause, place_of(stray))
