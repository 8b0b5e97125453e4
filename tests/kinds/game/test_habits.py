"""Ordinary Python habits get the answer of plain play, or a refusal that names the cause.

Each game is a short random race with one habit worked into it. Plain play is every history, each
in a fresh interpreter state: the file is run anew, and a game is played from its start.
"""

import random
import sys
from collections import Counter
from fractions import Fraction as F
from textwrap import dedent, indent
from types import ModuleType

import pytest

from chancework import InputError
from chancework.kinds.game import memory

HEAD = """
import collections, dataclasses, functools, itertools, logging, random, types
from fractions import Fraction
import numpy as np
"""
RACE = """
{top}
def start(play):
    return 0, 0
def turn(state, play{more}):
    square, age = state
    face, bonus = play.roll({sides}), 0
{body}
    square += face + bonus
    play.count("steps", face + bonus)
    return play.end(square + age) if square >= {goal} else (square, age + 1)
"""
# Where something can be kept: its definition, the expression for it, and the name in a refusal.
PLACES = {
    "dict": ("KEPT = {'x': 0}", "KEPT['x']", "KEPT"),
    "list in a tuple": ("KEPT = (1, [0, 0])", "KEPT[1][0]", "KEPT"),
    "class": ("class Table: x = 0", "Table.x", "Table.x"),
    "function": ("def f(): pass\nf.x = 0", "f.x", "f.x"),
    "slots": ("class T: __slots__ = ('x',)\nt = T(); t.x = 0", "t.x", "t.x"),
    "namespace": ("t = types.SimpleNamespace(x=0)", "t.x", "t.x"),
    "array": ("KEPT = np.zeros(3, int)", "KEPT[1]", "KEPT"),
    "deque": ("KEPT = collections.deque([0])", "KEPT[0]", "KEPT"),
    "counter": ("KEPT = collections.Counter()", "KEPT['x']", "KEPT"),
    "default": ("def f(kept=[0]): return kept", "f()[0]", "kept"),
    "closure": ("f = (lambda kept: lambda: kept)([0])", "f()[0]", "kept"),
    "cached result": ("@functools.cache\ndef f(): return [0]", "f()[0]", "f"),
    "library": ("itertools.x = 0", "itertools.x", "itertools.x"),
    "library's object": ("log = logging.Logger('x')\nlog.x = 0", "log.x", "log.x"),
    "in a large table": ("KEPT = [0] * 5000", "KEPT[77]", "KEPT"),
    "global": ("kept = 0", "globals()['kept']", "kept"),
}
USES = {
    "overwritten": "bonus = int({x} == 2)\n{x} = face",
    "restored": "bonus = int({x})\n{x} = int(square == {at} and face == 1)",
    "set once": "bonus = int({x})\nif square == {at} and face == 1: {x} = 1",
    "first roll": "if not {x} and not age: {x} = face\nbonus = int(age > 0 and {x} == 2)",
}
UNSOUND = {
    "nonlocal": (
        "def make():\n  last = 0\n  def f(new):\n    nonlocal last\n    old, last = last, new\n"
        "    return old\n  return f\nswap = make()",
        "bonus = swap(face) % 2",
        "last",
    ),
    "cycle": ("WHO = itertools.cycle([0, 1])", "bonus = next(WHO)", "WHO"),
    "count": ("N = itertools.count()", "bonus = next(N) == 1", "N"),
    "iterator": ("IT = iter([1])", "bonus = next(IT, 0) if square == {at} else 0", "IT"),
    "generator": (
        "def g():\n  while True:\n    yield 1\n    yield 0\nG = g()",
        "bonus = next(G)",
        "G",
    ),
    "bound method": ("D = [1, 1]\ntake = D.pop", "bonus = take() if D else 0", "D"),
    "popped": ("T = {{{at}: 1}}", "bonus = T.pop(square, 0)", "T"),
    "seen": ("SEEN = set()", "bonus = face in SEEN\nSEEN.add(face)", "SEEN"),
    "memo with half a key": ("M = {{}}", "bonus = M.setdefault(face, age % 2)", "M"),
    "memo of a roll": ("M = {{}}", "if 0 not in M: M[0] = play.roll(2)\nbonus = M[0]", "M"),
    "cache that rolls": (
        "@functools.cache\ndef f(p): return p.roll(2)",
        "bonus = f(play)",
        "cache",
    ),
    "seeded generator": ("rng = random.Random(1)", "bonus = rng.random() < 1e-9", "rng"),
    "seeded numpy": ("rng = np.random.default_rng(1)", "bonus = int(rng.random() < 1e-9)", "rng"),
}
SOUND = {
    "cache": ("@functools.cache\ndef f(n): return n % 2", "bonus = f(square)"),
    "cached list": (
        "@functools.lru_cache(2)\ndef f(n): return [n % 2]",
        "bonus = f(age).copy().pop()",
    ),
    "memo": ("M = {{}}", "if square not in M: M[square] = square % 2\nbonus = M[square]"),
    "nested memo": ("M = {{}}", "bonus = M.setdefault(face, {{}}).setdefault(age, age * face % 2)"),
    "growing table": ("T = [0]", "while len(T) <= age: T.append(1 - T[-1])\nbonus = T[age]"),
    "blank table": ("T = [-1] * 99", "if T[age] < 0: T[age] = age % 2\nbonus = T[age]"),
    "lazy table": (
        "T = None\ndef t():\n  global T\n  if T is None: T = np.arange(99) % 2\n  return T",
        "bonus = t()[square]",
    ),
    "cached property": (
        "class B:\n  @functools.cached_property\n  def t(self): return {{{at}: 1}}\nb = B()",
        "bonus = b.t.get(square, 0)",
    ),
    "defaultdict": ("T = collections.defaultdict(int, {{{at}: 1}})", "bonus = T[square]"),
    "put back at once": ("S = []", "S.append(face)\nbonus = S.pop() % 2"),
    "seeded load": ("random.seed({at})\nT = random.choices([0, 1], k=99)", "bonus = T[square]"),
    "seeded later": (
        "r = random.Random()\nr.seed(1)\nT = r.choices([0, 1], k=99)",
        "bonus = T[age]",
    ),
    "numpy load": ("np.random.seed({at})\nT = np.random.randint(2, size=99)", "bonus = T[square]"),
    "RandomState": ("T = np.random.RandomState({at}).randint(2, size=99)", "bonus = T[square]"),
    "default_rng": ("T = np.random.default_rng({at}).integers(2, size=99)", "bonus = T[square]"),
    "seed of the state": ("", "bonus = random.Random(square).randrange(2)"),
    "logging": ("log = logging.getLogger('x')", "log.warning('%s', random.Random)\nprint(face)"),
    "Fraction": ("", "bonus = Fraction(0) if face == 1 else 0"),
    "Fraction told apart": ("", "bonus = Fraction(0) if face == 1 else int(type(square) is int)"),
    "False": ("", "bonus = int(age is True)\nif not age and face == 1: return 2, True"),
    "ends made early": (
        "",
        "ends = {{1: play.end(0), 9: play.end(9)}}\nif age == face: return ends[1]",
    ),
    "list changed after a pick": ("", "bonus = play.pick(pack := [0, 1, 1])\npack.remove(bonus)"),
}


