"""Has each of the solver's jobs done once, for all the tests, their servers and both databases.

A job takes up to seconds, and its answer depends only on its arguments and the source. Every Python
that a test starts runs this file first, since conftest.py puts it on the path. A changed copy of
the source, or a wheel in an environment of its own, is left to do its own jobs.
"""

import atexit
import gc
import hashlib
import io
import os
import pickle
import sys
from importlib.util import find_spec
from pathlib import Path


def digest_of_the_source():
    root = Path(find_spec("core").origin).parents[1]
    paths = sorted([*root.glob("core/**/*.py"), *root.glob("games/**/*.py")])
    paths.append(Path(__file__).parents[3] / "requirements.lock")
    python = os.fsencode(sys.version + os.path.realpath(sys.prefix))
    return hashlib.sha256(python + b"".join(path.read_bytes() for path in paths)).hexdigest()


def answer_or_remember(answers):
    """Stand between `core.jobs.run` and `core.job_process`, which talk in pickles."""
    most_megabytes, gives_way = pickle.load(sys.stdin.buffer)
    call = sys.stdin.buffer.read()
    is_shared = b"games.odds.jobs" in call and answers.name == digest_of_the_source()
    # A job that gave way to all the other tests could run out of time.
    orders = pickle.dumps((most_megabytes, gives_way and not is_shared)) + call
    sys.stdin = io.TextIOWrapper(io.BytesIO(orders))
    if not is_shared:
        return
    kept = answers / hashlib.sha256(orders).hexdigest()
    if kept.exists():
        sys.stdout.buffer.write(kept.read_bytes())
        sys.stdout.flush()
        os._exit(0)

    stdout, written = sys.stdout, io.BytesIO()
    sys.stdout = io.TextIOWrapper(written)

    @atexit.register
    def remember():
        outcome = written.getvalue()
        stdout.buffer.write(outcome)
        stdout.flush()
        _, error = pickle.loads(outcome)
        if not error:
            draft = kept.with_suffix(f".{os.getpid()}")  # so that nobody reads half of it
            draft.write_bytes(outcome)
            draft.replace(kept)


gc.set_threshold(50_000)  # as plugin.py does for the tests themselves
if "core.job_process" in sys.orig_argv:
    answer_or_remember(Path(os.environ["SOLVER_ANSWERS"]))
