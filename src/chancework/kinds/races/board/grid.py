"""Where the squares of a dice board lie. A square's side is 1."""

import math
from typing import NamedTuple, Self

import numpy as np

from chancework.kinds.races.board.rules import BoardRules
from chancework.markov.chain import Array


def shape(rules: BoardRules) -> tuple[int, int]:
    """The columns and rows of the board in a figure."""
    near_square = max(math.ceil(math.sqrt(rules.squares)), min(rules.squares, 5))
    even = [c for c in range(near_square, near_square * 3 // 2 + 1) if rules.squares % c == 0]
    columns = min(rules.columns or (even or [near_square])[0], rules.squares)
    return columns, math.ceil(rules.squares / columns)


class Grid(NamedTuple):
    """Square 1 is at the bottom left, and each row turns back. Square 0 is left of it, or below."""

    first: int
    goal: int
    columns: int
    zero_below: bool = False
    rim: float = 0  # room above and below the squares

    @classmethod
    def of(cls, rules: BoardRules) -> Self:
        return cls(rules.first_square, rules.squares, shape(rules)[0])

    @property
    def squares(self) -> range:
        return range(self.first, self.goal + 1)

    @property
    def rows(self) -> int:
        return math.ceil(self.goal / self.columns)

    @property
    def corners(self) -> tuple[Array, Array]:
        """The lower left and the upper right of the drawing."""
        low = np.minimum(self.centre(self.first) - 0.5, (0, -self.rim))
        return low, np.array([self.columns, self.rows + self.rim])

    def centre(self, square: int) -> Array:
        if not square:
            return np.array([0.5, -0.5] if self.zero_below else [-0.5, 0.5])
        row, along = divmod(square - 1, self.columns)
        return np.array([(self.columns - 1 - along if row % 2 else along) + 0.5, row + 0.5])
