"""A chapter gives way when a precondition is false, and hides no error."""

import re
import shutil

import pytest
from support import STUDIES, build, make_project, report, uncited

from chancework.common.errors import InputError
from chancework.common.resources import PROSE
from chancework.document import build as document
from chancework.pipeline.exhibits import store_figures, store_tables
from chancework.pipeline.matrix import store_matrix
from chancework.pipeline.solve import store_facts

# By chapter: a study, a pattern in its file, what replaces it, and words of the false precondition.
EDITS = {
    "bingo-and-throws": [
        ("bingo", r"  [BCD]: .*\n", "", "beat each other"),
        ("throws-3", r"paper: \[rock\]", "paper: []", "each throw beats half"),
        ("throws-3", "rock", "stone", None),
    ],
    "chains": [
        ("alice-letters", r"\bC\b", "K", "the classes C and V"),
        ("alice-letters", r"across_gaps:(\n  .*)*", "", "its gaps"),
        ("magic-octahedron", r"one_way: .*", "one_way: [1, 2]", "from 1 to 3"),
        ("weighted-digraph", r"  6: .*", "  6: {6: 1}", "Hamiltonian"),
        ("absorbing-chain", r"\b2:", "two:", "state 2 leads"),
        ("absorbing-chain", r"start: 4", "", "one start"),
        ("absorbing-chain", r"p: 1/2", "p: 1/3", None),
        ("family-line", r"offspring: .*", "offspring: {1: 1}", "three and two children"),
    ],
    "dice": [
        ("miwin-dice", "  A:", "  X:", "Miwin's A"),
        ("lo-shu-dice", r"  [BC]: .*\n", "", "cycles of three"),
        ("go-first-3", r"(?s)show:.*", "", "shows the ranking"),
        ("sicherman-dice", "  B:", "  Z:", "Sicherman's pair"),
        ("efron-dice", "  A:", "  X:", None),
    ],
    "diffusion": [
        ("fractional-brownian", "hurst: 3/4", "hurst: 1/2", "is ordinary"),
        ("random-walk", "steps: 1000", "steps: 1e6\nwalkers: 100", None),
        ("brownian", "steps: 1000", "steps: 2", None),
    ],
    "duels": [
        ("truel", r"hit: .*", "hit: {A: 0, B: 0, C: 0}", "chooses to shoot"),
        ("truel", r"(?s)show:.*", "", "truel shows"),
        ("dilemma", "GTFT:", "Kind:", "dilemma has"),
        ("dilemma", "generations: 20", "generations: 1", "die out"),
        ("button-men", "Avis:", "Bird:", "form a cycle"),
        ("truel-halves", "A:", "Ann:", None),
    ],
    "ladders": [
        ("ladder", r"rungs: .*", "", "a fixed ladder"),
        ("random-ladder", "lines: 5", "lines: 2", "a few lines"),
        ("random-ladder", "lines: 5", "lines: 40", "a few lines"),
        ("random-ladder", r"sweep: .*", "", None),
    ],
    "laws-of-chance": [
        ("die-inequalities", r"distribution: .*", "distribution: {-1: 1}", "a fair die"),
        ("chutes-inequalities", r"length_of: .*", "distribution: {3: 1}", "length of a game"),
        ("borel", "tosses: 1000", "tosses: 1", None),
    ],
    "local-rules": [
        ("greenberg-hastings", "broken_front", "spark", "spirals"),
        ("voter-large", "size: 100", "size: 4", "20 cells"),
        ("voter-small", "ABB", "BBB", None),
        ("annealing", "steps: 1000", "steps: 1", None),
    ],
    "penney": [
        ("penney-pair", r"\[HH, TH\]", "[HH, TT]", "TH against HH"),
        ("penney-3", r"letters: .*", "letters: [a, b]", "H and T"),
        ("penney-4", "length: 4", "length: 1", "three, four and five"),
        ("four-sided-die", r"(?s)show:.*", "", "shows that no cycle"),
        ("four-sided-race", r"\[12, 23, 34\]", "[12]", "12, 23 and 34"),
    ],
    "shuffles": [
        ("riffle", "cards: 52", "cards: 1", "52 cards"),
        ("out-faro", "method: out_faro", "method: riffle", "the methods"),
    ],
    "table-games": [
        ("cherry-o", "-10", "-5", "ten cherries"),
        ("cherry-o", r"\Z", "roll_again: [4]\n", "ten cherries"),
        ("shut-the-box", "tiles: 9", "tiles: 6", "shut-the-box has the rules"),
    ],
}


