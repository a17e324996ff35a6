"""The process in which `core.jobs` runs one function.

It reads the call from standard input, and writes the outcome to standard output, both pickled.
"""

import gc
import os
import pickle
import sys
import time
import traceback
from contextlib import redirect_stdout
from threading import Thread

import psutil

OUT_OF_MEMORY = 3  # an exit status
_NICENESS = 10


def _watch(most_megabytes: int | None, parent_id: int) -> None:
    """End this process as soon as it holds too much memory, or nobody is left to take its answer.

    The memory is measured, as only Linux would enforce a limit on it.
    """
    process = psutil.Process()
    while os.getppid() == parent_id:
        if most_megabytes and process.memory_info().rss > most_megabytes * 1e6:
            os._exit(OUT_OF_MEMORY)
        time.sleep(0.02)
    os._exit(1)


def main() -> None:
    most_megabytes, gives_way = pickle.load(sys.stdin.buffer)
    Thread(target=_watch, args=[most_megabytes, os.getppid()], daemon=True).start()
    if gives_way:
        lowered = max(_NICENESS, psutil.Process().nice())
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", lowered))  # on Windows
    outcome: tuple[object, Exception | None]
    try:
        with redirect_stdout(sys.stderr):
            work, args, kwargs = pickle.load(sys.stdin.buffer)
            outcome = work(*args, **kwargs), None
    except Exception as error:
        error.add_note("".join(traceback.format_exception(error)))  # a pickle has no traceback
        outcome = None, error
    pickle.dump(outcome, sys.stdout.buffer)
    gc.freeze()  # or the caller would wait for one last collection of everything


if __name__ == "__main__":
    main()
