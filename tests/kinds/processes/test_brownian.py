import math

import numpy as np
import pytest

from chancework.kinds.processes.brownian import coloured, noise_spectrum


@pytest.mark.parametrize("hurst", [0.01, 0.25, 0.5, 0.75, 0.999])
@pytest.mark.parametrize("steps", [2, 37])
def test_the_method_has_exactly_the_covariance(hurst, steps):
    paths = coloured(np.eye(2 * steps), noise_spectrum(hurst, steps)).cumsum(axis=1)
    s, t = np.meshgrid(*[np.arange(1.0, steps + 1)] * 2)
    expected = (s ** (2 * hurst) + t ** (2 * hurst) - abs(s - t) ** (2 * hurst)) / 2
    assert paths.T @ paths == pytest.approx(expected)


def test_einsteins_law(study):
    solved = study("kind: brownian\ndiffusion: 0.3\ndimensions: 3\nsteps: 50")
    assert solved.fact("mean_square/50").value == 90
    assert solved.fact("correlation/1").value == 0
    assert float(solved.fact("simulated_square/50")) == pytest.approx(90, rel=0.06)


def test_a_rough_motion(study):
    solved = study("kind: brownian\nhurst: 1/4\ndiffusion: 1/2\nsteps: 100")
    assert solved.fact("mean_square/100").value == 10
    assert solved.fact("covariance/1/2").grade == "certified"
    assert float(solved.fact("covariance/1/2")) == pytest.approx(math.sqrt(0.5))
    assert float(solved.fact("correlation/1")) == pytest.approx(math.sqrt(0.5) - 1)
    for lag in (0, 1, 2):
        simulated = float(solved.fact(f"simulated_correlation/{lag}"))
        assert simulated == pytest.approx(float(solved.fact(f"correlation/{lag}")), abs=0.012)


@pytest.mark.parametrize("hurst", ["0", "1", "-0.5", "1.2"])
def test_a_hurst_exponent_out_of_range(refusal, hurst):
    message = refusal(f"kind: brownian\nhurst: {hurst}")
    assert "line 2" in message and "Hurst exponent must lie strictly between 0 and 1" in message


def test_refusals(refusal):
    assert "not above 0" in refusal("kind: brownian\ndiffusion: 0")
    assert "work for a simulation" in refusal("kind: brownian\nsteps: 1e9")
    assert "1,000 steps" in refusal("kind: brownian", fact="simulated_square/1001")
