"""The LaTeX files in a real TeX."""

import json
import re
import subprocess
from fractions import Fraction

import numpy as np
import pytest
from flint import arb
from PIL import Image
from support import ROOT, SAID_OF_EDITED, STUDIES, edited_since_print, make_project, run_pipeline

from chancework.document.latex import store_latex
from chancework.document.latex.facts import facts_file
from chancework.document.latex.findings import store_findings
from chancework.document.latex.tables import table_file
from chancework.document.quotable import Quotable, quotable
from chancework.exhibits import drawing, style
from chancework.exhibits.exhibit import Table
from chancework.facts.grades import Estimate, Fact, graded
from chancework.pipeline.matrix import store_matrix
from chancework.pipeline.solve import store_facts
from chancework.studies.exhibit_files import printed, study_tables
from chancework.studies.results import Results

pytestmark = pytest.mark.whole
NAMES = [
    "αβγ Ωμέγα ΑΘΗΝΑ",
    "Zoë Dvořák Łódź Gdańsk ạ ą Nguyễn Þór",
    "Шаг вперёд, Щёлково, Эх Юля, объём Їжак",
    "双六 🎲",
    "≥ 5° ± ½ x₁² → ♠♥ £3 $4",
    '100% & #1 {a_b} \\relax ~^ <|> "q" --x !`',
    "[first]",
    "*",
    "",
    "a label that goes on and on " * 9,
    "Unbroken" * 20,
    "双" * 300,
]
PLACES = {
    "bare": "Some words come just before it, and fill a part of the line. INPUT And more follow.",
    "center": r"\begin{center}INPUT\end{center}",
    "float": r"\begin{table}\centering INPUT\caption{A caption.}\end{table}\clearpage",
    "center in float": r"\begin{table}\caption{A.}\begin{center}INPUT\end{center}\end{table}",
}


