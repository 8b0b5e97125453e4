"""Chains for the solvers' tests, and slow answers that are plainly right."""

import random

import numpy as np
from flint import arb, fmpq, fmpq_mat
from hypothesis import strategies as st

from chancework.common.precision import precision
from chancework.markov.chain import Chain

ONE = fmpq(1)


def chain_of(rows):
    """From rows of weights. An empty row is absorbing."""
    chances = [{to: w * ONE / sum(row.values()) for to, w in row.items()} for row in rows]
    return Chain.from_rows([str(state) for state in range(len(rows))], chances)


def all_but_last(chain):
    return ~chain.mask([len(chain) - 1])


def tangle(size, heaviest=6, seed=0):
    """Each state leads to the next and to two others at random. The last is absorbing."""
    draw = random.Random(seed)
    heads = ([state + 1, draw.randrange(size), draw.randrange(size)] for state in range(size))
    return chain_of([*({to: draw.randint(1, heaviest) for to in row} for row in heads), {}])


def stages(sizes):
    """Cycles of these sizes. Each state also leads to the next cycle, and the last to the end."""
    draw, rows = random.Random(0), []
    for size in sizes:
        first = len(rows)
        for place in range(size):
            rows.append({first + (place + 1) % size: draw.randint(1, 9), first + size: 2})
    return chain_of([*rows, {}])


def shuffled(chain):
    """The same chain under the same names, with all states but the last numbered at random."""
    order = [*random.Random(0).sample(range(len(chain) - 1), len(chain) - 1), len(chain) - 1]
    number = {state: place for place, state in enumerate(order)}
    rows = ({number[to]: p for to, p in chain.row(state).items()} for state in order)
    return Chain.from_rows(chain.names(order), rows)


def ladder(size, up=1, down=1):
    """Each step climbs one rung or falls to the ground. The top is absorbing."""
    return chain_of([*({rung + 1: up, 0: down} for rung in range(size)), {}])


def ladder_steps(size, up=1, down=1):
    climb = fmpq(up, up + down)
    return (climb**-size - 1) / (1 - climb)


def ruin(size, up=1, down=1):
    """A walk on 0 to `size`, absorbed at both ends."""
    return chain_of([{}, *({s + 1: up, s - 1: down} for s in range(1, size)), {}])


@st.composite
def small_chains(draw, most=7):
    """Any structure: traps, periods, several classes. The last state is absorbing."""
    size = draw(st.integers(1, most))
    row = st.dictionaries(st.integers(0, size), st.integers(1, 4), min_size=1, max_size=3)
    return chain_of([*(draw(row) for _ in range(size)), {}])


def dense(chain, inside=None):
    states = range(len(chain)) if inside is None else np.flatnonzero(inside).tolist()
    return fmpq_mat([[row.get(to, 0) for to in states] for row in map(chain.row, states)])


def dense_solution(chain, inside, right=None, transposed=False):
    """By state, from the textbook matrix I - Q."""
    states, system = np.flatnonzero(inside).tolist(), -dense(chain, inside)
    for i in range(len(states)):
        system[i, i] += 1
    column = fmpq_mat([[1 if right is None else right.get(state, 0)] for state in states])
    found = (system.transpose() if transposed else system).solve(column)
    return dict(zip(states, found.entries(), strict=True))


def distributions(chain, start, steps):
    """The exact distribution at each step, from 0."""
    found = [dict(start)]
    for _ in range(steps):
        following = {}
        for state, chance in found[-1].items():
            for to, move in chain.row(state).items():
                following[to] = following.get(to, 0) + chance * move
        found.append(following)
    return found


@precision()
def encloses(ball, truth, bits=40):
    """Whether the answer is a ball that holds the truth, and is that narrow."""
    return isinstance(ball, arb) and ball.overlaps(arb(truth)) and ball.rel_accuracy_bits() >= bits
