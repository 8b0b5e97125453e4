"""The facts of the `amidakuji` kind."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count, islice
from typing import TYPE_CHECKING, Any

from flint import fmpq

from chancework.analyses.players import NO_RACE
from chancework.analyses.registry import model_facts
from chancework.common.errors import InputError, Limit
from chancework.facts.declarations import BY_TURN, COUNTS_TURNS, PROBABILITY, OneOfMany, fact
from chancework.facts.grades import Undefined
from chancework.kinds.kind import Game, Show
from chancework.kinds.mixing.amidakuji import exhibits, model, random_rungs
from chancework.kinds.mixing.amidakuji.random_rungs import FAIR
from chancework.kinds.mixing.amidakuji.rules import LadderRules
from chancework.kinds.mixing.orders import OrderWalk
from chancework.markov.chain import Chain
from chancework.markov.explore import explore
from chancework.markov.reals import Real
from chancework.markov.transient import TransientDistribution
from chancework.model.model import Model

if TYPE_CHECKING:
    from click import Command

MATCHED_LINES = Limit(9, "lines whose every matching is followed")
STORED_MATCHED_LINES = 8
_RANDOM = Undefined("the rungs are random; give `rungs` or `lands`, or ask for `land_chance`")
_CURVE_POINTS = 120


@OneOfMany
def _A_SHORTEST_LADDER(game: "Amidakuji", rungs: list[str]) -> bool:
    lines, own = game.rules.lines, model.shortest(game._lands or ())
    if len(rungs) != len(own) or not {*rungs} <= {*map(str, range(1, lines))}:
        return False
    return model.trace(lines, list(map(int, rungs))) == model.trace(lines, own)


class Amidakuji(Game[LadderRules]):
    """A ladder lottery: each player follows a line down and crosses every rung on the way."""

    rules_model = LadderRules
    tables, figures = staticmethod(exhibits.tables), staticmethod(exhibits.figures)

    @cached_property
    def _lands(self) -> list[int] | None:
        """None where the rungs are random."""
        rules = self.rules
        if rules.is_random:
            return None
        return list(rules.lands or model.trace(rules.lines, rules.rungs_in_turn))

    @cached_property
    def _matchings(self) -> OrderWalk:
        lines = MATCHED_LINES.check(self.rules.lines)
        # On one line no rung fits, and the ladder stays as it is.
        ladders = [[rung] for rung in range(1, lines)] or [[]]
        moves = (tuple(end - 1 for end in model.trace(lines, rungs)) for rungs in ladders)
        return OrderWalk(lines, dict.fromkeys(moves, fmpq(1, len(ladders))))

    def _on_ladder(self, line: int) -> int:
        if not 1 <= line <= self.rules.lines:
            raise InputError(f"the lines run from 1 to {self.rules.lines}")
        return line

    def build_chain(self) -> Chain:
        """The line of one path, from one random rung to the next."""
        lines = self.rules.lines

        def step(line: int) -> list[tuple[int, fmpq]]:
            crossings = [(to, fmpq(1, lines - 1)) for to in (line - 1, line + 1) if 0 < to <= lines]
            return [*crossings, (line, 1 - sum((chance for _, chance in crossings), fmpq(0)))]

        return explore(range(1, lines + 1), step)

    def build_model(self) -> Model:
        meaningless = {"after_steps": "it depends on the line; ask for `step_chance`"} | NO_RACE
        if self._lands:
            meaningless = dict.fromkeys(model_facts(), "the rungs are fixed, so nothing is random")
        return Model(lambda: self.chain, {0: fmpq(1)}, [], stops=False, meaningless=meaningless)

    @fact("lands/LINE", "End of the path from line {LINE}")
    def lands(self, line: int) -> int | Undefined:
        """The line on which the path from LINE ends."""
        self._on_ladder(line)
        return self._lands[line - 1] if self._lands else _RANDOM

    @fact("fewest_rungs", "Fewest rungs for the same permutation")
    def fewest_rungs(self) -> int | Undefined:
        """The fewest rungs of a ladder with the same landings."""
        return model.crossings(self._lands) if self._lands else _RANDOM

    @fact("shortest_ladder", "Rungs of a shortest ladder", _A_SHORTEST_LADDER)
    def shortest_ladder(self) -> list[int] | Undefined:
        """The rungs of one such ladder, from the top."""
        return model.shortest(self._lands) if self._lands else _RANDOM

    @fact(
        "land_chance/RUNGS/FROM/TO",
        "Probability that {RUNGS} rungs lead line {FROM} to line {TO}",
        PROBABILITY,
        BY_TURN,
    )
    def land_chance(self, rungs: int, start: int, end: int) -> Real:
        """The probability that so many random rungs lead FROM to TO."""
        start, end = self._on_ladder(start), self._on_ladder(end)
        return random_rungs.landing_probability(self.rules.lines, rungs, start, end)

    @fact(
        "line_distance/RUNGS",
        "Worst line's distance from uniform at {RUNGS} rungs",
        PROBABILITY,
        BY_TURN,
    )
    def line_distance(self, rungs: int) -> Real:
        """The largest total variation of a line's landing from uniform."""
        return random_rungs.line_distance(self.rules.lines, rungs)

    @fact("rungs_needed", "Rungs needed to mix each line", COUNTS_TURNS)
    def rungs_needed(self) -> int | Undefined:
        """The fewest random rungs with a `line_distance` of 0.01 or less."""
        if self.rules.lines == 2:
            return Undefined("on two lines the number of rungs alone decides the outcome")
        return random_rungs.rungs_needed(self.rules.lines) if self.rules.lines > 1 else 0

    @fact(
        "matching_distance/RUNGS",
        "Permutation's distance from uniform at {RUNGS} rungs",
        PROBABILITY,
        BY_TURN,
    )
    def matching_distance(self, rungs: int) -> Real:
        """The total variation of the whole matching from uniform."""
        return self._matchings.distance(rungs)

    @fact(
        "tossed_distance/RUNGS",
        "Permutation's distance from uniform at {RUNGS} rungs, with a coin toss",
        PROBABILITY,
        BY_TURN,
    )
    def tossed_distance(self, rungs: int) -> Real:
        """The same, when a coin toss decides whether to add one rung."""
        return self._matchings.distance(rungs, toss=True)

    @fact(
        "tossed_rungs_needed", "Rungs needed to mix the permutation, with a coin toss", COUNTS_TURNS
    )
    def tossed_rungs_needed(self) -> int | Undefined:
        """The fewest rungs with a `tossed_distance` of 0.01 or less."""
        rungs = next(k for k in count() if not self._matchings.rough_distance(k, True) > FAIR)
        if self._matchings.rough_distance(rungs, True) <= FAIR:
            return rungs
        return Undefined(f"tossed_distance/{rungs} cannot be told from 0.01")

    @property
    def _few_lines(self) -> bool:
        return self.rules.lines <= STORED_MATCHED_LINES

    @cached_property
    def _telling_rungs(self) -> list[int]:
        """Some numbers of rungs, from few to enough."""
        needed = self.fact("tossed_rungs_needed" if self._few_lines else "rungs_needed").value
        enough = max(int(needed or 0), 3)  # type: ignore[arg-type]
        return sorted({min(self.rules.lines, enough), *(-(-enough // part) for part in (4, 2, 1))})

    def headline(self) -> list[str]:
        if self.rules.is_random:
            return ["rungs_needed", *["tossed_rungs_needed"] * self._few_lines]
        shown = range(1, min(self.rules.lines, 20) + 1)
        return ["fewest_rungs", *(f"lands/{line}" for line in shown)]

    def compared(self) -> list[str]:
        if self.rules.is_random:
            return ["rungs_needed", "tossed_rungs_needed"]
        return ["fewest_rungs", "lands/1"]

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        lines = self.rules.lines
        if not self.rules.is_random:
            yield from (f"lands/{line}" for line in range(1, lines + 1))
            yield from ["shortest_ladder"] * (lines <= exhibits.DRAWN_LINES)
            return
        names = ["line_distance", *["matching_distance", "tossed_distance"] * self._few_lines]
        for rungs in sorted({*self._telling_rungs, show.turns} - {0}):
            yield from (f"land_chance/{rungs}/1/{end}" for end in (1, lines))
            yield from (f"{name}/{rungs}" for name in names)

    def float_answers(self) -> dict[str, float]:
        lines = self.rules.lines
        if self._lands:
            return {"fewest_rungs": len(model.shortest(self._lands))}
        steps = TransientDistribution(self.chain, {0: fmpq(1)}).float_steps()
        return {f"land_chance/{lines}/1/1": float(next(islice(steps, lines, None))[0])}

    def plot_data(self) -> dict[str, Any]:
        """For random rungs: the distances at the listed `rungs`, and where line 1 lands."""
        if not self.rules.is_random:
            return {}
        lines, last = self.rules.lines, self._telling_rungs[-1]
        rungs = range(0, last + 1, 1 + last // _CURVE_POINTS)
        data: dict[str, Any] = {
            "rungs": list(rungs),
            "line": [random_rungs.float_distance(lines, k) for k in rungs],
            "landings": {
                k: random_rungs.float_landings(lines, k)[0].tolist() for k in self._telling_rungs
            },
        }
        for name, toss in {"matching": False, "tossed": True}.items() if self._few_lines else ():
            data[name] = [float(self._matchings.rough_distance(k, toss)) for k in rungs]
        return data

    @classmethod
    def commands(cls) -> "list[Command]":
        from chancework.kinds.mixing.amidakuji.draw import draw

        return [draw]