class History:
    """Draws from a script, and then first results. `sizes` has the number of results of each."""

    def __init__(self, script):
        self.script, self.sizes, self.steps = script, [], 0

    def pick(self, options):
        self.sizes.append(len(options))
        return options[([*self.script, *[0] * 99])[len(self.sizes) - 1]]

    def roll(self, sides):
        return self.pick(range(1, sides + 1))

    def count(self, _name, amount):
        self.steps += int(amount)

    def end(self, outcome):
        return [int(outcome)]


def plain_play(code):
    """The mean outcome and the mean count."""
    means, waiting, compiled = Counter(), [()], compile(code, "rules", "exec")
    for script in waiting:
        exec(compiled, rules := vars(ModuleType("rules")))
        state = rules["start"](play := History(script))
        while type(state) is not list:
            state = rules["turn"](state, play)
        chance, taken = F(1), [*script, *[0] * 99]
        for depth, size in enumerate(play.sizes):
            chance /= size
            waiting += [(*taken[:depth], n) for n in range(1, size) if depth >= len(script)]
        means.update(outcome=chance * state[0], steps=chance * play.steps)
    return [means["outcome"], means["steps"]]


def race(seed, top, body, more=""):
    generator = random.Random(seed)
    at, sides, goal = generator.randint(1, 2), generator.randint(2, 3), generator.randint(5, 6)
    body = indent(body.replace("{at}", str(at)), "    ")
    top = top.replace("{at}", str(at))
    return HEAD + RACE.format(top=top, body=body, more=more, sides=sides, goal=goal)


def unbraced(text):
    return text.replace("{{", "{").replace("}}", "}")


def answers(study):
    return [study.fact(name).value for name in ("expected_outcome", "expected_count/steps")]


def assert_refused(study, name):
    with pytest.raises(InputError, match=r"rules\.py, line \d+") as caught:
        study.fact("expected_outcome")
    assert name in caught.value.cause.partition("\n")[0]
    return caught.value


