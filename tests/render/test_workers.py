"""Jobs in worker processes: results, errors, limits and endings."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cardgen import files
from cardgen.diagnostics import CardgenError
from cardgen.render import workers
from cardgen.render.workers import Limit, Remote, WorkerError
from tests.render.jobs import Jobs

pytestmark = pytest.mark.slow
LIMIT = Limit("The job")


@pytest.fixture
def jobs():
    with Remote(Jobs, lays_out=False) as remote:
        yield remote


def has_ended(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_a_function_runs_in_another_process_that_is_used_again():
    assert workers.run(os.getpid, limit=LIMIT) == workers.run(os.getpid, limit=LIMIT) != os.getpid()


def test_a_job_has_the_callers_folder_and_its_files_are_the_callers_dependencies(jobs, tmp_path, monkeypatch):
    jobs.call("pid", limit=LIMIT)
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("A")
    with files.tracking_dependencies() as dependencies:
        assert jobs.call("read", Path("a.txt"), limit=LIMIT) == b"A"
    assert dependencies.files == {Path("a.txt"): files.signature(Path("a.txt"))}


def test_a_bug_in_a_job_keeps_its_traceback(jobs):
    with pytest.raises(WorkerError, match="ZeroDivisionError") as raised:
        jobs.call("divide", 0, limit=LIMIT)
    assert "in divide" in raised.value.__notes__[0] and jobs.call("divide", 2, limit=LIMIT) == 0.5


@pytest.mark.parametrize(
    ("job", "limit", "said"),
    [
        ("spin", Limit("The job", seconds=0.2), "did not finish in 0.2 seconds"),
        ("hold_the_interpreter", Limit("The job", seconds=0.2), "did not finish in 0.2 seconds"),
        ("spin_within_a_limit", LIMIT, "The part did not finish"),
        ("grow", Limit("The job", memory=20 * 2**20), "more than the limit of 20 MiB"),
        ("allocate", Limit("The job", memory=20 * 2**20), "more than the limit of 20 MiB"),
        ("crash", LIMIT, "its process crashed"),
    ],
)
def test_a_job_that_goes_wrong_is_ended_and_explained(jobs, job, limit, said):
    pid = jobs.call("pid", limit=LIMIT)
    with pytest.raises(CardgenError, match=said):
        jobs.call(job, limit=limit)
    assert jobs.call("pid", limit=LIMIT) != pid and has_ended(pid)


def test_a_checkpoint_cancels_a_job():
    def cancel():
        raise InterruptedError

    with Remote(Jobs, lays_out=False) as jobs:
        pid = jobs.call("pid", limit=LIMIT)
        with workers.cancellable(cancel), pytest.raises(InterruptedError):
            jobs.call("spin", limit=LIMIT)
    assert has_ended(pid)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_a_busy_worker_ends_when_its_parent_is_killed(tmp_path):
    script = """if True:
        from cardgen.render.workers import *; from tests.render.jobs import Jobs
        jobs = Remote(Jobs, lays_out=False)
        jobs.call("pid", limit=Limit(""))
        call = jobs.submit("spin", limit=Limit(""))
        print(flush=True)
        call.result()"""
    command, root = [sys.executable, "-c", script], Path(__file__).parents[2]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        assert list(tmp_path.iterdir())
        parent.send_signal(signal.SIGKILL)
    deadline = time.monotonic() + 60
    while list(tmp_path.iterdir()) and time.monotonic() < deadline:  # its last act is to remove its folder
        time.sleep(0.02)
    assert not list(tmp_path.iterdir())
