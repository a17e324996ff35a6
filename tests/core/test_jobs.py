"""Work in a process that ends. The jobs here are functions of the standard library."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from core import jobs
from tests.support.services import eventually
from tests.support.site import ROOT

ROOMY = jobs.Limits(seconds=60, megabytes=100)


def test_a_job_answers_from_another_process_at_a_lower_priority():
    assert jobs.run(ROOMY, os.getpid) != os.getpid()
    assert jobs.run(ROOMY, os.nice, 0) == max(10, os.nice(0))
    assert jobs.run(ROOMY._replace(gives_way=False), os.nice, 0) == os.nice(0)


def test_what_a_job_prints_does_not_spoil_its_answer(capfd):
    assert jobs.run(ROOMY, print, "a remark") is None
    assert capfd.readouterr().err == "a remark\n"


def test_what_a_job_raises_is_raised_to_its_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        jobs.run(ROOMY, int, "many")


def test_a_job_is_ended_at_its_limit_of_time():
    with pytest.raises(jobs.Failed, match="sleep took over 1 s"):
        jobs.run(ROOMY._replace(seconds=1), time.sleep, 6)


def test_a_job_is_ended_at_its_limit_of_memory():
    with pytest.raises(jobs.Failed, match="needed over 100 MB"):
        jobs.run(ROOMY, exec, "held = b'x' * 150_000_000; import time; time.sleep(5)")


def test_a_job_that_is_killed_has_failed():
    with pytest.raises(jobs.Failed, match="was stopped"):
        jobs.run(ROOMY, signal.raise_signal, signal.SIGKILL)


@pytest.mark.slow
def test_a_job_ends_with_the_process_that_asked_for_it():
    script = "import time; from core import jobs; jobs.run(jobs.Limits(99, 99), time.sleep, 99)"
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) as asker:
        eventually(lambda: [c for c in psutil.Process(asker.pid).children() if c.nice() >= 10])
        (job,) = psutil.Process(asker.pid).children()
        asker.kill()
    eventually(lambda: not job.is_running() or job.status() == psutil.STATUS_ZOMBIE, seconds=20)


def test_jobs_of_one_kind_take_turns(monkeypatch):
    monkeypatch.setattr(jobs, "WAIT_FOR_A_TURN_SECONDS", 0.05)
    with ExitStack() as held:
        held.enter_context(jobs.one_at_a_time("planner"))
        held.enter_context(jobs.one_at_a_time("logo"))
        with pytest.raises(jobs.Busy):
            held.enter_context(jobs.one_at_a_time("planner"))
    with jobs.one_at_a_time("planner"):
        pass
