"""The real `casino` command, in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.plugin import BLANK_SETTINGS
from tests.support.services import eventually, free_port

ROOT = Path(__file__).parents[2]
CASINO = [sys.executable, str(ROOT / "manage.py")]
READY = "Ctrl-C|CONTROL-C"  # as `casino serve` and Django's `runserver` say it


def environment(data_dir, **settings):
    inherited = {
        n: value for n, value in os.environ.items() if not re.match("DJANGO|MAKE|MFLAGS", n)
    }
    return inherited | BLANK_SETTINGS | {"CASINO_DATA_DIR": str(data_dir)} | settings


def casino(data_dir, *arguments, input=None, **settings):
    return subprocess.run(
        [*CASINO, *arguments],
        env=environment(data_dir, **settings),
        input=input,
        capture_output=True,
        text=True,
        timeout=300,
    )


def children_named(pid, name):
    """Of `casino serve`: "web worker" or "Celery worker"."""
    with suppress(psutil.Error):  # one has just ended
        return [each for each in psutil.Process(pid).children() if each.name().startswith(name)]
    return []


class Site:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log
        self.url = f"http://127.0.0.1:{port}"

    @property
    def output(self):
        return self.log.read_text()

    @property
    def operator_link(self):
        return re.search(r"http\S+/setup/\S+", self.output)[0]


@contextmanager
def serving(data_dir, *arguments, command=(*CASINO, "serve"), cwd=ROOT, **settings):
    if "--web-only" in arguments and "--workers" not in arguments:
        arguments += ("--workers", "1")  # which starts sooner, and is the same on any machine
    port = int(settings.pop("CASINO_PORT", 0)) or free_port()
    log = Path(data_dir) / f"serve-{port}.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, *arguments],
            cwd=cwd,
            env=environment(data_dir, CASINO_PORT=str(port), **settings),
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    site = Site(process, port, log)
    try:
        eventually(lambda: re.search(READY, site.output) or process.poll() is not None, seconds=120)
        assert process.poll() is None, site.output
        yield site
    finally:
        process.terminate()
        process.wait(30)
