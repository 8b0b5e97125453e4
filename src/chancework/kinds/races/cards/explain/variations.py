"""What a card board offers an audit: its typical errors, their screen, and their words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from chancework.common.errors import InputError
from chancework.kinds.explainer import Explainer, Solve, dropped
from chancework.kinds.length import HEADINGS
from chancework.kinds.races.cards.explain import edits
from chancework.kinds.races.cards.explain.batch import Batch
from chancework.kinds.races.cards.facts import CardBoard
from chancework.kinds.races.cards.rules import CardRules
from chancework.kinds.races.screen import Target, can_screen, screen_races
from chancework.kinds.variations import (
    OUT_OF_WORK,
    Budget,
    Family,
    OutOfWork,
    Patch,
    Screened,
    Variant,
    Window,
)
from chancework.markov.chain import Array
from chancework.reading.fields import checked

WORK = 2e8  # of one family
_BATCH_CELLS, _WORK_PER_SPACE = 30_000, 100
_FINISHES = {"exact": "leaves the player in place", "overshoot": "wins"}
_PILES = {"single": "single {} card", "double": "double {} card", "pictures": "{} card"}


class CardExplainer(Explainer[CardBoard]):
    settings = Explainer.settings | {"labels"}
    merged = frozenset({"shortcuts"})
    telling_facts = HEADINGS

    def families(self, windows: Sequence[Window], solve: Solve) -> Iterator[Family]:
        def screen(edited: Callable[[edits.Keys], Iterator[edits.Keys]]) -> Screened:
            return self.screen(map(self.patch_for, edited(self.keys)), windows, solve)

        for what, edited, vast in [
            ("a sticky space or shortcut missed", edits.missed_spaces, False),
            ("a card more or fewer", edits.other_decks, False),
            ("a space of another colour, misplaced or left out", edits.other_tracks, True),
            ("a shortcut moved, or a sticky space added", edits.other_hazards, True),
        ]:
            yield Family(1, what, partial(screen, edited), vast=vast)

    def own_keys(self, windows: Sequence[Window]) -> set[str]:
        return {"spaces", "deck", "sticky", "shortcuts"}

    def screen(self, patches: Iterable[Patch], windows: Sequence[Window], solve: Solve) -> Screened:
        targets = [Target.of(self.game, window) for window in windows]
        if not any(can_screen(target, self.game.goal) for target in targets):
            return solve(patches)
        found, budget = Screened(), Budget(WORK)
        try:
            for batch in self._batches(patches, budget):
                boards = [rules for _, rules in batch]
                every = np.ones(len(batch), bool)
                batch_of = partial(_batch_of, boards)
                kept, values = screen_races(batch_of, every, boards[0].goal, targets, budget)
                found.tried += len(batch)
                found.passed += [
                    Variant(batch[number][0], values=row)
                    for number, row in zip(kept, values, strict=True)
                ]
        except OutOfWork:
            found.cut_short = OUT_OF_WORK
        return found

    def _batches(
        self, patches: Iterable[Patch], budget: Budget
    ) -> Iterator[list[tuple[Patch, CardRules]]]:
        """The patches that give a playable board, in batches of one length."""
        waiting: dict[int, list[tuple[Patch, CardRules]]] = {}
        for patch in patches:
            budget.spend(_WORK_PER_SPACE * self.game.goal)
            with suppress(InputError):
                rules = checked(CardRules, self.keys | self.values_under(patch), None)  # type: ignore[arg-type]
                waiting.setdefault(rules.goal, []).append((patch, rules))
                if len(waiting[rules.goal]) * rules.goal > _BATCH_CELLS:
                    yield waiting.pop(rules.goal)
        yield from waiting.values()

    def clauses(self, key: str, old: Any, new: Any) -> Iterable[str]:
        if key == "finish":
            return [f"a card that leads past the goal {_FINISHES[new]}"]
        said = list(_WORDS[key](old, new)) if key in _WORDS else []
        return said or super().clauses(key, old, new)


def _batch_of(boards: list[CardRules], numbers: Array, origin: int | None) -> Batch:
    return Batch([boards[number] for number in numbers], origin)


def _deck(old: edits.Keys, new: edits.Keys) -> Iterator[str]:
    for pile, card in _PILES.items():
        if old[pile] and not new[pile]:
            yield f"the deck has no {card.format('picture' if pile == 'pictures' else 'colour')}s"
            continue
        for name in old[pile] | new[pile]:
            if (before := old[pile].get(name, 0)) != (count := new[pile].get(name, 0)):
                cards = card.format(name) + "s" * (count != 1)
                yield f"the deck has {count or 'no'} {cards} instead of {before or 'none'}"


def _spaces(old: list[str], new: list[str]) -> Iterator[str]:
    if (place := dropped(old, new)) is not None:
        yield f"space {place + 1} ({old[place]}) is left out"
    elif len(old) == len(new):
        changed = [n for n, name in enumerate(new) if name != old[n]]
        if len(changed) == 2 and [new[n] for n in changed] == [old[n] for n in changed[::-1]]:
            yield f"spaces {changed[0] + 1} and {changed[1] + 1} are exchanged"
        else:
            yield from (f"space {n + 1} is {new[n]} instead of {old[n]}" for n in changed)


def _sticky(old: list[int], new: list[int]) -> Iterator[str]:
    gone, come = sorted({*old} - {*new}), sorted({*new} - {*old})
    if len(gone) > 1 and not new:
        yield "no space is sticky"
    elif len(gone) == len(come) == 1:
        yield f"space {come[0]} is sticky instead of space {gone[0]}"
    else:
        yield from (f"space {space} is not sticky" for space in gone)
        yield from (f"space {space} is sticky" for space in come)


def _shortcuts(old: dict[str, int], new: dict[str, int]) -> Iterator[str]:
    gone, come = (
        [f"{start}→{end}" for start, end in own.items() if other.get(start) != end]
        for own, other in ((old, new), (new, old))
    )
    if len(gone) > 1 and not new:
        yield "there are no shortcuts"
    elif len(gone) == len(come) == 1:
        yield f"a shortcut {come[0]} stands in place of the shortcut {gone[0]}"
    else:
        yield from (f"the shortcut {jump} is left out" for jump in gone)
        yield from (f"a shortcut {jump} is added" for jump in come)


_WORDS: dict[str, Callable[[Any, Any], Iterator[str]]] = {
    "deck": _deck,
    "spaces": _spaces,
    "sticky": _sticky,
    "shortcuts": _shortcuts,
}
