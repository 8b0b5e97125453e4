"""Games in Python as whole processes, and their solving beside Storm and icepool."""

import tempfile
from pathlib import Path

import numpy as np
from measure import CHANCEWORK, STUDIES, measure, report, solve
from peers import Bench, print_header, print_row

import chancework

TASKS = [
    ("Craps, exact", "craps", "", "outcome_chance/win"),
    ("The Goose for two, exact", "goose", "", "outcome_chance/seat 1"),
    ("The Goose for three, certified", "goose", "players: 3", "outcome_chance/seat 1"),
    ("Shut the Box, exact", "shut-the-box", "", "outcome_chance/0"),
    ("Pig alone to 100, exact", "pig-alone", "", "expected_count/rounds"),
    ("Pig for two to 100, certified", "pig", "goal: 100", "outcome_chance/first"),
]
# With the outcome that is asked for or, in a game with choices, the side of its aim.
COMPARED = [
    ("Craps", "craps", "win"),
    ("Risk, ten against ten", "risk", "taken"),
    ("The Goose for two", "goose", "seat 1"),
    ("Yahtzee", "yahtzee", None),
    ("Shut the Box", "shut-the-box", None),
    ("Pig alone to 100", "pig-alone", None),
]


def compare(bench: Bench, label: str, study: Path, outcome: str | None) -> None:
    """Storm reads the exported model. icepool has no choices, so it gets the chains alone."""
    game, prism = chancework.load(study).game, bench.folder / "game.pm"
    measure([*CHANCEWORK, "export", study, prism, "--force"])
    peers = {"Storm": "storm_game"}
    if outcome:
        goal = game.chain.names().index(f"end: {outcome}")
        task = {"fact": f"outcome_chance/{outcome}", "formula": f"P=? [F s={goal}]", "goal": goal}
        task |= game.chain.to_arrays()
        peers["icepool"] = "icepool_game"
    else:
        side = "max" if game.rules.maximize else "min"
        task = {"fact": game.rules.aim, "formula": f'R{side}=? [F "end"]'}
    np.savez(bench.stored, study=str(study), prism=str(prism), **task)
    print_row(label, "Chancework", ours := bench.run("chancework_game"), ours)
    for name, solver in peers.items():
        print_row(label, name, bench.run(solver), ours)


def main() -> None:
    report(
        (task, solve(f"extends: {STUDIES / name}.yaml\n{keys}", fact))
        for task, name, keys, fact in TASKS
    )
    print_header("Game")
    with tempfile.TemporaryDirectory() as folder:
        for label, name, outcome in COMPARED:
            compare(Bench(Path(folder), ""), label, STUDIES / f"{name}.yaml", outcome)


if __name__ == "__main__":
    main()
