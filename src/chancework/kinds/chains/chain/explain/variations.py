"""What a chain that is given outright offers an audit: a transposed matrix, or a mistyped row."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from chancework.facts.grades import Fact
from chancework.kinds.amounts import FINE, ROUND
from chancework.kinds.chains.chain.explain.rows import RowEdit, Rows
from chancework.kinds.chains.explain import WalkExplainer
from chancework.kinds.explainer import Solve, number_in
from chancework.kinds.kind import Game
from chancework.kinds.variations import (
    NO_SCREEN,
    OUT_OF_WORK,
    Budget,
    Family,
    OutOfWork,
    Patch,
    Screened,
    Variant,
    Window,
)

if TYPE_CHECKING:
    from chancework.kinds.chains.chain.facts import AnyChain

EDITED_STATES, WORK = 100, 1.5e9
FINE_FIGURES = 3  # fewer cannot fix both an unround amount and its place
_KEPT = 64


class ChainExplainer(WalkExplainer["AnyChain"]):
    def families(self, windows: Sequence[Window], solve: Solve) -> Iterator[Family]:
        yield from super().families(windows, solve)
        yield Family(1, "the matrix transposed", partial(solve, [self._transposed()]))
        if len(self.game.chain) > EDITED_STATES:
            too_large = partial(Screened, cut_short="the chain is too large")
            yield Family(1, "a mistyped row", too_large)
            return
        rows = Rows(self.game, windows, Budget(WORK))
        screen = partial(self._screened, rows)
        exchanged = "two entries of a row exchanged"
        if rows.facts:
            yield Family(1, exchanged, partial(screen, rows.exchanges))
        else:
            yield Family(1, exchanged, partial(solve, map(self._patch, rows.exchanges())))
        if self.game.rules.normalize:
            yield Family(1, "one weight miscounted", partial(screen, rows.miscounts), vast=True)
        moved = "weight moved within a row"
        for amounts in (None, ROUND):
            yield Family(1, moved, partial(screen, partial(rows.moves, amounts)), vast=True)
        if len(rows.facts) >= FINE_FIGURES:
            unround = partial(screen, partial(rows.moves, FINE))
            yield Family(2, f"{moved}, by an unround amount", unround, vast=True)

    def own_keys(self, windows: Sequence[Window]) -> set[str]:
        return super().own_keys(windows) | {"transitions", "transpose", "normalize"}

    def fact(self, variant: "AnyChain", name: str) -> Fact:
        return Game.graded_answer(variant, *variant.parse_name(name))  # without its formula

    def _transposed(self) -> Patch:
        """Columns that do not sum to 1 can only have been taken as weights."""
        rules = self.game.rules
        is_stochastic = rules.normalize or self.game.fact("doubly_stochastic").value
        return {"transpose": not rules.transpose} | ({} if is_stochastic else {"normalize": True})

    def _screened(self, rows: Rows, edits: Callable[[], Iterator[RowEdit]]) -> Screened:
        """Of many that pass, the roundest are the likeliest, and the nearest tell of accidents."""
        if not rows.facts:
            return Screened(cut_short=NO_SCREEN)
        found, rows.tried = Screened(), 0
        passed: list[RowEdit] = []
        try:
            passed.extend(edits())
        except OutOfWork:
            found.cut_short = OUT_OF_WORK
        passed.sort(key=lambda edit: max(weight.q for weight in edit.entries.values()))
        nearest = sorted(passed[_KEPT:], key=lambda edit: _offset(edit.values, rows.windows))
        for edit in passed[:_KEPT] + nearest[:_KEPT]:
            found.passed.append(Variant(self._patch(edit), values=edit.values))
        found.tried = rows.tried
        return found

    @cached_property
    def _rows(self) -> dict[str, dict[str, str]]:
        """The probabilities from each state as typed, whichever way the study's table runs."""
        names, rows = list(self.game.rules.index), self.game.rules.typed_rows
        return {
            name: {names[to]: str(typed) for to, typed in row.items()}
            for name, row in zip(names, rows, strict=True)
        }

    def _patch(self, edit: RowEdit) -> Patch:
        names = list(self._rows)
        row = self._rows[names[edit.state]] | {names[to]: str(p) for to, p in edit.entries.items()}
        kept = {name: row[name] for name in names if row.get(name, "0") != "0"}
        upright = {"transpose": False} if self.game.rules.transpose else {}
        return {"transitions": self._rows | {names[edit.state]: kept}} | upright

    def edits(self, variant: Variant) -> list[str]:
        patch = dict(variant.patch)
        if patch.keys() in ({"transpose"}, {"transpose", "normalize"}):
            return ["the matrix is transposed" + ", and its rows rescaled" * ("normalize" in patch)]
        if "transitions" not in patch or patch.pop("transpose", self.keys["transpose"]):
            return super().edits(variant)
        new = patch.pop("transitions")
        rows = ((name, self._rows.get(name, {}), new.get(name, {})) for name in self._rows | new)
        return [c for row in rows for c in self._row_clauses(*row)] + super().edits(Variant(patch))

    def _row_clauses(self, state: str, old: dict[str, str], new: dict[str, str]) -> Iterable[str]:
        typed = {to: (old.get(to, "0"), new.get(to, "0")) for to in old | new}
        changed = {to: (a, b) for to, (a, b) in typed.items() if _value(a) != _value(b)}
        thing = "weight" if self.game.rules.normalize else "chance"
        if len(changed) == 2:
            (one, (was, now)), (other, (other_was, other_now)) = changed.items()
            entries = f"the {thing}s from {state} to {one} and to {other}"
            if (_value(was), _value(other_was)) == (_value(other_now), _value(now)):
                return [f"{entries} are exchanged"]
            return [f"{entries} are {now} and {other_now} instead of {was} and {other_was}"]
        return [
            f"the {thing} from {state} to {to} is {now} instead of {was}"
            for to, (was, now) in changed.items()
        ]


def _value(typed: str) -> Any:
    return typed if (number := number_in(typed)) is None else number


def _offset(values: Sequence[float], windows: Sequence[Window]) -> float:
    """The largest distance of a value from the middle of its window, in widths."""
    low, high = np.array([window[1:] for window in windows]).T
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(abs(np.array(values) - (low + high) / 2) / (high - low)).max())
