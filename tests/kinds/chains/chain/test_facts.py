import json
import math
import random
import re
from fractions import Fraction

import numpy as np
import pytest
from support import CLAIMS, STUDIES, build, make_project, run

import chancework
from chancework.analyses.length import Length
from chancework.studies.cross_check import cross_check


def chain(transitions, **keys):
    return json.dumps({"kind": "chain", "transitions": transitions, **keys})


def random_weights(seed):
    """Sparse rows, so that many of the chains are reducible or periodic."""
    draw = random.Random(seed)
    size = draw.randint(2, 7)
    heads = (draw.sample(range(size), draw.choice([1, 1, 2, 2])) for _ in range(size))
    return [{to: draw.randint(1, 4) for to in row} for row in heads]


@pytest.mark.parametrize("seed", range(40))
def test_any_small_chain_agrees_with_powers_of_its_matrix(study, seed):
    rows = random_weights(seed)
    size, target = len(rows), len(rows) - 1
    loaded = study(chain(dict(enumerate(rows)), normalize=True, start=0, targets=[target]))
    matrix = np.array([[row.get(to, 0) / sum(row.values()) for to in range(size)] for row in rows])
    limit = np.linalg.matrix_power((matrix + np.eye(size)) / 2, 2**16)
    stopped = matrix.copy()
    stopped[:, target] = 0
    powers = [np.eye(size)[0]]
    for _ in range(4000):
        powers.append(powers[-1] @ stopped)
    visits = np.sum(powers, axis=0)
    wanted = {
        "reach_chance": visits @ matrix[:, target],
        "first_target/" + str(target): visits @ matrix[:, target],
        "expected_steps": visits.sum() if powers[-1].sum() < 1e-9 else math.inf,
    }
    for state in range(size):
        recurs, lasts = limit[state, state] > 1e-9, sum(powers[-9:])[state] > 1e-9
        wanted[f"stationary/{state}"] = limit[0, state]
        wanted[f"mean_return/{state}"] = 1 / limit[state, state] if recurs else math.inf
        wanted[f"absorb_chance/{state}"] = limit[0, state] / limit[state, state] if recurs else 0
        wanted[f"after_steps/5/{state}"] = np.linalg.matrix_power(matrix, 5)[0, state]
        wanted[f"visits/0/{state}"] = math.inf if lasts else visits[state]
    assert {name: float(loaded.fact(name)) for name in wanted} == pytest.approx(wanted, abs=1e-7)
    roots = [complex(loaded.fact(f"eigenvalue/{rank + 1}")) for rank in range(size)]
    assert np.poly(roots) == pytest.approx(np.poly(matrix), abs=1e-9)
    assert cross_check(loaded.game).differences
    if (mixing := loaded.fact("mixing_time").value) is not None:
        gaps = [abs(np.linalg.matrix_power(matrix, n) - limit).sum(1).max() / 2 for n in range(200)]
        assert mixing == next(n for n, gap in enumerate(gaps) if gap <= 0.25 + 1e-9)


