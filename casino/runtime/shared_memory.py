"""Keep the processes of `casino serve` small on Linux, where they are forked from one parent."""

import ctypes
import gc
from importlib import import_module

from games import lazy_solver

# Settings of the GNU C library's allocator, by their numbers in malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def load_before_forking() -> None:
    """Load the code and build the solver's tables once, for all the workers to share."""
    _give_freed_memory_back()
    import_module("casino.urls")
    lazy_solver.build_every_table()
    gc.collect()
    gc.freeze()  # or each worker's collections would write to these objects, and so copy them


def _give_freed_memory_back() -> None:
    """Left to itself, the allocator keeps for each thread the most that it has ever needed."""
    if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
        set_option(_M_ARENA_MAX, 1)
        set_option(_M_MMAP_THRESHOLD, 256 * 1024)
        set_option(_M_TRIM_THRESHOLD, 1024 * 1024)
