"""What the search of an audit found, in sentences that the report and an author's paper share."""

from collections.abc import Iterable, Iterator
from typing import Any

from chancework.exhibits.style import counted, grouped, joined, significant

Json = dict[str, Any]


def explanations(audit: Json) -> Json:
    """From audit.json: a paragraph for each of its `variants`, and one on the other failures.

    `paragraphs` has them all, and says something even if nothing fails.
    """
    groups, variants = audit["groups"], audit["variants"]
    told = {name for one in variants for name in one["groups"]}
    told |= {near["group"] for one in variants for near in one["approximated"]}
    others = [
        sentence
        for name, group in groups.items()
        if "search" in group and name not in told and not _borrows(group)
        for sentence in _unsettled(name, group)
    ]
    established = [" ".join(_established(one, groups)) for one in variants]
    paragraphs = [*filter(None, [*established, " ".join(others)])] or ["No figure fails."]
    return {"established": established, "unsettled": " ".join(others), "paragraphs": paragraphs}


def _borrows(group: Json) -> bool:
    return any("shown_by" in one for one in group["explanations"])


def _names(names: Iterable[str]) -> str:
    return joined([f"“{name}”" for name in names])


def _condition(explanation: Json) -> str:
    *first, last = explanation["edits"]
    if len(first) > 11:
        first, last = first[:11], f"{len(first) - 10:,} more edits are made"
    known = explanation.get("study_title")
    return ", ".join([*first, f"and {last}" if first else last]) + f" (compare “{known}”)" * bool(
        known
    )


def _tried(group: Json) -> str:
    return counted(sum(family["tried"] for family in group["search"]["searched"]), "change")


def _established(variant: Json, groups: Json) -> Iterator[str]:
    first = variant["groups"][0]
    if "misprint" in variant:
        yield from misprint_sentences(first, groups[first])
        return
    count = sum(len(groups[name]["claims"]) for name in variant["groups"])
    figures = {1: "The figure", 2: "Both figures"}.get(count, f"All {grouped(count)} figures")
    fit = "fits" if count == 1 else "fit"
    yield f"{figures} under {_names(variant['groups'])} {fit} if {_condition(variant)}."
    tried = _tried(groups[first])
    yield f"This is conclusive: we tried {tried}, and every other that is as simple fails."
    for name, group in groups.items():
        if any(one.get("shown_by") in variant["groups"] for one in group["explanations"]):
            yield f"That explains “{name}” as well."
    for near in variant["approximated"]:
        yield (
            f"No change that we tried gives “{near['group']}” to its last digit, but it "
            f"approximates that game, to a relative error of {significant(near['error'], 1)}, "
            "and is at least ten times further from the stated one."
        )


def misprint_sentences(name: str, group: Json) -> Iterator[str]:
    explanation = next(one for one in group["explanations"] if "misprint" in one)
    cell, others = explanation["misprint"], counted(len(group["claims"]) - 1, "figure")
    what = "is a misprint" if cell["typo"] or explanation["conclusive"] else "looks like a misprint"
    yield (
        f"One figure under “{name}” {what}: the {cell['quantity']} is printed as "
        f"{cell['printed']}, and should be {cell['correct']}."
    )
    yield (
        f"The other {others} hold" + f", and in this one {cell['typo']}" * bool(cell["typo"]) + "."
    )
    rivals = [one for one in group["explanations"] if "misprint" not in one]
    if rivals and not explanation["conclusive"]:
        yield f"So few digits would also fit another game, as where {_condition(rivals[0])}."


def _unsettled(name: str, group: Json) -> Iterator[str]:
    search, found = group["search"], group["explanations"]
    if any("misprint" in one for one in found):
        yield from misprint_sentences(name, group)
        return
    if not search["searched"]:
        yield f"No cause was sought for “{name}”."
    elif not found:
        kinds = _kinds(search["searched"])
        yield f"Nothing that was tried explains “{name}”: {_tried(group)}, namely {kinds}."
    else:
        best = next((one for one in found if "study" in one), found[0])
        yield f"What is printed under “{name}” fits if {_condition(best)}."
        yield f"This is not conclusive, as {_doubt(search, found[0], best)}."
    for why in dict.fromkeys(family["why"] for family in search["not_searched"]):
        untried = [family for family in search["not_searched"] if family["why"] == why]
        yield f"As {why}, these were not searched in full: {_kinds(untried)}."


def _doubt(search: Json, first: Json, best: Json) -> str:
    fits = search["fits"] + search["unconfirmed"]
    if len(best["edits"]) > len(first["edits"]):
        simpler = f"at least {grouped(fits)} simpler changes fit" if fits > 1 else None
        return f"{simpler or 'a simpler change fits'} too, for instance if {_condition(first)}"
    if fits > 1:
        others = counted(fits - 1, "other change")
        return f"at least {others} just as simple {'fit' if fits > 2 else 'fits'} too"
    if "accident" in first:
        return "so few digits could fit by accident"
    return "the search was not complete"


def _kinds(families: list[Json]) -> str:
    """One that is only another under a further rule is not named twice."""
    names = [family["what"] for family in families]
    plain = [one for one in names if one.split(", under ")[0] not in {*names} - {one}]
    return "; ".join(plain) + "; and some of these under another rule" * (plain != names)
