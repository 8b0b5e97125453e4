"""The simulated facts of a card board whose players share one deck, which is dealt out."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
from flint import arb

from chancework.analyses.length import MAY_NOT_END, Length
from chancework.analyses.players import check_players
from chancework.common.errors import Limit, TooLarge
from chancework.facts.declarations import PROBABILITY, fact, so_many_players
from chancework.facts.grades import Estimate, Undefined
from chancework.facts.sampling import generator, mean_estimate, share_estimate
from chancework.kinds.kind import Show
from chancework.kinds.races.cards.rules import CardRules
from chancework.kinds.races.cards.simulation import Dealer, Played
from chancework.kinds.races.simulated import SEED, SimulatedRace

DEALT_MOVES = Limit(2_000, "moves in an average game that is dealt a million times")
DEALT_PLAYERS = Limit(200, "players who share a dealt deck")
DEALT_GAMES, TRIAL_GAMES = 1_000_000, 200
STORED_DEALT, STORED_DEALT_PLAYERS, STORED_DEALT_TURNS = (1, 2), 6, 100


class DealtDeck(SimulatedRace[CardRules]):
    @cached_property
    def _deals(self) -> dict[int, Played]:
        return {}

    @fact(
        "dealt_expected_moves/PLAYERS",
        "Mean number of moves with {PLAYERS}, deck dealt",
        PLAYERS=so_many_players,
    )
    def dealt_expected_moves(self, players: int) -> Estimate | Undefined | float:
        """`expected_moves` with one shared deck, dealt out and reshuffled whole when empty."""
        check_players(players)
        played = self._dealt(players)
        if played.hopeless:
            return math.inf
        if self.absorption.trapped.any():
            return Undefined("every simulated game ended, but some deal may trap all the players")
        return mean_estimate(played.moves, SEED)

    @fact(
        "dealt_change/PLAYERS",
        "Relative change in length by dealing, with {PLAYERS}",
        PLAYERS=so_many_players,
    )
    def dealt_change(self, players: int) -> Estimate | Undefined:
        """`dealt_expected_moves` over `expected_moves`, less 1: negative if dealing is quicker."""
        if not isinstance(self.dealt_expected_moves(players), Estimate):
            return MAY_NOT_END
        replaced = float(self.fact(f"expected_moves/{players}"))
        return mean_estimate(self._dealt(players).moves / replaced - 1, SEED)

    @fact(
        "dealt_win_chance/PLAYERS/SEAT",
        "Probability that player {SEAT} of {PLAYERS} wins, deck dealt",
        PROBABILITY,
    )
    def dealt_win_chance(self, players: int, seat: int) -> Estimate:
        """`win_chance` with one shared deck that is dealt out."""
        check_players(players, seat)
        moves = self._dealt(players).moves
        wins = (moves > 0) & ((moves - 1) % players == seat - 1)
        return share_estimate(wins.sum(), len(moves), SEED)

    def _dealt(self, players: int) -> Played:
        if DEALT_PLAYERS.check(players) not in self._deals:
            # A short trial first: a game that ends with replacement may go on for ever when dealt.
            trial = self._deal(TRIAL_GAMES, players, 15 * DEALT_MOVES.most)
            DEALT_MOVES.check(math.ceil(trial.moves.mean()))
            self._deals[players] = self._deal(DEALT_GAMES, players, 100 * DEALT_MOVES.most)
        return self._deals[players]

    def _deal(self, games: int, players: int, most_moves: int) -> Played:
        trapped = self.absorption.trapped
        dealer = Dealer(self.rules, trapped if trapped.any() else None)
        random = generator(SEED, f"{games} games dealt to {players}")
        played = dealer.play(games, players, most_moves, random, dealt=True)
        if np.count_nonzero(played.moves) + played.hopeless < games:
            raise TooLarge(
                f"with the deck dealt out, a game was not over after {most_moves:,} moves"
            )
        return played

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        if self.absorption.time.minimum is None:
            return
        mean = Length.of(self.model).expected_turns()
        usual = STORED_DEALT if isinstance(mean, float) or arb(mean) < STORED_DEALT_TURNS else ()
        for players in sorted({*usual, *show.player_counts}):
            if players <= STORED_DEALT_PLAYERS:
                yield from (f"dealt_expected_moves/{players}", f"dealt_change/{players}")
                yield from (f"dealt_win_chance/{players}/{seat}" for seat in range(1, players + 1))

    def plot_data(self) -> dict[str, Any]:
        """`dealt` holds the shares of one player's dealt games that end on the drawn turns."""
        data = super().plot_data()
        with suppress(TooLarge):
            if 1 in self._deals:
                turns = Length.of(self.model).drawn_turns
                counts = np.bincount(self._deals[1].moves, minlength=turns[-1] + 1)
                data["dealt"] = (counts[turns] / DEALT_GAMES).tolist()
        return data
