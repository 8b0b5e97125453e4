"""The simulated facts of a card board whose deck is shuffled once, and reused in its order."""

from collections.abc import Iterator
from functools import cached_property

from chancework.analyses.players import check_players
from chancework.facts.declarations import PROBABILITY, fact, so_many_players
from chancework.facts.grades import Estimate, Undefined
from chancework.facts.sampling import generator, mean_estimate, share_estimate
from chancework.kinds.kind import Show
from chancework.kinds.races.cards.dealt import DEALT_MOVES, DEALT_PLAYERS, STORED_DEALT, DealtDeck
from chancework.kinds.races.cards.simulation import Dealer, Repeated
from chancework.kinds.races.simulated import GAMES, SEED

_FACTS = ("first_deck_chance", "unshuffled_finish_chance", "unshuffled_expected_moves")


class UnshuffledDeck(DealtDeck):
    @cached_property
    def _repeats(self) -> dict[int, Repeated]:
        return {}

    @fact(
        "first_deck_chance/PLAYERS",
        "Probability that one deck is enough for {PLAYERS}",
        PROBABILITY,
        PLAYERS=so_many_players,
    )
    def first_deck_chance(self, players: int) -> Estimate:
        """The probability that a dealt game ends before any card is needed a second time."""
        played = self._repeated(players)
        return share_estimate(played.in_first_deck, len(played.moves), SEED)

    @fact(
        "unshuffled_finish_chance/PLAYERS",
        "Probability that a game with {PLAYERS} ends, deck never reshuffled",
        PROBABILITY,
        PLAYERS=so_many_players,
    )
    def unshuffled_finish_chance(self, players: int) -> Estimate:
        """With the used cards played again in the same order, a game can go round for ever."""
        moves = self._repeated(players).moves
        return share_estimate((moves > 0).sum(), len(moves), SEED)

    @fact(
        "unshuffled_expected_moves/PLAYERS",
        "Mean number of moves with {PLAYERS}, deck never reshuffled, if the game ends",
        PLAYERS=so_many_players,
    )
    def unshuffled_expected_moves(self, players: int) -> Estimate | Undefined:
        """The mean number of moves in those of such games that do end."""
        moves = self._repeated(players).moves
        if len(ended := moves[moves > 0]) < 30:
            return Undefined("too few of the simulated games end")
        return mean_estimate(ended, SEED)

    def _repeated(self, players: int) -> Repeated:
        check_players(players)
        if DEALT_PLAYERS.check(players) not in self._repeats:
            random = generator(SEED, f"one order of the deck, for {players}")
            dealer = Dealer(self.rules)
            self._repeats[players] = dealer.repeat(GAMES, players, 10 * DEALT_MOVES.most, random)
        return self._repeats[players]

    def stored(self, show: Show) -> Iterator[str]:
        names = list(super().stored(show))
        yield from names
        for players in STORED_DEALT:
            if f"dealt_change/{players}" in names:
                yield from (f"{name}/{players}" for name in _FACTS)
