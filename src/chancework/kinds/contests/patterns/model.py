"""Races between words in a stream of independent letters, by two independent methods.

Here a word is a string with one character a letter, whatever the letters are called.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from operator import mul

from flint import fmpq, fmpq_mat

from chancework.kinds.contests.pairings import Odds
from chancework.markov.chain import Chain
from chancework.markov.explore import explore

_NEVER = fmpq(0)


class Overlaps:
    """Conway's formula, for any probabilities of the letters.

    See Li, A martingale approach to the study of occurrence of sequence patterns (1980).
    """

    def __init__(self, letters: Mapping[str, fmpq]) -> None:
        self.letters = letters
        self._absent = {letter for letter, p in letters.items() if not p}
        self._prizes = cache(self._endings)
        self.wait = cache(lambda word: self.overlap(word, word))  # in letters, for a possible word

    def possible(self, word: str) -> bool:
        return self._absent.isdisjoint(word)

    def probability(self, word: str) -> fmpq:
        return math.prod(self.letters[letter] for letter in word)

    def _endings(self, word: str) -> list[tuple[str, fmpq]]:
        prizes = accumulate((1 / self.letters[letter] for letter in reversed(word)), mul)
        return [(word[-size:], prize) for size, prize in enumerate(prizes, 1)]

    def overlap(self, ending: str, beginning: str) -> fmpq:
        """The sum of 1/probability over the endings of one word that begin the other."""
        prizes = self._prizes(ending)
        return sum((prize for end, prize in prizes if beginning.startswith(end)), _NEVER)

    def _blocked(self, word: str, rival: str) -> bool:
        """Whether the word can never finish, alone or in a tie, as early as its rival."""
        return not self.possible(word) or rival in word[:-1]

    def odds(self, one: str, other: str) -> Odds:
        first, second = not self._blocked(one, other), not self._blocked(other, one)
        if one == other or not (first and second):
            wins, losses = fmpq(int(first > second)), fmpq(int(second > first))
            return Odds(wins, 1 - wins - losses, losses)
        lead = self.wait(other) - self.overlap(other, one)
        wins = lead / (lead + self.wait(one) - self.overlap(one, other))
        # A word that ends in its rival cannot finish without it.
        if one.endswith(other):
            return Odds(_NEVER, wins, 1 - wins)
        if other.endswith(one):
            return Odds(wins, 1 - wins, _NEVER)
        return Odds(wins, _NEVER, 1 - wins)

    def race(self, words: Sequence[str]) -> tuple[dict[str, fmpq], fmpq]:
        """With all at once: each word's probability to be the longest that ends the race, and the
        race's expected length. One word at least must be possible."""
        live = [word for word in words if not any(self._blocked(word, rival) for rival in words)]
        system = [[self.overlap(last, word) for last in live] + [-1] for word in live]
        system.append([1] * len(live) + [0])
        *shares, length = fmpq_mat(system).solve(fmpq_mat([[0]] * len(live) + [[1]])).entries()
        return dict(zip(live, shares, strict=True)), length


def race_chain(
    letters: Mapping[str, fmpq], words: Sequence[str], name: Callable[[str], str]
) -> Chain:
    """A state is the longest ending of the stream that begins a word, or a word that finished."""
    finishing = set(words)
    beginnings = {word[:size] for word in words for size in range(len(word) + 1)}

    def step(state: str) -> Iterator[tuple[str, fmpq]]:
        if state in finishing:
            return
        endings = [state[cut:] for cut in range(len(state) + 1) if state[cut:] in beginnings]
        for letter, p in letters.items():
            begun = [ending + letter for ending in endings if ending + letter in beginnings]
            finished = [word for word in begun if word in finishing]
            yield (finished or begun or [""])[0], p

    return explore([""], step, name)
