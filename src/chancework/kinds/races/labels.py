"""The key `labels`: words on squares, which are drawn and change no fact."""

from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, WithJsonSchema

from chancework.common.errors import InputError, Limit
from chancework.reading.fields import Name, Whole
from chancework.reading.layers import Layer
from chancework.reading.numbers import read_whole
from chancework.reading.text import Text, place_of

LABEL = Limit(80, "characters in a label")


def _one_line(label: str) -> str:
    label = " ".join(label.split())
    LABEL.check(len(label))
    return label


Labels = Annotated[
    dict[Whole, Annotated[Name, AfterValidator(_one_line)]],
    WithJsonSchema(
        {"type": ["object", "null"], "additionalProperties": {"type": ["string", "number", "null"]}}
    ),
]


def overlaid_labels(base: Layer, layer: Layer, goal: object) -> Layer:
    """The key after one file's changes. `goal` is as that file gives it, if it does.

    Inherited labels go with their squares, so that none stops a sweep or an audit's variant.
    """
    changes = layer.get("labels", {})
    labels = dict(base["labels"]) if isinstance(base.get("labels"), dict) else {}
    if not isinstance(changes, dict) or not (labels or changes):
        return {}
    inherited = list(labels)
    seen = set()
    for typed, label in changes.items():
        try:
            square = Text.at(str(read_whole(typed)), typed.place)
            if square in seen:
                raise InputError(f"square {square} has two labels")
            if labels.pop(square, None) is None and label is None:
                raise InputError(f"the label of {square} has no text, nor is one there to remove")
        except InputError as error:
            raise InputError(f"labels: {error.cause}", place_of(typed)) from None
        seen.add(square)
        if label is not None:
            labels[square] = label
    with suppress(InputError):  # no new goal, or one that its own check will refuse
        last = read_whole(goal)
        for square in inherited:
            if int(square) > last and square not in seen:
                del labels[square]
    return {"labels": labels}
