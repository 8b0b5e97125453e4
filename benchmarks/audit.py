"""The speed of the audit, and how often its search is right.

usage: audit.py [board] [chain] [card_board]     the kinds to measure, all by default
"""

import json
import random
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import audit_trials
import cause_trials
from measure import (
    CHANCEWORK,
    CLAIMS,
    STUDIES,
    Measured,
    Row,
    measure,
    print_header,
    print_row,
    report,
)

import chancework

BOARD = STUDIES / "chutes-and-ladders.yaml"
TRIALS = 100


def audit(claims: Path) -> Measured:
    return measure([*CHANCEWORK, "audit", claims, "--json"], statuses=(1,))


def audit_table(folder: Path, jumps: dict[int, int]) -> Measured:
    """Of a finish table that comes from the classic board with these jumps changed."""
    (wrong := folder / "wrong.txt").write_text(json.dumps({"extends": str(BOARD), "jumps": jumps}))
    study = chancework.load(wrong)
    names = [f"finish_on_turn/{turn}" for turn in range(5, 41)]
    table = {name: f"{float(study.fact(name)):.15f}" for name in names}
    claims = folder / "claims.yaml"
    claims.write_text(json.dumps({"study": str(BOARD), "claims": {"table": table}}))
    return audit(claims)


def board_times(folder: Path) -> list[Row]:
    two = audit_table(folder, {9: 13, 87: 42})
    assert json.loads(two.output)["groups"]["table"]["explanations"][0]["conclusive"]
    three = audit_table(folder, {4: 30, 9: 13, 87: 42})
    assert not json.loads(three.output)["groups"]["table"]["explanations"]
    maple = ("The Maple note's whole audit", audit(CLAIMS / "maple-note.yaml"))
    found = ("Two edits to the classic board found", two)
    return [maple, found, ("The classic board searched in vain", three)]


def vain_search(folder: Path, keys: cause_trials.Keys, names: list[str]) -> Measured:
    """Every candidate is tried, as the figures are all wrong by a hundredth of their value."""
    values = cause_trials.values_of(folder, keys, names) or {}
    wrong = {name: 1.01 * value for name, value in values.items()}
    measured = audit(cause_trials.write_claims(folder, keys, wrong, 8))
    assert not json.loads(measured.output)["groups"]["figures"]["explanations"]
    return measured


def chain_times(folder: Path) -> list[Row]:
    keys = cause_trials.chain(random.Random(0), 20)
    runs = (vain_search(folder, keys, names) for names in cause_trials.chain_tables(keys))
    slowest = max(runs, key=lambda run: run.seconds)
    return [("A chain of 20 states searched in vain, the slowest of four tables", slowest)]


def card_times(folder: Path) -> list[Row]:
    keys = {"extends": str(STUDIES / "candy-land.yaml")}
    tables = cause_trials.card_tables({"spaces": range(130)})
    slowest = max((vain_search(folder, keys, names) for names in tables), key=lambda r: r.seconds)
    return [("Candy Land searched in vain, the slowest of four tables", slowest)]


def board_trials(folder: Path) -> list[int]:
    errata = [audit_trials.planted(folder, seed, 100) for seed in range(TRIALS)]
    fooled = sum(audit_trials.invented(folder, seed, 100) for seed in range(TRIALS))
    return [*map(sum, zip(*errata, strict=True)), fooled]


def other_trials(kind: cause_trials.Kind, sizes: range, folder: Path) -> list[int]:
    seeded = [(folder, kind, seed, sizes[seed % len(sizes)]) for seed in range(TRIALS)]
    errata = [cause_trials.planted(*trial) for trial in seeded]
    recovered, conclusive, mistaken = map(sum, zip(*errata, strict=True))
    assert not mistaken, "a wrong cause of a planted error was called conclusive"
    return [recovered, conclusive, sum(cause_trials.invented(*trial) for trial in seeded)]


KINDS = {
    "board": (board_times, board_trials),
    "chain": (chain_times, partial(other_trials, cause_trials.CHAINS, range(4, 21))),
    "card_board": (card_times, partial(other_trials, cause_trials.CARDS, range(40, 135, 10))),
}


def main(*kinds: str) -> None:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as name:
        report([row for kind in kinds for row in KINDS[kind][0](Path(name))])
        sure, fooled = "Of those, conclusive", "Invented, yet conclusive"
        print_header(f"Of {TRIALS} each", "Recovered", sure, fooled)
        for kind in kinds:
            print_row(f"`{kind}`", *KINDS[kind][1](Path(name)))


if __name__ == "__main__":
    main(*sys.argv[1:] or KINDS)
