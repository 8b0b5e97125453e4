"""For authors who write in LaTeX: a study's facts and rules as macros, its tables and figures."""

from pathlib import Path

from chancework.common.files import atomically
from chancework.document.latex.facts import facts_file
from chancework.document.latex.tables import table_file
from chancework.document.quotable import quotable
from chancework.studies.exhibit_files import printed, study_figures, study_tables, write_figures
from chancework.studies.results import Results


def store_latex(folder: Path) -> None:
    results = Results(folder)
    with atomically(folder / "latex", folder=True) as draft:
        (draft / "facts.tex").write_text(facts_file(*quotable(results)), "utf-8")
        (draft / "tables").mkdir()
        for table in study_tables(results):
            (draft / "tables" / f"{table.name}.tex").write_text(table_file(printed(table)), "utf-8")
        write_figures(study_figures(results), draft / "figures", (".pdf", ".png"))
