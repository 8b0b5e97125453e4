"""A chain as text that other tools read. Each format gives its lines one by one."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from flint import fmpq

from chancework.common.errors import Limit
from chancework.common.files import spreadsheet_text
from chancework.facts.grades import graded
from chancework.markov.chain import Chain, Distribution

EXPORTED_MOVES = Limit(10_000_000, "transitions in an exported chain")


def guarded_name(name: str) -> str:
    """A state's name as a CSV cell: with one more apostrophe if it could run as a formula."""
    bare = name.lstrip("'")
    return name if spreadsheet_text(bare) == bare else f"'{name}"


def unguarded_name(cell: str) -> str:
    """The name that `guarded_name` made this cell of."""
    return cell[1:] if cell.startswith("'") and guarded_name(cell[1:]) == cell else cell


@dataclass(frozen=True)
class Export:
    """`start` is empty where the study names none."""

    title: str
    chain: Chain
    start: Distribution
    targets: Sequence[int]

    def _moves(self) -> Iterator[tuple[int, int, fmpq]]:
        for state in range(len(self.chain)):
            yield from (
                (state, to, probability) for to, probability in self.chain.row(state).items()
            )

    def _comment(self, state: int) -> str:
        return json.dumps(self.chain.name(state))  # one line of ASCII, whatever the name holds

    def edge_list(self) -> Iterator[str]:
        cells = [_cell(guarded_name(name)) for name in self.chain.names()]
        yield "from,to,probability"
        yield from (f"{cells[state]},{cells[to]},{p}" for state, to, p in self._moves())

    def matrix_market(self) -> Iterator[str]:
        size, decimal = len(self.chain), cache(lambda probability: graded(probability).decimal)
        yield "%%MatrixMarket matrix coordinate real general"
        yield f"% {json.dumps(self.title)}: row i holds the chances from state i, to 30 digits"
        yield from (f"% state {state + 1} {self._comment(state)}" for state in range(size))
        yield from (
            f"% start {state + 1} {probability}" for state, probability in self.start.items()
        )
        yield from (f"% target {state + 1}" for state in self.targets)
        yield f"{size} {size} {len(self.chain.indices)}"
        yield from (f"{state + 1} {to + 1} {decimal(p)}" for state, to, p in self._moves())

    def graphviz(self) -> Iterator[str]:
        targets = set(self.targets)
        yield "digraph chain {"
        yield f"  label={_dot_text(self.title)};"
        for state in range(len(self.chain)):
            ringed = ", peripheries=2" if state in targets else ""
            yield f"  {state} [label={_dot_text(self.chain.name(state))}{ringed}];"
        if self.start:
            yield "  start [shape=point];"
        yield from (f'  start -> {state} [label="{p}"];' for state, p in self.start.items())
        yield from (f'  {state} -> {to} [label="{p}"];' for state, to, p in self._moves())
        yield "}"

    def prism(self) -> Iterator[str]:
        """A start in several places becomes one more state, whose step is not counted."""
        size, drawn = len(self.chain), len(self.start) > 1
        first = f" init {size if drawn else next(iter(self.start))}" if self.start else ""
        yield f"// {json.dumps(self.title)}"
        yield '// reach_chance is P=? [F "target"], and expected_steps is R=? [F "target"].'
        yield from ("dtmc", "", "module chain")
        yield f"  s : [0..{max(size - 1 + drawn, 1)}]{first};"
        for state in range(size):
            updates = prism_updates(self.chain.row(state))
            yield f"  [] s={state} -> {updates}; // {self._comment(state)}"
        if drawn:
            yield f"  [] s={size} -> {prism_updates(self.start)}; // draws the start"
        yield from ("endmodule", "")
        if not self.start:
            yield f"init s<{size} endinit"
        yield f'label "target" = {prism_any_of(sorted(self.targets))};'
        yield from ('rewards "steps"', f"  s<{size} : 1;", "endrewards")


FORMATS: dict[str, Callable[[Export], Iterator[str]]] = {
    ".csv": Export.edge_list,
    ".mtx": Export.matrix_market,
    ".dot": Export.graphviz,
    ".gv": Export.graphviz,
    ".pm": Export.prism,
    ".prism": Export.prism,
}


def _cell(text: str) -> str:
    written = io.StringIO()
    odd = ";" in text or "\t" in text  # either might be taken for the separator
    csv.writer(written, quoting=csv.QUOTE_ALL if odd else csv.QUOTE_MINIMAL).writerow([text])
    return written.getvalue().removesuffix("\r\n")


def _dot_text(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return '"' + "\\n".join(escaped.splitlines()) + '"'


def prism_number(number: fmpq | int) -> str:
    """PRISM's integers have 32 bits. Written as decimals, longer ones stay exact in Storm."""
    p, q = number.numerator, number.denominator
    return str(number) if max(abs(p), q) < 2**31 else f"{p}.0/{q}.0"


def prism_updates(row: Distribution) -> str:
    """The right side of a command."""
    return " + ".join(f"{prism_number(p)}:(s'={to})" for to, p in row.items())


def prism_any_of(states: Sequence[int]) -> str:
    """A condition, bracketed in halves, as the readers recurse on each operator."""
    if len(states) <= 8:
        return " | ".join(f"s={state}" for state in states) or "false"
    half = len(states) // 2
    return f"({prism_any_of(states[:half])}) | ({prism_any_of(states[half:])})"
