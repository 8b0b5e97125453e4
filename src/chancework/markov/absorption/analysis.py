"""A chain until its first passage to a target: the linear systems, and the distribution in time."""

from functools import cached_property

from chancework.markov.absorption.hitting import Hitting
from chancework.markov.absorption.time import AbsorptionTime


class Absorption(Hitting):
    @cached_property
    def time(self) -> AbsorptionTime:
        return AbsorptionTime(self)
