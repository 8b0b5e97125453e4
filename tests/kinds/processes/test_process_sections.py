import json

from support import build, make_project

STUDIES = {
    "walk": "kind: random_walk\nsteps: 1e6\nwalkers: 100",
    "rough": "kind: brownian\nhurst: 0.3\nsteps: 20\npaths: 50",
    "signed": "kind: inequalities\ndistribution: {-1: 1/3, 2.5: 2/3}",
    "length": "kind: inequalities\nlength_of: voters.yaml",
    "coin": "kind: large_numbers\nchance: 0.3\ntosses: 50\nruns: 100",
    "chords": "kind: bertrand\nlonger_than: 1.5\nchords: 100",
    "cooling": "kind: annealing\na: 0\nsteps: 10\nruns: 50",
    "waves": "kind: greenberg_hastings\ngrid: [0100, 0200, 0000]\nsteps: 5",
    "voters": 'kind: voter\ngrid: [[_x, "$y$"], [a/b, _x]]',
}


def test_every_kind_builds_its_section(tmp_path):
    results = build(make_project(tmp_path, **STUDIES), ("html",))
    page = " ".join((results / "report.html").read_text(encoding="utf-8").split())
    for words in ("too long for its own law", "turn back", "does not apply", "for $y$"):
        assert words in page
    assert all(any((results / name / "figures").glob("*.svg")) for name in STUDIES)
    facts = {n: json.loads((results / n / "facts.json").read_bytes())["facts"] for n in STUDIES}
    assert facts["length"]["mean"] == facts["voters"]["expected_steps"]
