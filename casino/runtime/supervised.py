"""Runs a module as `python -m` would, and ends with the supervisor, even one that is killed."""

import os
import runpy
import sys
from threading import Thread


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
