"""A study's facts as definitions for the macros of facts.tex. `style` does all the rounding."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from os.path import commonprefix

from chancework.document.latex.formulas import exact_number, formula
from chancework.document.latex.text import escaped, macros
from chancework.exhibits.style import MINUS, MOST_DIGITS, in_prose, percent, shown
from chancework.facts.grades import Fact

_USAGE = r"""% \fact[DIGITS]{STUDY}{NAME} and \factpercent[DIGITS]{STUDY}{NAME} are rounded.
% \factdecimal, \factexact and \factformula take {STUDY}{NAME}, and are not.
"""


def facts_file(study: str, facts: Mapping[str, Fact]) -> str:
    lines = (
        rf"\expandafter\def\csname chancework:{form}:\detokenize{{{key}}}\endcsname{{{text}}}%"
        for name, fact in facts.items()
        for key in [_key(f"{study}:{name}")]
        for form, text in _forms(fact)
    )
    return _USAGE + macros("facts") + "\n".join(lines) + "\n"


def _key(name: str) -> str:
    """TeX cannot hold these characters in a name, so each is written as a question mark."""
    return re.sub(r"[\\{}%#^\x00-\x08\x0a-\x1f\x7f]", "?", name)


def _forms(fact: Fact) -> Iterator[tuple[str, str]]:
    yield "rounded", escaped(shown(fact))
    yield "decimal", escaped(fact.decimal or str(fact))
    if isinstance(fact.value, Fraction):
        yield "exact", exact_number(str(fact))
    elif fact.grade == "exact":
        yield "exact", escaped(str(fact))
    if fact.formula:
        yield "formula", formula(fact.formula)
    if fact.decimal:
        real = not fact.decimal.endswith("j")
        yield (
            "digits",
            f"{{{_ladder(in_prose, fact)}}}{{{_ladder(percent, fact) if real else ''}}}",
        )


def _ladder(written: Callable[[Fact, int], str], fact: Fact) -> str:
    """The number to 1, 2, ... digits, as rungs `MORE|END;`.

    The text for n digits is the MORE of n rungs and the END of the last. Written in full, the
    texts of a few large studies would fill TeX's memory.
    """
    texts = [written(fact, digits) for digits in range(1, MOST_DIGITS + 1)]
    while texts[-2:] == [texts[-1]] * 2:
        texts.pop()
    rungs, done = [], 0
    for place, text in enumerate(texts):
        shared = commonprefix(texts[place:])
        settled = len(shared) - len(shared.lstrip(f"≈{MINUS}0123456789,."))
        rungs.append(f"{escaped(text[done:settled])}|{escaped(text[settled:])};")
        done = settled
    return "".join(rungs)
