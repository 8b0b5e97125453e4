from fractions import Fraction

import pytest
from flint import arb


@pytest.fixture
def line(study):
    return lambda offspring: study(f"kind: branching\noffspring: {offspring}")


def holds(fact, truth):
    close = float(fact.radius) < 1e-28 * float(fact)
    return fact.grade == "certified" and close and truth in arb(fact.decimal, fact.radius)


@pytest.mark.parametrize(
    ("offspring", "chance"),
    [
        ("{0: 1/4, 1: 1/4, 2: 1/2}", Fraction(1, 2)),
        ("{0: 1/2, 2: 1/2}", 1),
        (
            "{0: 0.4999999999999999999999, 2: 0.5000000000000000000001}",
            1 - Fraction(2, 5 * 10**21 + 1),
        ),
        ("{1: 1}", 0),
        ("{0: 1, 5: 0}", 1),
        ("{0: 0, 1: 1/2, 9: 1/2}", 0),
    ],
)
def test_a_rational_chance_of_extinction_is_exact(line, offspring, chance):
    assert line(offspring).fact("extinction_chance").value == chance


def test_an_irrational_one_is_certified_however_small(fine_balls, line):
    three = line("{0: 1/8, 1: 3/8, 2: 3/8, 3: 1/8}")
    assert holds(three.fact("extinction_chance"), arb(5).sqrt() - 2)
    assert holds(three.fact(f"extinct_by/{10**20}"), arb(5).sqrt() - 2)
    rare = line(f"{{0: 1e-130, 3: 0.{'9' * 130}}}")
    assert holds(rare.fact("extinction_chance"), arb(10) ** -130 + arb(10) ** -390)


def test_generations_are_exact_and_then_certified(fine_balls, line):
    critical, chance = line("{0: 1/4, 1: 1/2, 2: 1/4}"), arb(0)
    early = [critical.fact(f"extinct_by/{n}").value for n in range(4)]
    assert early == [0, Fraction(1, 4), Fraction(25, 64), Fraction(7921, 16384)]
    for _ in range(1000):
        chance = (1 + chance) ** 2 / 4
    assert holds(critical.fact("extinct_by/1000"), chance)
    assert line("{0: 1/3, 1: 2/3}").fact("extinct_by/90").value == 1 - Fraction(2, 3) ** 90


def test_faults_and_limits_are_named(refusal):
    assert "sum to '3/4'" in refusal("kind: branching\noffspring: {0: 1/4, 2: 1/2}")
    assert "too small" in refusal("kind: branching\noffspring: {-1: 1}")
    critical = "kind: branching\noffspring: {0: 1/2, 2: 1/2}"
    assert "extinction by a generation" in refusal(critical, fact="extinct_by/1000000000")