def needs(chapter):
    source = (PROSE / "chapters" / f"{chapter}.typ").read_text("utf-8")
    declared = re.search(r"#let needs = \((.*?)\)", source, re.DOTALL)[1]
    return re.findall(r"([\w-]+)\"?:", declared) or re.findall(r'"([\w-]+)"', declared)


def test_every_chapter_has_edits():
    assert sorted(EDITS) == sorted(path.stem for path in (PROSE / "chapters").iterdir())


@pytest.mark.whole
@pytest.mark.parametrize("chapter", EDITS)
def test_a_chapter_outlives_edits_to_its_studies(chapter, tmp_path):
    shipped = make_project(tmp_path / "shipped", *needs(chapter))
    for program in STUDIES.glob("*.py"):
        shutil.copy(program, shipped / "config" / "studies")
    if chapter == "laws-of-chance":
        shutil.copy(STUDIES / "chutes-and-ladders.yaml", shipped / "config" / "studies")
    build(shipped, ())
    page, given = report(shipped)
    assert given == []
    heading = re.search(r"<h2[^>]*>1 .*?</h2>", page)[0]
    for number, (name, pattern, replacement, reason) in enumerate(EDITS[chapter]):
        root = shutil.copytree(shipped, tmp_path / str(number))
        path, folder = root / "config" / "studies" / f"{name}.yaml", root / "results" / name
        text, changes = re.subn(pattern, replacement, path.read_text("utf-8"))
        assert changes, pattern
        path.write_text(text, "utf-8")
        store_matrix(path, folder)
        for step in (store_facts, store_tables, store_figures):
            step(folder)
        page, given = report(root)
        if reason is None:
            assert given == [] and heading in page, pattern
        else:
            assert len(given) == 1 and f"{chapter}.typ is left out" in given[0], pattern
            assert reason in given[0]
        assert not re.search(r"(?<!is )undefined", page), pattern
        assert uncited(page) == [], pattern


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


def test_a_chapter_whose_preconditions_hold_is_printed(ladders):
    page, given = report(ladders)
    assert "The ladder lottery</h2>" in page and "Ours</h2>" not in page and given == []


def test_a_false_precondition_gives_one_warning_and_the_standard_sections(ladders, rewrite):
    rewrite("=> not is-random(ladder)", "=> is-random(ladder)")
    page, given = report(ladders)
    assert "The ladder lottery</h2>" not in page and "Ours</h2>" in page
    assert len(given) == 1 and given[0].endswith("ladder is a fixed ladder, small enough to draw")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('num(random, "rungs_needed")', 'num(random, "rung")', "no stored fact .* 'rung'"),
        ("#tossed(random)", "#toss(random)", "unknown variable: toss"),
        ("#tossed(random)", "#assert(1 == 2)", "assertion failed"),
        ("=> not is-random(ladder)", "=> ladder.rules.size", '.* key "size"'),
        ("#tossed(random)", '#see-tab(ladder, "none")', "no table of ladder"),
        ("#tossed(random)", "@nowhere", "label .* does not exist"),
    ],
)
def test_any_other_error_stops_the_build_with_its_place(ladders, rewrite, old, new, cause):
    line = rewrite(old, new)
    with pytest.raises(InputError, match=f"chapters/ladders.typ, line {line}: {cause}"):
        report(ladders)


def test_an_error_in_shared_prose_names_the_chapter_too(ladders, rewrite):
    line = rewrite("#landings(ladder)", "#landings(random)")
    called = rf"parts/ladder.typ, line \d+: .* \(called from chapters/ladders.typ, line {line}\)"
    with pytest.raises(InputError, match=called):
        report(ladders)
