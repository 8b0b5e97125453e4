"""Several players, house rules and the dealt deck, each as a whole `chancework solve` process."""

import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from measure import Row, refusal, report, shipped, solve, solve_rule

BOARD = "kind: board\ndie: 6\nfinish: exact\n"


def large_tasks() -> Iterator[Row]:
    again = BOARD + "squares: 1000\nroll_again: [6]\nchutes: {999: 1, 500: 3}"
    yield "1,000 squares with `roll_again`, deviation", solve(again, "deviation_turns")
    yield "The same, headline facts", solve(again)
    yield "The same, solve rule", solve_rule(again)
    long = BOARD + "squares: 150000\nroll_again: [6]"
    yield "Refusing the turns of 150,000 squares with `roll_again`", refusal(long, "mode_turns")
    forfeit = BOARD + "squares: 1000\nroll_again: [5, 6]\nforfeit_on_roll: 100"
    yield "Refusing a forfeit on the 100th roll", refusal(forfeit)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "chutes.csv"
        path.write_text("".join(f"{square},{square % 7 + 1}\n" for square in range(100, 10**6, 50)))
        endless = refusal(BOARD + f"squares: 1000000\nchutes: {path}", "expected_turns")
        yield "Refusing an exponentially long game on a million squares", endless


def main() -> None:
    two = "win_chance/2/1", "expected_rounds/2", "expected_moves/2"
    seats = [f"win_chance/100/{seat}" for seat in range(1, 101)]
    hundred = *seats, "expected_rounds/100", "expected_moves/100"
    tasks = [
        ("Classic board, two players, exact", "chutes-and-ladders", two),
        ("Classic board, every seat of 100 players, certified", "chutes-and-ladders", hundred),
        ("Candy Land, every seat of 100 players, certified", "candy-land", hundred),
        ("Candy Land, a million games dealt to one", "candy-land", ["dealt_expected_moves/1"]),
        ("Candy Land, a million games dealt to four", "candy-land", ["dealt_expected_moves/4"]),
    ]
    timed = ((task, shipped(study, *facts)) for task, study, facts in tasks)
    report(chain(timed, large_tasks()))


if __name__ == "__main__":
    main()
