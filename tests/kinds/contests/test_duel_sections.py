import json

from support import build, make_project

TRUEL = "kind: truel\nhit: {Zoe: 1, _b/c: 1/2, Al: 1/4}\nweakest: pass"
DILEMMA = """kind: dilemma
payoffs: {reward: 3, sucker: 0, temptation: 5, punishment: 1}
strategies: {T: {opens: 1, after: [1, 0, 1, 0]}, D: {opens: 0, after: [0, 0, 0, 0]}}"""


def test_the_standard_sections_tell_ordinary_and_degenerate_studies(tmp_path):
    project = make_project(
        tmp_path,
        three=TRUEL,
        blind="kind: truel\nhit: {A: 0, B: 0, C: 0}",
        points=DILEMMA,
        years=DILEMMA.replace("punishment: 1", "punishment: -1"),
        fight="kind: button_men\nrounds: 200\nfighters: {A: [4], B: [6], C: [20, 20, 20, 20, 20]}",
    )
    results = build(project, ("html",))
    text = " ".join((results / "report.html").read_text(encoding="utf-8").split())
    for words in (
        "Zoe is the likeliest to be left",
        "nobody can hit",
        "T holds the largest share",
        "add a constant to all four payoffs",
        "too large to solve is simulated",
    ):
        assert words in text
    # The firing order survives the stored model.
    facts = json.loads((results / "three" / "facts.json").read_text())["facts"]
    assert facts["win_chance/Zoe"]["value"] == "3/4"