@pytest.mark.parametrize("seed", range(25))
def test_passage_times_rewards_and_invariants_agree_with_linear_algebra(study, seed):
    rows = random_weights(seed)
    size, draw = len(rows), random.Random(seed)
    if seed % 2:  # a walk on a ring with weighted edges is reversible, unless one weight is changed
        rows = [{} for _ in range(size)]
        for state in range(size):
            rows[state][(state + 1) % size] = rows[(state + 1) % size][state] = draw.randint(1, 4)
        rows[0][1] += seed % 3
    targets, reward = list(range(1, size))[-2:], [draw.randint(-3, 5) for _ in rows]
    keys = {"start": 0, "targets": targets, "rewards": {"r": dict(enumerate(reward))}}
    loaded = study(chain(dict(enumerate(rows)), normalize=True, transpose=False, **keys))
    matrix = np.array([[row.get(to, 0) / sum(row.values()) for to in range(size)] for row in rows])
    limit = np.linalg.matrix_power((matrix + np.eye(size)) / 2, 2**16)
    left, earned, arrivals = np.eye(size)[0], 0, [np.zeros(len(targets))]
    for _ in range(2000):
        earned, left = earned + left @ reward, left @ matrix
        arrivals.append(left[targets])
        left[targets] = 0
    pmf, ends = np.sum(arrivals, axis=1), np.sum(arrivals, axis=0)
    bits = -(matrix * np.log2(np.where(matrix, matrix, 1))).sum(axis=1)
    wanted = {"reach_on_step/3": pmf[3], "reach_by_step/5": pmf[:6].sum()}
    wanted |= {"reward_per_step/r": limit[0] @ reward, "entropy_rate": limit[0] @ bits}
    wanted["mode_steps"] = np.argmax(pmf > pmf.max() - 1e-12) if pmf.any() else math.nan
    if left.sum() < 1e-9:
        wanted["expected_reward/r"] = earned
        wanted["median_steps"] = np.argmax(pmf.cumsum() >= 0.5 - 1e-12)
        wanted["percentile_steps/90"] = np.argmax(pmf.cumsum() >= 0.9 - 1e-12)
        wanted["deviation_steps"] = math.sqrt(max(0, np.cov(range(2001), aweights=pmf, ddof=0)))
    for target, end, total in zip(targets, ends, np.arange(2001) @ arrivals, strict=True):
        wanted[f"first_target_from/0/{target}"] = end
        wanted[f"expected_steps_given/{target}"] = total / end if end else math.nan
    others = sorted(np.linalg.eigvals(matrix), key=lambda root: abs(1 - root))[1:]
    irreducible = limit.min() > 1e-9
    wanted["kemeny_constant"] = sum(1 / (1 - r) for r in others).real if irreducible else math.nan
    found = {name: float(loaded.fact(name)) for name in wanted}
    assert found == pytest.approx(wanted, abs=1e-6, nan_ok=True)
    flow = limit.mean(axis=0)[:, None] * matrix
    assert loaded.fact("reversible").value == np.allclose(flow, flow.T)


def test_the_new_facts_have_the_formulas_of_two_states(study):
    import sympy

    rows = {"a": {"a": "1 - p", "b": "p"}, "b": {"a": "q", "b": "1 - q"}}
    keys = {"start": "a", "targets": "b", "rewards": {"r": {"a": "c", "b": -1}}}
    loaded = study(chain(rows, parameters={"p": "1/3", "q": "1/5", "c": 7}, **keys))
    formulas = {"reach_on_step/3": "p*(1 - p)**2", "reach_by_step/2": "1 - (1 - p)**2"}
    formulas |= {"expected_steps_given/b": "1/p", "kemeny_constant": "1/(p + q)"}
    formulas |= {"expected_reward/r": "c/p", "reward_per_step/r": "(c*q - p)/(p + q)"}
    for name, formula in formulas.items():
        assert sympy.cancel(sympy.sympify(f"{loaded.fact(name).formula} - ({formula})")) == 0


def test_an_entropy_rate_is_exact_for_halves_and_certified_otherwise(study):
    halves = study(chain({"a": {"a": "1/2", "b": "1/2"}, "b": {"a": 1}})).fact("entropy_rate")
    assert halves.value == Fraction(2, 3)
    thirds = study(chain({s: dict.fromkeys("abc", "1/3") for s in "abc"})).fact("entropy_rate")
    assert (thirds.grade, thirds.decimal) == ("certified", "1.58496250072115618145373894395")


def test_a_reward_that_swings_for_ever_is_undefined(study):
    rewards = {"swing": {"a": 1, "b": -1}, "gain": {"x": 1}}
    loaded = study(chain(CYCLES, start="s", rewards=rewards))
    assert loaded.fact("expected_reward/swing").value is None
    assert loaded.fact("expected_reward/gain").value == math.inf


