import pytest

METHODS = ("endpoints", "radius", "midpoint")


@pytest.mark.parametrize(
    ("keys", "chances"), [("", ["1/3", "1/2", "1/4"]), ("longer_than: 1", ["2/3", None, "3/4"])]
)
def test_rational_chances_are_exact(study, keys, chances):
    solved = study(f"kind: bertrand\n{keys}")
    facts = [solved.fact(f"longer_chance/{method}") for method in METHODS]
    assert [fact.to_json().get("value") for fact in facts] == chances


@pytest.mark.parametrize("method", METHODS)
def test_the_chords_agree_with_the_closed_forms(study, method):
    solved = study("kind: bertrand\nlonger_than: 1.2")
    for pair in (("longer_chance", "simulated_longer"), ("mean_length", "simulated_length")):
        exact, simulated = (float(solved.fact(f"{name}/{method}")) for name in pair)
        assert simulated == pytest.approx(exact, abs=0.007)


def test_refusals(refusal):
    assert "diameter" in refusal("kind: bertrand\nlonger_than: 2")
    assert "did you mean radius" in refusal("kind: bertrand", fact="mean_length/radial")
