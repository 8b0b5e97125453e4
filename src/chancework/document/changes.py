"""The box of what has changed, as paragraphs and tables that Typst and LaTeX both set."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from chancework.audit.beside import fitted
from chancework.exhibits.drawing import short
from chancework.exhibits.style import counted, in_a_sentence, joined, told_apart
from chancework.facts.grades import Fact

Json = dict[str, Any]
Part = str | Json
"""A paragraph, or a table as `printed` gives one."""

_GAMES, _EDITS, _FACTS, _FIGURES, _GROUPS = 10, 5, 4, 4, 8  # so that the box fits the first page
_WHERE = "listed in changes.json"
_VERDICTS = {"holds": "holds", "close": "is close", "fails": "fails"}
_PAST_VERDICTS = {"holds": "held", "close": "was close", "fails": "failed"}


def changes_box(changes: Json) -> Json:
    """From results/changes.json. It has no parts if there is nothing to say."""
    published, baseline = changes["published"], changes["baseline"]
    parts = list(_games(list(published.values()), "since publication", "Published"))
    parts += _lapsed(list(published.values()))
    if baseline:
        parts += _since(baseline, published)
    return {"title": "What has changed", "parts": parts}


def _games(games: list[Json], since: str, heading: str) -> Iterator[Part]:
    """Games with the same edits, such as the variants of one board, are told together."""
    families: dict[tuple[str, ...], list[Json]] = {}
    for game in games:
        families.setdefault(tuple(game["edits"]), []).append(game)
    sentences: list[str] = []
    rows = []
    for edits, (first, *others) in list(families.items())[:_GAMES]:
        clauses = _some([short(edit, 220) for edit in edits], _EDITS, "more edit", clauses=True)
        what = f"also edited {first['title']}" if sentences else f"edited {first['title']} {since}"
        sentences.append(f"We have {what}: {clauses}.")
        if others:
            titles = _some([f"“{one['title']}”" for one in others], _GAMES, "more game")
            sentences.append(f"The same goes for {titles}.")
        rows += _rows(first, min(_FACTS, max(1, 3 * _FACTS // len(families))))
        rows += [row for other in others[: _GAMES // len(families)] for row in _rows(other, 1)]
    if rest := [one["title"] for family in list(families.values())[_GAMES:] for one in family]:
        sentences.append(f"There are also edits to {_some(rest, 20, 'more game')}.")
    yield from [" ".join(sentences)] * bool(sentences)
    if rows:
        columns, left = ["Game", "Quantity", heading, "Now"], [True, True, False, False]
        yield {"columns": columns, "left": left, "rows": rows}


def _rows(game: Json, most: int) -> list[list[str]]:
    rows = []
    for number, moved in enumerate(list(game["facts"].values())[:most]):
        facts = [Fact.from_json(moved[side]) for side in ("before", "after")]
        cells = [
            "≈ " * (fact.grade == "numeric") + short(text, 34)
            for fact, text in zip(facts, told_apart(facts[0], facts[1]), strict=True)
        ]
        rows.append(["" if number else short(game["title"], 40), short(moved["label"], 70), *cells])
    return rows


def _lapsed(games: list[Json]) -> list[Part]:
    sentences = []
    for game in games:
        for source, figures in groupby(game["figures"], lambda figure: figure["source"]):
            # A long fraction says less to a reader than the decimal that was printed beside it.
            said: dict[tuple[str, str], str] = {}
            for one in sorted(figures, key=lambda one: len(one["printed"]) > 24):
                key = one["group"], "" if one["in_words"] else one["fact"]
                figure = f"{fitted(one['printed'], 30)} ({in_a_sentence(one['label'])})"
                said.setdefault(key, f"“{one['group']}”" if one["in_words"] else figure)
            listed = _some(list(said.values()), _FIGURES, "more figure")
            sentences.append(f"{source}, on {game['title']}: {listed}.")
    if len(sentences) > _GAMES:
        sentences[_GAMES - 1 :] = [f"The others are {_WHERE}."]
    opening = "These figures are right for the published games, and not for the edited ones."
    return [" ".join([opening, *sentences])] if sentences else []


def _since(baseline: Json, published: Json) -> Iterator[Part]:
    revision = f"revision {baseline['revision']}"
    if not baseline["in_git"]:
        yield f"This copy has no history, so it is not compared with {revision}."
        return
    # What the box has said of the published game is not said again.
    told = [
        n for n, one in baseline["studies"].items() if one.items() <= published.get(n, {}).items()
    ]
    untold = [one for name, one in baseline["studies"].items() if name not in told]
    yield from _games(untold, f"since {revision}", "Then")
    lists = {
        f"At {revision}, {{}} still had the published rules.": [
            published[n]["title"] for n in told
        ],
        f"New since {revision}: {{}}.": baseline["added"],
        f"Gone since {revision}: {{}}.": baseline["removed"],
        f"At {revision}, {{}} could not be read.": baseline["unreadable"],
    }
    sentences = [
        _some(names, _GROUPS, "more game").join(words.rsplit("{}", 1))
        for words, names in lists.items()
        if names
    ]
    turned = [
        f"“{one['group']}” in {one['source']} {_PAST_VERDICTS[one['before']]}, "
        f"and now {_VERDICTS[one['after']]}"
        for one in baseline["verdicts"]
    ]
    if turned:
        verdicts = f"{counted(len(turned), 'verdict')} {'have' if turned[1:] else 'has'} turned"
        sentences.append(
            f"Since {revision}, {verdicts}: {_some(turned, _GROUPS, 'other', clauses=True)}."
        )
    elif untold or sentences:
        sentences.append(f"No verdict on a printed figure has turned since {revision}.")
    yield " ".join(sentences) or f"No game and no verdict has changed since {revision}."


def _some(things: Sequence[str], most: int, more: str, *, clauses: bool = False) -> str:
    if len(things) > most:
        things = [*things[: most - 1], f"{counted(len(things) - most + 1, more)} {_WHERE}"]
    return "; ".join(things) if clauses else joined(things)
