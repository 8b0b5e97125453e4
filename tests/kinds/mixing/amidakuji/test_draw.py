import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from matplotlib import get_data_path
from scipy.stats import chisquare
from support import run

from chancework.kinds.mixing.amidakuji import draw, model
from chancework.kinds.mixing.amidakuji.lottery import draw_lots

THREE = ("--names", "Ada, Bo, Cy", "--prizes", "cook, wash, rest")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def revealed(*arguments):
    done = run("draw", *arguments, "--reveal", "--force")
    assert done.exit_code == 0, done.stderr
    names, prizes = zip(*(line.split("\t") for line in done.stdout.splitlines()), strict=True)
    return list(names), sorted(prizes)


def pages():
    return int(re.search(rb"/Type\s*/Pages\s*/Count (\d+)", Path("draw.pdf").read_bytes())[1])


@pytest.mark.parametrize(("names", "orders"), [("ab", 2), ("abc", 6), ("abcd", 24)])
def test_ladder_and_outcome_are_uniform_and_independent(names, orders):
    random = Random(0)
    lotteries = (draw_lots(names, names, random) for _ in range(12_000))
    seen = Counter((*model.trace(len(names), one.rungs), *one.won) for one in lotteries)
    assert len(seen) == orders**2
    assert chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.parametrize("lines", [2, 3, 9, 40])
def test_the_drawn_ladder_is_the_one_that_is_traced(lines):
    rungs = draw_lots(range(lines), range(lines), Random(lines)).rungs
    depths = model.spread(lines, rungs)
    assert set(rungs) == set(range(1, lines))
    ends = []
    for line in range(1, lines + 1):
        met = sorted(d for d, rung in zip(depths, rungs, strict=True) if line - rung in (0, 1))
        assert len(set(met)) == len(met) and 0 < met[0] <= met[-1] < 1
        for _, rung in sorted(zip(depths, rungs, strict=True)):
            line = {rung: rung + 1, rung + 1: rung}.get(line, line)
        ends.append(line)
    assert ends == model.trace(lines, rungs)
    assert ends == [path[-1][0] for path in model.paths(lines, rungs, depths)]


def test_a_seed_fixes_the_bytes():
    for name, seed in [("a.pdf", 1), ("b.pdf", 1), ("c.pdf", 2)]:
        run("draw", *THREE, "--seed", seed, "-o", name)
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes() != Path("c.pdf").read_bytes()


def test_without_a_seed_the_system_draws(monkeypatch):
    source = Random(5)
    before = source.getstate()
    monkeypatch.setattr(draw, "SystemRandom", lambda: source)
    run("draw", *THREE, "--seed", 0, "-o", "seeded.pdf")
    assert source.getstate() == before
    run("draw", *THREE)
    assert source.getstate() != before


def test_it_keeps_the_outcome_and_an_earlier_file():
    done = run("draw", *THREE)
    assert done.stdout == "" and "cook" not in done.stderr and pages() == 2
    first = Path("draw.pdf").read_bytes()
    again = run("draw", *THREE)
    assert again.exit_code == 2 and "--force" in again.stderr
    assert Path("draw.pdf").read_bytes() == first


@pytest.mark.parametrize(
    "content",
    [
        'Zoë,tea\n"Lee, Ann",cake\n',
        "\ufeffPrizes;Names\r\ntea;Zoë\r\n;\r\ncake;Lee, Ann\r\n",
        "Our party\nNo\tPlayer\tResult\n1\tZoe\u0308\ttea\n2\tLee, Ann\tcake\n",
    ],
)
def test_sheets_as_people_save_them(content):
    Path("party.csv").write_bytes(content.encode())
    assert revealed("party.csv") == (["Zoë", "Lee, Ann"], ["cake", "tea"])


def test_lists_from_files_and_options():
    Path("names.txt").write_bytes("\ufeffNames\r\nLee, Ann\r\n\r\n#1 fan\r\n".encode())
    Path("prizes.csv").write_text('prize,\n"tea, green",\n')
    names = ("--names", "names.txt", "--names", '"Ng, Bo", Cy')
    assert revealed(*names, "--prizes", "prizes.csv", "--fill", "none") == (
        ["Lee, Ann", "#1 fan", "Ng, Bo", "Cy"],
        ["none", "none", "none", "tea, green"],
    )


@pytest.mark.parametrize(("count", "sheets"), [(2, 2), (24, 3)])
def test_markup_and_long_names_stay_text_and_fit(count, sheets):
    names = ["#panic() $ [ \\", "W" * 120, *(f"Ζωή Дмитрий {i}" for i in range(count - 2))]
    listed = ",".join(names)
    done = run(
        "draw", "--names", listed, "--prizes", listed, "--title", "#panic() " * 20, "--seed", 0
    )
    assert done.exit_code == 0 and "warning" not in done.stderr and pages() == sheets


def test_a_missing_glyph_warns_unless_a_font_has_it():
    arguments = ("draw", "--names", "Ada,\u210a", "--prizes", "a,b", "--force")
    assert "U+210A" in run(*arguments).stderr
    done = run(*arguments, "--font", Path(get_data_path(), "fonts/ttf/STIXGeneral.ttf"))
    assert "warning" not in done.stderr and b"STIX" in Path("draw.pdf").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "sheet", "words"),
    [
        (["--names", "a,b,c", "--prizes", "x,y"], "", "3 names but 2 prizes"),
        (["--names", "a,b", "--prizes", "x,y,z", "--fill", "-"], "", "2 names but 3 prizes"),
        (["--names", "a b", "--prizes", "x y"], "", "at least 2 names"),
        (["--names", "lost.txt", "--prizes", "x,y"], "", "lost.txt does not exist"),
        (["--names", "a,b"], "", "give both"),
        (["a.csv", *THREE], "a,x\nb,y", "give both"),
        (["--names", "a," * 101, "--prizes", "x"], "", "too many names"),
        (["--names", "a," + "b" * 201, "--prizes", "x,y"], "", "too many characters"),
        (["--names", "a.csv", "--prizes", "x,y"], "a,x\nb,y", "line 1: expected one column"),
        (["a.csv"], "", "empty"),
        (["a.csv"], "a\nb", "expected two columns"),
        (["a.csv"], "a,x\nb,y,z", "line 2: there are more than two columns"),
        (["a.csv"], "name,prize\nLee,Ann,x", "line 2: this row has more cells"),
        (["a.csv"], "name,colour\na,x\nb,y", "which column is which"),
        (["a.csv"], "a,x\nb,", "2 names but 1 prize"),
        ([*THREE, "-o", "draw.png"], "", "must end in .pdf"),
        ([*THREE, "--font", "a.csv"], "a", "not a TrueType"),
        ([*THREE, "--font", "lost.ttf"], "", "lost.ttf"),
    ],
)
def test_refusals(arguments, sheet, words):
    Path("a.csv").write_text(sheet)
    done = run("draw", *arguments)
    assert done.exit_code == 2 and words in done.stderr
    assert not Path("draw.pdf").exists()
