"""The ways in which a chaos run kills the processes that it started."""

import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from random import Random
from typing import Any, Self

import psutil

from benchmarks.harness import Site
from tests.support import services
from tests.support.site import CASINO, children_named, environment, serving


class Serve:
    """`casino serve`, which comes back on the same port after it is killed, as under systemd."""

    def __init__(self, site: Site) -> None:
        self.port, self._site, self._running = services.free_port(), site, ExitStack()

    def __enter__(self) -> Self:
        settings = self._site.settings | {"CASINO_PORT": str(self.port)}
        server = serving(self._site.folder, "--workers", "2", **settings)
        self.process = psutil.Process(self._running.enter_context(server).process.pid)
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def kill_and_start_again(self) -> None:
        """Kill it alone. All that it started must end too, or the run fails."""
        started = self.process.children(recursive=True)
        self.process.kill()
        self._running.close()
        services.eventually(lambda: not any(map(_is_alive, started)))
        self.__enter__()


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


def second_worker(site: Site) -> Any:
    """Give a worker to run beside the one in `casino serve`, so that they contend for the audit."""
    env = environment(site.folder, **site.settings)
    return services.Service([*CASINO, "worker"], signal.SIGKILL, env=env, stderr=subprocess.DEVNULL)


def killers(serve: Serve, servers: dict[str, Any], random: Random) -> dict[str, Callable[[], None]]:
    def kill(find: Callable[[], list[psutil.Process]]) -> None:
        def one_is_killed() -> bool:
            with suppress(psutil.Error, IndexError):  # there may be none, until it is restarted
                random.choice(find()).kill()
                return True
            return False

        services.eventually(one_is_killed)

    def children(name: str) -> list[psutil.Process]:
        return list(children_named(serve.process.pid, name))

    def crash(server: Any) -> None:
        # SIGQUIT is PostgreSQL's crash: no checkpoint, and recovery from its log at the next start.
        server.stop(signal.SIGQUIT if "postgres" in server.url else signal.SIGKILL)
        time.sleep(0.5)
        server.start()

    return {
        "casino serve": serve.kill_and_start_again,
        "web worker": lambda: kill(lambda: children("web worker")),
        "Celery worker with beat": lambda: kill(lambda: children("Celery worker")),
        **{name: partial(crash, server) for name, server in servers.items() if server},
    }


def rounds(names: list[str], random: Random) -> Iterator[str]:
    """Give each in turn, shuffled, so that even a short run kills everything."""
    while True:
        yield from random.sample(names, len(names))
