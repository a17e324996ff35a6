"""Run long or large work in a process that ends, under a limit on time and memory.

Seconds of work on any thread would slow every bet in its process, and memory that NumPy or Pillow
has used goes back only when the process ends. `core.job_process` is the other side.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, ParamSpec, TypeVar, cast

from django.conf import settings
from django.core.files import locks

from core import job_process

P = ParamSpec("P")
R = TypeVar("R")

WAIT_FOR_A_TURN_SECONDS = 4


class Limits(NamedTuple):
    seconds: int
    megabytes: int | None
    gives_way: bool = True  # whether it runs at a lower priority than the rest of the site


class Failed(Exception):
    """A job gave no answer. The message says why, for the log."""


class Busy(Exception):
    """Other jobs of the same kind have kept this one from starting."""


def run(limits: Limits, work: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Call a function in a new process, and give what it returns or raise what it raises.

    The process imports the function's module without setting Django up. Raises Failed if it passes
    a limit or dies.
    """
    orders = pickle.dumps((limits.megabytes, limits.gives_way)) + pickle.dumps((work, args, kwargs))
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", job_process.__name__, work.__name__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            input=orders,
            stdout=subprocess.PIPE,
            timeout=limits.seconds,
            process_group=0,  # out of reach of Ctrl-C, which is for its caller to handle
        )
    except subprocess.TimeoutExpired:
        raise Failed(f"{work.__name__} took over {limits.seconds} s") from None
    except OSError as error:
        raise Failed(f"{work.__name__} could not be started: {error.strerror}") from None
    if done.returncode == job_process.OUT_OF_MEMORY:
        raise Failed(f"{work.__name__} needed over {limits.megabytes} MB")
    if done.returncode:
        raise Failed(f"{work.__name__} was stopped, with status {done.returncode}")
    answer, error_raised = pickle.loads(done.stdout)
    if error_raised:
        raise error_raised
    return cast("R", answer)


@contextmanager
def one_at_a_time(kind: str) -> Iterator[None]:
    """Let all the site's processes on this machine run one job of a kind at a time.

    Raises Busy if no turn comes within a few seconds.
    """
    deadline = time.monotonic() + WAIT_FOR_A_TURN_SECONDS
    with (settings.CASINO_DATA_DIR / f"{kind}.lock").open("ab") as turn:
        while not locks.lock(turn, locks.LOCK_EX | locks.LOCK_NB):
            if time.monotonic() > deadline:
                raise Busy(kind)
            time.sleep(0.01)
        yield
