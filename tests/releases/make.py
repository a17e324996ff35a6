"""Have a released commit make the data that test_released_data.py opens.

    python -m tests.releases.make COMMIT
    python -m tests.releases.make COMMIT faults    (for test_released_findings.py)

With pg_dump 17 or later first on PATH, the PostgreSQL backup holds what only newer tools write.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import services
from tests.support.expected import DATA
from tests.support.site import ROOT, environment


def make(commit, code, kind, database_url=""):
    with TemporaryDirectory() as temporary:
        made, site = Path(temporary, "made"), Path(temporary, "site")
        made.mkdir()
        env = environment(site, DATABASE_URL=database_url, PYTHONPATH=str(code))
        script = Path(__file__).with_name("faults.py" if kind == "faults" else "three_days.py")
        subprocess.run([sys.executable, script, made], cwd=code, env=env, check=True)
        for name in ("secret.key", "dealing.key"):
            shutil.copy(site / name, made)
        if database_url:
            pg_dump = services.postgresql_program("pg_dump")
            dump = [pg_dump, "--no-owner", "--file", made / "site.sql", database_url]
            subprocess.run(dump, check=True)
        else:
            shutil.copy(site / "casino.sqlite3", made)
        shutil.make_archive(os.fspath(DATA / "releases" / f"{commit}-{kind}"), "zip", made)


if __name__ == "__main__":
    commit = sys.argv[1][:7]
    with TemporaryDirectory() as code, services.postgresql(services.free_port()) as server:
        files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", code], input=files, check=True)
        if sys.argv[2:] == ["faults"]:
            make(commit, code, "faults")
        else:
            make(commit, code, "sqlite")
            make(commit, code, "postgresql", server.url)
