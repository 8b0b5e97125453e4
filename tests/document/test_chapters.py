"""An edit costs a chapter only the sentences and sections that it falsifies, and hides no error."""

import re
import shutil
from typing import NamedTuple

import pytest
from support import STUDIES, build, make_project, plain_text, report, uncited

from chancework.common.errors import InputError
from chancework.common.resources import PROSE
from chancework.document import build as document
from chancework.pipeline.exhibits import store_figures, store_tables
from chancework.pipeline.matrix import store_matrix
from chancework.pipeline.solve import store_facts

LEFT_OUT = "This section is left out."
NO_SHOW = r"(?s)show:.*", ""


class Case(NamedTuple):
    """Edits that are made together, as each report takes time."""

    edits: dict[str, tuple[str, str]]  # by study: a pattern in its file, and what replaces it
    falls: tuple[str, ...] = ()  # the titles of sections
    goes: tuple[str, ...] = ()  # words of the shipped text
    comes: tuple[str, ...] = ()


CASES = {
    "bingo-and-throws": [
        Case(
            {"bingo": (r"  [BCD]: .*\n", ""), "throws-3": (r"paper: \[rock\]", "paper: []")},
            falls=("Bingo cards head to head",),
            comes=("Five and seven throws.",),
        ),
        Case(
            {"bingo": (r"\[3, 4\]", "[3]"), "throws-5": ("Spock", "robot")},
            goes=("from the literature", "But they wait", "Kass"),
            comes=("the cards of Figure",),
        ),
        Case(
            {"bingo": (r"  [CD]: .*\n", "")}
            | {f"throws-{n}": (r"  rock: .*\n", "") for n in (3, 5, 7)},
            falls=("Mixed strategies in rock, paper, scissors",),
            comes=("they form no cycle",),
        ),
    ],
    "chains": [
        Case(
            {
                "alice-letters": (r"\bC\b", "K"),
                "weighted-digraph": (r"  ([36]): .*", r"  \1: {\1: 1}"),
                "absorbing-chain": ("start: 4", ""),
            },
            falls=(
                "Consonants and vowels",
                "Incoming weights and the long run",
                "An absorbing chain with a parameter",
            ),
        ),
        Case(
            {
                "alice-letters": ("C: 6379", "C: 96379"),
                "magic-heptahedron": (
                    r"(?s)edges:.*",
                    "edges: [[1, 2], [1, 3], [1, 4], [1, 5], [2, 3], [2, 4], [2, 5], [3, 4], "
                    "[3, 5], [4, 5]]\nsum: 24",
                ),
                "weighted-digraph": (r"  6: .*", "  6: {6: 1}"),
                "absorbing-chain": (r"\b2:", "two:"),
                "family-line": (r"offspring: .*", "offspring: {1: 1}"),
            },
            goes=("Of its", "all but vanishes", "78 where 84", "cycle in blue", "comes early"),
            comes=("edited from his", "is positive", "our second graph", "never dies out"),
        ),
        Case(
            {
                "alice-punctuation": ("P: 2507", "P: 9"),
                "magic-octahedron": (r"one_way: .*", "one_way: [6, 2]"),
                "absorbing-chain": (r"\{1: p, 3: 1 - p\}", "{3: p, 1: 1 - p}"),
                "critical-line": (r"offspring: .*", "offspring: {0: 1/2, 1: 1/2}"),
            },
            goes=("It also vanishes", "A wider exit", "such a chain", "critical case"),
            comes=("On the heptahedron the source is 1", "another chain with a parameter"),
        ),
    ],
    "dice": [
        Case(
            {
                "miwin-dice": ("  A:", "  X:"),
                "lo-shu-dice": (r"  [BC]: .*\n", ""),
                "grime-dice": (r"red: .*", "red: [9, 9, 9, 9, 9, 9]"),
                "go-first-3": NO_SHOW,
                "go-first-5": (r"\b300\b", "301"),
                "sicherman-dice": ("6, 8", "6, 9"),
            },
            goes=("Winkelmann", "carry the rows", "Grime’s dice are", "Meyer", "far from even"),
            comes=("Two sets of", "Miwin's dice, edited", "edited from Grime’s"),
        ),
        Case(
            dict.fromkeys(("lo-shu-dice", "efron-dice", "miwin-dice"), ("  A: .*\n", ""))
            | {f"go-first-{n}": (r"A: \[1,", "A: [2,") for n in (3, 4, 5)}
            | {"grime-doubled": ("copies: 2", "copies: 3"), "sicherman-dice": NO_SHOW},
            falls=(
                "Dice that beat each other in a cycle",
                "Dice rolled singly and in pairs",
                "Go First dice",
            ),
            goes=("the same search gives",),
        ),
    ],
    "diffusion": [
        Case(
            {
                "fractional-brownian": ("hurst: 3/4", "hurst: 1/2"),
                "random-walk": ("steps: 1000", "steps: 1e6\nwalkers: 100"),
            },
            goes=("Hurst",),
            comes=("Brownian motion, a second example",),
        ),
        Case({"brownian": ("steps: 1000", "steps: 2\nhurst: 1/4")}, goes=("Einstein’s law",)),
    ],
    "duels": [
        Case(
            {
                "truel": (r"(?s)hit: .*", "hit: {A: 0, B: 0, C: 0}"),
                "truel-halves": ("A: 1/2", "A: 1/3"),
                "dilemma": ("GTFT:", "Kind:"),
                "button-men": ("Avis:", "Bird:"),
            },
            goes=(
                "too poor a shot",
                "half the time",
                "The notebook has nine",
                "and take from the Buttonweavers",
            ),
            comes=("need never end", "goes to Kind", "against Bird"),
        ),
        Case(
            {
                "truel": ("A: 1/5", "A: 3/5"),
                "dilemma": (
                    "(?s)temptation: 5(.*)generations: 20",
                    r"temptation: 4\1generations: 1",
                ),
                "button-men": (r"  (Bauer|Stark): .*\n", ""),
            },
            goes=("Nor is this rare", "Once the exploiters", "need not pay", "no best fighter"),
            comes=("C fire in that order", "made for other payoffs", "After 1 generation the"),
        ),
        Case(
            {
                "dilemma": (r"  (?!TFT)[\w-]+: \{opens.*\n", ""),
                "button-men": (r"  (Bauer|Stark): .*\n", ""),
                "button-men-small": (
                    r"(?s)  Small.*",
                    "  A: [20, 20, 20, 20, 20]\n  B: [12, 12, 12, 12, 12]\nrounds: 100",
                ),
            },
            falls=("Evolution in the prisoner's dilemma", "Button Men"),
        ),
    ],
    "ladders": [
        Case(
            {"ladder": (r"rungs: .*", ""), "random-ladder": ("lines: 5", "lines: 2")},
            falls=("The shortest ladder",),
            goes=("favours the nearby",),
        ),
        Case(
            {"ladder": (r"rungs: .*", "rungs: [1]"), "random-ladder": (r"sweep: .*", "rungs: [1]")},
            falls=("Random rungs that are fair to each player",),
            goes=("and a shortest one",),
        ),
        Case({"random-ladder": (r"(?s)lines: 5.*", "lines: 40")}, goes=("a toss between",)),
    ],
    "laws-of-chance": [
        Case(
            {
                "die-inequalities": (r"distribution: .*", "distribution: {-1: 1}"),
                "chutes-inequalities": (r"length_of: .*", "distribution: {3: 1}"),
                "borel": ("tosses: 1000", "tosses: 1"),
            },
            goes=("a fair die", "fundamental matrix", "ever more ground"),
        ),
        Case(
            {"../board": (r"die: 6", "dice: [6, 6]")},
            goes=("fundamental matrix", "ever more ground"),
            comes=("may never end",),
        ),
    ],
    "local-rules": [
        Case(
            {
                "greenberg-hastings": ("broken_front", "spark"),
                "voter-large": ("size: 100", "size: 4"),
                "voter-small": ("ABB", "BBB"),
                "annealing": ("a: 0.2", "a: 2"),
            },
            goes=("spiral", "clusters form", "We take the test function"),
            comes=("All agree from the start",),
        ),
    ],
    "penney": [
        Case(
            {
                "penney-pair": (r"\[HH, TH\]", "[HH, TT]"),
                "penney-4": ("length: 4", "length: 1"),
                "four-sided-die": NO_SHOW,
                "four-sided-race": (r"\[12, 23, 34\]", "[12]"),
            },
            falls=("A race of three words",),
            goes=("TH wins with", "THHT comes before", "one toss from finishing"),
            comes=("still sure of 17/26 with five tosses.",),
        ),
        Case(
            {"penney-3": (r"letters: .*", "letters: [a, b]"), "four-sided-die": ("12, ", "11, ")},
            falls=("The best reply to each word",),
            goes=("the notebook is right", "cuboctahedron", "the same die"),
        ),
        Case(
            {f"penney-{n}": ("H: 1/2, T: 1/2", "H: 1/3, T: 2/3") for n in (3, 4, 5)}
            | {"four-sided-die": ("12, ", "")},
            falls=("The best reply to each word", "The longest cycles"),
        ),
    ],
    "shuffles": [
        Case(
            {
                "riffle": ("cards: 52", "cards: 1"),
                "in-faro": ("cards: 52", "cards: 10"),
                "sloppy-riffle": ("slop: 0.3", "slop: 2"),
            },
            goes=("falls abruptly", "still on its way", "five ordinary ones"),
            comes=("one of 10 cards", "a slop of 0.3"),
        ),
        Case(
            {"out-faro": ("out_faro", "riffle"), "riffle": ("method: riffle", "method: in_faro")},
            falls=("Perfect shuffles", "The riffles that mix a deck"),
            comes=("a strict one. We measure disorder",),
        ),
        Case({"sloppy-riffle": ("cards: 52", "cards: 4")}, falls=("A bound for sloppy riffles",)),
    ],
    "table-games": [
        Case(
            {"cherry-o": ("-10", "-5"), "shut-the-box": ("tiles: 9", "tiles: 6")},
            goes=("game of 1960",),
            comes=("numbered 1 to 6",),
        ),
        Case({"cherry-o": (r"\Z", "roll_again: [4]\n")}, goes=("game of 1960",)),
        Case(
            {"risk": ("attackers: 10, defenders: 10", "attackers: 12, defenders: 8")},
            goes=("P(defender holds)P(attacker wins)",),
            comes=("P(attacker wins)P(defender holds)",),
        ),
    ],
}


