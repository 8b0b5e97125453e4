"""What differs between two studies: their rules, their stored facts, and verdicts on claims."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from chancework.audit.claims import Group, read_claims
from chancework.audit.findings import verdicts_on
from chancework.audit.neighbours import project_of
from chancework.audit.revisions import checked_out
from chancework.common.errors import InputError, Place, shortened
from chancework.common.precision import precision
from chancework.common.progress import with_progress
from chancework.facts.grades import Fact, Undefined, graded
from chancework.kinds.differences import brief
from chancework.kinds.edits import editor_of
from chancework.kinds.kind import Game
from chancework.reading.layers import Layer, files_in
from chancework.reading.python_files import is_python, read_module
from chancework.reading.text import Text, place_of
from chancework.studies.study import Study, load

NO_VERDICT = "no verdict"


class VerdictChange(NamedTuple):
    claims: str
    group: str
    fact: str
    printed: str
    before: str
    after: str


class Changes(NamedTuple):
    edits: list[str]
    facts: dict[str, tuple[Fact, Fact]]
    verdicts: list[VerdictChange]


class _Claims(NamedTuple):
    """A group of claims, and the layers that its study lays over the one that is compared."""

    file: str
    group: Group
    above: list[Layer]


def edits(old: Study, new: Study, as_written: Callable[[str], str] = str) -> list[str]:
    """`as_written` undoes what the checkout of a revision did to the old study's texts."""
    if old.kind != new.kind:
        raise InputError(f"a {new.kind} study cannot be compared with a {old.kind} study")
    if not old.game.is_program and old.game.editor:
        return (editor := editor_of(old.game)).clauses(editor.patch_to(new.game))
    before = _with_texts(old.game.rules.comparable(), as_written)
    return list(_changed_keys(before, new.game.rules.comparable()))


def differing_keys(old: Game[Any], new: Game[Any]) -> list[str]:
    """Those that make another game, and not just another way to compute or draw it."""
    if type(old) is not type(new):
        return ["kind"]
    before, after = old.rules.meaning(), new.rules.meaning()
    settings = editor_of(old).settings
    return [key for key in after if key not in settings and before[key] != after[key]]


def game_edits(old: Game[Any], new: Game[Any], as_written: Callable[[str], str] = str) -> list[str]:
    """As `edits`, for a reader who has no files at hand. A comment is no edit."""
    if (keys := differing_keys(old, new)) == ["kind"]:
        return ["it is another kind of game"]
    if keys and not old.is_program:
        clauses = (editor := editor_of(old)).clauses(editor.patch_to(new))
        return [re.sub(r"^parameters\.", "the parameter ", clause) for clause in clauses]
    before, after = _with_texts(old.rules.meaning(), as_written), new.rules.meaning()
    return [one for key in keys for one in _changed_program(key, before[key], after[key])]


def _changed_program(key: str, before: Any, after: Any) -> Iterator[str]:
    if key == "parameters":
        yield from (f"the parameter {edit}" for edit in _changed_keys(before, after))
    elif key == "aim":
        yield f"the aim is to {after}" if after else "there is no aim"
    else:
        yield from _changed_statements(before, after)


def _changed_statements(before: str, after: str) -> Iterator[str]:
    was, now = (list(filter(None, code.splitlines())) for code in (before, after))
    for tag, start, stop, new_start, new_stop in SequenceMatcher(None, was, now).get_opcodes():
        old, new = (
            shortened("; ".join(map(str.strip, some)), 90)
            for some in (was[start:stop], now[new_start:new_stop])
        )
        if old == new and tag != "equal":
            yield f"the code has “{new}” in another block"
        elif tag == "replace":
            yield f"the code has “{new}” in place of “{old}”"
        elif tag != "equal":
            yield f"the code gains “{new}”" if new else f"the code loses “{old}”"


def _imported(study: Study) -> dict[str, str]:
    """The sources of the modules that a game has imported, after the file of its rules."""
    files = (file for file in study.game.files_read()[1:] if is_python(file) and file.is_file())
    return {file.stem: read_module(file).source for file in files}


