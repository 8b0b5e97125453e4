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
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from measure import CHANCEWORK, STUDIES, measure, print_header, print_row, report
from random_boards import REACH, write_board

import chancework
from chancework.markov.chain import Chain, Integers

CLASSIC = STUDIES / "chutes-and-ladders.yaml"
SIZES = (1_000, 10_000, 100_000, 1_000_000)
TWO_PLAYER_SIZES = (20, 30, 35, 40, 50, 60, 80, 100)
NAMES = {
    "storm": "Storm",
    "sympy": "sympy",
    "pydtmc": "PyDTMC",
    "scipy": "scipy",
    "chancework_reduced": "Chancework, fractions reduced",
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
        self.stored, self.largest_difference = folder / "chain.npz", 0.0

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
            return {"stopped_after": seconds}
        return json.loads(done.output.splitlines()[-1])

    def beside(self, solver: str, ours: Run) -> str:
        """A solver's CPU seconds, once its answers are seen to agree with ours."""
        if "stopped_after" in (run := self.run(solver)):
            return f">{run['stopped_after']}"
        if "skipped" in run:
            return run["skipped"]
        if "exact" not in run:
            difference = abs(np.divide(run["floats"], ours["floats"]) - 1).max()
            if not difference < 1e-6:
                sys.exit(f"the answers differ by {difference:.0e}")
            self.largest_difference = max(self.largest_difference, difference)
        elif run["exact"] != ours["exact"]:
            sys.exit("the exact answers differ")
        return f"{run['seconds']:.3g}"

    def compare(self, label: str, study: Path, family: str, squares: int) -> None:
        self.store(study)
        ours = self.run("chancework")
        theirs = (self.beside(one, ours) if squares <= TRIED[one][family] else "" for one in NAMES)
        print_row(label, *_own_cells(ours), *theirs)

    def two_players(self) -> None:
        for squares in TWO_PLAYER_SIZES:
            self.store(write_board(self.folder, squares, "short"))
            ours = self.run("chancework_two_players")
            storm = self.beside("storm_two_players", ours)
            print_row(f"Two players, {squares}", *_own_cells(ours), storm, *[""] * (len(NAMES) - 1))
            if storm.startswith(">"):
                return


def _own_cells(ours: Run) -> list[str]:
    return [f"{ours['seconds']:.3g}", f"{ours['megabytes']:.0f}"]


def whole_processes(folder: Path) -> None:
    rows = [("Classic board, headline facts", measure([*CHANCEWORK, "solve", CLASSIC]))]
    for family in REACH:
        board = write_board(folder, SIZES[-1], family)
        done = measure([*CHANCEWORK, "solve", board, "expected_turns", "--json"])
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
        os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
        print_header("Squares", "Chancework", "Peak MB", *NAMES.values())
        bench.compare("Classic", CLASSIC, "short", 100)
        for family, size in product(REACH, SIZES):
            board = write_board(bench.folder, size, family)
            bench.compare(f"{size:,}, {family}", board, family, size)
        bench.two_players()
    print(f"\nThe answers in floating point agree to {bench.largest_difference:.0e}.")


if __name__ == "__main__":
    main()
