import grimp
import pytest

from chancework.common.resources import PACKAGE, WORKFLOW
from chancework.kinds import KINDS, game_class
from chancework.pipeline.code import code_files
from chancework.pipeline.jobs import Job
from chancework.pipeline.sources import SourceReader

SOLVE = WORKFLOW / "scripts" / "solve.py"


def test_each_kind_has_all_the_modules_that_it_imports():
    graph = grimp.build_graph("chancework", cache_dir=None)
    for kind in KINDS:
        files = (f for f in code_files(SOLVE, frozenset([kind]))[1:] if f.suffix == ".py")
        parts = (file.relative_to(PACKAGE.parent).with_suffix("").parts for file in files)
        found = {".".join(one).removesuffix(".__init__") for one in parts}
        assert {game_class(kind).__module__, "chancework.pipeline.solve"} <= found
        for module in found:
            assert graph.find_modules_directly_imported_by(module) <= found, module


def test_a_kind_has_its_other_files_and_no_other_kind():
    files = code_files(SOLVE, frozenset(["amidakuji"]))
    assert "lottery.typ" in {file.name for file in files}
    assert not any("races" in file.parts or "document" in file.parts for file in files)


def sources(folder, text):
    (folder / "study.yaml").write_text(text)
    return SourceReader().of(Job("solve", "study", folder / "study.yaml"))


@pytest.mark.parametrize(
    "text", ["kind: inequalities\nstudy: b.yaml", "sweep: {kind: [inequalities, Board]}"]
)
def test_a_study_rests_on_each_kind_that_it_leads_to(tmp_path, text):
    (tmp_path / "b.yaml").write_text("kind: board")
    assert sources(tmp_path, text).kinds == {"inequalities", "board"}


def test_a_named_program_is_part_of_its_study_and_is_not_run(tmp_path):
    found = []
    for code in ("raise SystemExit(1)", "raise SystemExit(2)"):
        (tmp_path / "rules.py").write_text(code)
        found.append(sources(tmp_path, "file: rules.py"))
    assert found[0].digest != found[1].digest and found[0].hold_a_program
