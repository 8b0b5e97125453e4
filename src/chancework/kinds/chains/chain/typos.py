"""States that exist only because a name is mistyped."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from chancework.reading.names import as_whole
from chancework.reading.tables.header import words_of

_MOST_SUSPECTS = 50  # more states than this without a row, or without a way in, are a design


def likely_typos(
    names: Sequence[str], rows: Sequence[Collection[int]], meant: Collection[str]
) -> Iterator[tuple[int, int]]:
    """Each state without a row or a way in that is not `meant`, with one of nearly its name."""
    entered = {to for state, row in enumerate(rows) for to in row if to != state}
    loose = {s for s, row in enumerate(rows) if not (row and s in entered or names[s] in meant)}
    yield from islice(_float_twins(names, loose), 1)
    suspects = [state for state in loose if sum(map(str.isalpha, names[state])) > 1]
    if not 0 < len(suspects) <= _MOST_SUSPECTS:
        return
    digits = [re.sub(r"\D", "", name) for name in names]
    told: set[int] = set()
    for state in sorted(suspects, key=lambda state: (bool(rows[state]), -state)):
        alike = (other for other, own in enumerate(digits) if own == digits[state])
        for other in (other for other in alike if other != state and state not in told):
            if is_slip(names[state], names[other]) and _is_stray(state, other, rows):
                told |= {state, other}
                yield state, other


def _float_twins(names: Sequence[str], loose: set[int]) -> Iterator[tuple[int, int]]:
    """Outside a table names stay as typed, so 2 and 2.0 are two states."""
    number = {name: state for state, name in enumerate(names)} if loose else {}
    for name, state in number.items():
        if (twin := number.get(as_whole(name), state)) != state and loose & {state, twin}:
            yield (state, twin) if state in loose else (twin, state)


def _is_stray(state: int, other: int, rows: Sequence[Collection[int]]) -> bool:
    """A typo is made once, and a row that leads to both states tells them apart."""
    mine, theirs = ({s for s, row in enumerate(rows) if one in row} for one in (state, other))
    if (mine & theirs) - {state}:
        return False
    if rows[state]:  # then it holds moves that the other's row lacks
        return not set(rows[state]) & set(rows[other]) and bool(theirs - {state})
    return len(mine) == 1 or bool(rows[other]) and theirs <= {other}


def is_slip(name: str, other: str) -> bool:
    """Whether two names differ only in case and spacing, or by one letter within a word."""
    if re.sub(r"[\w\s-]", "", name) != re.sub(r"[\w\s-]", "", other) or "-" in name[-1] + other[-1]:
        return False
    words, others = words_of(name), words_of(other)
    if "".join(words) == "".join(others):
        longest = max(words + others, key=len, default="")
        return _is_word(longest, 3) or longest.isalpha() and 1 < len({*longest}) == len(longest) < 4
    changed = [pair for pair in zip(words, others, strict=False) if pair[0] != pair[1]]
    if len(words) != len(others) or len(changed) != 1:
        return False
    short, long = sorted(changed[0], key=len)
    if not _is_word(long, 4) or short[0] != long[0]:
        return False
    at = next((i for i, letter in enumerate(short) if letter != long[i]), len(short))
    is_swap = short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
    return is_swap or long[at + 1 :] in (short[at:], short[at + 1 :])


def _is_word(text: str, least: int) -> bool:
    """Not a code such as HHTH, AaBb, WWLD or VIII, whose neighbours are states of their own."""
    is_code = re.fullmatch("[^aeiouy]*|[ivx]*|[acgt]*", text) and text.isascii()
    return text.isalpha() and len(text) >= least and len(set(text)) > 2 and not is_code
