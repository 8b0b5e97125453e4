"""The facts of the amounts that a chain earns step by step."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from flint import fmpq

from chancework.common.errors import InputError, nearest, quoted
from chancework.facts.declarations import fact
from chancework.facts.grades import Undefined
from chancework.kinds.chains.first_passage import NO_START, Answer
from chancework.kinds.chains.formula import RewardFormula
from chancework.kinds.kind import Analysis, Show
from chancework.markov.reals import Real

if TYPE_CHECKING:
    from chancework.kinds.chains.game import ChainGame  # noqa: F401


class Rewards(Analysis["ChainGame"]):
    def typed(self, name: str) -> dict[int, str]:
        """The amounts of the named reward, by state."""
        if name not in (rewards := self.game.rules.rewards):
            hint = nearest(name, rewards) if rewards else "the study has no `rewards`"
            raise InputError(f"there is no reward {quoted(name)}; {hint}")
        return {self.game.state(state): amount for state, amount in rewards[name].items()}

    def _amounts(self, name: str) -> dict[int, fmpq]:
        return {state: self.game.rules.value_of(text) for state, text in self.typed(name).items()}

    @fact(
        "expected_reward/NAME",
        "Mean total reward “{NAME}”",
        RewardFormula(lambda f, reward: f.expected_reward(reward)),
    )
    def expected_reward(self, name: str) -> Answer:
        """The mean total of a reward before a target is reached; `inf` if it grows for ever."""
        amounts = self._amounts(name)
        if not self.game.start:
            return NO_START
        total = self.game.absorption.expected_reward(amounts)
        is_undefined = isinstance(total, float) and math.isnan(total)
        return (
            Undefined("the total may swing for ever, or go to either side")
            if is_undefined
            else total
        )

    @fact(
        "reward_per_step/NAME",
        "Long-run reward “{NAME}” per step",
        RewardFormula(lambda f, reward: f.mean_reward(reward)),
    )
    def reward_per_step(self, name: str) -> Real | Undefined:
        """The long-run mean of a reward a step. Targets do not stop the chain."""
        amounts = self._amounts(name)
        if not self.game.start and len(self.game.long_run.closed) > 1:
            return NO_START
        return self.game.long_run.mean_reward(amounts)

    def stored(self, show: Show) -> Iterator[str]:
        for name in self.game.rules.rewards:
            yield from (f"expected_reward/{name}", f"reward_per_step/{name}")
