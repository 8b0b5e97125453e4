"""The user's code: loaded apart from all else, and bound to its parameters."""

import ast
import gc
import inspect
import io
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from copy import deepcopy
from functools import cached_property, partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from chancework.common.errors import InputError, Limit, Place, nearest, quoted
from chancework.common.time_limits import call_limit
from chancework.kinds.game.imports import Imports, is_library
from chancework.kinds.game.play import Misuse
from chancework.kinds.game.rules import GameRules
from chancework.kinds.game.states import parts
from chancework.reading.python_files import MAIN, parse
from chancework.reading.text import place_of

CALL_SECONDS = Limit(10, "seconds of processor time in one call of `start` or `turn`")
PRINTED_LINES = 20
_LEADING = {"start": ("play",), "turn": ("state", "play")}


class Call(NamedTuple):
    """A function of the rules, with the arguments that follow `play`."""

    function: Callable[..., Any]
    rest: tuple[Any, ...]
    code: CodeType | None


class _Printed(io.TextIOBase):
    """What the rules print goes to standard error. A turn is called too often to show it all."""

    lines = 0

    def write(self, text: str) -> int:
        if self.lines < PRINTED_LINES:
            self.lines += text.count("\n")
            cut = "(what else the rules print is not shown)\n" * (self.lines >= PRINTED_LINES)
            sys.stderr.write(text + cut)
        return len(text)


