"""The floating-point filter against the exact facts of each edited game."""

import json
import math
import random
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest

from chancework.audit.scatter import SCATTER
from chancework.common.errors import InputError
from chancework.kinds import game_class
from chancework.kinds.races.board.jump_blocks import double_edits, single_edits
from chancework.search.driver import Search
from chancework.search.estimates import estimate_of
from chancework.search.filter import Filter
from chancework.search.sieve import Sieve
from chancework.search.variants import Solver, Variants
from chancework.search.windows import Budget, Window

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


CARDS = """
kind: card_board
finish: overshoot
spaces: [red, blue, red, star, blue, red, blue, red, blue, red, blue, red, blue, red]
deck: {single: {red: 3, blue: 2}, double: {red: 1}, pictures: [star]}
shortcuts: {7: 11}
sticky: [5]
lose_turns: {9: 2}
"""
INDICES = {"N": "3", "K": "2", "NAME": "r", "FROM": "a", "PLAYERS": "2", "SEAT": "1", "P": "50"}


def around(game, names):
    values = {name: complex(game.fact(name)).real for name in names}
    return [Window(name, v - 1e-10, v + 1e-10) for name, v in values.items() if math.isfinite(v)]


def check_passes(variants, batch, rows, names):
    """The one variant passes windows around its exact facts, and has them as its values."""
    windows = around(variants.game(batch.edit(rows[0].tolist()).patch), names)
    batch.parts = lambda: [rows]
    with np.errstate(all="ignore"):
        found = Filter(variants.editor, windows).passing(batch, Budget(1e9))
        (values,) = (row for *_, some in found for row in some)
    for value, window in zip(values, windows, strict=True):
        # Two eigenvalues that nearly tie leave the tail unsettled, and the variant is kept.
        error = 1e-2 if window.fact in ("eigenvalue/1", "tail_coefficient") else 1e-7
        assert value == pytest.approx(window.low, rel=error, abs=1e-9), window.fact
    return len(windows)


def some_edits(boards, game, count):
    """Random edits that give a game with an end, each with its block and its place there."""
    random = np.random.default_rng(1)
    blocks = list(double_edits(boards.rolls, False if game.rules.chain_jumps is None else None))
    while count:
        block = blocks[random.integers(len(blocks))]
        mask = np.zeros_like(block.valid)
        mask[tuple(random.choice(np.argwhere(block.valid)))] = True
        rows = block.rows(mask)
        if boards.playable(rows):
            varied = game.varied(boards.edit(rows[0].tolist()).patch)
            if math.isfinite(float(varied.fact("expected_turns"))):
                count -= 1
                yield block, rows, varied


@pytest.mark.parametrize("rules", PLAIN + HOUSE)
def test_edited_boards_have_their_exact_facts(study, rules):
    variants = Variants(study(BOARD + rules))
    boards = variants.editor.unedited()
    for _, rows, _ in some_edits(boards, variants.study.game, 3):
        assert check_passes(variants, boards, rows, PLAYED) > 12


def test_edited_card_boards_have_their_exact_facts(study):
    variants = Variants(study(CARDS))
    for family in variants.editor.families(1):
        for batch in variants.editor.batches(family.patches):
            assert check_passes(variants, batch, batch.parts()[0][-1:], PLAYED) > 12


@pytest.mark.parametrize("seed", range(6))
def test_edited_chains_have_their_exact_facts(study, seed):
    draw = random.Random(seed)
    rows = {name: {to: draw.randint(1, 9) for to in draw.sample("abcde", 3)} for name in "abcde"}
    rows |= {name: {name: 1} for name in "de"[: seed % 3]}
    keys = {"kind": "chain", "start": "a", "targets": ["d", "e"], "normalize": True}
    keys |= {"rewards": {"r": {"a": 2, "b": -1}}, "transitions": rows}
    variants = Variants(study(json.dumps(keys)))
    patterns = (one.pattern.split("/") for one in variants.study.game.declared().values())
    names = ["/".join([name, *(INDICES.get(i, "e") for i in rest)]) for name, *rest in patterns]
    editor, estimated = variants.editor, []
    for name in names:
        with suppress(InputError):
            estimated += [name] * bool(estimate_of(editor.asked(name), editor.unedited()))
    for family in editor.families(1):
        batches = [*family.batches, *(curves.batch for curves in family.curves)]
        if batches:
            rows = np.array([[1, 1]])
            assert check_passes(variants, batches[0], rows, estimated) > 15


def test_each_scatter_is_of_a_declared_fact():
    declared = [one for kind in ("board", "chain") for one in game_class(kind).declared().values()]
    assert SCATTER.keys() <= {one.pattern for one in declared}


@pytest.mark.parametrize("rules", PLAIN)
@pytest.mark.parametrize("name", SIEVED)
def test_the_sieve_keeps_the_true_board_and_few_others(study, rules, name):
    variants, passed, tried = Variants(study(BOARD + rules)), 0, 0
    boards = variants.editor.unedited()
    estimate = estimate_of(variants.editor.asked(name), boards)
    for block, rows, varied in some_edits(boards, variants.study.game, 6):
        sieve = Sieve(boards, [(estimate, *around(varied, [name]), 1.0)])
        with np.errstate(all="ignore"):
            passing = sieve.passing(block, Budget(1e9)).tolist()
        assert rows[0].tolist() in passing
        if varied.fact(name).value != Fraction(5, 6):  # the eigenvalue of waiting for one roll
            passed, tried = passed + len(passing), tried + block.valid.sum()
    assert passed <= tried / 4


def test_single_edits_are_all_the_boards_one_edit_away(study):
    variants = Variants(
        study("kind: board\nsquares: 8\ndie: 3\nfinish: exact\njumps: {2: 5, 6: 3}")
    )
    editor, boards = variants.editor, variants.editor.unedited()
    blocks = single_edits(boards.rolls, False)
    listed = [boards.edit(row).patch for b in blocks for row in b.rows(b.valid).tolist()]
    wanted = []
    for dropped in ({}, {"2": None}, {"6": None}):
        for added in [{}, *({str(s): e} for s in range(1, 8) for e in range(9) if s != e)]:
            with suppress(InputError):
                patch = editor.patch_to(editor.game.varied({"jumps": dropped | added}))
                if len(editor.clauses(patch)) == 1 and patch not in wanted:
                    wanted.append(patch)
    assert sorted(map(str, listed)) == sorted(map(str, wanted))


def test_a_search_finds_every_single_edit_that_meets_a_target(study):
    variants = Variants(
        study("kind: board\nsquares: 9\ndie: 3\nfinish: exact\njumps: {2: 5, 6: 3}")
    )
    search = Search(Solver(variants), [Window("expected_turns", 5, 7)])
    (family,) = (one for one in search.families() if one.vast and one.size == 1)
    found = {str(one.patch) for one in search.sift(family).passed}
    boards = variants.editor.unedited()
    blocks = single_edits(boards.rolls, False)
    patches = (boards.edit(row).patch for b in blocks for row in b.rows(b.valid).tolist())
    assert found == {str(p) for p in patches if 5 <= float(variants.fact(p, "expected_turns")) <= 7}
    assert len(found) > 3
