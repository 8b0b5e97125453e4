"""The search for fair truels, and Button Men with three dice a side."""

from measure import Measured, report, solve

TRUEL = "kind: truel\nhit: {A: 1/3, B: 2/3, C: 1}"


def three_a_side(first: list[int], second: list[int]) -> Measured:
    study = f"kind: button_men\nfighters: {{A: {first}, B: {second}}}"
    return solve(study, "beats/A/B", "ties/A/B", "best_play/A/B")


def main() -> None:
    matches = [([4, 4, 6], [4, 6, 8]), ([8, 10, 12], [12, 20, 20]), ([20, 20, 20], [18, 19, 20])]
    rows = [("The search for thirds up to 600 sides", solve(TRUEL, "thirds_dice/600"))]
    rows += [
        (f"Button Men, random and best play, {a} against {b}", three_a_side(a, b))
        for a, b in matches
    ]
    report(rows)


if __name__ == "__main__":
    main()
