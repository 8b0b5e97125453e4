"""Each audit's table and explanation, and the box of changes, as macros in one file."""

from pathlib import Path

from chancework.common.files import MANIFEST, atomically, read_json
from chancework.document.changes import Json, Part, changes_box
from chancework.document.explanations import explanations
from chancework.document.latex.facts import as_key
from chancework.document.latex.tables import in_a_group, table_call
from chancework.document.latex.text import escaped, macros
from chancework.studies.project import Project

_USAGE = "% \\audittable{CLAIMS}, \\auditexplanation{CLAIMS} and \\changesbox.\n"
_COLUMNS = {True: (r"\raggedright", 0.29), False: (r"\raggedleft", 0.15)}  # by whether it has text


def store_findings(target: Path) -> None:
    project = Project()
    definitions = {"box:": _box(changes_box(read_json(project.results / "changes.json")))}
    for name in project.claims:
        folder, key = project.results / "audits" / name, as_key(name)
        summary = read_json(folder / "tables" / MANIFEST)["summary"]
        definitions[f"table:{key}"] = f"\\begingroup{table_call(summary)}\\endgroup"
        words = explanations(read_json(folder / "audit.json"))["paragraphs"]
        definitions[f"explanation:{key}"] = "\\par\n".join(map(escaped, words))
    lines = "".join(
        f"\\expandafter\\gdef\\csname chancework:\\detokenize{{{key}}}\\endcsname{{{text}}}%\n"
        for key, text in definitions.items()
    )
    with atomically(target) as draft:
        draft.write_text(_USAGE + macros("tables", "findings") + in_a_group(lines), "utf-8")


def _box(box: Json) -> str:
    parts = "\\par\\smallskip\n".join(map(_part, box["parts"]))
    return parts and rf"\chanceworkbox{{\textbf{{{box['title']}.}} {parts}}}"


def _part(part: Part) -> str:
    if isinstance(part, str):
        return escaped(part)
    columns = [_COLUMNS[is_text] for is_text in part["left"]]
    heading, *rows = (
        "&".join(f"{side} {escaped(cell)}" for (side, _), cell in zip(columns, row, strict=True))
        + "\\tabularnewline\n"
        for row in (part["columns"], *part["rows"])
    )
    widths = "".join(rf"p{{{share}\linewidth}}" for _, share in columns)
    return rf"\begin{{tabular}}{{{widths}}}{heading}\hline {''.join(rows)}\end{{tabular}}"
