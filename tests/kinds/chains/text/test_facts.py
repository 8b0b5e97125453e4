import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from chancework.kinds.chains.text import model

STUDY = "kind: text\nfile: t.txt\nclasses: {V: aé, C: BC}\n"
CLASS = {"a": "V", "é": "V", "b": "C", "c": "C"}


@pytest.mark.parametrize("other", [None, "P"])
def test_pairs_are_counted_as_a_plain_loop_counts_them(study, monkeypatch, other):
    monkeypatch.setattr(model, "_CHUNK", 7)
    text = "".join(random.Random(1).choices("aAéÉbBc ,\n", k=500))
    saved = text.replace("\n", "\r\n").replace("é", "e\N{COMBINING ACUTE ACCENT}")
    loaded = study(f"{STUDY}other: {other or 'null'}", {"t.txt": saved})
    marks = [CLASS.get(character, other) for character in text.lower()]
    for (first, second), count in Counter(pairwise(marks)).items():
        assert None in (first, second) or loaded.fact(f"count/{first}/{second}").value == count
    kept = list(filter(None, marks))
    assert loaded.fact("frequency/V").value == Fraction(kept.count("V"), len(kept))
    joined = float(loaded.fact("joined_stationary/V"))
    assert joined == pytest.approx(kept.count("V") / len(kept), abs=2 / len(kept))


def test_a_class_that_never_occurs_has_no_share(study):
    loaded = study(STUDY + "other: P", {"t.txt": "abba"})
    shares = [loaded.fact(f"stationary/{name}").value for name in "VCP"]
    assert shares == [Fraction(1, 3), Fraction(2, 3), 0]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("file: t.txt\nclasses: {V: a, C: bA}", "line 3: classes: 'a' is in both 'V' and 'C'"),
        ("file: t.txt\nclasses: {V: xyz}", "line 2: no two neighbouring"),
        ("file: t.txt", "{class: characters}"),
        ("file: none.txt\nclasses: {V: a}", "does not exist"),
        ("classes: {V: a}", "give a `file`"),
    ],
)
def test_faults_are_named(refusal, keys, said):
    assert said in refusal("kind: text\n" + keys, {"t.txt": "abba"})


def test_the_shares_of_pairs_within_words_and_across_gaps(study):
    loaded = study(STUDY, {"t.txt": "abb ba ab"})
    names = ("gap_pairs", "gap_share/C/C", "gap_share/C/V", "pair_share/C/C")
    assert [loaded.fact(name).value for name in names] == [2, Fraction(1, 2), 0, Fraction(1, 4)]
    assert study(STUDY, {"t.txt": "abba"}).fact("gap_share/C/C").reason