@pytest.fixture(autouse=True)
def _tidy_library():
    yield
    vars(sys.modules["itertools"]).pop("x", None)


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("place", PLACES)
def test_memory_is_named_wherever_and_however_it_is_kept(game, place, use):
    top, where, name = PLACES[place]
    code = race(place + use, top, USES[use].replace("{x}", where))
    refusal = assert_refused(game(code), name)
    assert where in code.lstrip("\n").splitlines()[refusal.place.line - 1]


@pytest.mark.parametrize("habit", UNSOUND)
def test_other_memory_is_named(game, habit):
    top, body, name = UNSOUND[habit]
    assert_refused(game(race(habit, unbraced(top), unbraced(body))), name)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("habit", SOUND)
def test_what_only_looks_like_memory_gets_the_answer_of_plain_play(game, habit, seed):
    code = race(f"{habit}{seed}", *map(unbraced, SOUND[habit]))
    assert answers(game(code)) == plain_play(code)


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("place", ["dict", "class"])
def test_a_simulation_alone_refuses_memory_too(game, place, use):
    top, where, name = PLACES[place]
    code = race(use, top, USES[use].replace("{x}", where))
    assert_refused(game(code, "simulate: true\nsamples: 500"), name)


def test_the_simulation_catches_memory_that_nothing_else_sees(game):
    code = """
        import logging
        log = logging.Logger("secret")
        def turn(n, play):
            if n == 50: log.setLevel(play.roll(6))
            return play.end(log.level) if n == 51 else n + 1
    """
    with pytest.raises(InputError, match="simulation contradicts the exact answer"):
        game(code).fact("expected_outcome")


def test_memory_in_a_parameter_and_in_a_module_that_a_turn_imports(game):
    code = race(0, "", USES["restored"].replace("{x}", "kept[0]"), ", kept")
    assert_refused(game(code, "kept: [0]"), "kept")
    code = race(0, "", "import other\n" + USES["first roll"].replace("{x}", "other.x"))
    assert_refused(game(code, files={"other.py": "x = 0"}), "other.x")


def test_a_passing_change_late_in_a_large_game(game, monkeypatch):
    monkeypatch.setattr(memory, "_FREE", 0)
    code = """
        lucky, TABLE = False, list(range(10_000))
        def turn(n, play):
            global lucky
            was, lucky = lucky, play.roll(2) == 1 and n == 2_345
            return play.end(was) if n >= 3_000 else TABLE[n + 1 + was]
    """
    assert assert_refused(game(code), "`lucky`").place.line == 4


def test_a_seed_after_the_draw_is_no_seed(game):
    code = race(0, "T = np.random.rand()\nnp.random.seed(7654)", "")
    assert assert_refused(game(code), "numpy.random").place.line == 5


def test_a_change_among_many_small_tables(game):
    code = """
        BOARD = [[n + 1] for n in range(400)]
        def turn(n, play):
            to = BOARD[n][0]
            BOARD[301][0] = 303 if play.roll(2) == 1 and n == 300 else 302
            return play.end(0) if to > 390 else to
    """
    assert assert_refused(game(code), "`BOARD`").place.line == 4


OTHER_DICE = [
    "random.random()",
    "from random import random as f; f()",
    "random.Random().random()",
    "random.SystemRandom().random()",
    "np.random.rand()",
    "from numpy.random import randint; randint(6)",
    "np.random.default_rng().random()",
    "np.random.RandomState().rand()",
    "import secrets; secrets.randbelow(6)",
    "from os import urandom; urandom(1)",
    "import uuid; uuid.uuid4()",
    "import time; time.time()",
    "from time import perf_counter_ns as f; f()",
    "import datetime; datetime.datetime.now()",
]


@pytest.mark.parametrize("dice", OTHER_DICE)
@pytest.mark.parametrize("when", ["load", "turn", "turn after an import"])
def test_other_dice_are_refused_though_they_change_nothing(game, dice, when):
    imports, _, call = dice.rpartition("; ")
    top = {"load": dice, "turn": "", "turn after an import": imports}[when]
    body = {"load": "", "turn": dice, "turn after an import": call}[when]
    code = dedent(f"""
        {"import random" * ("random." in dice[:7])}
        {"import numpy as np" * ("np." in dice)}
        {top}
        def turn(n, play):
            if n == 70: {body or "pass"}
            return play.end(0) if n == 99 else n + 1
    """)
    refusal = assert_refused(game(code), "random")
    assert call in code.lstrip("\n").splitlines()[refusal.place.line - 1]
