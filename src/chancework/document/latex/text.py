"""Any text as LaTeX that needs no package. Each character becomes one token or one group.

The symbols come from the fonts of mathematics, as those of text are bitmaps in a small TeX.
"""

import re
import unicodedata
from functools import cache
from pathlib import Path

from chancework.exhibits.style import MINUS, RAISED_DIGITS, TIMES


def _commands(characters: str, names: str) -> dict[str, str]:
    return {one: f"\\{name}" for one, name in zip(characters, names.split(), strict=True)}


GREEK = _commands(
    "αβγδεϵζηθϑικλμνξπϖρϱσςτυφϕχψωΓΔΘΛΞΠΣΥΦΨΩ",
    """alpha beta gamma delta varepsilon epsilon zeta eta theta vartheta iota kappa lambda mu nu
    xi pi varpi rho varrho sigma varsigma tau upsilon varphi phi chi psi omega
    Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega""",
)
_MATHEMATICS = (
    GREEK
    | _commands(
        f"{TIMES}±∓÷·⋅∘•∞≤≥≠≈≡∼∝≪≫≺≻∈∉∅∩∪⊂⊃⊆⊇∧∨¬∀∃∂∇√∑∏⊕⊗⊥ℓ→←↔↑↓↗↘↙↖⇒⇐⇔↦⟨⟩♠♣♡♥♢♦♭♮♯★☆△▽○◇†‡§¶£$µ",
        """times pm mp div cdot cdot circ bullet infty leq geq neq approx equiv sim propto ll gg
        prec succ in notin emptyset cap cup subset supset subseteq supseteq wedge vee neg forall
        exists partial nabla surd Sigma Pi oplus otimes perp ell rightarrow leftarrow
        leftrightarrow uparrow downarrow nearrow searrow swarrow nwarrow Rightarrow Leftarrow
        Leftrightarrow mapsto langle rangle spadesuit clubsuit heartsuit heartsuit diamondsuit
        diamondsuit flat natural sharp star star bigtriangleup bigtriangledown bigcirc diamond
        dagger ddagger mathsection mathparagraph mathsterling mathdollar mu""",
    )
    | {MINUS: "-", "<": "<", ">": ">", "|": "|", "°": r"^\circ", "′": "'", "ο": "o"}
)
_TEXT = (
    {mark: f"\\{mark}" for mark in "&%#_{}"}
    | {
        one: f"{{{command}}}"
        for one, command in _commands(
            "\\~^ßæÆœŒøØłŁı…–—‘’“”¡¿",
            """textbackslash textasciitilde textasciicircum ss ae AE oe OE o O l L i dots textendash
            textemdash textquoteleft textquoteright textquotedblleft textquotedblright
            textexclamdown textquestiondown""",
        ).items()
    }
    | {"[": "{[}", "*": "{*}", "`": "{{}`}", '"': r"{\texttt{\char34}}", "\xa0": "~", "⁄": "/"}
    | {"¼": "{1/4}", "½": "{1/2}", "¾": "{3/4}"}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True))
)
_ACCENTS = _commands(
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
    "` ' ^ ~ = u . \" r H v d c",
)
# The places in the AMS's Cyrillic font, which every TeX has.
_CYRILLIC = dict(
    zip(
        "АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗабцдефгхијклмнопчрстувщшызЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁЯюжйёяЬЪьъ",
        [*range(65, 91), *range(97, 123), *range(20), *range(23, 28), 31, 94, 95, 126, 127],
        strict=True,
    )
)
_SPELLED = {"Þ": "Th", "þ": "th", "Ð": "D", "ð": "d", "Đ": "D", "đ": "d", "Ħ": "H", "ħ": "h"}
_SPELLED |= {"«": "``", "»": "''", "„": ",,", "‐": "-", "‑": "-"}
_LOWERED = str.maketrans(RAISED_DIGITS + "₀₁₂₃₄₅₆₇₈₉", "-" + "0123456789" * 2)


@cache
def macros(*names: str) -> str:
    """Files of macros beside this module, after those that all share, and without comments."""
    files = (Path(__file__).with_name(f"{one}.tex") for one in ("text", *names))
    lines = (line.strip() for file in files for line in file.read_text("utf-8").splitlines())
    code = "\n".join(line for line in lines if line and not line.startswith("%"))
    return f"\\ExplSyntaxOn\n{code}\n\\ExplSyntaxOff%\n"


def escaped(text: str) -> str:
    pieces = re.findall(
        f"[{RAISED_DIGITS}]+|[₀-₉]+|--+|.", unicodedata.normalize("NFC", text), re.S
    )
    return "".join(map(_piece, pieces))


def _piece(piece: str) -> str:
    if piece[0] in RAISED_DIGITS or "₀" <= piece[0] <= "₉":
        script = r"\sp" if piece[0] in RAISED_DIGITS else r"\sb"  # a bookmark would drop ^ and _
        return _in_mathematics(f"{script}{{{piece.translate(_LOWERED)}}}")
    if piece.startswith("--"):
        return r"{-\kern0pt}" * len(piece)  # or they would join to a dash
    return _character(piece)


def _in_mathematics(code: str) -> str:
    return rf"{{\ensuremath{{{code}}}}}"


@cache
def _character(one: str) -> str:
    if (known := _known(one)) is not None:
        return known
    return rf"{{\chanceworkchar{{{one}}}{{{_stand_in(one)}}}}}"


def _known(one: str) -> str | None:
    """The character as every TeX can set it, if that is possible."""
    if one in _TEXT:
        return _TEXT[one]
    if one in _MATHEMATICS:
        return _in_mathematics(_MATHEMATICS[one])
    if one.isspace():
        return " "
    if unicodedata.category(one) in ("Cc", "Cf", "Cs") or "\ufe00" <= one <= "\ufe0f":
        return ""  # they have no shape
    if one.isascii():
        return one
    letter, *marks = list(unicodedata.normalize("NFD", one))
    if letter.isascii() and len(marks) == 1 and marks[0] in _ACCENTS:
        dotless = letter in "ij" and unicodedata.combining(marks[0]) == 230  # the mark is above
        return "{" + _ACCENTS[marks[0]] + "{" + "\\" * dotless + letter + "}}"
    return None


def _stand_in(one: str) -> str:
    """What pdfLaTeX prints if the document has no such character."""
    if one in _SPELLED:
        return _SPELLED[one]
    if one in _CYRILLIC:
        return rf"\chanceworkcyrillic{{{_CYRILLIC[one]}}}"
    first, *rest = list(unicodedata.normalize("NFKD", one))
    if first in GREEK and rest == ["\N{COMBINING ACUTE ACCENT}"]:
        return _in_mathematics(rf"\acute{GREEK[first]}")
    parts = [first, *(part for part in rest if not unicodedata.combining(part))]
    if first != one and all(_known(part) or part in _CYRILLIC for part in parts):
        return "".join(_known(part) or _stand_in(part) for part in parts)
    return f"[U+{ord(one):04X}]"