def test_a_large_chain_leads_with_its_most_visited_states(study):
    rows = {state: {state: state, (state + 1) % 20: 1} for state in range(20)}
    headline = study(chain(rows, normalize=True)).game.headline()
    assert headline[:8] == [f"stationary/{state}" for state in range(19, 11, -1)]


CYCLES = {"s": {"a": "1/2", "x": "1/2"}, "a": {"b": 1}, "b": {"a": 1}}
CYCLES |= {"x": {"y": 1}, "y": {"z": 1}, "z": {"x": 1}}


@pytest.mark.parametrize(("start", "period"), [("s", 6), ("a", 2), ("y", 3), (None, 6)])
def test_the_period_is_that_of_the_classes_that_can_be_reached(study, start, period):
    loaded = study(chain(CYCLES, start=start))
    assert loaded.fact("period").value == period
    assert loaded.fact("period_of/y").value == 3
    assert "never returns" in loaded.fact("period_of/s").reason


def test_without_a_start_only_what_depends_on_it_is_undefined(study):
    loaded = study(chain(CYCLES))
    for name in ("stationary/a", "absorb_chance/a", "after_steps/1/a", "most_visited"):
        assert "`start`" in loaded.fact(name).reason
    answers = ("stationary/s", "stationary_in_class/x", "mean_return/a")
    assert [loaded.fact(name).value for name in answers] == [0, Fraction(1, 3), 2]


def test_a_vast_number_of_steps_is_answered(study):
    cycling = study(chain(CYCLES, start="s"))
    assert cycling.fact(f"after_steps/{10**40 + 1}/a").value == Fraction(1, 2)
    leaking = study(chain({"s": {"s": "999999999/1000000000", "t": "1e-9"}}, start="s"))
    stayed = leaking.fact("after_steps/1000000000/s")
    assert stayed.grade == "certified" and float(stayed.radius) < 1e-29
    assert float(stayed) == pytest.approx(math.exp(1e9 * math.log1p(-1e-9)), rel=1e-14)
    assert leaking.fact(f"after_steps/{10**30}/s").decimal == "0"
    assert float(leaking.fact(f"after_steps/{10**30}/t")) == 1


def test_the_mixing_time_counts_a_tie_and_can_be_vast(study):
    def mixing(leak):
        rows = {"a": {"a": "1 - e", "b": "e"}, "b": {"b": "1 - e", "a": "e"}}
        return study(chain(rows, parameters={"e": leak})).fact("mixing_time").value

    assert mixing("1/4") == 1
    assert float(mixing("1e-40")) == pytest.approx(math.log(2) / 2e-40)
    tied = {"a": {"c": "2/3", "b": "1/3"}, "b": {"b": 1}, "c": {"a": "3/8", "b": "5/8"}}
    assert study(chain(tied)).fact("mixing_time").value == 2


def test_floating_point_is_right_on_an_ill_conditioned_chain(study):
    rungs = {rung: {rung + 1: "1/2", 0: "1/2"} for rung in range(100)}
    game = study(chain(rungs, start=0)).game
    assert game.fact("expected_steps").value == 2**101 - 2
    assert Length.of(game.model).float_answers()["expected_turns"] == pytest.approx(
        2**101, rel=1e-12
    )


def test_names_stay_as_typed_and_may_hold_slashes(study):
    loaded = study("kind: chain\ntransitions: {no: {010: 1}, 010: {a/b: 1}, a/b: {no: 1}}")
    assert loaded.fact("step_chance/2/a/b/010").value == 1
    assert loaded.fact("hamiltonian_cycle").value == ("no", "010", "a/b")