def needs(chapter):
    source = (PROSE / "chapters" / f"{chapter}.typ").read_text("utf-8")
    declared = re.search(r"#let needs = \((.*?)\)", source, re.DOTALL)[1]
    return re.findall(r"([\w-]+)\"?:", declared) or re.findall(r'"([\w-]+)"', declared)


def shipped_project(root, chapter):
    """The chapter's studies. The board that one reads is kept apart, to leave the article out."""
    studies = make_project(root, *needs(chapter)) / "config" / "studies"
    for program in STUDIES.glob("*.py"):
        shutil.copy(program, studies)
    if (length := studies / "chutes-inequalities.yaml").exists():
        shutil.copy(STUDIES / "chutes-and-ladders.yaml", studies.parent / "board.yaml")
        length.write_text(length.read_text().replace("chutes-and-ladders.yaml", "../board.yaml"))
    build(root, ())
    return root


def edit(root, edits):
    """Makes the edits, and solves each study again that is edited or reads one that is."""
    studies = root / "config" / "studies"
    for name, (pattern, replacement) in edits.items():
        path = studies / f"{name}.yaml"
        text, changes = re.subn(pattern, replacement, path.read_text("utf-8"))
        assert changes, pattern
        path.write_text(text, "utf-8")
    for path in studies.glob("*.yaml"):
        if any(name == path.stem or f"{name}.yaml" in path.read_text("utf-8") for name in edits):
            store_matrix(path, folder := root / "results" / path.stem)
            for step in (store_facts, store_tables, store_figures):
                step(folder)


