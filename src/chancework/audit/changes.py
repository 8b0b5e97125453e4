"""What differs between two studies: their rules, their stored facts, and verdicts on claims."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from chancework.audit.claims import Group, read_claims
from chancework.audit.findings import verdicts_on
from chancework.audit.neighbours import project_of
from chancework.common.errors import InputError
from chancework.common.precision import precision
from chancework.common.progress import with_progress
from chancework.facts.grades import Fact, Undefined, graded
from chancework.kinds.differences import brief
from chancework.kinds.edits import editor_of
from chancework.reading.layers import files_in
from chancework.reading.python_files import is_python
from chancework.reading.text import Text, place_of
from chancework.studies.study import Study

NO_VERDICT = "no verdict"


class VerdictChange(NamedTuple):
    claims: str
    group: str
    fact: str
    printed: str
    before: str
    after: str


def edits(old: Study, new: Study) -> list[str]:
    if old.kind != new.kind:
        raise InputError(f"a {new.kind} study cannot be compared with a {old.kind} study")
    if not old.game.is_program and old.game.editor:
        return (editor := editor_of(old.game)).clauses(editor.patch_to(new.game))
    return list(_changed_keys(old.game.rules.comparable(), new.game.rules.comparable()))


def _changed_keys(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _changed_keys(before.get(key), after.get(key), (*path, key))
    elif isinstance(before, str) and isinstance(after, str) and "\n" in before + after:
        yield from _changed_lines(before.splitlines(), after.splitlines(), path[-1])
    elif before != after:
        yield f"{'.'.join(path)} goes from {brief(before)} to {brief(after)}"


def _changed_lines(before: list[str], after: list[str], name: str) -> Iterator[str]:
    for tag, start, stop, new_start, new_stop in SequenceMatcher(None, before, after).get_opcodes():
        if tag != "equal":
            yield from (
                f"{name} loses line {n + 1}: {before[n].strip()}" for n in range(start, stop)
            )
            for n in range(new_start, new_stop):
                yield f"{name} gains line {n + 1}: {after[n].strip()}"


def headline_names(old: Study, new: Study) -> list[str]:
    """The facts that `solve` prints for either study, and those that either asks for by name."""
    return [name for one in (new, old) for name in (*one.game.headline(), *one.common.show.facts)]


def stored_names(old: Study, new: Study) -> list[str]:
    shows = [(study.game, study.common.show) for study in (new, old)]
    return [name for game, show in shows for name in (*game.stored(show), *show.facts)]


@precision()
def changed_facts(
    old: Study, new: Study, among: Callable[[Study, Study], list[str]]
) -> dict[str, tuple[Fact, Fact]]:
    names = list(dict.fromkeys(among(old, new)))
    pairs = {
        name: (_fact(old, name), _fact(new, name))
        for name in with_progress(names, "comparing facts")
    }
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def _fact(study: Study, name: str) -> Fact:
    try:
        return study.game.fact(name)
    except InputError as error:
        return graded(Undefined(error.cause))


def changed_verdicts(old: Study, new: Study) -> Iterator[VerdictChange]:
    """For the claims files nearby or in the project, on either study or on one that extends it."""
    folders = (new.path.parent, old.path.parent, project_of(new.path) / "config" / "claims")
    files = {path.resolve(): path for folder in folders for path in files_in(folder)}
    for path in files.values():
        groups: tuple[Group, ...] = ()
        with suppress(InputError):  # most files beside a study are no claims files
            groups = read_claims(path).groups
        for group in groups:
            if (above := _layers_above(group.study, old, new)) is None:
                continue
            verdicts = (_verdicts(group, study, above) for study in (old, new))
            for claim, before, after in zip(group.claims, *verdicts, strict=True):
                if before != after:
                    yield VerdictChange(
                        path.stem, group.name, claim.fact, claim.printed, before, after
                    )


def _layers_above(study: Study, old: Study, new: Study) -> list[dict[str, Any]] | None:
    """What the study lays over one of the two, or None if it rests on neither."""
    files = {old.path.resolve(), new.path.resolve()}
    for number, layer in reversed(list(enumerate(study.layers))):
        if (place := place_of(layer)) and place.file.resolve() in files:
            above = study.layers[number + 1 :]
            texts = (text for one in above for text in one.values() if isinstance(text, Text))
            # Other code is not run by a command that does not name it.
            return None if any(is_python(text.as_path()) for text in texts) else above
    return None


def _verdicts(group: Group, base: Study, above: list[dict[str, Any]]) -> list[str]:
    try:
        study = Study(group.study.path, [*base.layers, *above]) if above else base
        return [one.verdict for one in verdicts_on(replace(group, study=study)).claims]
    except InputError:
        return [NO_VERDICT] * len(group.claims)
