"""Docker Compose's reading of the project's files, which needs no container engine."""

import json
import os
import shutil
import subprocess

from tests.support.services import program
from tests.support.site import ROOT


def config(folder, *files):
    """Give what these files come to in a folder that has the test's `.env`."""
    standalone = shutil.which("docker-compose")
    command = [standalone] if standalone else [program("docker"), "compose"]
    for file in files:
        command += ["--file", shutil.copy(ROOT / file, folder)]
    # Any other variable, such as the tests' blank settings, would win over the `.env` file.
    env = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    done = subprocess.run(
        [*command, "config", "--format", "json"], env=env, capture_output=True, text=True
    )
    if done.returncode:
        raise ValueError(done.stderr)
    # Its output is itself a compose file, in which a $ is written twice.
    return json.loads(done.stdout.replace("$$", "$"))
