"""The registry of kinds. A kind's module is imported only when a study asks for it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from chancework.kinds.kind import Game

KINDS = {
    "board": "races.board.facts.Board",
    "card_board": "races.cards.facts.CardBoard",
    "game": "game.facts.PythonGame",
    "chain": "chains.chain.facts.AnyChain",
    "text": "chains.text.facts.LetterChain",
    "magic_graph": "chains.magic_graph.facts.MagicGraph",
    "branching": "chains.branching.Branching",
    "patterns": "contests.patterns.facts.Patterns",
    "dice": "contests.dice.facts.Dice",
    "bingo": "contests.bingo.Bingo",
    "throws": "contests.throws.Throws",
    "truel": "contests.truel.facts.Truel",
    "dilemma": "contests.dilemma.facts.Dilemma",
    "button_men": "contests.button_men.facts.ButtonMen",
    "shuffle": "mixing.shuffle.facts.Shuffle",
    "amidakuji": "mixing.amidakuji.facts.Amidakuji",
    "random_walk": "processes.random_walk.RandomWalk",
    "brownian": "processes.brownian.Brownian",
    "inequalities": "processes.inequalities.Inequalities",
    "large_numbers": "processes.large_numbers.LargeNumbers",
    "bertrand": "processes.bertrand.Bertrand",
    "annealing": "processes.annealing.Annealing",
    "greenberg_hastings": "processes.greenberg_hastings.GreenbergHastings",
    "voter": "processes.voter.facts.Voter",
}
ALIKE_IN = {"board": ("squares",)}
"""The keys that a study shares with any that may be a variant of it, beside its kind."""


def game_class(kind: str) -> "type[Game[Any]]":
    """The class of a kind, imported on demand."""
    module, _, name = KINDS[kind].rpartition(".")
    return getattr(import_module(f"{__name__}.{module}"), name)
