"""Riffles of six decks, and the rungs that a wide ladder needs."""

from measure import report, solve


def main() -> None:
    distances = [f"distance/{riffles}" for riffles in range(1, 21)]
    riffles = solve("{kind: shuffle, cards: 312, method: riffle}", *distances)
    rungs = solve("{kind: amidakuji, lines: 30}", "rungs_needed")
    report(
        [
            ("Exact distances after 1 to 20 riffles of 312 cards", riffles),
            ("`rungs_needed` for 30 lines", rungs),
        ]
    )


if __name__ == "__main__":
    main()
