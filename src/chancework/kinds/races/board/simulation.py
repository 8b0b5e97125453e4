"""Playing a dice board at random. It reads the rules alone, so it is a check on the matrix."""

from collections.abc import Callable
from functools import partial
from itertools import count

import numpy as np

from chancework.kinds.races.board.rules import BoardRules
from chancework.markov.chain import Array, Mask

Move = Callable[[Array, Array], tuple[Array, Mask]]
_TABLED_MOVES = 1_000_000


def play(rules: BoardRules, games: int, most_turns: int, random: np.random.Generator) -> Array:
    """The number of turns of each game, or 0 where it had not ended after `most_turns`."""
    goal = rules.squares
    jump, penalty = np.arange(goal + 1), np.zeros(goal + 1, int)
    jump[list(rules.jumps)] = list(rules.jumps.values())
    penalty[list(rules.lose_turns)] = list(rules.lose_turns.values())
    move = _tabled(rules, partial(_move, rules, jump))
    lengths, playing = np.zeros(games, int), np.arange(games)
    squares, lost = np.full(games, rules.start), np.zeros(games, int)
    for turn in range(1, most_turns + 1):
        squares, arrived = _turn(rules, move, squares, random)
        if rules.lose_turns:
            lost[playing] += penalty[squares] * arrived
        going = squares != goal
        lengths[playing[~going]] = turn
        playing, squares = playing[going], squares[going]
        if not len(playing):
            break
    return np.where((lengths > 0) & (lengths + lost <= most_turns), lengths + lost, 0)


def _turn(
    rules: BoardRules, move: Move, began: Array, random: np.random.Generator
) -> tuple[Array, Mask]:
    """Where each player's turn ends, and whether they arrived there in it."""
    rolled = _roll(rules, len(began), random)
    squares, arrived = move(began, rolled)
    rolling = np.arange(len(began))
    for number in count(1) if rules.roll_again else ():
        rolling = rolling[np.isin(rolled, rules.roll_again)]
        if number == rules.forfeit_on_roll:
            squares[rolling], arrived[rolling] = began[rolling], False
            break
        rolling = rolling[squares[rolling] != rules.squares]
        if not len(rolling):
            break
        rolled = _roll(rules, len(rolling), random)
        squares[rolling], moved = move(squares[rolling], rolled)
        arrived[rolling] |= moved
    return squares, arrived


def _roll(rules: BoardRules, players: int, random: np.random.Generator) -> Array:
    return sum(random.choice(faces, players) for faces in rules.all_dice)  # type: ignore[return-value]


def _tabled(rules: BoardRules, move: Move) -> Move:
    """The same moves, worked out once for every square and total unless those are too many."""
    least, most = (sum(map(extreme, rules.all_dice)) for extreme in (min, max))
    totals = most - least + 1
    if totals * rules.squares > _TABLED_MOVES:
        return move
    begins, above_least = np.divmod(np.arange((rules.squares + 1) * totals), totals)
    ends, moved = move(begins, above_least + least)

    def looked_up(squares: Array, rolled: Array) -> tuple[Array, Mask]:
        places = squares * totals + rolled - least
        return ends.take(places), moved.take(places)

    return looked_up


def _move(rules: BoardRules, jump: Array, squares: Array, rolled: Array) -> tuple[Array, Mask]:
    """The square on which each player's total leaves them, and whether it moved them."""
    moved = squares + rolled
    excess = np.maximum(moved - rules.squares, 0)
    moved -= excess * (2 if rules.finish == "bounce" else 1)
    moved = np.maximum(moved, np.minimum(squares, rules.start))
    stays = (excess > 0) & (rules.finish == "exact") | (rolled <= 0) & (moved == squares)
    if rules.enter_on:
        stays |= (squares == rules.start) & ~np.isin(rolled, rules.enter_on)
    moved = jump[moved]
    while rules.chain_jumps and (jump[moved] != moved).any():
        moved = jump[moved]
    return np.where(stays, squares, moved), ~stays
