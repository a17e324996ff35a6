"""Keep some child processes running, and stop them together.

Each child exits when the supervisor does, even if the supervisor is killed.
"""

import logging
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread
from typing import Any, Self

logger = logging.getLogger(__name__)

GRACE_SECONDS = 10
RESTART_SECONDS = 1
CAN_FORK = sys.platform == "linux"  # Windows has no fork, and on macOS it is not safe


class Supervisor:
    def __init__(self, forks: bool) -> None:
        """A child that is forked shares all that this process has loaded.

        This process must then have no other thread, and no connection to a database.
        """
        self._context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        self._children: dict[str, BaseProcess] = {}
        self._calls: dict[str, tuple[object, ...]] = {}
        self.told_to_stop = False

    def __enter__(self) -> Self:
        for number in _signals_to_stop():
            signal.signal(number, self._on_signal)
        return self

    def _on_signal(self, *_: object) -> None:
        self.told_to_stop = True

    def start(
        self, name: str, work: Callable[..., object], *arguments: object, quiet: bool = False
    ) -> None:
        """Call `work` in a new process. One that is `quiet` has no standard output."""
        self._calls[name] = name, quiet, work, arguments
        self._launch(name)

    def _launch(self, name: str) -> None:
        child = self._context.Process(target=_run_a_child, args=self._calls[name], daemon=True)
        child.start()
        self._children[name] = child

    def keep_running(self) -> None:
        """Until a signal arrives, start again whatever stops."""
        self.wait()
        while not self.told_to_stop:
            for name in self.stopped():
                logger.warning("The %s stopped, and is being started again.", name)
                self._launch(name)
            time.sleep(RESTART_SECONDS)
            self.wait()

    def stopped(self) -> list[str]:
        return [name for name, child in self._children.items() if not child.is_alive()]

    def wait(self, until: Callable[[], bool] = lambda: False) -> bool:
        """Wait for `until`, a signal or the end of a process. Say whether `until` came true."""
        while not self.told_to_stop and not self.stopped():
            if until():
                return True
            time.sleep(0.1)
        return False

    def __exit__(self, *exception: object) -> None:
        for child in self._children.values():
            child.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self._children.values():
            child.join(max(0, deadline - time.monotonic()))
            child.kill()
            child.join()


def _run_a_child(
    name: str, quiet: bool, work: Callable[..., object], arguments: tuple[object, ...]
) -> None:
    for number in _signals_to_stop():
        signal.signal(number, signal.SIG_DFL)
    Thread(target=_end_with_the_supervisor, daemon=True).start()
    with suppress(OSError):
        Path("/proc/self/comm").write_text(name)  # which `top` shows on Linux
    if quiet:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    work(*arguments)


def _end_with_the_supervisor() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)


def _signals_to_stop() -> list[int]:
    """A hang-up is not among them if it is already ignored, as under nohup."""
    hang_up = getattr(signal, "SIGHUP", None)
    is_heeded = hang_up and signal.getsignal(hang_up) != signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([hang_up] if hang_up and is_heeded else [])]
