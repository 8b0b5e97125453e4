"""How a project's studies depart from their published games, and from a git revision.

Today's side is read from the stored results. An earlier study is solved only where it differs.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from chancework.audit.changes import differing_keys, fact_or_gap, game_edits, verdicts_under
from chancework.audit.claims import read_claims
from chancework.audit.findings import verdicts_on_all
from chancework.audit.revisions import Checkout, checked_out, tree_of
from chancework.common.errors import InputError, shortened
from chancework.common.files import read_json
from chancework.common.precision import precision
from chancework.facts.grades import FORMAT
from chancework.reading.layers import content_digest, files_in
from chancework.studies.project import Project
from chancework.studies.results import Results
from chancework.studies.study import Study, load

_OTHER_DATA = "the files that its rules read are different"
Json = dict[str, Any]


@precision()
def departures(project: Project) -> Json:
    """The content of results/changes.json."""
    today = _Today(project)
    published = {}
    for name, source in project.sources.items():
        if not today.is_copy(name, source) and (found := today.departure(name, load(source))):
            published[name] = found | {"figures": list(today.lapsed_figures(name, source))}
    examples = {name: today.differing_keys(name, file) for name, file in project.examples.items()}
    baseline = project.settings.baseline and _since_baseline(project, today)
    return {"format": FORMAT, "published": published, "baseline": baseline, "examples": examples}


class _Today:
    """Its paths are absolute, as the current folder leads into a checkout while that is read."""

    def __init__(self, project: Project) -> None:
        self.project, results = project, project.results.resolve()
        self.results = {name: Results(results / name) for name in project.studies}
        self.audits = {
            name: read_json(results / "audits" / name / "audit.json") for name in project.claims
        }
        # A digest covers the files that a program has opened, beside those that its study names.
        self._reading_data = {
            name
            for name, one in self.results.items()
            if one.kind.is_program and not self.is_copy(name, project.studies[name])
        }

    def is_copy(self, name: str, other: Path) -> bool:
        """Whether the study says what the other file says, and its code reads no further file."""
        return content_digest(other) == self.results[name].model["digest"]

    def differing_keys(self, name: str, other: Path) -> list[str]:
        if self.is_copy(name, other):
            return []
        results = self.results[name]
        return differing_keys(load(other).game, results.kind(results.rules))

    def departure(self, name: str, old: Study, checkout: Checkout | None = None) -> Json | None:
        """The edits and the headline facts that they move, unless it is the same game."""
        new = self.results[name]
        edits = game_edits(old.game, new.kind(new.rules), checkout.as_written if checkout else str)
        if not edits and name not in self._reading_data:
            return None
        names = dict.fromkeys(new.details["headline"])
        with suppress(InputError):
            names |= dict.fromkeys(old.game.headline())
        pairs = {one: (fact_or_gap(old, one), now) for one in names if (now := new.fact(one))}
        moved = {
            one: {"label": new.kind.label(one), "before": a.to_json(), "after": b.to_json()}
            for one, (a, b) in pairs.items()
            if a.to_json() != b.to_json() and not (a.reason and b.reason)
        }
        if not edits and not moved:
            return None
        return {"title": new.model["title"], "edits": edits or [_OTHER_DATA], "facts": moved}

    def lapsed_figures(self, name: str, source: Path) -> Iterator[Json]:
        """The figures of sound groups about the published game that fail for the study."""
        study = load(self.project.studies[name])
        for file, audit in self.audits.items():
            written = audit["groups"]
            sound = {
                k for k, g in written.items() if g["study"] == name and g["verdict"] != "fails"
            }
            for group in read_claims(self.project.claims[file]).groups if sound else ():
                if group.name not in sound or not group.study.path.samefile(source):
                    continue
                for claim, now in zip(group.claims, verdicts_under(group, study), strict=True):
                    if now == "fails":
                        yield {
                            "claims": file,
                            "source": _title(file, audit),
                            "group": group.name,
                            "in_words": group.in_words,
                            "fact": claim.fact,
                            "label": study.game.label(claim.fact),
                            "printed": claim.printed,
                        }


def _since_baseline(project: Project, today: _Today) -> Json:
    revision = project.settings.baseline
    assert revision
    found: Json = {"revision": revision, "in_git": tree_of(project) is not None}
    found |= {"studies": {}, "added": [], "removed": [], "unreadable": [], "verdicts": []}
    if not found["in_git"]:
        return found
    config = project.root / "config"
    with checked_out(config, revision) as checkout:
        studies, claims = (
            {file.stem: config / part / file.name for file in files_in(copy)}
            for part in ("studies", "claims")
            for copy in [checkout.copy_of(config / part)]
        )
        gone = (file for name, file in studies.items() if name not in today.results)
        found["removed"] = [_title_at(checkout, file) for file in gone]
        for name, results in today.results.items():
            if name not in studies:
                found["added"].append(results.model["title"])
            elif not today.is_copy(name, checkout.copy_of(studies[name])):
                try:
                    if one := today.departure(name, checkout.load(studies[name]), checkout):
                        found["studies"][name] = one
                except InputError:  # a mended fault must not stop today's build
                    found["unreadable"].append(results.model["title"])
        for name in (name for name in today.audits if name in claims):
            audit, old = today.audits[name], checkout.copy_of(claims[name])
            try:  # even if the claims and studies look the same, as a program's data may not be
                found["verdicts"] += _turned(name, old, audit)
            except InputError:
                found["unreadable"].append(_title(name, audit))
    return found


def _title(name: str, audit: Json) -> str:
    """A claims file without a `title` is better known by its source than by its name."""
    return shortened(audit["source"], 80) if audit["title"] == name else audit["title"]


def _title_at(checkout: Checkout, file: Path) -> str:
    try:
        return load(checkout.copy_of(file)).title
    except InputError:
        return file.stem


def _turned(name: str, old: Path, audit: Json) -> list[Json]:
    """The groups whose verdict was another then, by the figures and the games of that time."""
    before = {one.group.name: one.verdict for one in verdicts_on_all(read_claims(old).groups)}
    return [
        {"claims": name, "source": _title(name, audit), "group": group}
        | {"before": before[group], "after": now["verdict"]}
        for group, now in audit["groups"].items()
        if before.get(group, now["verdict"]) != now["verdict"]
    ]
