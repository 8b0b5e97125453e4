"""The types from which file models are made, and the check that turns faults into messages."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from flint import fmpq
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)

from chancework.common.errors import InputError, Limit, Place, nearest, quoted
from chancework.reading.numbers import read_chance, read_number, read_whole
from chancework.reading.text import keyword, place_of
from chancework.reading.yaml_tree import with_keywords

Model = TypeVar("Model", bound=BaseModel)
_AS_TEXT = PlainSerializer(str, return_type=str)
_NUMBER_SCHEMA = WithJsonSchema({"type": ["number", "string"]})


def within(least: int, limit: Limit | None = None) -> AfterValidator:
    """For `Annotated[Whole, within(1, SQUARES)]`."""

    def check(number: int) -> int:
        if number < least:
            raise InputError(f"{number} is too small; the least is {least}")
        return limit.check(number) if limit else number

    return AfterValidator(check)


def sums_to_one(chances: Mapping[Any, fmpq]) -> Mapping[Any, fmpq]:
    """Kolmogorov's axioms for a finite distribution whose entries are probabilities."""
    if (total := sum(chances.values(), fmpq(0))) != 1:
        raise InputError(f"the chances sum to {quoted(total)}, not to 1")
    return chances


def _no_key_lost(typed: Any, validate: Any) -> Any:
    checked = validate(typed)
    if len(checked) < len(typed):
        raise InputError("one key is given twice, in two spellings")
    return checked


def _name(typed: object) -> str:
    if not isinstance(typed, str) or not typed.strip():
        raise InputError("expected a name; put it in quotes if it is null or holds punctuation")
    return str(typed)


Whole = Annotated[int, BeforeValidator(read_whole)]
Number = Annotated[fmpq, PlainValidator(read_number), _AS_TEXT, _NUMBER_SCHEMA]
Chance = Annotated[fmpq, PlainValidator(read_chance), _AS_TEXT, _NUMBER_SCHEMA]
Name = Annotated[str, PlainValidator(_name), WithJsonSchema({"type": ["string", "number"]})]
Seed = Annotated[Whole, within(0)]

AnyCase = BeforeValidator(lambda typed: keyword(typed) if isinstance(typed, str) else typed)
"""For keywords: `Annotated[Literal["exact", "bounce"], AnyCase]`."""
OneOrMore = BeforeValidator(lambda typed: typed if isinstance(typed, list | tuple) else [typed])
"""For a list that may be written as its only entry."""
DistinctKeys = WrapValidator(_no_key_lost)
"""For a mapping whose keys are numbers, where 1 and 1.0 would fall together."""
SumsToOne = AfterValidator(sums_to_one)


class Keys(BaseModel):
    """A mapping with fixed keys, which take any letter case. A null is a key left out."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, typed: Any) -> Any:
        if not isinstance(typed, dict):
            return typed
        spelt = with_keywords(typed)
        known = {field.alias or name: field for name, field in cls.model_fields.items()}
        for key in spelt:
            if key not in known:
                raise InputError(f"unknown key {quoted(key)}; {nearest(key, known)}", keys=[key])
        for key, field in known.items():
            if field.is_required() and spelt.get(key) is None:
                meaning = f". {field.description}" if field.description else ""
                raise InputError(f"the key {key!r} is required{meaning}", keys=[key])
        return {key: value for key, value in spelt.items() if value is not None}


def checked(model: type[Model], tree: Any, place: Place, context: object = None) -> Model:
    """The tree as a model, or an InputError with the line of its first fault."""
    try:
        return model.model_validate(tree, context=context)
    except ValidationError as faults:
        fault = faults.errors(include_url=False)[0]
    error = fault.get("ctx", {}).get("error")
    if not isinstance(error, InputError):
        found = f", not {quoted(fault['input'])}" if isinstance(fault["input"], str) else ""
        said = fault["msg"].replace("Input should be", "expected").replace("a valid ", "a ")
        said = said.replace("dictionary", "mapping").replace("tuple", "list").split(" or inst")[0]
        error = InputError(f"{said.removeprefix('Value error, ')}{found}")
    if fault["loc"] and not error.place:
        error.cause = f"{fault['loc'][0]}: {error.cause}"
    raise error.at(place_of(tree, (*fault["loc"], *error.keys)) or place)
