"""Matrix Market and .tra files hold what they announce."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.io import mmwrite
from scipy.sparse import coo_array

MTX, TRA = "kind: chain\nnormalize: true\ntransitions: t.mtx", "kind: chain\ntransitions: t.tra"
BANNER = "%%MatrixMarket matrix "


@pytest.mark.parametrize("form", [np.array, coo_array])
@pytest.mark.parametrize("scale", [1, 0.125])
@pytest.mark.parametrize(
    "rows", [[[1, 2, 0], [5, 0, 3], [0, 0, 0]], [[1, 2, 4], [2, 0, 3], [4, 3, 7]], [[0, 1], [1, 0]]]
)
def test_what_scipy_writes_is_read(study, tmp_path, form, scale, rows):
    mmwrite(tmp_path / "t.mtx", form(np.array(rows) * scale), comment="a, b; c\nd, e")
    found = study(MTX + "\ntranspose: false").game.rules.rows
    wanted = [{j: str(Fraction(w, sum(row))) for j, w in enumerate(row) if w} for row in rows]
    assert [{to: str(p) for to, p in row.items()} for row in found] == wanted


def test_a_pattern_is_a_graph_and_a_state_may_have_no_entry(study, tmp_path):
    mmwrite(
        tmp_path / "t.mtx",
        coo_array(([1] * 4, ([0, 1, 1, 2], [1, 0, 2, 1])), (4, 4)),
        field="pattern",
    )
    loaded = study(MTX + "\nstart: 1")
    assert (loaded.fact("states").value, loaded.fact("stationary/2").value) == (4, Fraction(1, 2))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("coordinate real general\n3 3 5\n1 1 .5\n1 2 .5", "line 2: this line announces 5 entries"),
        (
            "coordinate real general\n2 2 1\n1 1 .5\n1 2 .5",
            "announces 1 entries, but the file has 2",
        ),
        ("coordinate real general\n2 2 2\n1 1 .5\n1 3 .5", "line 4: '3' is out of the range"),
        ("coordinate real general\n2 2 2\n0 1 1\n1 0 1", "'0' is out of the range"),
        ("coordinate real general\n2 2 2\n1 1 .5\n1 2", "line 4: .* cut short"),
        ("coordinate real general\n1 4 1\n1 1 1", "1 by 4 is not square"),
        ("coordinate real general\n999999999 999999999 1\n1 1 1", "too many states"),
        ("coordinate real general", "expected the numbers of rows"),
        ("coordinate real symmetric\n2 2 2\n1 2 1\n2 1 3", "given twice"),
        ("coordinate real skew-symmetric\n2 2 1\n2 1 3", "skew-symmetric"),
        ("coordinate complex general\n2 2 1\n2 1 3 1", "complex"),
        ("array real general\n2 2\n1\n0\n0", "announces 4 entries, but the file has 3"),
    ],
)
def test_a_faulty_matrix_market_file_is_refused(study, text, said):
    with pytest.raises(ValueError, match=said):
        study(MTX, {"t.mtx": BANNER + text})


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{head}0 0 0.75\n0 1 0.25\n1 2 1\n"
            for head in ("3 3\n", "dtmc\n", "STATES 3\nTRANSITIONS 3\n", "# DTMC\n3 3\n", "")
        ),
        "3 4\n0 0 0.75 wait\n0 1 0.25 wait\n1 2 1\n2 2 1 done",
        "3 4\n0 0 0.5 wait\n0 0 0.25 nap\n0 1 0.25 nap\n1 2 1 go",
    ],
)
def test_the_explicit_formats_of_model_checkers(study, text):
    assert study(TRA + "\nstart: 0", {"t.tra": text}).fact("expected_steps").value == 5


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2 3\n0 1 1\n1 0 1", "announces 3 transitions"),
        ("STATES 2\nTRANSITIONS 3\n1 2 1\n2 1 1", "announces 3 transitions"),
        ("5 2\n0 1 1\n1 0 1", "announces 5 states"),
        ("2 2\n0 7 1\n7 0 1", "'7' is out of the range"),
        ("2 2 2\n0 0 1 1\n1 0 0 1", "choices"),
        ("mdp\n0 0 1 1\n1 0 0 1", "choices"),
        ("ctmc\n0 1 1\n1 0 1", "rates"),
        ("2 2\n0 1 0.5\n1 0 20", "rates"),
        ("2 2\n0 1 0.5 go\n0 1 0.5 go", "given twice"),
        ("dtmc", "no transitions"),
    ],
)
def test_a_faulty_tra_file_is_refused(refusal, text, said):
    message = refusal(TRA, {"t.tra": text}).partition("t.tra")[2]
    assert said in message and "normalize" not in message