def test_the_guess_from_incoming_weights_misses_the_busiest_vertex():
    loaded = chancework.load(STUDIES / "weighted-digraph.yaml")
    assert loaded.fact("incoming/6").value == Fraction(8, 5) / 6 > loaded.fact("incoming/5").value
    assert loaded.fact("most_visited").value == ("5",)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("  b: {a: -1/2, b: 3/2}", "line 4: the chance '-1/2' from 'b' to 'a' is negative"),
        ("  b: {a: 0.333, b: 0.666}", "line 4: the chances from 'b' sum to 0.999, not to 1"),
        ("  b: {a: 1, b: 1e-11}", "sum to 1 + 1.0 × 10⁻¹¹"),
        ("rewards: {cost: {c: 1}}", "line 4: rewards: there is no state 'c'"),
        ("states: [a, c]", "line 4: states: the table has names of its own"),
        ("  b: {a: 0}", "line 4: the chances from 'b' sum to 0"),
        ("  b: {a: 1/2, a: 1/2}", "line 4: 'a' is given twice"),
        ("  b: {a: }", "line 4: the move from 'b' to 'a' needs one chance"),
        ("  b: a", "line 4: transitions: write the row of 'b' as"),
        ("  b: {a: q}", "line 4: 'q' is neither a number nor a parameter"),
        ("start: c", "line 4: start: there is no state 'c'"),
        ("start: {a: 1/2}", "line 4: start: the chances sum to 0.5"),
        ("targets:\n- a\n- c", "line 6: targets: there is no state 'c'"),
        ("parameters: {p: 1, 2x: 1}", "line 4: the parameter '2x'"),
    ],
)
def test_a_fault_is_refused_with_its_line(refusal, lines, said):
    assert said in refusal("kind: chain\ntransitions:\n  a: {b: 1}\n" + lines)


def test_columns_that_sum_to_one_are_noticed_and_can_be_accepted(study, refusal):
    columns = {"a": {"a": 0.9, "b": 0.5}, "b": {"a": 0.1, "b": 0.5}}
    assert "columns sum to 1, so add `transpose: true`" in refusal(chain(columns))
    assert study(chain(columns, transpose=True)).fact("stationary/a").value == Fraction(5, 6)


def test_the_notebooks_figures_hold():
    assert run("audit", CLAIMS / "notebook-chains.yaml").exit_code == 0


def test_each_kind_gets_its_standard_section(tmp_path):
    ruin = {1: {0: "1 - p", 2: "p"}, 2: {1: "1 - p", 3: "p"}}
    make_project(
        tmp_path,
        *("alice-letters", "magic-heptahedron", "family-line"),
        cycles=chain(CYCLES),
        ruin=chain(ruin, start=1, parameters={"p": "1/3"}, rewards={"toll": {1: 5}}),
    )
    results = build(tmp_path, ("html",))
    page = " ".join((results / "report.html").read_text().split())
    for words in ("It has period 6", "as formulas", "29,277 pairs", "finds 82", "0.23606797749"):
        assert words in page
    for words in ("What does it earn?", "half of all runs", "Kemeny", "the entropy rate"):
        assert words in page
    lead = re.sub("<[^>]*>", "", page).partition("is solved for p = 1/3")[2][:330]
    assert "state 0 with probability 6/7 (85.7%) and state 3 with probability 1/7 (14.3%)" in lead
    assert "for certain, after 1.714 steps" in lead
    by_start = json.loads((results / "ruin/tables/manifest.json").read_bytes())["by-start"]
    assert by_start["rows"][1] == ["2", "0.5714", "0.4286", "2.143"]
    length = json.loads((results / "ruin/details.json").read_bytes())["data"]
    assert length["finish"][:2] == pytest.approx([2 / 3, 1 / 9])
    assert "12/7" in (results / "ruin/tables/hitting.csv").read_text()


def test_states_rank_by_their_incoming_weights(study):
    loaded = study(chain({"a": {"c": 1}, "b": {"c": 1}, "c": {"b": 1}}))
    assert loaded.fact("by_incoming").value == ("c", "b", "a")
