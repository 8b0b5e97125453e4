"""The study from which a source's game departs, if the source describes a variant."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from chancework.audit.changes import edits, fact_or_gap
from chancework.audit.claims import Group
from chancework.audit.neighbours import is_frozen
from chancework.common.errors import InputError
from chancework.exhibits.style import in_a_sentence, told_apart
from chancework.reading.text import place_of
from chancework.studies.study import Study, load


def original_of(study: Study) -> Study | None:
    """The first of the studies that it extends, if that is another game of the same kind."""
    if len(study.layers) > 1 and not study.game.is_program and (place := place_of(study.layers[0])):
        with suppress(InputError):
            original = load(place.file)
            return original if edits(original, study) else None
    return None


def departure(groups: Sequence[Group]) -> dict[str, Any] | None:
    """How the game of most of the groups differs from its original, as JSON."""
    study, count = Counter(group.study for group in groups).most_common(1)[0]
    if 2 * count <= len(groups) or (original := original_of(study)) is None:
        return None
    title = original.title + " as published" * is_frozen(original.path)
    found = {"study": study.name, "original": original.name, "original_title": title}
    return found | {"edits": edits(original, study), "moved": _first_moved(original, study)}


def _first_moved(original: Study, study: Study) -> str | None:
    for name in original.game.compared():
        before, after = (fact_or_gap(one, name) for one in (original, study))
        if before.decimal and after.decimal and before.decimal != after.decimal:
            old, new = told_apart(before, after)
            return f"{in_a_sentence(study.game.label(name))}: {new} instead of {old}"
    return None
