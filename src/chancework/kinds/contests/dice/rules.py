"""The keys of the `dice` kind."""

import math
import re
from contextlib import suppress
from typing import Annotated, Any

from flint import fmpq
from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from chancework.common.errors import InputError, Limit, quoted
from chancework.kinds.kind import Rules
from chancework.reading.fields import Name, Number, Whole, within

DICE = Limit(1_000, "dice")
FACES = Limit(100_000, "faces on all the dice together")
FACE_DIGITS = Limit(300, "digits in a face, over the faces' common denominator")
COPIES = Limit(1_000, "copies of a die")


def _numbered(typed: Any) -> Any:
    """`d6` is 1 to 6. A bare number could be one face or a count of sides, so it is neither."""
    if isinstance(typed, str) and (sides := re.fullmatch(r"[dD]([0-9]{1,99})", typed.strip())):
        return range(1, FACES.check(int(sides[1])) + 1)
    if typed is not None and not isinstance(typed, list | tuple):
        raise InputError(f"expected a list of faces or a die such as d6, not {quoted(typed)}")
    return typed or ()


def _few_faces(typed: Any) -> Any:
    if not isinstance(typed, dict):
        return typed
    DICE.check(len(typed))
    faces = 0
    for die in typed.values():
        with suppress(InputError):  # the die's own check says what is wrong, and where
            faces += len(_numbered(die))
    FACES.check(faces)
    return typed


def _none_empty(dice: dict[str, tuple[fmpq, ...]]) -> dict[str, tuple[fmpq, ...]]:
    if not dice:
        raise InputError("there is no die")
    for name, faces in dice.items():
        if not faces:
            raise InputError(f"the die {quoted(name)} is empty: it has no faces", keys=[name])
    common_denominator(dice)
    return dice


def common_denominator(dice: dict[str, tuple[fmpq, ...]]) -> int:
    """The least number that makes every face whole."""
    unit, largest = 1, max(abs(face) for faces in dice.values() for face in faces)
    for denominator in {int(face.q) for faces in dice.values() for face in faces}:
        unit = math.lcm(unit, denominator)
        FACE_DIGITS.check(int(((largest + 1) * unit).floor().bit_length() * math.log10(2)))
    return unit


Faces = Annotated[
    tuple[Number, ...], BeforeValidator(_numbered), WithJsonSchema({"type": ["array", "string"]})
]


class DiceRules(Rules):
    dice: Annotated[dict[Name, Faces], BeforeValidator(_few_faces), AfterValidator(_none_empty)] = (
        Field(description="Each die by name: a list of equally likely faces, or `d6` for 1 to 6.")
    )
    copies: Annotated[Whole, within(1, COPIES)] = Field(
        1, description="How many of each die are rolled and summed."
    )
