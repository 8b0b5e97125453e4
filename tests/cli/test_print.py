import re
from pathlib import Path

import pytest
from support import STUDIES, run

from chancework.kinds.kind import Game

CLASSIC = STUDIES / "chutes-and-ladders.yaml"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "options", "size"),
    [
        ("family-rules", [], (595, 842)),
        ("cherry-o", [], (842, 595)),
        ("candy-land", ["--paper", "Letter"], (612, 792)),
        ("chutes-and-ladders", ["--paper", "a3"], (842, 1191)),
    ],
)
def test_one_page_of_the_paper_with_nothing_solved(monkeypatch, name, options, size):
    monkeypatch.delattr(Game, "chain")
    assert run("print", STUDIES / f"{name}.yaml", "page.PDF", *options).exit_code == 0
    pdf = Path("page.PDF").read_bytes()
    (box,) = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", pdf)
    assert tuple(round(float(side)) for side in box) == size
    assert b"/CIDFontType2" in pdf and b"/Type3" not in pdf


def test_a_file_is_replaced_only_by_force_and_then_with_the_same_bytes():
    run("print", CLASSIC, "first.pdf")
    Path("page.pdf").write_text("mine")
    refused = run("print", CLASSIC, "page.pdf")
    assert refused.exit_code == 2 and "--force" in refused.stderr
    assert Path("page.pdf").read_text() == "mine"
    run("print", CLASSIC, "page.pdf", "--force")
    assert Path("page.pdf").read_bytes() == Path("first.pdf").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([STUDIES / "truel.yaml", "page.pdf"], "the kinds with one are board and card_board"),
        ([CLASSIC, "page.png"], "must end in .pdf"),
        ([CLASSIC, "page.pdf", "--set", "squares=5000"], "too many squares on a page"),
        ([CLASSIC, "page.pdf", "--set", "columns=50"], "its squares would be 5 mm wide"),
        ([CLASSIC, "file/page.pdf"], "file"),
    ],
)
def test_refusals_leave_nothing_behind(arguments, cause):
    Path("file").touch()
    done = run("print", *arguments)
    assert done.exit_code == 2 and cause in done.stderr
    assert list(Path().iterdir()) == [Path("file")]


def test_a_missing_glyph_gets_one_warning():
    done = run("print", CLASSIC, "page.pdf", "--set", "labels={2: 六, 3: 六}")
    assert done.exit_code == 0
    assert done.stderr.count("warning") == 1 and "lack a glyph for 六" in done.stderr
