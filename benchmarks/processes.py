"""The speed of the voter model and of the random walk's law."""

from measure import report, solve

LARGE = "kind: voter\nsize: 200\nopinions: [A, B]"
SMALL = "kind: voter\ngrid: [AABB, AABB, CCAB, BBBB]"
WALK = "kind: random_walk\nsteps: 1000"
WAVES = "kind: greenberg_hastings\nsize: 200\nstart: random\nstates: 8"


def main() -> None:
    tasks = [
        ("Voter model, 1,000 sweeps of 200 by 200", LARGE, "run_cells/1000/A"),
        ("Greenberg-Hastings model, 1,000 steps of 200 by 200", WAVES, "excited/1000"),
        ("Voter model, exact steps to consensus on 4 by 4", SMALL, "expected_steps"),
        ("Certified law of a walk of 1,000 steps in space", WALK, "mean_distance"),
    ]
    report((task, solve(study, fact)) for task, study, fact in tasks)


if __name__ == "__main__":
    main()