class Program:
    """Its functions may be called only within `running`. The file is run when first needed."""

    def __init__(self, rules: GameRules) -> None:
        self.rules, self._printed = rules, _Printed()
        self.place = Place(Path(rules.modules[0].file)) if rules.modules else None
        self.imports = Imports(self.place and self.place.file)
        self._codes: set[CodeType | None] = set()

    @cached_property
    def _calls(self) -> list[Call]:
        with self._apart():
            functions = self._functions()
        calls = [self._bound(name, functions.get(name)) for name in _LEADING]
        self._check_parameters(functions)
        self._codes.update(call.code for call in calls)
        return calls

    @cached_property
    def start(self) -> Call:
        return self._calls[0]

    @cached_property
    def turn(self) -> Call:
        return self._calls[1]

    @contextmanager
    def running(self) -> Iterator[None]:
        _ = self._calls
        with self._apart(), call_limit(CALL_SECONDS.most, self._codes, _stuck):
            yield

    @contextmanager
    def _apart(self) -> Iterator[None]:
        collecting = gc.isenabled()
        gc.disable()  # millions of states would be searched for cycles again and again
        try:
            with self.imports.active(), redirect_stdout(self._printed):
                yield
        finally:
            if collecting:
                gc.enable()

    def _run_file(self) -> dict[str, Any]:
        _, file, source = self.rules.modules[0]
        module = sys.modules[MAIN] = ModuleType(MAIN)
        module.__file__ = file
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        return vars(module)

    def _functions(self) -> dict[str, Any]:
        if self.rules.start and self.rules.turn:
            return {"start": self.rules.start, "turn": self.rules.turn}
        before = random.getstate()
        try:
            functions = self._run_file()
            if (after := random.getstate()) != before:  # fine only if the file seeds it first
                self.imports._take_modules()
                random.seed()
                functions = self._run_file()
                if random.getstate() != after:
                    cause = (
                        "the file uses `random` while it loads, so it is another game on each run"
                    )
                    raise InputError(f"{cause}; draw with `play` in `start`", self.place)
        except (Exception, SystemExit, Misuse) as error:
            if isinstance(error, InputError) and error.place is self.place:
                raise
            raise InputError(cause_of(error), self.place_of(error)) from None
        return functions

    def _bound(self, name: str, function: Any) -> Call:
        leading = _LEADING[name]
        form = f"def {name}({', '.join(leading)}):"
        if not callable(function):
            raise InputError(f"the rules need a function `{form}`", self.place)
        code = getattr(inspect.unwrap(function), "__code__", None)
        place = Place(Path(code.co_filename), code.co_firstlineno) if code else self.place
        signature, given = inspect.signature(function), deepcopy(self.rules.arguments)
        later = list(signature.parameters.values())[len(leading) :]
        if not any(one.kind is one.VAR_KEYWORD for one in later):
            given = {one.name: given[one.name] for one in later if one.name in given}
        for one in later:
            if one.default is one.empty and one.name not in given and "VAR" not in one.kind.name:
                cause = f"{name} takes {quoted(one.name)}, which has no default"
                raise InputError(f"{cause}; give it under `parameters`, or with --set", place)
        if "play" in list(signature.parameters)[: len(leading) - 1]:
            raise InputError(f"the state comes before `play`: `{form}`", place)
        try:
            bound = signature.bind(*leading, **given)
        except TypeError:
            raise InputError(f"{name} must begin as `{form}` does", place) from None
        bound.apply_defaults()
        function = partial(function, **bound.kwargs) if bound.kwargs else function
        return Call(function, bound.args[len(leading) :], code)

    def _check_parameters(self, functions: dict[str, Any]) -> None:
        taken = [
            one
            for name, leading in _LEADING.items()
            for one in list(inspect.signature(functions[name]).parameters.values())[len(leading) :]
        ]
        known = list(dict.fromkeys(one.name for one in taken))
        for name in self.rules.arguments:
            if name not in known and not any(one.kind is one.VAR_KEYWORD for one in taken):
                hint = nearest(name, known) if known else "they take none"
                cause = f"neither start nor turn takes the parameter {quoted(name)}; {hint}"
                raise InputError(cause, place_of(name) or self.place)

    def place_of(self, error: BaseException) -> Place | None:
        """The last line of the user's own that an exception passed."""
        place, trace = self.place, error.__traceback__
        while trace:
            if not is_library(file := trace.tb_frame.f_code.co_filename) and file != "<string>":
                place = Place(Path(file), trace.tb_lineno)
            trace = trace.tb_next
        return place

    @cached_property
    def _trees(self) -> list[ast.AST]:
        trees: list[ast.AST] = list(map(parse, self.rules.modules))
        for function in filter(None, (self.rules.start, self.rules.turn)):
            with suppress(OSError, TypeError, SyntaxError):  # a notebook may have no source
                trees.append(ast.parse(inspect.cleandoc("\n" + inspect.getsource(function))))
        return trees

    @cached_property
    def constants(self) -> set[Any]:
        """The texts and the numbers that the rules write out, hold in variables, or are given."""
        nodes = (node for tree in self._trees for node in ast.walk(tree))
        found: list[Any] = [node.value for node in nodes if isinstance(node, ast.Constant)]
        for function, rest, code in (self.start, self.turn):
            found += [rest, code and code.co_consts, *getattr(function, "keywords", {}).values()]
            found += [cell.cell_contents for cell in getattr(function, "__closure__", None) or ()]
            found += [v for k, v in getattr(function, "__globals__", {}).items() if k[0] != "_"]
        found += [tuple(one.items()) for one in found if isinstance(one, dict)]
        return {part for _, part in parts(found) if type(part) in (int, str)}

    @cached_property
    def state_names(self) -> tuple[str, list[str]]:
        """What `turn` calls the state, and the names into which it unpacks it."""
        code = self.turn.code
        whole = code.co_varnames[0] if code and code.co_argcount else "state"
        for node in (node for tree in self._trees for node in ast.walk(tree)):
            match node:
                case ast.Assign([ast.Tuple(names)], ast.Name(name)) if name == whole:
                    return whole, [ast.unparse(one) for one in names]
        return whole, []


def _stuck() -> Misuse:
    return Misuse(
        f"one call of the rules was still running here after {CALL_SECONDS.most} seconds, which is "
        "the limit. Look for a loop that never ends; work that is only slow can be done once, "
        "outside `start` and `turn`"
    )


def cause_of(error: BaseException) -> str:
    """An exception of the rules in one line."""
    if isinstance(error, Misuse):
        return error.cause
    said = " ".join(str(error).split())
    return f"{type(error).__name__}: {said[:200]}".removesuffix(": ")
