from concurrent.futures import ThreadPoolExecutor

import pytest

from chancework.pipeline.workers import Workers

TELL_PROCESS = "import os, warnings\nwarnings.warn(str(os.getpid()))"


@pytest.fixture
def run(tmp_path):
    workers = Workers(warm=False)

    def run(code, **options):
        (script := tmp_path / f"{abs(hash(code))}.py").write_text(code)
        return workers.run(script, [tmp_path / "signal"], tmp_path / "log", **options)

    yield run
    workers.close()


def test_a_worker_lasts_and_repeats_its_warnings(run):
    first = run(TELL_PROCESS)
    assert first.warnings and run(TELL_PROCESS) == first


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("import os; os._exit(0)", "ended with status 0"),
        ("import os; os.kill(os.getpid(), 9)", "signal 9"),
        ("raise SystemExit", "SystemExit"),
        ("print('x' * 200_000); 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_worker_that_dies_fails_its_job_and_no_other(run, tmp_path, code, fault):
    waiting = "import os, sys, time\nwhile not os.path.exists(sys.argv[1]): time.sleep(0.01)"
    with ThreadPoolExecutor() as threads:
        beside = threads.submit(run, waiting)
        failed = run(code)
        (tmp_path / "signal").touch()
    assert fault in failed.fault
    assert beside.result().fault is None and run("pass").fault is None


def test_a_program_meets_and_leaves_nothing_of_other_jobs(run):
    marking = "import sys\nassert 'rules' not in sys.modules\nsys.modules['rules'] = sys"
    assert [run(marking, alone=alone).fault for alone in (True, True, False, True)] == [None] * 4