def fallen(page, warnings):
    """The titles of the sections that fall. Each has one warning, and a note with its reason."""
    text, titles = plain_text(page), []
    for warning in warnings:
        found = re.search(r"the section “(.*)” is left out, .* the case that (.*)", warning)
        title, reason = found.groups()
        note = f"{LEFT_OUT} It was written for the case that {reason}, which no longer holds."
        assert re.search(f"{re.escape(title)} ?{re.escape(note)}", text), title
        titles.append(title)
    assert text.count(LEFT_OUT) == len(titles)
    return titles


def test_every_chapter_has_edits():
    assert sorted(CASES) == sorted(path.stem for path in (PROSE / "chapters").iterdir())


@pytest.mark.whole
@pytest.mark.parametrize("chapter", CASES)
def test_a_chapter_outlives_edits_to_its_studies(chapter, tmp_path):
    page, given = report(shipped := shipped_project(tmp_path / "shipped", chapter))
    assert fallen(page, given) == [] and uncited(page) == []
    heading, before = re.search(r"<h2[^>]*>1 (.*?</h2>)", page)[1], plain_text(page)
    for number, case in enumerate(CASES[chapter]):
        edit(root := shutil.copytree(shipped, tmp_path / str(number)), case.edits)
        page, given = report(root)
        text = plain_text(page)
        assert heading in page and fallen(page, given) == list(case.falls), case
        assert [words for words in case.goes if words not in before or words in text] == [], case
        assert [words for words in case.comes if words in before or words not in text] == [], case
        assert not re.search(r"(?<!is )undefined", text), case
        assert uncited(page) == [], case


