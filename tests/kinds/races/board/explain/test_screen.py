"""The floating-point screens against the exact facts of each edited board."""

import math
from fractions import Fraction

import numpy as np
import pytest

from chancework.common.errors import InputError
from chancework.kinds.races.board.explain.batch import Rolls, screen
from chancework.kinds.races.board.explain.edits import as_patch, double_edits, single_edits
from chancework.kinds.races.board.explain.sieve import Sieve
from chancework.kinds.races.screen import Target
from chancework.kinds.screens import PERRON_ROOT, SCREENS, TAIL_COEFFICIENT
from chancework.kinds.variations import Budget, Variant

BOARD = "kind: board\nsquares: 24\njumps: {3: 11, 9: 20, 17: 5, 22: 13}\n"
PLAIN = [
    "die: 6\nfinish: exact",
    "dice: [2, 3]\nfinish: bounce\nstart: 2",
    "die: [1, 2, 5, -2]\nfinish: overshoot\nchain_jumps: true",
    "die: 6\nfinish: exact\nchain_jumps: false\nenter_on: [1, 6]",
]
HOUSE = [
    "die: 6\nfinish: exact\nroll_again: 6\nlose_turns: {11: 2, 23: 1}",
    "die: 4\nfinish: bounce\nroll_again: [1, 4]\nforfeit_on_roll: 3\nenter_on: [1, 2]",
]
SIEVED = [
    *("expected_turns", "expected_turns_from/7", "visits/11", "eigenvalue/1"),
    *("finish_on_turn/6", "finish_by_turn/9", "average_position/4"),
]
PLAYED = [
    *SIEVED,
    *("variance_turns", "median_turns", "mode_turns", "fewest_turns", "percentile_turns/90"),
    *("tail_coefficient", "win_chance/3/2", "expected_moves/2", "expected_rounds/2"),
]


def around(game, name):
    declared, indices = game.parse_name(name)
    value = complex(game.fact(name)).real
    return Target(SCREENS.get(declared.name), tuple(indices), value - 1e-10, value + 1e-10)


def some_edits(game, family, count):
    """Random edits that give a game with an end, each with its block and its place there."""
    random = np.random.default_rng(1)
    blocks = list(family(game.rules, False if game.rules.chain_jumps is None else None))
    while count:
        block = blocks[random.integers(len(blocks))]
        mask = np.zeros_like(block.valid)
        mask[tuple(random.choice(np.argwhere(block.valid)))] = True
        edit = block.chosen(mask)
        try:
            varied = game.varied(as_patch(game.rules, edit[0].tolist()))
        except InputError:
            assert game.rules.chain_jumps  # a circle
            continue
        if math.isfinite(float(varied.fact("expected_turns"))):
            count -= 1
            yield block, mask, edit, varied


@pytest.mark.parametrize("rules", PLAIN + HOUSE)
def test_a_batch_has_the_exact_facts_of_its_boards(study, rules):
    game = study(BOARD + rules).game
    for _, _, edit, varied in some_edits(game, double_edits, 3):
        targets = [around(varied, name) for name in PLAYED if not varied.fact(name).reason]
        kept, values = screen(Rolls(game.rules), edit, targets, Budget(1e9))
        assert len(kept) == 1
        for value, target in zip(values[0], targets, strict=True):
            # Two eigenvalues that nearly tie leave the tail unsettled, and the board is kept.
            error = 1e-2 if target.screen in (PERRON_ROOT, TAIL_COEFFICIENT) else 1e-7
            assert value == pytest.approx(target.low, rel=error, abs=1e-9)


@pytest.mark.parametrize("rules", PLAIN)
@pytest.mark.parametrize("name", SIEVED)
def test_the_sieve_keeps_the_true_board_and_few_others(study, rules, name):
    game, passed, tried = study(BOARD + rules).game, 0, 0
    for block, mask, _, varied in some_edits(game, double_edits, 6):
        sieve = Sieve(Rolls(game.rules), [around(varied, name)], [1.0])
        passing = sieve.passing(block, Budget(1e9))
        assert passing[mask].all()
        if varied.fact(name).value != Fraction(5, 6):  # the eigenvalue of waiting for one roll
            passed, tried = passed + passing.sum(), tried + block.valid.sum()
    assert passed <= tried / 4


def test_single_edits_are_all_the_boards_one_edit_away(study):
    game = study("kind: board\nsquares: 8\ndie: 3\nfinish: exact\njumps: {2: 5, 6: 3}").game
    blocks = single_edits(game.rules, False)
    listed = [as_patch(game.rules, e) for b in blocks for e in b.chosen(b.valid).tolist()]
    wanted = []
    for dropped in ({}, {"2": None}, {"6": None}):
        for added in [{}, *({str(s): e} for s in range(1, 8) for e in range(9) if s != e)]:
            try:
                patch = game.explainer.patch_to(game.varied({"jumps": dropped | added}))
            except InputError:
                continue
            if len(game.explainer.edits(Variant(patch))) == 1 and patch not in wanted:
                wanted.append(patch)
    assert sorted(map(str, listed)) == sorted(map(str, wanted))
