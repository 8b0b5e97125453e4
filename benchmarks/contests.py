"""Speed of the contests: Penney's largest table, the Go First dice and full-size bingo cards."""

import json
import sys
from itertools import product

from measure import STUDIES, measure, report, shipped, solve

COIN = "kind: patterns\nletters: {H: 1/2, T: 1/2}\nlength: 8\n"
EVERY_PAIRING = """
import itertools, pathlib, sys
from chancework.studies.study import load_with
study = load_with(pathlib.Path(sys.argv[1]), ["length=8"])
pairs = itertools.permutations(study.game.names, 2)
assert len([study.fact(f"beats/{one}/{other}") for one, other in pairs]) == 65_280
"""


def bingo_hall(cards: int) -> str:
    """Cards of five rows of five, each column from its own fifteen of 75 balls."""

    def card(number: int) -> list[list[int]]:
        return [
            [
                15 * column + (row + number * (column + 1) + number // 15) % 15 + 1
                for column in range(5)
            ]
            for row in range(5)
        ]

    named = {f"card {number}": card(number) for number in range(cards)}
    return json.dumps({"kind": "bingo", "balls": 75, "cards": named})


def main() -> None:
    replies = [f"best_reply/{''.join(word)}" for word in product("HT", repeat=8)]
    pairings = [sys.executable, "-c", EVERY_PAIRING, STUDIES / "penney-3.yaml"]
    report(
        [
            ("Penney, length 8: all 65,280 pairings as facts", measure(pairings)),
            (
                "Penney, length 8: best replies, longest cycle and equilibrium",
                solve(COIN, *replies, "longest_cycle", "equilibrium/HHHHHHHH"),
            ),
            (
                "Five Go First dice: every ranking of every subset",
                shipped("go-first-5", "order_fair"),
            ),
            ("50 bingo cards of 5 by 5: longest cycle", solve(bingo_hall(50), "longest_cycle")),
        ]
    )


if __name__ == "__main__":
    main()