def tex(folder, body, preamble="", options="", engine="pdflatex", style="article"):
    """The log of a run."""
    source = rf"\documentclass[{options}]{{{style}}}{preamble}\begin{{document}}"
    (folder / "paper.tex").write_text(f"{source}\n{body}\n\\end{{document}}\n", "utf-8")
    command = [engine, "-interaction=nonstopmode", "paper.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return (folder / "paper.log").read_text("utf-8", "replace")


def compiled(folder, *arguments, **options):
    """The text of a document that has no fault."""
    log = tex(folder, *arguments, **options)
    assert re.findall(r"^!.*|Overfull.*|Float too large.*|Missing character.*", log, re.M) == []
    assert "Type 3" not in subprocess.check_output(["pdffonts", folder / "paper.pdf"], text=True)
    return subprocess.check_output(["pdftotext", "-layout", folder / "paper.pdf", "-"], text=True)


def placed(folder, tables, place):
    for number, table in enumerate(tables):
        (folder / f"{number}.tex").write_text(table_file(printed(table)), "utf-8")
    return "\n\n".join(
        PLACES[place].replace("INPUT", rf"\input{{{n}}}") for n in range(len(tables))
    )


def table(columns, rows):
    return Table("table", "", columns, rows, range(len(rows)))


@pytest.fixture(scope="module")
def shipped():
    folders = [ROOT / "results" / study.stem for study in sorted(STUDIES.glob("*.yaml"))]
    if not all((folder / "facts.json").exists() for folder in folders):
        run_pipeline(ROOT)
    return list(map(Results, folders))


@pytest.mark.parametrize("place", ["bare", "float"])
def test_every_shipped_table_fits(shipped, tmp_path, place):
    tables = [one for study in shipped for one in study_tables(study)]
    compiled(tmp_path, placed(tmp_path, tables, place))


def test_all_shipped_facts_load_at_once_and_their_formulas_fit(shipped, tmp_path):
    files, calls = [], []
    for study in shipped:
        name, facts = study.model["study"], study.facts
        files.append(facts_file(*quotable(study)))
        calls += [rf"\factformula{{{name}}}{{{key}}}" for key in facts if facts[key].formula]
    (tmp_path / "facts.tex").write_text("".join(files), "utf-8")
    body = "\n\n".join(f"It is {call}, as we see." for call in calls)
    compiled(tmp_path, body, r"\input{facts}")


def test_a_fraction_of_fifty_thousand_digits_runs_over_pages(tmp_path):
    fact = graded(Fraction(-(3**52000), 2**83000))
    (tmp_path / "facts.tex").write_text(facts_file(Quotable("s", {"f": fact}, {})), "utf-8")
    text = compiled(tmp_path, r"\pagestyle{empty}It is \factexact{s}{f}.", r"\input{facts}")
    assert re.sub(r"\s", "", text) == f"Itis{style.fraction(str(fact))}."


@pytest.mark.parametrize(
    ("place", "options"), [*((place, "") for place in PLACES), ("center", "twocolumn,12pt")]
)
def test_users_tables_fit_and_lose_no_cell(tmp_path, place, options):
    numbers = [graded(Fraction(10**power, 7)) for power in range(len(NAMES))]
    tables = [
        table(["Name", "Value"], list(zip(NAMES, numbers, strict=True))),
        table(["", *NAMES[:-1]], [[name, *numbers[:-1]] for name in NAMES[:4]]),
        table(["Member", "Mean"], [[f"row{n}x", graded(n / 7)] for n in range(250)]),
        table(["From", *map(str, range(60))], [["a", *(f"cell{n}x" for n in range(60))]]),
        table(["No", "rows"], []),
    ]
    text = compiled(tmp_path, placed(tmp_path, tables, place), options=options)
    assert sorted(map(int, re.findall(r"row(\d+)x", text))) == list(range(250))
    assert sorted(map(int, re.findall(r"cell(\d+)x", text))) == list(range(60))
    assert "[U+53CC][U+516D]" in text and "\\relax" in text


def test_a_table_in_a_box_stays_whole(tmp_path):
    placed(tmp_path, [table(["Key", *map(str, range(30))], [["a", *range(30)]])], "bare")
    body = r"\noindent\resizebox{\linewidth}{!}{\input{0}}"
    assert compiled(tmp_path, body, r"\usepackage{graphicx}").count("Key") == 1


def test_a_character_that_the_document_can_set_passes_through(tmp_path):
    body = placed(tmp_path, [table(["Name"], [["双"]])], "center")
    assert "two" in compiled(tmp_path, body, r"\DeclareUnicodeCharacter{53CC}{two}")
    assert "There is no 双" in tex(tmp_path, body, engine="lualatex")


def test_a_users_study_with_its_figures(tmp_path):
    a, b, c = (json.dumps(name, ensure_ascii=False) for name in ("α", "Шаг", "é & 5%"))
    study = (
        f"kind: chain\nparameters: {{p: 1/3}}\nstart: {a}\ntransitions:\n"
        f"  {a}: {{{b}: p, {c}: 1 - p}}\n  {b}: {{{a}: 1}}\n  {c}: {{{a}: 1/2, {b}: 1/2}}\n"
    )
    board = "kind: board\nsquares: 30\ndie: 6\nfinish: exact\nladders: {3: 22}\n"
    make_project(tmp_path, mine=study, board=board)
    for name in ("mine", "board"):
        store_matrix(tmp_path / f"config/studies/{name}.yaml", tmp_path / name)
        store_facts(tmp_path / name)
        store_latex(tmp_path / name)
    body = [r"\factformula{mine}{stationary/Шаг}"]
    body += [rf"\input{{{path}}}" for path in tmp_path.glob("*/latex/tables/*.tex")]
    body += [rf"\includegraphics{{{path}}}" for path in tmp_path.glob("*/latex/figures/*.p??")]
    compiled(tmp_path, "\n\n".join(body), r"\usepackage{graphicx}\input{mine/latex/facts}")


def test_a_scaled_pdf_shows_the_whole_figure(tmp_path):
    figure, axes = drawing.canvas()
    axes.plot(range(20), range(20), "o-", color="red")
    drawing.save(figure, tmp_path / "figure.pdf")
    subprocess.run(["pdftoppm", "-singlefile", "figure.pdf", "page"], cwd=tmp_path, check=True)
    with Image.open(tmp_path / "page.ppm") as page:
        red = (np.asarray(page) == (255, 0, 0)).all(axis=2)
    assert red.any(axis=0).nonzero()[0].max() > 0.9 * red.shape[1]


FACTS = {
    "carry": graded(Fraction(-9999951, 10**4)),
    "near_one": graded(1 - Fraction(1, 3 * 10**5)),
    "tie": graded(Fraction(1, 8)),
    "whole": graded(1234567),
    "ball": graded(arb("0.12345678 +/- 1e-7")),
    "estimate": graded(Estimate(0.25, 0.24, 0.26, 1000, 1)),
    "long": graded(Fraction(3**900, 2**1400)),
    "medium": graded(Fraction(3**100, 2**160)),
    "factorial": graded(7**200),
    "formula": Fact(
        "exact", formula="(" + " + ".join(f"{n}*alpha**{n}*q_1" for n in range(2, 40)) + ")/(1 - p)"
    ),
    "root": Fact("exact", formula="p/2 - sqrt((1 - rate)**2/(4*p + 1))"),
    "name": graded("ten"),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "facts.tex").write_text(facts_file(Quotable("s", FACTS, {})), "utf-8")
    return tmp_path


def test_digits_are_those_of_the_style_and_the_macros_expand(folder):
    expected = {
        rf"\fact[{digits}]{{s}}{{{name}}}": style.in_prose(FACTS[name], digits)
        for name in ("carry", "near_one", "tie", "whole", "ball", "estimate")
        for digits in range(1, 18)
    } | {
        r"\fact{s}{tie}": "0.125000",
        r"\fact[2]{s}{name}": "ten",
        r"\factpercent{s}{tie}": "12.5%",
        r"\factpercent[2]{s}{tie}": "13%",
        r"\factpercent{s}{near_one}": "99.9997%",
        r"\factpercent{s}{estimate}": "25.0% ± 1%",
        r"\edef\x{\fact[2]{s}{tie} \factdecimal{s}{tie}}\meaning\x": "macro:-¿0.13 0.125",
    }
    body = r"\pagestyle{empty}" + "\n\n".join(expected)
    lines = compiled(folder, body, r"\input{facts}").replace(" ", "").split()
    assert lines == [text.replace(" ", "") for text in expected.values()]


def test_long_fractions_and_formulas_fit_in_text_and_in_mathematics(folder):
    calls = [rf"\factexact{{s}}{{{name}}}" for name in ("long", "medium", "factorial")]
    calls += [rf"\factformula{{s}}{{{name}}}" for name in ("formula", "root")]
    body = "\n\n".join(rf"It is {call}, or $x = {call}$, or \[ x = {call} \]" for call in calls)
    compiled(folder, rf"\section{{\fact[2]{{s}}{{tie}}}}{body}", r"\input{facts}")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (r"\fact{s}{nothing}", "No stored fact nothing of s"),
        (r"\fact[3]{s}{nothing}", "No stored fact nothing of s"),
        (r"\factformula{s}{tie}", "No stored formula form of tie of s"),
        (r"\factpercent{s}{name}", "No stored percent form of name of s"),
        (r"\gamerule{s}{tie}", "No stored rule tie of s"),
    ],
)
def test_what_is_not_stored_is_an_error(folder, call, message):
    assert f"! Package chancework Error: {message}" in tex(folder, call, r"\input{facts}")


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    """The preamble that loads a board with a sweep, and a chain whose states differ by case."""
    board = (
        "{kind: board, squares: 1200, die: 2, finish: exact, jumps: {1: 1199, 9: 4},"
        " sweep: {die: [1, 3]}, show: {facts: [finish_on_turn/40]}}"
    )
    chain = (
        "{kind: chain, parameters: {p: 1/4}, start: a,"
        " transitions: {a: {Out: 1-p, A: p}, A: {a: 1-p, wín: p}}}"
    )
    root = make_project(tmp_path_factory.mktemp("swept"), **{"my-board": board, "Ruin": chain})
    for name in ("my-board", "Ruin"):
        store_matrix(root / f"config/studies/{name}.yaml", root / name)
        store_facts(root / name)
        (root / f"{name}.tex").write_text(facts_file(*quotable(Results(root / name))), "utf-8")
    return rf"\input{{{root}/my-board}}\input{{{root}/Ruin}}"


