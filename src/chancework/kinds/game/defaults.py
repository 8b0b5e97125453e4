"""The defaults of a game's parameters, as far as its source tells them without being run."""

import ast
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from typing import Any

_UNKNOWN = (ValueError, TypeError, ArithmeticError)


def arguments_of(function: ast.FunctionDef) -> dict[str, ast.expr | None]:
    """The parameters of `start` or `turn`, each with its default if it has one."""
    given = function.args
    names = [one.arg for one in (*given.posonlyargs, *given.args)]
    defaults = [*[None] * (len(names) - len(given.defaults)), *given.defaults]
    by_position = list(zip(names, defaults, strict=True))[1 + (function.name == "turn") :]
    by_name = zip((one.arg for one in given.kwonlyargs), given.kw_defaults, strict=True)
    return dict([*by_position, *by_name])


def plain_defaults(module: ast.Module, functions: list[ast.FunctionDef]) -> dict[str, Any]:
    """One that only running could tell is left out, as is one on which the functions differ."""
    constants, found = _constants(module), dict[str, list[Any]]()
    for function in functions:
        for name, default in arguments_of(function).items():
            value: Any = ...
            with suppress(*_UNKNOWN):
                value = ... if function.decorator_list else _value(default, constants)
            found.setdefault(name, []).append(value)
    return {name: all_[0] for name, all_ in found.items() if all_[0] == all_[-1] is not ...}


def _constants(module: ast.Module) -> dict[str, Any]:
    """The names that are assigned once, and to what cannot change."""
    names = (node for node in ast.walk(module) if isinstance(node, ast.Name))
    assigned = Counter(name.id for name in names if not isinstance(name.ctx, ast.Load))
    constants: dict[str, Any] = {}
    for statement in module.body:
        match statement:
            case ast.Assign([ast.Name(name)], node) | ast.AnnAssign(ast.Name(name), _, node):
                with suppress(*_UNKNOWN):
                    hash(value := _value(node, constants))
                    constants |= {name: value} if assigned[name] == 1 else {}
    return constants


def _value(node: ast.expr | None, constants: dict[str, Any]) -> Any:
    match node:
        case ast.Constant(float(number)):
            return Fraction(repr(number))
        case ast.Constant(int() | str() | None as value):
            return value
        case ast.Name(name) if name in constants:
            return constants[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, constants)
        case ast.BinOp(above, ast.Div(), below):
            return Fraction(_value(above, constants), _value(below, constants))
        case ast.Call(ast.Name("Fraction") | ast.Attribute(_, "Fraction"), parts, []):
            return Fraction(*(_value(part, constants) for part in parts))
        case ast.Tuple(entries):
            return tuple(_value(entry, constants) for entry in entries)
        case ast.List(entries):
            return [_value(entry, constants) for entry in entries]
        case ast.Dict(keys, entries):
            pairs = zip(keys, entries, strict=True)
            return {_value(key, constants): _value(entry, constants) for key, entry in pairs}
    raise ValueError("only running the file could tell")
