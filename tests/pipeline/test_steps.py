"""The rules, run in this process."""

import contextlib
import json
import re
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from support import build, make_project, run, typeset_paper

from chancework.common.errors import Disagreement
from chancework.document.build import store_report
from chancework.document.latex import store_latex
from chancework.kinds.races.board.facts import Board
from chancework.pipeline.exhibits import store_figures
from chancework.pipeline.matrix import store_matrix
from chancework.pipeline.solve import store_facts

TITLE = '<b>#panic("x")</b> $\\alpha$ 100% & Ωmega Шаг é'
TINY = "kind: board\nsquares: 4\ndie: 2\nfinish: overshoot\n"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    assert run("init", root).exit_code == 0
    studies = {
        "odd 'name' $(x)": TINY + f"title: {json.dumps(TITLE)}\nsweep: {{die: [1, 3]}}\n",
        "variant": "extends: my-board.yaml\ntitle: '=1+1'\ndie: 4\nshow: {turns: 120}\n",
        "endless": "{kind: board, squares: 5, die: 2, finish: exact, chutes: {3: 1, 4: 1}}",
    }
    return build(make_project(root, **studies), ("pdf", "html"))


def test_init_overwrites_nothing(results):
    done = run("init", results.parent)
    assert done.exit_code == 2 and "exists already" in done.stderr


def test_scipy_opens_the_matrix_with_its_state_names(results):
    path = results / "my-board" / "matrix.npz"
    assert scipy.sparse.load_npz(path).toarray()[0, 22] == 1 / 6
    assert np.load(path)["states"].tolist() == list(range(31))


def test_show_widens_the_stored_facts(results):
    stored = [
        json.loads((results / n / "facts.json").read_bytes()) for n in ("my-board", "variant")
    ]
    assert ["finish_on_turn/120" in one["facts"] for one in stored] == [False, True]


def test_a_sweep_is_one_table(results):
    table = pd.read_csv(results / "odd 'name' $(x)" / "tables" / "sweep.csv", index_col=0)
    assert table["Mean number of turns"].to_dict() == pytest.approx({"die 1": 4, "die 3": 64 / 27})


def test_the_page_keeps_users_text_as_text_and_stands_alone(results):
    page = (results / "report.html").read_text()
    assert "<b>" not in page and '&lt;b>#panic("x")&lt;/b> $\\alpha$ 100% &amp; Ωmega Шаг é' in page
    images = re.findall(r"<img [^>]*>", page)
    assert images and all('src="data:' in image and 'alt="' in image for image in images)


def test_a_variant_gets_a_row_and_an_endless_game_its_own_words(results):
    page = (results / "report.html").read_text()
    assert "<td>=1+1</td>" in page and not re.search(r"<h2[^>]*>[^<]*=1\+1", page)
    assert "endless may go on for ever" in page


def test_a_glyph_that_the_fonts_lack_gets_a_warning(results):
    settings = results.parent / "config" / "config.yaml"
    settings.write_text("title: 双六\n", encoding="utf-8")
    with (
        contextlib.chdir(results.parent),
        pytest.warns(match="config.yaml: .* lack a glyph for 六"),
    ):
        store_report(Path("results/other.pdf"))
    settings.unlink()


def test_the_authors_paper_calls_facts_by_name(results):
    mean = float(
        json.loads((results / "my-board/facts.json").read_bytes())["facts"]["expected_turns"][
            "decimal"
        ]
    )
    with contextlib.chdir(results.parent):
        typeset_paper(Path("results/paper.html"))
        assert f"needs {mean:.3f} turns" in (results / "paper.html").read_text()


def test_latex_gets_facts_tables_and_figures(results):
    store_latex(folder := results / "odd 'name' $(x)")
    macros = (folder / "latex" / "facts.tex").read_text()
    assert r":expected_turns}\endcsname{\chanceworkmath{{\ensuremath{\frac{23}{8}}" in macros
    headline = (folder / "latex/tables/headline.tex").read_text()
    assert r"Mean number of turns & \chanceworkpoint{23}{/8} \\" in headline
    assert (folder / "latex/figures/board.pdf").read_bytes().startswith(b"%PDF")
    assert (folder / "latex/figures/board.png").read_bytes().startswith(b"\x89PNG")


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "tiny.yaml").write_text(TINY)
    store_matrix(tmp_path / "tiny.yaml", tmp_path / "tiny")
    return tmp_path / "tiny"


def test_the_solve_rule_reads_the_stored_matrix(tiny):
    (tiny.parent / "other.yaml").write_text(TINY.replace("die: 2", "die: 1"))
    store_matrix(tiny.parent / "other.yaml", tiny.parent / "other")
    (tiny.parent / "other" / "matrix.npz").replace(tiny / "matrix.npz")
    store_facts(tiny)
    assert json.loads((tiny / "facts.json").read_bytes())["facts"]["expected_turns"]["value"] == "4"


def test_a_disagreement_with_floating_point_stops_the_build(tiny, monkeypatch):
    monkeypatch.setattr(Board, "float_answers", lambda _: {"expected_turns": 23 / 8 + 1e-7})
    with pytest.raises(Disagreement, match="tiny.yaml: expected_turns is 2.875"):
        store_facts(tiny)
    assert not (tiny / "facts.json").exists()


def test_drawing_leaves_matplotlibs_settings_as_they_were(tiny):
    store_facts(tiny)
    store_figures(tiny)
    plain = (tiny / "figures" / "finish.svg").read_bytes()
    with matplotlib.rc_context({"font.size": 31, "lines.linewidth": 9}):
        store_figures(tiny)
        assert matplotlib.rcParams["font.size"] == 31
    assert (tiny / "figures" / "finish.svg").read_bytes() == plain
    assert matplotlib.rcParams["text.parse_math"]
