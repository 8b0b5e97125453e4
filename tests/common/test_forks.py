import os
import warnings

import pytest

from chancework.common.forks import spare_cores


@pytest.mark.parametrize("count", [0, 2])
def test_every_task_is_done_by_the_end(tmp_path, count):
    with spare_cores(count) as run:
        for number in range(5):
            run(lambda name=str(number): (tmp_path / name).write_text(str(os.getpid())))
    makers = [int((tmp_path / str(number)).read_text()) for number in range(5)]
    assert (makers[0] == os.getpid()) == (count == 0)


def test_a_fault_or_a_warning_in_a_fork_is_told_here():
    with pytest.raises(ZeroDivisionError), spare_cores(1) as run:
        run(lambda: 1 / 0)
    with pytest.warns(UserWarning, match="odd"), spare_cores(1) as run:
        run(lambda: warnings.warn("odd", stacklevel=1))
