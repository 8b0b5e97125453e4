"""The fonts that stand in for Typst's own, and a warning for what even they cannot print."""

import json
import unicodedata
import warnings
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_SURELY_PRINTED = 0x460  # Latin with its accents, Greek and Cyrillic lie below this code point


def font_folder() -> Path:
    """DejaVu, which matplotlib ships and the figures use too."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"


def fallback_fonts() -> list[Path]:
    """Those of the folder. Its font of last resort would hide a missing glyph from Typst."""
    return [font for font in font_folder().glob("*.ttf") if not font.name.startswith("LastResort")]


@cache
def plain_font() -> Path:
    """The file of the font that has the most glyphs."""
    return font_folder() / "DejaVuSans.ttf"


def glyphs(font: Path) -> set[str]:
    """The characters that a font prints. A file that is no font raises ValueError."""
    from fontTools.ttLib import TTFont, TTLibError

    with font.open("rb") as file:
        try:
            return set(map(chr, TTFont(file, fontNumber=0, lazy=True).getBestCmap() or ()))
        except (TTLibError, KeyError, AssertionError):
            raise ValueError("this is not a TrueType or OpenType font") from None


@cache
def advance(font: Path, character: str) -> float:
    """The width of a character in ems. One that the font lacks gets that of its box."""
    from matplotlib.ft2font import FT2Font

    face = FT2Font(str(font))
    face.set_size(100, 72)
    return face.load_glyph(face.get_char_index(ord(character))).linearHoriAdvance / 65536 / 100


def text_width(text: str, size: float) -> float:
    """In points, in the figures' font and without kerning."""
    return size * _width_in_ems(text)


@lru_cache(maxsize=4096)  # a layout tries the same lines at many sizes
def _width_in_ems(text: str) -> float:
    return sum(advance(plain_font(), character) for character in text)


def lacking(text: str, printed: set[str]) -> str | None:
    """A clause on the characters of the text that are not printed, if there are any."""
    rare = (c for c in set(text) - printed if ord(c) >= _SURELY_PRINTED)
    missing = "".join(c for c in rare if unicodedata.category(c) != "Cf")
    return lack_of(missing) if missing else None


def lack_of(missing: str) -> str:
    """A clause that names the first of these characters."""
    listed = ", ".join(f"{c} (U+{ord(c):04X})" for c in sorted(set(missing))[:8])
    return f"the fonts lack a glyph for {listed}"


def warn_of_missing_glyphs(texts: dict[str, Any]) -> None:
    """Typst prints a box and says nothing. `texts` holds what is printed, by where it is from."""
    printed = glyphs(plain_font())
    for source, content in texts.items():
        if clause := lacking(json.dumps(content, ensure_ascii=False), printed):
            warnings.warn(f"{source}: {clause}; the PDF shows a box", stacklevel=1)
