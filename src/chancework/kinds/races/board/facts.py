"""A dice board, and the analyses that it holds beside those of every race."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from chancework.common.errors import TooLarge, listed
from chancework.exhibits.style import counted
from chancework.kinds.edits import Patch
from chancework.kinds.kind import analysis
from chancework.kinds.length import GameLength
from chancework.kinds.races.board import exhibits
from chancework.kinds.races.board.edits import BoardEditor, patched
from chancework.kinds.races.board.jump_worth import JumpWorth
from chancework.kinds.races.board.model import board_chain
from chancework.kinds.races.board.plan import board_page
from chancework.kinds.races.board.roll_by_roll import (
    RollByRollLength,
    WholeTurns,
    determinant_scale,
)
from chancework.kinds.races.board.rules import BoardRules
from chancework.kinds.races.board.simulation import play
from chancework.kinds.races.jumps import Jumps
from chancework.kinds.races.race import Race
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.absorption.generating_function import GeneratingFunction
from chancework.markov.chain import Array, Chain

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COMPARED_SQUARES = 200  # past this, two players cost more than all other columns of a sweep


class Board(Race[BoardRules]):
    """A race with dice along numbered squares, with ladders and chutes."""

    rules_model = BoardRules
    editor = BoardEditor
    tables, figures = staticmethod(exhibits.tables), staticmethod(exhibits.figures)

    def __init__(self, rules: BoardRules, chain: Chain | None = None) -> None:
        super().__init__(rules, chain)
        self.start, self.goal = rules.start, rules.squares

    def build_chain(self) -> Chain:
        return board_chain(self.rules)

    def play(self, games: int, most_turns: int, random: np.random.Generator) -> Array:
        return play(self.rules, games, most_turns, random)

    def page(self, title: str, paper: tuple[float, float]) -> "Figure":
        return board_page(self.rules, title, paper)

    def varied(self, patch: Patch) -> "Board":
        """This board with the keys of a study that extends it."""
        return Board(patched(self.rules, patch)) if patch else self

    def summary(self) -> str | None:
        if not isinstance(jumps := self.rules.jumps, Jumps) or (left_out := jumps.left_out) is None:
            return None
        up = sum(end > start for start, end in jumps.items())
        counts = {"square": self.goal, "ladder": up, "chute": len(jumps) - up}
        read = ", ".join(counted(count, thing) for thing, count in counts.items())
        return read + f"; left out the numbers under {listed(left_out)}" * bool(left_out)

    @cached_property
    def absorption(self) -> Absorption:
        if self.rules.rolls_freely:
            return WholeTurns(self.length)
        return super().absorption

    @cached_property
    def generating_function(self) -> GeneratingFunction:
        return GeneratingFunction(self.absorption, determinant_scale(self.rules))

    @analysis
    def length(self) -> GameLength:
        return RollByRollLength(self) if self.rules.rolls_freely else GameLength(self)

    @analysis
    def jumps(self) -> JumpWorth:
        return JumpWorth(self)

    def headline(self) -> list[str]:
        try:
            return super().headline()
        except TooLarge:
            if not self.rules.rolls_freely:
                raise
            return ["expected_turns", "deviation_turns", "finish_chance"]

    def compared(self) -> list[str]:
        return super().compared() + ["win_chance/2/1"] * (self.goal <= _COMPARED_SQUARES)
