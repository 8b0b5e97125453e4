"""Seeded trials of the audit on random boards: planted errata, and invented figures."""

import json
import random
from pathlib import Path
from typing import Any

import chancework
from chancework.audit.claims import read_claims
from chancework.audit.findings import Finding, verdicts_on
from chancework.audit.search import explain_all

FINISHES = ("exact", "overshoot", "bounce")


def _study(folder: Path, board: dict[str, Any]) -> chancework.Study | None:
    """None for a board that is refused, or on which a game may not end soon."""
    (path := folder / "board.yaml").write_text(json.dumps(board))
    try:
        study = chancework.load(path)
    except chancework.InputError:
        return None
    return study if float(study.fact("expected_turns")) < 5 * board["squares"] else None


def _board(folder: Path, draw: random.Random, squares: int) -> dict[str, Any]:
    while True:
        ends = draw.sample(range(1, squares), 2 * round(0.19 * squares))
        jumps = dict(zip(map(str, ends[::2]), ends[1::2], strict=True))
        board = {"kind": "board", "squares": squares, "die": 6, "jumps": jumps}
        if _study(folder, board := board | {"finish": draw.choice(FINISHES)}):
            return board


def _edit(draw: random.Random, board: dict[str, Any]) -> dict[str, int | None]:
    (start, end), squares = draw.choice(list(board["jumps"].items())), board["squares"]
    free = draw.choice([s for s in range(1, squares) if str(s) not in board["jumps"]])
    return draw.choice(
        [
            {start: free},
            {start: None, str(free): end},
            {start: None},
            {start: None, str(end): int(start)},
            {str(free): draw.randint(1, squares)},
        ]
    )


def _audit(folder: Path, board: dict[str, Any], printed: dict[str, str]) -> Finding:
    _study(folder, board)
    path = folder / "claims.yaml"
    path.write_text(json.dumps({"study": "board.yaml", "claims": {"figures": printed}}))
    finding = verdicts_on(read_claims(path).groups[0])
    explain_all([finding], path)
    return finding


def _table(study: chancework.Study) -> dict[str, float]:
    return {(name := f"finish_on_turn/{n}"): float(study.fact(name)) for n in range(1, 41)}


def planted(folder: Path, seed: int, squares: int) -> tuple[bool, bool]:
    """Whether an edit behind a table was among the explanations, and whether conclusively."""
    draw = random.Random(seed)
    board = _board(folder, draw, squares)
    while True:
        edit, places = _edit(draw, board), draw.choice([6, 8, 10, 15])
        jumps = {start: end for start, end in (board["jumps"] | edit).items() if end is not None}
        if wrong := _study(folder, board | {"jumps": jumps}):
            printed = {name: f"{value:.{places}f}" for name, value in _table(wrong).items()}
            # An edit where no player goes leaves the table right, and so is no erratum.
            if (finding := _audit(folder, board, printed)).verdict == "fails":
                break
    # Edits can give the very same table, as when six squares each need one exact roll.
    found = [one for one in finding.explanations if one.cause.patch == {"jumps": edit}]
    return bool(found), any(one.conclusive for one in found)


def invented(folder: Path, seed: int, squares: int) -> bool:
    """Whether made-up figures near the truth were explained conclusively."""
    draw = random.Random(seed)
    board = _board(folder, draw, squares)
    study, noise = _study(folder, board), 10 ** draw.uniform(-2.5, -1)
    assert study
    if seed % 3:
        names = ["expected_turns", "variance_turns"][: seed % 3]
        truth, places = {name: float(study.fact(name)) for name in names}, draw.randint(1, 9)
    else:
        truth, places = dict(draw.sample(list(_table(study).items())[4:15], 3)), draw.randint(3, 7)
    made_up = {name: value * (1 + draw.gauss(0, noise)) for name, value in truth.items()}
    printed = {name: f"{value:.{places}f}" for name, value in made_up.items()}
    return _audit(folder, board, printed).settled_by is not None
