"""The names of states: what they may hold, and when two spellings mean one state."""

import re
import unicodedata
from collections.abc import Container
from decimal import Decimal

from chancework.common.errors import InputError, Limit, quoted
from chancework.reading.text import Text, place_of

GIVEN_STATES = Limit(300_000, "states in a chain that is given outright")
NAME_LENGTH = Limit(200, "characters in the name of a state")
_WHOLE_FLOAT = re.compile(r"(-?(?:0|[1-9][0-9]*))[.,]0+")
_NUMPY_FLOAT = re.compile(r"-?[0-9]\.[0-9]{6,18}e\+[01][0-9]")


def state_name(typed: object) -> str:
    """The name of a state, checked and in Unicode's composed form."""
    if not isinstance(typed, str) or not typed.strip():
        cause = "expected the name of a state; put it in quotes if it is null or holds punctuation"
        raise InputError(cause, place_of(typed))
    if len(typed) > NAME_LENGTH.most:  # finding the place of every name would slow a large file
        NAME_LENGTH.check(len(typed), place_of(typed))
    if "\0" in typed:
        raise InputError(f"the name {quoted(typed)} holds a null character", place_of(typed))
    return composed(typed)


def composed(typed: str) -> str:
    return retyped(unicodedata.normalize("NFC", typed.strip()), typed)


def retyped(text: str, typed: str) -> str:
    """The text, in the place of what was typed."""
    if text == typed:
        return typed
    return Text.at(text, typed.place) if isinstance(typed, Text) else text


def as_whole(name: str) -> str:
    """A whole number that a column of floats has spelt, such as 2.0, without its decimals."""
    if name.isalnum():
        return name
    if found := _WHOLE_FLOAT.fullmatch(name):
        return found[1]
    is_whole = is_numpy_float(name) and Decimal(name) == int(Decimal(name))
    return str(int(Decimal(name))) if is_whole else name


def is_numpy_float(name: str) -> bool:
    """Whether the name is in the format of `numpy.savetxt`, which nobody would type."""
    return bool(_NUMPY_FLOAT.fullmatch(name))


def spelling_in(states: Container[str], name: str) -> str:
    """The name or, if only that is a state, the other spelling of the same whole number."""
    if name in states:
        return name
    return next((other for other in (as_whole(name), f"{name}.0") if other in states), name)
