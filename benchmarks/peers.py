"""Chancework beside Storm, sympy, PyDTMC and scipy, on the same chains in one run.

Each solver gives the expected turns from every square, in a process of its own, and the answers
must agree. docs/benchmarks.md has the method.
"""

import argparse
import json
import os
import signal
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from measure import CHANCEWORK, STUDIES, measure, report
from random_boards import REACH, write_board

import chancework
from chancework.markov.chain import Chain, Integers

CLASSIC = STUDIES / "chutes-and-ladders.yaml"
SIZES = (1_000, 10_000, 100_000, 1_000_000)
TWO_PLAYER_SIZES = (20, 30, 35, 40, 50, 60, 80, 100)
NAMES = {
    "chancework": "Chancework",
    "chancework_reduced": "Chancework, every fraction reduced",
    "storm": "Storm",
    "sympy": "sympy",
    "pydtmc": "PyDTMC",
    "scipy": "scipy",
}
# The most squares at which each is tried, by family. Beyond, it takes minutes or all the memory.
TRIED = {
    "chancework_reduced": {"short": 10_000, "long": 10_000},
    "storm": {"short": 10_000, "long": 1_000},
    "sympy": {"short": 1_000, "long": 1_000},
    "pydtmc": {"short": 1_000, "long": 1_000},
    "scipy": {"short": 1_000_000, "long": 10_000},
}
MOST_SECONDS, SYMPY_SECONDS = 60, 15
Run = dict[str, Any]


class Bench:
    def __init__(self, folder: Path, pydtmc_python: str) -> None:
        self.folder, self.pydtmc_python = folder, pydtmc_python
        self.stored = folder / "chain.npz"

    def store(self, study: Path) -> None:
        """The chain of the squares that can be met, with the start first and the goal last."""
        absorption = chancework.load(study).game.absorption
        chain, kept = absorption.chain, absorption.transient | absorption.targets
        used, position = kept[chain.sources], np.cumsum(kept) - 1
        indptr = np.concatenate([[0], np.cumsum(np.diff(chain.indptr)[kept])])
        moves = (
            position[chain.indices[used]],
            Integers(chain.weights[used]),
            Integers(chain.totals[kept]),
        )
        np.savez(
            self.stored, study=str(study), **Chain(chain.names(kept), indptr, *moves).to_arrays()
        )

    def run(self, solver: str) -> Run:
        python = self.pydtmc_python if solver == "pydtmc" else sys.executable
        seconds = SYMPY_SECONDS if solver == "sympy" else MOST_SECONDS
        command = [
            python,
            Path(__file__).with_name("peer_solvers.py"),
            solver,
            self.stored,
            seconds,
        ]
        done = measure(command, statuses=(0, -signal.SIGXCPU))
        if not done.output.strip().endswith("}"):
            return {"skipped": f"stopped after {seconds} s"}
        return json.loads(done.output.splitlines()[-1])

    def compare(self, label: str, study: Path, family: str, squares: int) -> float:
        """Print a row for each solver, and give our seconds."""
        self.store(study)
        ours = self.run("chancework")
        print_row(label, NAMES["chancework"], ours, ours)
        untried = [solver for solver in TRIED if squares > TRIED[solver][family]]
        for solver in (solver for solver in TRIED if solver not in untried):
            print_row(label, NAMES[solver], self.run(solver), ours)
        if peers := [NAMES[solver] for solver in untried if solver != "chancework_reduced"]:
            print_row(label, ", ".join(peers), {"skipped": "too slow to be tried"}, ours)
        return ours["seconds"]

    def two_players(self) -> None:
        for squares in TWO_PLAYER_SIZES:
            self.store(write_board(self.folder, squares, "short"))
            label, ours = f"two players, {squares}", self.run("chancework_two_players")
            print_row(label, NAMES["chancework"], ours, ours)
            print_row(label, NAMES["storm"], theirs := self.run("storm_two_players"), ours)
            if "skipped" in theirs:
                return


def agreement(run: Run, ours: Run) -> str:
    if run is ours:
        return "exact" if "exact" in ours else "certified"
    if "exact" in run:
        if run["exact"] != ours["exact"]:
            sys.exit("the exact answers differ")
        return "equal"
    if not (error := abs(np.divide(run["floats"], ours["floats"]) - 1).max()) < 1e-6:
        sys.exit(f"the answers differ by {error:.0e}")
    return f"floats, within {error:.0e}"


def print_header(subject: str) -> None:
    print(f"\n| {subject} | Solver | CPU seconds | Times ours | Peak MB | Answers |")
    print("|---|---|--:|--:|--:|---|")


def print_row(board: str, solver: str, run: Run, ours: Run) -> None:
    if "skipped" in run:
        figures = f"| | | skipped: {run['skipped']}"
    else:
        ratio, answers = run["seconds"] / ours["seconds"], agreement(run, ours)
        shown = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.2g}"
        figures = f"{run['seconds']:.3g} | {shown} | {run['megabytes']:.0f} | {answers}"
    print(f"| {board} | {solver} | {figures} |", flush=True)


def whole_processes(folder: Path) -> None:
    rows = [("Classic board, headline facts", measure([*CHANCEWORK, "solve", CLASSIC]))]
    for family in REACH:
        done = measure(
            [
                *CHANCEWORK,
                "solve",
                write_board(folder, SIZES[-1], family),
                "expected_turns",
                "--json",
            ]
        )
        fact = json.loads(done.output)["facts"]["expected_turns"]
        radius = float(fact["radius"]) / float(fact["decimal"])
        task = f"A million squares from CSV, {family} jumps, relative radius {radius:.0e}"
        rows.append((task, done))
    report(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pydtmc-python", default=sys.executable, help="a Python that has PyDTMC")
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(Path(name), parser.parse_args().pydtmc_python)
        whole_processes(bench.folder)
        boards = {(f, size): write_board(bench.folder, size, f) for f in REACH for size in SIZES}
        os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
        print_header("Board")
        bench.compare("classic", CLASSIC, "short", 100)
        seconds = {
            (family, size): bench.compare(f"{size:,}, {family} jumps", study, family, size)
            for (family, size), study in boards.items()
        }
        bench.two_players()
    print("\n| Ten times the squares | Short jumps, times as long | Long jumps |\n|---|--:|--:|")
    for grade, size in (("exact", SIZES[0]), ("certified", SIZES[2])):
        growth = " | ".join(f"{seconds[f, 10 * size] / seconds[f, size]:.0f}" for f in REACH)
        print(f"| from {size:,}, {grade} | {growth} |")


if __name__ == "__main__":
    main()
