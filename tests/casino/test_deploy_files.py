"""The files in docs/deploy, run as they are written but with this checkout's paths."""

import os
import re
import shlex
import subprocess
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.site import CASINO, ROOT, environment

DEPLOY = ROOT / "docs/deploy"


def test_the_backup_unit_makes_a_backup_with_the_example_settings_and_prunes_old_ones(tmp_path):
    unit = (DEPLOY / "casino-backup.service").read_text()
    assert not {"%", "$"} & set(unit)  # which systemd would expand
    unit = unit.replace("/opt/casino/bin/casino", shlex.join(CASINO))
    unit = unit.replace("/var/lib/casino-backups", str(tmp_path))
    unit = unit.replace("/etc/casino.env", str(DEPLOY / "casino.env"))
    (old := tmp_path / "casino-2020-01-01-043000.zip").touch()
    os.utime(old, (0, 0))

    env = environment(tmp_path / "site") | dict(re.findall(r"(?m)^Environment=(\w+)=(.*)", unit))
    del env["CASINO_FROM_EMAIL"], env["CASINO_URL"]  # so that these come from the file
    for command in re.findall(r"(?m)^ExecStart=(.*)", unit):
        subprocess.run(shlex.split(command), env=env, check=True)
    assert [each == old for each in tmp_path.glob("casino-*.zip")] == [False]
    shown = subprocess.check_output([*CASINO, "diffsettings"], env=env, text=True)
    assert "DEFAULT_FROM_EMAIL = 'Casino <casino@example.org>'" in shown


def test_the_lock_has_the_versions_that_these_tests_run_with():
    def listed(name):
        lines = (line.partition("#")[0].strip() for line in (ROOT / name).read_text().splitlines())
        needs = [Requirement(line) for line in lines if line[:1].isalpha()]
        here = (need for need in needs if not need.marker or need.marker.evaluate())
        return {canonicalize_name(need.name): need.specifier for need in here}

    locked = listed("requirements.lock")
    for name, allowed in listed("requirements.txt").items():
        assert metadata.version(name) in allowed & locked[name], name
