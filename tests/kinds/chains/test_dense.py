"""The audit's screens in floating point, against the exact facts."""

import json
import math
import random

import pytest

from chancework.kinds.chains.chain.explain.rows import Rows
from chancework.kinds.chains.dense import DENSE
from chancework.kinds.variations import Budget, Window

INDICES = {"N": "3", "K": "2", "NAME": "r", "FROM": "a", "TO": "e"}


@pytest.mark.parametrize("seed", range(6))
def test_each_screen_gives_its_fact(study, seed):
    draw = random.Random(seed)
    rows = {name: {to: draw.randint(1, 9) for to in draw.sample("abcde", 3)} for name in "abcde"}
    rows |= {name: {name: 1} for name in "de"[: seed % 3]}
    keys = {"kind": "chain", "start": "a", "targets": ["d", "e"], "normalize": True}
    rewards = {"rewards": {"r": {"a": 2, "b": -1}}}
    game = study(json.dumps(keys | rewards | {"transitions": rows})).game
    screened = [one.pattern.split("/") for one in game.declared().values() if one.name in DENSE]
    names = ["/".join([name, *(INDICES.get(i, "e") for i in rest)]) for name, *rest in screened]
    exact = {name: complex(game.fact(name)).real for name in names}
    exact = {name: value for name, value in exact.items() if math.isfinite(value)}
    screen = Rows(game, [Window(name, 0, 1) for name in exact], Budget(1e9))
    (values,) = screen._values(0, screen._vector(screen.weights[0])[None])
    assert len(exact) > 15
    assert dict(zip(exact, values, strict=True)) == pytest.approx(exact, rel=1e-8, abs=1e-12)
