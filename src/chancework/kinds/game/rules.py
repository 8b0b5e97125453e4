"""The keys of a game that is written in Python. Reading them runs nothing."""

import ast
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, WithJsonSchema, WrapValidator, model_validator

from chancework.common.errors import InputError, Limit
from chancework.kinds.game.play import Misuse, exact
from chancework.kinds.kind import Rules
from chancework.reading.fields import Keys, Name, Seed, Whole, within
from chancework.reading.layers import Layer
from chancework.reading.numbers import is_number
from chancework.reading.python_files import MAIN, Module, is_python, parse, read_modules
from chancework.reading.text import Text, keyword, place_of

SAMPLES = Limit(10_000_000, "simulated games")
AIMS = "outcome_chance/X, expected_outcome, expected_turns or expected_count/NAME"
AIM_KEYS, _FUNCTIONS = ("maximize", "minimize"), ("start", "turn")
_NO_KEY = WithJsonSchema({"not": {}})


def _as_typed(value: Any) -> Any:
    """A parameter as text, which is how it is stored, whatever Python value it came as."""
    if isinstance(value, dict):
        return {_as_typed(key): _as_typed(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_typed, value))
    return value if value is None or isinstance(value, str) else str(value)


def _as_given(typed: Any) -> Any:
    if isinstance(typed, dict):
        return {_as_given(key): _as_given(entry) for key, entry in typed.items()}
    if isinstance(typed, list):
        return list(map(_as_given, typed))
    if typed is None or typed.lower() in ("true", "false"):
        return typed and typed.lower() == "true"
    try:
        number: Fraction | None = exact(str(typed)) if is_number(typed) else None
    except Misuse as error:
        raise InputError(error.cause, place_of(typed)) from None
    return str(typed) if number is None else int(number) if number.denominator == 1 else number


def _parameters(typed: Any) -> dict[str, Any]:
    if not isinstance(typed, dict):
        raise InputError("expected names with their values, such as {hold: 20}")
    return _as_typed(typed)


def _with_place(typed: Any, validate: Callable[[Any], str]) -> str:
    validate(typed)
    return typed


PlacedName = Annotated[Name, WrapValidator(_with_place)]
"""It keeps its line, for a fault that shows only when the game is run."""


class MapKeys(Keys):
    x: PlacedName | None = Field(None, description="The part of the state along the map.")
    y: PlacedName | None = Field(None, description="The part up the map.")
    hold: dict[PlacedName, Name] = Field(
        {}, description="The values at which other parts are held."
    )


class GameRules(Rules):
    file: Name | None = Field(
        None, description="A Python file with `start(play)` and `turn(state, play)`. It is run."
    )
    parameters: Annotated[
        dict[str, Any], PlainValidator(_parameters), WithJsonSchema({"type": "object"})
    ] = Field(
        {},
        description="Values for the further arguments of those functions, by name. "
        "Under `extends` it changes single entries.",
    )
    maximize: PlacedName | None = Field(
        None,
        description="The aim of a game with choices: `outcome_chance/X`, `expected_outcome`, "
        "`expected_turns` or `expected_count/NAME`.",
    )
    minimize: PlacedName | None = Field(None, description="The same, to be made least.")
    map: MapKeys = Field(MapKeys(), description="What the map of the best options shows.")
    simulate: bool = Field(False, description="List no states, and give simulated facts alone.")
    samples: Annotated[Whole, within(30, SAMPLES)] | None = Field(
        None, description="The simulated games. By default, as many as take a moment."
    )
    seed: Seed = Field(1, description="Fixes the simulation.")
    modules: Annotated[tuple[Module, ...], _NO_KEY] = ()
    # From Python, in place of a file.
    start: Annotated[Callable[..., Any] | None, _NO_KEY] = Field(None, exclude=True)
    turn: Annotated[Callable[..., Any] | None, _NO_KEY] = Field(None, exclude=True)

    @classmethod
    def overlay(cls, base: Layer, layer: Layer) -> Layer:
        """A key that is none of these, but an argument in the rules, is a parameter."""
        keys, file = dict(layer), layer.get("file")
        if "modules" in keys:
            raise InputError(
                "the rules stand in a Python file, which `file` names", place_of(layer, ["modules"])
            )
        if file is not None:
            if not isinstance(file, Text) or not is_python(file.as_path()):
                raise InputError("`file` takes the name of one .py file", place_of(layer, ["file"]))
            keys["modules"] = read_modules(file.as_path(), file.place)
        if any(map(layer.get, AIM_KEYS)):
            base = {key: value for key, value in base.items() if key not in AIM_KEYS}
        inherited, own = base.get("parameters") or {}, layer.get("parameters", {})
        if isinstance(inherited, dict) and isinstance(own, dict):
            keys["parameters"] = inherited | own
            names = {*inherited, *_arguments(keys.get("modules") or base.get("modules") or [])}
            for key, value in layer.items():
                named = [name for name in names if keyword(name) == key]
                is_key = callable(value) if key in _FUNCTIONS else key in cls.model_fields
                if len(named) == 1 and not is_key:
                    keys["parameters"][named[0]] = keys.pop(key)
        return super().overlay(base, keys)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.modules and not (self.start and self.turn):
            raise InputError("the key 'file' is required: a Python file with `start` and `turn`")
        if self.maximize and self.minimize:
            raise InputError("give either `maximize` or `minimize`", keys=["minimize"])
        _ = self.arguments
        return self

    def comparable(self) -> dict[str, Any]:
        sources = {"the code" if one.name == MAIN else one.name: one.source for one in self.modules}
        return super().comparable() | {"file": None, "modules": sources}

    @property
    def aim(self) -> str | None:
        return self.maximize or self.minimize

    @cached_property
    def arguments(self) -> dict[str, Any]:
        """The parameters as the functions get them. One that is null is left out."""
        return {
            name: _as_given(typed) for name, typed in self.parameters.items() if typed is not None
        }


def _arguments(modules: list[Module]) -> set[str]:
    functions = (node for module in modules for node in parse(module).body)
    rules = (f for f in functions if isinstance(f, ast.FunctionDef) and f.name in _FUNCTIONS)
    return {
        one.arg
        for f in rules
        for one in [*f.args.args[1 + (f.name == "turn") :], *f.args.kwonlyargs]
    }
