"""The tables of any chain."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from chancework.exhibits import drawing
from chancework.exhibits.exhibit import CHANCE, Cell, Stored, Table

_PRINTED_ROWS, _PRINTED_STARTS = 15, 25
STATIONARY = "Stationary probability"
_MEAN_STEPS = "Mean number of steps"


def states_of(stored: Stored[Any], fact: str) -> list[str]:
    """The states for which this fact is stored."""
    return [name.removeprefix(f"{fact}/") for name in stored.facts if name.startswith(f"{fact}/")]


def by_state(
    stored: Stored[Any],
    name: str,
    caption: str,
    columns: Mapping[str, str],
    states: Sequence[str],
) -> Table:
    """A row for each state, and a column for each of these facts that is defined for some."""
    kept = {
        title: fact
        for title, fact in columns.items()
        if any(stored.has(f"{fact}/{state}") for state in states)
    }
    rows: list[list[Cell]] = [
        [s, *(stored[f"{fact}/{s}"] for fact in kept.values())] for s in states
    ]
    printed = range(min(len(rows), _PRINTED_ROWS))
    if (stored_states := len(states_of(stored, "mean_return"))) < float(stored["states"]):
        caption += f" Only the first {stored_states} states of the chain are tabled."
    return Table(name, caption, ["State", *kept], rows, printed)


def square(stored: Stored[Any], name: str, caption: str, fact: str, states: Sequence[str]) -> Table:
    """A table of a fact of two states."""
    rows: list[list[Cell]] = [[s, *(stored[f"{fact}/{s}/{to}"] for to in states)] for s in states]
    columns = ["From \\ to", *states]
    return Table(name, caption, columns, rows, range(min(len(rows), 40)), digits=4, fractions=True)


def tables(stored: Stored[Any]) -> Iterator[Table]:
    """Those of the tables whose facts are stored."""
    chain = stored.load_chain()
    known = set(states_of(stored, "mean_return"))
    states = [state for state in chain.index if state in known]
    if all(f"step_chance/1/{first}/{to}" in stored.facts for first in states for to in states):
        yield square(stored, "matrix", "The transition matrix.", "step_chance/1", states)
    transient = set(stored["transient_states"].value)  # type: ignore[arg-type]
    columns: dict[str, str] = {
        STATIONARY: "stationary",
        "Mean return time": "mean_return",
    }
    if stored["closed_classes"].value != 1:
        columns["Stationary probability within its class"] = "stationary_in_class"
    if lasting := [state for state in states if state not in transient]:
        yield by_state(stored, "long-run", "The states of the closed classes.", columns, lasting)
    yield _classes(stored)
    targets = {chain.name(state) for state in stored.data["targets"]}
    if targets and (live := [state for state in states if state not in targets]):
        columns = {
            "Probability of reaching a target": "reach_chance_from",
            _MEAN_STEPS: "expected_steps_from",
        }
        yield by_state(stored, "hitting", "From each state to the targets.", columns, live)
        yield _by_start(stored, live, chain.names(stored.data["targets"]))
        if all(f"visits/{first}/{to}" in stored.facts for first in live for to in live):
            yield square(stored, "fundamental", "The fundamental matrix.", "visits", live)
    yield from _first_passage(stored)
    if rewards := states_of(stored, "reward_per_step"):
        facts: dict[str, str] = {
            "Mean total": "expected_reward",
            "Long-run mean per step": "reward_per_step",
        }
        rows: list[list[Cell]] = [
            [name, *(stored[f"{fact}/{name}"] for fact in facts.values())] for name in rewards
        ]
        yield Table("rewards", "The rewards.", ["Reward", *facts], rows)
    if followed := states_of(stored, "after_steps/0"):
        steps = range(len(stored.facts))
        rows = [
            [step, *(stored[f"after_steps/{step}/{state}"] for state in followed)]
            for step in steps
            if all(f"after_steps/{step}/{state}" in stored.facts for state in followed)
        ]
        caption = "The probability of each state after each step."
        yield Table("steps", caption, ["Step", *followed], rows, _asked_rows(stored, rows))
    if eigenvalues := stored.series("eigenvalue"):
        rows = [[rank, value] for rank, value in eigenvalues.items()]
        yield Table("eigenvalues", "The largest eigenvalues.", ["Rank", "Eigenvalue"], rows)


def _by_start(stored: Stored[Any], live: list[str], ends: list[str]) -> Table:
    """Which target comes first and how soon. A column of certainties is left out."""
    columns = {
        f"Probability of ending in {end}": [f"first_target_from/{s}/{end}" for s in live]
        for end in ends
    }
    columns = {title: names for title, names in columns.items() if names[0] in stored.facts}
    if any(stored[f"reach_chance_from/{state}"].value != 1 for state in live):
        columns["Probability of reaching a target"] = [
            f"reach_chance_from/{state}" for state in live
        ]
    columns[_MEAN_STEPS] = [f"expected_steps_from/{state}" for state in live]
    rows: list[list[Cell]] = [
        [state, *(stored[names[row]] for names in columns.values())]
        for row, state in enumerate(live)
    ]
    caption = "How the chain ends and how soon, by the state in which it starts."
    if len(states_of(stored, "mean_return")) < float(stored["states"]):
        caption += " Only the first states of the chain are tabled."
    printed = range(0, len(rows), math.ceil(len(rows) / _PRINTED_STARTS))
    return Table("by-start", caption, ["Starting state", *columns], rows, printed, digits=4)


def _first_passage(stored: Stored[Any]) -> Iterator[Table]:
    on, by = (stored.series(fact) for fact in ("reach_on_step", "reach_by_step"))
    rows: list[list[Cell]] = [[step, on[step], by[step]] for step in on if step in by]
    if rows:
        caption = "The probability that a target is first reached on each step, and by it."
        headings = [
            "Step n",
            "Probability of arrival on step n",
            "Probability of arrival by step n",
        ]
        yield Table("first-passage", caption, headings, rows, _asked_rows(stored, rows))
    rows = [
        [end, stored[f"first_target/{end}"], stored[f"expected_steps_given/{end}"]]
        for end in states_of(stored, "expected_steps_given")
        if f"first_target/{end}" in stored.facts
    ]
    if len(rows) > 1:
        caption = "Which target is reached first, and the mean number of steps if it is."
        yield Table("endings", caption, ["Target", CHANCE, _MEAN_STEPS], rows)


def _asked_rows(stored: Stored[Any], by_step: list[list[Cell]]) -> list[int]:
    steps = stored.asked_turns() | {*range(11)}
    return [number for number, row in enumerate(by_step) if row[0] in steps]


def _classes(stored: Stored[Any]) -> Table:
    rows: list[list[Cell]] = []
    for first in states_of(stored, "class_of"):
        if all(f"{fact}/{first}" in stored.facts for fact in ("period_of", "absorb_chance")):
            members = str(stored[f"class_of/{first}"])
            facts = (stored[f"{fact}/{first}"] for fact in ("period_of", "absorb_chance"))
            rows.append([drawing.short(members, 60), *facts])
    columns = [
        "Closed class",
        "Period",
        "Probability of absorption",
    ]
    printed = range(min(len(rows), _PRINTED_ROWS))
    return Table("classes", "The closed classes.", columns, rows, printed, fractions=True)
