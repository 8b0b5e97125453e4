from support import build, make_project


def test_standard_sections(tmp_path):
    project = make_project(
        tmp_path,
        faro="{kind: shuffle, cards: 6, method: in_faro}",
        riffled="{kind: shuffle, cards: 9, method: riffle}",
        few="{kind: shuffle, cards: 4, method: sloppy}",
        many="{kind: shuffle, cards: 20, method: sloppy}",
        fixed="{kind: amidakuji, lines: 3, rungs: [1, 2, 2]}",
        two="{kind: amidakuji, lines: 2}",
        five="{kind: amidakuji, lines: 5}",
    )
    page = " ".join((build(project, ("html",)) / "report.html").read_text("utf-8").split())
    for said in (
        "restored by 3 in-faros",
        "riffles to mix 9 cards",
        "follow the probability of every order",
        "so the deck is not mixed",
        "has 1 rung, where this one has 3",
        "no number is fair",
        "it takes 41 rungs",
    ):
        assert said in page