@pytest.fixture(scope="module")
def ladders(tmp_path_factory):
    root = make_project(
        tmp_path_factory.mktemp("ladders"),
        ladder="{kind: amidakuji, title: Ours, lines: 3, rungs: [1, 2]}",
        **{"random-ladder": "{kind: amidakuji, lines: 3}"},
    )
    return build(root, ()).parent


@pytest.fixture
def rewrite(tmp_path, monkeypatch):
    """Replaces text in a copy of the chapter on ladders, and gives its line."""
    monkeypatch.setattr(document, "PROSE", shutil.copytree(PROSE, tmp_path / "prose"))

    def replace(old, new):
        path = tmp_path / "prose" / "chapters" / "ladders.typ"
        text = path.read_text("utf-8")
        path.write_text(text.replace(old, new, 1), "utf-8")
        return text[: text.index(old)].count("\n") + 1

    return replace


def test_a_chapter_whose_sections_stand_is_printed_whole(ladders):
    page, given = report(ladders)
    assert "The ladder lottery</h2>" in page and "The shortest ladder</h3>" in page
    assert "Ours</h2>" not in page and LEFT_OUT not in page and given == []


def test_a_section_that_falls_leaves_a_note_a_warning_and_the_standard_section(ladders, rewrite):
    rewrite("=> not is-random(ladder)", "=> is-random(ladder)")
    page, given = report(ladders)
    assert fallen(page, given) == ["The shortest ladder"]
    assert "The results for Ours are given further on." in plain_text(page)
    assert "The ladder lottery</h2>" in page and "Ours</h2>" in page and "Proposition" in page


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('num(random, "rungs_needed")', 'num(random, "rung")', "no stored fact .* 'rung'"),
        ("#tossed(random)", "#toss(random)", "unknown variable: toss"),
        ("#tossed(random)", "#assert(1 == 2)", "assertion failed"),
        ("=> not is-random(ladder)", "=> ladder.rules.size", '.* key "size"'),
        ("#tossed(random)", '#see-tab(random, "none")', "no table of random-ladder"),
        ("#tossed(random)", "@nowhere", "label .* does not exist"),
    ],
)
def test_any_other_error_stops_the_build_with_its_place(ladders, rewrite, old, new, cause):
    line = rewrite(old, new)
    with pytest.raises(InputError, match=f"chapters/ladders.typ, line {line}: {cause}"):
        report(ladders)


def test_an_error_in_shared_prose_names_the_chapter_too(ladders, rewrite):
    line = rewrite("#landings(s)", '#landings(study("random-ladder"))')
    called = rf"parts/ladder.typ, line \d+: .* \(called from chapters/ladders.typ, line {line}\)"
    with pytest.raises(InputError, match=called):
        report(ladders)
