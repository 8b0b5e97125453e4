import json
import re

import pytest
import sympy

from chancework.studies.study import load_with

THREE = {
    "a": {"a": "(1 - p)^2", "b": "p * (1 - p)", "c": "p"},
    "b": {"a": "q", "c": "r"},
    "c": {"c": "1/2", "d": "q/2", "e": "r/2"},
    "d": {"f": 1},
    "f": {"d": "p", "f": "1 - p"},
}
FACTS = [
    "stationary/d",
    "stationary_in_class/f",
    "mean_return/d",
    "absorb_chance/e",
    "after_steps/4/c",
    "incoming/c",
    "step_chance/3/b/a",
    "reach_chance",
    "expected_steps",
    "variance_steps",
    "expected_steps_from/b",
    "reach_chance_from/b",
    "first_target/d",
    "visits/b/a",
    "passage_steps/a/c",
]


def loaded(study, transitions, parameters, **keys):
    keys |= {"kind": "chain", "transitions": transitions, "parameters": parameters}
    return study(json.dumps(keys))


def at(formula, values):
    """The formula's value, by sympy."""
    filled = re.sub(
        r"\w+", lambda word: f"({values[word[0]]})" if word[0] in values else word[0], formula
    )
    return sympy.sympify(filled)


def test_a_formula_gives_the_fact_at_other_values_too(study):
    keys = {"start": {"a": "q", "b": "1 - q"}, "targets": ["d", "e"]}
    first, other = {"p": "1/3", "q": "1/5"}, {"p": "5/7", "q": "2/11"}
    here, there = (loaded(study, THREE, one | {"r": "1 - q"}, **keys) for one in (first, other))
    for name in FACTS:
        assert at(here.fact(name).formula, other) == there.fact(name).value, name
    roots = [at(here.fact(f"eigenvalue/{k}").formula, other) for k in range(1, 7)]
    wanted = [float(there.fact(f"eigenvalue/{k}")) for k in range(1, 7)]
    assert sorted(map(float, roots)) == pytest.approx(sorted(wanted))


@pytest.mark.parametrize("name", ["E", "I", "S", "N", "beta", "lambda", "x0", "β"])
def test_any_name_serves_and_weights_are_normalized(study, name):
    rows = {"a": {"a": 1, "b": name}, "b": {"a": 1}}
    fact = loaded(study, rows, {name: 3}, normalize=True).fact("stationary/b")
    assert fact.formula == f"{name}/(2*{name} + 1)"


def test_a_value_that_closes_a_move_keeps_the_formula_only_if_it_still_holds(study):
    rows = {"s": {"s": "1 - p", "t": "p"}, "u": {"s": "p", "t": "1 - p"}}
    closed = loaded(study, rows, {"p": 0}, start="s", targets="t")
    assert (closed.fact("reach_chance").value, closed.fact("reach_chance").formula) == (0, "0")
    assert closed.fact("expected_steps").formula is None
    assert closed.fact("after_steps/2/s").formula == "(1 - p)**2"


def test_a_parameter_in_a_power_is_held_at_its_value(study):
    rows = {"s": {"a": "p^n", "b": "1 - p^n"}}
    fact = loaded(study, rows, {"p": "1/2", "n": 3}, start="s").fact("absorb_chance/a")
    assert fact.formula == "p**3"


def test_a_formula_past_the_limits_is_left_out_and_the_fact_stays(study):
    rows = {"s": {"a": "(p + q + r)^900", "b": "1 - (p + q + r)^900"}}
    fact = loaded(study, rows, dict.fromkeys("pqr", "1/6"), start="s").fact("absorb_chance/a")
    assert (fact.value * 2**900, fact.formula) == (1, None)


def test_the_plot_over_a_parameter_skips_values_that_give_no_chain(study):
    rows = {"s": {"a": "2 * p", "b": "1 - 2 * p"}}
    (curves,) = loaded(study, rows, {"p": "1/3"}, start="s").game.plot_data()["parameters"]
    assert max(curves["values"]) == 0.5
    assert curves["facts"]["absorb_chance/a"] == pytest.approx([2 * p for p in curves["values"]])


def test_a_parameter_is_set_and_swept_by_its_bare_name(study):
    text = "kind: chain\nparameters: {P: 1/3}\nstart: a\ntransitions: {a: {a: 1 - P, b: P}}"
    loaded = study(text + "\nsweep: {P: [1/2, 1/5]}")
    assert [one.fact("expected_steps").value for one in loaded.members().values()] == [2, 5]
    assert load_with(loaded.path, ["P=1/7"]).fact("expected_steps").value == 7