# Each call, with its text on the page and in a bookmark, without spaces.
CALLS = {
    r"\fact{my-board/die 1}{expected_turns}": ("2", "2"),
    r"\fact[2]{my-board}{finish_on_turn/40}": ("9.1×10−13", "9.1×10^-13"),
    r"\factpercent{Ruin}{absorb_chance/Out}": ("92.3%", "92.3%"),
    r"\factdecimal{Ruin}{after_steps/2/wín}": ("0.0625", "0.0625"),
    r"\factexact{Ruin}{absorb_chance/wín}": ("113", "1/13"),
    r"\factformula{Ruin}{absorb_chance/wín}": ("p2p2−p+1", "p^2/(p^2-p+1)"),
    r"\gamerule{my-board}{ladders}": ("1→1,199", "1→1,199"),
    r"\gamerule{my-board/die 3}{count/die}": ("3", "3"),
}


def test_the_macros_work_in_a_title_of_amsart_in_capitals_and_in_bookmarks(swept, tmp_path):
    calls = "; ".join(CALLS)
    preamble = rf"{swept}\usepackage{{hyperref}}\title{{title {calls}}}\author{{A}}"
    body = rf"\maketitle\section{{X {calls}}}\MakeUppercase{{up {calls}}}\newpage a\newpage b"
    for _ in range(2):  # bookmarks come from the run before
        log = tex(tmp_path, body, preamble, style="amsart")
    assert re.findall(r"^!.*|hyperref Warning.*", log, re.M) == []

    def read(*command):
        return re.sub(r"\s", "", subprocess.check_output(command, cwd=tmp_path, text=True))

    on_page, in_bookmark = map(";".join, zip(*CALLS.values(), strict=True))
    text = read("pdftotext", "-raw", "paper.pdf", "-")
    assert re.findall(rf"(TITLE|X|UP){re.escape(on_page)}", text) == ["TITLE", "X", "UP", "TITLE"]
    assert f"1.X{in_bookmark}</item>" in read("pdftohtml", "-stdout", "-xml", "paper.pdf")


