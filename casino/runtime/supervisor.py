"""Keep some child processes running, and stop them together.

Each child starts as `python -m casino.runtime.supervisor MODULE ...`, which runs that module and
exits when the supervisor does, even if the supervisor is killed.
"""

import logging
import os
import runpy
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from threading import Thread
from typing import Self

logger = logging.getLogger(__name__)
GRACE_SECONDS = 10
RESTART_SECONDS = 1


class Supervisor:
    def __init__(self) -> None:
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._launchers: dict[str, Callable[[], subprocess.Popen[bytes]]] = {}
        self.told_to_stop = False

    def __enter__(self) -> Self:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            # A hang-up that is already ignored, as under nohup, stays so.
            number = getattr(signal, name, None)
            if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
                signal.signal(number, self._on_signal)
        return self

    def _on_signal(self, *_: object) -> None:
        self.told_to_stop = True

    def start(self, name: str, module: str, *arguments: object, quiet: bool = False) -> None:
        self._launchers[name] = lambda: subprocess.Popen(
            [sys.executable, "-m", "casino.runtime.supervisor", module, *map(str, arguments)],
            # Pass on the import path, so that the child can start from any folder.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL if quiet else None,
        )
        self._children[name] = self._launchers[name]()

    def keep_running(self) -> None:
        """Until a signal arrives, start again whatever stops."""
        self.wait()
        while not self.told_to_stop:
            for name in self.stopped():
                logger.warning("The %s stopped, and is being started again.", name)
                self._children[name] = self._launchers[name]()
            time.sleep(RESTART_SECONDS)
            self.wait()

    def stopped(self) -> list[str]:
        return [name for name, child in self._children.items() if child.poll() is not None]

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
            try:
                child.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()


def end_with_the_supervisor() -> None:
    """Exit this process as soon as the supervisor ends.

    The supervisor holds standard input open and never writes to it, so a read returns only then.
    """

    def wait_and_exit(pipe: int) -> None:
        os.read(pipe, 1)
        os._exit(1)

    Thread(target=wait_and_exit, args=[os.dup(0)], daemon=True).start()
    # On Windows, anything else that touched standard input would wait behind that read.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)


if __name__ == "__main__":
    end_with_the_supervisor()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__")
