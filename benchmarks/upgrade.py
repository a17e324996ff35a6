"""Upgrading a site of the first release, at two sizes. Name the databases to run on.

The release's own code makes each site, so this needs the git history. It takes about ten minutes
a database.
"""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from benchmarks.harness import Results, Site, throwaway_site
from tests.support.site import CASINO, ROOT, environment

RELEASE = "e31fea5"
SMALL, LARGE = 100_000, 1_000_000


def upgrade(site: Site) -> tuple[float, float]:
    """Give the seconds that `casino migrate` takes, and its peak memory in MB."""
    started, env = time.perf_counter(), environment(site.folder, **site.settings)
    process = subprocess.Popen([*CASINO, "migrate"], env=env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError("The upgrade failed.")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6


def main(databases: list[str]) -> None:
    results = Results()
    with TemporaryDirectory() as code:
        files = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", code], input=files, check=True)
        for database in databases or ("sqlite", "postgresql"):
            peaks = []
            for hands in (SMALL, LARGE):
                with throwaway_site(database) as site:
                    simulate = ["manage.py", "simulate", "--hands", str(hands), "--days", "30"]
                    env = environment(site.folder, **site.settings)
                    subprocess.run([sys.executable, *simulate], cwd=code, env=env, check=True)
                    seconds, peak = upgrade(site)
                results.note(f"{database}, {hands:,} hands", f"{seconds:.0f} s, {peak:.0f} MB")
                peaks.append(peak)
            results.add(f"{database}: memory for ten times the hands", "", peaks[1] / peaks[0], 1.2)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
