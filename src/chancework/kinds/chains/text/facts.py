"""The facts of a text, beside those of its chain."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from flint import fmpq

from chancework.exhibits.exhibit import Stored, Table, square
from chancework.facts.declarations import PROBABILITY, fact
from chancework.facts.grades import Undefined
from chancework.kinds.chains.game import ChainGame
from chancework.kinds.chains.text.rules import TextRules
from chancework.kinds.kind import Show
from chancework.markov.chain import Chain
from chancework.markov.reals import Real
from chancework.markov.stationary import LongRun

_STORED_CLASSES, _PRINTED_CLASSES = 40, 15


class LetterChain(ChainGame[TextRules]):
    """The chain of the classes of neighbouring characters in a text."""

    rules_model = TextRules

    def _chain_of(self, *tallies: Mapping[str, Mapping[str, int]]) -> Chain:
        names, rows = self.rules.states, []
        for name in names:
            row = [sum(one.get(name, {}).get(to, 0) for one in tallies) for to in names]
            total = sum(row)
            rows.append({to: fmpq(count, total) for to, count in enumerate(row) if count})
        return Chain.from_rows(names, rows)

    def build_chain(self) -> Chain:
        return self._chain_of(self.rules.counts)

    @fact("count/A/B", "Number of times that {B} follows {A}")
    def count(self, first: str, rest: str) -> int:
        """The number of times that a character of class B follows one of class A."""
        first, second = map(self.chain.name, self.pair(first, rest))
        return self.rules.counts.get(first, {}).get(second, 0)

    @fact("pairs", "Number of pairs of characters")
    def pairs(self) -> int:
        """The number of pairs counted."""
        return sum(sum(row.values()) for row in self.rules.counts.values())

    @fact("gap_pairs", "Number of pairs across gaps")
    def gap_pairs(self) -> int:
        """The number of pairs in `across_gaps`, which the chain drops."""
        return sum(sum(row.values()) for row in (self.rules.across_gaps or {}).values())

    @fact("pair_share/A/B", "Share of pairs in which {B} follows {A}", PROBABILITY)
    def pair_share(self, first: str, rest: str) -> fmpq:
        """The share of `count/A/B` in `pairs`."""
        return fmpq(self.count(first, rest), self.pairs())

    @fact("gap_share/A/B", "Share of gaps that lead from {A} to {B}", PROBABILITY)
    def gap_share(self, first: str, rest: str) -> fmpq | Undefined:
        """The share of `gap_pairs` that lead from class A to class B."""
        first, second = map(self.chain.name, self.pair(first, rest))
        if not (self.rules.across_gaps and self.gap_pairs()):
            return Undefined("the study has no pairs `across_gaps`")
        return fmpq(self.rules.across_gaps.get(first, {}).get(second, 0), self.gap_pairs())

    @fact("frequency/A", "Frequency of {A} in the text", PROBABILITY)
    def frequency(self, name: str) -> fmpq | Undefined:
        """The share of class A among the characters that are in a class."""
        characters = self.rules.characters or {}
        if not (total := sum(characters.values())):
            return Undefined("the study gives no `characters`")
        return fmpq(characters.get(self.chain.name(self.state(name)), 0), total)

    @cached_property
    def _joined(self) -> LongRun:
        return LongRun(self._chain_of(self.rules.counts, self.rules.across_gaps or {}), self.start)

    @fact("joined_stationary/A", "Stationary probability of {A} with gaps closed", PROBABILITY)
    def joined_stationary(self, name: str) -> Real | Undefined:
        """`stationary/A` if dropped characters are deleted, not their pairs."""
        state = self.state(name)
        if self.rules.across_gaps is None or not self.start and len(self._joined.closed) > 1:
            return Undefined("the study gives no `across_gaps`, or no `start`")
        return self._joined.share(state)

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        yield from ("pairs", "gap_pairs")
        names = self.rules.states[:_STORED_CLASSES]
        for tally in ("count", "pair_share", "gap_share") if self.gap_pairs() else ("count",):
            yield from (f"{tally}/{first}/{second}" for first in names for second in names)
        yield from (
            f"{fact}/{name}" for fact in ("frequency", "joined_stationary") for name in names
        )

    @classmethod
    def tables(cls, stored: Stored[TextRules]) -> Iterator[Table]:
        yield from super().tables(stored)
        names = stored.rules.states[:_STORED_CLASSES]
        yield square(stored, "counts", "The pairs, by class.", "count", names)
        columns = {"Stationary probability": "stationary/{}", "Share of characters": "frequency/{}"}
        if any((stored.rules.across_gaps or {}).values()):
            columns["Stationary probability, gaps closed"] = "joined_stationary/{}"
        caption = "The stationary distribution beside the frequencies in the text."
        printed = range(min(len(names), _PRINTED_CLASSES))
        yield Table("shares", caption, *stored.grid("State", names, columns), printed)
