"""Playing a dice board at random. It reads the rules alone, so it is a check on the matrix."""

from itertools import count

import numpy as np

from chancework.kinds.races.board.rules import BoardRules
from chancework.markov.chain import Array, Mask


def play(rules: BoardRules, games: int, most_turns: int, random: np.random.Generator) -> Array:
    """The number of turns of each game, or 0 where it had not ended after `most_turns`."""
    goal = rules.squares
    jump, penalty = np.arange(goal + 1), np.zeros(goal + 1, int)
    jump[list(rules.jumps)] = list(rules.jumps.values())
    penalty[list(rules.lose_turns)] = list(rules.lose_turns.values())
    lengths, playing = np.zeros(games, int), np.arange(games)
    squares, lost = np.full(games, rules.start), np.zeros(games, int)
    for turn in range(1, most_turns + 1):
        squares, arrived = _turn(rules, jump, squares, random)
        if rules.lose_turns:
            lost[playing] += penalty[squares] * arrived
        over = squares == goal
        lengths[playing[over]] = turn
        playing, squares = playing[~over], squares[~over]
        if not len(playing):
            break
    return np.where((lengths > 0) & (lengths + lost <= most_turns), lengths + lost, 0)


def _turn(
    rules: BoardRules, jump: Array, began: Array, random: np.random.Generator
) -> tuple[Array, Mask]:
    """Where each player's turn ends, and whether they arrived there in it."""
    rolled, squares, arrived = _roll(rules, jump, began, random)
    rolling = np.arange(len(began))
    for number in count(1) if rules.roll_again else ():
        rolling = rolling[np.isin(rolled, rules.roll_again)]
        if number == rules.forfeit_on_roll:
            squares[rolling], arrived[rolling] = began[rolling], False
            break
        rolling = rolling[squares[rolling] != rules.squares]
        if not len(rolling):
            break
        rolled, squares[rolling], moved = _roll(rules, jump, squares[rolling], random)
        arrived[rolling] |= moved
    return squares, arrived


def _roll(
    rules: BoardRules, jump: Array, squares: Array, random: np.random.Generator
) -> tuple[Array, Array, Mask]:
    """Each player's total, the square on which it leaves them, and whether it moved them."""
    rolled: Array = sum(random.choice(faces, len(squares)) for faces in rules.all_dice)  # type: ignore[assignment]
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
    return rolled, np.where(stays, squares, moved), ~stays
