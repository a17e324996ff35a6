"""The solver's jobs, each done once for all the tests and both databases.

Each takes up to seconds in a process of its own, and its answer depends on nothing but its
arguments and the source. Real servers do their own every time.
"""

import hashlib
import os
import pickle
import sys

from games.odds import jobs as solver_jobs
from tests.support.site import ROOT


def _digest_of_the_source():
    paths = [*ROOT.glob("core/**/*.py"), *ROOT.glob("games/**/*.py"), ROOT / "requirements.lock"]
    source = b"".join(path.read_bytes() for path in sorted(paths))
    return hashlib.sha256(sys.version.encode() + source).hexdigest()


def remembering(run, folder):
    """Wrap `core.jobs.run`, to keep the solver's answers in `folder`. A failure is not kept."""
    version = _digest_of_the_source()
    for path in folder.iterdir():
        if not path.name.startswith(version):
            path.unlink(missing_ok=True)

    def run_once(limits, work, *args, **kwargs):
        if work.__module__ != solver_jobs.__name__:
            return run(limits, work, *args, **kwargs)
        call = hashlib.sha256(pickle.dumps((limits, work, args, kwargs))).hexdigest()
        kept = folder / f"{version}-{call}"
        if not kept.exists():
            # A job that gave way to the other tests' processes could run out of time.
            answer = run(limits._replace(gives_way=False), work, *args, **kwargs)
            draft = kept.with_suffix(f".{os.getpid()}")  # so that no other process reads half of it
            draft.write_bytes(pickle.dumps(answer))
            draft.replace(kept)
        return pickle.loads(kept.read_bytes())

    return run_once