def _with_texts(tree: Any, change: Callable[[str], str]) -> Any:
    if isinstance(tree, dict):
        return {key: _with_texts(value, change) for key, value in tree.items()}
    if isinstance(tree, list):
        return [_with_texts(value, change) for value in tree]
    return change(tree) if isinstance(tree, str) else tree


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


@precision()
def changes_to(new: Study, other: Path | str, *, stored: bool) -> Changes:
    """From another study's file, or from this study at a git revision.

    The facts are the headline ones and those asked for by name, or else all that are stored.
    """
    names = _names(new, stored)
    claims = list(_claims_on(new.path, other if isinstance(other, Path) else new.path))
    with checked_out(new.path, other) if isinstance(other, str) else nullcontext() as checkout:
        old = checkout.load(new.path) if checkout else load(other)
        made = edits(old, new, checkout.as_written if checkout else str)
        if not made and not old.game.is_program:
            return Changes([], {}, [])
        names = list(dict.fromkeys(names + _names(old, stored)))
        facts, verdicts = _answers(old, names, claims)
        read = checkout.changed(old) if checkout else []
        modules = _with_texts(_imported(old), checkout.as_written if checkout else str)
    new_facts, new_verdicts = _answers(new, names, claims)
    made += _changed_keys(modules, _imported(new))
    made += [f"{file} has changed" for file in read if not (made and is_python(file))]
    pairs = zip(names, facts, new_facts, strict=True)
    changed = {name: (before, after) for name, before, after in pairs if before != after}
    figures = [(one.file, one.group.name, claim) for one in claims for claim in one.group.claims]
    turned = [
        VerdictChange(file, group, claim.fact, claim.printed, before, after)
        for (file, group, claim), before, after in zip(figures, verdicts, new_verdicts, strict=True)
        if before != after
    ]
    return Changes(made, changed, turned)


def _names(study: Study, stored: bool) -> list[str]:
    game, show = study.game, study.common.show
    try:
        headline = game.headline()  # this runs a game's code, whose faults must not pass as gaps
        return [*(game.stored(show) if stored else headline), *show.facts]
    except InputError as error:
        raise error.at(Place(study.path)) from None


def _answers(study: Study, names: list[str], claims: list[_Claims]) -> tuple[list[Fact], list[str]]:
    facts = [fact_or_gap(study, name) for name in with_progress(names, "comparing facts")]
    return facts, [v for one in claims for v in verdicts_under(one.group, study, one.above)]


def fact_or_gap(study: Study, name: str) -> Fact:
    try:
        return study.game.fact(name)
    except InputError as error:
        return graded(Undefined(error.cause))


def _claims_on(new: Path, old: Path) -> Iterator[_Claims]:
    """In the claims files nearby or in the project, on either study or on one that extends it."""
    folders = (new.parent, old.parent, project_of(new) / "config" / "claims")
    files = {path.resolve(): path.absolute() for folder in folders for path in files_in(folder)}
    for path in files.values():
        groups: tuple[Group, ...] = ()
        with suppress(InputError):  # most files beside a study are no claims files
            groups = read_claims(path).groups
        for group in groups:
            if (above := _layers_above(group.study, {old.resolve(), new.resolve()})) is not None:
                yield _Claims(path.stem, group, above)


def _layers_above(study: Study, files: set[Path]) -> list[Layer] | None:
    """What the study lays over one of these files, or None if it rests on none."""
    for number, layer in reversed(list(enumerate(study.layers))):
        if (place := place_of(layer)) and place.file.resolve() in files:
            above = study.layers[number + 1 :]
            texts = (text for one in above for text in one.values() if isinstance(text, Text))
            # Other code is not run by a command that does not name it.
            return None if any(is_python(text.as_path()) for text in texts) else above
    return None


def verdicts_under(group: Group, base: Study, above: Sequence[Layer] = ()) -> list[str]:
    """On each claim of the group, were it about this study with those layers."""
    try:
        study = Study(group.study.path, [*base.layers, *above]) if above else base
        return [one.verdict for one in verdicts_on(replace(group, study=study)).claims]
    except InputError:
        if len(group.claims) == 1:
            return [NO_VERDICT]
    alone = (replace(group, claims=(claim,)) for claim in group.claims)
    return [verdict for one in alone for verdict in verdicts_under(one, base, above)]
