import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from flint import ctx

import chancework
from chancework.common.precision import precision

BOARD = "{kind: board, squares: 30, die: 6, finish: exact, jumps: {3: 22, 17: 4, 27: 1}}"
CHAIN = "{kind: chain, transitions: {a: {a: 0.99, b: 0.01}, b: {a: 0.02, b: 0.98}}}"


def test_importing_and_solving_leave_flints_precision_alone(tmp_path):
    (tmp_path / "b.yaml").write_text(BOARD)
    program = (
        "import flint; flint.ctx.prec = 20; import chancework\n"
        "print(chancework.load('b.yaml').fact('deviation_turns').radius, flint.ctx.prec)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    radius, bits = done.stdout.split()
    assert float(radius) < 1e-28 and bits == b"20"


def test_a_second_thread_cannot_change_the_precision_of_a_ball(study):
    alone = study(BOARD).fact("finish_on_turn/20000")
    board, chain, done = study(BOARD), study(CHAIN).path, Event()

    def mix():
        while not done.is_set():
            assert chancework.load(chain).fact("mixing_time").value == 33

    with ThreadPoolExecutor(3) as pool:
        mixing = pool.submit(mix)
        try:
            asked = list(pool.map(board.fact, ["finish_on_turn/20000", "finish_on_turn/20000"]))
        finally:
            done.set()
        mixing.result()
    assert alone.grade == "certified" and asked == [alone, alone]


def test_the_precision_is_restored_after_an_error():
    before = ctx.prec
    try:
        with precision(before + 7):
            raise KeyError
    except KeyError:
        assert ctx.prec == before
