"""Seeded trials of the audit on random chains and card boards: planted errors, invented figures."""

import json
import random
from collections.abc import Callable
from copy import deepcopy
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import chancework
from chancework.audit.claims import read_claims
from chancework.audit.findings import Finding, verdicts_on
from chancework.audit.search import explain_all

Keys = dict[str, Any]
COLOURS = ["red", "purple", "yellow", "blue", "orange", "green"]


class Kind(NamedTuple):
    """`game` makes a study's keys, `error` changes them in place, `tables` names printed facts.

    `unprinted` names facts by which two games are told apart.
    """

    game: Callable[[random.Random, int], Keys]
    error: Callable[[random.Random, Keys], None]
    tables: Callable[[Keys], list[list[str]]]
    unprinted: list[str]


def chain(draw: random.Random, size: int) -> Keys:
    """Each row shares out tenths, twentieths or hundredths. The states lie on a cycle."""
    names, unit, rows = [f"s{n}" for n in range(size)], draw.choice([10, 20, 100]), {}
    for number, name in enumerate(names):
        reached = [names[number - 1], *draw.sample(names, draw.randint(2, min(size, 8)))]
        shares = [reached[0], *draw.choices(reached, k=unit - 1)]
        rows[name] = {to: Fraction(shares.count(to), unit) for to in dict.fromkeys(shares)}
    return {"kind": "chain", "start": names[0], "targets": [names[1]], "transitions": rows}


def chain_error(draw: random.Random, keys: Keys) -> None:
    rows = keys["transitions"]
    row = rows[draw.choice(list(rows))]
    one, other = draw.choice(list(row)), draw.choice(list(rows))
    match draw.choice(["start", "target", "transposed", *["exchanged", "moved"] * 3]):
        case "start":
            keys["start"] = other
        case "target":
            keys["targets"] = [other]
        case "transposed":
            keys |= {"transpose": True, "normalize": True}
        case "exchanged":
            row[one], row[other] = row.get(other, 0), row[one]
        case "moved":
            amount = Fraction(draw.randint(1, int(100 * row[one])), 100)
            row[one] -= amount
            row[other] = row.get(other, 0) + amount


def chain_tables(keys: Keys) -> list[list[str]]:
    names = list(keys["transitions"])
    return [
        [*(f"stationary/{name}" for name in names), "expected_steps"],
        [f"expected_steps_from/{name}" for name in names],
        [f"after_steps/{steps}/{name}" for steps in (4, 8) for name in names],
        [f"reach_by_step/{steps}" for steps in range(2, 42, 4)],
    ]


def card_board(draw: random.Random, size: int) -> Keys:
    spaces = [COLOURS[n % 6] for n in range(size)]
    marked = draw.sample(range(2, size - 2), 9)
    for number, space in enumerate(marked[:3]):
        spaces[space - 1] = f"picture {number}"
    deck = {
        "single": {colour: draw.randint(6, 8) for colour in COLOURS},
        "double": {colour: draw.randint(1, 3) for colour in COLOURS},
        "pictures": [f"picture {number}" for number in range(3)],
    }
    shortcuts = {str(min(pair)): max(pair) for pair in (marked[3:5], marked[5:7])}
    track = {"spaces": spaces, "shortcuts": shortcuts, "sticky": sorted(marked[7:])}
    return {"kind": "card_board", "finish": "overshoot", "deck": deck, **track}


def card_error(draw: random.Random, keys: Keys) -> None:
    plain = [place for place, name in enumerate(keys["spaces"]) if name in COLOURS]
    match draw.choice(["card", "colour"] * 2 + ["sticky", "shortcut"]):
        case "card":
            pile = keys["deck"][draw.choice(["single", "double"])]
            pile[draw.choice(COLOURS)] += draw.choice([-1, 1])
        case "colour":
            keys["spaces"][draw.choice(plain)] = draw.choice(COLOURS)
        case "sticky":
            keys["sticky"].remove(draw.choice(keys["sticky"]))
        case "shortcut":
            del keys["shortcuts"][draw.choice(list(keys["shortcuts"]))]


def card_tables(keys: Keys) -> list[list[str]]:
    return [
        [f"finish_on_turn/{turn}" for turn in range(4, 24)],
        [f"finish_by_turn/{turn}" for turn in range(5, 55, 5)],
        ["expected_turns", "variance_turns", "expected_moves/2"],
        [f"expected_turns_from/{space}" for space in range(0, len(keys["spaces"]), 10)],
    ]


CHAINS = Kind(chain, chain_error, chain_tables, ["variance_steps", "after_steps/30/s0"])
CARDS = Kind(card_board, card_error, card_tables, ["finish_by_turn/33", "average_position/9"])


def values_of(folder: Path, keys: Keys, names: list[str]) -> dict[str, float] | None:
    """None unless all are finite numbers. No audit looks at this file."""
    (path := folder / "game.txt").write_text(json.dumps(keys, default=str))
    try:
        study = chancework.load(path)
        values = {name: float(study.fact(name)) for name in names}
    except chancework.InputError:
        return None
    return values if all(value < 1e6 for value in values.values()) else None


def write_claims(folder: Path, keys: Keys, values: dict[str, float], places: int) -> Path:
    (folder / "game.yaml").write_text(json.dumps(keys, default=str))
    printed = {name: f"{value:.{places}f}" for name, value in values.items()}
    (path := folder / "claims.yaml").write_text(
        json.dumps({"study": "game.yaml", "claims": {"figures": printed}})
    )
    return path


def _audit(claims: Path) -> Finding:
    finding = verdicts_on(read_claims(claims).groups[0])
    explain_all([finding], claims)
    return finding


def planted(folder: Path, kind: Kind, seed: int, size: int) -> tuple[bool, bool, bool]:
    """Whether the error came first, whether conclusively, and whether another was conclusive."""
    draw = random.Random(seed)
    while True:
        keys = kind.game(draw, size)
        kind.error(draw, wrong := deepcopy(keys))
        names, places = draw.choice(kind.tables(keys)), draw.choice([6, 8, 10])
        printed, hidden = (values_of(folder, wrong, some) for some in (names, kind.unprinted))
        if not (printed and hidden and values_of(folder, keys, names)):
            continue
        # An error that leaves the figures right is no erratum.
        if (finding := _audit(write_claims(folder, keys, printed, places))).verdict == "fails":
            break
    first = next(iter(finding.explanations), None)
    patched = first and {"extends": "game.yaml", **first.cause.patch}
    found = bool(patched) and values_of(folder, patched, kind.unprinted) == hidden
    settled = finding.settled_by is not None
    return found, found and settled, settled and not found


def made_up(folder: Path, kind: Kind, seed: int, size: int) -> Path:
    """A claims file with one figure or a few that lie near the truth, to few places or many."""
    draw, truth = random.Random(seed), None
    while not truth or not all(truth.values()):
        keys = kind.game(draw, size)
        truth = values_of(folder, keys, draw.sample(draw.choice(kind.tables(keys)), 1 + seed % 3))
    noise = 10 ** draw.uniform(-2.5, -1)
    values = {name: value * (1 + draw.gauss(0, noise)) for name, value in truth.items()}
    return write_claims(folder, keys, values, draw.randint(3, 9))


def invented(folder: Path, kind: Kind, seed: int, size: int) -> bool:
    """Whether made-up figures were explained conclusively."""
    return _audit(made_up(folder, kind, seed, size)).settled_by is not None