def test_names_that_are_alike_in_capitals_do_not_pass_for_each_other(swept, tmp_path):
    call = r"\factdecimal{Ruin}{after_steps/1/A}"
    log = tex(tmp_path, r"\maketitle", rf"{swept}\title{{{call}}}", style="amsart")
    assert "two names are alike in capitals" in log.replace("\n", "")
    preamble = rf"{swept}\newcommand\share{{{call}}}\title{{is \share}}"
    body = r"\maketitle not \factdecimal{Ruin}{after_steps/1/a}"
    assert compiled(tmp_path, body, preamble, style="amsart").split()[:4] == [
        "IS",
        "0.25",
        "not",
        "0",
    ]


def test_tex_can_compute_with_a_rule(swept, tmp_path):
    body = r"\the\numexpr\gamerulevalue{my-board}{squares} + 1\relax\ \gamerulevalue{Ruin}{p}"
    body += r" \gamerulevalue{my-board}{jumps} \gamerule{my-board}{squares}"
    assert compiled(tmp_path, body, swept).split()[:4] == ["1201", "1/4", "1/1199,9/4", "1,200"]


def test_an_audit_and_the_box_of_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(edited_since_print(tmp_path))
    store_findings(tmp_path / "findings.tex")
    table = r"\begin{table}\audittable{a_book}\caption{Verdicts.}\end{table}"
    body = rf"\changesbox {table} \auditexplanation{{a_book}}" + "\n\n" + r"\audittable{a_book}"
    text = " ".join(compiled(tmp_path, body, r"\input{findings}").replace("ﬁ", "fi").split())
    assert [said for said in SAID_OF_EDITED if said not in text] == []
    assert "No claims file other" in tex(tmp_path, r"\audittable{other}", r"\input{findings}")
