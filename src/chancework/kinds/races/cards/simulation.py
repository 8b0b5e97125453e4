"""Playing a card board at random, many games at once. It reads the rules and not the matrix."""

from typing import NamedTuple

import numpy as np

from chancework.common.errors import TooLarge
from chancework.kinds.races.cards.rules import CardRules
from chancework.kinds.races.rules import waits
from chancework.markov.chain import Array, Mask

BATCH_GAMES, BATCH_BYTES = 20_000, 2**24


class Played(NamedTuple):
    """For each game, its moves; 0 if it did not end. `hopeless` games were seen never to end."""

    moves: Array
    hopeless: int


class Repeated(NamedTuple):
    """For each game, its moves; 0 if it never ends. So many needed no card twice."""

    moves: Array
    in_first_deck: int


class Dealer:
    """`following[state, card]` is the next state. States are numbered as in the chain."""

    def __init__(self, rules: CardRules, trapped: Mask | None = None) -> None:
        self.goal, self.trapped = rules.goal, trapped
        self.following = _following(rules)
        kinds = np.arange(len(rules.cards), dtype=np.min_scalar_type(len(rules.cards)))
        self.deck = np.repeat(kinds, [card.copies for card in rules.cards])

    def play(
        self, games: int, players: int, most_moves: int, random: np.random.Generator, *, dealt: bool
    ) -> Played:
        """With `dealt` the players share one deck. Otherwise each card is put back."""
        sizes = self._batch_sizes(games, players)
        parts = [self._batch(size, players, most_moves, random, dealt) for size in sizes]
        return Played(np.concatenate([p.moves for p in parts]), sum(p.hopeless for p in parts))

    def repeat(
        self, games: int, players: int, most_moves: int, random: np.random.Generator
    ) -> Repeated:
        """The players share a deck that is shuffled once, and then used again in its order."""
        sizes = self._batch_sizes(games, players)
        parts = [self._repeated_batch(size, players, most_moves, random) for size in sizes]
        return Repeated(
            np.concatenate([p.moves for p in parts]), sum(p.in_first_deck for p in parts)
        )

    def _batch_sizes(self, games: int, players: int) -> list[int]:
        batch = min(BATCH_GAMES, BATCH_BYTES // (len(self.deck) + 8 * players))
        return [min(batch, games - done) for done in range(0, games, batch)]

    def _repeated_batch(
        self, games: int, players: int, most_moves: int, random: np.random.Generator
    ) -> Repeated:
        """A game is endless once it repeats itself, which Brent's method finds: each round is
        compared with the last whose number was a power of two."""
        size, decks = len(self.deck), random.permuted(np.tile(self.deck, (games, 1)), axis=1)
        states, drawn = np.zeros((players, games), np.intp), np.zeros(games, np.intp)
        moves, playing = np.zeros(games, int), np.arange(games)
        earlier_states, earlier_card = states.copy(), drawn.copy()
        for done in range(most_moves // players):
            for seat in range(players):
                now = states[seat, playing]
                after = self.following[now, decks[playing, drawn[playing] % size]]
                drawn[playing] += now < self.goal  # a lost turn draws no card
                states[seat, playing] = after
                moves[playing[after == self.goal]] = done * players + seat + 1
                playing = playing[after != self.goal]
            alike = playing[drawn[playing] % size == earlier_card[playing]]
            endless = alike[(states[:, alike] == earlier_states[:, alike]).all(axis=0)]
            if not len(playing := np.setdiff1d(playing, endless, assume_unique=True)):
                return Repeated(moves, int(np.count_nonzero((moves > 0) & (drawn <= size))))
            if not done & (done + 1):
                earlier_states, earlier_card = states.copy(), drawn % size
        raise TooLarge(f"with one order of the deck, a game was open after {most_moves:,} moves")

    def _batch(
        self, games: int, players: int, most_moves: int, random: np.random.Generator, dealt: bool
    ) -> Played:
        size, kinds = len(self.deck), self.following.shape[1]
        decks = np.tile(self.deck, games if dealt else 1)
        may_wait = len(self.following) > self.goal + 1
        left = np.full(games, size)  # undealt cards, where lost turns put the games out of step
        states, moves, hopeless = np.zeros((players, games), np.intp), np.zeros(games, int), 0
        playing = np.arange(games)
        for move in range(most_moves):
            seat = states[move % players]
            now = seat.take(playing)
            if not dealt:
                cards = decks.take(random.integers(size, size=len(playing)))
            elif may_wait:
                cards, draws = np.zeros(len(playing), np.intp), now < self.goal
                drawing = playing[draws]
                cards[draws] = _deal(decks, drawing * size, left[drawing], random)
                left[drawing] = (left[drawing] - 2) % size + 1
            else:
                cards = _deal(decks, playing * size, size - move % size, random)
            seat[playing] = now = self.following.take(now * kinds + cards)
            if (over := now == self.goal).any():
                moves[playing[over]] = move + 1
                playing = playing[~over]
            if self.trapped is not None and move % players == 0:
                stuck = self.trapped[states[:, playing]].all(axis=0)
                playing, hopeless = playing[~stuck], hopeless + int(stuck.sum())
            if not len(playing):
                break
        return Played(moves, hopeless)


def _deal(decks: Array, firsts: Array, left: Array | int, random: np.random.Generator) -> Array:
    """One step of Fisher and Yates's shuffle in each deck: a random undealt card goes behind."""
    chosen, last = firsts + random.integers(left, size=len(firsts)), firsts + (left - 1)
    cards = decks.take(chosen)
    decks[chosen], decks[last] = decks.take(last), cards
    return cards


def _following(rules: CardRules) -> Array:
    goal, names = rules.goal, np.array(["", *rules.spaces], object)
    here, waiting = np.arange(goal + 1), waits(rules.lose_turns)
    state = {standing: goal + 1 + i for i, standing in enumerate(waiting)}
    rests = [rules.landings.get(space, space) for space in range(goal + 1)]
    arrival = np.array([state.get((s, rules.lose_turns.get(s, 0)), s) for s in rests])
    sticky = np.isin(here, rules.sticky)
    sooner = np.array([state.get((space, left - 1), space) for space, left in waiting], int)
    columns = []
    for card in rules.cards:
        matches = names == card.name
        passed = matches.cumsum()
        reached = passed.searchsorted(passed + card.ahead if card.ahead else 1)
        frees = matches & bool(card.ahead)
        stays = (reached > goal) & (rules.finish == "exact") | sticky & ~frees
        column = np.where(stays, here, arrival[np.minimum(reached, goal)])
        columns.append(np.concatenate([column, sooner]))
    return np.column_stack(columns)
